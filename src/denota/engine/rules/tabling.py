"""Which predicates to table, so that recursion ends on cyclic data."""

from collections.abc import Iterator, Mapping, Sequence

from denota.engine.rules.goals import Builtin, Call, Goal, subgoals, walk
from denota.engine.rules.reading import Clause, Key, arguments_of
from denota.engine.rules.signatures import Signatures
from denota.engine.terms import Term

Modes = Mapping[Key, tuple[Term, ...] | None]


def what_to_table(
    definitions: Mapping[Key, Sequence[Clause]],
    bodies: Mapping[Key, Sequence[Goal]],
    declared: Modes,
    signatures: Signatures,
) -> tuple[Modes, list[str]]:
    """The predicates to table, and a note on each recursion that has to run as plain Prolog.

    A negation, an aggregate or a cut would read a table that is still being filled, and give
    wrong answers. Untabled, such a rule is right wherever it ends.
    """
    tabled = {key: None for key in definitions if signatures.recursive(key)} | dict(declared)
    notes = []
    for key, goals in bodies.items():
        for clause, body in zip(definitions[key], goals, strict=True):
            for call in _non_monotonic_calls(body):
                if not signatures.in_one_cycle(key, call):
                    continue
                cycle = signatures.cycle_of(key)
                fault = f"{key[0]}/{key[1]} depends on itself through a negation, aggregate or cut"
                if call == signatures.call(key, arguments_of(clause.head), None):
                    raise clause.origin.error(f"{fault}, with the same arguments")
                if cycle & declared.keys():
                    raise clause.origin.error(f"{fault}, so it cannot be tabled")
                tabled = {other: modes for other, modes in tabled.items() if other not in cycle}
                if key in signatures.worldly:
                    notes.append(f"{clause.origin}: {fault}, so it may not end on cyclic data")
    return tabled, notes


def _non_monotonic_calls(goal: Goal) -> Iterator[Call]:
    parts = subgoals(goal)
    name = goal.name if isinstance(goal, Builtin) else ";"
    sealed = len(parts) if name not in (",", ";", "->", "*->") else int("->" in name)
    if name == "," and Builtin("!", ()) in walk(parts[1]):
        sealed = 1
    for part in parts[:sealed]:
        yield from (inner for inner in walk(part) if isinstance(inner, Call))
    for part in parts[sealed:]:
        yield from _non_monotonic_calls(part)
