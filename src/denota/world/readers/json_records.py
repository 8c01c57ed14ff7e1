"""The images in a JSON file, whichever of Visual Genome's and GQA's layouts it has."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct, ValidationError

from denota.errors import DenotaError
from denota.files.disk import decode
from denota.files.progress import progress
from denota.world.facts import Image
from denota.world.summary import Tally

Id = int | str | None
Words = tuple[str, ...] | str | None
T = TypeVar("T")

_BOM = b"\xef\xbb\xbf"
_LINE = re.compile(rb"[^\r\n]*[^\s][^\r\n]*")
_SIZE = re.compile(r"([0-9]{1,9})(\.0)?")
_PARTS = ("objects", "attributes", "relationships", "relations")


class Link(Struct, gc=False):
    """A relation in GQA, where its subject holds it."""

    name: str
    object: int | str


class Object(Struct, gc=False):
    object_id: Id = None
    id: Id = None
    names: Words = ()
    name: Words = ()
    object_names: Words = ()
    label: Words = ()
    synsets: Words = ()
    attributes: Words = ()
    merged_object_ids: tuple[int | str, ...] | None = ()
    relations: tuple[Link, ...] | None = ()
    x: float | None = None
    y: float | None = None
    w: float | None = None
    h: float | None = None


class Relationship(Struct, gc=False):
    predicate: str | None = None
    relation: str | None = None
    name: str | None = None
    subject: Object | Id = None
    object: Object | Id = None
    subject_id: Id = None
    object_id: Id = None


class Record(Struct, gc=False):
    """One image, or what one file says of it."""

    image_id: Id = None
    id: Id = None
    objects: list[Object] | dict[str, Object] | None = None
    attributes: list[Object] | None = None
    relationships: list[Relationship] | None = None
    relations: list[Relationship] | None = None
    # A fault in these is no reason to lose the scene.
    url: Any = None
    image_url: Any = None
    width: Any = None
    height: Any = None

    @property
    def picture(self) -> Image:
        url = self.url or self.image_url
        return Image(url if isinstance(url, str) else None, *map(_size, (self.width, self.height)))

    @property
    def is_scene(self) -> bool:
        return any(getattr(self, part) is not None for part in _PARTS)


def _size(value: object) -> int | None:
    found = _SIZE.fullmatch(str(value))
    return int(found[1]) if found else None


_RECORD = msgspec.json.Decoder(Record, strict=False)


def read_records(data: bytearray, name: str, tally: Tally) -> Iterator[tuple[str, Record]]:
    """Each record with its image's id. Damaged parts are left out, and counted."""
    if data.startswith(_BOM):
        data[: len(_BOM)] = b" " * len(_BOM)
    unnamed: list[Record] = []
    named, sound, own = 0, set[str](), Tally()
    with _placing_errors(data, name):
        entries = _entries(data, name)
        for key, raw in progress(entries, name):
            record = _record(raw, own)
            if record is None:
                continue
            sound.update(_kind_of(part) for part in _PARTS if getattr(record, part))
            ids = (record.image_id, record.id, key)
            image = next((str(each) for each in ids if each not in (None, "")), None)
            if not (record.is_scene or any(record.picture)):
                tally.skipped["records with no objects, attributes or relationships"] += 1
            elif image is None:
                unnamed.append(record)
            else:
                named += 1
                yield image, record
    tally.skipped.update(own.skipped)
    for kind in sorted({"objects", "relationships"} - sound):
        if any(kind in why for why in own.skipped):
            raise other_layout(f"none of its {kind} is written as theirs are", name)
    if named:
        tally.skipped["records that lack the image id that others have"] += len(unnamed)
    elif unnamed:
        for record in unnamed:
            yield f"image_{hashlib.sha256(repr(record).encode()).hexdigest()[:12]}", record
    else:
        raise other_layout("no record has `objects` or `relationships` as theirs do", name)


def other_layout(why: str, name: str) -> DenotaError:
    return DenotaError(
        f"this JSON is valid, but Denota reads only the layouts of Visual Genome's and GQA's scene "
        f"graphs ({why}). Save its facts as triples in a CSV file, or load them as data frames",
        name,
    )


def _kind_of(part: str) -> str:
    return "relationships" if "relation" in part else "objects"


def _entries(data: bytearray, name: str) -> list[tuple[str | None, Raw]]:
    """The records, unparsed, each with its key if they are the values of an object."""
    try:
        top = msgspec.json.decode(data, type=list[Raw] | dict[str, Raw])
    except msgspec.DecodeError as error:
        if "trailing characters" not in str(error) or _spans_lines(data):
            raise
        return [(None, raw) for raw in _json_lines(data, name)]
    if isinstance(top, list):
        return [(None, raw) for raw in top]
    if top.keys() & _PARTS:
        return [(None, Raw(data))]
    if "rows" in top:  # as Hugging Face's server gives them
        rows = msgspec.json.decode(top["rows"], type=list[dict[str, Raw]])
        return [(None, row["row"]) for row in rows if "row" in row]
    return list(top.items())


def _spans_lines(data: bytearray) -> bool:
    first = _LINE.search(data)
    return first is None or not first[0].rstrip().endswith(b"}")


def _json_lines(data: bytearray, name: str) -> Iterator[Raw]:
    view = memoryview(data)
    for line in re.finditer(rb"\S[^\r\n]*", data):
        with _placing_errors(data, name, line.start()):
            yield msgspec.json.decode(view[line.start() : line.end()], type=Raw)


def _record(raw: Raw, tally: Tally) -> Record | None:
    with suppress(ValidationError):
        record = _RECORD.decode(raw)
        if all(each.object_id is not None or each.id for each in record.attributes or ()):
            return record
    fields = _sound(_parsed(raw), dict[str, Any], "records", tally)
    if fields is None:
        return None
    for part in _PARTS:
        kind, what = Relationship if "relation" in part else Object, _kind_of(part)
        items = fields.get(part)
        if isinstance(items, list):
            fields[part] = _present(_sound(_unwrapped(item), kind, what, tally) for item in items)
        elif isinstance(items, dict) and part == "objects":
            sound = {key: _sound(item, kind, what, tally) for key, item in items.items()}
            fields[part] = {key: item for key, item in sound.items() if item is not None}
    return _sound(fields, Record, "records", tally)


def _unwrapped(item: Any) -> Any:
    """Visual Genome's own driver writes `{"attribute_id": 0, "attribute": OBJECT}`."""
    inner = item.get("attribute") if isinstance(item, dict) else None
    return inner if isinstance(inner, dict) else item


def _parsed(raw: Raw) -> Any:
    try:
        return msgspec.json.decode(raw)
    except ValidationError:  # a number out of range
        return None


def _present(items: Iterable[T | None]) -> list[T]:
    return [item for item in items if item is not None]


def _sound(value: Any, kind: type[T], what: str, tally: Tally) -> T | None:
    try:
        return msgspec.convert(value, kind, strict=False)
    except ValidationError as error:
        field = re.search(r"`\$\.(\w+)", str(error))
        tally.skipped[f"damaged {what}" + (f" (a bad `{field[1]}`)" if field else "")] += 1
        return None


@contextmanager
def _placing_errors(data: bytearray, name: str, start: int = 0) -> Iterator[None]:
    """Give a fault in the JSON text its line and column."""
    try:
        yield
    except RecursionError:
        raise DenotaError("this JSON is nested too deeply", name) from None
    except ValidationError:
        raise other_layout("it holds no list of images", name) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        decode(bytes(data), name)
        found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
        cause = f"this is not valid JSON: {found[1]}" if found else "this JSON is cut short"
        at = start + int(found[2]) if found else start or len(data.rstrip())
        line_start = data.rfind(b"\n", 0, at) + 1
        before = data[max(line_start, at - 200) : at].decode(errors="ignore")
        after = data[at : at + 200].partition(b"\n")[0].decode(errors="ignore")
        line = data.count(b"\n", 0, at) + 1
        raise DenotaError(cause, name, line, len(before) + 1, before + after) from None
