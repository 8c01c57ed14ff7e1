"""Clauses that Prolog would run without complaint, but that cannot mean what their author meant."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from denota.engine.rules.goals import Builtin, Call, Goal, Lookup, conjuncts, walk
from denota.engine.rules.program import Program
from denota.engine.rules.reading import Clause, Key, arguments_of
from denota.engine.rules.signatures import PRELUDE, Signatures, is_base, is_hook
from denota.engine.terms import Term, Var, subterms, variables_of
from denota.engine.views import PLACES, Need, Sort

_NEVER_AN_ID = {"number", "integer", "float", "string", "compound", "is_list"}
_GIVE_TYPES = {"type", "cooccurs", "isa", "synset_type"}
_TAKE_SYNSETS = {"hypernym", "inherited_hypernym"}


def check_head(clause: Clause, key: Key, signatures: Signatures) -> None:
    """Refuse a head that its body says nothing of, or that is no case of the label it extends."""
    args, entities = arguments_of(clause.head), signatures.lexicon.facts.entities
    if signatures.extends(key) and not all(isinstance(a, Var) or str(a) in entities for a in args):
        raise clause.origin.error(
            f"{key[0]}/{key[1]} is a word of this world, so its rules must be about the world's "
            "entities, and cannot add one. For anything else, choose another name"
        )
    uses = Counter(part for part in subterms((args, clause.body)) if isinstance(part, Var))
    for variable in variables_of(args):
        anonymous = variable.name.startswith("_")
        name = "_" if variable.name.startswith("_#") else variable.name
        if is_hook(key) and variable not in variables_of(clause.body):
            if not (anonymous and variable == args[0] and uses[variable] == 1):
                raise clause.origin.error(
                    f"this {key[0]} is not ground: nothing in its body gives {name} a value", name
                )
        elif uses[variable] == 1 and not anonymous and variable in args:
            unlinked = clause.body != "true" and not set(variables_of(clause.body)) & set(args)
            if (unlinked and key in signatures.worldly) or signatures.extends(key):
                cause = f"{name} appears nowhere else in this clause; write _ for anything at all"
                raise clause.origin.error(cause, name)


def check_body(body: Goal, clause: Clause, signatures: Signatures) -> None:
    """Refuse goals that can only fail because an id is set against something else."""
    sorts = signatures.variable_sorts(body)
    for goal in walk(body):
        with clause.origin.blamed(getattr(goal, "name", None)):
            match goal:
                case Builtin("=") if goal not in conjuncts(body):
                    pass  # in a branch, it may be giving a default
                case Builtin("=" | "==" | "\\=" | "\\==" | "dif", (left, right)):
                    for one, other in ((left, right), (right, left)):
                        _check_ids(one, (other,), sorts, clause, signatures)
                case Builtin("member" | "memberchk", (item, tuple(items))):
                    _check_ids(item, items, sorts, clause, signatures)
                case Builtin(name, (Var() as tested,)) if name in _NEVER_AN_ID:
                    if sorts.get(tested) in PLACES:
                        raise clause.origin.error(
                            f"this is Prolog's {name}/1, which is true of no id; this world has no "
                            f"word {name!r} of one place",
                            name,
                        )
                case Call(_, args):
                    for place, argument in enumerate(args):
                        if isinstance(argument, Var) and sorts.get(argument) in PLACES:
                            signatures.check_holds_ids(goal, place)
    _check_one_sort(body, clause, signatures)


def _check_ids(
    variable: object,
    values: Sequence[object],
    sorts: Mapping[Var, Sort],
    clause: Clause,
    signatures: Signatures,
) -> None:
    if not (isinstance(variable, Var) and sorts.get(variable) in PLACES):
        return
    ids = signatures.lexicon.views.names(sorts[variable])
    for value in values:
        if isinstance(value, int):
            raise clause.origin.error(f"ids are atoms: write '{value}'", str(value))
        if isinstance(value, str) and value not in ids:
            raise clause.origin.error(
                f"{variable.name} is an id, and {value} is none; for a word, write "
                f"{value}({variable.name})",
                value,
            )


def _check_one_sort(body: Goal, clause: Clause, signatures: Signatures) -> None:
    roles: dict[Term, set[str]] = {}
    for goal in conjuncts(body, through_distinct=True):
        if isinstance(goal, Lookup) or (isinstance(goal, Call) and goal.key in PRELUDE):
            for place, sort in enumerate(signatures.goal_sorts(goal)):
                role = str(sort)
                if goal.name in _TAKE_SYNSETS:
                    role = "synset"
                elif goal.name in _GIVE_TYPES and place == 1:
                    role = "type"
                roles.setdefault(goal.args[place], set()).add(role)
    for variable, found in roles.items():
        if isinstance(variable, Var) and {"type", "synset"} <= found:
            cause = "is a type, but links join synsets: start from synset(X, S)"
        elif isinstance(variable, Var) and "entity" in found and found & {"type", "situation"}:
            other = "type" if "type" in found else "situation"
            cause = f"stands for an entity in one goal and a {other} in another"
        else:
            continue
        raise clause.origin.error(f"{variable.name} {cause}", variable.name)


def notes(definitions: Mapping[Key, Sequence[Clause]], program: Program) -> Iterator[str]:
    """What is allowed, so that one file can serve several worlds, but may be a surprise."""
    signatures, lexicon = program.signatures, program.signatures.lexicon
    for key, clauses in definitions.items():
        name, arity = key
        own = clauses and arity and not (is_base(key) or is_hook(key))
        if own and (reading := lexicon.predicate(name, arity)):
            what = f"adds to the world's own word ({lexicon.tally(reading)})"
            if not signatures.extends(key):
                what = f"is not about entities, so it hides the world's word; that is world:{name}"
            yield f"{clauses[0].origin}: {name}/{arity} {what}"
        files = list(dict.fromkeys(c.origin.file.name for c in clauses if c.origin.file.path))
        if own and len(files) > 1:
            yield f"{name}/{arity} is defined in {' and in '.join(files)}; the clauses add up"
    for rule in (rule for rules in program.rules.values() for rule in rules if rule.origin):
        for goal in walk(rule.body):
            if isinstance(goal, Call) and goal.key == ("cooccurs", 2):
                goal = Lookup("type", goal.args)
            if isinstance(goal, Lookup) and goal.sorts and "label" in goal.sorts:
                label = goal.args[goal.sorts.index("label")]
                need = Need(goal.name, len(goal.args), str(label))
                plain = isinstance(label, str) and is_base(need[:2])
                if plain and not lexicon.has(need):
                    reading = lexicon.predicate(str(label), 1) if goal.name == "type" else None
                    hint = f" (as a word, it finds {lexicon.tally(reading)})" if reading else ""
                    yield f"{rule.origin}: this world has no {goal.name} {label!r}{hint}"
