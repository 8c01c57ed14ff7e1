"""Which predicate a name means in each rule file. Names never merge by accident."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from denota.engine.language.core import Key
from denota.engine.language.syntax import with_own_parameters
from denota.engine.lexicon import Label, Lexicon
from denota.engine.rules.files import PRELUDE, RuleFile
from denota.engine.rules.reading import Clause, Contents, Declaration, Origin
from denota.engine.tables import SITUATED, stored_sorts
from denota.engine.terms import (
    Compound,
    Term,
    Var,
    arguments_of,
    compound,
    fresh,
    map_leaves,
    name_of,
    subterms,
)
from denota.errors import DenotaError, UnknownWordError
from denota.world import wordnet
from denota.world.labels import tidy

HOOKS = {
    ("target", 2): "entity",
    ("feature", 2): "entity",
    ("situation_feature", 2): "situation",
    ("occurrence", 3): None,
    ("occurrence", 4): None,
}
"""The predicates that make a space, each with the sort of its first argument."""

PRELUDE_NAMES = frozenset({"isa", "cooccurs", "inherited_hypernym", "synset_isa"})
_NOT_DEFINABLE = {",", "&", ";", "->", "*->", "|", "\\+", ":", ":-", ".", "=>", "!", "true", "fail"}


@dataclass
class Predicate:
    """A predicate as it was written."""

    key: Key
    clauses: list[Clause] = field(default_factory=list)
    declared: dict[str, Declaration] = field(default_factory=dict)
    extends: Label | None = None
    is_helper: bool = False
    """Denota made it, of one goal or directive."""
    is_changeable: bool = False
    """Trusted rules may add clauses to it as they run."""

    @property
    def origin(self) -> Origin:
        return (self.clauses[0] if self.clauses else next(iter(self.declared.values()))).origin

    @property
    def modes(self) -> tuple[Term, ...]:
        """Those of `:- table far(_, _, min).`"""
        return self.declared["table"].modes if "table" in self.declared else ()

    @property
    def is_hook(self) -> bool:
        return self.key[:2] in HOOKS


def is_base(name: str, arity: int, shipped: bool = False) -> bool:
    """Whether this is one of the language's own predicates, which win over labels."""
    if name in (*PRELUDE_NAMES, "synset_type", "holds"):
        return arity == 2
    hidden = name.endswith(SITUATED) or name == "stated_synset" or (name == "sense" and not shipped)
    return bool(stored_sorts(name, arity)) and not hidden and (name, arity) != ("value", 2)


class Names:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.predicates: dict[Key, Predicate] = {}
        self.links: list[tuple[str, str]] = []
        self.notes: list[str] = []
        self._keys: dict[tuple[str, int], list[Key]] = {}

    def add(self, contents: Contents, trust: bool) -> list[Predicate]:
        """Sort clauses into predicates, and return the new ones."""
        shared = {(d.name, d.arity) for d in contents.declarations if d.kind == "multifile"}
        known = len(self.predicates)
        for clause in map(self._tidied, contents.clauses):
            name, arity = name_of(clause.head), len(arguments_of(clause.head))
            if (name, arity) == ("hypernym", 2):
                self._link(clause)
            else:
                self._predicate(name, arity, clause.origin, shared).clauses.append(clause)
        for said in contents.declarations:
            if (said.name, said.arity) != ("hypernym", 2):
                predicate = self._predicate(said.name, said.arity, said.origin, shared)
                predicate.declared[said.kind] = said
                predicate.is_changeable |= trust and said.kind == "dynamic"
        added = list(self.predicates.values())[known:]
        for predicate in added:
            self._settle_clash(predicate)
        return added

    def find(self, name: str, arity: int, file: RuleFile | None) -> Key | None:
        """The predicate that a file, or a query, means by a name."""
        keys = self._keys.get((name, arity), [])
        if (name, arity) in HOOKS and keys:
            return Key(name, arity)
        if file and (own := Key(name, arity, file.home)) in keys:
            return own
        if is_base(name, arity) and name != "value":
            return keys[0] if keys else None
        theirs = [key for key in keys if not self.predicates[key].origin.file.is_shipped]
        if file and file.is_shipped:  # nothing of a user's may change what a shipped file means
            keys = [key for key in keys if key not in theirs and key.home != PRELUDE]
        elif theirs or self.lexicon.predicate(name, arity):
            keys = theirs
        else:
            keys = [key for key in keys if key.home != PRELUDE]
        if len(keys) > 1:
            files = " and in ".join(self.predicates[key].origin.file.name for key in keys)
            raise DenotaError(
                f"{keys[0]} is defined in {files}, and is private to each. Rename one, or write "
                f":- multifile {keys[0]}. for their clauses to add up"
            )
        return keys[0] if keys else None

    def knows(self, word: str, places: int, tag: str | None = None) -> bool:
        """Whether a query can use the word as a predicate: a label, or one that rules define."""
        is_defined = tag is None and not is_base(word, places) and self.find(word, places, None)
        return bool(is_defined or (places and self.lexicon.predicate(word, places, tag)))

    def nouns(self, terms: Iterable[Term], clause: Clause) -> Iterator[Key]:
        """The one-place predicates that some arguments may name."""
        for term in terms:
            if isinstance(term, str) and (term, 1) in self._keys:
                yield from filter(None, [self.find(term, 1, clause.origin.file)])

    def refuse_unclear_base(self, name: str, arity: int) -> None:
        """For a base predicate that is a label too, in a world where only the label has facts."""
        facts = self.lexicon.facts
        links = name == "hypernym" and facts.is_graph and not facts.table("classes").size
        if links or (name in ("isa", "type") and not facts.table("types").size):
            raise DenotaError(
                f"{name}/{arity} is both a relation of this world and Denota's own predicate, "
                f"which has nothing to go on here. For the relation, write relation({name}, X, Y); "
                f"for the other, import with --{'subclass' if links else 'type'}-relation {name}"
            )

    def shares(self, name: str, arity: int) -> list[Key]:
        """Each file's part of a hook."""
        return self._keys.get((name, arity), [])

    def whole_hook(self, name: str, arity: int) -> Predicate:
        """A hook as it is called: a clause for each file's share of it."""
        args, whole = tuple(fresh() for _ in range(arity)), Predicate(Key(name, arity))
        for number, part in enumerate(self.shares(name, arity)):
            call, origin = compound(f"${name}", number, *args), self.predicates[part].origin
            whole.clauses.append(Clause(compound(name, *args), call, origin))
        return self.predicates.setdefault(whole.key, whole)

    def share_called(self, goal: Term) -> Key | None:
        """The share of a hook that one of those clauses calls."""
        match goal:
            case Compound(name, (int(number), *args)) if name.startswith("$"):
                return next(iter(self.shares(name[1:], len(args))[number:]), None)
        return None

    def own(self) -> list[tuple[str, int]]:
        """The predicates that users' files define for queries."""
        found = (p for p in self.predicates.values() if not p.is_helper)
        return sorted({p.key[:2] for p in found if not (p.is_hook or p.origin.file.is_shipped)})

    def unknown(self, name: str, arity: int, tag: str | None = None) -> UnknownWordError:
        own = self.own()
        if other := next((n for known, n in own if known == name and n != arity), None):
            return UnknownWordError(f"{name}/{arity} is not defined, but {name}/{other} is")
        if not arity:
            hints = get_close_matches(name, [known for known, n in own if not n])
            return UnknownWordError(f"{name}/0 is not defined", hints)
        return self.lexicon.unknown(name, arity, tag, [known for known, n in own if n == arity])

    def _predicate(
        self, name: str, arity: int, origin: Origin, shared: set[tuple[str, int]]
    ) -> Predicate:
        file, is_hook = origin.file, (name, arity) in HOOKS
        merged = ((name, arity) in shared or file.format == 1) and not file.is_shipped
        key = Key(name, arity, "" if merged and not is_hook else file.home)
        if key in self.predicates:
            return self.predicates[key]
        if (name, arity) in (("not", 1), ("\\+", 1), ("-", 1)):
            raise origin.error("a rule says what is true; whatever no rule derives is false")
        if not name or name in _NOT_DEFINABLE:
            raise origin.error("a clause must start with a predicate, as in rider(X) :- ...")
        if is_base(name, arity) and name != "value" and not file.is_shipped:
            raise origin.error(
                f"{key} is one of Denota's base predicates, and rules cannot change it"
            )
        if name in ("feature", "situation_feature") and arity != 2:
            raise origin.error(f"{name} takes two arguments: what it is true of, and a dimension")
        self._keys.setdefault((name, arity), []).append(key)
        return self.predicates.setdefault(key, Predicate(key))

    def _settle_clash(self, predicate: Predicate) -> None:
        key, origin, declared = predicate.key, predicate.origin, predicate.declared
        if {"extends", "overrides"} <= set(declared):
            raise origin.error(f"{key} cannot both extend and override the world's word")
        if predicate.is_hook or origin.file.is_shipped or "overrides" in declared or not key.arity:
            return
        if (label := self.lexicon.predicate(key.name, key.arity)) is None:
            return
        # A Prolog file that is both the world and the rules says just what the world does.
        facts = {
            tuple(map(str, arguments_of(c.head))) for c in predicate.clauses if c.body == "true"
        }
        is_restated = bool(facts) and self.lexicon.has_just(label, facts)
        if "extends" not in declared and origin.file.format > 1 and not is_restated:
            raise origin.error(
                f"{key} is also a word of this world ({self.lexicon.tally(label)}). Choose another "
                f"name, or write :- extends({key}). to add to the word, or :- overrides({key}). "
                "to mean only your clauses"
            )
        predicate.extends = label

    def _link(self, clause: Clause) -> None:
        """A plain word stands for its first sense and, below, for the world's others too."""
        match clause.head, clause.body:
            case Compound(_, (str(lower), str(upper))), "true":
                parent = self.lexicon.synsets(tidy(upper))[0]
            case _:
                raise clause.origin.error("a link is a fact about two nouns: hypernym(dog, pet).")
        for low in self.lexicon.synsets(tidy(lower)):
            if self.lexicon.facts.is_graph or parent not in wordnet.parents(low):
                self.links.append((low, parent))

    def _tidied(self, clause: Clause) -> Clause:
        """With `'on top of'` as the label on_top_of, and `Mary` as the id if the world has it."""
        facts, origin = self.lexicon.facts, clause.origin
        uses = Counter(p for p in subterms((clause.head, clause.body)) if isinstance(p, Var))
        checked = origin.file.format > 1 and not origin.file.is_shipped

        def tidied(leaf: Term) -> Term:
            if isinstance(leaf, Var) and checked and not leaf.name.startswith("_"):
                return self._variable(leaf, uses[leaf], origin)
            if isinstance(leaf, str) and (" " in leaf or "|" in leaf):
                is_id = leaf in facts.entities or leaf in facts.situations
                return tidy(leaf) if tidy(leaf) in facts.labels and not is_id else leaf
            return leaf

        head = map_leaves(clause.head, tidied)
        if isinstance(head, Compound) and " " in head.name:
            head = replace(head, name=tidy(head.name))
        return Clause(head, with_own_parameters(map_leaves(clause.body, tidied)), origin)

    def _variable(self, variable: Var, uses: int, origin: Origin) -> Term:
        name = variable.name
        if self.lexicon.spells_id(name):
            if uses == 1:
                return name
            raise origin.error(
                f"{name} is an id in this world, and a variable to Prolog: write '{name}' for the "
                "id, or give the variable another name",
                name,
            )
        if uses == 1:
            self.notes.append(f"{origin}: {name} appears only once; write _ for anything at all")
        return variable
