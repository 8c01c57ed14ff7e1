"""Translate a sentence or a phrase, or give a word's entry. An answer must mean what a key does."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from denota.errors import DenotaError, LimitError
from denota.logic import formula as f
from denota.logic.formula import Expression, Variable
from denota.logic.inference import IllTyped, annotate, infer
from denota.logic.prover.search import Outcome, Prover, numerals
from denota.logic.small_model import SmallModel
from denota.logic.strict import outside_its_binder, provable
from denota.logic.types import Type, show_type, uncurried
from denota.logic.variables import (
    ANONYMOUS,
    apply,
    flatten,
    free_variables,
    fresh_variable,
    open_variables,
    redex,
    reduce,
    rewrites,
    subexpressions,
)
from denota.teaching.calculus import NOT_REDUCED
from denota.teaching.exercise import Exercise, Setting, Verdict
from denota.teaching.form import Form
from denota.teaching.named_mistakes import MISTAKES, OBVIOUS, Mistake, shows
from denota.teaching.sheet_file import Field, Section
from denota.teaching.signature import Signature
from denota.teaching.terms import (
    as_function,
    bound_in,
    normal_form,
    one_sort,
    read_key,
    right_hand_side,
    with_one_sort,
    with_world_arguments,
    written_terms,
)

_CORRECTIONS_TRIED = 8  # for each kind of mistake
_ENOUGH_TO_PASS = 4  # entities, where there is no proof
_BARE_ARROW = re.compile(r"\)\s*>(?!=)")  # ⊃, where the types say that it is not "greater"
_YOURS = Variable("the answer", "t")


class Translation(Exercise):
    always_needs: tuple[str, ...] = ()

    def __init__(self, section: Section, setting: Setting) -> None:
        super().__init__(section, setting)
        self.form = Form(section, setting.file, self.always_needs)
        given = section.fields.get("key", [])
        keys = list(map(self._key, given)) or self.readings(section.task)
        self.is_open = bool(free_variables(keys[0]))
        self.signature = Signature(keys)
        self.written_keys = [self._function(key) for key in keys]
        with self.at(section.one("key") or section.task):
            self.type = self._learn_types()
            self._name_arguments()
            self.keys = [self._sentence(key) for key in self.written_keys]
            self.prover = Prover(self.types, unique_names=not any(map(_equates_names, keys)))
            self.prover.validate(self.keys)

    @property
    def question(self) -> str:
        words = [f"Use {self.signature}."] if str(self.signature) else []
        return "\n".join([self.heading(), *words, *self.form.instructions()])

    def heading(self) -> str:
        return f"Translate: {self.task}"

    def check(self, answer: str) -> Verdict:
        """Of the ways to parse an answer, the first that is well formed is judged."""
        answer, faults = answer if self.type == "t" else right_hand_side(answer), []
        terms = written_terms(answer, self.setting.object_first)
        if _BARE_ARROW.search(answer):
            terms[:0] = written_terms(_BARE_ARROW.sub(") →", answer), self.setting.object_first)
        for term in terms:
            read = self._read(term)
            if not isinstance(read, Verdict):
                verdict = self._compare(read)
                breach = not verdict.mistake and self.form.breach(term)
                return (
                    Verdict("wrong form", f"The meaning is right. {breach}") if breach else verdict
                )
            faults.append(read)
        return faults[-1]

    def check_types(self, function: Expression) -> Verdict | None:
        term = with_one_sort(function)
        try:
            annotate(term, self.signature.types, self.type)
        except IllTyped as error:
            with suppress(IllTyped):
                return wrong_type(annotate(term, self.signature.types).type, self.type)
            return Verdict("type error", _sentence_case(str(error).removeprefix("type error: ")))
        return None

    def _key(self, field: Field) -> Expression:
        with self.at(field):
            *others, last = written_terms(field.text, self.setting.object_first)
            for term in others:
                with suppress(IllTyped):
                    infer(term)
                    last = term
            return read_key(normal_form(last, self.setting.object_first), self.setting.world)

    def _function(self, term: Expression) -> Expression:
        return as_function(self.signature.respelt(term), self.setting.object_first)

    def _learn_types(self) -> Type:
        first, *others = map(with_one_sort, self.written_keys)
        type = self.signature.add_key(first, self.stated_type())
        for key in others:
            self.signature.add_key(key, type)
        return type

    def stated_type(self) -> Type | None:
        """A letter by itself is a sentence; and any other word is a name."""
        key = self.written_keys[0]
        return "t" if isinstance(key, f.Word) and len(key.text) == 1 else None

    def _name_arguments(self) -> None:
        """Two functions are the same if they agree on arguments about which nothing is known."""
        arguments, result = uncurried(self.type)
        self.types, self.arguments = dict(self.signature.types), list[Variable]()
        for type in arguments:
            letter = "x" if type == "e" else "p" if type == "t" else "P"
            self.arguments.append(fresh_variable(Variable(letter), self.types))
            self.types[self.arguments[-1].name] = type
        self.value = None if result == "t" else Variable("value")
        self.types["value"] = self.types.get("value", result)

    def _sentence(self, function: Expression) -> Expression:
        body = reduce(apply(with_one_sort(function), *self.arguments))
        sentence = f.Compare("=", self.value, body) if self.value else body
        return flatten(with_world_arguments(provable(sentence, self.types)))

    def _read(self, written: Expression) -> Expression | Verdict:
        """The answer as a sentence to set beside the keys, or what is wrong with it as logic."""
        shows_a_redex = re.search(r"[(\[]\s*[λ\\]\w", self.task)  # which could just be copied
        if shows_a_redex and any(map(redex, subexpressions(written))):
            return NOT_REDUCED
        term = normal_form(written, self.setting.object_first, self.signature.places)
        bound = {variable.name for variable in bound_in(term)}
        term = open_variables(
            term, lambda name: self.signature.has(name) or (name < "u" and name not in bound)
        )
        if strangers := self.signature.strangers(term):
            used = ", ".join(strangers)
            return Verdict("other words", f"This uses {used}; the words here are {self.signature}.")
        if ANONYMOUS in subexpressions(term):
            return Verdict("free variable", "`_` is a shorthand of queries; use ∃ and a variable.")
        if (free := free_variables(term)) and not self.is_open:
            if free[0] in bound_in(term):
                return Verdict("free variable", _sentence_case(outside_its_binder(free[0].name)))
            binder = "quantifier" if self.type == "t" else "λ or quantifier"
            return Verdict("free variable", f"No {binder} binds {free[0].name}.")
        function = self._function(term)
        return self.check_types(function) or self._sentence(function)

    def _compare(self, answer: Expression) -> Verdict:
        differences: list[Outcome] = []
        for key in self.keys:
            found = self.prover.satisfy([f.Iff(_YOURS, answer), f.Iff(_YOURS, f.Not(key))])
            if found.possible is False:
                return Verdict(None, "It is equivalent to the key.")
            differences.append(found)
        if undecided := [found for found in differences if found.possible is None]:
            size = max(found.searched for found in undecided)
            if size < max([_ENOUGH_TO_PASS, *(n + 1 for n in numerals([answer, *self.keys]))]):
                raise LimitError("the prover could neither match this with the key nor fault it")
            return Verdict(None, f"It agrees with the key in every model up to size {size}.")
        model, shown = self._shown(differences[0])
        if mistake := self._diagnose(answer):
            return Verdict(
                mistake.name, f"{_sentence_case(mistake.advice)}\n{shown}".strip(), model
            )
        return Verdict("different meaning", shown, model)

    def _shown(self, difference: Outcome) -> tuple[SmallModel | None, str]:
        if not (found := difference.model) or difference.omitted:
            return None, "It is not equivalent to the key."
        extensions = dict(found.extensions)
        values = ("gives the value", "does not") if self.value else ("is true", "is false")
        if not extensions.pop((_YOURS.name, 0)):
            values = ("does not give the value", "does") if self.value else values[::-1]
        model = replace(found, extensions=extensions)
        return model, f"In this model yours {values[0]}, but the key {values[1]}: {model}"

    def _diagnose(self, answer: Expression) -> Mistake | None:
        """The mistake whose undoing makes the answer right; or else one that shows on sight."""
        free = {*self.arguments, self.value}
        tried: list[tuple[Mistake, Expression]] = []
        for mistake in MISTAKES:
            closed = (
                c for c in rewrites(answer, mistake.undo) if free.issuperset(free_variables(c))
            )
            for corrected in islice(closed, _CORRECTIONS_TRIED):
                tried += [(mistake, f.Not(f.Iff(corrected, key))) for key in self.keys]
        with suppress(DenotaError):  # a correction may put a predicate where an entity belongs
            for position in self.prover.impossible([difference for _, difference in tried]):
                return tried[position][0]
        for mistake in OBVIOUS:
            if shows(answer, mistake) and not any(shows(key, mistake) for key in self.keys):
                return mistake
        return None


class LexicalEntry(Translation):
    """A translation that must be a λ-term, with the types that the key has."""

    always_needs = ("λ",)

    def __init__(self, section: Section, setting: Setting) -> None:
        if "key" not in section.fields:
            cause = "an `entry` exercise needs a key, such as `key: λy.λx.love(x, y)`"
            raise DenotaError(cause, setting.file, section.task.line)
        super().__init__(section, setting)
        if not isinstance(self.written_keys[0], f.Lambda):
            self.form = Form(section, setting.file)

    def heading(self) -> str:
        return f"Give the lexical entry of: {self.task}"

    def stated_type(self) -> Type:
        self.typed_key = infer(self.written_keys[0], self.declared_types())
        return one_sort(self.typed_key.type)

    def check_types(self, function: Expression) -> Verdict | None:
        if fault := super().check_types(function):
            return fault
        try:
            annotate(function, self.typed_key.constants, self.typed_key.type)
        except IllTyped:
            return Verdict("wrong type", "A variable is written with the wrong type.")
        return None


def wrong_type(found: Type, wanted: Type) -> Verdict:
    return Verdict("wrong type", f"This has type {show_type(found)}, not {show_type(wanted)}.")


def _equates_names(key: Expression) -> bool:
    return any(
        isinstance(part, f.Compare) and type(part.left) is type(part.right) is f.Word
        for part in subexpressions(key)
    )


def _sentence_case(message: str) -> str:
    first, gap, rest = message.partition("\n")
    return f"{first[0].upper()}{first[1:]}.{gap}{rest}"
