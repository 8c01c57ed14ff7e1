"""One integer for each ground term, so that terms can be joined as columns.

First come the world's entities, in their own order, then its labels and its situations, and then
other terms as they are met. Small integers have a range of their own. Equal terms share a code.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, filterfalse, pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from denota.engine.columns import keys
from denota.engine.terms import Compound, Term
from denota.errors import LimitError
from denota.world.columns import Column
from denota.world.facts import Facts
from denota.world.names import Names

ZERO, LARGEST = 3 << 29, (1 << 29) - 1
"""The code of 0, and the largest integer that has its code by addition."""

_MANY = 2000


class Block(NamedTuple):
    """The terms whose codes follow `start`."""

    start: int
    kind: str
    items: Any
    """`names`: Names. `compound`: columns, the first of functors. `float`: an array.
    `list`: the bytes of each one's codes. `other`: the terms themselves. `integer`: nothing."""


class Codes:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._blocks: list[Block] = []
        self.size = 0
        for names in (facts.entities, facts.labels, facts.situations):
            self._allot("names", names, len(names))
        self._known: dict[object, int] = {}
        self._has_names = False
        self._compounds: dict[int, list[Block]] = {}
        self._floats: list[Block] = []

    @cached_property
    def of_labels(self) -> Column:
        """The code of each of the world's labels. One that is also an id has the id's."""
        return self._of_names(self._blocks[1], self._blocks[:1])

    @cached_property
    def of_situations(self) -> Column:
        return self._of_names(self._blocks[2], self._blocks[:2])

    @cached_property
    def of_values(self) -> Column:
        return self.encode(self.facts.values)

    def encode(self, terms: Sequence[Term]) -> Column:
        if set(map(type, terms)) <= {str}:
            self._find_names(texts := cast(Sequence[str], terms))
            return self._interned("other", texts)
        codes = np.empty(len(terms), np.int32)
        kinds: dict[object, list[int]] = {}
        for place, term in enumerate(terms):
            kinds.setdefault(_kind_of(term), []).append(place)
        for kind, places in kinds.items():
            some: Any = [terms[place] for place in places] if len(kinds) > 1 else terms
            if kind is int:
                codes[places] = np.array(some) + ZERO
            elif kind is float:
                codes[places] = self.of_floats(np.array(some))
            elif kind is tuple:
                items = self.encode([item for listed in some for item in listed])
                codes[places] = self.of_lists(items, np.cumsum([0, *map(len, some)]))
            elif isinstance(kind, int):
                parts = zip(*((term.name, *term.args) for term in some), strict=True)
                codes[places] = self.of_compounds([self.encode(part) for part in parts])
            else:
                codes[places] = self.encode(some) if kind is str else self._interned("other", some)
        return codes

    def of_compounds(self, parts: Sequence[Column]) -> Column:
        """The terms whose functors and arguments are in these columns."""
        ranks, size = keys.numbered(parts)
        firsts = keys.one_of_each(ranks, size)
        distinct, codes = [part.take(firsts) for part in parts], np.full(size, -1, np.int32)
        for block in self._compounds.setdefault(len(parts), []):
            mine, theirs = keys.matches(distinct, block.items, np.inf)
            codes[mine] = theirs + block.start
        if len(new := np.flatnonzero(codes < 0)):
            block = self._allot("compound", [part.take(new) for part in distinct], len(new))
            self._compounds[len(parts)].append(block)
            codes[new] = keys.counting(len(new)) + block.start
        return codes.take(ranks)

    def of_floats(self, values: NDArray[np.float64]) -> Column:
        bits, ranks = np.unique(values.view(np.int64), return_inverse=True)
        codes = np.full(len(bits), -1, np.int32)
        for block in self._floats:
            known = block.items.view(np.int64)
            places = np.searchsorted(known, bits).clip(max=len(known) - 1)
            codes = np.where(known[places] == bits, places + block.start, codes).astype(np.int32)
        if len(new := np.flatnonzero(codes < 0)):
            self._floats.append(self._allot("float", bits[new].view(np.float64), len(new)))
            codes[new] = keys.counting(len(new)) + self._floats[-1].start
        return codes.take(ranks)

    def of_lists(self, items: Column, starts: Column) -> Column:
        """List N has the items from `starts[N]` up to `starts[N + 1]`."""
        data, ends = items.astype(np.int32).tobytes(), (starts * 4).tolist()
        return self._interned("list", [data[a:b] for a, b in pairwise(ends)])

    def by_block(self, codes: Column) -> Iterator[tuple[Block, Column | slice, Column]]:
        """Each block that some codes are in, with the places of those codes and their offsets."""
        blocks = [*self._blocks, Block(ZERO - LARGEST, "integer", None)]
        starts = np.array([block.start for block in blocks], np.int32)
        if len(codes):
            first, last = np.searchsorted(starts, [codes.min(), codes.max()], "right") - 1
            if first == last:
                yield blocks[first], slice(None), codes - starts[first]
                return
        which = np.searchsorted(starts, codes, "right") - 1
        for at in np.flatnonzero(np.bincount(which)).tolist():
            places = np.flatnonzero(which == at)
            yield blocks[at], places, codes[places] - np.int32(blocks[at].start)

    def items_in(self, codes: Column) -> int:
        """How many items the lists among some terms have in all."""
        lists = ((b, offsets) for b, _, offsets in self.by_block(codes) if b.kind == "list")
        return sum(len(block.items[n]) for block, offsets in lists for n in offsets.tolist()) // 4

    def decode(self, codes: Column) -> list[Term]:
        terms = np.empty(len(codes), object)
        for block, places, offsets in self.by_block(codes):
            found: Any
            if block.kind == "names":
                found = block.items.take(offsets)
            elif block.kind == "integer":
                found = (offsets - LARGEST).tolist()
            elif block.kind == "float":
                found = block.items[offsets].tolist()
            elif block.kind == "compound":
                names, *args = (self.decode(part.take(offsets)) for part in block.items)
                rows = zip(names, *args, strict=True)
                found = (Compound(str(row[0]), row[1:]) for row in rows)
            else:
                found = [block.items[offset] for offset in offsets.tolist()]
            if block.kind == "list":
                items = iter(self.decode(np.frombuffer(b"".join(found), np.int32)))
                found = [tuple(next(items) for _ in range(len(data) // 4)) for data in found]
            if isinstance(places, slice):
                return list(found)
            terms[places] = np.fromiter(found, object, len(offsets))
        return list(terms)

    def _allot(self, kind: str, items: Any, size: int) -> Block:
        self._blocks.append(Block(self.size, kind, items))
        self.size += size
        if self.size >= ZERO - LARGEST:
            raise LimitError("the rules make more than a thousand million different terms")
        return self._blocks[-1]

    def _interned(self, kind: str, items: Sequence[object]) -> Column:
        if new := list(dict.fromkeys(filterfalse(self._known.__contains__, items))):
            self._known.update(zip(new, count(self._allot(kind, new, len(new)).start)))
        return np.fromiter(map(self._known.__getitem__, items), np.int32, len(items))

    def _find_names(self, texts: Sequence[str]) -> None:
        """Make known those that the world has. A search for each is slow, if they are many."""
        if len(texts) > _MANY and not self._has_names:
            self._has_names = True
            for start, _, names in self._blocks[2::-1]:
                self._known.update(zip(names.texts, count(start + len(names.numbers))))
        unknown = filterfalse(self._known.__contains__, texts)
        for text in set(filter(str.isdigit, unknown) if self._has_names else unknown):
            for start, _, names in self._blocks[:3]:
                if (code := names.find(text)) is not None:
                    self._known[text] = start + code
                    break

    def _of_names(self, block: Block, earlier: list[Block]) -> Column:
        own: Names = block.items
        codes = keys.counting(len(own)) + np.int32(block.start)
        for start, _, names in reversed(earlier):
            at = np.searchsorted(names.numbers, own.numbers)
            same = np.flatnonzero(at < len(names.numbers))
            same = same[names.numbers[at[same]] == own.numbers[same]]
            codes[same] = at[same] + start
            # Both lists are sorted, so the texts that they share come in the same order.
            fewer, more = sorted((own.texts, names.texts), key=len)
            if shared := set(fewer).intersection(more):
                codes[_places(own, shared)] = start + _places(names, shared)
        return codes


def _kind_of(term: Term) -> object:
    """Terms of a kind are encoded together. A compound's kind is its arity."""
    if isinstance(term, Compound):
        return len(term.args)
    return "large" if isinstance(term, int) and abs(term) > LARGEST else type(term)


def _places(names: Names, texts: set[str]) -> Column:
    is_among = np.fromiter(map(texts.__contains__, names.texts), np.bool_, len(names.texts))
    return np.flatnonzero(is_among) + len(names.numbers)
