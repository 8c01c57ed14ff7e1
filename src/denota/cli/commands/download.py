"""`denota download`: fetch public data sets into the cache, or list them."""

import argparse

from denota import Table, download
from denota.cli.common import add_json, print_json, print_notes
from denota.files.catalogue import DATA_SETS, data_set
from denota.files.downloads import is_downloaded


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", metavar="NAME", nargs="*", help=f"{', '.join(DATA_SETS)}; none lists them"
    )
    parser.add_argument(
        "--mirror", metavar="URL", help="a folder on a web server that holds the same files"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    if args.names:
        _fetch(args)
    elif args.json:
        print_json({name: _describe(name) for name in DATA_SETS})
    else:
        rows = [
            (name, "yes" if is_downloaded(name) else "no", data.description)
            for name, data in DATA_SETS.items()
        ]
        print(Table(["name", "downloaded", "what"], rows).text())
        print_notes(["Fetch some with: denota download visual-genome men simlex"])


def _describe(name: str) -> dict[str, object]:
    kind, description, _ = DATA_SETS[name]
    return {"kind": kind, "description": description, "downloaded": is_downloaded(name)}


def _fetch(args: argparse.Namespace) -> None:
    names = [name.lower() for name in args.names]
    # A misspelt last name should not wait for the first one's gigabyte.
    descriptions = {name: data_set(name).description for name in names}
    paths = {}
    for name, description in descriptions.items():
        print_notes([f"{name}: {description}"])
        paths[name] = [str(path) for path in download(name, args.mirror)]
        if not args.json:
            print(*paths[name], sep="\n")
    if args.json:
        print_json(paths)
