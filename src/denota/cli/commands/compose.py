"""denota compose SPACE WORD WORD..."""

import argparse

from denota.cli.common import add_json, print_notes, print_result
from denota.cli.space_options import add_count, add_space, open_space


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_space(parser)
    parser.add_argument("words", nargs="+", metavar="WORD", help="words or formulas: black dog")
    add_count(parser, "neighbours")
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    words = args.words[0] if len(args.words) == 1 else args.words
    composition = open_space(args).compose(words, args.count)
    print_notes(composition.notes)
    print_result(composition, args.json)
