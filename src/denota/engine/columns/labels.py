"""Terms as the labels of rows and dimensions, spelt as `write_label/1` of wire.pl spells them.

Prolog spells each unusual functor and atom. Python only puts the parts together.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, compress, count, pairwise
from typing import Any, NamedTuple

import numpy as np

from denota.engine.columns import keys
from denota.engine.columns.codes import Codes
from denota.engine.columns.keys import Mask
from denota.engine.terms import Compound, Term
from denota.space.spelling import Pieced, spelt
from denota.world.columns import Column

Spell = Callable[[Sequence[Term]], Sequence[str]]
"""Asks Prolog for some terms' labels."""

_WORD = re.compile(r"[a-z][a-zA-Z0-9_]*")
_NAME = re.compile(r"[a-zA-Z0-9][a-zA-Z0-9_. -]*")  # such as dog.n.01: it needs no escape
_ATOMIC = re.compile(rf"{_WORD.pattern}|'{_NAME.pattern}'|[0-9]+")
_HOLE = "a_hole"
_PAIRING = ("-", ":", "/", "=", "+")


class _Slot(NamedTuple):
    """The first (or second, or later) piece of the labels at some places."""

    number: int
    places: Column
    pieces: Sequence[str]
    choices: Column


def labels_of(column: Column, codes: Codes, spell: Spell) -> list[str]:
    """`column` has no repeats."""
    return _Speller(codes, spell).labels(column, inside=False).texts


def sorted_labels(column: Column, codes: Codes, spell: Spell) -> tuple[Sequence[str], Column]:
    """The distinct labels of a column's terms, and each row's place among them."""
    ranks, distinct = keys.ranked(column)
    if not len(distinct):
        return [], ranks
    labels = _Speller(codes, spell).labels(distinct, inside=False)
    if _sort_by_pieces(labels):
        order = keys.sorting(list(labels.choices))
    else:
        order = np.array(sorted(range(len(labels)), key=labels.texts.__getitem__))
    places = np.empty(len(order), np.int32)
    places[order] = keys.counting(len(order))
    labels = Pieced(labels.pieces, labels.choices.take(order, axis=1))
    return labels if len(labels) > len(labels.pieces) else spelt(labels), places.take(ranks)


def _sort_by_pieces(labels: Pieced) -> bool:
    """Labels sort as their pieces do, unless one such as `f(a)-b` begins with another's `f(`."""
    if len(labels.choices) == 1:
        return True
    firsts, continued = np.zeros((2, len(labels.pieces)), np.bool_)
    firsts[labels.choices[0]] = True
    continued[labels.choices[0].compress(labels.choices[1])] = True
    pieces = list(compress(labels.pieces, firsts.tolist()))
    return not any(compress(map(str.startswith, pieces[1:], pieces), continued[firsts].tolist()))


class _Speller:
    def __init__(self, codes: Codes, spell: Spell) -> None:
        self._codes, self._spell = codes, spell

    def labels(self, column: Column, inside: bool) -> Pieced:
        """An argument, `inside` another term, is quoted more often than a whole label."""
        slots = list(self._slots(column, inside))
        pieces = sorted(dict.fromkeys(chain([""], *(slot.pieces for slot in slots))))
        numbers = dict(zip(pieces, count()))
        depth = 1 + max((slot.number for slot in slots), default=0)
        choices = np.zeros((depth, len(column)), np.int32)
        for slot in slots:
            own = np.fromiter(map(numbers.__getitem__, slot.pieces), np.int32, len(slot.pieces))
            choices[slot.number, slot.places] = own.take(slot.choices)
        return Pieced(pieces, choices)

    def _slots(self, column: Column, inside: bool) -> Iterator[_Slot]:
        everywhere = keys.counting(len(column))
        by_arity: dict[int, list[list[Column]]] = defaultdict(list)
        for block, where, offsets in self._codes.by_block(column):
            places = everywhere[where]
            if block.kind == "compound" and len(block.items) > 1:
                parts = [part.take(offsets) for part in block.items]
                by_arity[len(parts)].append([places, *parts])
            elif block.kind == "list":
                yield _whole(places, self._lists([block.items[at] for at in offsets.tolist()]))
            else:
                texts = self._simple(self._codes.decode(column[where]), inside)
                yield _whole(places, texts)
        for blocks in by_arity.values():
            places, *parts = map(np.concatenate, zip(*blocks, strict=True))
            yield from self._compounds(column, places, parts, inside)

    def _simple(self, terms: list[Any], inside: bool) -> list[str]:
        texts: list[Any] = [_plain(term, inside) for term in terms]
        if None not in texts:
            return texts
        unusual = [term for term, text in zip(terms, texts, strict=True) if text is None]
        found = iter(self._by_prolog(unusual, inside))
        return [text or next(found) for text in texts]

    def _lists(self, lists: list[bytes]) -> list[str]:
        ranks, distinct = keys.ranked(np.frombuffer(b"".join(lists), np.int32))
        items = np.array(self.labels(distinct, inside=True).texts, object).take(ranks).tolist()
        ends = accumulate((len(codes) // 4 for codes in lists), initial=0)
        return [f"[{','.join(items[start:end])}]" for start, end in pairwise(ends)]

    def _compounds(
        self, column: Column, places: Column, parts: list[Column], inside: bool
    ) -> Iterator[_Slot]:
        """`on(a,b)` is the pieces `on(`, `a,` and `b)`. Prolog spells most operators' terms."""
        (which, functors), *arguments = map(keys.ranked, parts)
        texts = [self.labels(distinct, inside=True).texts for _, distinct in arguments]
        holes = (_HOLE,) * len(arguments)
        usual = f"({','.join(holes)})"
        names: Any = self._codes.decode(functors)
        unusual = [Compound(name, holes) for name in names if not _WORD.fullmatch(name)]
        found = dict(zip((c.name for c in unusual), self._by_prolog(unusual, inside), strict=True))
        patterns = [found.get(name) or name + usual for name in names]
        is_usual = np.array([pattern.endswith(usual) for pattern in patterns]).take(which)

        plain = slice(None) if is_usual.all() else is_usual
        starts = [pattern[: 1 - len(usual)] for pattern in patterns]
        yield _Slot(0, places[plain], starts, which[plain])
        for number, (own, (ranks, _)) in enumerate(zip(texts, arguments, strict=True), 1):
            end = "," if number < len(arguments) else ")"
            yield _Slot(number, places[plain], [text + end for text in own], ranks[plain])

        waiting = ~is_usual
        for at, name in enumerate(names if len(arguments) == 2 and waiting.any() else ()):
            if name in _PAIRING:
                sides = [(own, ranks) for own, (ranks, _) in zip(texts, arguments, strict=True)]
                yield from self._pairs(name, sides, places, which == at, waiting, inside)
        if waiting.any():
            terms = self._codes.decode(column.take(places[waiting]))
            yield _whole(places[waiting], self._by_prolog(terms, inside))

    def _pairs(
        self,
        sign: str,
        sides: list[tuple[list[str], Column]],
        places: Column,
        chosen: Mask,
        waiting: Mask,
        inside: bool,
    ) -> Iterator[_Slot]:
        """`(a-b)` is the pieces `(a-` and `b)`. The terms that this spells leave `waiting`."""
        (lefts, left), (rights, right) = sides
        for texts, ranks in sides:  # beside an operator, anything else may need brackets
            chosen &= np.array([bool(_ATOMIC.fullmatch(text)) for text in texts]).take(ranks)
        waiting &= ~chosen
        is_bare = np.array([inside or text[0] == "'" for text in lefts])
        starts = [
            f"{'' if bare else '('}{text}{sign}" for text, bare in zip(lefts, is_bare, strict=True)
        ]
        ends = [text + ")" for text in rights] + rights
        left, right = left[chosen], right[chosen]
        yield _Slot(0, places[chosen], starts, left)
        yield _Slot(1, places[chosen], ends, right + len(rights) * is_bare.take(left))

    def _by_prolog(self, terms: Sequence[Term], inside: bool) -> Sequence[str]:
        if not (inside and terms):
            return self._spell(terms) if terms else []
        return [text[2:-1] for text in self._spell([Compound("f", (term,)) for term in terms])]


def _whole(places: Column, texts: Sequence[str]) -> _Slot:
    return _Slot(0, places, texts, keys.counting(len(texts)))


def _plain(term: Term, inside: bool) -> str | None:
    if not isinstance(term, str):
        return str(term) if isinstance(term, int) else None
    if _WORD.fullmatch(term):
        return term
    is_quoted = _NAME.fullmatch(term) if inside else term.isascii() and term.isdigit()
    return f"'{term}'" if is_quoted else None
