"""`denota shell`"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from denota.cli import common
from denota.errors import DenotaError

if TYPE_CHECKING:
    from denota.cli.shell.interpreter import Interpreter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_world(parser)
    common.add_rules(parser)
    common.add_situation(parser)
    parser.add_argument(
        "--lexicon", action="append", metavar="FILE", help="English words, as for `denota ask`"
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    from denota.cli.shell.interpreter import Interpreter
    from denota.cli.shell.output import Output
    from denota.cli.shell.workspace import Workspace

    if sys.stdin is None:
        raise DenotaError("the shell reads standard input, which is closed")
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    workspace = Workspace(lambda: common.open_world(args, with_rules=False), args.rules)
    common.print_notes(workspace.world.notes)
    shell = Interpreter(workspace, Output(at_terminal, args.json), args.situation, args.lexicon)
    if not at_terminal:
        return _run_piped(shell)
    from denota.cli.shell.terminal import converse

    converse(shell, Path(args.world).name.partition(".")[0])
    return 0


def _run_piped(shell: "Interpreter") -> int:
    """Run each statement as it arrives. A mistake is reported, and fails the run at its end."""
    from denota.cli.shell.statements import statements
    from denota.files.disk import decode

    status = 0
    lines = (
        line
        for number, data in enumerate(sys.stdin.buffer, 1)
        for line in decode(data, "<stdin>", number).rstrip("\r\n").split("\r")
    )
    for number, statement in statements(lines):
        try:
            shell.run(statement)
        except DenotaError as error:
            common.print_error(f"denota: <stdin>:{number}: {error}")
            status = 1
        sys.stdout.flush()
        if shell.finished:
            break
    return status
