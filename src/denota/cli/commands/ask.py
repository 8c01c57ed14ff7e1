"""`denota ask WORLD 'every sign is black'`"""

import argparse
from pathlib import Path

from denota.cli.common import (
    add_json,
    add_rules,
    add_situation,
    add_world,
    open_world,
    print_json,
    print_notes,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("sentence", nargs="+", metavar="SENTENCE", help="a statement or a question")
    add_situation(parser)
    parser.add_argument("--lexicon", type=Path, metavar="FILE", help="words of your own")
    parser.add_argument(
        "--tree", action="store_true", help="show each phrase's type, λ-term and denotation"
    )
    parser.add_argument("--steps", action="store_true", help="show the tree and every β-reduction")
    add_rules(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    with open_world(args) as world:
        readings = world.ask(" ".join(args.sentence), args.situation, args.lexicon)
        print_notes(readings.notes)
        if args.json:
            print_json(readings.to_json(trees=args.tree or args.steps))
        else:
            print(readings.text(args.tree, args.steps))
