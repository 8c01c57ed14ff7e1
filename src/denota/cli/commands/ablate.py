"""denota ablate: score every combination of some rule files."""

import argparse

from denota.cli.common import add_rules, add_world, open_world
from denota.cli.report_options import add_scoreboard, check_output, show
from denota.cli.space_options import add_measure, add_settings, add_workers, settings_given


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    add_rules(parser)
    parser.add_argument(
        "--against", metavar="R,...", help="test each row against that of these rules, or of `all`"
    )
    add_scoreboard(parser)
    add_measure(parser)
    add_settings(parser)
    add_workers(parser)


def run(args: argparse.Namespace) -> None:
    check_output(args)
    with open_world(args, with_rules=False) as world:
        from denota import ablate  # Prolog starts meanwhile

        board = ablate(
            world,
            args.rules,
            args.data or ("example" if args.world == "example" else None),
            paper=args.paper,
            shared=args.shared,
            against=args.against,
            strict_pos=args.strict_pos,
            measure=args.measure,
            workers=args.workers,
            scheduler=args.scheduler,
            **settings_given(args),
        )
    show(board, args)
