"""Which predicates call which, and so which are defined together."""

from collections.abc import Iterable, Iterator, Mapping

from denota.engine.language.core import Key

Calls = Mapping[Key, Iterable[Key]]


def groups(calls: Calls) -> Iterator[list[Key]]:
    """Predicates that call each other, each group after those that it calls (Kosaraju's way)."""
    callers: dict[Key, list[Key]] = {key: [] for key in calls}
    for key, called in calls.items():
        for other in filter(callers.__contains__, called):
            callers[other].append(key)
    seen: set[Key] = set()
    for start in reversed(reached(calls, callers)):
        if group := _depth_first(start, calls, seen):
            yield group


def reached(starts: Iterable[Key], calls: Calls) -> list[Key]:
    """These predicates and all that they call, each after those that it calls."""
    seen: set[Key] = set()
    return [key for start in starts for key in _depth_first(start, calls, seen)]


def _depth_first(start: Key, calls: Calls, seen: set[Key]) -> list[Key]:
    found, path = [], [(start, iter([start]))]
    while path:
        unseen = next((key for key in path[-1][1] if key in calls and key not in seen), None)
        if unseen is None:
            found.append(path.pop()[0])
        else:
            seen.add(unseen)
            path.append((unseen, iter(calls[unseen])))
    return found[:-1]
