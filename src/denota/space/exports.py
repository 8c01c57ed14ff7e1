"""Writing vectors for other tools."""

import csv
import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from msgspec import json
from scipy.sparse import coo_array

from denota.errors import DenotaError, LimitError
from denota.files.disk import PathName, check_export, exporting
from denota.files.progress import progress
from denota.files.streams import unpacked_name
from denota.files.tables import spreadsheet_safe
from denota.space.matrices import Floats, Matrix, dense
from denota.space.settings import VECTOR_FORMATS

_DENSE_CELLS = 500_000_000
_ROWS_AT_ONCE = 64


def format_of(path: PathName) -> str | None:
    """The format that a file's ending names."""
    ending = os.path.splitext(unpacked_name(path))[1]
    return next((name for name, endings in VECTOR_FORMATS.items() if ending in endings), None)


def label_files(path: PathName) -> tuple[Path, Path]:
    """Where a sparse matrix keeps its rows' and its columns' labels, one to a line."""
    return Path(path).with_suffix(".rows"), Path(path).with_suffix(".cols")


def export_vectors(
    vectors: Matrix, rows: list[str], dimensions: list[str], path: PathName, format: str | None
) -> list[str]:
    format = format or format_of(path)
    if format not in VECTOR_FORMATS or unpacked_name(path) != os.fspath(path).lower():
        choices = ", ".join(f"{name} ({ends[0]})" for name, ends in VECTOR_FORMATS.items())
        raise DenotaError(f"name a format by --format or by the file's ending: {choices}", path)
    if format == "sparse":
        return _export_sparse(vectors, rows, dimensions, path)
    if len(rows) * len(dimensions) > _DENSE_CELLS:
        raise LimitError(
            f"{format} spells out every cell, and {len(rows):,} × {len(dimensions):,} is more than "
            f"{_DENSE_CELLS:,}. Export a sparse matrix (.mtx), or reduce the space with --dim"
        )
    with exporting(path) as stream:
        stream.writelines(_lines(vectors, rows, dimensions, format))
    return [os.fspath(path)]


def _lines(vectors: Matrix, rows: list[str], dimensions: list[str], format: str) -> Iterator[bytes]:
    if format == "csv":
        yield _csv_cells(["word", *dimensions]) + b"\n"
        words = [_csv_cells([row]) for row in rows]
    else:
        words = [word.encode() for word in _without_spaces(rows)]
    if format.startswith("word2vec"):
        yield f"{len(rows)} {len(dimensions)}\n".encode()
    separator = {"csv": b",", "dm": b"\t"}.get(format, b" ")
    for start in progress(range(0, len(rows), _ROWS_AT_ONCE), "exporting"):
        batch = slice(start, start + _ROWS_AT_ONCE)
        for word, values in zip(words[batch], dense(vectors[batch]), strict=True):
            if format == "word2vec-binary":
                yield word + b" " + values.astype("<f4").tobytes() + b"\n"
            else:
                yield word + separator + _digits(values).replace(b",", separator) + b"\n"


def _digits(values: Floats) -> bytes:
    """The shortest digits that read back as the same numbers, separated by commas."""
    if values.dtype == np.float32:
        values = _shortened(values)
    return (json.encode(values.tolist())[1:-1] + b",").replace(b".0,", b",")[:-1]


def _shortened(singles: Floats) -> Floats:
    """Doubles with as few digits as will do: merely widened, 0.1 is 0.10000000149011612."""
    doubles = shortest = singles.astype(np.float64)
    magnitudes = 10.0 ** -np.floor(np.log10(abs(doubles) + (doubles == 0)))
    for scale in (1e8 * magnitudes, 1e7 * magnitudes, 1e6 * magnitudes):
        rounded = np.round(doubles * scale) / scale
        shortest = np.where(rounded.astype(np.float32) == singles, rounded, shortest)
    return shortest


def _csv_cells(cells: list[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(spreadsheet_safe, cells))
    return line.getvalue().removesuffix("\r\n").encode()


def _without_spaces(labels: list[str]) -> list[str]:
    words = [re.sub(r"\s", "_", label) for label in labels]
    if len(set(words)) < len(set(labels)):
        raise DenotaError("two labels differ only in spaces, which this format lacks; use CSV")
    return words


def _export_sparse(
    vectors: Matrix, rows: list[str], dimensions: list[str], path: PathName
) -> list[str]:
    from scipy.io import mmwrite

    paths = [Path(path), *label_files(path)]
    if len(set(paths)) < len(paths):
        raise DenotaError("the labels go in files that end in .rows and .cols; use .mtx", path)
    for each in paths:
        check_export(each)
    with ExitStack() as files:  # none of the three takes its place until all are written
        matrix, *lists = (files.enter_context(exporting(each)) for each in paths)
        for stream, labels in zip(lists, (rows, dimensions), strict=True):
            stream.write("".join(f"{label}\n" for label in _without_spaces(labels)).encode())
        cells = io.BytesIO()  # SciPy's writer would hide a full disk
        mmwrite(cells, coo_array(vectors), symmetry="general")
        matrix.write(cells.getbuffer())
    return list(map(os.fspath, paths))
