"""What a workbench is about, packed into a folder that a worker process or a browser can open."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

import denota
from denota import DenotaError, World
from denota.files.disk import read_text, reported
from denota.files.resources import DATA
from denota.wording import natural_key

WORLD_FILE = "<world>"
RULES_FILE = "<rules>"
SAVED_WORLD = "saved.world"
_INDEX = "contents.json"
_EDITABLE_ENTITIES = 1500
_EDITABLE_BYTES = 200_000


class Exercise(Struct):
    number: str
    kind: str
    text: str
    marks: float


class PackedSheet(Struct):
    name: str
    title: str
    exercises: list[Exercise]
    world: str | None
    """The sheet's own world as logical forms, unless it has none or a large one."""
    file: str | None
    """Where it lies in the folder, with its keys. A graded sheet is not there."""


class Contents(Struct):
    """The page is given all of this, so it holds no key and no path of this machine."""

    name: str
    fingerprint: str
    """Differs between two workbenches that could answer a question differently."""
    sources: list[str]
    files: dict[str, str | None]
    """The editor's texts. That of a large world is None."""
    lexicon: list[str]
    """Files in the folder, and names of shipped lexicons."""
    sheets: list[PackedSheet]
    time_limit: float
    memory_limit: float


def pack(
    folder: Path,
    world: World,
    *,
    lexicon: str | None,
    sheets: Sequence[Path],
    graded: Sequence[Path],
    time_limit: float,
    memory_limit: float,
) -> Contents:
    """Fill an empty folder. Every mistake in a lexicon or a sheet is raised here."""
    sources = [os.path.basename(source) for source in world.sources]
    rules = _rule_texts(world)
    lexicons = _pack_lexicon(lexicon, folder)
    words = [*lexicons, *map(read_text, denota.lexicon_files(lexicon))]
    if both := {path.resolve() for path in sheets} & {path.resolve() for path in graded}:
        raise DenotaError("a sheet is either for practice or graded, not both", min(both))
    packed = [_pack_sheet(path, folder, f"sheet-{at}") for at, path in enumerate(_in_order(sheets))]
    packed += [_pack_sheet(path, folder, None) for path in _in_order(graded)]
    for at, sheet in enumerate(packed):  # links and kept answers go by the name
        if any(sheet.name == earlier.name for earlier in packed[:at]):
            raise DenotaError(f"two sheets are called {sheet.name}; rename one")
    meaning = msgspec.json.encode([world.facts.digest, list(rules.values()), words])
    contents = Contents(
        name=", ".join(sources) or "world",
        fingerprint=hashlib.sha256(meaning).hexdigest()[:8],
        sources=sources,
        files={WORLD_FILE: _editable_text(world), RULES_FILE: "", **rules},
        lexicon=lexicons,
        sheets=packed,
        time_limit=time_limit,
        memory_limit=memory_limit,
    )
    world.save(folder / SAVED_WORLD)
    (folder / _INDEX).write_bytes(msgspec.json.encode(contents))
    return contents


def read_contents(folder: Path) -> Contents:
    return msgspec.json.decode((folder / _INDEX).read_bytes(), type=Contents)


def lexicon_in(folder: Path, contents: Contents) -> list[str]:
    return [str(folder / n) if n.startswith("lexicon/") else n for n in contents.lexicon]


def check_complete(folder: Path, contents: Contents) -> None:
    """Refuse a sheet or a lexicon that would not work on another machine."""
    files = denota.lexicon_files(lexicon_in(folder, contents))
    for packed in contents.sheets:
        if packed.file:
            with denota.load_sheet(folder / packed.file) as sheet:
                files += sheet.files
    for file in files:
        if not file.resolve().is_relative_to(folder.resolve()):
            raise DenotaError("a sheet or a lexicon names it by its full path; shorten that", file)


def _pack_lexicon(lexicon: str | None, folder: Path) -> list[str]:
    if not (files := denota.lexicon_files(lexicon)):
        return [lexicon] if lexicon else []
    assert lexicon
    places = _copy_together(files, folder, "lexicon")
    names = [lexicon] if os.path.isfile(lexicon) else map(str.strip, lexicon.split(","))
    return [places.get(Path(name).resolve(), name) for name in names if name]


def _rule_texts(world: World) -> dict[str, str]:
    """A file that was given by its full path is named from the folder that holds them all."""
    folders = [os.path.dirname(file.name) for file in world.rule_files if os.path.isabs(file.name)]
    top = os.path.commonpath(folders) if folders else ""
    return {
        os.path.relpath(file.name, top) if os.path.isabs(file.name) else file.name: file.text
        for file in world.rule_files
    }


def _in_order(paths: Sequence[Path]) -> Sequence[Path]:
    """As given, unless that is a shell's order, in which 10 comes before 2."""
    if list(paths) != sorted(paths):
        return paths
    return sorted(paths, key=lambda path: natural_key(str(path)))


def _pack_sheet(path: Path, folder: Path, place: str | None) -> PackedSheet:
    """With a `place` in the folder, the sheet and the files that it reads are copied there."""
    with denota.load_sheet(path) as sheet:
        exercises = [Exercise(**question._asdict()) for question in sheet.questions]
        world = _editable_text(sheet.world) if sheet.world else None
        packed = PackedSheet(path.stem, sheet.title or path.stem, exercises, world, None)
        if place:
            packed.file = _copy_together([path, *sheet.files], folder, place)[path.resolve()]
    return packed


def _copy_together(files: Sequence[Path], folder: Path, place: str) -> dict[Path, str]:
    """They lie to each other as before. Returns where each now is in the folder."""
    sources = [Path(os.path.abspath(file)) for file in files]
    top = os.path.commonpath([source.parent for source in sources])
    places = {source: (place / source.relative_to(top)).as_posix() for source in sources}
    for source, name in places.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with reported(source):
            shutil.copyfile(source, folder / name)
    return {source.resolve(): name for source, name in places.items()}


def _editable_text(world: World) -> str | None:
    """A small world as its author typed it, comments and all, or else as logical forms."""
    if len(world.facts.entities) > _EDITABLE_ENTITIES:
        return None
    for source in world.sources[:1]:
        path = DATA / "example.txt" if source == "example" else Path(source)
        with suppress(DenotaError, OSError):
            if path.is_file() and path.stat().st_size <= _EDITABLE_BYTES:
                text = read_text(path)
                if World.from_text(text).facts.digest == world.facts.digest:
                    return text
    text = world.to_text()
    return text if len(text) <= _EDITABLE_BYTES else None
