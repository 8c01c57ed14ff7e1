"""denota plot: draw a map of words."""

import argparse

from denota.cli.common import add_json, positive, print_json, print_notes
from denota.cli.space_options import add_measure, add_space, open_space
from denota.files.pictures import check_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_space(parser)
    parser.add_argument(
        "words", metavar="WORD", nargs="*", help="words or formulas (default: the most frequent)"
    )
    parser.add_argument("--around", metavar="WORD", help="add this word and its neighbours")
    parser.add_argument("--categories", metavar="DATASET", help="map these words, in colours")
    parser.add_argument(
        "-n", "--count", type=positive, default=50, help="how many to choose (default: 50)"
    )
    parser.add_argument("--layout", choices=("pca", "tsne"), help="default: tsne from 15 words up")
    parser.add_argument(
        "-o", "--output", metavar="PICTURE", help="a .png, .svg or .pdf; without it, coordinates"
    )
    add_measure(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota import word_map

    if args.output:
        check_picture(args.output)
    chart = word_map(
        open_space(args),
        args.words,
        around=args.around,
        categories=args.categories,
        count=args.count,
        layout=args.layout,
        measure=args.measure,
    )
    print_notes(chart.notes)
    if args.output:
        chart.plot(args.output)
    if args.json:
        print_json(chart.to_json())
    elif not args.output:
        print(chart.table.text())
