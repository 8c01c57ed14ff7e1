"""What queries give back: denotations, values and entailments."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from operator import add, ge, gt, le, lt, mul, sub, truediv
from typing import TYPE_CHECKING, Any

from denota.engine.planning.steps import Steps
from denota.engine.questions import Answers, Column, Item
from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.files.resources import import_extra
from denota.files.tables import Table, printable
from denota.wording import counted
from denota.world.browse import labels_of
from denota.world.facts import Facts
from denota.world.names import Codes

if TYPE_CHECKING:
    import polars

_SHOWN = 10
_NO_TYPE = "(no type)"


class Denotation(Set[Any]):
    """A set of ids, or of tuples where there are several variables, in a stable order.

    >>> riders = denota.load_world("example").query("riding(X, horse)")
    >>> "john" in riders, riders.variables
    (True, ('X',))
    """

    def __init__(
        self, formula: str, variables: Iterable[str], answers: Answers, facts: Facts
    ) -> None:
        self.formula, self.variables, self.notes = formula, tuple(variables), answers.notes
        self.plan = answers.plan
        """What ran as joins and what in Prolog. It prints as a table."""
        self._answers, self._facts = answers, facts

    def rows(self, start: int = 0, stop: int | None = None) -> list[tuple[Item, ...]]:
        """Some of the answers, each as a tuple."""
        columns = (column.take(slice(start, stop)) for column in self._answers.columns)
        return list(zip(*columns, strict=True))

    @property
    def sorts(self) -> tuple[str | None, ...]:
        """For each variable: entity, situation, label or number, or None for a rule's own terms."""
        return tuple(column.sort for column in self._answers.columns)

    def entity_codes(self) -> Codes:
        """The members' positions among the world's entities."""
        if len(self.variables) != 1 or (len(self) and self.sorts != ("entity",)):
            raise DenotaError("this needs a formula with one free variable, standing for entities")
        return self._answers.columns[0].codes

    def codes(self, variable: str) -> Codes:
        """A variable's value in each answer, as positions among the world's names of its sort."""
        return self._column(variable).codes

    def count_by(self, *variables: str | None) -> list[tuple[Any, ...]]:
        """How many answers have each type (or, if it is no entity, each value) at some variables.

        Gives `(type, ..., count)`, commonest first. The default is the last variable. An entity of
        two types counts under both.
        """
        columns = [self._column(name or self.variables[-1]) for name in variables or [None]]
        kinds = map(self._kinds, columns)
        counts: Counter[tuple[Item, ...]] = Counter()
        for choices, count in Counter(zip(*kinds, strict=True)).items():
            counts.update(dict.fromkeys(product(*choices), count))
        return sorted(((*kind, n) for kind, n in counts.items()), key=lambda row: (-row[-1], row))

    def table(self, start: int = 0, stop: int | None = None) -> Table:
        """Some of the answers, with each entity's types beside it."""
        header: list[str] = []
        cells: list[Iterable[Item]] = []
        for name, column in zip(self.variables, self._answers.columns, strict=True):
            header.append(name)
            cells.append(column.take(slice(start, stop)))
            if column.sort == "entity":
                header.append(f"{name} type")
                cells.append(map(", ".join, self._types_of(column.codes[start:stop])))
        return Table(header, zip(*cells, strict=True))

    def to_frame(self) -> polars.DataFrame:
        """A Polars data frame with a column for each variable."""
        import polars

        return polars.DataFrame(self._by_variable(), strict=False)

    def to_pandas(self) -> Any:
        """The same as a pandas frame."""
        return import_extra("pandas").DataFrame(self._by_variable())

    def save_csv(self, path: PathName) -> None:
        """Write every answer, as `table` shows it."""
        self.table().save(path, "csv")

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        return {
            "variables": list(self.variables),
            "answers": list(map(list, self.rows(0, limit))),
            "count": len(self),
            "notes": self.notes,
        }

    def __len__(self) -> int:
        return self._answers.count

    def __iter__(self) -> Iterator[Any]:
        columns = self._answers.columns
        return iter(columns[0].take(slice(None)) if len(columns) == 1 else self.rows())

    def __contains__(self, member: object) -> bool:
        return member in self._members

    def __hash__(self) -> int:
        return hash(self._members)

    def __repr__(self) -> str:
        shown = [repr(row[0] if len(row) == 1 else row) for row in self.rows(0, _SHOWN)]
        rest = [f"… {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []
        return "{" + ", ".join(shown + rest) + "}"

    def _repr_html_(self) -> str:
        size = counted(len(self), "answer")
        foot = [size + (f", the first {_SHOWN} shown" if len(self) > _SHOWN else ""), *self.notes]
        notes = Table([foot[0]], [[note] for note in foot[1:]])
        return self.table(0, _SHOWN)._repr_html_() + notes._repr_html_()

    @classmethod
    def _from_iterable(cls, members: Iterable[Any]) -> frozenset[Any]:
        return frozenset(members)

    @cached_property
    def _members(self) -> frozenset[Any]:
        return frozenset(iter(self))

    def _by_variable(self) -> dict[str, list[Item]]:
        pairs = zip(self.variables, self._answers.columns, strict=True)
        return {name: list(column.take(slice(None))) for name, column in pairs}

    def _column(self, variable: str) -> Column:
        if variable not in self.variables:
            known = ", ".join(self.variables)
            raise DenotaError(f"the query has no variable {variable}; it has {known}")
        return self._answers.columns[self.variables.index(variable)]

    def _kinds(self, column: Column) -> Sequence[tuple[Item, ...]]:
        """For each answer, what `count_by` counts it under."""
        if column.sort == "entity":
            return self._types_of(column.codes, (_NO_TYPE,))
        values = column.take(slice(None))
        return list(zip(values if column.sort == "number" else map(str, values)))

    def _types_of(self, codes: Codes, none: tuple[str, ...] = ()) -> list[tuple[str, ...]]:
        types = labels_of(self._facts, "types", codes)
        return [types.get(code, none) for code in codes.tolist()]


def _arithmetic(operation: Callable[[Any, Any], Any]) -> Callable[[Value, Any], Any]:
    return lambda own, other: operation(own.value, getattr(other, "value", other))


def _reflected(operation: Callable[[Any, Any], Any]) -> Callable[[Value, Any], Any]:
    return lambda own, other: operation(other, own.value)


@dataclass(frozen=True, eq=False)
class Value:
    """A sentence's truth value, or a number. It tests, compares and adds up as its `value` does.

    >>> world = denota.load_world("example")
    >>> world.query("|{x | dog(x)}|") / world.query("|{x | dog(x)}|")
    1.0
    """

    value: bool | int | float | str
    """A `str` is a λ-term of a higher type, which denotes no set of entities."""
    notes: list[str]
    formula: str = ""
    plan: Steps | None = None

    __add__, __sub__, __mul__, __truediv__ = map(_arithmetic, (add, sub, mul, truediv))
    __radd__, __rsub__, __rmul__, __rtruediv__ = map(_reflected, (add, sub, mul, truediv))
    __lt__, __le__, __gt__, __ge__ = map(_arithmetic, (lt, le, gt, ge))

    def to_json(self) -> dict[str, Any]:
        return {"value": self.value, "notes": self.notes}

    def __bool__(self) -> bool:
        return bool(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return float(self.value)

    def __neg__(self) -> Any:
        return 0 - self

    def __round__(self, digits: int | None = None) -> Any:
        return round(float(self), digits)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, Value) else other)

    def __hash__(self) -> int:
        return hash(self.value)

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Entailment:
    """Whether everything that satisfies a premise satisfies a conclusion, in one world."""

    support: int
    """How many cases satisfy the premise: entities or tuples, or for sentences, situations."""
    exceptions: Denotation
    notes: list[str]

    @property
    def holds(self) -> bool:
        """Whether there is no exception."""
        return not self.exceptions

    @property
    def share(self) -> float:
        """The share of the premise's cases in which the conclusion holds; 1 if there are none."""
        return 1 - len(self.exceptions) / self.support if self.support else 1.0

    @property
    def counterexample(self) -> Any:
        """The first of the `exceptions`, or None."""
        rows = self.exceptions.rows(0, 1)
        return None if not rows else rows[0][0] if len(rows[0]) == 1 else rows[0]

    def to_json(self) -> dict[str, Any]:
        names = ("holds", "share", "support", "counterexample", "notes")
        return {name: getattr(self, name) for name in names}

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        cases = "situation" if self.exceptions.sorts == ("situation",) else "case"
        if not self.support:
            return f"yes, vacuously: the premise is true in no {cases}"
        met = self.support - len(self.exceptions)
        tally = f"it holds in {met:,} of {counted(self.support, cases)}"
        if self.holds:
            return f"yes: {tally}"
        pairs = zip(self.exceptions.variables, self.exceptions.rows(0, 1)[0], strict=True)
        example = ", ".join(f"{name} = {value}" for name, value in pairs)
        return printable(f"no: {tally} ({self.share:.1%}); counterexample: {example}")
