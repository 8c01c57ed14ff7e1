"""About how many answers a simple goal has for each row that it is given. No fact is read."""

from denota.engine.language.core import Call, Equal, Goal, Lookup, Prolog, Variables
from denota.engine.language.program import Program
from denota.engine.rules import sandbox
from denota.engine.tables import LABELS, Tables
from denota.engine.terms import Compound, Var, name_of, variables_of

TEST = 0.5
COMPUTED = 1.01  # after the tests, and before any goal that multiplies the rows
_SEVERAL = 2.0


def fanout(goal: Goal, bound: Variables, program: Program, tables: Tables) -> float:
    is_test = goal.variables <= bound
    match goal:
        case Lookup():
            return min(_of_lookup(goal, bound, tables), 0.99 if is_test else float("inf"))
        case Equal(sides) if not is_test and not all(map(variables_of, sides)):
            return 0.0  # a constant costs nothing, and may select much
        case Equal() if not is_test:
            return COMPUTED
        case _ if is_test:
            return TEST
        case Call(reads="new"):
            return 1.0
        case Call(key, args):  # a constant starts a recursion, but may select much of a table
            starts = program.is_recursive(key) and any(not isinstance(arg, Var) for arg in args)
            is_given = starts or bound & goal.variables
            return _SEVERAL if is_given else float(len(tables.facts.entities))
        case Prolog(Compound("member", (_, tuple(items)))):
            return float(len(items))
        case Prolog(key=key) if key and program.signature(key).is_table:
            facts = program.names.predicates[key].clauses
            return 1.0 if bound & goal.variables else float(len(facts))
        case Prolog(term) if name_of(term) in sandbox.FUNCTIONS:
            return COMPUTED if goal.safe else COMPUTED**2  # a count may yet rule a division out
    return _SEVERAL


def _of_lookup(goal: Lookup, bound: Variables, tables: Tables) -> float:
    source, facts = goal.source, tables.facts
    size = float(tables.size(source))
    kinds = {"situation": len(facts.situations), "sense": size, "noun": size, "number": 100}
    # A few labels have most of the facts, and those are the ones that rows mostly hold.
    kinds |= dict.fromkeys(LABELS, len(facts.labels) ** 0.5)
    shares = [
        max(1.0, kinds.get(sort, len(facts.entities)))
        for place, (arg, sort) in enumerate(zip(goal.args, source.sorts, strict=True))
        if bound.issuperset(variables_of(arg))
        and not (source.label and place == source.label_place)
    ]
    # Facts cluster, so a second known argument says less than chance would have it.
    return size / max(shares, default=1) * TEST ** len(shares[1:])
