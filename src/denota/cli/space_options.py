"""Arguments that the commands about spaces share."""

import argparse
from typing import TYPE_CHECKING, Any

from denota import MEASURES, NORMS, REDUCTIONS, SETTINGS, WEIGHTS
from denota.cli.common import positive, print_notes

if TYPE_CHECKING:
    from denota import Space


def add_space(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("space", metavar="SPACE", help="a saved space or a file of vectors")
    parser.add_argument(
        "--world", action="append", help="where a world of the space is now, if it has moved"
    )
    parser.add_argument(
        "--trust", action="store_true", help="let the space's rule files use all of Prolog"
    )
    add_limit(parser)


def add_limit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--limit", type=positive, metavar="N", help="read only N rows of a file of vectors"
    )


def open_space(args: argparse.Namespace) -> "Space":
    from denota import load_space

    space = load_space(args.space, args.world, args.trust, limit=args.limit)
    if "imported_from" in space.about:  # a counted space's notes were shown when it was made
        print_notes(space.notes)
    return space


def add_measure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--measure", choices=MEASURES, default="cosine", help="default: cosine")


def add_count(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument(
        "-n", "--count", type=positive, default=10, metavar="N", help=f"how many {what} (10)"
    )


def add_other_worlds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--world",
        action="append",
        dest="worlds",
        type=_named_world,
        metavar="NAME=FILE",
        help="where to find another world that the recipe names",
    )


def _named_world(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not name or not path:
        raise argparse.ArgumentTypeError("write a name and a file, as in wordnet=data/wordnet.zip")
    return name, path


def add_workers(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--workers", type=positive, metavar="N", help="Prolog processes (one for each core)")
    add("--scheduler", metavar="ADDRESS", help="derive the features on this Dask cluster")


def add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("from counts to vectors").add_argument
    add("--min-count", type=positive, metavar="N", help="drop rarer rows and dimensions (1)")
    add("--min-row-count", type=positive, metavar="N", help="the same for rows alone")
    add("--min-dimension-count", type=positive, metavar="N", help="the same for dimensions alone")
    add("--top", type=positive, metavar="K", help="keep only the K most frequent dimensions")
    add(
        "--weight",
        choices=WEIGHTS,
        help="the association measure (count). `share` is a cell over its row's number of "
        "entities or witnesses; `probability` is a cell over its row's sum",
    )
    add("--smoothing", type=float, metavar="A", help="PMI: raise context counts to this power (1)")
    add("--shift", type=float, metavar="K", help="PMI: subtract log K (1)")
    add("--normalise", choices=NORMS, help="scale each row (l2 with --dim, otherwise none)")
    add("--dim", type=positive, metavar="N", help="reduce to N dimensions")
    add("--reduction", choices=REDUCTIONS, help="how to reduce (svd)")
    add("--centre", action=argparse.BooleanOptionalAction, help="SVD: subtract the mean row (yes)")
    add("--exponent", type=float, metavar="P", help="SVD: the power of the singular values (1)")
    add("--fit-rows", type=positive, metavar="N", help="fit the reduction on the N fullest rows")
    add("--seed", type=int, metavar="N", help="for whatever is random (0)")


def settings_given(args: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}
