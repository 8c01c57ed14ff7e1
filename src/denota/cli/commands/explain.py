"""denota explain SPACE WORD [WORD | --dimension D]"""

import argparse
import re

from denota.cli.common import add_json, print_notes, print_result
from denota.cli.space_options import add_count, add_space, open_space
from denota.errors import DenotaError

_GAP = re.compile(r"[(,]\s*-\s*[,)]")  # as in on(-,grass), which no formula has


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_space(parser)
    parser.add_argument("word", metavar="WORD", help="a word or formula: alone, its top dimensions")
    parser.add_argument("other", nargs="?", metavar="OTHER", help="a second one, or a dimension")
    parser.add_argument("-d", "--dimension", metavar="D", help="open one cell: 'on(-,building)'")
    add_count(parser, "dimensions or entities")
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota import CellExplanation, SimilarityExplanation, Table

    if args.other and args.dimension:
        raise DenotaError("give a second word or a --dimension, not both")
    space, other, dimension = open_space(args), args.other, args.dimension
    vector = space.vector(args.word)
    print_notes(vector.notes)
    if other and other not in space and (_GAP.search(other) or space.has_dimension(other)):
        other, dimension = None, other
    shown: CellExplanation | SimilarityExplanation | Table
    if dimension:
        shown = space.explain_cell(vector, dimension, args.count)
        print_notes(shown.notes[len(vector.notes) :])
    elif other:
        second = space.vector(other)
        print_notes(second.notes)
        shown = space.explain(vector, second, args.count)
    else:
        shown = Table(["dimension", "weight", "count"], space.salient(vector, args.count))
    print_result(shown, args.json)
