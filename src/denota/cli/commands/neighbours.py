"""denota neighbours SPACE WORD"""

import argparse

from denota.cli.common import add_json, print_json, print_notes
from denota.cli.space_options import add_count, add_measure, add_space, open_space


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_space(parser)
    parser.add_argument("word", metavar="WORD", help="a word, or a formula: 'black(X), dog(X)'")
    add_count(parser, "neighbours")
    add_measure(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota import Table

    space = open_space(args)
    vector = space.vector(args.word)
    nearest = space.neighbours(vector, args.count, args.measure)
    print_notes(vector.notes)
    if not nearest:
        print_notes([f"no row shares anything with {vector.label}"])
    if args.json:
        found = [neighbour._asdict() for neighbour in nearest]
        print_json({"word": vector.label, "measure": args.measure, "neighbours": found})
    elif nearest:
        print(Table(["word", args.measure], nearest).text())
