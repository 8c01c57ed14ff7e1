"""Labels that are put together only when they are read.

Half a million labels such as `on(-,building)` are made of some thousands of pieces. Spelling and
sorting them all took 0.3 s, where the rest of the work took 0.6 s.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.space.matrices import Indices


class Pieced(Sequence[str]):
    """A list of labels. Label N is the `pieces` that column N of `choices` names, joined."""

    def __init__(self, pieces: list[str], choices: Indices) -> None:
        self.pieces, self.choices = pieces, choices

    @cached_property
    def texts(self) -> list[str]:
        places = np.array(self.pieces, object).take(self.choices, mode="clip")
        return list(map("".join, zip(*places.tolist(), strict=True)))

    def __len__(self) -> int:
        return len(self.choices[0])

    def __getitem__(self, place: Any) -> Any:
        return self.texts[place]

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts)

    def __eq__(self, other: object) -> bool:
        return self.texts == (other.texts if isinstance(other, Pieced) else other)

    def __repr__(self) -> str:
        return repr(self.texts)


def spelt(labels: Sequence[str]) -> list[str]:
    if isinstance(labels, Pieced):
        return labels.texts
    return labels if isinstance(labels, list) else list(labels)


def merged(lists: Sequence[Sequence[str]]) -> tuple[Sequence[str], list[NDArray[np.int32]]]:
    """The labels of some sorted lists, sorted and each once, and where each list's labels went."""
    if len(filled := [labels for labels in lists if labels]) < 2:
        places = [np.arange(len(labels), dtype=np.int32) for labels in lists]
        return filled[0] if filled else [], places
    texts = list(chain(*filled))
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__))
    ordered = np.array(texts, object).take(order)
    is_new = np.append(True, ordered[1:] != ordered[:-1])
    ranks = np.empty(len(texts), np.int32)
    ranks[order] = np.cumsum(is_new) - 1
    return ordered[is_new].tolist(), np.split(ranks, np.cumsum(list(map(len, lists)))[:-1])


def as_members(name: str, labels: Sequence[str]) -> dict[str, Any]:
    """What an archive holds of some labels."""
    if isinstance(labels, Pieced):
        return {f"{name}_pieces": labels.pieces, f"{name}_choices": labels.choices}
    return {name: labels}


def from_members(name: str, members: Mapping[str, Any]) -> Sequence[str]:
    if f"{name}_pieces" in iter(members):  # a plain `in` could read the member
        return Pieced(members[f"{name}_pieces"], members[f"{name}_choices"])
    labels: list[str] = members[name]
    return labels
