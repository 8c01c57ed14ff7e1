"""`denota why`"""

import argparse

from denota.cli import common
from denota.errors import DenotaError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_world(parser)
    parser.add_argument("formula", metavar="FORMULA")
    parser.add_argument(
        "values", nargs="*", metavar="ID", help="values for its free variables, in order or as X=ID"
    )
    common.add_rules(parser)
    common.add_situation(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    named = dict(value.split("=", 1) for value in args.values if "=" in value)
    if named and len(named) < len(args.values):
        raise DenotaError("give the values either all in order, or each once as X=ID")
    explanation = common.open_world(args).why(args.formula, named or args.values, args.situation)
    common.print_result(explanation, args.json)
