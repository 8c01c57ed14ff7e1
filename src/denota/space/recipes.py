"""Recipes: TOML files that name rule files and settings for one block or several."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from denota.checks import check_choice, number, whole_number
from denota.errors import DenotaError, UnknownWordError
from denota.files.disk import PathName, read_text
from denota.files.resources import DATA
from denota.space.settings import MUTUAL_INFORMATION, SETTINGS, Settings

_SHIPPED = DATA / "recipes"
_KEYS = ("rules", "share", "full_size", *SETTINGS)
_AMERICAN = {"normalize": "normalise", "center": "centre"}
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


@dataclass(frozen=True)
class Step:
    """How to make one block."""

    rules: list[str]
    share: float
    full_size: int | None
    """In a world of fewer entities than this, `min_count` shrinks in proportion."""
    given: Mapping[str, Any]

    def settings(self, entities: int, overrides: Mapping[str, Any]) -> Settings:
        given = dict(self.given)
        if self.full_size and entities < self.full_size:
            given["min_count"] = max(1, round(given["min_count"] * entities / self.full_size))
        chosen = {key: value for key, value in overrides.items() if value is not None}
        if chosen.get("weight", "ppmi") not in MUTUAL_INFORMATION:  # they were the old weight's
            given |= {"smoothing": None, "shift": None}
        return Settings.of(given | chosen)


@dataclass(frozen=True)
class Recipe:
    name: str
    text: str
    steps: list[Step]


def shipped_recipes() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def read_recipe(recipe: PathName) -> Recipe:
    """A shipped recipe by its name, or a file. Keys above the first `[[block]]` hold for all."""
    path = _locate(recipe)
    text = read_text(path)
    try:
        common = tomllib.loads(text)
    except RecursionError:
        raise DenotaError("this is nested too deeply to be a recipe", path) from None
    except ValueError as error:
        raise _syntax_error(str(error), text, path) from None
    tables = [common.pop(key) for key in list(common) if key.lower() in ("block", "blocks")]
    blocks = [block for table in tables for block in (table if type(table) is list else [table])]
    if not all(isinstance(block, dict) for block in blocks):
        raise DenotaError("start each block with a line that reads [[block]]", path)
    steps = []
    for at, block in enumerate(blocks or [{}]):
        try:
            steps.append(_step(_tidy_keys(common) | _tidy_keys(block), path.parent))
        except DenotaError as error:
            error.file, error.line = path, _line_of(error.cause, text, at if blocks else None)
            raise
    return Recipe(path.stem if path.parent == _SHIPPED else os.fspath(recipe), text, steps)


def _locate(recipe: PathName) -> Path:
    shipped = shipped_recipes()
    if isinstance(recipe, str) and recipe.lower() in shipped:
        return _SHIPPED / f"{recipe.lower()}.toml"
    path = Path(recipe)
    if path.suffix or os.path.isfile(path):
        return path
    if os.path.isfile(f"{path}.toml"):
        return Path(f"{path}.toml")
    cause = f"there is no recipe {os.fspath(recipe)!r}; the shipped ones are {', '.join(shipped)}"
    raise UnknownWordError(cause)


def _syntax_error(message: str, text: str, path: Path) -> DenotaError:
    place, lines = _PLACE.search(message), text.rstrip().split("\n")
    line, column = (int(place[1]), int(place[2])) if place and place[1] else (len(lines), None)
    cause = f"this is not TOML ({_PLACE.sub('', message).lower()})"
    hint = '; write lines such as weight = "ppmi" and smoothing = 0.75'
    return DenotaError(cause + hint, path, line, column, lines[min(line, len(lines)) - 1])


def _tidy_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    tidied = {}
    for typed, value in table.items():
        key = typed.lower().replace("-", "_")
        key = check_choice("setting", _AMERICAN.get(key, key), _KEYS)
        if key in tidied:
            raise DenotaError(f"{key} is set twice")
        tidied[key] = value
    return tidied


def _step(given: dict[str, Any], folder: Path) -> Step:
    rules = given.pop("rules", [])
    if isinstance(rules, str):
        rules = [name.strip() for name in rules.split(",") if name.strip()]
    if not rules or not isinstance(rules, list) or not all(isinstance(r, str) for r in rules):
        raise DenotaError('rules must name rule files, as in: rules = "rel,mine.pl"')
    share = number("share", given.pop("share", 1), 1e-6, 1e6)
    size = whole_number("full_size", given.pop("full_size")) if "full_size" in given else None
    given["min_count"] = Settings.of(given).min_count
    return Step([_beside(name, folder) for name in rules], share, size, given)


def _beside(rule_file: str, folder: Path) -> str:
    """A rule file's path is taken from the recipe's folder. A bare name is a shipped file's."""
    is_own = Path(rule_file).suffix or os.path.isfile(folder / f"{rule_file}.pl")
    path = folder / (rule_file if Path(rule_file).suffix else f"{rule_file}.pl")
    return os.fspath(path) if is_own else rule_file


def _line_of(cause: str, text: str, block: int | None) -> int | None:
    """The line that a message is about: of the first key it names, or else of the block."""
    lines = [line.strip().lower().replace("-", "_") for line in text.split("\n")]
    starts = [at for at, line in enumerate(lines) if line.startswith("[")] + [len(lines)]
    own = range(*starts[block : block + 2]) if block is not None and starts[block + 1 :] else []
    for word in re.findall(r"\w+", cause.partition("(")[0]):
        for at in (*own, *range(starts[0])):
            if re.match(rf"{word}\s*=", lines[at]):
                return at + 1
    return own[0] + 1 if own else None
