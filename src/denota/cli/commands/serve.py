"""`denota serve`"""

import argparse
import sys
from pathlib import Path

from denota.cli import common
from denota.files.resources import import_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="WORLD",
        nargs="*",
        default=["example"],
        help="a saved world or source files (default: the example world)",
    )
    parser.add_argument(
        "--rules", action="append", metavar="R,...", help="rule files, which run in the sandbox"
    )
    parser.add_argument("--lexicon", type=Path, metavar="FILE", help="more English words")
    parser.add_argument(
        "--images", type=Path, metavar="FOLDER", help="photographs, named after their situations"
    )
    parser.add_argument("--port", type=_port, help="default 8750, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--time-limit", type=float, default=30, metavar="SECONDS", help="for a query (default 30)"
    )
    parser.add_argument(
        "--memory-limit", type=float, default=2, metavar="GB", help="for each query (default 2)"
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    for library in ("flask", "waitress"):
        import_extra(library, "web")
    import threading
    import webbrowser

    from denota import load_world
    from denota.english.lexicon_file import read_lexicon
    from denota.web.server import Server

    limits = {"time_limit": args.time_limit, "memory_limit": args.memory_limit}
    read_lexicon(args.lexicon)
    with load_world(args.sources, rules=args.rules, **limits) as world:
        common.print_notes(world.notes)
    server = Server(world, port=args.port, images=args.images, lexicon=args.lexicon, **limits)
    if args.json:
        common.print_json({"url": server.url})
    else:
        print(server.url)
    sys.stdout.flush()
    common.print_notes(["The workbench is running. Ctrl-C stops it."])
    if not args.no_browser:  # in a thread, since a text browser waits for the page
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
