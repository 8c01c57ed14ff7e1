"""The relations that are more than links: those that give types, subclasses and numbers."""

from collections import Counter
from typing import Literal

from denota.errors import UnknownWordError
from denota.world.labels import tidy
from denota.world.options import ImportOptions, listed

Meaning = Literal["link", "type", "subclass", "value"]

_USUAL: dict[str, set[Meaning]] = {
    **{name: {"type"} for name in ("type", "rdf:type", "instance_of", "instanceof")},
    **{name: {"type", "subclass"} for name in ("isa", "is_a", "is-a")},
    **{name: {"subclass"} for name in ("hypernym", "subclass_of", "subclassof", "rdfs:subclassof")},
}
_SUGGESTIONS = 8


class Meanings(dict[str, set[Meaning]]):
    """What each relation, as written, stands for. `isa` may give both types and subclasses.

    A relation that the user names has that meaning alone. If none is named for types or
    subclasses, one with a usual name has its usual meaning, and stays a link as well: otherwise
    `isa(X, insect)` would pass over a file's own `isa` facts.
    """

    def __init__(self, options: ImportOptions) -> None:
        self.named: dict[Meaning, set[str]] = {
            "type": set(map(tidy, listed(options.type_relation))),
            "subclass": set(map(tidy, listed(options.subclass_relation))),
            "value": set(map(tidy, listed(options.value_relations))),
        }
        self.assumed: Counter[str] = Counter()
        """How many facts of each usual name the readers gave their usual meaning."""
        self.found_a_graph = False
        """Whether any of those was in a source that has no situations."""
        self._usual = {} if self.make_a_graph or options.format == 1 else _USUAL

    def __missing__(self, relation: str) -> set[Meaning]:
        label = tidy(relation)
        meanings = {meaning for meaning, labels in self.named.items() if label in labels}
        return self.setdefault(relation, meanings or {"link", *self._usual.get(label, ())})

    @property
    def make_a_graph(self) -> bool:
        return bool(self.named["type"] or self.named["subclass"])

    def check(self) -> None:
        """Refuse a named relation that no source had, which is most likely mistyped."""
        seen = set(map(tidy, self))
        for meaning, labels in self.named.items():
            for label in sorted(labels - seen):
                from difflib import get_close_matches

                near = get_close_matches(label, seen) or sorted(seen)[:_SUGGESTIONS]
                raise UnknownWordError(f"no triple has the {meaning} relation {label!r}", near)
