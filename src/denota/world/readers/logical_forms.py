"""Files of logical forms, in the paper's notation or the tagged one."""

import re
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

import numpy as np

from denota.errors import DenotaError
from denota.files.streams import Block
from denota.world.builder import DEFAULT_SITUATION, FIRST_VALUE, Builder
from denota.world.columns import Column, expanded
from denota.world.readers import notation as syntax
from denota.world.readers.masking import HOLES, Pieces, masked_lines, whole_lines
from denota.world.readers.notation import Notation

_TAGGED = re.compile(r"^[^\S\n]*<situation\b", re.IGNORECASE | re.MULTILINE)
# Below this many characters, importing polars costs more than it saves.
_WORTH_MASKING = 400_000
_MOST_TEMPLATES = 500_000
_BLOCKS_AHEAD = 2

# For each kind of item: how it changes the depth of tags, and the depths at which it may come.
_NESTING = {
    syntax.FACT: (0, 1, 2),
    syntax.DECLARATION: (0, 0, 2),
    syntax.HEADING: (0, 0, 0),
    syntax.OPEN_SITUATION: (1, 0, 0),
    syntax.CLOSE_SITUATION: (-1, 1, 1),
    syntax.OPEN_ENTITY: (1, 1, 1),
    syntax.CLOSE_ENTITY: (-1, 2, 2),
}
_STEP, _SHALLOWEST, _DEEPEST = np.array([_NESTING[kind] for kind in sorted(_NESTING)], np.int8).T
_OPEN_TAGS = (None, "<situation>", "<entity>")


def read_logical_forms(
    blocks: Iterable[Block], name: str, builder: Builder, local_ids: bool = False
) -> None:
    blocks = iter(blocks)
    first = next(blocks, Block("", 1))
    reader = _Reader(name, "tagged" if _TAGGED.search(first.text) else "plain", builder, local_ids)
    if len(first.text) < _WORTH_MASKING:
        for block in chain([first], blocks):
            reader.read(block, whole_lines(block.text))
    else:
        for block, pieces in _masked_ahead(chain([first], blocks), reader.notation):
            reader.read(block, pieces)
    reader.finish()


def _masked_ahead(blocks: Iterable[Block], notation: Notation) -> Iterator[tuple[Block, Pieces]]:
    """Polars masks the next blocks on other cores while Python reads this one."""

    def masked(block: Block) -> tuple[Block, Pieces]:
        return block, masked_lines(block.text, several_a_line=notation == "plain")

    with ThreadPoolExecutor(_BLOCKS_AHEAD) as pool:
        waiting = deque[Future[tuple[Block, Pieces]]]()
        for block in blocks:
            waiting.append(pool.submit(masked, block))
            if len(waiting) > _BLOCKS_AHEAD:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


class _Templates(dict[str, int]):
    """A number for each text, or -1 if it does not parse; and the texts' items, in columns."""

    def __init__(self, notation: Notation, builder: Builder) -> None:
        self.notation, self.builder = notation, builder
        self.first_item = array("i", [0])
        self.kinds, self.labels = array("b"), array("i")
        self.places = array("b")
        """A fact's number of places, negated if one holds a value; 0 for other items."""
        self.first_id, self.ids = array("i"), array("q")

    def __missing__(self, text: str) -> int:
        try:
            items = syntax.parse_line(text, self.notation)
        except DenotaError:
            return -1
        for kind, label, terms in items:
            if kind == syntax.DECLARATION:
                self.builder.declare(label, len(terms))
            keys = self.builder.keys.of_terms(terms)
            places = len(keys) if kind == syntax.FACT else 0
            self.kinds.append(kind)
            self.places.append(-places if places and max(keys) >= FIRST_VALUE else places)
            self.labels.append(self.builder.labels[label])
            self.first_id.append(len(self.ids))
            self.ids.extend(keys)
        self.first_item.append(len(self.kinds))
        return self.setdefault(text, len(self))


class _Items(NamedTuple):
    """A block's items in order: each one's template, and the piece that it came from."""

    template: Column
    piece: Column


class _Reader:
    def __init__(self, name: str, notation: Notation, builder: Builder, local_ids: bool) -> None:
        self.name, self.notation, self.builder, self.local_ids = name, notation, builder, local_ids
        self._templates = _Templates(notation, builder)
        self._situation = builder.keys[DEFAULT_SITUATION]
        self._depth, self._last_line = 0, 1

    def read(self, block: Block, pieces: Pieces) -> None:
        if len(self._templates) > _MOST_TEMPLATES:
            self._templates = _Templates(self.notation, self.builder)
        items = self._items(block, pieces)
        if not len(items.piece):
            return
        kinds = np.array(self._templates.kinds)[items.template]
        if self.notation == "tagged":
            self._check_nesting(block, kinds, pieces.line[items.piece])
        else:
            later = items.piece[(kinds == syntax.HEADING) & (items.piece > 0)]
            for piece in later[pieces.line[later] == pieces.line[later - 1]][:1]:
                self._refuse(block, pieces.line[piece])
        self._add(items, kinds, pieces)

    def finish(self) -> None:
        if self._depth:
            cause = f"the file is cut short: its last {_OPEN_TAGS[self._depth]} is not closed"
            raise DenotaError(cause, self.name, self._last_line)

    def _items(self, block: Block, pieces: Pieces) -> _Items:
        codes = np.fromiter(map(self._templates.__getitem__, pieces.texts), np.int32)[pieces.which]
        if codes.min() < 0:
            self._refuse(block, pieces.line[np.argmax(codes < 0)])
        return _Items(*expanded(np.array(self._templates.first_item), codes))

    def _add(self, items: _Items, kinds: Column, pieces: Pieces) -> None:
        templates, builder = self._templates, self.builder
        first_id, keys = np.array(templates.first_id), np.array(templates.ids)

        def ids(rows: Column, place: int = 0) -> Column:
            found: Column = keys[first_id[items.template[rows]] + place]
            for hole, filling in zip(HOLES, pieces.ids, strict=False):
                is_hole = found == builder.keys[hole]
                if is_hole.any():
                    found = np.where(is_hole, filling[items.piece[rows]], found)
            return found

        opens = np.flatnonzero((kinds == syntax.HEADING) | (kinds == syntax.OPEN_SITUATION))
        situations = np.insert(ids(opens), 0, self._situation)
        builder.add_columns("situations", situations[1:])
        self._situation = int(situations[-1])
        situation = np.repeat(situations, np.diff(opens, prepend=0, append=len(kinds)))

        def terms(rows: Column, place: int = 0) -> Column:
            found = ids(rows, place)
            if self.local_ids:
                is_id = found < FIRST_VALUE
                found[is_id] = builder.keys.local(situation[rows][is_id], found[is_id])
            return found

        rows = np.flatnonzero(kinds == syntax.OPEN_ENTITY)
        builder.add_columns("presence", terms(rows), situation[rows])
        places = np.array(templates.places)[items.template]
        for arity in set(templates.places) - {0}:
            rows = np.flatnonzero(places == arity)
            labels = np.array(templates.labels)[items.template[rows]]
            table = f"stated{arity}" if arity > 0 else f"valued{-arity}"
            columns = (terms(rows, place) for place in range(abs(arity)))
            builder.add_columns(table, labels, *columns, situation[rows])

    def _check_nesting(self, block: Block, kinds: Column, lines: Column) -> None:
        steps = _STEP[kinds]
        before = np.cumsum(steps, dtype=np.int8) - steps + np.int8(self._depth)
        misplaced = (before < _SHALLOWEST[kinds]) | (before > _DEEPEST[kinds])
        if misplaced.any():
            at = np.argmax(misplaced)
            if before[at] > _DEEPEST[kinds[at]]:
                cause = f"the {_OPEN_TAGS[before[at]]} above is not closed"
            elif kinds[at] == syntax.CLOSE_ENTITY:
                cause = "no <entity> is open"
            else:
                cause = "this is outside any <situation>"
            text = block.text.split("\n")[lines[at]]
            column = len(text) - len(text.lstrip()) + 1
            raise DenotaError(cause, self.name, block.line + int(lines[at]), column, text)
        self._depth = int(before[-1] + steps[-1])
        self._last_line = block.line + int(lines[-1])

    def _refuse(self, block: Block, line: np.integer) -> None:
        """Raise the error of a line as it was written, a piece of which did not parse."""
        text = block.text.split("\n")[line]
        try:
            syntax.parse_exactly(text, self.notation)
            raise DenotaError("write each fact of this line on a line of its own", text=text)
        except DenotaError as error:
            error.file, error.line = self.name, block.line + int(line)
            raise
