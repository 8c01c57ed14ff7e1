"""Scene graphs as facts. All files are gathered first, as one may describe another's ids."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import chain, compress, islice
from operator import iadd
from typing import Any

import numpy as np
from msgspec.structs import astuple

from denota.world.builder import Builder
from denota.world.columns import Column, GrowingTable, expanded
from denota.world.labels import tidy
from denota.world.readers.json_records import Id, Link, Object, Record, Relationship, Words
from denota.world.readers.object_ids import WIDTHS, resolve
from denota.world.words import ATTRIBUTE, read_noun

_IMAGES_A_BATCH = 32  # few enough to stay in the processor's cache
_NAME_FIELDS = ("names", "name", "object_names", "label")
_LARGEST_NUMERAL = 10**18 - 1
_LARGEST_COORDINATE = 2**30


class _Wordings(dict[Words, int]):
    """A number for each value of a field that holds one word, none or many. None has 0."""

    def __init__(self, table: str, spell: Callable[[str], str | None]) -> None:
        super().__init__({(): 0, None: 0})
        self.table, self._spell = table, spell
        self._starts, self._words = [0, 0], list[str]()
        self._rows = GrowingTable(3)

    def __missing__(self, words: Words) -> int:
        self._words += [words] if isinstance(words, str) else words or ()
        self._starts.append(len(self._words))
        return self.setdefault(words, len(self._starts) - 2)

    def add(self, values: Sequence[Words], images: Column, keys: Column) -> None:
        if any(values):
            codes = np.fromiter(map(self.__getitem__, values), np.int32, len(values))
            self._rows.append(*(column[codes > 0] for column in (images, keys, codes)))

    def rows(self, builder: Builder) -> list[Column]:
        """An image, an object and a label's code for each word."""
        spelt = {word: self._spell(word) for word in set(self._words)}
        code_of = {word: -1 if new is None else builder.labels[new] for word, new in spelt.items()}
        images, keys, codes = self._rows.take()
        word, row = expanded(np.array(self._starts, np.int32), codes)
        labels = np.array([code_of[word] for word in self._words], np.int32)[word]
        builder.tally.skipped["synsets not of the form dog.n.01"] += int((labels < 0).sum())
        row, labels = row[labels >= 0], labels[labels >= 0]
        return [images[row], keys[row], labels]


class _Batch:
    """Some images' objects and relations, each list beside a list of their images' keys."""

    def __init__(self) -> None:
        self.objects: list[Object] = []
        self.object_images: list[int] = []
        self.triples: list[tuple[str, Id, Id]] = []
        self.triple_images: list[int] = []

    def add(self, image: int, record: Record) -> None:
        objects = self.objects
        if isinstance(record.objects, dict):
            for name, keyed in record.objects.items():
                keyed.object_id = name
                objects.append(keyed)
                links: Sequence[Link] = keyed.relations or ()
                self.triples += [(link.name, name, link.object) for link in links]
        else:
            for listed in record.objects or ():
                objects.append(listed)
                if listed.relations:
                    subject = _id(listed)
                    self.triples += [(link.name, subject, link.object) for link in listed.relations]
        objects += record.attributes or ()
        self.triples += map(self._triple, chain(record.relationships or (), record.relations or ()))
        self.object_images += [image] * (len(objects) - len(self.object_images))
        self.triple_images += [image] * (len(self.triples) - len(self.triple_images))

    def _triple(self, stated: Relationship) -> tuple[str, Id, Id]:
        label = stated.predicate or stated.relation or stated.name or ""
        return (
            label,
            self._end(stated.subject, stated.subject_id),
            self._end(stated.object, stated.object_id),
        )

    def _end(self, end: Object | Id, flat: Id) -> Id:
        if isinstance(end, Object):
            self.objects.append(end)
            return _id(end)
        return end if flat is None else flat


def _id(described: Object) -> Id:
    return described.id if described.object_id is None else described.object_id


class SceneGraphs:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._tables = {name: GrowingTable(width) for name, width in WIDTHS.items()}
        self._wordings = {
            **{field: _Wordings("names", str) for field in _NAME_FIELDS},
            "synsets": _Wordings("stated1", lambda word: word if read_noun(tidy(word)) else None),
            "attributes": _Wordings("stated1", lambda word: tidy(word) + ATTRIBUTE),
        }

    def add(self, records: Iterable[tuple[str, Record]]) -> None:
        records = iter(records)
        while some := list(islice(records, _IMAGES_A_BATCH)):
            batch = _Batch()
            for image, record in some:
                if record.is_scene:
                    self._builder.add_situation(image)
                self._builder.add_image(image, record.picture)
                batch.add(self._builder.keys[image], record)
            self._add_objects(batch.objects, np.array(batch.object_images, np.int64))
            self._add_triples(batch.triples, np.array(batch.triple_images, np.int64))

    def finish(self) -> None:
        for wordings in self._wordings.values():
            self._keep(wordings.table, *wordings.rows(self._builder))
        resolve({name: table.take() for name, table in self._tables.items()}, self._builder)

    def _add_objects(self, objects: list[Object], images: Column) -> None:
        if not objects:
            return
        values, fields = reduce(iadd, map(astuple, objects), list[Any]()), Object.__struct_fields__
        field = {name: values[at :: len(fields)] for at, name in enumerate(fields)}
        ids = field["object_id"]
        keys, known = self._keys(list(map(_id, objects)) if None in ids else ids)
        if not known.all():
            self._builder.tally.skipped["objects with no id"] += int((~known).sum())
            return self._add_objects(list(compress(objects, known)), images[known])
        self._keep("objects", images, keys)
        for name, wordings in self._wordings.items():
            wordings.add(field[name], images, keys)

        box = np.array([np.fromiter(field[side], np.float64, len(keys)) for side in "xywh"])
        boxed = (np.abs(box) < _LARGEST_COORDINATE).all(axis=0)
        self._keep("boxes", images[boxed], keys[boxed], *box[:, boxed].round().astype(np.int32))

        merged = field["merged_object_ids"]
        merges = [(at, old) for at in compress(range(len(merged)), merged) for old in merged[at]]
        former, known = self._keys([old for _, old in merges])
        owners = np.array([at for at, _ in merges], np.intp)[known]
        self._keep("merges", images[owners], former[known], keys[owners])

    def _add_triples(self, triples: list[tuple[str, Id, Id]], images: Column) -> None:
        labels, subjects, objects = ([triple[at] for triple in triples] for at in range(3))
        (subject, has_subject), (object_, has_object) = self._keys(subjects), self._keys(objects)
        whole = has_subject & has_object
        self._builder.tally.skipped["relations that lack an end"] += int((~whole).sum())
        codes = self._builder.labels.column(map(str, labels))
        self._keep("stated2", *(column[whole] for column in (images, subject, object_, codes)))

    def _keys(self, ids: Sequence[Any]) -> tuple[Column, np.ndarray]:
        """The ids' keys, and which of them are ids at all."""
        with suppress(TypeError, OverflowError):
            keys = np.frombuffer(array("q", ids), np.int64)
            if ((keys >= 0) & (keys <= _LARGEST_NUMERAL)).all():
                return keys, np.ones(len(keys), np.bool_)
        known = np.array([name not in (None, "") for name in ids], np.bool_)
        return self._builder.keys.column(map(str, ids)), known

    def _keep(self, table: str, *columns: Column) -> None:
        self._tables[table].append(*columns)
