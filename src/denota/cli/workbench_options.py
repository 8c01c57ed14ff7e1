"""What `serve` and `publish` share: the things that a workbench is about."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from denota.cli import common

if TYPE_CHECKING:
    from denota.web.contents import Contents
    from denota.web.photographs import Photographs


def add_contents(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="WORLD",
        nargs="*",
        default=["example"],
        help="a saved world or source files (default: the example world)",
    )
    parser.add_argument(
        "--rules", action="append", metavar="R,...", help="rule files, which run in the sandbox"
    )
    parser.add_argument("--lexicon", metavar="FILE", help="more English words")
    sheets = {
        "--sheet": "sheets to practise on: the page checks answers, so it holds the keys",
        "--graded": "sheets to hand in: the page holds the questions and no key",
    }
    for option, purpose in sheets.items():
        parser.add_argument(
            option, type=Path, action="extend", nargs="+", default=[], metavar="FILE", help=purpose
        )
    parser.add_argument(
        "--images", type=Path, metavar="FOLDER", help="photographs, named after their situations"
    )
    parser.add_argument(
        "--time-limit", type=float, default=30, metavar="SECONDS", help="for a query (default 30)"
    )


@contextmanager
def packed(
    args: argparse.Namespace, memory_limit: float = 2
) -> "Iterator[tuple[Path, Contents, Photographs]]":
    """What `add_contents` describes, in a private folder that lasts as long as the block."""
    from denota import load_world
    from denota.web.contents import pack
    from denota.web.photographs import Photographs

    limits = {"time_limit": args.time_limit, "memory_limit": memory_limit}
    with TemporaryDirectory(prefix="denota-") as name:
        with load_world(args.sources, rules=args.rules, **limits) as world:
            common.print_notes(world.notes)
            photographs = Photographs(world, args.images)
            contents = pack(
                Path(name),
                world,
                lexicon=args.lexicon,
                sheets=args.sheet,
                graded=args.graded,
                **limits,
            )
        del world  # a server would hold it for as long as it runs
        yield Path(name), contents, photographs
