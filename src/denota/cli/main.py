"""The `denota` command: choose a subcommand, run it, and show a user's mistake as one message."""

import argparse
import gc
import io
import os
import re
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from denota import DenotaError, DenotaWarning, __version__
from denota.cli.common import print_error
from denota.files.disk import reserved_for_output

# Only the chosen command's module is imported, which keeps every start quick.
COMMANDS = {
    "download": "fetch Visual Genome or a set of human judgments",
    "import": "read logical forms, scene graphs or tables into a saved world",
    "info": "describe a world or a space",
    "words": "list a world's vocabulary by frequency",
    "sample": "make a smaller world from some of the situations",
    "query": "give the denotation or truth value of a formula",
    "why": "show why a formula is true or false",
    "entails": "check whether one predicate or sentence entails another in a world",
    "ask": "give the readings and values of an English sentence",
    "follows": "decide whether a conclusion follows from premises in all models",
    "reduce": "type a λ-term, and reduce it step by step",
    "shell": "question a world at a prompt",
    "serve": "open the workbench in a browser",
    "publish": "write the workbench as static files, which run in a browser with nothing installed",
    "space": "count a world or a corpus into word vectors",
    "similarity": "compare two words or formulas in a space",
    "neighbours": "list the words nearest to a word or formula",
    "explain": "open a similarity into dimensions, or a cell into entities and rules",
    "compose": "set a phrase's denotational vector beside added and multiplied ones",
    "evaluate": "score a space against human judgments",
    "compare": "score several spaces on the pairs that they share",
    "ablate": "score every combination of some rule files (the paper's Table 1)",
    "tune": "fit a recipe to human judgments, and show what each block adds",
    "baselines": "score text models at matched sizes (the paper's Table 2)",
    "plot": "draw a map of words",
    "export": "write a space or a world in another tool's format",
    "mark": "check answers to an exercise sheet",
}


class _Parser(argparse.ArgumentParser):
    """Takes `-old(x)`, `-p` and `-P,T` for values, where argparse would see options."""

    def _parse_optional(self, text: str) -> Any:
        is_formula = re.match(r"-+\w*[(∀∃]", text)
        is_option = text.startswith("--") or text[:2] in self._option_string_actions
        return super()._parse_optional(text) if is_option and not is_formula else None

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """A command refuses what is left over itself, so that its own usage is shown."""
        parsed, extra = super().parse_known_args(args, namespace)
        if extra:
            letters = {text for text in args if re.fullmatch("-[a-z]", text)}
            unknown = sorted(letters - self._option_string_actions.keys())
            self.error(f"unrecognized arguments: {' '.join(unknown or extra)}")
        return parsed, extra


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="denota",
        description="Question a world in logic, and count its predicates into word vectors.",
        epilog="Start with: denota query example 'on(X, building)'",
    )
    parser.add_argument("--version", action="version", version=f"denota {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name == chosen:
            module = import_module(f"denota.cli.commands.{name.replace('import', 'import_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    chosen = next((name for name in arguments if name in COMMANDS), None)
    args = _parser(chosen).parse_args(arguments or ["--help"])
    outputs = (getattr(args, option, None) for option in ("output", "plot"))
    try:
        with reserved_for_output(filter(None, outputs)), warnings.catch_warnings():
            warnings.simplefilter("ignore", DenotaWarning)  # each command prints its own notes
            return args.run(args) or 0
    except DenotaError as error:
        print_error(f"denota: {error}")
    except MemoryError:
        print("denota: this machine ran out of memory", file=sys.stderr)
    except KeyboardInterrupt:
        print("denota: stopped", file=sys.stderr)
        return 130
    return 1


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # `| head` is no fault
            print(f"denota: {error}", file=sys.stderr)
        # Python would otherwise complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    gc.freeze()  # Python then exits without collecting garbage, 0.03 s sooner
    sys.exit(status)
