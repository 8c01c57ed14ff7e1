"""What a goal's name stands for: a rule, a base predicate, one of Prolog's, or a world's word."""

from typing import Protocol

from denota.engine.language import syntax
from denota.engine.language.core import Call, Goal, Key
from denota.engine.language.drafts import Stored
from denota.engine.language.names import PRELUDE_NAMES, Names, is_base
from denota.engine.lexicon import Label
from denota.engine.rules import sandbox
from denota.engine.rules.reading import Clause
from denota.engine.tables import Source
from denota.engine.terms import Compound, Term, arguments_of, name_of
from denota.errors import DenotaError


class Context(Protocol):
    """What reading a body needs of its program."""

    names: Names
    trust: bool

    def load_prelude(self) -> None: ...
    def load_default_target(self) -> None: ...
    def prolog_signs(self, name: str, arity: int) -> str | None: ...
    def helper(self, clause: Clause, goals: list[Goal]) -> Key: ...


class Callees:
    """For the goals of one clause, or of a query, which has none."""

    def __init__(self, program: Context, clause: Clause | None) -> None:
        self._program, self._names = program, program.names
        self._body = clause.body if clause else ()
        self._file = clause.origin.file if clause and clause.origin.of_a_rule else None
        self._is_shipped = self._file is not None and self._file.is_shipped

    def find(self, term: Term) -> Call | Stored | str:
        """For one of Prolog's own predicates, this is the signs of its arguments."""
        if part := self._names.share_called(term):
            return Call(part, arguments_of(term)[1:])
        term, home, tag = syntax.unqualified(term)
        name, args = name_of(term), arguments_of(term)
        if not name:
            raise DenotaError("a number, string or list cannot be a goal")
        label = self._names.lexicon.predicate(name, len(args), tag) if args else None
        is_own = home is None and is_base(name, len(args), self._is_shipped) and name != "holds"
        if is_own and label and not self._is_shipped:
            self._names.refuse_unclear_base(name, len(args))
        if is_own and name in PRELUDE_NAMES:
            self._program.load_prelude()
        if (name, len(args)) == ("target", 2) and not label:
            self._program.load_default_target()

        if home is None or (home == "word" and (name == "value" or not is_base(name, len(args)))):
            key = self._names.find(name, len(args), self._file)
            if key and not (tag and (label is None or not self._names.predicates[key].extends)):
                return Call(key, args)
        if is_own:
            source = Source(name, len(args))
            return Stored(Label(name, (source,)), args) if source.sorts else "+?"  # synset_type
        if home in (None, "prolog"):
            signs = self._signs(name, args, is_label=bool(label and not home))
            if signs is not None:
                return signs
        if label and home != "prolog":
            return Stored(label, args)
        raise self._names.unknown(name, len(args), tag)

    def is_holds(self, term: Term) -> bool:
        """Whether this is `holds/2`. With a word or variable last, it may be the world's verb."""
        match term:
            case Compound("holds", (_, last)):
                is_goal = isinstance(last, Compound) and not syntax.word_in(last)
                is_goal |= last in ("true", "fail", "false") or self._names.knows(name_of(last), 0)
                return is_goal or not self._names.lexicon.predicate("holds", 2)
        return False

    def _signs(self, name: str, args: tuple[Term, ...], is_label: bool) -> str | None:
        if sandbox.is_pure(name, args):
            if is_label and not self._is_shipped and syntax.may_be_about_entities(args, self._body):
                raise DenotaError(
                    f"{name}/{len(args)} is both a word of this world and a Prolog predicate; "
                    f"write world:{name}(...) or prolog:{name}(...)"
                )
            return sandbox.ALLOWED[name, len(args)][0]
        signs = None if is_label or not self._file else self._program.prolog_signs(name, len(args))
        if signs is not None and not self._program.trust:
            raise sandbox.refusal(f"this use of {name}/{len(args)}")
        return signs
