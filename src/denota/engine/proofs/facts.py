"""A stored fact as the end of a proof, written as a logical form would have it."""

from denota.engine.columns.ordering import in_order
from denota.engine.language.core import Lookup
from denota.engine.proofs.explanation import Explanation
from denota.engine.solving import Solver
from denota.engine.tables import LABELS, SITUATED, STATED, stored_sorts
from denota.engine.terms import Term, fresh
from denota.logic import spelling
from denota.logic.formula import Atom, Word
from denota.logic.show import show

_NAMED = 3


def stated(work: Solver, name: str, args: tuple[Term, ...]) -> Explanation:
    situations = [str(args[-1])] if name.endswith((SITUATED, "situation")) else []
    if name.endswith(SITUATED):
        name, args = name.removesuffix(SITUATED), args[:-1]
    elif name in STATED:
        place = fresh()
        rows = work.solve(Lookup(name + SITUATED, (*args, place)), frozenset({place})).distinct()
        situations = list(
            map(str, work.codes.decode(in_order(rows, [("listed", place)], work.codes)[place]))
        )
    pairs = list(zip(args, stored_sorts(name, len(args)) or (), strict=True))
    ids = tuple(arg for arg, sort in pairs if "entity" in sort and isinstance(arg, str))
    label = next((str(arg) for arg, sort in pairs if sort in LABELS - {"name"}), None)
    shown = [str(arg) for arg, sort in pairs if not (label and sort in LABELS)]
    text = show(
        Atom(spelling.word(label) if label else Word(name), tuple(map(spelling.word, shown)))
    )
    if name not in STATED:
        reason = f"its {name.removeprefix('stated_')} is {label}" if label else "a fact"
        return Explanation(text, True, reason, ids, situations=tuple(situations))
    more = f" and {len(situations) - _NAMED:,} more" if situations[_NAMED:] else ""
    reason = f"stated in {', '.join(situations[:_NAMED])}{more}"
    return Explanation(text, True, reason, ids, (), tuple(situations), (label or name, *shown))
