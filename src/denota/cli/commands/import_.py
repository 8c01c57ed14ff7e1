"""denota import FILE... -o WORLD"""

import argparse

from denota.cli.common import add_json, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="FILE",
        nargs="+",
        help="logical forms, scene-graph JSON, a spreadsheet, a valuation, CoNLL-U or a saved "
        "world; or `example`, or the name of a downloaded data set",
    )
    parser.add_argument("-o", "--output", metavar="WORLD", required=True, help="the file to write")
    parser.add_argument(
        "--aliases",
        metavar="FILE",
        help="spellings to merge, as lines of `wears -> wearing`; or `visual-genome`",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.world.sources import import_world
    from denota.world.summary import describe, description_lines

    description = describe(import_world(args.sources, args.output, args.aliases))
    if args.json:
        print_json(description)
    else:
        print(*description_lines(description), sep="\n")
