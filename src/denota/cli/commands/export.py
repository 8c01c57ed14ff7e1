"""denota export SPACE|WORLD -o FILE"""

import argparse

from denota.cli.common import add_json, print_json, print_notes
from denota.space.settings import VECTOR_FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SPACE|WORLD", help="saved, or in any format we read")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    parser.add_argument(
        "--format",
        choices=[*VECTOR_FORMATS, "logical-forms", "prolog"],
        help="by default, as FILE ends: .txt, .bin, .dm, .csv or .mtx; for a world, .txt or .pl",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.api.spaces import load_space
    from denota.files.disk import check_export

    check_export(args.output)
    if _is_space(args):
        written = load_space(args.source).export(args.output, args.format)
    else:
        from denota.world.sources import read_facts
        from denota.world.writers import export_facts

        export_facts(read_facts(args.source), args.output, args.format)
        written = [args.output]
    if args.json:
        print_json({"files": written})
    else:
        print_notes([f"wrote {', '.join(written)}"])


def _is_space(args: argparse.Namespace) -> bool:
    """If the source does not show what it is, the format asked for does."""
    from denota.api.spaces import holds_vectors
    from denota.space.exports import format_of
    from denota.world.sources import is_saved

    if holds_vectors(args.source):
        return True
    if is_saved(args.source) or args.source == "example":
        return False
    if args.format:
        return args.format in VECTOR_FORMATS
    return format_of(args.output) is not None and not args.output.lower().endswith(".txt")
