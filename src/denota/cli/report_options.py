"""How the scoring commands are told what to score, and where to put their tables and pictures."""

import argparse
from typing import TYPE_CHECKING

from denota.cli.common import add_json, print_json, print_notes
from denota.errors import DenotaError
from denota.files.tables import FORMATS, Table, check_table_file, printable

if TYPE_CHECKING:
    from denota.evaluation.score import Report


def add_output(
    parser: argparse.ArgumentParser, plot: str = "the scores and their intervals"
) -> None:
    parser.add_argument("--format", choices=FORMATS, help="of the table (default: text)")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="save the table too, as .md, .csv, .tex or .txt"
    )
    parser.add_argument("--plot", metavar="PICTURE", help=f"draw {plot}, as .png, .svg or .pdf")
    add_json(parser)


def add_matching(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--column", help="the name or number of the column of human scores")
    parser.add_argument(
        "--wordnet", action="store_true", help="let a missing word fall back on its first sense"
    )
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
    add_output(parser)


def check_output(args: argparse.Namespace) -> None:
    """Refuse what could not be written, before the work is done."""
    if args.output:
        check_table_file(args.output)
    if args.plot:
        from denota.evaluation.plots import check_picture

        check_picture(args.plot)
    if args.json and args.format:
        raise DenotaError("give --json or --format, not both")


def show(report: "Report", args: argparse.Namespace, details: Table | None = None) -> None:
    """With `details`, they are the table, and the figures go with the notes."""
    table = details or report.table
    if args.json:
        print_json(report.to_json() | ({"details": details.to_json()} if details else {}))
    else:
        print("\n".join(map(printable, table.render(args.format or "text").split("\n"))))
        print_notes(report.table.text().split("\n") if details else [])
    print_notes(report.notes)
    if args.output:
        table.save(args.output)
    if args.plot:
        report.plot(args.plot)
