"""denota import FILE... -o WORLD"""

import argparse

from denota.cli.common import add_json, print_result


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="FILE",
        nargs="+",
        help="logical forms, scene-graph JSON, a table, RDF, Prolog facts, a valuation, CoNLL-U "
        "or a saved world; or `example`, or the name of a downloaded data set",
    )
    parser.add_argument("-o", "--output", metavar="WORLD", required=True, help="the file to write")
    parser.add_argument(
        "--aliases",
        metavar="FILE",
        help="spellings to merge, as lines of `wears -> wearing`; or `visual-genome`",
    )
    parser.add_argument(
        "--columns",
        metavar="ROLE,...",
        help="a table's roles in order, as in subject,object,relation (_ leaves a column out), or "
        "by heading, as in subject=drug,relation=effect,object=disease",
    )
    for option, purpose in (
        ("--type-relation", "give an entity its type, in a knowledge graph"),
        ("--subclass-relation", "put one class under another"),
        ("--value-relations", "have numbers as their objects, and not ids"),
    ):
        parser.add_argument(option, metavar="R,...", help=f"the relations that {purpose}")
    parser.add_argument(
        "--local-ids", action="store_true", help="an id names another entity in each situation"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota import import_world

    summary = import_world(
        args.sources,
        output=args.output,
        aliases=args.aliases,
        columns=args.columns,
        type_relation=args.type_relation,
        subclass_relation=args.subclass_relation,
        value_relations=args.value_relations,
        local_ids=args.local_ids,
    )
    print_result(summary, args.json)
