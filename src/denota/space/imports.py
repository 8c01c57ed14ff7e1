"""Reading other tools' vectors: word2vec text and binary, .dm, CSV and sparse matrices."""

import io
import os
import re

import numpy as np
from scipy.sparse import csr_array

from denota.errors import DenotaError
from denota.files.delimited import GROUPED, NUMBER, ambiguous_comma, parse_sheet, with_point
from denota.files.disk import PathName, read_text, text_of
from denota.files.streams import open_streams
from denota.files.tables import spreadsheet_safe
from denota.space.counts import Counts
from denota.space.exports import format_of, label_files
from denota.space.matrices import Floats
from denota.space.space import Space

_SIZES = re.compile(rb"(?:\xef\xbb\xbf)?\s*([0-9]{1,12})[ \t]+([0-9]{1,9})[ \t\r]*\n")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_VECTOR_LINE = re.compile(rf"\S[ \t]+{NUMBER.pattern}[ \t]*$")
_NO_VECTORS = "this is neither a saved space nor a file of vectors (a word and its numbers a line)"
_ROW_OF_NUMBERS = re.compile(r'[0-9](?:[ \t.,;|"]*|[\t,;][^\n()]{1,200})$', re.MULTILINE)
_TITLE_LINES = 10

Rows = tuple[list[int | None], list[str], Floats]
"""Line numbers, words and their vectors."""


def import_vectors(path: PathName) -> Space:
    contents = [bytes(stream.read()) for stream in open_streams(path)]
    if len(contents) != 1:
        raise DenotaError("this archive holds several files; unpack the one with the vectors", path)
    data, about, dimensions = contents[0], {"imported_from": os.fspath(path)}, None
    if data.startswith(b"%%MatrixMarket"):
        return Space.from_counts(_sparse(data, path), about=about)
    sizes = _SIZES.match(data)
    if sizes and (_NOT_TEXT.search(data, 0, 100_000) or _is_binary_by_name(data, sizes, path)):
        rows = _binary(data, sizes, path)
    else:
        text = text_of(data, path)
        if not _ROW_OF_NUMBERS.search(text):
            raise DenotaError(_NO_VECTORS, path)
        last = text.rstrip().rpartition("\n")[2]
        if _VECTOR_LINE.search(last) and not _is_spreadsheet(text, last, path):
            rows = _text(text, path)
        else:
            rows, dimensions = _sheet(text, path)
    return Space.from_vectors(*_checked(rows, path), about, dimensions)


def _is_binary_by_name(data: bytes, sizes: re.Match[bytes], path: PathName) -> bool:
    return format_of(path) == "word2vec-binary" and not data[sizes.end() :].isascii()


def _is_spreadsheet(text: str, last_line: str, path: PathName) -> bool:
    """Whether cells are parted by more than white space, or the corner cell is empty."""
    parted = re.search(r"[0-9] *[,;|][ \t]+\S+\s*$", last_line)
    return bool(parted) or format_of(path) == "csv" or text.startswith("\t")


def _text(text: str, path: PathName) -> Rows:
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    width = len(_cells(lines[-1][1])) - 1
    # Titles and a row of column names are passed over, but never a row with a faulty number.
    while len(lines) > 1 and lines[0][0] <= _TITLE_LINES and _is_title(lines[0][1], width):
        del lines[0]
    sizes = _SIZES.fullmatch(f"{lines[0][1]}\n".encode())
    if sizes and len(lines) > 1 and (len(_cells(lines[1][1])) != 2 or int(sizes[2]) == 1):
        first, width = lines.pop(0)[0], int(sizes[2])
        if int(sizes[1]) != len(lines):
            cause = f"this line promises {int(sizes[1]):,} words, and the file has {len(lines):,}"
            raise DenotaError(cause, path, first)
    else:
        width = len(_cells(lines[0][1])) - 1
    words, vectors = [], []
    for at, line in lines:
        word, *cells = _cells(line)
        if len(cells) != width:
            raise DenotaError(f"{word!r} has {len(cells)} values, not {width}", path, at)
        words.append(word)
        vectors.append(_numbers(cells, path, at))
    return [at for at, _ in lines], words, np.array(vectors)


def _cells(line: str) -> list[str]:
    """Only a tab lets a word hold a space. Other white space, such as no-break, is a word's own."""
    line = line.strip(" \t")
    word, _, rest = line.partition("\t")
    if not rest or (_VECTOR_LINE.search(word) and line.count("\t") < word.count(" ")):
        word, _, rest = line.partition(" ")
    return [word.strip(" "), *rest.split()]


def _is_title(line: str, width: int) -> bool:
    cells = _cells(line)[1:]
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    if line.startswith("# ") and len(cells) != width:
        return True
    return not cells or (2 * numbers < len(cells) and not re.search(r"(?i)\bnan\b|\binf", line))


def _numbers(cells: list[str], path: PathName, line: int) -> Floats:
    try:
        return np.array(cells, np.float64)
    except ValueError:
        for cell in cells:
            if not NUMBER.fullmatch(cell):
                raise DenotaError(f"{cell!r} is not a number", path, line) from None
            if GROUPED.fullmatch(cell) and not _has_decimal_commas(cells):
                raise ambiguous_comma(cell, path, line) from None
        return np.array(list(map(with_point, cells)), np.float64)


def _has_decimal_commas(cells: list[str]) -> bool:
    return any(re.search(r"^[+\-−]?0,|,(?![0-9]{3}$)", cell) for cell in cells)


def _binary(data: bytes, sizes: re.Match[bytes], path: PathName) -> Rows:
    count, width = int(sizes[1]), int(sizes[2])
    words: list[str] = []
    vectors, at = [], sizes.end()
    for _ in range(count):
        gap = data.find(b" ", at)
        if gap < 0 or gap + 1 + 4 * width > len(data):
            cause = f"this file is cut short: it promises {count:,} words and has {len(words):,}"
            raise DenotaError(cause, path)
        # word2vec itself cuts long words in the middle of a character.
        words.append(data[at:gap].lstrip(b"\n").decode(errors="backslashreplace"))
        vectors.append(np.frombuffer(data, "<f4", width, gap + 1))
        at = gap + 1 + 4 * width
    if data[at:].strip() or not count * width:
        raise DenotaError(f"it does not hold the {count:,} × {width:,} that it promises", path)
    return [None] * count, words, np.array(vectors, np.float32)


def _sheet(text: str, path: PathName) -> tuple[Rows, list[str] | None]:
    sheet = parse_sheet(text, path, 2)
    if sheet.width < 2 or not any(sheet.numeric_columns()):
        raise DenotaError(_NO_VECTORS, path)
    header, rows = sheet.header, sheet.rows
    if header is None and len(rows) > 1 and _heads_numbered_columns(rows[0].cells):
        header = rows.pop(0)
    numeric = set(sheet.numeric_columns())
    named = next((column for column in range(sheet.width) if column not in numeric), 0)
    columns = [column for column in range(sheet.width) if column != named]
    vectors = np.array([sheet.numbers(column) for column in columns]).T
    words = _as_typed([row.cells[named] for row in rows])
    dimensions = _as_typed([header.cells[column] for column in columns]) if header else None
    if len(rows) > 2 and words[-1].lower() in ("total", "sum") and _ends_in_sums(vectors):
        raise DenotaError("this row is the sum of the others; remove it", path, rows[-1].line)
    return ([row.line for row in rows], words, vectors), dimensions


def _ends_in_sums(vectors: Floats) -> bool:
    return bool(np.allclose(vectors[:-1].sum(axis=0), vectors[-1], atol=0.01))


def _heads_numbered_columns(cells: list[str]) -> bool:
    """pandas heads a matrix with an empty cell, or `word`, and then 0, 1, 2."""
    counting = [[str(at + start) for at in range(len(cells) - 1)] for start in (0, 1)]
    return not cells[0] or (cells[0].lower() == "word" and cells[1:] in counting)


def _as_typed(cells: list[str]) -> list[str]:
    """Without the apostrophe that keeps a spreadsheet from running a label."""
    return [cell[1:] if spreadsheet_safe(cell[1:]) == cell else cell for cell in cells]


def _checked(rows: Rows, path: PathName) -> tuple[Floats, list[str]]:
    lines, words, vectors = rows
    if not vectors.size:
        raise DenotaError(_NO_VECTORS, path)
    for at in np.flatnonzero(~(abs(vectors) < 1e38).all(axis=1)).tolist():
        raise DenotaError(f"{words[at]!r} has a value that is infinite or missing", path, lines[at])
    if all(NUMBER.fullmatch(word) for word in words) and not all(map(str.isdecimal, words)):
        raise DenotaError("the vectors have no words; put each one's word first", path, lines[0])
    first: dict[str, int] = {}
    for at, word in enumerate(words):
        if not word:
            raise DenotaError("this vector has no word", path, lines[at])
        if first.setdefault(word, at) != at and (vectors[first[word]] != vectors[at]).any():
            raise DenotaError(f"{word!r} has a second, different vector", path, lines[at])
    return (vectors if len(first) == len(words) else vectors[list(first.values())]), list(first)


def _sparse(data: bytes, path: PathName) -> Counts:
    from scipy.io import mminfo, mmread

    files = label_files(path)
    rows, columns = ([line for line in read_text(file).split("\n") if line] for file in files)
    try:
        *shape, cells = mminfo(io.BytesIO(data))[:3]
        for file, labels, size in zip(files, (rows, columns), shape, strict=True):
            if len(labels) != size or len(set(labels)) != size:
                cause = f"the matrix needs {size:,} distinct labels here, not {len(set(labels)):,}"
                raise DenotaError(cause, file)
        if cells > len(data) or (not data.endswith(b"\n") and cells != data.count(b"\n") - 2):
            raise ValueError("it is cut short")
        matrix = csr_array(mmread(io.BytesIO(data + b"\n")))
    except (ValueError, OverflowError) as error:
        raise DenotaError(f"this is not a whole Matrix Market file ({error})", path) from None
    if matrix.dtype.kind == "c" or not np.isfinite(matrix.data).all():
        raise DenotaError("it holds a value that is infinite, missing or complex", path)
    matrix.eliminate_zeros()
    return Counts(matrix, rows, columns)
