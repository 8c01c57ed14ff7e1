"""`denota ask WORLD 'every sign is black'`"""

import argparse
from dataclasses import replace

from denota.cli.common import (
    add_json,
    add_rules,
    add_situation,
    add_world,
    open_world,
    positive,
    print_json,
    print_notes,
)
from denota.errors import DenotaError
from denota.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument(
        "sentence", nargs="+", metavar="SENTENCE", help="English, or a bracketed tree"
    )
    add_situation(parser)
    parser.add_argument(
        "--lexicon",
        action="append",
        metavar="FILE",
        help="words of your own, or adjectives, events, tense, modality",
    )
    parser.add_argument(
        "--assign",
        action="append",
        type=_assigned,
        default=[],
        metavar="he=ID",
        help="the entity of a free pronoun or index",
    )
    parser.add_argument(
        "--tree", action="store_true", help="show each phrase's type, λ-term and denotation"
    )
    parser.add_argument("--steps", action="store_true", help="show the tree and every β-reduction")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="save the tree, or its --steps, as .txt, .tex or .svg",
    )
    parser.add_argument("--reading", type=positive, metavar="N", help="keep only this reading")
    add_rules(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    with open_world(args) as world:
        sentence = " ".join(args.sentence)
        readings = world.ask(sentence, args.situation, args.lexicon, dict(args.assign))
        if args.reading:
            if args.reading > len(readings):
                raise DenotaError(f"this sentence has only {counted(len(readings), 'reading')}")
            readings = replace(readings, readings=[readings[args.reading - 1]])
        print_notes(readings.notes)
        if args.output:
            readings[0].tree.save(args.output, args.steps)
            if len(readings) > 1:
                print_notes([f"saved reading 1 of {len(readings)}; --reading chooses another"])
        if args.json:
            print_json(readings.to_json(trees=args.tree or args.steps))
        else:
            print(readings.text(args.tree, args.steps and not args.output))


def _assigned(text: str) -> tuple[str, str]:
    pronoun, _, entity = map(str.strip, text.partition("="))
    if not pronoun or not entity:
        raise argparse.ArgumentTypeError(f"{text!r} should read like he=john or 1=mary")
    return pronoun, entity
