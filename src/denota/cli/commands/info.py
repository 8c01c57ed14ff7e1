"""denota info WORLD|SPACE"""

import argparse
import os

from denota.cli.common import add_json, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="FILE", help="a saved world or space, a source file or `example`"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.files.archive import archive_kind

    if os.path.isfile(args.source) and archive_kind(args.source) == "space":
        from denota import load_space

        space = load_space(args.source)
        description, text = space.describe(), str(space)
    else:
        from denota import describe_world

        summary = describe_world(args.source)
        description, text = {"kind": "world", **summary.to_json()}, str(summary)
    if args.json:
        print_json(description)
    else:
        print(text)
