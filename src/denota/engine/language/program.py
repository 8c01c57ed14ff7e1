"""A world's rule files, checked and in the core language."""

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import Any

from denota.engine.language import call_graph, core
from denota.engine.language.binding import Binding, Definition
from denota.engine.language.bodies import Reader
from denota.engine.language.callees import Callees
from denota.engine.language.closures import as_closure
from denota.engine.language.core import NONE, Call, Goal, Key, Written
from denota.engine.language.definitions import Rule, recursive_calls, rules_of
from denota.engine.language.drafts import Stored
from denota.engine.language.meaning import Meaning
from denota.engine.language.mistakes import check_head, check_recursion
from denota.engine.language.names import Names, Predicate
from denota.engine.language.signatures import Signature, calls, sign
from denota.engine.language.understanding import counting_clause
from denota.engine.lexicon import Lexicon
from denota.engine.limits import Limits
from denota.engine.rules.files import DEFAULT_TARGET, PRELUDE, RuleFile, shipped
from denota.engine.rules.reading import Ask, Clause, Contents, read_contents
from denota.engine.terms import (
    Term,
    Var,
    arguments_of,
    name_of,
    subterms,
    text_of,
    variables_of,
)


class Program:
    """`ask` sends a request to Prolog, which reads the files. With no files, none is sent."""

    def __init__(
        self, files: Iterable[RuleFile], lexicon: Lexicon, ask: Ask, limits: Limits
    ) -> None:
        self.names, self.trust, self._ask, self.limits = Names(lexicon), limits.trust, ask, limits
        self.signatures: dict[Key, Signature] = {}
        self.mentioned: set[Term] = set()
        self.binding = Binding(self.definition)
        self.strict_binding = Binding(self.definition, strict=True)
        self._drafts: dict[Key, list[tuple[Clause, Goal]]] = {}
        self._rules: dict[Key, list[Rule]] = {}
        self._definitions: dict[Key, Definition] = {}
        self._uses: dict[Key, Iterable[Key]] = {}
        self._may_raise: set[Key] = set()
        self._has_prelude = False
        self.contents = read_contents(files, ask, self.trust)
        self.directives: list[Key] = []
        self._add(self.contents)
        counted = [counting_clause(self, request) for request in self.contents.counted]
        self._add(Contents(clauses=counted))
        self.notes = list(dict.fromkeys(self.names.notes))

    def goal(
        self,
        term: Term,
        wanted: Sequence[Var],
        notes: list[str],
        clause: Clause | None = None,
    ) -> tuple[Goal, dict[Var, frozenset[str]]]:
        """The meaning of a query, and the sorts of its variables."""
        draft = Reader(self, clause).body(term, frozenset(wanted))
        meaning = Meaning(self, clause.origin if clause else None, notes)
        goal = meaning.scope(draft, {}, None, wanted=wanted)
        meaning.check(goal, NONE, wanted)
        return goal, meaning.sorting(draft, {})

    def places(self, goal: Term) -> Sequence[frozenset[str]]:
        """The sorts of an atom's arguments."""
        draft = Callees(self, None).find(goal)
        if isinstance(draft, Stored | Call):
            return Meaning(self, None, []).sorter.of_places(draft)
        return [frozenset()] * len(arguments_of(goal))

    def as_written(self, clause: Clause) -> Goal:
        """A goal that runs one clause in Prolog just as it stands."""
        key = self.helper(clause, [])
        self.signatures[key] = Signature([frozenset()] * key.arity)
        return core.Prolog(clause.head, (NONE,), clause.origin, key)

    def rules(self, key: Key) -> list[Rule]:
        """The rules of a predicate that is a set. A twin for situations is made on first use."""
        if key not in self._rules:
            own = key.unsituated
            group = [k._replace(situated=key.situated) for k in self.signatures[own].group] or [key]
            self._define(group)
        return self._rules[key]

    def definition(self, key: Key) -> Definition:
        if key not in self._definitions:
            self.rules(key)
        return self._definitions[key]

    def is_recursive(self, key: Key) -> bool:
        """Whether its definition calls itself, which a closure's no longer does."""
        group = self.signature(key).group
        return bool(group) and any(recursive_calls(b, group) for _, b in self.definition(key))

    def is_safe(self, goal: Goal) -> bool:
        """Whether it can raise no error, and so may run before the goals written before it."""
        for part in core.walk(goal):
            if isinstance(part, Call) and self.rules(part.key) and part.key in self._may_raise:
                return False
            if isinstance(part, core.Prolog) and not part.safe:
                return False
        return True

    def signature(self, key: Key) -> Signature:
        return self.signatures[key.unsituated]

    def load_prelude(self) -> None:
        if not self._has_prelude:
            self._has_prelude = True
            self._add(read_contents([shipped(PRELUDE)], self._ask, trust=False))

    def load_default_target(self) -> None:
        if not self.names.shares("target", 2):
            self._add(read_contents([shipped(DEFAULT_TARGET)], self._ask, trust=False))

    def used_by(self, keys: Iterable[Key]) -> list[Key]:
        """These predicates and all that they call."""
        return call_graph.reached(keys, self._uses)

    def prolog_signs(self, name: str, arity: int) -> str | None:
        """Which arguments of one of Prolog's predicates are goals. None if there is no such one."""
        found: Any = self._ask(f"builtin({text_of(name)},{arity})")
        if found == "no":
            return None
        signs = (
            str(sign) if isinstance(sign, int) or sign == "^" else "?" for sign in found.args[0]
        )
        return "".join(signs) or "?" * arity

    def helper(self, clause: Clause, goals: list[Goal]) -> Key:
        """A predicate of its own for a goal that Prolog must run as it stands."""
        key = Key(name_of(clause.head), len(arguments_of(clause.head)), f"#{len(self._drafts)}")
        self.names.predicates[key] = Predicate(key, [clause], is_helper=True)
        self._drafts[key] = [(clause, core.both(*goals))]
        return key

    def _add(self, contents: Contents) -> None:
        before, deadline = set(self._drafts), monotonic() + self.limits.seconds
        added = self.names.add(contents, self.trust)
        for predicate in self.limits.in_time(added, deadline):
            self._draft(predicate)
        for hook in dict.fromkeys(predicate.key[:2] for predicate in added if predicate.is_hook):
            self._draft(self.names.whole_hook(*hook))
        for directive in contents.directives:
            key = self.helper(directive, [Reader(self, directive).body(directive.body, NONE)])
            self.directives.append(key)
        new = [key for key in self._drafts if key not in before and key not in self.signatures]
        uses = {key: dict.fromkeys(calls(self._drafts[key], self.names)) for key in new}
        self._uses |= uses
        for group in self.limits.in_time(call_graph.groups(uses), deadline):
            drafts = {key: self._drafts[key] for key in group}
            sign(drafts, {used for key in group for used in uses[key]}, self.names, self.signatures)
            self._check(group)

    def _draft(self, predicate: Predicate) -> None:
        clauses = predicate.clauses
        parts = (part for clause in clauses for part in subterms((clause.head, clause.body)))
        self.mentioned.update(part for part in parts if isinstance(part, str))
        is_table = all(c.body == "true" and not variables_of(c.head) for c in clauses)
        self._drafts[predicate.key] = []
        for clause in () if is_table else clauses:
            draft = Reader(self, clause).body(clause.body, frozenset(variables_of(clause.head)))
            self._drafts[predicate.key].append((clause, draft))

    def _check(self, group: list[Key]) -> None:
        for key in group:
            predicate = self.names.predicates[key]
            for clause in () if predicate.is_helper else predicate.clauses:
                check_head(clause, predicate, self.signatures[key], self.names.lexicon.facts)
        drafts = [pair for key in group for pair in self._drafts[key]]
        for clause, draft in drafts:
            check_recursion(clause, draft, self.signatures[group[0]])
        if self.signatures[group[0]].is_set:
            self._define(group)
            return
        for clause, draft in drafts:
            meaning = Meaning(self, clause.origin, self.names.notes)
            for part in core.walk(draft):
                if isinstance(part, Written) and isinstance(part.body, Stored | Call):
                    meaning.rewritten(part, {}, None, NONE)

    def _define(self, group: list[Key]) -> None:
        made = {}
        for key in group:  # while they are being made, a recursive call counts as giving everything
            self._rules[key], self._definitions[key] = [], []
        with self.binding.supposing():
            for key in group:
                predicate = self.names.predicates[key.unsituated]
                notes = [] if key.situated else self.names.notes
                made[key] = rules_of(self, predicate, key, self._drafts[predicate.key], notes)
        for key, rules in made.items():
            recursion = self.signature(key).group
            closure = as_closure(rules, recursion) if len(recursion) == 1 and rules else None
            self._rules[key] = rules
            self._definitions[key] = closure or [(rule.args, rule.body) for rule in rules]
        if not all(self.is_safe(rule.body) for rules in made.values() for rule in rules):
            self._may_raise.update(group)
        for key in group:  # so that no later question has to go down a long chain of helpers
            for binding in (self.binding, self.strict_binding):
                binding.answers(key, frozenset())
