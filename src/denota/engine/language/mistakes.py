"""Clauses that Prolog would run without complaint, but that cannot mean what their author meant."""

from denota.engine.language import core
from denota.engine.language.core import Call, First, Goal, Not, Written, both
from denota.engine.language.drafts import Stored
from denota.engine.language.names import Predicate
from denota.engine.language.signatures import Signature
from denota.engine.language.sorts import ENTITY, IDS, NUMBER, OPEN, Sorting, Sorts, is_firm
from denota.engine.rules import sandbox
from denota.engine.rules.reading import Clause, Origin
from denota.engine.tables import LABELS
from denota.engine.terms import Compound, Term, Var, arguments_of, name_of, variables_of
from denota.errors import DenotaError
from denota.world.facts import Facts
from denota.world.labels import tidy

_NEVER_OF_AN_ID = {"number", "integer", "float", "string", "compound", "is_list"}


def check_head(clause: Clause, predicate: Predicate, signature: Signature, facts: Facts) -> None:
    """Refuse a head that its body says nothing of, or that is no case of the word it extends."""
    args, used = arguments_of(clause.head), set(variables_of(clause.body))
    for arg, sorts in zip(args, signature.sorts, strict=True):
        if not isinstance(arg, Var):
            if predicate.extends and sorts == ENTITY and str(arg) not in facts.entities:
                raise clause.origin.error(
                    f"{predicate.key} is a word of this world, so its rules must be about the "
                    "world's entities, and cannot add one. For anything else, choose another name"
                )
        elif signature.worldly and used and used.isdisjoint(args) and arg.written[0] != "_":
            cause = f"{arg.name} appears nowhere else in this clause; write _ for anything at all"
            if args.count(arg) == 1:
                raise clause.origin.error(cause, arg.name)


def check_recursion(clause: Clause, draft: Goal, signature: Signature) -> None:
    """Refuse recursion that has no one meaning."""
    args, origin = arguments_of(clause.head), clause.origin
    links_entities = len(args) > 1 and all(sorts == ENTITY for sorts in signature.sorts)
    for part in core.walk(draft) if signature.group else ():
        match part:
            case Not() if any(_is_call_of(goal, clause.head) for goal in core.walk(part)):
                raise origin.error("this rule depends on itself through a negation")
            case Written("!", First(_, before)) if links_entities and origin.file.format > 1:
                found = both(*(g for g in core.conjuncts(before) if isinstance(g, Stored | Call)))
                others = (
                    found.variables.difference(args[:1]) if core.conjuncts(before) else args[:1]
                )
                for chosen in (arg for arg in args[1:] if isinstance(arg, Var) and arg in others):
                    raise origin.error(
                        f"this cut keeps one {chosen.written} and hides the others from the "
                        "recursion; drop the cut, since recursion ends without it",
                        "!",
                    )


def check_maximum(parts: list[Goal], earlier: core.Variables, origin: Origin) -> None:
    """`aggregate_all(max(N), p(X, N), M), p(X, M)` may mean for all X or for each."""
    for place, part in enumerate(parts):
        match part:
            case Written(Compound("aggregate_all", (Compound("max" | "min"), _, Var() as most))):
                inputs = getattr(core.conjuncts(part)[0], "inputs", core.NONE)
                unbound = inputs - earlier - both(*parts[:place]).variables
                for later in (later.variables for later in parts[place + 1 :]):
                    if most in later and unbound & later:
                        name = min(unbound & later).written
                        raise origin.error(
                            f"is this over every {name}, or for each? For every {name}, give it "
                            "another name inside the aggregate; for each, bind it in an earlier "
                            "goal",
                            "aggregate_all",
                        )


def check_table(table: Predicate, place: int, listed: Sorts, due: Sorts) -> None:
    """Refuse a list of facts that can never meet the ids or labels that it is set against."""
    for clause in table.clauses if is_firm(due) and due <= IDS | LABELS else ():
        constant = arguments_of(clause.head)[place]
        if listed == NUMBER:
            cause = f"ids and labels are atoms: write '{constant}'"
        elif due <= IDS and listed <= OPEN:
            cause = f"{table.key} lists words such as {constant}, and is asked about ids here"
        elif due <= LABELS and isinstance(constant, str) and tidy(constant) != constant:
            cause = f"labels are in lower case: write {tidy(constant)}"
        else:
            continue
        raise clause.origin.error(cause, str(constant))


def check_ids(goal: Term, known: Sorting) -> None:
    """Refuse one of Prolog's predicates that takes an id for a number, or for any other term."""
    name, args = name_of(goal), arguments_of(goal)
    ids = [v for v in variables_of(args[name == "is" :]) if known.get(v) == ENTITY]
    if ids and name in _NEVER_OF_AN_ID and ids[0] in args:
        raise DenotaError(
            f"this is Prolog's {name}/1, which is true of no id; this world has no word "
            f"{name!r} of one place"
        )
    if ids and name in ("is", *sandbox.COMPARISONS):
        raise DenotaError(
            f"{ids[0].written} stands for ids, which are no numbers even if they look like "
            "them; a world states a number as in age(fido) = 7"
        )


def _is_call_of(goal: Goal, head: Term) -> bool:
    return isinstance(goal, Call) and Compound(goal.key.name, goal.args) == head
