"""`denota follows PREMISE... CONCLUSION`"""

import argparse

from denota.cli import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sentences",
        nargs="+",
        metavar="SENTENCE",
        help="the premises and then the conclusion, each in logic or in English",
    )
    parser.add_argument(
        "--lexicon", action="append", metavar="FILE", help="more entries for the English"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="save any countermodel as a world (.txt), LaTeX (.tex) or a diagram (.svg)",
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota import follows

    inference = follows(args.sentences[:-1], args.sentences[-1], args.lexicon)
    common.print_notes(inference.notes)
    if args.output and inference.model:
        inference.model.save(args.output)
    elif args.output:
        common.print_notes([f"there is no countermodel, so {args.output} was not written"])
    common.print_result(inference, args.json)
