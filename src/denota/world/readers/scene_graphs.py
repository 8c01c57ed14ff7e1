"""Scene graphs as facts. All files are gathered first, as one may describe another's ids."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from operator import attrgetter
from typing import Any

import numpy as np

from denota.world.builder import Builder
from denota.world.columns import Column, narrowed
from denota.world.facts import Image
from denota.world.labels import tidy
from denota.world.readers.json_records import Id, Link, Object, Record, Relationship
from denota.world.readers.object_ids import Gathered, resolve
from denota.world.words import ATTRIBUTE, read_noun

_IMAGES_A_BATCH = 500
_NO_LABEL = -1
_LARGEST_NUMERAL = 10**18 - 1
_LARGEST_COORDINATE = 2**30


class _Spelt(dict[str, int]):
    """The builder's code for each word, once that is written as the builder reads it."""

    def __init__(self, builder: Builder, spell: Callable[[str], str | None]) -> None:
        self.labels, self.spell = builder.labels, spell

    def __missing__(self, word: str) -> int:
        label = self.spell(word)
        code = self[word] = _NO_LABEL if label is None else self.labels[label]
        return code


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
        self._chunks: defaultdict[str, list[list[Column]]] = defaultdict(list)
        names = _Spelt(builder, str)
        synsets = _Spelt(builder, lambda word: word if read_noun(tidy(word)) else None)
        self._fields = [
            *(("names", field, names) for field in ("names", "name", "object_names", "label")),
            ("stated1", "synsets", synsets),
            ("stated1", "attributes", _Spelt(builder, lambda word: tidy(word) + ATTRIBUTE)),
        ]

    def add(self, records: Iterable[tuple[str, Record]]) -> None:
        records = iter(records)
        while some := list(islice(records, _IMAGES_A_BATCH)):
            batch = _Batch()
            for image, record in some:
                self._add_image(image, record)
                batch.add(self._builder.keys[image], record)
            self._add_objects(batch.objects, np.array(batch.object_images, np.int64))
            self._add_triples(batch.triples, np.array(batch.triple_images, np.int64))

    def finish(self) -> None:
        gathered: Gathered = {}
        for table in list(self._chunks):
            parts = zip(*self._chunks.pop(table), strict=True)
            gathered[table] = [np.concatenate(columns) for columns in parts]
        if gathered:
            resolve(gathered, self._builder)

    def _add_image(self, image: str, record: Record) -> None:
        if record.is_scene:
            self._builder.add_situation(image)
        sizes = (
            size if size and 0 < size < _LARGEST_COORDINATE else None
            for size in (record.width, record.height)
        )
        self._builder.add_image(image, Image(record.url or record.image_url, *sizes))

    def _add_objects(self, objects: list[Object], images: Column) -> None:
        ids: list[Any] = list(map(attrgetter("object_id"), objects))
        if None in ids:
            ids = list(map(_id, objects))
        keys, known = self._keys(ids)
        if not known.all():
            self._builder.tally.skipped["objects with no id"] += int((~known).sum())
            objects = [objects[at] for at in np.flatnonzero(known).tolist()]
            keys, images = keys[known], images[known]
        self._keep("objects", images, keys)

        box = [np.array(list(map(attrgetter(side), objects)), np.float64) for side in "xywh"]
        boxed = (np.abs(box) < _LARGEST_COORDINATE).all(axis=0)
        sides = (side[boxed].round().astype(np.int32) for side in box)
        self._keep("boxes", images[boxed], keys[boxed], *sides)

        for table, field, codes in self._fields:
            words, owners = _flattened(objects, field)
            labels = np.fromiter(map(codes.__getitem__, words), np.int32)
            sound = labels != _NO_LABEL
            self._builder.tally.skipped["synsets not of the form dog.n.01"] += int((~sound).sum())
            self._keep(table, images[owners[sound]], keys[owners[sound]], labels[sound])
        former, owners = _flattened(objects, "merged_object_ids")
        former_keys, known = self._keys(former)
        self._keep("merges", images[owners[known]], former_keys[known], keys[owners[known]])

    def _add_triples(self, triples: list[tuple[str, Id, Id]], images: Column) -> None:
        labels, subjects, objects = ([triple[at] for triple in triples] for at in range(3))
        (subject, has_subject), (object_, has_object) = self._keys(subjects), self._keys(objects)
        whole = has_subject & has_object
        self._builder.tally.skipped["relations that lack an end"] += int((~whole).sum())
        codes = self._builder.labels.column(map(str, labels))
        self._keep("stated2", *(column[whole] for column in (images, subject, object_, codes)))

    def _keys(self, ids: list[Any]) -> tuple[Column, np.ndarray]:
        """The ids' keys, and which of them are ids at all."""
        if set(map(type, ids)) <= {int} and (
            not ids or 0 <= min(ids) <= max(ids) <= _LARGEST_NUMERAL
        ):
            return np.array(ids, np.int64), np.ones(len(ids), np.bool_)
        known = np.array([name not in (None, "") for name in ids], np.bool_)
        return self._builder.keys.column(map(str, ids)), known

    def _keep(self, table: str, *columns: Column) -> None:
        self._chunks[table].append([narrowed(column) for column in columns])


def _flattened(objects: list[Object], field: str) -> tuple[list[Any], Column]:
    """The items of a field that holds one, none or many, and the position of each one's owner."""
    values = list(map(attrgetter(field), objects))
    if not any(values):
        return [], np.empty(0, np.intp)
    if set(map(type, values)) != {tuple}:
        values = [(value,) if isinstance(value, str) else value or () for value in values]
    lengths = np.fromiter(map(len, values), np.intp, len(values))
    return list(chain.from_iterable(values)), np.repeat(np.arange(len(values)), lengths)
