"""Arguments and output that several commands share."""

import argparse
import json
import sys
from collections.abc import Iterable
from typing import Any

import denota


def add_world(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", metavar="WORLD", help="a saved world, a source file or `example`")


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        action="append",
        metavar="R,...",
        help="rule files: your own, or shipped ones such as att, rel, sit and hyp",
    )
    parser.add_argument(
        "--trust", action="store_true", help="let rule files use all of Prolog, files and all"
    )
    parser.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="for a query or a rule (default 60)"
    )
    parser.add_argument(
        "--memory-limit", type=float, metavar="GB", help="for each Prolog process (default 4)"
    )


def add_situation(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--in", dest="situation", metavar="SITUATION", help="keep to just one")


def open_world(args: argparse.Namespace, with_rules: bool = True) -> "denota.World":
    """The world that `add_world` and `add_rules` describe."""
    if not args.trust:  # trusted rules get a process that nothing else has used
        denota.start_prolog(args.memory_limit)
    limits = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
    world = denota.load_world(
        args.world,
        rules=args.rules if with_rules else None,
        trust=args.trust,
        **{name: value for name, value in limits.items() if value is not None},
    )
    print_notes(world.notes)
    return world


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def positive(text: str) -> int:
    """An argument type: a whole number from 1 up."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def print_json(result: Any) -> None:
    # Unlike msgspec, this takes a file name that is not UTF-8, and refuses NaN.
    print(json.dumps(result, ensure_ascii=False, allow_nan=False))


def value_text(value: object) -> str:
    """A truth value, a number or a λ-term."""
    from denota.files.tables import printable

    return str(value).lower() if isinstance(value, bool) else printable(str(value))


def print_notes(notes: Iterable[str]) -> None:
    from denota.files.tables import printable

    for note in notes:
        print(printable(note), file=sys.stderr)


def print_error(message: str) -> None:
    """A message may quote a file's name or content, which must not steer the terminal."""
    print_notes(message.split("\n"))


def print_result(result: Any, as_json: bool) -> None:
    """Anything that has both a text and a `to_json`."""
    if as_json:
        print_json(result.to_json())
    else:
        print(result)
