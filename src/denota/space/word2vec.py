"""word2vec's text and binary formats, read a row at a time: such files can be gigabytes long."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from denota.errors import DenotaError, LimitError
from denota.files.disk import decode
from denota.files.streams import HEAD_BYTES, Stream
from denota.space.matrices import Floats
from denota.wording import counted

_SIZES = re.compile(rb"(?:\xef\xbb\xbf)?\s*([0-9]{1,12})[ \t]+([0-9]{1,9})[ \t]*(?:\r?\n|\r)")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_NUMBER = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_NUMBERED_COLUMNS = re.compile(rb"(?:\xef\xbb\xbf)?(?:word)?\t(?:0\t1|1\t2)\s", re.IGNORECASE)
# word2vec cuts a long word at a byte. A lone high byte after ASCII is more likely Latin-1's é.
_CUT_CHARACTER = re.compile(
    rb"(?:[\xc2-\xdf]|[\xe0-\xf4][\x80-\xbf]{1,2}|(?<=[\x80-\xbf])[\xe0-\xf4])\Z"
)
_CHUNK_BYTES = 1 << 18
_LONGEST_ROW = 1 << 27
_LINES_TRIED = 20

VectorRow = tuple[int | None, str, Floats]
"""A line's number, a word and its vector."""


def is_binary(stream: Stream) -> bool:
    is_named_so = stream.suffix == ".bin" and not stream.head.isascii() and not is_text(stream)
    return bool(_SIZES.match(stream.head) and (_NOT_TEXT.search(stream.head) or is_named_so))


def is_text(stream: Stream) -> bool:
    """Whether the first lines each hold a word and plain numbers, with no title or headings."""
    head = stream.head
    if len(head) == HEAD_BYTES:  # its last line is unfinished
        head = head.rpartition(b"\n")[0] or head.rstrip(b"+-.eE")
    rows = [_cells(line) for line in islice(filter(bytes.strip, head.splitlines()), _LINES_TRIED)]
    are_plain = all(row[1:] and all(map(_NUMBER.fullmatch, row[1:])) for row in rows)
    return bool(rows) and are_plain and not _NUMBERED_COLUMNS.match(head)


def text_rows(stream: Stream) -> Iterator[VectorRow]:
    """With or without a first line that gives the sizes. GloVe's and .dm files have none."""
    lines = ((at, _cells(line)) for at, line in enumerate(_lines(stream), 1) if line.strip())
    top = list(islice(lines, 2))
    width, promised, count = len(top[0][1]) - 1, None, 0
    sizes = _SIZES.match(stream.head)
    if sizes and top[1:] and (len(top[1][1]) != 2 or int(sizes[2]) == 1):
        promised, width = top.pop(0)[0], int(sizes[2])
    for at, (start, *cells) in chain(top, lines):
        if len(cells) > width and not _NUMBER.fullmatch(cells[-width - 1]):  # GloVe's `. . .`
            start, cells = b" ".join([start, *cells[:-width]]), cells[-width:]
        word = start.decode("utf-8-sig", "backslashreplace")
        if "\\x" in word:
            decode(_CUT_CHARACTER.sub(b"", start), stream.name, at)
        if len(cells) != width:
            cause = f"{word!r} has {counted(len(cells), 'value')}, not {width}"
            raise DenotaError(cause, stream.name, at)
        try:
            vector = np.array(cells, np.float64)
        except ValueError:
            cell = next(cell for cell in cells if not _NUMBER.fullmatch(cell))
            cause = f"{cell.decode(errors='replace')!r} is not a number"
            raise DenotaError(cause, stream.name, at) from None
        count += 1
        yield at, word, vector
    if sizes and promised and int(sizes[1]) != count:
        cause = f"this line promises {int(sizes[1]):,} words, and the file has {count:,}"
        raise DenotaError(cause, stream.name, promised)


def binary_rows(stream: Stream) -> Iterator[VectorRow]:
    sizes = _SIZES.match(stream.head)
    assert sizes
    count, width = int(sizes[1]), int(sizes[2])
    data, at, chunks = stream.head, sizes.end(), stream.chunks(_CHUNK_BYTES)
    for done in range(count):
        while (gap := data.find(b" ", at)) < 0 or gap + 1 + 4 * width > len(data):
            if not (more := next(chunks, b"")) or len(data) > _LONGEST_ROW:
                cause = f"this file is cut short: it promises {count:,} words and has {done:,}"
                raise DenotaError(cause, stream.name)
            data, at = data[at:] + more, 0
        word = data[at:gap].lstrip(b"\n").decode(errors="backslashreplace")
        yield None, word, np.frombuffer(data, "<f4", width, gap + 1)
        at = gap + 1 + 4 * width
    if data[at:].strip() or any(map(bytes.strip, chunks)) or not count * width:
        cause = f"it does not hold the {count:,} × {width:,} that it promises"
        raise DenotaError(cause, stream.name)


def _lines(stream: Stream) -> Iterator[bytes]:
    rest = stream.head
    for chunk in stream.chunks(_CHUNK_BYTES):
        *lines, rest = (rest + chunk).splitlines(keepends=True)
        yield from lines
        if len(rest) > _LONGEST_ROW:
            raise LimitError(f"a line is longer than {_LONGEST_ROW:,} bytes", stream.name)
    yield rest


def _cells(line: bytes) -> list[bytes]:
    """Only a tab lets a word hold a space. Other white space, such as no-break, is a word's own."""
    word, tab, rest = line.strip().partition(b"\t")
    is_spaced = line.count(b"\t") < word.count(b" ") and _NUMBER.fullmatch(word.split()[-1])
    return line.split() if is_spaced or not tab else [word.strip(), *rest.split()]
