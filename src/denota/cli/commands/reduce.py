"""`denota reduce TERM`"""

import argparse

from denota.cli import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("term", metavar="TERM", help=r"such as '(\x.smoke(x))(john)'")
    parser.add_argument(
        "--types",
        action="append",
        default=[],
        metavar="DECLARATIONS",
        help="the types of words, as in 'student: <e,t>, john: e'; others are inferred",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="save as .txt, .tex or .svg")
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota import reduce

    reduction = reduce(args.term, ";".join(args.types))
    if args.output:
        reduction.save(args.output)
    common.print_result(reduction, args.json)
