"""What Tab offers: commands, the world's words by frequency, situations and files."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from denota import Entry, World, spell
from denota.cli.shell.examples import TOPICS
from denota.cli.shell.interpreter import KINDS, Interpreter

_MOST = 100
_BUILT_IN = ("isa", "cooccurs", "in_situation")


class ShellCompleter(Completer):
    def __init__(self, shell: Interpreter) -> None:
        self._shell = shell
        self._known: tuple[World, list[Entry]] | None = None

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.lstrip()
        command, space, argument = typed.partition(" ")
        if space and command in ("load", "save"):
            return PathCompleter(expanduser=True).get_completions(Document(argument), event)
        start = re.split(r"[^\w-]", typed)[-1].lstrip("-")
        offers = self._offers(command if space else None, start, start == typed)
        return (
            Completion(text, -len(start), display_meta=note) for text, note in islice(offers, _MOST)
        )

    def _offers(self, command: str | None, start: str, is_first: bool) -> Iterator[tuple[str, str]]:
        def starting(names: Iterable[str], note: str) -> Iterator[tuple[str, str]]:
            return ((name, note) for name in names if name.lower().startswith(start.lower()))

        facts = self._shell.world.facts
        if command == "help":
            yield from starting(TOPICS, "topic")
        elif command in ("in", "show"):
            names = (name for name in facts.situations if name.isprintable())
            yield from starting(names, "situation")
        else:
            yield from starting(self._shell.commands if is_first else (), "command")
            yield from starting(KINDS if command == "words" else (), "kind")
            yield from self._words(start.lower())
            yield from starting(_BUILT_IN, "built in")

    def _words(self, start: str) -> Iterator[tuple[str, str]]:
        world = self._shell.world
        if self._known is None or self._known[0] is not world:
            # The user's own words come first.
            self._known = world, sorted(world.vocabulary(), key=lambda entry: entry.kind != "rule")
        notes: dict[str, list[str]] = {}
        for entry in self._known[1]:
            if entry.word.startswith(start):
                count = "" if entry.count is None else f" ({entry.count:,})"
                notes.setdefault(entry.word, []).append(entry.kind + count)
        return ((spell(label), ", ".join(kinds)) for label, kinds in notes.items())
