"""denota info WORLD|SPACE"""

import argparse

from denota.cli.common import add_json, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="FILE", help="a saved world or space, a source file or `example`"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.files.archive import archive_kind
    from denota.world.sources import is_saved, read_facts
    from denota.world.summary import describe, description_lines

    if is_saved(args.source) and archive_kind(args.source) == "space":
        from denota import load_space

        space = load_space(args.source)
        description, text = space.describe(), str(space)
    else:
        description = {"kind": "world", **describe(read_facts(args.source))}
        text = "\n".join(description_lines(description))
    if args.json:
        print_json(description)
    else:
        print(text)
