"""`denota entails`"""

import argparse

from denota.cli import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_world(parser)
    parser.add_argument("premise", metavar="PREMISE", help="a predicate or a sentence")
    parser.add_argument("conclusion", metavar="CONCLUSION", help="another of the same kind")
    common.add_rules(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    entailment = common.open_world(args).entails(args.premise, args.conclusion)
    common.print_notes(entailment.notes)
    common.print_result(entailment, args.json)
