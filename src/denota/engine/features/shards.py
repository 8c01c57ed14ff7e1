"""Split a world into shards, each holding everything that is said of its entities."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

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


def shard_numbers(facts: Facts, size: int) -> Codes:
    """For each situation, its shard. Shards have about `size` entities, or one large group."""
    groups = linked_groups(facts)
    sizes = np.bincount(groups[facts.table("presence")[1]], minlength=len(groups))
    shards = np.unique((np.cumsum(sizes) - sizes) // size, return_inverse=True)[1]
    return shards[groups].astype(np.int32)


def tables_of(views: Views, needs: Sequence[Need]) -> list[tuple[str, Table]]:
    """The rows of each stored predicate among some needs, which must be in order."""
    tables = []
    for (name, arity), labels in groupby(needs, key=lambda need: need[:2]):
        if stored_sorts(name, arity):
            rows = [views.rows(need) for need in labels]
            tables.append((name, rows[0] if len(rows) == 1 else np.hstack(rows)))
    return tables


def world_shards(
    views: Views, needs: Sequence[Need], of_situation: Codes, as_atoms: bool
) -> "Shards":
    entity, situation = views.facts.table("presence")
    of_entity = np.zeros(len(views.facts.entities), np.int32)
    of_entity[entity] = of_situation[situation]
    return Shards(views, tables_of(views, needs), of_entity, of_situation, as_atoms)


class Shards:
    """The steps that load some tables, shard by shard.

    With `as_atoms`, ids are atoms and each shard also says what their codes are.
    """

    def __init__(
        self,
        views: Views,
        tables: Sequence[tuple[str, Table]],
        of_entity: Codes,
        of_situation: Codes,
        as_atoms: bool = False,
    ) -> None:
        self._views = views
        self.count = int(of_situation.max(initial=-1)) + 1
        # NumPy sorts 16-bit keys by radix, in linear time.
        small = np.uint16 if self.count < 2**16 else np.int32
        self._shard_of = {
            "entity": of_entity.astype(small),
            "situation": of_situation.astype(small),
        }
        self._tables: list[tuple[str, Table, list[Sort | None], np.ndarray]] = []
        for name, rows in tables:
            sorts = stored_sorts(name, len(rows)) or ()
            self._add(name, rows, sorts, [s if as_atoms or s == "label" else None for s in sorts])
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
        shards = self._shard_of[sorts[place]][rows[place]]
        starts = np.append(0, np.cumsum(np.bincount(shards, minlength=self.count)))
        if self.count > 1:  # stable, so that facts keep the order they have in the whole world
            rows = np.take(rows, np.argsort(shards, kind="stable"), axis=1)
        self._tables.append((name, rows, shown, starts))
