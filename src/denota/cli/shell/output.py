"""Showing results: a page at a time at a terminal, whole in a pipe, or as lines of JSON."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from denota.api.answers import Denotation
from denota.api.world import World
from denota.cli.common import print_json, print_notes
from denota.errors import DenotaError
from denota.files.tables import Cell, Table, printable
from denota.wording import counted
from denota.world.browse import Entity, Scene

_LONGEST_PAGE = 20
_LABELS_SHOWN = 4


class Listing(NamedTuple):
    """Rows that are worked out only when their page is shown."""

    size: int
    noun: str
    table: Callable[[int, int], Table]
    to_json: Callable[[], Any]

    @classmethod
    def of(cls, header: list[str], rows: Sequence[Sequence[Cell]], noun: str) -> "Listing":
        def table(start: int, stop: int) -> Table:
            return Table(header, rows[start:stop])

        return cls(len(rows), noun, table, table(0, len(rows)).to_json)


class Output:
    def __init__(self, paged: bool, as_json: bool) -> None:
        self._paged, self._as_json = paged, as_json
        self.listing: Listing | None = None
        self._shown = 0

    @property
    def has_more(self) -> bool:
        return self.listing is not None and self._shown < self.listing.size

    def result(self, text: str, data: Any, notes: Iterable[str] = ()) -> None:
        print_notes(notes)
        if self._as_json:
            print_json(data)
        else:
            print(text)

    def list(self, listing: Listing, notes: Iterable[str] = ()) -> None:
        print_notes(notes)
        self.listing, self._shown = listing, listing.size if self._as_json else 0
        if self._as_json:
            print_json(listing.to_json())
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
        start, stop = self._shown, min(size, self._shown + page) if self._paged else size
        print(table(start, stop).text())
        self._shown = stop
        part = f"{start + 1:,}-{stop:,} of " if stop - start < size else ""
        hint = " (Enter for more)" if self.has_more else ""
        print(f"{part}{counted(size, noun)}{hint}")

    def current_listing(self) -> Listing:
        if self.listing is None:
            raise DenotaError("there is no table to save; first ask something such as dog(X)")
        return self.listing


def answers(world: World, denotation: Denotation, situation: str | None) -> Listing:
    """Answers with each entity's types and attributes, and the situations that they share."""
    places = [place for place, sort in enumerate(denotation.sorts) if sort == "entity"]
    header = []
    for place, variable in enumerate(denotation.variables):
        header += [variable, "type", "attributes"] if place in places else [variable]
    if places:
        header.append("situation")

    def table(start: int, stop: int) -> Table:
        rows = denotation.rows(start, stop)
        ids = {str(row[place]) for row in rows for place in places}
        here = () if situation is None else world.scene(situation).entities
        by_id = {entity.id: entity for entity in (*world.entities(ids), *here)}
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


def describe_entity(entity: Entity) -> str:
    fields = {name: labels for name, labels in vars(entity).items() if name != "id" and labels}
    return "\n".join(printable(f"{name:<12}{', '.join(fields[name])}") for name in fields)


def describe_scene(scene: Scene) -> str:
    rows = ((e.id, ", ".join(e.types), ", ".join(e.attributes)) for e in scene.entities)
    types = {entity.id: " ".join([*entity.types[:1], entity.id]) for entity in scene.entities}
    relations = (f"{label}({', '.join(types[x] for x in ids)})" for label, *ids in scene.relations)
    table = Table(["id", "type", "attributes"], rows)
    return "\n".join([table.text(), *map(printable, relations)])


def _few(labels: Sequence[str]) -> str:
    rest = f" +{len(labels) - _LABELS_SHOWN:,}" if len(labels) > _LABELS_SHOWN else ""
    return ", ".join(labels[:_LABELS_SHOWN]) + rest
