"""Files of logical forms, in the paper's notation or the tagged one."""

import re
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from denota.errors import DenotaError
from denota.files.streams import Block
from denota.world.builder import DEFAULT_SITUATION, FIRST_VALUE, Builder
from denota.world.columns import Column, distinct, expanded
from denota.world.readers import notation as syntax
from denota.world.readers.masking import HOLES, Masker, Pieces, whole_lines
from denota.world.readers.notation import Notation

_TAGGED = re.compile(r"^[^\S\n]*<situation\b", re.IGNORECASE | re.MULTILINE)
# Below this many characters, importing polars costs more than it saves.
_WORTH_MASKING = 400_000
# Where ids are not numerals, nearly every line is a new shape, so old ones must be forgotten.
_MOST_SHAPES = 2_000_000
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
    """Another thread masks the next blocks while this one reads."""
    from concurrent.futures import Future, ThreadPoolExecutor

    masker = Masker(several_a_line=notation == "plain")
    with ThreadPoolExecutor(_BLOCKS_AHEAD) as pool:
        waiting = deque[tuple[Block, Future[Pieces]]]()
        for block in blocks:
            waiting.append((block, pool.submit(masker.mask, block.text)))
            if len(waiting) > _BLOCKS_AHEAD:
                block, future = waiting.popleft()
                yield block, (pieces := future.result())
                if pieces.numbering is masker and pieces.shapes.max() > _MOST_SHAPES:
                    masker = Masker(several_a_line=notation == "plain")
        yield from ((block, future.result()) for block, future in waiting)


class _Templates:
    """Each shape of piece, parsed once: its items, in columns."""

    def __init__(self, notation: Notation, builder: Builder, numbering: object) -> None:
        self.notation, self.builder, self.numbering = notation, builder, numbering
        self._of_shape = np.empty(0, np.intp)
        self.first_item = array("q", [0])
        self.kinds, self.labels = array("b"), array("i")
        self.places = array("b")
        """A fact's number of places, negated if one holds a value; 0 for other items."""
        self.first_id, self.ids = array("q"), array("q")

    def numbers(self, pieces: Pieces) -> Column:
        """Each piece's template, or -1 if it does not parse."""
        if (lacking := pieces.shapes.max() + 1 - len(self._of_shape)) > 0:
            self._of_shape = np.append(self._of_shape, np.full(lacking, -1))
        unknown = np.flatnonzero(self._of_shape.take(pieces.shapes) < 0)
        shapes, examples = np.unique(pieces.shapes[unknown], return_index=True)
        self._of_shape[shapes] = list(map(self._parse, pieces.texts(unknown[examples])))
        return self._of_shape.take(pieces.shapes)

    def _parse(self, text: str) -> int:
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
        return len(self.first_item) - 2


class _Items(NamedTuple):
    """A block's items in order: each one's template, and the piece that it came from."""

    template: Column
    piece: Column

    def at(self, rows: Column) -> "_Items":
        return _Items(self.template.take(rows), self.piece.take(rows))


class _Reader:
    def __init__(self, name: str, notation: Notation, builder: Builder, local_ids: bool) -> None:
        self.name, self.notation, self.builder, self.local_ids = name, notation, builder, local_ids
        self._templates = _Templates(notation, builder, None)
        self._situation = builder.keys[DEFAULT_SITUATION]
        self._depth, self._last_line = 0, 1

    def read(self, block: Block, pieces: Pieces) -> None:
        if self._templates.numbering is not pieces.numbering:
            self._templates = _Templates(self.notation, self.builder, pieces.numbering)
        items = self._items(block, pieces)
        if not len(items.piece):
            return
        kinds = np.array(self._templates.kinds).take(items.template)
        if self.notation == "tagged":
            self._check_nesting(block, kinds, pieces.line.take(items.piece))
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
        codes = self._templates.numbers(pieces)
        if codes.min() < 0:
            self._refuse(block, pieces.line[np.argmax(codes < 0)])
        return _Items(*expanded(np.array(self._templates.first_item), codes))

    def _add(self, items: _Items, kinds: Column, pieces: Pieces) -> None:
        templates, builder = self._templates, self.builder
        opens = np.flatnonzero((kinds == syntax.HEADING) | (kinds == syntax.OPEN_SITUATION))
        situations = np.insert(self._keys(items.at(opens), pieces, 1)[0], 0, self._situation)
        builder.add_columns("situations", situations[1:])
        self._situation = int(situations[-1])
        situation = np.repeat(situations, np.diff(opens, prepend=0, append=len(kinds)))

        def situated(rows: Column, count: int) -> list[Column]:
            columns, where = self._keys(items.at(rows), pieces, count), situation.take(rows)
            for keys in columns if self.local_ids else ():
                is_id = keys < FIRST_VALUE
                keys[is_id] = builder.keys.local(where[is_id], keys[is_id])
            return [*columns, where]

        builder.add_columns("presence", *situated(np.flatnonzero(kinds == syntax.OPEN_ENTITY), 1))
        places = np.array(templates.places).take(items.template)
        for arity in set(distinct(np.array(templates.places, np.int32)).tolist()) - {0}:
            rows = np.flatnonzero(places == arity)
            labels = np.array(templates.labels).take(items.template.take(rows))
            table = f"stated{arity}" if arity > 0 else f"valued{-arity}"
            builder.add_columns(table, labels, *situated(rows, abs(arity)))

    def _keys(self, items: _Items, pieces: Pieces, count: int) -> list[Column]:
        """The keys in the first `count` places of some items, with their holes filled."""
        first, keys = np.array(self._templates.first_id), np.array(self._templates.ids)
        columns: list[Column] = [keys.take(first.take(items.template) + at) for at in range(count)]
        for hole, filling in zip(HOLES, pieces.ids, strict=False):
            for column in columns:
                if (is_hole := column == self.builder.keys[hole]).any():
                    np.copyto(column, filling.take(items.piece), where=is_hole)
        return columns

    def _check_nesting(self, block: Block, kinds: Column, lines: Column) -> None:
        steps = _STEP.take(kinds)
        before = np.cumsum(steps, dtype=np.int8) - steps + np.int8(self._depth)
        misplaced = (before < _SHALLOWEST.take(kinds)) | (before > _DEEPEST.take(kinds))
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
