"""denota baselines: score text models at matched numbers of co-occurrences."""

import argparse

from denota import PREDICTORS
from denota.cli.corpus_options import add_window_options, corpus_options_given
from denota.cli.report_options import add_scoreboard, check_output, show
from denota.cli.space_options import add_settings, settings_given


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", nargs="+", help="files, folders or `wikipedia`")
    parser.add_argument(
        "--sizes", metavar="N,...", help="co-occurrences (default: 2M,5M,15M,30M,40M)"
    )
    parser.add_argument("--match", metavar="SPACE", help="score this space, and text of its size")
    parser.add_argument(
        "--word2vec",
        dest="predictor",
        choices=(*PREDICTORS, "none"),
        default="cbow",
        help="the predictive model (default: cbow)",
    )
    add_window_options(parser)
    add_scoreboard(parser)
    add_settings(parser)


def run(args: argparse.Namespace) -> None:
    from denota import baselines

    check_output(args)
    board = baselines(
        args.corpus,
        args.data,
        sizes=args.sizes,
        match=args.match,
        word2vec=None if args.predictor == "none" else args.predictor,
        paper=args.paper,
        shared=args.shared,
        strict_pos=args.strict_pos,
        **corpus_options_given(args),
        **settings_given(args),
    )
    show(board, args)
