"""Split a world into shards, each holding everything that is said of its entities."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from denota.engine.views import PLACES, Need, Sort, Views, stored_sorts
from denota.world.facts import Facts, Table
from denota.world.names import Codes

ENTITIES_IN_A_SHARD = 8_000


def linked_groups(facts: Facts) -> Codes:
    """For each situation, a number that it shares with those linked to it by an entity."""
    entity, situation = facts.table("presence")
    count = len(facts.situations)
    recurs = np.flatnonzero(entity[1:] == entity[:-1])
    if not recurs.size:
        return np.arange(count, dtype=np.int32)
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = np.ones(len(recurs), bool), (situation[recurs], situation[recurs + 1])
    groups: Codes = connected_components(coo_array(links, (count, count)), directed=False)[1]
    return groups


def shard_numbers(facts: Facts, size: int, only: NDArray[np.bool_] | None = None) -> Codes:
    """For each situation, its shard. Shards have about `size` entities, or one large group."""
    groups = linked_groups(facts)
    entity, situation = facts.table("presence")
    sizes = np.bincount(
        groups[situation if only is None else situation[only[entity]]], minlength=len(groups)
    )
    shards = np.unique((np.cumsum(sizes) - sizes) // size, return_inverse=True)[1]
    return shards[groups].astype(np.int32)


class Shards:
    """The steps that load the needed facts, shard by shard.

    With `as_atoms`, ids are atoms and each shard also says what their codes are. `only` marks
    the entities to keep.
    """

    def __init__(
        self,
        views: Views,
        needs: Sequence[Need],
        of_situation: Codes,
        as_atoms: bool,
        only: NDArray[np.bool_] | None = None,
    ) -> None:
        self._views, self._only = views, only
        self.count = int(of_situation.max(initial=-1)) + 1
        entity, situation = views.facts.table("presence")
        # NumPy sorts 16-bit keys by radix, in linear time.
        of_situation = of_situation.astype(np.uint16 if self.count < 2**16 else np.int32)
        of_entity = np.zeros(len(views.facts.entities), of_situation.dtype)
        of_entity[entity] = of_situation[situation]
        self._shard_of = {"entity": of_entity, "situation": of_situation}
        self._tables: list[tuple[str, Table, list[Sort | None], np.ndarray]] = []
        for (name, arity), labels in groupby(needs, key=lambda need: need[:2]):
            sorts = stored_sorts(name, arity)
            assert sorts
            tables = [views.rows(need) for need in labels]
            shown = [sort if as_atoms or sort == "label" else None for sort in sorts]
            self._add(name, tables[0] if len(tables) == 1 else np.hstack(tables), sorts, shown)
        places: tuple[Sort, ...] = ("entity", "situation") if as_atoms else ()
        for sort in places:
            codes = views.rows(Need(sort, 1))
            self._add(f"{sort}_code", np.vstack([codes, codes]), [sort], [sort, None])

    def load_steps(self, shard: int) -> list[bytes]:
        return [
            self._views.load_step(f"base:{name}", rows[:, starts[shard] : starts[shard + 1]], shown)
            for name, rows, shown, starts in self._tables
        ]

    def unload_steps(self) -> Iterator[bytes]:
        yield b"forget_derived"
        for name, rows, _, _ in self._tables:
            yield f"unload(base:{name}/{len(rows)})".encode()

    def _add(self, name: str, rows: Table, sorts: Sequence[Sort], shown: list[Sort | None]) -> None:
        place = next(n for n, sort in enumerate(sorts) if sort in PLACES)
        if self._only is not None and sorts[place] == "entity":
            rows = rows[:, self._only[rows[place]]]
        shards = self._shard_of[sorts[place]][rows[place]]
        starts = np.append(0, np.cumsum(np.bincount(shards, minlength=self.count)))
        if self.count > 1:  # stable, so that facts keep the order they have in the whole world
            rows = np.take(rows, np.argsort(shards, kind="stable"), axis=1)
        self._tables.append((name, rows, shown, starts))
