"""Showing results: a page at a time at a terminal, whole in a pipe, or as lines of JSON."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from denota import DenotaError, Denotation, Entity, Scene, World
from denota.cli.common import print_json, print_notes
from denota.files.tables import Cell, Table, printable
from denota.wording import counted

_LONGEST_PAGE = 20
_LABELS_SHOWN = 4


class Listing(NamedTuple):
    """Rows that are worked out only when their page is shown."""

    size: int
    noun: str
    table: Callable[[int, int | None], Table]
    to_json: Callable[[int | None], Any]
    """Given how many rows to hold, or None for all."""

    @classmethod
    def of(cls, header: list[str], rows: Sequence[Sequence[Cell]], noun: str) -> "Listing":
        def table(start: int, stop: int | None) -> Table:
            return Table(header, rows[start:stop])

        return cls(len(rows), noun, table, lambda most: table(0, most).to_json())


class Output:
    def __init__(self, paged: bool, as_json: bool) -> None:
        self._paged, self._as_json = paged, as_json
        self.listing: Listing | None = None
        self._shown = self._end = 0

    @property
    def has_more(self) -> bool:
        return self.listing is not None and self._shown < self._end

    def result(self, text: str, data: Any, notes: Iterable[str] = ()) -> None:
        print_notes(notes)
        if self._as_json:
            print_json(data)
        else:
            print(text)

    def list(self, listing: Listing, notes: Iterable[str] = (), most: int | None = None) -> None:
        """With `most`, only so many rows are shown, or saved."""
        print_notes(notes)
        self.listing, self._end = listing, min(listing.size, most or listing.size)
        self._shown = self._end if self._as_json else 0
        if self._as_json:
            print_json(listing.to_json(most))
        elif listing.size:
            self.more()
        else:
            print(f"no {listing.noun}s")

    def caption(self, text: str) -> None:
        if not self._as_json:
            print(text)

    def more(self) -> None:
        if self.listing is None or not self.has_more:
            return print_notes(["there is no more to show"])
        size, noun, table, _ = self.listing
        page = max(1, min(_LONGEST_PAGE, shutil.get_terminal_size().lines - 5))
        start, stop = self._shown, min(self._end, self._shown + page) if self._paged else self._end
        print(table(start, stop).text())
        self._shown = stop
        part = f"{start + 1:,}-{stop:,} of " if stop - start < size else ""
        hint = " (Enter for more)" if self.has_more else ""
        print(f"{part}{counted(size, noun)}{hint}")

    def top(self, most: int) -> None:
        self.list(self._current("cut short"), most=most)

    def save(self, path: str) -> None:
        self._current("save").table(0, self._end).save(path)
        print_notes([f"saved {counted(self._end, 'row')} in {path}"])

    def _current(self, purpose: str) -> Listing:
        if self.listing is None:
            raise DenotaError(f"there is no table to {purpose}; first ask something such as dog(X)")
        return self.listing


def answers(world: World, denotation: Denotation, situation: str | None) -> Listing:
    """Answers with each entity's types and attributes, and the situations that they share."""
    places = [place for place, sort in enumerate(denotation.sorts) if sort == "entity"]
    header = []
    for place, variable in enumerate(denotation.variables):
        header += [variable, "type", "attributes"] if place in places else [variable]
    if places:
        header.append("situation")

    def table(start: int, stop: int | None) -> Table:
        rows = denotation.rows(start, stop)
        ids = {str(row[place]) for row in rows for place in places}
        by_id = {entity.id: entity for entity in world.entities(ids, situation)}
        return Table(header, (describe(row, by_id) for row in rows))

    def describe(row: Sequence[Cell], by_id: dict[str, Entity]) -> list[Cell]:
        cells: list[Cell] = []
        members = {place: by_id[str(row[place])] for place in places}
        for place, value in enumerate(row):
            entity = members.get(place)
            cells += [value, _few(entity.types), _few(entity.attributes)] if entity else [value]
        if members:
            first, *others = (entity.situations for entity in members.values())
            shared = [name for name in first if all(name in other for other in others)]
            cells.append(situation or _few(shared))
        return cells

    noun = "situation" if denotation.sorts == ("situation",) else "answer"
    return Listing(len(denotation), noun, table, denotation.to_json)


def describe_entity(entity: Entity, values: Iterable[Sequence[Cell]]) -> str:
    """`values` holds the entity's numbers, each after its word."""
    known = vars(entity) | {"values": [f"{word} = {number}" for word, number in values]}
    fields = {name: labels for name, labels in known.items() if name != "id" and labels}
    return "\n".join(printable(f"{name:<12}{', '.join(fields[name])}") for name in fields)


def describe_scene(scene: Scene) -> str:
    rows = ((e.id, ", ".join(e.types), ", ".join(e.attributes)) for e in scene.entities)
    types = {entity.id: " ".join([*entity.types[:1], entity.id]) for entity in scene.entities}

    def fact(label: Cell, *terms: Cell) -> str:
        return f"{label}({', '.join(types[x] if isinstance(x, str) else str(x) for x in terms)})"

    facts = [fact(*relation) for relation in scene.relations]
    facts += [
        fact(*terms, last) if isinstance(last, str) else f"{fact(*terms)} = {last}"
        for *terms, last in scene.values
    ]
    return "\n".join([Table(["id", "type", "attributes"], rows).text(), *map(printable, facts)])


def _few(labels: Sequence[str]) -> str:
    rest = f" +{len(labels) - _LABELS_SHOWN:,}" if len(labels) > _LABELS_SHOWN else ""
    return ", ".join(labels[:_LABELS_SHOWN]) + rest
