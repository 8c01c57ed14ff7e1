"""The one canonical form of a set of facts, and its digest."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

import msgspec
import numpy as np

from denota.world.columns import Column, distinct_rows
from denota.world.facts import Facts, Image, Number, Table, column_sorts, holds_facts
from denota.world.names import Names
from denota.world.summary import REPEATS, Tally

# Small worlds need no threads, which WebAssembly lacks. A table being sorted takes three times
# its memory, so the largest worlds sort one at a time.
_ROWS_IN_PARALLEL = range(1_000_000, 30_000_000)


def assemble(
    entities: Names,
    situations: Names,
    words: list[str],
    tables: dict[str, list[Column]],
    declared: Iterable[tuple[str, str | int]],
    images: Mapping[str, Image],
    tally: Tally,
    values: Sequence[Number] = (),
    is_graph: bool = False,
) -> Facts:
    """Sort and number everything. Label columns index `words`; `tables` is emptied on the way."""
    labelled = {name: column_sorts(name).count("label") for name in tables}  # they come first
    used = np.zeros(len(words), np.bool_)
    for name, count in labelled.items():
        for place in range(count):
            used[tables[name][place]] = True
    kept = [words[code] for code in np.flatnonzero(used).tolist()]
    labels = Names.of(kept)
    code_of = dict(zip(labels, range(len(labels)), strict=True))
    codes = np.zeros(len(words), np.int32)
    codes[used] = list(map(code_of.__getitem__, kept))

    values = _used_values(values, tables, len(entities)) if values else []

    members: dict[str, Any] = {}
    for sort, names in (("entities", entities), ("situations", situations), ("labels", labels)):
        members |= {f"{sort}.numbers": names.numbers, f"{sort}.texts": names.texts}
    sizes = {name: len(columns[0]) for name, columns in tables.items() if len(columns[0])}

    def finished(name: str) -> Table:
        columns = tables.pop(name)
        for place in range(labelled[name]):
            columns[place] = codes.take(columns[place])
        return distinct_rows(columns)

    largest_first = sorted(sizes, key=sizes.__getitem__, reverse=True)
    if sum(sizes.values()) in _ROWS_IN_PARALLEL:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(2) as pool:
            members |= zip(largest_first, pool.map(finished, largest_first), strict=True)
    else:
        members |= {name: finished(name) for name in largest_first}
    for name, size in sizes.items():
        if name == "types" or holds_facts(name):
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
    if values:
        members["values"] = values
    if is_graph:
        members["graph"] = True
    members = dict(sorted(members.items()))
    return Facts(members, _digest(members), tally.to_json())


def _used_values(
    values: Sequence[Number], tables: dict[str, list[Column]], entities: int
) -> list[Number]:
    """The values that some fact states. The tables' codes close up over the others."""
    valued = [columns for name, columns in tables.items() if "term" in column_sorts(name)]
    used = np.arange(entities + len(values)) < entities
    for columns in valued:
        used[np.concatenate(columns[1:-1])] = True
    codes = np.cumsum(used, dtype=np.int32) - 1
    for columns in valued:
        columns[1:-1] = map(codes.take, columns[1:-1])
    return list(compress(values, used[entities:]))


def _digest(members: Mapping[str, Any]) -> str:
    digest = hashlib.sha256()
    for name, member in members.items():
        if name == "assumed":
            continue
        is_array = isinstance(member, np.ndarray)
        digest.update(msgspec.json.encode([name, member.shape if is_array else member]))
        if is_array:
            digest.update(np.ascontiguousarray(member, member.dtype.newbyteorder("<")).data)
    return digest.hexdigest()
