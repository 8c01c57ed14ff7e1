"""The answers of the predicates that make a space, rule by rule."""

from collections.abc import Iterator, Sequence

from denota.engine.columns.labels import sorted_labels
from denota.engine.columns.rows import Rows
from denota.engine.language import core
from denota.engine.language.core import Call, Goal, Key
from denota.engine.language.meaning import Meaning
from denota.engine.language.program import Program
from denota.engine.rules.reading import Origin, blamed
from denota.engine.solving import Solver
from denota.engine.terms import Term, Var, arguments_of, variables_of
from denota.world.columns import Column


def hook_parts(program: Program, name: str, arity: int) -> list[Key]:
    """Each file's share of a hook."""
    if name == "target":
        program.load_default_target()
    return program.names.shares(name, arity)


def hook_call(program: Program, key: Key, args: tuple[Term, ...]) -> Goal:
    """One goal that says that the hook holds of `args`."""
    meaning = Meaning(program, program.names.predicates[key].origin, [])
    return meaning.scope(Call(key, args), {}, None, wanted=variables_of(args))


def hook_rules(program: Program, key: Key, args: Sequence[Term]) -> Iterator[tuple[Goal, Origin]]:
    """Goals that together say that the hook holds of `args`."""
    signature, origin = program.signature(key), program.names.predicates[key].origin
    if signature.group or not signature.is_set:
        yield hook_call(program, key, tuple(args)), origin
        return
    for rule in program.rules(key):
        written = arguments_of(rule.clause.head) if rule.clause else rule.args
        # A witness that is taken apart as it was written need never be built.
        pairs = zip(args, rule.args, written, strict=True)
        same = (core.equal(arg, own if isinstance(arg, Var) else term) for arg, own, term in pairs)
        yield core.both(rule.body, *same), rule.clause.origin if rule.clause else origin


def answers_of(work: Solver, key: Key, args: Sequence[Term]) -> Iterator[tuple[Rows, Origin]]:
    wanted = variables_of(tuple(args))
    for goal, origin in hook_rules(work.program, key, args):
        for variable in work.program.binding.lacking(goal, core.NONE, wanted)[:1]:
            name = "_" if variable in wanted else variable.written
            raise origin.error(f"this {key.name} is not ground: nothing gives {name} a value", name)
        with blamed(origin), work.steps.timed(f"{key.name} at {origin}") as step:
            rows = work.solve(goal, frozenset(wanted))
            step.rows += rows.count
        yield rows, origin


def coded_labels(work: Solver, column: Column) -> tuple[Sequence[str], Column]:
    """The sorted labels of a column's terms, and each row's place among them."""
    return sorted_labels(column, work.codes, work.spell)
