"""Large inputs, plain, compressed or zipped, read a block at a time."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

import numpy as np

from denota.errors import DenotaError, LimitError
from denota.files.disk import PathName, check_input, decode, refusing_damage, reported
from denota.files.progress import progress

BLOCK_BYTES = 4 << 20
LONGEST_LINE = 1_000_000
HEAD_BYTES = 1 << 16

_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile)
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_NOT_DATA = ("readme", "license", "licence", "copying", ".")


class Block(NamedTuple):
    """Whole lines, with line feeds between them, and the number of the first."""

    text: str
    line: int


class Stream:
    """One file's bytes, unpacked. `head` is how they begin; `size` is that of `raw`, if known."""

    def __init__(self, name: str, raw: IO[bytes], size: int = 0) -> None:
        self.name, self._raw = name, raw
        self._packed, self._size = raw, size
        self.head = self._read(HEAD_BYTES)
        for mark, unpack in _UNPACKERS.items():
            if re.match(mark, self.head):
                self._raw = unpack(_Rejoined(self.head, self._raw))
                self.head = self._read(HEAD_BYTES)

    @property
    def suffix(self) -> str:
        """`.json` for `objects.JSON` and for `objects.json.gz`."""
        return os.path.splitext(unpacked_name(self.name))[1]

    @property
    def stem(self) -> str:
        return os.path.basename(self.name).partition(".")[0]

    def read(self) -> bytearray:
        data = bytearray(self.head)
        for more in self.chunks():
            data += more
        return data

    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks())

    def lines(self) -> Iterator[str]:
        for block in self.blocks():
            yield from block.text.split("\n")

    def blocks(self, longest_line: int = LONGEST_LINE) -> Iterator[Block]:
        """The text, with every kind of line end as a line feed. A longer line is refused."""
        rest, line = self.head, 1
        for more in self.chunks():
            data = rest + more
            if b"\r" in data:
                # A block's last \r may be half of a \r\n.
                held = b"\r" if len(more) == BLOCK_BYTES and data.endswith(b"\r") else b""
                data = data.removesuffix(held).replace(b"\r\n", b"\n").replace(b"\r", b"\n") + held
            self._check_lengths(data, line, longest_line)
            end = data.rfind(b"\n") if len(more) == BLOCK_BYTES else len(data)
            if end >= 0:
                yield Block(decode(data[:end], self.name, line), line)
                # Five times as quick as `bytes.count`, and other threads run meanwhile.
                line += int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
            rest = data[end + 1 :]

    def chunks(self, size: int = 0) -> Iterator[bytes]:
        """What follows the head. Only the last chunk is short, and it may be empty."""
        size = size or BLOCK_BYTES
        for percent in progress(range(101), os.path.basename(self.name)):
            while self._percent_read() <= percent:
                yield (chunk := self._read(size))
                if len(chunk) < size:
                    return

    def _percent_read(self) -> int:
        return min(100, 100 * self._packed.tell() // self._size) if self._size else 0

    def _check_lengths(self, data: bytes, line: int, longest: int) -> None:
        start = 0
        while len(data) - start > longest:
            end = data.rfind(b"\n", start, start + longest + 1)
            if end < 0:
                line += data.count(b"\n", 0, start)
                raise LimitError(f"this line is longer than {longest:,} bytes", self.name, line)
            start = end + 1

    def _read(self, size: int) -> bytes:
        with reported(self.name), refusing_damage(self.name, _DAMAGE):
            return self._raw.read(size)


def unpacked_name(path: PathName) -> str:
    """In lower case, and without the ending that compression gave it."""
    return re.sub(r"\.(gz|bz2|xz)$", "", os.fspath(path).lower())


def open_streams(path: PathName) -> Generator[Stream, None, None]:
    """The file, or each file in it if it is a zip. Use each stream before taking the next."""
    name = os.fspath(path)
    check_input(path)
    with reported(path):
        raw = open(path, "rb")  # noqa: SIM115
    with raw:
        with reported(path):
            is_zip = raw.peek(4)[:4] in (b"PK\x03\x04", b"PK\x05\x06")
        if not is_zip:
            yield Stream(name, raw, os.fstat(raw.fileno()).st_size if raw.seekable() else 0)
            return
        with refusing_damage(name):
            archive = zipfile.ZipFile(raw)
        if "[Content_Types].xml" in archive.namelist() or "mimetype" in archive.namelist():
            raise DenotaError("this is a workbook or a document; save it as CSV or text", name)
        members = sorted(filter(_is_data, archive.namelist()))
        if not members:
            raise DenotaError("this archive holds no data", name)
        for member in members:
            with refusing_damage(name):
                part = archive.open(member)
            with part:
                yield Stream(f"{name}/{member}", part, archive.getinfo(member).file_size)


@contextmanager
def open_stream(path: PathName) -> Iterator[Stream]:
    """The file, or the only file in a zip."""
    with closing(open_streams(path)) as streams:
        yield next(streams)
        if next(streams, None):
            raise DenotaError("this archive holds several files; unpack the one you mean", path)


def _is_data(member: str) -> bool:
    name = PurePosixPath(member).name.lower()
    return not (member.endswith("/") or member.startswith("__MACOSX") or name.startswith(_NOT_DATA))


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, for a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int = -1) -> bytes:
        start = self._head.read(size)
        return start + self._rest.read(size - len(start) if size >= 0 else -1)
