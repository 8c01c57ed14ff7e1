"""From a sentence's trees to its distinct meanings, with every scope that the grammar allows.

The interpreter joins sisters by their types. This module adds what is syntax: which features pass
up a tree, which analyses they rule out, and where quantifiers and indices go.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from denota.english import pronouns, scope
from denota.english.categories import FORMS
from denota.english.chart import CATEGORIES, Chart, Span
from denota.english.constructions import build
from denota.english.interpreter import Interpreter
from denota.english.normal_form import distinct, in_order
from denota.english.phrases import SET, Phrase, takes_intension, trace
from denota.english.syntax import Sentence
from denota.errors import LimitError
from denota.logic.variables import free_variables

MAX_ANALYSES = 10_000

_BINDERS = ("np", "generic", "gapped", "WHOSE")


class Analyses(NamedTuple):
    phrases: list[Phrase]
    """One for each reading, those nearest the order of the words first."""
    notes: list[str]
    donkey: str | None = None
    """The pronoun of any further reading that would be donkey anaphora."""


def analyses_of(sentence: Sentence, assignment: pronouns.Assignment) -> Analyses:
    composer = _Composer(sentence, assignment)
    interpreter = composer.interpreter
    roots = [
        settled.keeping()
        for phrase in composer.phrases(composer.chart.root, 0)
        if (settled := interpreter.settled(phrase, "t", SET, "n")) and not phrase.has("polarity")
    ]
    if not roots:
        for first, second in interpreter.mismatches:
            if first.source or second.source:
                raise interpreter.mismatch(first, second)
        raise sentence.unparsed()
    least = min(root.cost for root in roots)
    roots = [root for root in roots if root.cost == least]
    closed = [root for root in roots if root.term and not free_variables(root.term)]
    if not closed:
        raise pronouns.unbound(roots)
    donkeys = filter(None, map(pronouns.donkey_pronoun, roots))
    return Analyses(in_order(closed), [], next(donkeys, None))


class _Composer:
    def __init__(self, sentence: Sentence, assignment: pronouns.Assignment) -> None:
        self.sentence, self.assignment = sentence, assignment
        self.chart = Chart(sentence)
        self.interpreter = Interpreter(sentence.lexicon.silent("shift"))
        self.binders = sorted(span for span in self.chart.spans() if span.rule in _BINDERS)
        places = sorted({_place(span) for span in self.binders}, key=lambda place: place[::-1])
        self.indices = {place: number for number, place in enumerate(places, 1)}
        self.known: dict[tuple[Span, int], list[Phrase]] = {}
        self.count = 0

    def phrases(self, span: Span, gap: int) -> list[Phrase]:
        """The span's analyses. `gap` is the index of the trace that it holds, if any."""
        key = span, gap * span.has_gap
        if key not in self.known:
            self.known[key] = distinct(self.analyse(span, gap))
        return self.known[key]

    def analyse(self, span: Span, gap: int) -> Iterator[Phrase]:
        index = self.indices[_place(span)] if span.rule in _BINDERS else 0
        for division in self.chart.divisions(span):
            if not division:
                yield from self.words(span, gap)
                continue
            inner_gap = index if span.rule == "gapped" else gap
            for parts in self.combinations(division, inner_gap):
                for phrase in self.apply(span, parts, index):
                    yield replace(phrase, index=index) if index else phrase

    def combinations(self, division: Sequence[Span], gap: int) -> Iterator[tuple[Phrase, ...]]:
        choices = []
        for part in division:
            choices.append(self.phrases(part, gap))
            if not choices[-1]:
                return
        for parts in product(*choices):
            self.count += len(parts) > 1
            self.check_limit()
            yield parts

    def check_limit(self) -> None:
        if self.count > MAX_ANALYSES:
            raise LimitError(
                f"this sentence has more than {MAX_ANALYSES:,} partial analyses; "
                "use fewer quantifiers or prepositional phrases"
            )

    def words(self, span: Span, gap: int) -> Iterator[Phrase]:
        if span.symbol == "TRACE":
            yield trace(gap)
        elif span.symbol == "COMMA":
            yield Phrase("conjunction", ",")
        elif span.rule == "silent":
            yield from self.sentence.lexicon.silent(CATEGORIES[span.argument])
        for entry in self.sentence.entries.get((span.start, span.end), ()):
            if entry.category != CATEGORIES[span.symbol]:
                continue
            entry = replace(entry, position=span.start)
            if entry.category == "whose":
                owner = trace(self.indices[_place(span)])
                yield replace(entry, type="e", term=owner.term, rule="pronoun")
            elif entry.category in ("pronoun", "possessive pronoun") and entry.term is None:
                yield from pronouns.interpretations(entry, self.antecedents(span), self.assignment)
            else:
                yield entry

    def antecedents(self, pronoun: Span) -> Iterator[Phrase]:
        for span in self.binders:
            if span.rule in ("np", "generic") and span.end <= pronoun.start:
                yield from self.phrases(span, 0)
            elif span.rule == "gapped" and span.start <= pronoun.start < span.end:
                yield trace(self.indices[_place(span)])

    def apply(self, span: Span, parts: Sequence[Phrase], index: int) -> Iterable[Phrase]:
        """What one rule of the grammar makes of one analysis of each daughter."""
        match span.rule:
            case "scope":
                return self.scopings(parts[0])
            case "island":
                scoped = self.scopings(parts[0])
                return [one.without(["negative subject"]) for one in scoped if not one.store]
            case "gapped":
                crosses = pronouns.precedes_trace(parts[0], index)
                return [] if crosses else [self.interpreter.abstract(index, parts[0])]
            case "whose":
                owner = self.indices["WHOSE", span.start, span.start + 1]
                first, second = (part.keeping() for part in parts)
                joined = self.interpreter.join("S", first, second)
                return [self.interpreter.abstract(owner, joined)] if joined else []
            case "tensed":
                return self.tensed(parts[0])
            case "inverted":
                return self.uninverted(*parts)
            case "lowered":
                return self.lowered(*parts)
            case "denial":
                return self.denials(*parts)
            case "locative" if self.sentence.lexicon.has_schema("adverbial preposition"):
                return []
        return build(self.interpreter, span.rule, parts)

    def scopings(self, phrase: Phrase) -> Iterator[Phrase]:
        """The phrase as it is, and with its stored quantifiers raised, in every order."""
        phrases = [phrase]
        while phrases:
            yield from phrases
            raised = [one for lower in phrases for one in scope.raisings(self.interpreter, lower)]
            self.count += len(raised)
            self.check_limit()
            phrases = distinct(raised)

    def tensed(self, verbal: Phrase) -> Iterator[Phrase]:
        if verbal.has("finite"):
            yield verbal.without(FORMS)
        elif verbal.has("past"):
            for tense in self.sentence.lexicon.silent("tense"):
                for scoped in self.scopings(verbal.without(FORMS)) if tense.term else [verbal]:
                    if joined := self.interpreter.join(verbal.category, tense, scoped):
                        yield joined.without(FORMS)

    def uninverted(self, auxiliary: Phrase, subject: Phrase, rest: Phrase) -> Iterator[Phrase]:
        """A question has the tree of its statement."""
        text = " ".join(part.text for part in (auxiliary, subject, rest))
        if rest.text.startswith("not ") and self.sentence.lexicon.look_up([auxiliary.text, "not"]):
            return  # the lexicon gives "did not" a meaning that its two words apart would lack
        for clause in self.clauses(subject, auxiliary, rest):
            yield replace(clause, text=text, category="Q")

    def denials(
        self, subject: Phrase, auxiliary: Phrase, negation: Phrase, rest: Phrase
    ) -> Iterator[Phrase]:
        """Negation may take scope over a universal subject: all that glitters is not gold."""
        text = " ".join(part.text for part in (subject, auxiliary, negation, rest))
        if subject.has("universal") and auxiliary.term is None:
            for clause in self.clauses(subject, auxiliary, rest):
                for scoped in self.scopings(clause):
                    if denied := self.interpreter.join("S", negation, scoped):
                        yield replace(denied.keeping(), text=text)

    def lowered(self, subject: Phrase, *rest: Phrase) -> Iterator[Phrase]:
        """A modal, or the past tense, may take scope over the subject."""
        *auxiliary, predicate = rest
        if subject.has("name", "negative") or subject.type == "e":
            return
        text = " ".join(part.text for part in (subject, *rest))
        for operator in auxiliary or self.sentence.lexicon.silent("tense"):
            if not takes_intension(operator.type or "e"):
                continue
            if not auxiliary:  # the tense is spoken on the verb
                verb = next(part for part in predicate.walk() if not part.children)
                operator = replace(operator, position=verb.position)
            for own in self.scopings(predicate):
                clause = scope.clause(self.interpreter, subject, own)
                for scoped in self.scopings(clause) if clause else ():
                    if joined := self.interpreter.join("S", operator, scoped):
                        yield replace(joined.keeping(), text=text)

    def clauses(self, subject: Phrase, auxiliary: Phrase, rest: Phrase) -> Iterator[Phrase]:
        if verbal := self.interpreter.join("VP", auxiliary, rest):
            for tensed in self.tensed(verbal):
                for predicate in self.scopings(tensed):
                    yield from filter(None, [scope.clause(self.interpreter, subject, predicate)])


def _place(span: Span) -> tuple[str, int, int]:
    return "np" if span.rule == "generic" else span.rule, span.start, span.end
