"""denota evaluate: score a space against human judgments."""

import argparse

from denota.cli.report_options import add_matching, add_output, check_output, show
from denota.cli.space_options import add_measure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("space", metavar="SPACE", help="a saved space or a file of vectors")
    parser.add_argument(
        "dataset", metavar="DATASET", help="a file, or men, simlex, rg65, ap, bless or example"
    )
    parser.add_argument(
        "--task",
        help="similarity, preferences, synonyms, categories, priming, relations or properties "
        "(default: by the file's layout)",
    )
    add_measure(parser)
    add_matching(parser)
    parser.add_argument(
        "--fillers", metavar="SPACE", help="for preferences: the space that says what fills a role"
    )
    add_output(parser, "the model's scores against people's")


def run(args: argparse.Namespace) -> None:
    from denota.api.scores import evaluate

    check_output(args)
    score = evaluate(
        args.space,
        args.dataset,
        task=args.task,
        column=args.column,
        measure=args.measure,
        wordnet=args.wordnet,
        fillers=args.fillers,
    )
    show(score, args, score.details if args.details else None)
