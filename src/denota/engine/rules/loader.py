"""From rule files to a program: read, expand, check and table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from denota.engine.lexicon import Lexicon
from denota.engine.rules.binding import Binding, domain_goal
from denota.engine.rules.expansion import Expansion
from denota.engine.rules.files import RuleFile
from denota.engine.rules.goals import (
    Builtin,
    Call,
    Goal,
    Lookup,
    Rule,
    Written,
    goal_variables,
    joined,
    subgoals,
    walk,
)
from denota.engine.rules.program import Program
from denota.engine.rules.reading import Clause, Key, Source, arguments_of, key_of, read_source
from denota.engine.rules.signatures import PRELUDE, Signatures, is_base, is_hook
from denota.engine.terms import Compound, Var, compound, map_atoms, subterms, variables_of
from denota.engine.views import PLACES, Need, Sort
from denota.engine.worker import Worker
from denota.files import read_text
from denota.resources import PROLOG
from denota.world import wordnet
from denota.world.labels import synset_type, tidy

_SITUATION = Var("S#")
_NOT_DEFINABLE = {",", ";", "->", "*->", "|", "\\+", ":", ":-", ".", "=>", "!", "true", "fail"}


def load_program(files: Iterable[RuleFile], lexicon: Lexicon, worker: Worker) -> Program:
    prelude = _own_clauses("prelude.pl", worker)
    default_target = _own_clauses("default_target.pl", worker)
    source = read_source(files, worker)
    source.clauses = [_with_labels_tidied(clause, lexicon) for clause in source.clauses]
    definitions, links = _definitions(source, lexicon)
    for clause in prelude + ([] if definitions.get(("target", 2)) else default_target):
        definitions.setdefault(_head_key(clause), []).append(clause)

    signatures = Signatures(definitions, lexicon, worker)
    while signatures.learn(
        {key: [Expansion(c, signatures, None).body for c in cs] for key, cs in definitions.items()}
    ):
        pass

    program = Program(tuple(source.files.values()), signatures, links=links, imports=source.imports)
    for key, clauses in definitions.items():
        for situation in (None, _SITUATION) if key in signatures.worldly else (None,):
            _add_predicate(program, key, clauses, situation, source)
    for number, directive in enumerate(source.directives):
        head, body = Call(f"directive {number}", ()), Expansion(directive, signatures, None).body
        _add(program, head.key, (), [Rule(head, body, head.name, directive.origin)])
        program.directives.append(head.key)
    parts = (part for clause in source.clauses for part in subterms((clause.head, clause.body)))
    program.atoms = {part for part in parts if isinstance(part, str)}
    notes = *_extended_labels(definitions, lexicon), *_absent_labels(program, lexicon)
    program.notes = list(dict.fromkeys(notes))
    return program


def _own_clauses(name: str, worker: Worker) -> list[Clause]:
    return read_source([RuleFile(name, read_text(PROLOG / name))], worker).clauses


def _with_labels_tidied(clause: Clause, lexicon: Lexicon) -> Clause:
    """`'on top of'` is the label on_top_of wherever it stands, in a list of labels too."""

    def tidied(atom: str) -> str:
        facts, label = lexicon.facts, tidy(atom)
        spaced = label != atom.lower() and "_" in label and label in facts.labels
        return (
            label
            if spaced and atom not in facts.entities and atom not in facts.situations
            else atom
        )

    return replace(clause, head=map_atoms(clause.head, tidied), body=map_atoms(clause.body, tidied))


def _head_key(clause: Clause) -> Key:
    key = key_of(clause.head)
    if key is None or key[0] in _NOT_DEFINABLE:
        raise clause.origin.error("a clause must start with a predicate, as in rider(X) :- ...")
    return key


def _definitions(
    source: Source, lexicon: Lexicon
) -> tuple[dict[Key, list[Clause]], list[tuple[str, str]]]:
    definitions: dict[Key, list[Clause]] = {}
    links: dict[tuple[str, str], None] = {}
    declared = [(key, origin, None) for key, origin in source.dynamic if key != ("hypernym", 2)]
    for key, origin, clause in [*declared, *((_head_key(c), c.origin, c) for c in source.clauses)]:
        if clause and key == ("hypernym", 2):
            links |= dict.fromkeys(_links(clause, lexicon))
        elif is_base(key):
            raise origin.error(
                f"{key[0]}/{key[1]} is one of Denota's base predicates, and rules cannot change it"
            )
        elif key[0] in ("feature", "situation_feature") and key[1] != 2 and clause:
            raise origin.error(f"{key[0]} takes two arguments: what it is true of, and a dimension")
        else:
            definitions.setdefault(key, []).extend([clause] if clause else [])
    return definitions, list(links)


def _links(clause: Clause, lexicon: Lexicon) -> list[tuple[str, str]]:
    """A user's link. A plain word stands for its first sense and, below, the world's others."""
    match clause.head, clause.body:
        case Compound(_, (str(lower), str(upper))), "true":
            lower, upper = tidy(lower), tidy(upper)
        case _:
            raise clause.origin.error("a link is a fact about two nouns: hypernym(dog, pet).")
    senses = lexicon.views.senses
    below = [] if synset_type(lower) else wordnet.senses(lower)[:1] + senses.get(lower, [])
    parent = next(iter(wordnet.senses(upper) or senses.get(upper, [])), upper)
    return [(child, parent) for child in below or [lower] if parent not in wordnet.parents(child)]


def _add_predicate(
    program: Program, key: Key, clauses: list[Clause], situation: Var | None, source: Source
) -> None:
    signatures = program.signatures
    general = signatures.call(key, tuple(Var(f"A{n}") for n in range(key[1])), situation)
    sorts = signatures.goal_sorts(general)
    rules = [_rule(clause, key, signatures, situation) for clause in clauses]
    if key in source.table_modes or (signatures.recursive(key) and _can_table(key, rules, program)):
        modes = source.table_modes.get(key)
        program.tables[general.key] = (
            compound(general.name, *modes, *general.args[key[1] :])
            if modes
            else compound("/", *general.key)
        )

    # Each file's share of a hook stands alone: it is cached alone, and its cuts stay in it.
    shares: dict[str, list[Rule]] = {}
    for clause, rule in zip(clauses, rules, strict=True):
        shares.setdefault(clause.origin.file.name if is_hook(key) else "", []).append(rule)
    callers = []
    for file, share in shares.items():
        cuts = any(goal == Builtin("!", ()) for rule in share for goal in walk(rule.body))
        subject, sort = (general.args[0], sorts[0]) if key[1] else (None, None)
        # With its subject unbound, a cut would keep the first entity and drop all the others.
        guarded = cuts and sort in PLACES
        if not (guarded or is_hook(key)):
            callers += share
            continue
        inner = Call(f"{general.name} in {file}", general.args)
        _add(program, inner.key, sorts, [_renamed(rule, inner.name) for rule in share])
        guard: Goal = Builtin("true", ())
        if guarded and isinstance(subject, Var) and sort:
            guard = domain_goal(subject, sort, situation)
        callers.append(Rule(general, joined(",", [guard, inner]), general.name, None))
        if is_hook(key) and situation is None:
            entry = Call(f"{general.name} of {file}", general.args)
            body = callers[-1].body
            _add(program, entry.key, sorts, [Rule(entry, body, entry.name, None)])
            program.hooks.setdefault(key[0], []).append(entry.key)
            program.pieces[entry.key] = [entry.key] if cuts else []
            for number, rule in enumerate([] if cuts else share):
                piece = _renamed(rule, f"{entry.name} {number}")
                _add(program, piece.head.key, sorts, [piece])
                program.pieces[entry.key].append(piece.head.key)
    _add(program, general.key, sorts, callers)


def _add(program: Program, key: Key, sorts: tuple[Sort | None, ...], rules: list[Rule]) -> None:
    program.rules[key], program.sorts[key] = rules, sorts


def _renamed(rule: Rule, name: str) -> Rule:
    return replace(rule, head=Call(name, rule.head.args))


def _rule(clause: Clause, key: Key, signatures: Signatures, situation: Var | None) -> Rule:
    sorts = signatures.sorts[key]
    with clause.origin.blamed():
        pairs = zip(arguments_of(clause.head), sorts, strict=True)
        args = tuple(signatures.constant(a, sort if sort in PLACES else None) for a, sort in pairs)
    body = Expansion(clause, signatures, situation).body
    if is_hook(key):
        for variable in variables_of(args):
            if variable not in goal_variables(body):
                name = "_" if variable.name.startswith("_#") else variable.name
                raise clause.origin.error(
                    f"this {key[0]} is not ground: nothing in its body gives {name} a value", name
                )
    ranging: dict[Var, Sort] = {
        arg: sort
        for arg, sort in zip(args, sorts, strict=True)
        if isinstance(arg, Var) and sort and sort in PLACES
    }
    bound = {_SITUATION} if key in signatures.worldly else set(variables_of(args))
    if key not in PRELUDE:
        places = {v for v, sort in signatures.variable_sorts(body).items() if sort in PLACES}
        binding = Binding(ranging, None if signatures.trust else places, situation, clause.origin)
        body = binding.checked(body, bound)
    # `thing(X).` is true of every entity, not of an unbound variable.
    loose = [variable for variable in ranging if variable not in bound]
    if key not in PRELUDE and loose:
        body = joined(",", [body, *(domain_goal(v, ranging[v], situation) for v in loose)])
    _check_ids_are_atoms(body, signatures, clause)
    return Rule(signatures.call(key, args, situation), body, clause.head, clause.origin)


def _check_ids_are_atoms(body: Goal, signatures: Signatures, clause: Clause) -> None:
    sorts = signatures.variable_sorts(body)
    for goal in walk(body):
        match goal:
            case Builtin("=" | "==" | "\\=" | "\\==", (Var() as variable, int(number))) if (
                sorts.get(variable) in PLACES
            ):
                raise clause.origin.error(f"ids are atoms: write '{number}'", str(number))
            case Call(_, args):
                for place, argument in enumerate(args):
                    if isinstance(argument, Var) and sorts.get(argument) in PLACES:
                        signatures.refuse_numbers(goal, place)


def _can_table(key: Key, rules: list[Rule], program: Program) -> bool:
    """Whether the recursion has a least fixed point. A list helper that lacks one runs as it is."""
    signatures = program.signatures
    for rule in rules:
        for call in _non_monotonic_calls(rule.body):
            if signatures.in_one_cycle(key, call):
                if key not in signatures.worldly:
                    return False
                assert rule.origin
                raise rule.origin.error(
                    f"{key[0]}/{key[1]} depends on itself through a negation, an aggregate, a "
                    "condition or a cut, so it has no one meaning"
                )
    return True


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


def _extended_labels(definitions: dict[Key, list[Clause]], lexicon: Lexicon) -> Iterator[str]:
    for (name, arity), clauses in definitions.items():
        own = clauses and arity and not (is_base((name, arity)) or is_hook((name, arity)))
        if own and (reading := lexicon.predicate(name, arity)):
            place = f"{clauses[0].origin.file.name}:{clauses[0].origin.line}"
            yield f"{place}: {name}/{arity} adds to the world's own word ({lexicon.tally(reading)})"


def _absent_labels(program: Program, lexicon: Lexicon) -> Iterator[str]:
    """Base predicates take labels literally, so that a file can serve worlds that lack some."""
    for rule in (rule for rules in program.rules.values() for rule in rules if rule.origin):
        for goal in walk(rule.body):
            match goal:
                case Written(Compound(name, _), Lookup(stored, args) as lookup) if name == stored:
                    for label, sort in zip(args, lookup.sorts or (), strict=False):
                        if sort == "label" and isinstance(label, str):
                            rows = lexicon.views.rows(Need(name, len(args), label))
                            if rule.origin and not rows.size:
                                place = f"{rule.origin.file.name}:{rule.origin.line}"
                                yield f"{place}: this world has no {name} {label!r}"
