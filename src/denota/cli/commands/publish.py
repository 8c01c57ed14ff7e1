"""`denota publish WORLD -o FOLDER`"""

import argparse
import shlex
from pathlib import Path

from denota.cli import common, workbench_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    workbench_options.add_contents(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="where to write the site"
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from denota.web.publishing.site import check_site_folder, write_site

    check_site_folder(args.output)
    with workbench_options.packed(args) as (folder, contents, photographs):
        size = write_site(args.output, folder, contents, photographs)
    with_keys = [sheet.name for sheet in contents.sheets if sheet.file]
    if args.json:
        common.print_json({"folder": str(args.output), "bytes": size, "with_keys": with_keys})
        return
    notes = [f"wrote {args.output} ({size / 1e6:.0f} MB). Copy it to any web host, or try it with:"]
    notes += [f"python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(args.output))}"]
    if with_keys:
        notes += [f"The site holds the keys of {', '.join(with_keys)}; --graded leaves keys out."]
    common.print_notes(notes)
