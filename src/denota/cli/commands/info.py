"""denota info WORLD|SPACE"""

import argparse
from collections.abc import Iterator, Mapping
from typing import Any

from denota.cli.common import add_json, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="FILE", help="a saved world or space, a source file or `example`"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.archive import archive_kind
    from denota.world.sources import is_saved, read_facts
    from denota.world.summary import describe, description_lines

    if is_saved(args.source) and archive_kind(args.source) == "space":
        from denota import load_space

        description = {"kind": "space", **load_space(args.source).describe()}
        lines = _outline(description)
    else:
        description = {"kind": "world", **describe(read_facts(args.source))}
        lines = description_lines(description)
    if args.json:
        print_json(description)
    else:
        print(*lines, sep="\n")


def _outline(fields: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    from denota.tables import printable

    for key, value in fields.items():
        yield printable(f"{indent}{key:<11}{value}")
