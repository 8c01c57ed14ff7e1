"""The one canonical form of a set of facts, and its digest."""

import hashlib
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import orjson

from denota.world.columns import Column, distinct_rows
from denota.world.facts import Facts, Image, Table, column_sorts
from denota.world.names import Names
from denota.world.summary import REPEATS, Tally

_MOST_ROWS_IN_PARALLEL = 30_000_000  # a table being sorted takes three times its memory


def assemble(
    entities: Names,
    situations: Names,
    words: list[str],
    tables: dict[str, list[Column]],
    declared: Iterable[tuple[str, str | int]],
    images: Mapping[str, Image],
    tally: Tally,
) -> Facts:
    """Sort and number everything. Label columns index `words`; `tables` is emptied on the way."""
    labelled = [name for name in tables if column_sorts(name)[0] == "label"]
    used = np.zeros(len(words), np.bool_)
    for name in labelled:
        used[tables[name][0]] = True
    kept = [words[code] for code in np.flatnonzero(used).tolist()]
    labels = Names.of(kept)
    code_of = {label: code for code, label in enumerate(labels)}
    codes = np.zeros(len(words), np.int32)
    codes[used] = [code_of[word] for word in kept]

    members: dict[str, Any] = {}
    for sort, names in (("entities", entities), ("situations", situations), ("labels", labels)):
        members |= {f"{sort}.numbers": names.numbers, f"{sort}.texts": names.texts}
    sizes = {name: len(columns[0]) for name, columns in tables.items() if len(columns[0])}

    def finished(name: str) -> Table:
        columns = tables.pop(name)
        if name in labelled:
            columns[0] = codes[columns[0]]
        return distinct_rows(columns)

    largest_first = sorted(sizes, key=sizes.__getitem__, reverse=True)
    with ThreadPoolExecutor(2 if sum(sizes.values()) < _MOST_ROWS_IN_PARALLEL else 1) as pool:
        members |= zip(largest_first, pool.map(finished, largest_first), strict=True)
    for name, size in sizes.items():
        if name == "types" or name.startswith("stated"):
            tally.merged[REPEATS] += size - members[name].shape[1]
    if "stated2" in members:
        _, first, second, _ = members["stated2"]
        tally.kept["relations of an entity to itself"] += int((first == second).sum())
    if "types" in members:
        typed = np.zeros(len(entities), np.bool_)
        typed[members["types"][1]] = True
        tally.kept["entities with no type"] += int((~typed).sum())

    members["declared"] = sorted(([word, kind] for word, kind in declared), key=str)
    members["images"] = {name: list(images[name]) for name in sorted(images) if name in situations}
    members = dict(sorted(members.items()))
    return Facts(members, _digest(members), tally.to_json())


def _digest(members: Mapping[str, Any]) -> str:
    digest = hashlib.sha256()
    for name, member in members.items():
        is_array = isinstance(member, np.ndarray)
        digest.update(orjson.dumps([name, member.shape if is_array else member]))
        if is_array:
            digest.update(np.ascontiguousarray(member, member.dtype.newbyteorder("<")).data)
    return digest.hexdigest()
