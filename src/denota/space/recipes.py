"""Recipes: TOML files that name rule files and settings for one block or several."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from denota.checks import check_choice, number, whole_number
from denota.errors import DenotaError, LimitError, UnknownWordError
from denota.files.catalogue import is_data_set
from denota.files.disk import PathName, read_text
from denota.files.resources import DATA
from denota.space.settings import MUTUAL_INFORMATION, SETTINGS, THRESHOLDS, Settings

MOST_VARIANTS = 64

_SHIPPED = DATA / "recipes"
_BLOCK_KEYS = ("name", "world", "rules", "clauses", "share", "used", "full_size", "candidates")
_KEYS = (*_BLOCK_KEYS, *SETTINGS)
_AMERICAN = {"normalize": "normalise", "center": "centre"}
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


@dataclass(frozen=True)
class Step:
    """How to make one block."""

    name: str
    rules: list[str]
    clauses: str | None = None
    """Prolog that is written in the recipe itself."""
    world: str | None = None
    """A source, where the block does not count the world that the recipe is given."""
    share: float = 1.0
    used: bool = True
    """False for a block that `tune` found no use for, and will try again."""
    full_size: int | None = None
    """In a world of fewer entities than this, the thresholds shrink in proportion."""
    given: Mapping[str, Any] = field(default_factory=dict)
    candidates: Mapping[str, list[Any]] = field(default_factory=dict)
    """The values that `tune` may give some settings. Until it has, `given` lacks those."""

    def settings(self, entities: int, overrides: Mapping[str, Any]) -> Settings:
        chosen = {key: value for key, value in overrides.items() if value is not None}
        if undecided := [key for key in self.candidates if key not in {**self.given, **chosen}]:
            raise DenotaError(
                f"the block {self.name} lists candidates for {undecided[0]}; "
                "give one value, or let `denota tune` choose"
            )
        given = _without_false(self.given)
        if self.full_size and entities < self.full_size:
            for key in given.keys() & THRESHOLDS:
                given[key] = max(1, round(given[key] * entities / self.full_size))
        if "min_count" in chosen:
            given = {key: value for key, value in given.items() if key not in THRESHOLDS}
        if self.candidates or "weight" in chosen:
            given = _in_effect(given, given | chosen)
        return Settings.of(given | chosen)

    def variants(self) -> list["Step"]:
        """The block under each combination of its candidates that makes a difference."""
        distinct: dict[Settings, Step] = {}
        for values in product(*self.candidates.values()):
            given = {**self.given, **dict(zip(self.candidates, values, strict=True))}
            variant = replace(self, given=given)
            distinct.setdefault(replace(variant, full_size=None).settings(0, {}), variant)
        return list(distinct.values())


@dataclass(frozen=True)
class Recipe:
    name: str
    text: str
    all_steps: list[Step]

    @property
    def steps(self) -> list[Step]:
        return [step for step in self.all_steps if step.used]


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
    common.pop("tuning", None)  # a record for people to read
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
    if not any(step.used for step in steps):
        raise DenotaError("every block has used = false", path)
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
    rules, clauses = given.pop("rules", []), _text(given, "clauses")
    if isinstance(rules, str):
        rules = [name.strip() for name in rules.split(",") if name.strip()]
    are_names = isinstance(rules, list) and all(isinstance(name, str) for name in rules)
    if not are_names or not (rules or clauses):
        raise DenotaError('rules must name rule files, as in: rules = "rel,mine.pl"')
    if not isinstance(used := given.pop("used", True), bool):
        raise DenotaError(f"used must be true or false, not {used!r}")
    name, world = _text(given, "name"), _text(given, "world")
    share = number("share", given.pop("share", 1), 1e-6, 1e6)
    size = whole_number("full_size", given.pop("full_size")) if "full_size" in given else None
    candidates = _candidates(given)
    step = Step(
        name or "+".join(Path(file).stem for file in rules) or "clauses",
        [rule_path(file, folder) for file in rules],
        clauses,
        world and _source(world, folder),
        share,
        used,
        size,
        given,
        candidates,
    )
    step.variants()  # to report a bad setting now, with its line
    return step


def _text(given: dict[str, Any], key: str) -> str | None:
    value = given.pop(key, None)
    if value is not None and not (isinstance(value, str) and value.strip()):
        raise DenotaError(f"{key} must be some text in quotation marks, not {value!r}")
    return value


def _candidates(given: dict[str, Any]) -> dict[str, list[Any]]:
    """Take out the settings that are lists, and the table in which `tune` keeps such lists."""
    tried = given.pop("candidates", {})
    if not isinstance(tried, dict):
        raise DenotaError("candidates must be a table, as in: candidates = {dim = [100, 300]}")
    listed = {key: given.pop(key) for key in list(given) if isinstance(given[key], list)}
    candidates = _tidy_keys(tried) | listed
    for key, values in candidates.items():
        if not isinstance(values, list) or not values:
            raise DenotaError(f"{check_choice('setting', key, SETTINGS)} lists no candidates")
    if (count := prod(map(len, candidates.values()))) > MOST_VARIANTS:
        raise LimitError(f"these candidates combine in {count:,} ways; keep to {MOST_VARIANTS}")
    return candidates


def _without_false(given: Mapping[str, Any]) -> dict[str, Any]:
    """TOML has no null, so `dim = false` stands for no reduction."""
    return {key: value for key, value in given.items() if value is not False or key == "centre"}


def _in_effect(given: Mapping[str, Any], whole: Mapping[str, Any]) -> dict[str, Any]:
    """`given`, less the parameters of a weight or a reduction that `whole` does not use."""
    idle = []
    if Settings.of({"weight": whole.get("weight")}).weight not in MUTUAL_INFORMATION:
        idle += ["smoothing", "shift"]
    if not whole.get("dim"):
        idle += ["reduction", "fit_rows", "centre", "exponent"]
    elif str(whole.get("reduction", "svd")).lower() != "svd":
        idle += ["centre", "exponent"]
    return {key: value for key, value in given.items() if key not in idle}


def _source(world: str, folder: Path) -> str:
    """A world's path is taken from the recipe's folder. A bare name may be a data set's."""
    is_named = world == "example" or is_data_set(world, "world")
    return world if is_named and not (folder / world).is_file() else os.path.abspath(folder / world)


def rule_path(rule_file: str, folder: Path) -> str:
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
