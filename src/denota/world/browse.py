"""Look at a world without a query: its entities, its scenes and its words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from denota.errors import UnknownWordError
from denota.world.facts import Facts, Image, Number, Table, rows_of
from denota.world.names import Codes

Kind = Literal["type", "attribute", "relation", "value", "rule"]


@dataclass(frozen=True)
class Entity:
    """An individual, with the words that are true of it and the situations that it is in."""

    id: str
    types: tuple[str, ...]
    synsets: tuple[str, ...]
    attributes: tuple[str, ...]
    names: tuple[str, ...]
    situations: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    """One situation. Its entities carry only the attributes stated in it."""

    id: str
    entities: tuple[Entity, ...]
    relations: tuple[tuple[str, ...], ...]
    """Each a label, then ids."""
    boxes: dict[str, tuple[int, ...]]
    """x, y, width and height, by id."""
    image: Image | None
    values: tuple[tuple[str | Number, ...], ...] = ()
    """Facts that hold a number, each a label, then ids and numbers: `("age", "fido", 7)`."""


class Entry(NamedTuple):
    """One word of a world's vocabulary."""

    word: str
    kind: Kind
    places: int
    count: int | None  # type: ignore[assignment]
    """How many entities or tuples the word is true of. None for a rule, until it is asked."""


def entity_code(facts: Facts, entity: str | int) -> int:
    if (code := facts.entities.find(str(entity))) is None:
        raise UnknownWordError(f"no entity has the id {entity!r}")
    return code


def situation_code(facts: Facts, situation: str | int) -> int:
    name = str(situation)
    if (code := facts.situations.find(name)) is None:
        spellings = (f"S{name}", name.upper(), name[1:])
        near = [other for other in spellings if other in facts.situations]
        raise UnknownWordError(f"this world has no situation {name!r}", near[:1])
    return code


def labels_of(
    facts: Facts, table: str, entities: Codes, situation: int | None = None
) -> dict[int, tuple[str, ...]]:
    """The labels that a table gives each of some entities, in order."""
    rows = facts.table(table)
    if situation is not None:
        rows = rows[:, rows[-1] == situation]
    wanted = np.zeros(len(facts.entities), bool)
    wanted[entities] = True
    rows = rows[:, wanted[rows[1]]]
    found: dict[int, dict[str, None]] = {}
    for label, entity in zip(facts.labels.take(rows[0]), rows[1].tolist(), strict=True):
        found.setdefault(entity, {})[label] = None
    return {entity: tuple(labels) for entity, labels in found.items()}


def describe(facts: Facts, ids: Iterable[str], situation: int | None = None) -> list[Entity]:
    codes = np.array([entity_code(facts, entity) for entity in ids], np.int32)
    types, synsets, names = (labels_of(facts, t, codes) for t in ("types", "synsets", "names"))
    attributes = labels_of(facts, "stated1", codes, situation)
    return [
        Entity(
            id=facts.entities[code],
            types=types.get(code, ()),
            synsets=synsets.get(code, ()),
            attributes=attributes.get(code, ()),
            names=names.get(code, ()),
            situations=tuple(facts.situations.take(rows_of(facts.table("presence"), code)[1])),
        )
        for code in codes.tolist()
    ]


def scene(facts: Facts, situation: str | int) -> Scene:
    code = situation_code(facts, situation)

    def here(table: Table, column: int = -1) -> Table:
        return table[:, table[column] == code]

    relations = (
        (facts.labels[row[0]], *facts.entities.take(row[1:-1]))
        for places in facts.arities
        if places > 1
        for row in here(facts.table(f"stated{places}")).T
    )
    values = (
        (facts.labels[row[0]], *facts.terms(row[1:-1]))
        for places in facts.valued_arities
        for row in here(facts.table(f"valued{places}")).T
    )
    boxes = {
        facts.entities[row[0]]: tuple(row[2:]) for row in here(facts.table("boxes"), 1).T.tolist()
    }
    entities = describe(facts, facts.entities.take(here(facts.table("presence"))[0]), code)
    name = facts.situations[code]
    return Scene(name, tuple(entities), tuple(relations), boxes, facts.image(name), tuple(values))


def vocabulary(facts: Facts) -> list[Entry]:
    """Every type, attribute, relation and word for a value, commonest first."""
    tables: dict[str | int, Table] = {"n": facts.table("types")}
    for places in facts.arities:
        tables["a" if places == 1 else places] = without_repeats(
            facts.table(f"stated{places}")[:-1]
        )
    counts = dict.fromkeys(facts.declared, 0)
    for kind, table in tables.items():
        counts |= {(word, kind): count for word, count in label_counts(facts, table).items()}
    entries = [
        Entry(word, "relation", kind, count)
        if isinstance(kind, int)
        else Entry(word, "type" if kind == "n" else "attribute", 1, count)
        for (word, kind), count in counts.items()
    ]
    for places in facts.valued_arities:
        found = label_counts(facts, without_repeats(facts.table(f"valued{places}")[:-1]))
        entries += [Entry(word, "value", places, count) for word, count in found.items()]
    return sorted(entries, key=lambda entry: (-(entry.count or 0), entry[:3]))


def label_counts(facts: Facts, table: Table) -> dict[str, int]:
    """How many rows of a table carry each label."""
    starts = np.flatnonzero(np.diff(table[0], prepend=np.int32(-1)))
    counts = np.diff(starts, append=table.shape[1]).tolist()
    return dict(zip(facts.labels.take(table[0, starts]), counts, strict=True))


def without_repeats(table: Table) -> Table:
    """A sorted table without its repeats."""
    differs = (table[:, 1:] != table[:, :-1]).any(axis=0)
    return table if differs.all() else table[:, np.append(True, differs)]
