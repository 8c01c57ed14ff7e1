"""Writing a recipe as TOML, the inverse of `read_recipe`."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from denota.files.disk import PathName
from denota.space.recipes import Step

_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f]')
_PLAIN_LINES = re.compile(r"(?:(?!''')[^\x00-\x09\x0b-\x1f\x7f])*\n")


def recipe_text(steps: Sequence[Step], tuning: Mapping[str, Any], folder: PathName) -> str:
    """The recipe as it should read in `folder`. A list of tables in `tuning` gets headings."""
    sections = [_section("[[block]]", _keys(step, folder)) for step in steps]
    tables = {key: value for key, value in tuning.items() if _are_tables(value)}
    sections.append(_section("[tuning]", {k: v for k, v in tuning.items() if k not in tables}))
    sections += [_section(f"[[tuning.{key}]]", table) for key in tables for table in tables[key]]
    return "\n".join(["# Written by `denota tune`. The tables at the end say how.\n", *sections])


def _keys(step: Step, folder: PathName) -> dict[str, Any]:
    return {
        "name": step.name,
        "world": step.world and _from(folder, step.world, os.path.isabs(step.world)),
        "rules": [_from(folder, name, "." in name) for name in step.rules] or None,
        "clauses": step.clauses,
        "full_size": step.full_size,
        **step.given,
        "candidates": dict(step.candidates) or None,
        **({"share": step.share} if step.used else {"used": False}),
    }


def _from(folder: PathName, name: str, is_path: bool) -> str:
    if not is_path:
        return name
    with suppress(ValueError):  # on Windows, there is no way from one drive to another
        return os.path.relpath(name, os.path.abspath(folder)).replace(os.sep, "/")
    return os.path.abspath(name)


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _section(heading: str, keys: Mapping[str, Any]) -> str:
    lines = [f"{key} = {_value(value)}\n" for key, value in keys.items() if value is not None]
    return "".join([heading, "\n", *lines])


def _value(value: Any) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str() if _PLAIN_LINES.fullmatch(value):
            return f"'''\n{value}'''"
        case str():
            return '"' + _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", value) + '"'
        case list() | tuple():
            return f"[{', '.join(map(_value, value))}]"
        case dict():
            return "{" + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + "}"
        case _:
            return repr(value)
