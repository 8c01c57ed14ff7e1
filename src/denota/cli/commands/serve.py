"""`denota serve`"""

import argparse
import sys

from denota.cli import common, workbench_options
from denota.files.resources import import_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    workbench_options.add_contents(parser)
    parser.add_argument(
        "--memory-limit", type=float, default=2, metavar="GB", help="for each process (default 2)"
    )
    parser.add_argument("--port", type=_port, help="default 8750, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--no-token", action="store_true", help="let every account on this machine use it"
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    for library in ("flask", "waitress", "psutil"):
        import_extra(library, "web")
    from denota.web.serving.server import Server

    with workbench_options.packed(args, args.memory_limit) as (folder, contents, photographs):
        server = Server(folder, contents, photographs, args.port, with_token=not args.no_token)
        if args.json:
            common.print_json({"url": server.url})
        else:
            print(server.url)
        sys.stdout.flush()
        common.print_notes(["The workbench is running. Ctrl-C stops it."])
        if not args.no_browser:
            server.open_in_browser()
        server.run()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
