"""The served world, and the versions of it that edits make."""

from functools import cached_property
from pathlib import Path

from denota import DenotaError, RuleFile, World, load_world
from denota.web.contents import RULES_FILE, SAVED_WORLD, WORLD_FILE, Contents
from denota.web.messages import TIME_LIMITS_FOR_A_SPACE, Edits
from denota.web.recent import Recent


class Worlds:
    def __init__(self, folder: Path, contents: Contents) -> None:
        self._folder, self._contents = folder, contents
        self._bare: Recent[World] = Recent(4, close=World.close)
        self._ruled: Recent[World] = Recent(3, close=World.close)

    @cached_property
    def served(self) -> World:
        """Without its rules."""
        return self._limited(load_world(self._folder / SAVED_WORLD))

    def of(self, edits: Edits) -> World:
        bare, files = self.bare(edits), self.rule_files(edits)
        return self._ruled.get(edits, lambda: bare.with_rules(files)) if files else bare

    def bare(self, edits: Edits) -> World:
        """The facts alone. A word that an earlier version had is now true of nothing."""
        if (text := edits.world) is None:
            return self.served

        def read() -> World:
            earlier = self.served
            if edits.known:
                earlier = World.from_text("\n".join(edits.known), known=earlier)
            return self._limited(World.from_text(text, name=WORLD_FILE, known=earlier))

        return self._bare.get((text, edits.known), read)

    def rule_files(self, edits: Edits) -> list[RuleFile]:
        """They have no path from which to include another file."""
        served = {name: text for name, text in self._contents.files.items() if name != WORLD_FILE}
        texts = served | dict(edits.rules)
        if strangers := texts.keys() - served.keys():
            raise DenotaError(f"this workbench was started without the rule file {min(strangers)}")
        return [
            RuleFile(name, text or "") for name, text in texts.items() if text or name != RULES_FILE
        ]

    def _limited(self, world: World) -> World:
        """Never trusted. Whoever runs the workbench stops it at the time limit, before Prolog."""
        seconds = 2 * TIME_LIMITS_FOR_A_SPACE * self._contents.time_limit
        return World(world.facts, time_limit=seconds, memory_limit=self._contents.memory_limit)
