"""Arguments and output that several commands share."""

import argparse
import json
import sys
from collections.abc import Iterable
from typing import Any


def add_world(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", metavar="WORLD", help="a saved world, a source file or `example`")


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        metavar="R,...",
        help="rule files: your own, or att, rel, sit, hyp, syn, predicates",
    )
    parser.add_argument(
        "--trust", action="store_true", help="let rule files use all of Prolog, files and all"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def positive(text: str) -> int:
    """An argument type: a whole number from 1 up."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def print_json(result: Any) -> None:
    print(json.dumps(result, ensure_ascii=False, allow_nan=False))


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)
