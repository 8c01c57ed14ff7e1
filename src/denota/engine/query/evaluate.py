"""Evaluate a formula in a session, and bring its answers back as sorted columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import orjson

from denota.engine.query import core
from denota.engine.query.atoms import Atoms
from denota.engine.query.core import Node, Slot
from denota.engine.query.encode import MODULE, Encoder
from denota.engine.query.plan import Planner
from denota.engine.query.resolve import resolve
from denota.engine.session import Session
from denota.engine.terms import Literal, Term
from denota.engine.views import Sort
from denota.errors import LimitError
from denota.logic.formula import Expression, Variable
from denota.world.browse import situation_code, without_repeats
from denota.world.names import Codes, Names

MOST_ANSWERS = 10_000_000

Item = str | int | float


@dataclass(frozen=True, eq=False)
class Column:
    """One variable's value in each answer, as codes into the world's names or a list of its own."""

    sort: Sort | None
    codes: Codes
    values: Names | list[Item]

    def take(self, rows: slice) -> Sequence[Item]:
        if isinstance(self.values, Names):
            return self.values.take(self.codes[rows])
        return [self.values[code] for code in self.codes[rows].tolist()]


@dataclass(frozen=True, eq=False)
class Answers:
    count: int
    """For a sentence, 1 if it is true."""
    columns: list[Column]
    notes: list[str]


def evaluate(
    session: Session,
    formula: Expression,
    variables: Sequence[Variable],
    situation: str | None = None,
    first_only: bool = False,
) -> Answers:
    """The values of `variables`, which are all that is free, under which the formula is true."""
    code = None if situation is None else situation_code(session.views.facts, situation)
    atoms = Atoms(session, code)
    node, slots = resolve(formula, variables, atoms)
    return _answers(session, node, slots, list(atoms.notes), first_only)


def situations_where(session: Session, sentence: Expression) -> Answers:
    situation = Slot("S", "situation")
    atoms = Atoms(session, situation)
    node, _ = resolve(sentence, [], atoms)
    return _answers(session, node, [situation], list(atoms.notes), first_only=False)


def _answers(
    session: Session, node: Node, slots: list[Slot], notes: list[str], first_only: bool
) -> Answers:
    if isinstance(node, core.Constant) and not slots:
        return Answers(int(node.value), [], notes)
    plan = Planner(session.views.facts).plan(node, slots)
    derived = core.derived_in(plan)
    encoder = Encoder(session.views, as_atoms=bool(derived))
    most = 1 if first_only or not slots else MOST_ANSWERS + 1
    question = f"{encoder.variables(slots)},{encoder.formula(plan, {})},{most}"
    steps = [b"unload(query:_/_)", *encoder.loads]
    if derived:
        needs = set().union(*(session.program.needs(atom.goal) for atom in derived))
        count, values = session.ask(
            [*steps, f"values({MODULE},{question})".encode()], needs
        ).result.args
    else:
        integers, count = session.ask([*steps, f"codes({question})".encode()])
        values = np.array(orjson.loads(b"[%s]" % integers), np.int32)
    if count > MOST_ANSWERS:
        raise LimitError(
            f"this query has more than {MOST_ANSWERS:,} answers; are its variables all linked?"
        )
    if not slots:
        return Answers(count, [], notes)
    build = _named_column if derived else _coded_column
    columns = [build(session, s.sort, values[n :: len(slots)]) for n, s in enumerate(slots)]
    table = np.array([column.codes for column in columns])
    table = without_repeats(table[:, np.lexsort(table[::-1])])
    columns = [Column(c.sort, codes, c.values) for c, codes in zip(columns, table, strict=True)]
    return Answers(table.shape[1], columns, notes)


def _coded_column(session: Session, sort: Sort | None, codes: Codes) -> Column:
    if sort and sort != "number":
        return Column(sort, codes, session.views.names(sort))
    numbers, places = np.unique(codes, return_inverse=True)
    return Column(sort, places.astype(np.int32), numbers.tolist())


def _named_column(session: Session, sort: Sort | None, terms: Sequence[Term]) -> Column:
    if sort != "number" and all(isinstance(term, str) for term in terms):
        names = session.views.names(sort or "entity")
        if (codes := names.codes(list(map(str, terms)))) is not None:
            return Column(sort or "entity", codes, names)
    items = [_item(term) for term in terms]
    distinct = sorted(set(items), key=lambda item: (isinstance(item, str), item))
    places = {item: place for place, item in enumerate(distinct)}
    return Column(None, np.array([places[item] for item in items], np.int32), distinct)


def _item(term: Term) -> Item:
    if isinstance(term, Literal):
        try:
            return int(term.text) if term.text.lstrip("-").isdecimal() else float(term.text)
        except ValueError:  # a fraction, or infinity
            return term.text
    assert isinstance(term, str | int)
    return term
