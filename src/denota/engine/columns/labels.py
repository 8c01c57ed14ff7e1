"""Terms as the labels of rows and dimensions, spelt as `write_label/1` of wire.pl spells them.

Prolog spells each distinct functor and each unusual atom. Python only puts the parts together.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.engine.columns import keys
from denota.engine.columns.codes import Codes
from denota.engine.terms import Compound, Term
from denota.world.columns import Column

Texts = NDArray[np.object_]
Spell = Callable[[Sequence[Term]], Sequence[str]]
"""Asks Prolog for some terms' labels."""

_WORD = re.compile(r"[a-z][a-zA-Z0-9_]*")
_NAME = re.compile(r"[a-zA-Z0-9][a-zA-Z0-9_. -]*")  # such as dog.n.01: it needs no escape
_HOLE = "a_hole"


def labels_of(column: Column, codes: Codes, spell: Spell) -> list[str]:
    """`column` has no repeats."""
    return list(_Speller(codes, spell).texts(column, inside=False))


class _Speller:
    def __init__(self, codes: Codes, spell: Spell) -> None:
        self._codes, self._spell = codes, spell

    def texts(self, column: Column, inside: bool) -> Texts:
        """An argument, `inside` another term, is quoted more often than a whole label."""
        texts = np.empty(len(column), object)
        for block, places, offsets in self._codes.by_block(column):
            if block.kind == "compound" and len(block.items) > 1:
                parts = [part.take(offsets) for part in block.items]
                texts[places] = self._compounds(column[places], parts, inside)
            else:
                texts[places] = self._simple(self._codes.decode(column[places]), inside)
        return texts

    def _simple(self, terms: list[Term], inside: bool) -> list[str]:
        texts = [_plain(term, inside) for term in terms]
        unusual = [term for term, text in zip(terms, texts, strict=True) if text is None]
        spelt = iter(self._by_prolog(unusual, inside))
        return [text or next(spelt) for text in texts]

    def _compounds(self, column: Column, parts: list[Column], inside: bool) -> Texts:
        """Each functor gives a pattern, such as `on(…,…)` or `…-…`, for its arguments to fill."""
        which, functors = _distinct(parts[0])
        holes = (_HOLE,) * (len(parts) - 1)
        names: Any = self._codes.decode(functors)
        unusual = [name for name in names if not _WORD.fullmatch(name)]
        spelt = dict(
            zip(
                unusual, self._by_prolog([Compound(n, holes) for n in unusual], inside), strict=True
            )
        )
        usual = f"({','.join(holes)})"
        patterns = [spelt.get(name) or name + usual for name in names]
        is_usual = np.array([pattern.endswith(usual) for pattern in patterns]).take(which)
        around = np.array([pattern.rsplit(_HOLE, len(holes)) for pattern in patterns], object)
        pieces, fits = (
            np.empty((len(column), 2 * len(parts)), object),
            np.ones(len(column), np.bool_),
        )
        pieces[:, 0:-1:2], pieces[:, -1] = around.take(which, axis=0), "\n"
        for place, part in enumerate(parts[1:]):
            ranks, distinct = _distinct(part)
            texts = self.texts(distinct, inside=True)
            pieces[:, 2 * place + 1] = texts.take(ranks)
            if not is_usual.all():  # beside an operator, anything but a word may need brackets
                fits &= np.array([bool(_WORD.fullmatch(text)) for text in texts]).take(ranks)
        found = np.array("".join(pieces.ravel().tolist()).split("\n")[:-1], object)
        if len(odd := np.flatnonzero(~(is_usual | fits))):
            found[odd] = self._by_prolog(self._codes.decode(column.take(odd)), inside)
        return found

    def _by_prolog(self, terms: Sequence[Term], inside: bool) -> Sequence[str]:
        if not (inside and terms):
            return self._spell(terms) if terms else []
        return [text[2:-1] for text in self._spell([Compound("f", (term,)) for term in terms])]


def _plain(term: Term, inside: bool) -> str | None:
    if not isinstance(term, str):
        return str(term) if isinstance(term, int) else None
    if _WORD.fullmatch(term):
        return term
    is_quoted = _NAME.fullmatch(term) if inside else term.isascii() and term.isdigit()
    return f"'{term}'" if is_quoted else None


def _distinct(column: Column) -> tuple[Column, Column]:
    ranks, count = keys.numbered([column])
    return ranks, column.take(keys.one_of_each(ranks, count))
