"""`denota query`"""

import argparse
import sys
from typing import Any

import denota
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
    parser.add_argument(
        "--order-by", metavar="X,...", help="sort by these variables; -X puts the greatest first"
    )
    parser.add_argument("--limit", type=common.positive, metavar="N", help="print only N rows")
    parser.add_argument("-o", "--output", metavar="FILE", help="save as .csv, .md, .tex or .txt")
    parser.add_argument(
        "--plan", action="store_true", help="show what ran as joins, and what in Prolog"
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    if args.situations and args.situation:
        raise DenotaError("--in asks within one situation and --situations about all; choose one")
    if args.order_by and (args.situations or args.count_by):
        raise DenotaError("--order-by sorts answers, and not those of --situations or --count-by")
    if args.output:
        from denota.files.tables import check_table_file

        check_table_file(args.output)
    world = common.open_world(args)
    if args.situations:
        result: denota.Denotation | denota.Value = world.proposition(args.formula)
    else:
        result = world.query(args.formula, args.situation, args.order_by)
    common.print_notes(result.notes)
    if isinstance(result, denota.Denotation):
        data = _list(result, args)
    elif args.count_by or args.output:
        raise DenotaError("this formula has no free variable, so it has no answers to list")
    else:
        data = result.to_json()
        if not args.json:
            print(common.value_text(result.value), flush=True)
    plan = result.plan if args.plan else None
    if args.json:
        common.print_json(data | ({"plan": plan.to_json()} if plan else {}))
    elif plan:
        print(plan, file=sys.stderr)


def _list(answers: "denota.Denotation", args: argparse.Namespace) -> dict[str, Any]:
    """Print or save the table. With `--json`, return what is to be printed."""
    by = args.count_by.replace(",", " ").split() if args.count_by else []
    groups = answers.count_by(*by)[: args.limit] if by else []
    if args.output or not args.json:
        table = answers.table(0, args.limit) if not by else denota.Table([*by, "count"], groups)
        if args.output:
            table.save(args.output)
        elif answers:
            print(table.text(), flush=True)
    if args.json:
        return answers.to_json(args.limit) | ({"groups": groups} if by else {})
    print(counted(len(answers), "answer"), file=sys.stderr)
    return {}
