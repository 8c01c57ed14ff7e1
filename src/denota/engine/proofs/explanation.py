"""The tree that a proof is given as."""

from __future__ import annotations

import html
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from denota.files.tables import printable
from denota.wording import branches


@dataclass(frozen=True, repr=False)
class Explanation:
    """A claim, its truth value, the reason for it, and the claims that it rests on.

    >>> denota.load_world("example").why("black(fido)")
    black(fido)  [false: not stated]
    """

    text: str
    value: bool
    reason: str = ""
    entities: tuple[str, ...] = ()
    """The ids that the claim names."""
    children: tuple[Explanation, ...] = ()
    situations: tuple[str, ...] = ()
    """For a fact, those that state it."""
    fact: tuple[str, ...] | None = None
    """For an attribute or a relation, its label and then its ids."""
    source: tuple[str, int] | None = None
    """For a rule, its file and line."""
    role: str = ""
    """What `chosen` are: a `witness`, a `counterexample` or a set's `members`."""
    chosen: tuple[str, ...] = ()

    def walk(self) -> Iterator[Explanation]:
        """This claim and all those under it."""
        yield self
        for child in self.children:
            yield from child.walk()

    def to_json(self) -> dict[str, Any]:
        """The tree as plain lists and dictionaries."""
        own = {name: list(v) if isinstance(v, tuple) else v for name, v in vars(self).items()}
        return own | {"children": [child.to_json() for child in self.children]}

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"

    def _lines(self) -> Iterator[str]:
        reason = f": {self.reason}" if self.reason else ""
        yield printable(f"{self.text}  [{str(self.value).lower()}{reason}]")
        yield from branches([child._lines() for child in self.children])
