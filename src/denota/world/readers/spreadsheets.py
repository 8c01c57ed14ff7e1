"""Spreadsheets and data frames: tables of relations, and their meeting with tables of entities."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import compress

import numpy as np

from denota.files.spreadsheet import NUMBER, Spreadsheet
from denota.world.builder import Builder, LabelCodes
from denota.world.columns import Column
from denota.world.labels import tidy
from denota.world.options import ImportOptions
from denota.world.readers.entity_tables import add_entities
from denota.world.readers.headings import find_roles
from denota.world.readers.relations import Meaning, Meanings
from denota.world.readers.table_rows import Rows
from denota.world.words import write_noun

_ORDINAL = re.compile(r"(.+?)[\s_]?#([0-9]+)")
# Scenes are no graph, but a query for one of these would otherwise pass over the table's facts.
_IN_SCENES: dict[str, Meaning] = {"type": "type", "isa": "type", "hypernym": "subclass"}


class Spreadsheets:
    """All tables are gathered first, as one bears on how another's subjects are read."""

    def __init__(self, builder: Builder, options: ImportOptions, meanings: Meanings) -> None:
        self._builder, self._options, self._meanings = builder, options, meanings
        self._cells_are_ids = options.cells_are_ids
        self._tables: list[Rows] = []
        self._classes: set[str] = set()
        """The names that a relation such as `type` shows to be classes, and no individuals."""

    def add(self, sheet: Spreadsheet, texts: Collection[str] = ()) -> None:
        sheet, roles = find_roles(sheet, self._options)
        rows = Rows(sheet, roles, self._builder, self._options.local_ids, texts)
        skipped = self._builder.tally.skipped
        skipped["title rows"] += len(sheet.titles)
        if "relation" in roles:
            skipped["columns of no known name"] += sheet.width - len(roles)
            self._tables.append(rows)
        else:
            self._cells_are_ids = True
            add_entities(rows)

    def finish(self) -> None:
        for rows in self._tables:
            self._note_taxonomy(rows)
        while self._tables:
            self._add_relations(self._tables.pop())

    def _note_taxonomy(self, rows: Rows) -> None:
        """Count the rows whose relation has a usual name for types or subclasses."""
        relations, is_graph = rows.cells("relation"), self._are_bare_triples(rows)
        for relation in set(relations):
            if (meanings := self._meanings_of(relation, rows)) > {"link"}:
                self._meanings.assumed[relation] += relations.count(relation)
                self._meanings.found_a_graph |= is_graph
                if is_graph and "type" in meanings:
                    objects = compress(rows.cells("object"), map(relation.__eq__, relations))
                    self._classes.update(objects)

    def _add_relations(self, rows: Rows) -> None:
        subjects = rows.filled("subject", "subject_id")
        objects, values = rows.filled("object", "object_id"), rows.filled("value")
        lacking = ~(subjects & (objects | values))
        self._builder.tally.skipped["relations that lack an end"] += int(lacking.sum())
        for meaning, part in self._by_meaning(rows.where(subjects & objects)).items():
            relations = part.cells("relation")
            if meaning == "link":
                ends = self._entities(part, "subject", "object", note_doubts=True)
                part.state("stated2", relations, *ends)
            elif meaning == "type":
                self._add_types(part)
            elif meaning == "subclass":
                self._add_subclasses(part)
            else:
                numbers = part.values(part.roles.get("object", part.roles.get("object_id", 0)))
                part.state("valued2", relations, *self._entities(part, "subject"), numbers)
        if "value" in rows.roles:
            for some, roles in ((~objects, ["subject"]), (objects, ["subject", "object"])):
                part = rows.where(subjects & values & some)
                ends = self._entities(part, *roles)
                part.state_values(part.cells("relation"), ends, part.roles["value"])

    def _by_meaning(self, rows: Rows) -> dict[Meaning, Rows]:
        relations, parts = rows.cells("relation"), {}
        meanings = {each: self._meanings_of(each, rows) for each in set(relations)}
        for meaning in sorted(set[Meaning]().union(*meanings.values())):
            some = {each for each in meanings if meaning in meanings[each]}
            if len(some) == len(meanings):
                parts[meaning] = rows
            else:
                parts[meaning] = rows.where(
                    np.fromiter(map(some.__contains__, relations), np.bool_)
                )
        return parts

    def _meanings_of(self, relation: str, rows: Rows) -> set[Meaning]:
        meanings = self._meanings[relation]
        if not meanings > {"link"}:
            return meanings
        if not self._are_bare_triples(rows):
            return {"link", _IN_SCENES.get(tidy(relation), "link")}
        # A name is its own type here, so the link between classes says all that `isa` does.
        return meanings - {"type"} if "subclass" in meanings else meanings

    def _add_types(self, rows: Rows) -> None:
        types, (entities,) = rows.cells("object", "object_id"), self._entities(rows, "subject")
        if self._meanings.named["type"] or self._cells_are_ids or self._are_bare_triples(rows):
            rows.state("stated1", list(map(write_noun, types)), entities)
        else:  # beside the type that its name gives
            self._builder.add_columns("guesses", self._builder.labels.column(types), entities)

    def _add_subclasses(self, rows: Rows) -> None:
        ends = rows.cells("subject", "subject_id"), rows.cells("object", "object_id")
        self._builder.add_columns("classes", *map(self._builder.labels.column, ends))
        if self._are_bare_triples(rows) and not self._meanings.named["type"]:
            for entities in self._entities(rows, "subject", "object"):  # each of its own class
                self._builder.add_columns("presence", entities, rows.situations())

    def _are_bare_triples(self, rows: Rows) -> bool:
        """Whether a cell is both an id and a name, as in a knowledge graph."""
        in_context = rows.roles.keys() & {"situation", "subject_id", "object_id"}
        return not (in_context or self._cells_are_ids)

    def _entities(self, rows: Rows, *ends: str, note_doubts: bool = False) -> list[Column]:
        """The keys of the subjects or objects, or of both."""
        if self._cells_are_ids or not rows.roles.keys() >= set(ends):
            return [rows.ids(rows.cells(f"{end}_id", end)) for end in ends]
        if not self._are_bare_triples(rows):
            return [self._named_in_context(rows, end) for end in ends]
        found = LabelCodes()
        places = [found.column(rows.cells(end)) for end in ends]
        if self._options.format == 1:
            names, ids = _names_and_ids(list(map(tidy, found)))
        else:
            names, _ = _names_and_ids(ids := list(found))
        keys = self._builder.keys.column(ids)
        self._name(names, keys)
        if note_doubts:
            self._note_doubts(ids, *places)
        return [keys[place] for place in places]

    def _named_in_context(self, rows: Rows, end: str) -> Column:
        """Names beside ids or situations. `Man` and `man` are then the same."""
        found = LabelCodes()
        place = found.column(rows.cells(end))
        names, ids = (np.array(part, object)[place] for part in _names_and_ids([*map(tidy, found)]))
        if given := rows.cells(f"{end}_id"):
            ids[np.array(given, object) != ""] = list(filter(None, given))
        keys = rows.ids(ids.tolist(), is_local=True)
        self._name(names.tolist(), keys)
        return keys

    def _name(self, names: list[str], keys: Column) -> None:
        """A name gives its type, unless a relation does that."""
        labels = self._builder.labels.column(names)
        self._builder.add_columns("names", labels, keys)
        if not self._meanings.named["type"]:
            is_class = np.fromiter(map(self._classes.__contains__, names), np.bool_)
            self._builder.add_columns("guesses", labels[~is_class], keys[~is_class])

    def _note_doubts(self, ids: list[str], subjects: Column, objects: Column) -> None:
        kept = self._builder.tally.kept
        if len(set(map(str.lower, ids))) < len(ids):
            spellings = Counter(map(str.lower, set(ids)))
            kept["ids that differ only in case"] += sum(n for n in spellings.values() if n > 1)
        numeric = np.fromiter(map(bool, map(NUMBER.fullmatch, ids)), np.bool_, len(ids))
        if not numeric[subjects].any():
            why = "objects that look like numbers, as ids (--value-relations makes them values)"
            kept[why] += int(numeric[objects].sum())


def _names_and_ids(cells: list[str]) -> tuple[list[str], list[str]]:
    """`man#2` is a second entity called `man`, with the id `man_2`."""
    names, ids = cells.copy(), cells.copy()
    for at in compress(range(len(cells)), ["#" in cell for cell in cells]):
        if ordinal := _ORDINAL.fullmatch(cells[at]):
            names[at], ids[at] = ordinal[1], f"{ordinal[1]}_{ordinal[2]}"
    return names, ids
