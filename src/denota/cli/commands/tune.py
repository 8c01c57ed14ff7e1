"""denota tune WORLD --recipe RECIPE --data DATASET,... -o TUNED.toml"""

import argparse
from pathlib import Path

from denota import DenotaError
from denota.cli.common import (
    add_json,
    add_rules,
    add_world,
    open_world,
    positive,
    print_json,
    print_notes,
)
from denota.cli.report_options import check_output
from denota.cli.space_options import add_other_worlds, add_workers
from denota.files.disk import check_export
from denota.files.tables import FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    add = parser.add_argument
    add("--recipe", help="a recipe file, or a shipped one such as `best`")
    add_rules(parser)
    add(
        "--relations",
        type=positive,
        nargs="?",
        const=10,
        metavar="N",
        help="add a block for each of the N commonest relations (10)",
    )
    add_other_worlds(parser)
    add(
        "--data",
        action="append",
        required=True,
        metavar="DATASET,...",
        help="names or files of word pairs to tune on",
    )
    add("--without", action="append", metavar="DATASET,...", help="do not tune on their pairs")
    add("--weights", type=numbers, metavar="W,...", help="how much each data set counts (1)")
    add("--folds", type=positive, default=5, metavar="N", help="groups of words to hold out (5)")
    add("--seed", type=int, default=0, metavar="N", help="for dealing words into groups (0)")
    add("-o", "--output", metavar="TUNED.toml", help="where to save the tuned recipe")
    add("--plot", metavar="PICTURE", help="draw what each block adds, as .png, .svg or .pdf")
    add("--format", choices=FORMATS, help="of the blocks' table (default: text)")
    add_workers(parser)
    add_json(parser)


def numbers(text: str) -> list[float]:
    return [float(item) for item in text.split(",")]


def run(args: argparse.Namespace) -> None:
    check_output(args, _check_recipe_file)
    with open_world(args, with_rules=False) as world:
        from denota import tune

        tuning = tune(
            world,
            args.recipe,
            args.data,
            rules=args.rules or (),
            relations=args.relations or 0,
            without=args.without,
            weights=args.weights,
            worlds=dict(args.worlds or ()),
            folds=args.folds,
            seed=args.seed,
            workers=args.workers,
            scheduler=args.scheduler,
        )
    if args.output:
        tuning.save(args.output)
    if args.plot:
        tuning.plot(args.plot)
    if args.json:
        print_json(tuning.to_json())
    elif args.format in (None, "text"):
        print(tuning)
    else:
        print(tuning.table.render(args.format))
        print_notes(tuning.scores.text().split("\n"))
    print_notes([*tuning.notes, *([] if args.output else ["not saved: name a file with -o"])])


def _check_recipe_file(path: str) -> None:
    if Path(path).suffix.lower() != ".toml":
        raise DenotaError("a recipe's file name ends in .toml", path)
    check_export(path)
