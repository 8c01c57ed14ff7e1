"""The account of an import: what was read, merged, kept though odd, and skipped."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from denota.files.tables import printable
from denota.wording import counted
from denota.world.columns import distinct
from denota.world.facts import Facts

REPEATS = "repeated facts"
FIRST_SENSES = "types with no sense, given their first"

_SECTIONS = ("merged", "kept", "skipped")


class Tally:
    """Counts, each under its reason."""

    def __init__(self) -> None:
        self.files: list[tuple[str, str]] = []
        self.read = 0
        self.merged: Counter[str] = Counter()
        self.kept: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()

    def to_json(self) -> dict[str, Any]:
        files = [{"name": name, "format": kind} for name, kind in sorted(self.files)]
        sections = {
            section: {why: int(count) for why, count in sorted((+getattr(self, section)).items())}
            for section in _SECTIONS
        }
        return {"files": files, "read": self.read, **sections}


def describe(facts: Facts) -> dict[str, Any]:
    """A world's sizes and the account of its import."""
    tables = {
        "types": ["types"],
        "attributes": ["stated1"],
        "relations": [f"stated{arity}" for arity in facts.arities if arity > 1],
    }
    if facts.values:
        tables["values"] = [f"valued{arity}" for arity in facts.valued_arities]
    if "classes" in facts.members:
        tables["subclasses"] = ["classes"]
    labels = {kind: [facts.table(name)[0] for name in names] for kind, names in tables.items()}
    return {
        "situations": len(facts.situations),
        "entities": len(facts.entities),
        **{kind: sum(map(len, columns)) for kind, columns in labels.items()},
        "words": {
            kind: sum(len(distinct(column)) for column in columns)
            for kind, columns in labels.items()
        },
        "digest": facts.digest,
        **facts.summary,
    }


@dataclass(frozen=True)
class Summary:
    """A world's sizes and the account of its import, to print or as JSON."""

    _description: dict[str, Any]

    def to_json(self) -> dict[str, Any]:
        return deepcopy(self._description)

    def __repr__(self) -> str:
        return "\n".join(map(printable, self._lines()))

    def _lines(self) -> Iterator[str]:
        description = self._description
        for file in description.get("files", ()):
            yield f"{'source':<11}{file['name']} ({file['format']})"
        for kind in ("situations", "entities"):
            yield f"{kind:<11}{description[kind]:,}"
        for kind, words in description["words"].items():
            yield f"{kind:<11}{counted(description[kind], 'fact')}, {counted(words, 'word')}"
        for section in _SECTIONS:
            for why, count in description.get(section, {}).items():
                yield f"{section:<11}{why}: {count:,}"
