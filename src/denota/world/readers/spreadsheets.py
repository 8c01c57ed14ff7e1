"""Spreadsheets and data frames, of relations or of entities."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np

from denota.errors import DenotaError
from denota.files.spreadsheet import NUMBER, Spreadsheet
from denota.world.builder import DEFAULT_SITUATION, Builder, LabelCodes
from denota.world.columns import Column
from denota.world.labels import tidy
from denota.world.options import ImportOptions
from denota.world.readers.headings import Roles, find_roles
from denota.world.readers.relations import Meaning, Meanings
from denota.world.words import ATTRIBUTE, write_noun

_ORDINAL = re.compile(r"(.+?)[\s_]?#([0-9]+)")
_WHOLE_NUMBER = re.compile(r"^([0-9]+)\.0$")  # as pandas writes ids beside an empty cell
_OF_IDS = re.compile(r"(.+?)(?:[\s_.-]+(?i:id)|(?<=[a-z])I[Dd])")
_PADDED = re.compile(r"0[0-9]")  # a postcode or a serial number, and no quantity
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_ABSENT = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "-"}


class Spreadsheets:
    """All tables are gathered first, as one bears on how another's subjects are read."""

    def __init__(self, builder: Builder, options: ImportOptions, meanings: Meanings) -> None:
        self.builder, self.options, self.meanings = builder, options, meanings
        self.cells_are_ids = options.cells_are_ids
        self.classes: set[str] = set()
        """The names that a relation such as `type` shows to be classes, and no individuals."""
        self._tables: list[_Table] = []

    def add(self, sheet: Spreadsheet, texts: Collection[str] = ()) -> None:
        """`texts` are the headings of columns that hold no values, however their cells look."""
        sheet, roles = find_roles(sheet, self.options)
        tally = self.builder.tally
        tally.skipped["title rows"] += len(sheet.titles)
        self._tables.append(_Table(sheet, roles, texts, self))
        self.cells_are_ids |= "relation" not in roles
        if "relation" in roles or self.options.columns:
            tally.skipped["columns of no known name"] += sheet.width - len(roles)

    def finish(self) -> None:
        for table in self._tables:
            table.note_taxonomy()
        while self._tables:
            table = self._tables.pop()
            if "relation" in table.roles:
                table.add_relations()
            else:
                table.add_entities()


class _Table:
    def __init__(
        self, sheet: Spreadsheet, roles: Roles, texts: Collection[str], reader: Spreadsheets
    ) -> None:
        self.sheet, self.roles, self.texts = sheet, roles, texts
        self.reader, self.builder = reader, reader.builder

    def note_taxonomy(self) -> None:
        """Count the rows whose relation has a usual name for types or subclasses."""
        meanings, relations = self.reader.meanings, self._cells("relation")
        for relation in set(relations):
            if meanings[relation] > {"link"} and self._holds_bare_triples():
                meanings.assumed[relation] += relations.count(relation)
                if "type" in self._meanings_of(relation):
                    objects = compress(self._cells("object"), map(relation.__eq__, relations))
                    self.reader.classes.update(objects)
            elif meanings[relation] > {"link"}:
                why = f"`{tidy(relation)}` as a plain relation, as no --type-relation or "
                why += "--subclass-relation names it"
                self.builder.tally.kept[why] += relations.count(relation)

    def add_relations(self) -> None:
        subjects = self._filled("subject", "subject_id")
        objects, values = self._filled("object", "object_id"), self._filled("value")
        lacking = ~(subjects & (objects | values))
        self.builder.tally.skipped["relations that lack an end"] += int(lacking.sum())
        links = self._where(subjects & objects)

        part = links._meaning("link")
        ends = part._entities("subject", "object", doubts=True)
        part._state("stated2", part._cells("relation"), *ends)
        part = links._meaning("type")
        types = map(write_noun, part._cells("object", "object_id"))
        part._state("stated1", list(types), *part._entities("subject"))
        links._meaning("subclass")._add_subclasses()
        part = links._meaning("value")
        numbers = part._numbers(self.roles.get("object", self.roles.get("object_id", 0)))
        part._state("valued2", part._cells("relation"), *part._entities("subject"), numbers)
        if "value" in self.roles:
            for rows, roles in ((~objects, ["subject"]), (objects, ["subject", "object"])):
                part = self._where(subjects & values & rows)
                ends = part._entities(*roles)
                part._state_values(part._cells("relation"), ends, self.roles["value"])

    def add_entities(self) -> None:
        builder, known = self.builder, self._filled("id")
        builder.tally.skipped["rows with no id"] += int((~known).sum())
        table = self._where(known)
        builder.add_columns("presence", table._ids(table._cells("id")), table._situations())
        for at in range(self.sheet.width):
            role = next((role for role, column in self.roles.items() if column == at), None)
            if role not in ("id", "situation") and (role or not self.reader.options.columns):
                table._add_column(at, role)

    def _add_column(self, at: int, role: str | None) -> None:
        """What one column says of each row's entity. The cells decide, where the role does not."""
        absent = {""} if role not in (None, "value") else _ABSENT
        kept = np.array([cell not in absent for cell in self.sheet.columns[at]], np.bool_)
        part = self._where(kept & ~self._filled("value") if role == "attribute" else kept)
        cells, entities = part.sheet.columns[at], part._ids(part._cells("id"))
        heading = self.sheet.header.cells[at] if self.sheet.header else role or ""
        labels, of_ids = [heading] * len(cells), _OF_IDS.fullmatch(heading)
        if role == "type":
            part._state("stated1", list(map(write_noun, cells)), entities)
        elif role == "name":
            self.builder.add_columns("names", self.builder.labels.column(cells), entities)
        elif role == "attribute":
            part._state("stated1", [cell + ATTRIBUTE for cell in cells], entities)
        elif role == "value":
            part._state_values(part._cells("attribute") or labels, [entities], at)
        elif cells and {cell.lower() for cell in cells} <= _TRUTHS.keys():
            true = np.array([_TRUTHS[cell.lower()] for cell in cells])
            part._where(true)._state("stated1", [heading + ATTRIBUTE] * true.sum(), entities[true])
            self.builder.declare(heading + ATTRIBUTE)
        elif of_ids or heading in self.texts:
            labels = [of_ids[1]] * len(cells) if of_ids else labels
            part._state("stated2", labels, entities, part._ids(cells))
        else:
            part._state_values(labels, [entities], at)

    def _state_values(self, labels: list[str], ends: list[Column], at: int) -> None:
        """A word has numbers for values if half its cells are numbers. Otherwise it has ids."""
        balance, cells = Counter[str](), self.sheet.columns[at]
        for label, cell in zip(labels, cells, strict=True):
            balance[label] += 1 if NUMBER.fullmatch(cell) else -1
        padded = set(compress(labels, map(_PADDED.match, cells)))
        numeric = np.array([balance[word] >= 0 and word not in padded for word in labels], np.bool_)
        for kind, rows in (("valued", numeric), ("stated", ~numeric)):
            part = self._where(rows)
            last = part._numbers(at) if kind == "valued" else part._ids(part.sheet.columns[at])
            terms = *(end[rows] for end in ends), last
            part._state(f"{kind}{len(terms)}", list(compress(labels, rows.tolist())), *terms)

    def _add_subclasses(self) -> None:
        ends = self._cells("subject", "subject_id"), self._cells("object", "object_id")
        self.builder.add_columns("classes", *map(self.builder.labels.column, ends))
        if not self.reader.meanings.named["type"]:  # each name is then an entity of its own type
            for entities in self._entities("subject", "object"):
                self.builder.add_columns("presence", entities, self._situations())

    def _holds_bare_triples(self) -> bool:
        """Whether names are ids, as in a knowledge graph."""
        in_context = self.roles.keys() & {"situation", "subject_id", "object_id"}
        return not (in_context or self.reader.cells_are_ids)

    def _entities(self, *ends: str, doubts: bool = False) -> list[Column]:
        """The keys of the subjects or objects, or of both."""
        if self.reader.cells_are_ids or not self.roles.keys() >= set(ends):
            return [self._ids(self._cells(f"{end}_id", end)) for end in ends]
        if not self._holds_bare_triples():
            return [self._in_context(end) for end in ends]
        found = LabelCodes()
        places = [found.column(self._cells(end)) for end in ends]
        names, ids = self._names_and_ids(list(found), self.reader.options.format == 1)
        keys = self.builder.keys.column(ids)
        self._name(names, keys)
        if doubts:
            self._note_doubts(ids, *places)
        return [keys[place] for place in places]

    def _in_context(self, end: str) -> Column:
        """Names beside ids or situations. `Man` and `man` are then the same."""
        found = LabelCodes()
        place = found.column(self._cells(end))
        names, ids = (np.array(part, object)[place] for part in self._names_and_ids([*found], True))
        if given := self._cells(f"{end}_id"):
            ids[np.array(given) != ""] = list(filter(None, given))
        keys = self._ids(ids.tolist(), is_local=True)
        self._name(names.tolist(), keys)
        return keys

    def _names_and_ids(self, cells: list[str], fold: bool) -> tuple[list[str], list[str]]:
        """`man#2` is a second entity called `man`."""
        ids = list(map(tidy, cells)) if fold else cells
        names = ids.copy()
        for at in compress(range(len(ids)), ["#" in cell for cell in ids]):
            if ordinal := _ORDINAL.fullmatch(ids[at]):
                names[at], ids[at] = ordinal[1], f"{ordinal[1]}_{ordinal[2]}"
        return names, ids

    def _name(self, names: list[str], keys: Column) -> None:
        """A name gives its type, unless a relation does that."""
        labels = self.builder.labels.column(names)
        self.builder.add_columns("names", labels, keys)
        if not self.reader.meanings.named["type"]:
            is_class = np.fromiter(map(self.reader.classes.__contains__, names), np.bool_)
            self.builder.add_columns("guesses", labels[~is_class], keys[~is_class])

    def _note_doubts(self, ids: list[str], subjects: Column, objects: Column) -> None:
        kept = self.builder.tally.kept
        if len(set(map(str.lower, ids))) < len(ids):
            spellings = Counter(map(str.lower, set(ids)))
            kept["ids that differ only in case"] += sum(n for n in spellings.values() if n > 1)
        numeric = np.fromiter(map(bool, map(NUMBER.fullmatch, ids)), np.bool_, len(ids))
        if not numeric[subjects].any():
            why = "objects that look like numbers, as ids (--value-relations makes them values)"
            kept[why] += int(numeric[objects].sum())

    def _ids(self, cells: Sequence[str], is_local: bool = False) -> Column:
        keys = self._keys(cells)
        if "situation" in self.roles and (is_local or self.reader.options.local_ids):
            return self.builder.keys.local(self._situations(), keys)
        return keys

    def _situations(self) -> Column:
        if "situation" not in self.roles:
            return np.full(len(self.sheet), self.builder.keys[DEFAULT_SITUATION])
        if "" in (cells := self._cells("situation")):
            cause = "this row has no situation; give one on every row"
            raise DenotaError(cause, self.sheet.path, self.sheet.lines[cells.index("")])
        return self._keys(cells)

    def _keys(self, cells: Sequence[str]) -> Column:
        found = LabelCodes()
        place = found.column(cells)
        ids = (_WHOLE_NUMBER.sub(r"\1", cell) if "." in cell else cell for cell in found)
        return self.builder.keys.column(ids)[place]

    def _numbers(self, at: int) -> Column:
        # A float would round a large integer.
        exact = zip(self.sheet.columns[at], self.sheet.numbers(at), strict=True)
        numbers = (int(cell) if cell.isdecimal() else number for cell, number in exact)
        return np.fromiter(map(self.builder.keys.value, numbers), np.int64)

    def _state(self, table: str, labels: list[str], *terms: Column) -> None:
        if labels:
            codes = self.builder.labels.column(labels)
            self.builder.add_columns(table, codes, *terms, self._situations())

    def _cells(self, *roles: str) -> list[str]:
        """The column of the first of these roles that the table has."""
        return next((self.sheet.columns[self.roles[r]] for r in roles if r in self.roles), [])

    def _filled(self, *roles: str) -> np.ndarray:
        filled = np.zeros(len(self.sheet), np.bool_)
        for role in self.roles.keys() & roles:
            cells = self._cells(role)
            if role == "value":
                filled |= np.array([cell not in _ABSENT for cell in cells], np.bool_)
            else:
                filled |= np.array(cells, object) != "" if "" in cells else True
        return filled

    def _meaning(self, meaning: Meaning) -> "_Table":
        """The rows whose relation has this meaning."""
        relations = self._cells("relation")
        has = {each: meaning in self._meanings_of(each) for each in set(relations)}
        if len(set(has.values())) < 2:
            return self._where(np.full(len(relations), any(has.values())))
        return self._where(np.fromiter(map(has.__getitem__, relations), np.bool_))

    def _meanings_of(self, relation: str) -> set[Meaning]:
        meanings = self.reader.meanings[relation]
        if "link" not in meanings:
            return meanings
        if not self._holds_bare_triples():
            return {"link"}
        # A name is its own type here, so the link between classes says all that `isa` does.
        return meanings - {"type"} if "subclass" in meanings else meanings

    def _where(self, mask: np.ndarray) -> "_Table":
        if mask.all():
            return self
        sheet = self.sheet.where(mask.tolist() if mask.any() else ())
        return _Table(sheet, self.roles, self.texts, self.reader)
