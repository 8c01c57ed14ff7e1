"""The served world and its edited versions. Each request has a Prolog process to itself."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from denota import DenotaError, RuleFile, World
from denota.web.messages import Edits
from denota.web.recent import Recent
from denota.web.watch import Watch
from denota.world.facts import Facts
from denota.world.sources import facts_from_text

WORLD_FILE = "<world>"
RULES_FILE = "<rules>"
_IDLE_WORLDS = 3


class Worlds:
    def __init__(self, served: World, time_limit: float, memory_limit: float) -> None:
        self.served, self.time_limit, self._memory_limit = served, time_limit, memory_limit
        self.rule_texts = {RULES_FILE: ""} | {file.name: file.text for file in served.rule_files}
        self.watch = Watch()
        self._edited: Recent[Facts] = Recent(4)
        self._idle: list[tuple[Edits, World]] = []
        self._lock = threading.Lock()

    def facts(self, edits: Edits) -> Facts:
        if (text := edits.world) is None:
            return self.served.facts
        return self._edited.get(text, lambda: facts_from_text(text, WORLD_FILE))

    def new(self, edits: Edits) -> World:
        """Never trusted, and its rule files have no path from which to include another."""
        texts = self.rule_texts | dict(edits.rules)
        if strangers := texts.keys() - self.rule_texts.keys():
            raise DenotaError(f"this workbench was started without the rule file {min(strangers)}")
        files = [RuleFile(name, text) for name, text in texts.items() if text or name != RULES_FILE]
        return World(self.facts(edits), files, False, self.time_limit, self._memory_limit)

    @contextmanager
    def lent(self, edits: Edits, time_limits: int = 1) -> Iterator[World]:
        world = self._take(edits) or self.new(edits)
        try:
            with self.watch.over(world.cancel, time_limits * self.time_limit):
                yield world
        finally:
            self._put_back(edits, world)

    def close(self) -> None:
        self.watch.cancel_all()
        while self._idle:
            self._idle.pop()[1].close()

    def _take(self, edits: Edits) -> World | None:
        with self._lock:
            places = [place for place, (its, _) in enumerate(self._idle) if its == edits]
            return self._idle.pop(places[-1])[1] if places else None

    def _put_back(self, edits: Edits, world: World) -> None:
        with self._lock:
            self._idle.append((edits, world))
            spare, self._idle = self._idle[:-_IDLE_WORLDS], self._idle[-_IDLE_WORLDS:]
        for _, old in spare:
            old.close()
