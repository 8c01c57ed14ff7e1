"""Reading other tools' vectors: word2vec text and binary, .dm, CSV and sparse matrices."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from denota.checks import whole_number
from denota.errors import DenotaError
from denota.files.delimited import counts_up, parse_table
from denota.files.disk import PathName, read_text, text_of
from denota.files.spreadsheet import NUMBER, Spreadsheet
from denota.files.streams import Stream, open_stream
from denota.files.tables import spreadsheet_safe
from denota.space import word2vec
from denota.space.blocks import CountedBlock, GivenBlock
from denota.space.counts import Counts
from denota.space.exports import label_files
from denota.space.settings import Settings
from denota.space.space import Space
from denota.space.word2vec import VectorRow
from denota.wording import counted, first_few

_NO_VECTORS = "this is neither a saved space nor a file of vectors (a word and its numbers a line)"
_ROW_OF_NUMBERS = re.compile(r'[0-9](?:[ \t.,;|"]*|[\t,;][^\n()]{1,200})$', re.MULTILINE)
_MODELS = {
    rb"\xba\x16\x4f\x2f": "this is a fastText model; give the .vec file that comes with it",
    rb"(?s)\x80[\x02-\x05].{0,40}gensim": "this is a gensim model, a pickle that could run code; "
    "write its vectors with gensim's save_word2vec_format",
    rb"\x93NUMPY": "this is a NumPy array, which has no words; use Space.from_vectors",
}
_MOST_IN_DOUBLE_PRECISION = 250_000


def import_vectors(path: PathName, limit: int | None = None) -> Space:
    """With a `limit`, only that many rows from the top of the file."""
    limit = None if limit is None else whole_number("limit", limit)
    with open_stream(path) as stream:
        return _read(stream, path, limit)


def _read(stream: Stream, path: PathName, limit: int | None) -> Space:
    about, dimensions = {"imported_from": os.fspath(path)}, None
    for mark, cause in _MODELS.items():
        if re.match(mark, stream.head):
            raise DenotaError(cause, path)
    if stream.head.startswith(b"%%MatrixMarket"):
        matrix, words, labels = _sparse(bytes(stream.read()), path)
        counts = Counts(matrix[:limit], words[:limit], labels)
        return Space([CountedBlock.fit(counts, Settings())], about)
    if word2vec.is_binary(stream):
        rows = word2vec.binary_rows(stream)
    elif word2vec.is_text(stream):
        rows = word2vec.text_rows(stream)
    elif _ROW_OF_NUMBERS.search(text := text_of(bytes(stream.read()), path)):
        rows, dimensions = _table_rows(parse_table(text, path, 2))
    else:
        raise DenotaError(_NO_VECTORS, path)
    return Space([_gathered(islice(rows, limit), dimensions, path)], about)


def _table_rows(table: Spreadsheet) -> tuple[Iterator[VectorRow], list[str] | None]:
    """The rows of a spreadsheet, and its headings."""
    corner, *top = table.row(0).cells
    is_counting = not corner or (corner.lower() == "word" and counts_up(top))  # as pandas heads it
    if not table.header and len(table) > 1 and is_counting:
        table = table.headed()
    numeric = table.numeric_columns()
    if table.width < 2 or not any(numeric):
        raise DenotaError(_NO_VECTORS, table.path)
    named = min(set(range(table.width)) - set(numeric), default=0)
    columns = [column for column in range(table.width) if column != named]
    vectors = np.array([table.numbers(column) for column in columns]).T
    words, header = _as_typed(table.columns[named]), table.header
    is_total = len(words) > 2 and words[-1].lower() in ("total", "sum")
    if is_total and np.allclose(vectors[:-1].sum(axis=0), vectors[-1], atol=0.01):
        cause = "this row is the sum of the others; remove it"
        raise DenotaError(cause, table.path, table.lines[-1])
    dimensions = _as_typed([header.cells[column] for column in columns]) if header else None
    return zip(table.lines, words, vectors, strict=True), dimensions


def _as_typed(cells: list[str]) -> list[str]:
    """Without the apostrophe that keeps a spreadsheet from running a label."""
    return [cell[1:] if spreadsheet_safe(cell[1:]) == cell else cell for cell in cells]


def _gathered(
    rows: Iterable[VectorRow], dimensions: list[str] | None, path: PathName
) -> GivenBlock:
    """Each word's first vector. A large file is held in single precision, in half the memory."""
    lines: dict[str, int | None] = {}
    values, kind, repeated = bytearray(), "float64", []
    for line, word, vector in rows:
        if not word:
            raise DenotaError("this vector has no word", path, line)
        if not abs(vector).max(initial=0) < 1e38:
            raise DenotaError(f"{word!r} has a value that is infinite or missing", path, line)
        if word in lines:
            repeated.append(word)
            continue
        lines[word] = line
        is_large = len(lines) * len(vector) > _MOST_IN_DOUBLE_PRECISION
        if kind == "float64" and (is_large or vector.dtype == np.float32):
            values, kind = bytearray(np.frombuffer(values).astype("float32").data), "float32"
        values += vector.astype(kind).tobytes()
    words = list(lines)
    if all(map(NUMBER.fullmatch, words)) and not all(map(str.isdecimal, words)):
        cause = "the vectors have no words; put each one's word first"
        raise DenotaError(cause, path, lines[words[0]])
    block = GivenBlock.of(np.frombuffer(values, kind).reshape(len(words), -1), words, dimensions)
    if not repeated:
        return block
    note = f"left out {counted(len(repeated), 'row')} whose word came before: {first_few(repeated)}"
    return GivenBlock({**block.header, "notes": [note]}, block.members)


def _sparse(data: bytes, path: PathName) -> tuple[csr_array, list[str], list[str]]:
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
    return matrix, rows, columns
