"""`denota query`"""

import argparse
import sys

from denota.cli import common
from denota.errors import DenotaError
from denota.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_world(parser)
    parser.add_argument("formula", metavar="FORMULA", help="such as 'on(X, building)'")
    common.add_rules(parser)
    common.add_situation(parser)
    parser.add_argument(
        "--situations", action="store_true", help="list the situations in which it is true"
    )
    parser.add_argument(
        "--count-by", metavar="X,...", help="count the answers by these variables' types"
    )
    parser.add_argument("--limit", type=common.positive, metavar="N", help="print only N rows")
    parser.add_argument("-o", "--output", metavar="FILE", help="save as .csv, .md, .tex or .txt")
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    if args.situations and args.situation:
        raise DenotaError("--in asks within one situation and --situations about all; choose one")
    world = common.open_world(args)
    from denota.api.answers import Value
    from denota.files.tables import Table

    if args.situations:
        result = world.proposition(args.formula)
    elif isinstance(answer := world.query(args.formula, args.situation), Value):
        if args.count_by or args.output:
            raise DenotaError("this formula has no free variable, so it has no answers to list")
        common.print_notes(answer.notes)
        return common.print_json(answer.to_json() if args.json else answer.value)
    else:
        result = answer
    common.print_notes(result.notes)

    by = args.count_by.replace(",", " ").split() if args.count_by else []
    groups = result.count_by(*by)[: args.limit] if by else None
    if args.output or not args.json:
        table = result.table(0, args.limit) if groups is None else Table([*by, "count"], groups)
        if args.output:
            table.save(args.output)
        elif result:
            print(table.text(), flush=True)
    if args.json:
        listed = result.to_json(args.limit)
        common.print_json(listed if groups is None else {**listed, "groups": groups})
    else:
        print(counted(len(result), "answer"), file=sys.stderr)
    return None
