"""What ran, where, and with how many rows and seconds: the report that `--plan` shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from time import perf_counter
from typing import Any

from denota.engine.language import core
from denota.engine.language.core import (
    Aggregate,
    Call,
    Closure,
    Equal,
    First,
    Goal,
    Lookup,
    Not,
    Or,
)
from denota.engine.terms import Compound, compound, shown
from denota.files.tables import Table


@dataclass
class Step:
    text: str
    depth: int
    ran: str = "join"
    """`join` or `Prolog`."""
    rows: int = 0
    seconds: float = 0.0
    """Those of the steps under it are included."""
    calls: int = 0
    """How many distinct tuples Prolog was given."""


class Steps:
    """The steps of a query or a space in the order that they ran. It prints as a table.

    >>> denota.load_world("example").query("dog(X)").plan.to_json()[0]["ran"]
    'Prolog'
    """

    def __init__(self) -> None:
        self._steps: dict[object, Step] = {}

    def to_json(self) -> list[dict[str, Any]]:
        """Each step's `text`, `depth`, where it `ran`, `rows`, `seconds` and `calls` of Prolog."""
        return [asdict(step) for step in self._steps.values()]

    def __repr__(self) -> str:
        rows = (
            (
                "· " * s.depth + s.text,
                f"{s.ran} × {s.calls:,}" if s.calls > 1 else s.ran,
                s.rows,
                round(s.seconds * 1000),
            )
            for s in self._steps.values()
        )
        return repr(Table(["step", "ran as", "rows", "ms"], rows))


class Recorder(Steps):
    def __init__(self) -> None:
        super().__init__()
        self._open: list[Step] = []

    @contextmanager
    def timed(self, what: Goal | str) -> Iterator[Step]:
        """A goal that runs again, in a later round or on another piece, adds to its step."""
        if what not in self._steps:
            self._steps[what] = Step(
                what if isinstance(what, str) else _described(what), len(self._open)
            )
        self._open.append(step := self._steps[what])
        start = perf_counter()
        try:
            yield step
        finally:
            self._open.pop().seconds += perf_counter() - start

    def note_prolog(self, calls: int) -> None:
        """Mark the step that is running as Prolog's."""
        for step in self._open[-1:]:
            step.ran, step.calls = "Prolog", step.calls + calls


def _described(goal: Goal) -> str:
    def names(variables: Any) -> str:
        return ", ".join(sorted(variable.written for variable in variables))

    each = f", for each {names(inputs)}" if (inputs := getattr(goal, "inputs", None)) else ""
    match goal:
        case Lookup(name, args) | Call(core.Key(name), args):
            return shown(compound(name, *args))
        case Equal(args):
            return shown(Compound("=", args))
        case core.Prolog(term):
            return shown(term)
        case Or(_, parts):
            return ("any of" if len(parts) > 1 else "some" if parts else "nothing") + each
        case Not():
            return "not" + each
        case Aggregate():
            return goal.function.replace("bag", "list") + each
        case First():
            return "first" + each
        case Closure(start, end):
            return f"closure from {start.written} to {end.written}"
    return "all of it, as there are few facts"
