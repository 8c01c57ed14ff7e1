"""Worlds of format 1, which did not record the senses that they assumed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from denota.world.columns import among, pairs
from denota.world.facts import Facts, Table
from denota.world.statements import first_senses, own_types
from denota.world.summary import FIRST_SENSES


def from_format_1(facts: Facts) -> Facts:
    """The same world under the same digest, with an `assumed` table worked out on first use."""
    return Facts(_WithAssumed(facts), facts.digest, facts.summary)


class _WithAssumed(Mapping[str, Any]):
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def __getitem__(self, name: str) -> Any:
        return self._assumed if name == "assumed" else self._facts.members[name]

    def __contains__(self, name: object) -> bool:
        return name == "assumed" or name in self._facts.members

    def __iter__(self) -> Iterator[str]:
        return iter(["assumed", *self._facts.members])

    def __len__(self) -> int:
        return 1 + len(self._facts.members)

    @cached_property
    def _assumed(self) -> Table:
        """The senses that must have been assumed. Any other counts as stated, as it did then.

        The summary counts the types that were given their first sense. If that is every type
        that has its first, all those were assumed. Otherwise the only sure sign is a synset
        without the type that it is named after, such as `child.n.01` of a `kid`.
        """
        facts = self._facts
        types, synsets = facts.table("types"), facts.table("synsets")
        count = facts.summary.get("kept", {}).get(FIRST_SENSES, 0)
        if not count and facts.summary.get("files"):  # a sample has neither
            return synsets[:, :0]
        firsts, senses = pairs(first_senses(facts), types[1]), pairs(*synsets)
        if count == among(firsts, senses).sum():
            return synsets[:, among(senses, np.sort(firsts))]
        return synsets[:, ~among(pairs(own_types(facts), synsets[1]), pairs(*types))]
