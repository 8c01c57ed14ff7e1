"""`denota words`"""

import argparse
import sys

from denota.cli import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_world(parser)
    parser.add_argument("part", nargs="?", default="", metavar="TEXT", help="only words with this")
    parser.add_argument("--kind", choices=["type", "attribute", "relation", "value", "rule"])
    parser.add_argument(
        "--limit", type=common.positive, default=40, metavar="N", help="how many (default 40)"
    )
    common.add_rules(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.files.tables import Table

    entries = common.open_world(args).vocabulary(args.kind, args.part)
    shown = entries[: args.limit]
    if args.json:
        common.print_json({"words": [entry._asdict() for entry in shown], "count": len(entries)})
    else:
        print(Table(["word", "kind", "places", "count"], shown).text(), flush=True)
        print(f"{len(shown):,} of {len(entries):,} words", file=sys.stderr)
