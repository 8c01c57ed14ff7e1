"""denota compare: score several spaces on the pairs that they share."""

import argparse

from denota.cli.report_options import add_matching, add_output, check_output, show
from denota.cli.space_options import add_limit, add_measure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="SPACE", help="the space that others are tested against")
    parser.add_argument("others", metavar="SPACE", nargs="+", help="the others")
    parser.add_argument(
        "dataset", metavar="DATASET,...", help="files of pairs, or men, simlex, ..."
    )
    add_limit(parser)
    add_measure(parser)
    add_matching(parser)
    add_output(parser)


def run(args: argparse.Namespace) -> None:
    from denota import compare

    check_output(args)
    spaces = [args.first, *args.others]
    result = compare(
        spaces,
        args.dataset,
        column=args.column,
        measure=args.measure,
        wordnet=args.wordnet,
        strict_pos=args.strict_pos,
        limit=args.limit,
    )
    show(result, args, result.details if args.details else None)
