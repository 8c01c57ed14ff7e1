"""denota export SPACE|WORLD -o FILE"""

import argparse
from pathlib import Path

from denota import VECTOR_FORMATS, DenotaError
from denota.cli.common import add_json, add_situation, print_json, print_notes
from denota.cli.space_options import add_limit
from denota.files.disk import check_export


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SPACE|WORLD", help="saved, or in any format we read")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    parser.add_argument(
        "--format",
        choices=[*VECTOR_FORMATS, "logical-forms", "prolog"],
        help="by default, as FILE ends: .txt, .bin, .dm, .csv or .mtx; for a world, .txt or .pl, "
        "or for a small one .tex (its sets) or .svg (a diagram)",
    )
    add_situation(parser)
    add_limit(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    check_export(args.output)
    is_figure = not args.format and Path(args.output).suffix.lower() in (".tex", ".svg")
    if args.situation is not None and not is_figure:
        raise DenotaError("--in chooses the situation to draw as .tex or .svg")
    if _is_space(args):
        from denota import load_space

        space = load_space(args.source, limit=args.limit)
        print_notes(space.notes if "imported_from" in space.about else [])
        written = space.export(args.output, args.format)
    else:
        from denota import load_world, small_model

        with load_world(args.source) as world:
            if is_figure:
                small_model(world, args.situation).save(args.output)
            else:
                world.export(args.output, args.format)
        written = [args.output]
    if args.json:
        print_json({"files": written})
    else:
        print_notes([f"wrote {', '.join(written)}"])


def _is_space(args: argparse.Namespace) -> bool:
    """If the source does not show what it is, the format asked for does."""
    from denota import holds_vectors
    from denota.files.archive import is_archive

    if args.limit or holds_vectors(args.source):
        return True
    if args.source == "example" or (Path(args.source).is_file() and is_archive(args.source)):
        return False
    if args.format:
        return args.format in VECTOR_FORMATS
    ending = Path(args.output).suffix.lower()
    return ending != ".txt" and any(ending in endings for endings in VECTOR_FORMATS.values())
