"""From scene graphs' object ids to entities: local ids made unique, merged ids followed."""

import numpy as np
from numpy.typing import NDArray

from denota.world.builder import Builder
from denota.world.columns import Column, ranking

Gathered = dict[str, list[Column]]
"""Tables whose columns are an image, one or two objects, and then a label or a box."""

WIDTHS = {"objects": 2, "boxes": 6, "names": 3, "stated1": 3, "merges": 3, "stated2": 4}
_OBJECT_COLUMNS = {"objects": 1, "boxes": 1, "names": 1, "stated1": 1, "merges": 2, "stated2": 2}
_NOWHERE = np.iinfo(np.int64).min


def resolve(tables: Gathered, builder: Builder) -> None:
    """Give the builder the tables' facts. `tables` is emptied on the way."""
    keys, home = _number(tables)
    if _localise(tables, keys, home, builder):
        keys, home = _number(tables)
    _, former, latter = tables.pop("merges")
    survivor = _survivors(former, latter, len(keys))
    is_former = survivor != np.arange(len(keys))
    builder.tally.merged["objects, by merged_object_ids"] += int(is_former.sum())
    entity = keys[survivor]

    described = np.flatnonzero(home != _NOWHERE)
    builder.add_columns("presence", entity[described], home[described])
    del tables["objects"]
    image, first, second, label = tables.pop("stated2")
    sound = (home[first] == image) & (home[second] == image)
    builder.tally.skipped["relations to an id that the image lacks"] += int((~sound).sum())
    columns = (label, entity[first], entity[second], image)
    builder.add_columns("stated2", *(column[sound] for column in columns))
    image, bearer, label = tables.pop("stated1")
    builder.add_columns("stated1", label, entity[bearer], image)
    _, bearer, label = tables.pop("names")
    for table in ("names", "guesses"):
        builder.add_columns(table, label, entity[bearer])
    image, bearer, *box = tables.pop("boxes")
    rows = _least_rows(survivor[bearer], [is_former[bearer].astype(np.int32), *box], len(keys))
    builder.add_columns("boxes", entity[bearer[rows]], image[rows], *(side[rows] for side in box))


def _places(tables: Gathered) -> list[tuple[list[Column], int]]:
    return [
        (tables[name], 1 + at) for name, count in _OBJECT_COLUMNS.items() for at in range(count)
    ]


def _descriptions(tables: Gathered) -> list[list[Column]]:
    """The images and objects of the rows that show an object to be in an image."""
    return [tables["objects"], tables["merges"][:2]]


def _number(tables: Gathered) -> tuple[Column, Column]:
    """Turn the objects' keys into codes. Returns each code's key, and an image that has it."""
    places = _places(tables)
    keys, rank = ranking([columns[at] for columns, at in places])
    for columns, at in places:
        columns[at] = rank(columns[at])
    home = np.full(len(keys), _NOWHERE)
    for image, described in _descriptions(tables):
        home[described] = image
    return keys, home


def _localise(tables: Gathered, keys: Column, home: Column, builder: Builder) -> bool:
    """If two images use one id, turn the codes back into keys, with `IMAGE_ID` for such ids."""
    shared = np.zeros(len(keys), np.bool_)
    for image, described in _descriptions(tables):
        shared[described[home[described] != image]] = True
    if not shared.any():
        return False
    builder.tally.kept["ids used in several images, renamed IMAGE_ID"] += int(shared.sum())
    name = builder.keys.namer()
    for columns, at in _places(tables):
        rows = shared[columns[at]]
        columns[at] = keys[columns[at]].astype(np.int64)
        pairs = zip(columns[0][rows].tolist(), columns[at][rows].tolist(), strict=True)
        columns[at][rows] = builder.keys.column(f"{name(a)}_{name(b)}" for a, b in pairs)
    return True


def _survivors(former: Column, latter: Column, count: int) -> NDArray[np.intp]:
    """For each object, the one that it was merged into at last: itself, for most."""
    codes = np.arange(count)
    if not len(former):
        return codes
    group = _groups(former, latter, count)
    was_merged = np.zeros(count, np.int32)
    was_merged[former[former != latter]] = 1
    survivors: NDArray[np.intp] = _least_rows(group, [was_merged, codes], count)[group]
    return survivors


def _groups(first: Column, second: Column, count: int) -> Column:
    """The connected components, numbered from 0. Not SciPy's, which small worlds do without."""
    root = np.arange(count)
    while (root[first] != root[second]).any():
        ends = root[first], root[second]
        np.minimum.at(root, np.maximum(*ends), np.minimum(*ends))
        while (root[root] != root).any():
            root = root[root]
    return ranking([root])[1](root)


def _least_rows(group: Column, columns: list[Column], groups: int) -> NDArray[np.intp]:
    """For each group that has rows, the position of its least row."""
    rows = np.arange(len(group))
    for column in columns:
        values = column[rows]
        least = np.full(groups, np.iinfo(values.dtype).max, values.dtype)
        np.minimum.at(least, group, values)
        kept = values == least[group]
        rows, group = rows[kept], group[kept]
    chosen = np.full(groups, -1, np.intp)
    chosen[group] = rows
    return chosen[chosen >= 0]
