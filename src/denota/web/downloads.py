"""A result as a file to save, and the command that gives the same result."""

import shlex
from collections.abc import Iterable
from pathlib import PurePath

from denota import Table
from denota.web.contents import RULES_FILE, Contents
from denota.web.messages import Edits, Json


def as_csv(table: Table) -> Json:
    return {"text": f"{table.csv()}\n"}


def command(*arguments: str, **options: object) -> str:
    """Options that are None or empty are left out."""
    given = [
        (name.strip("_").replace("_", "-"), str(value or "")) for name, value in options.items()
    ]
    parts = [f"--{name}={shlex.quote(value)}" for name, value in given if value]
    return " ".join(["denota", *map(shlex.quote, arguments), *parts])


def world_argument(contents: Contents, edits: Edits) -> str:
    """Edited texts go by the names under which the editor saves them."""
    if edits.world is not None:
        return "world.txt"
    return contents.sources[0] if len(contents.sources) == 1 else "WORLD"


def rules_option(names: Iterable[str]) -> str:
    return ",".join("rules.pl" if name == RULES_FILE else name for name in names)


def lexicon_option(contents: Contents) -> str:
    return ",".join(PurePath(name).name for name in contents.lexicon)
