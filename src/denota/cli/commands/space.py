"""denota space SOURCE -o SPACE"""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from denota.cli.common import add_json, add_rules, open_world, print_json, print_notes
from denota.cli.corpus_options import add_corpus_options, corpus_options_given
from denota.cli.space_options import (
    add_limit,
    add_other_worlds,
    add_settings,
    add_workers,
    settings_given,
)
from denota.errors import DenotaError

if TYPE_CHECKING:
    from denota import Space


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "world", nargs="+", metavar="SOURCE", help="a world, text, or a space to weight afresh"
    )
    parser.add_argument("-o", "--output", metavar="SPACE", help="where to save the space")
    add_rules(parser)
    parser.add_argument("--recipe", help="a recipe file, or a shipped one such as `best`")
    add_other_worlds(parser)
    add = parser.add_argument_group("counting the answers of a query").add_argument
    add("--query", metavar="FORMULA", help="such as 'relation(R, X, Y), type(Y, T)'")
    add("--rows", metavar="VARIABLE", help="its values are the rows")
    add("--columns", metavar="VARIABLE", help="its values are the dimensions")
    add("--sum", metavar="VARIABLE", help="add up its values, and do not count the answers")
    parser.add_argument(
        "--plan", action="store_true", help="run the rules afresh, and show each step and its time"
    )
    add_workers(parser)
    add_limit(parser)
    add_settings(parser)
    add_corpus_options(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.files.archive import check_output

    if args.output:
        check_output(args.output, "space")
    space = _build(args)
    if args.output:
        space.save(args.output)
    print_notes([*space.notes, *([] if args.output else ["not saved: name a file with -o"])])
    if args.json:
        steps = [step for plan in space.plans for step in plan.to_json()]
        print_json(space.describe() | ({"plan": steps} if args.plan else {}))
    else:
        print(space)
        for plan in space.plans:
            print(f"\n{plan}", file=sys.stderr)


def _build(args: argparse.Namespace) -> "Space":
    settings = settings_given(args)
    table = {name: getattr(args, name) for name in ("query", "rows", "columns", "sum")}
    counts_a_world = args.rules or args.recipe or args.worlds or any(table.values())
    if args.limit and (counts_a_world or corpus_options_given(args)):
        raise DenotaError("--limit is for a file of vectors; to keep fewer rows, set --min-count")
    if args.plan and not counts_a_world:
        raise DenotaError("--plan shows how rules run: give --rules, --recipe or --query")
    if counting := corpus_options_given(args):
        if counts_a_world:
            raise DenotaError("rules, recipes and queries do not go with text's options")
        from denota import corpus_space

        return corpus_space(args.world, **counting, **settings)
    if not counts_a_world:
        return _refit(args.world, args.limit, settings)
    with open_world(args, with_rules=False) as world:
        return world.space(
            args.rules,
            recipe=args.recipe,
            worlds=dict(args.worlds or ()),
            workers=args.workers,
            scheduler=args.scheduler,
            plan=args.plan,
            **table,
            **settings,
        )


def _refit(sources: list[str], limit: int | None, settings: dict[str, Any]) -> "Space":
    from denota import holds_vectors, load_space

    if len(sources) > 1 or not holds_vectors(sources[0]):
        raise DenotaError(
            "say what to count: --rules rel,sit, --recipe best or a --query for a world, "
            "or --window 2 for text"
        )
    if any(name.startswith("min_") for name in settings):
        raise DenotaError("a threshold is applied while counting; count again, or set --top")
    return load_space(sources[0], limit=limit).refit(**settings)
