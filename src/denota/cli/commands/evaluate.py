"""denota evaluate: score a space against human judgments."""

import argparse

from denota.cli.report_options import add_matching, add_output, check_output, show
from denota.cli.space_options import add_limit, add_measure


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
    add_limit(parser)
    add_measure(parser)
    add_matching(parser)
    parser.add_argument(
        "--fillers", metavar="SPACE", help="for preferences: the space that says what fills a role"
    )
    add_output(parser, "the model's scores against people's")


def run(args: argparse.Namespace) -> None:
    from denota import evaluate, load_space

    check_output(args)
    score = evaluate(
        load_space(args.space, limit=args.limit),
        args.dataset,
        task=args.task,
        column=args.column,
        measure=args.measure,
        wordnet=args.wordnet,
        strict_pos=args.strict_pos,
        fillers=args.fillers,
    )
    show(score, args, score.details if args.details else None)
