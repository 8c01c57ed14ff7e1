"""Translate a sentence or a phrase, or give a word's entry. An answer must mean what a key does."""

import re
from contextlib import suppress

from denota.errors import DenotaError
from denota.logic import formula as f
from denota.logic.formula import Expression
from denota.logic.inference import IllTyped, annotate, infer
from denota.logic.strict import outside_its_binder
from denota.logic.types import Type, show_type
from denota.logic.variables import ANONYMOUS, free_variables, open_variables, redex, subexpressions
from denota.teaching.calculus import NOT_REDUCED
from denota.teaching.equivalence import Keys
from denota.teaching.exercise import Exercise, Setting, Verdict, sentence_case
from denota.teaching.form import Form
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
    written_terms,
)

_BARE_ARROW = re.compile(r"\)\s*>(?!=)")  # ⊃, where the types say that it is not "greater"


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
            self.keys = Keys(self.written_keys, self.type, self.signature.types)

    @property
    def question(self) -> str:
        words = [f"Use {self.signature}."] if str(self.signature) else []
        return "\n".join([self.heading(), *words, *self.form.instructions()])

    def heading(self) -> str:
        return f"Translate: {self.task}"

    def check(self, answer: str) -> Verdict:
        """Of the ways to parse an answer, the first that is well formed is judged."""
        answer = answer if self.type == "t" else right_hand_side(answer)
        terms = written_terms(answer, self.setting.object_first)
        if _BARE_ARROW.search(answer):
            with suppress(DenotaError):
                terms[:0] = written_terms(_BARE_ARROW.sub(") →", answer), self.setting.object_first)
        faults = []
        for term in terms:
            if isinstance(read := self._read(term), Verdict):
                faults.append(read)
                continue
            verdict = self.keys.compare(read)
            if not verdict.mistake and (breach := self.form.breach(term)):
                return Verdict("wrong form", f"The meaning is right. {breach}")
            return verdict
        return faults[-1]

    def check_types(self, function: Expression) -> Verdict | None:
        term = with_one_sort(function)
        try:
            annotate(term, self.signature.types, self.type)
        except IllTyped as error:
            with suppress(IllTyped):
                return wrong_type(annotate(term, self.signature.types).type, self.type)
            return Verdict("type error", sentence_case(str(error).removeprefix("type error: ")))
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
        """A letter by itself is a sentence, and any other word is a name."""
        key = self.written_keys[0]
        return "t" if isinstance(key, f.Word) and len(key.text) == 1 else None

    def _read(self, written: Expression) -> Expression | Verdict:
        """The answer as a closed term of the keys' type, or what is wrong with it as logic."""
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
                return Verdict("free variable", sentence_case(outside_its_binder(free[0].name)))
            binder = "quantifier" if self.type == "t" else "λ or quantifier"
            return Verdict("free variable", f"No {binder} binds {free[0].name}.")
        function = self._function(term)
        return self.check_types(function) or function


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
