"""What a world is made of: its size, its words and some examples."""

from denota import Entry, spell, tidy
from denota.web.examples import suggest
from denota.web.messages import Edits, Json, WordSearch
from denota.web.paging import page_of
from denota.web.recent import Recent
from denota.web.worlds import Worlds

_WORDS_ON_A_PAGE = 60


class Words:
    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self._examples: Recent[Json] = Recent(4)
        self._vocabularies: Recent[list[Entry]] = Recent(3)

    def check(self, edits: Edits) -> Json:
        """Raises any mistake in the edits, with its file and line."""
        world = self._worlds.of(edits)
        return {
            "situations": len(world.facts.situations),
            "entities": len(world.facts.entities),
            "notes": world.notes,
            "new_words": [] if edits.world is None else self._new_words(edits),
        }

    def examples(self, edits: Edits) -> Json:
        return self._examples.get(edits.world, lambda: suggest(self._worlds.bare(edits)))

    def search(self, search: WordSearch) -> Json:
        part = tidy(search.containing)
        entries = [
            entry
            for entry in self.vocabulary(search.edits)
            if search.kind in (None, entry.kind) and part in entry.word
        ]
        span, page = page_of(len(entries), search.page, _WORDS_ON_A_PAGE)
        listed = [{**entry._asdict(), "formula": _formula(entry)} for entry in entries[span]]
        return {"words": listed, "largest": entries[0].count if entries else 0, "page": page}

    def vocabulary(self, edits: Edits) -> list[Entry]:
        """An edited world also knows its earlier versions' words, which are not worth listing."""

        def listed() -> list[Entry]:
            entries = self._worlds.of(edits).vocabulary()
            return [entry for entry in entries if edits.world is None or entry.count != 0]

        return self._vocabularies.get(edits, listed)

    def _new_words(self, edits: Edits) -> list[str]:
        served = self._vocabularies.get("served", self._worlds.served.vocabulary)
        old = {entry[:3] for entry in served}
        entries = self.vocabulary(edits)
        return [_formula(entry) for entry in entries if entry.count and entry[:3] not in old]


def _formula(entry: Entry) -> str:
    """The query that lists a word."""
    label, places = spell(entry.word), entry.places
    if entry.kind in ("type", "attribute"):
        label = spell(entry.word, "n" if entry.kind == "type" else "a")
    names = "XYZ"[:places] if places <= 3 else [f"X{n + 1}" for n in range(places)]
    return label + (f"({', '.join(names)})" if names else "")
