"""How the scoring commands are told what to score, and where to put their tables and pictures."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from denota.cli.common import add_json, print_json, print_notes
from denota.errors import DenotaError
from denota.files.pictures import check_picture
from denota.files.tables import FORMATS, Table, check_table_file, format_of, printable

if TYPE_CHECKING:
    from denota import Report


def add_output(
    parser: argparse.ArgumentParser, plot: str = "the scores and their intervals"
) -> None:
    parser.add_argument("--plot", metavar="PICTURE", help=f"draw {plot}, as .png, .svg or .pdf")
    add_json(parser)
    add = parser.add_argument_group("the table").add_argument
    add("--format", choices=FORMATS, help="default: text")
    add("-o", "--output", metavar="FILE", help="save it too, as .md, .csv, .tex or .txt")
    add("--digits", type=int, choices=range(18), metavar="N", help="decimal places (default: 4)")
    add("--intervals", action="store_true", help="write a figure and its interval in one cell")
    add("--label", type=_label, action="append", metavar="OLD=NEW", help="rename a heading or row")
    add("--hide", metavar="HEADING,...", help="leave out these columns")


def _label(text: str) -> tuple[str, str]:
    old, equals, new = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} should be like 'att + rel=Both'")
    return old.strip(), new.strip()


def add_strict_pos(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strict-pos", action="store_true", help="do not score bear-v with the row of the noun"
    )


def add_matching(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--column", help="the name or number of the column of human scores")
    parser.add_argument(
        "--wordnet", action="store_true", help="let a missing word fall back on its first sense"
    )
    add_strict_pos(parser)
    parser.add_argument("--details", action="store_true", help="show a row for each item")


def add_scoreboard(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        action="append",
        metavar="DATASET,...",
        help="names or files of word pairs (default: men and simlex, if downloaded)",
    )
    parser.add_argument("--paper", action="store_true", help="show the paper's figures too")
    parser.add_argument(
        "--shared", action="store_true", help="score only the pairs that every space covers"
    )
    add_strict_pos(parser)
    add_output(parser)


def check_output(
    args: argparse.Namespace, check_file: Callable[[str], None] = check_table_file
) -> None:
    """Refuse what could not be written, before the work is done."""
    if args.output:
        check_file(args.output)
    if args.plot:
        check_picture(args.plot)
    if args.json and args.format:
        raise DenotaError("give --json or --format, not both")


def show(report: "Report", args: argparse.Namespace, details: Table | None = None) -> None:
    """With `details`, they are the table, and the figures go with the notes."""
    table = details or report.table
    if args.digits is not None or args.intervals or args.label or args.hide:
        labels, hide = dict(args.label or ()), args.hide or ()
        table = table.styled(digits=args.digits, labels=labels, hide=hide, intervals=args.intervals)
    if args.json:
        print_json(report.to_json() | ({"details": details.to_json()} if details else {}))
    else:
        print("\n".join(map(printable, table.render(args.format or "text").split("\n"))))
        print_notes(report.table.text().split("\n") if details else [])
    print_notes(report.notes)
    if args.output:
        is_tex = format_of(args.output) == "latex"
        table.save(args.output, args.format if is_tex and args.format == "booktabs" else None)
    if args.plot:
        report.plot(args.plot)
