"""What a world is made of: its texts for the editor, its size, its words and some examples."""

import os
from contextlib import suppress

from denota import DenotaError, World
from denota.files.disk import read_text
from denota.logic.spelling import word, write_word
from denota.web.examples import suggest
from denota.web.messages import Edits, Json, Message, WordSearch
from denota.web.paging import page_of
from denota.web.recent import Recent
from denota.web.worlds import WORLD_FILE, Worlds
from denota.world.browse import Entry
from denota.world.labels import tidy
from denota.world.sources import facts_from_text, source_files
from denota.world.writers import logical_forms

_EDITABLE_ENTITIES = 1500
_EDITABLE_BYTES = 200_000
_WORDS_ON_A_PAGE = 60


class Overview:
    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self._examples: Recent[Json] = Recent(4)
        self._vocabularies: Recent[list[Entry]] = Recent(2)

    def served(self, _: Message) -> Json:
        world = self._worlds.served
        return {
            "name": ", ".join(map(os.path.basename, world.sources)) or "world",
            "files": [[WORLD_FILE, _editable_text(world)], *self._worlds.rule_texts.items()],
        }

    def check(self, edits: Edits) -> Json:
        """Raises any mistake in the edits, with its file and line."""
        with self._worlds.lent(edits) as world:
            sizes = {
                "situations": len(world.facts.situations),
                "entities": len(world.facts.entities),
            }
            return {**sizes, "notes": world.notes}

    def examples(self, edits: Edits) -> Json:
        def make() -> Json:
            with self._worlds.lent(Edits(edits.world)) as world:
                return suggest(world)

        return self._examples.get(edits.world, make)

    def words(self, search: WordSearch) -> Json:
        def make() -> list[Entry]:
            with self._worlds.lent(search.edits) as world:
                return world.vocabulary()

        part = tidy(search.containing)
        entries = [
            entry
            for entry in self._vocabularies.get(search.edits, make)
            if search.kind in (None, entry.kind) and part in entry.word
        ]
        span, page = page_of(len(entries), search.page, _WORDS_ON_A_PAGE)
        listed = [{**entry._asdict(), "formula": _formula(entry)} for entry in entries[span]]
        return {"words": listed, "largest": entries[0].count if entries else 0, "page": page}


def _formula(entry: Entry) -> str:
    label = word(entry.word)
    if entry.kind in ("type", "attribute"):
        label = word(entry.word, "n" if entry.kind == "type" else "a")
    places = entry.places
    names = "XYZ"[:places] if places <= 3 else [f"X{n + 1}" for n in range(places)]
    return write_word(label) + (f"({', '.join(names)})" if names else "")


def _editable_text(world: World) -> str | None:
    """A small world as its author typed it, comments and all, or else as logical forms."""
    if len(world.facts.entities) > _EDITABLE_ENTITIES:
        return None
    with suppress(DenotaError, OSError):
        first = source_files(world.sources)[0]
        if os.path.isfile(first) and os.path.getsize(first) <= _EDITABLE_BYTES:
            text = read_text(first)
            if facts_from_text(text).digest == world.facts.digest:
                return text
    text = logical_forms(world.facts)
    return text if len(text) <= _EDITABLE_BYTES else None
