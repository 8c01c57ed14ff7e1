"""denota similarity SPACE WORD WORD"""

import argparse

from denota.cli.common import add_json, print_json, print_notes
from denota.cli.space_options import add_measure, add_space, open_space


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_space(parser)
    parser.add_argument("words", nargs=2, metavar="WORD", help="a word, or a formula: 'dog(X)'")
    add_measure(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    space = open_space(args)
    left, right = map(space.vector, args.words)
    print_notes([*left.notes, *right.notes])
    value = space.similarity(left, right, args.measure)
    if args.json:
        words = {"left": left.label, "right": right.label}
        print_json({"similarity": value, "measure": args.measure, **words})
    else:
        print(f"{value:z.4f}")
