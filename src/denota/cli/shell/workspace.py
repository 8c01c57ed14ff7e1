"""The shell's world, and the rules added to it so far. A change that fails changes nothing."""

import os
from collections.abc import Callable, Iterable
from itertools import count

from denota import DenotaError, RuleFile, World, rule_files
from denota.cli.shell.statements import defined_word, is_directive

_TYPED = "<definition"


class Workspace:
    def __init__(self, open_world: Callable[[], World], rules: list[str] | None = None) -> None:
        self._open_world, self._numbers = open_world, count(1)
        self.world = self._bare = open_world()
        self._source_times = _modified(self._bare)
        self.files: list[RuleFile] = []
        self.load(rules)

    def load(self, rules: str | RuleFile | list[str] | None) -> None:
        self._use([*self.files, *rule_files(rules)])

    def define(self, text: str) -> int:
        """Add clauses, and return how many typed definitions their word now has."""
        text = text if text.endswith(".") else f"{text}."
        if all(file.text != text for file in self.files):
            self.load(RuleFile(f"{_TYPED} {next(self._numbers)}>", text))
        return sum(not is_directive(file.text) for file in self._called(defined_word(text)))

    def forget(self, name: str) -> list[RuleFile]:
        """Drop a word's typed definitions or a file; with no name, whatever came last."""
        dropped = self._called(name) if name else self.files[-1:]
        if not dropped:
            raise DenotaError("no such definition or file is in use; `rules` lists them")
        self._use(file for file in self.files if file not in dropped)
        return dropped

    def reload(self) -> None:
        """Read the rule files again, and the world too if its file has changed."""
        times = _modified(self._bare)
        files = rule_files([file if is_typed(file) else file.name for file in self.files])
        self._use(files, self._open_world() if times != self._source_times else None)
        self._source_times = times

    def _called(self, name: str) -> list[RuleFile]:
        typed = [file for file in self.files if is_typed(file) and defined_word(file.text) == name]
        names = (os.path.normpath(name), os.path.normpath(f"{name}.pl"))
        return typed or [file for file in self.files if file.name in names]

    def _use(self, files: Iterable[RuleFile], bare: World | None = None) -> None:
        bare, latest = bare or self._bare, list({file.name: file for file in files}.values())
        world = bare.with_rules(latest) if latest else bare
        if world is not self.world:
            self.world.close()
        self.world, self._bare, self.files = world, bare, latest


def is_typed(file: RuleFile) -> bool:
    return file.name.startswith(_TYPED)


def _modified(world: World) -> list[int]:
    return [os.stat(source).st_mtime_ns for source in world.sources if os.path.exists(source)]
