"""From rule files to a program: read, expand, check and table."""

from collections.abc import Iterable
from dataclasses import replace

from denota.engine.lexicon import Lexicon
from denota.engine.rules import mistakes
from denota.engine.rules.binding import Binding, domain_goal
from denota.engine.rules.expansion import Expansion
from denota.engine.rules.files import RuleFile
from denota.engine.rules.goals import (
    Builtin,
    Call,
    Goal,
    Rule,
    joined,
    walk,
)
from denota.engine.rules.ordering import ordered
from denota.engine.rules.program import Program
from denota.engine.rules.reading import Clause, Key, Source, arguments_of, key_of, read_source
from denota.engine.rules.signatures import PRELUDE, Signatures, is_base, is_hook
from denota.engine.rules.tabling import Modes, what_to_table
from denota.engine.terms import Compound, Term, Var, compound, map_atoms, subterms, variables_of
from denota.engine.views import PLACES, Sort
from denota.engine.worker import Worker
from denota.files.disk import read_text
from denota.files.resources import PROLOG
from denota.world import wordnet
from denota.world.labels import tidy

_SITUATION = Var("S#")
_NOT_DEFINABLE = {",", "&", ";", "->", "*->", "|", "\\+", ":", ":-", ".", "=>", "!", "true", "fail"}


def load_program(files: Iterable[RuleFile], lexicon: Lexicon, worker: Worker) -> Program:
    prelude = _own_clauses("prelude.pl", worker)
    default_target = _own_clauses("default_target.pl", worker)
    source = read_source(files, worker)
    source.clauses = [_with_labels_tidied(clause, lexicon) for clause in source.clauses]
    definitions, links = _definitions(source, lexicon)
    for clause in prelude + ([] if definitions.get(("target", 2)) else default_target):
        definitions.setdefault(_head_key(clause), []).append(clause)

    signatures = Signatures(definitions, links, lexicon, worker)
    while True:
        bodies = {
            k: [Expansion(c, signatures, None).body for c in cs] for k, cs in definitions.items()
        }
        if not signatures.learn(bodies):
            break
    tabled, untabled = what_to_table(definitions, bodies, source.table_modes, signatures)

    program = Program(tuple(source.files.values()), signatures, imports=source.imports)
    for key, clauses in definitions.items():
        for situation in (None, _SITUATION) if key in signatures.worldly else (None,):
            _add_predicate(program, key, clauses, situation, tabled)
    for number, directive in enumerate(source.directives):
        head, body = Call(f"directive {number}", ()), Expansion(directive, signatures, None).body
        _add(program, head.key, (), [Rule(head, body, head.name, directive.origin)])
        program.directives.append(head.key)
    parts = (part for clause in source.clauses for part in subterms((clause.head, clause.body)))
    program.atoms = {part for part in parts if isinstance(part, str)}
    program.notes = list(dict.fromkeys([*untabled, *mistakes.notes(definitions, program)]))
    return program


def _own_clauses(name: str, worker: Worker) -> list[Clause]:
    return read_source([RuleFile(name, read_text(PROLOG / name))], worker).clauses


def _with_labels_tidied(clause: Clause, lexicon: Lexicon) -> Clause:
    """`'on top of'` is the label on_top_of wherever it stands, in a list of labels too."""

    def tidied(atom: str) -> str:
        facts, label = lexicon.facts, tidy(atom)
        spaced = label != atom.lower() and "_" in label and label in facts.labels
        is_id = atom in facts.entities or atom in facts.situations
        return label if spaced and not is_id else atom

    head = map_atoms(clause.head, tidied)
    if isinstance(head, Compound) and " " in head.name:
        head = replace(head, name=tidy(head.name))
    return replace(clause, head=head, body=map_atoms(clause.body, tidied))


def _head_key(clause: Clause) -> Key:
    key = key_of(clause.head)
    if key in (("not", 1), ("\\+", 1), ("-", 1)):
        raise clause.origin.error("a rule says what is true; whatever no rule derives is false")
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
    parent = lexicon.synsets(upper)[0]
    return [(low, parent) for low in lexicon.synsets(lower) if parent not in wordnet.parents(low)]


def _add_predicate(
    program: Program, key: Key, clauses: list[Clause], situation: Var | None, tabled: Modes
) -> None:
    signatures = program.signatures
    general = signatures.call(key, tuple(Var(f"A{n}") for n in range(key[1])), situation)
    sorts = signatures.goal_sorts(general)
    rules = [_rule(clause, key, signatures, situation) for clause in clauses]
    if (modes := tabled.get(key)) and not is_hook(key):
        # Prolog insists on finding a moded argument itself, so it is compared afterwards.
        own: dict[Term, Term] = {
            general.args[n]: Var(f"B{n}") for n, mode in enumerate(modes) if mode in ("min", "max")
        }
        table = Call(f"{general.name} table", tuple(own.get(a, a) for a in general.args))
        _add(program, table.key, sorts, [_renamed(rule, table.name) for rule in rules])
        program.tables[table.key] = compound(table.name, *modes, *general.args[key[1] :])
        body = joined(",", [table, *(Builtin("=", pair) for pair in own.items())])
        _add(program, general.key, sorts, [Rule(general, body, general.name, None)])
        return
    if key in tabled:
        program.tables[general.key] = compound("/", *general.key)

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
    mistakes.check_head(clause, key, signatures)
    with clause.origin.blamed():
        pairs = zip(arguments_of(clause.head), sorts, strict=True)
        args = tuple(signatures.constant(a, sort if sort in PLACES else None) for a, sort in pairs)
    body = Expansion(clause, signatures, situation).body
    mistakes.check_body(body, clause, signatures)
    ranging: dict[Var, Sort] = {
        arg: sort
        for arg, sort in zip(args, sorts, strict=True)
        if isinstance(arg, Var) and sort and sort in PLACES
    }
    bound = {_SITUATION} if key in signatures.worldly else set(variables_of(args))
    head = signatures.call(key, args, situation)
    if key in PRELUDE:
        return Rule(head, body, clause.head, clause.origin)
    places = {v for v, sort in signatures.variable_sorts(body).items() if sort in PLACES}
    inputs = set() if is_hook(key) else set(variables_of(args)) - set(ranging)
    binding = Binding(
        ranging, inputs, None if signatures.trust else places, situation, clause.origin
    )
    body = binding.checked(body, bound)
    # `thing(_).` is true of every entity, not of an unbound variable.
    loose = [variable for variable in ranging if variable not in bound]
    body = joined(",", [body, *(domain_goal(v, ranging[v], situation) for v in loose)])
    # Where the author commits to a first answer, the order is theirs.
    if signatures.trust or Builtin("!", ()) in walk(body):
        return Rule(head, body, clause.head, clause.origin)
    places.discard(_SITUATION)  # every goal of a situated rule has it, so it links nothing
    usual = ordered(body, [], places, signatures)
    orders = [(variable, ordered(body, [variable], places, signatures)) for variable in ranging]
    while orders and orders[-1][1] == usual:
        orders.pop()
    return Rule(head, usual, clause.head, clause.origin, tuple(orders))
