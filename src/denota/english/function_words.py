"""The words that mean the same in every world."""

import re
from dataclasses import replace
from functools import cache

from denota.english.phrases import DETERMINER, QUANTIFIER, SET, Number, Phrase, term

_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# Words before a numeral: the quantifier, and what to add to the number.
_BOUNDS = {
    "": ("at least", 0),
    "at least": ("at least", 0),
    "more than": ("at least", 1),
    "at most": ("at most", 0),
    "no more than": ("at most", 0),
    "fewer than": ("at most", -1),
    "less than": ("at most", -1),
    "exactly": ("exactly", 0),
}

_SOME = "∃x.(P(x) ∧ Q(x))"
_EVERY = "∀x.(P(x) → Q(x))"


def _determiner(body: str, number: Number, kind: str, gloss: str) -> Phrase:
    return Phrase("det", "", DETERMINER, term(f"λP.λQ.{body}"), number, kind, gloss=gloss)


def _pronoun(body: str, kind: str) -> Phrase:
    return Phrase("pronoun", "", QUANTIFIER, term(f"λQ.{body}"), "singular", kind)


def silent_determiner(generic: bool) -> Phrase:
    """What a bare "dogs" leaves unsaid."""
    if generic:
        return replace(_determiner(_EVERY, None, "bare", "all"), text="(all)", cost=0)
    return replace(_determiner(_SOME, None, "bare", "some"), text="(some)", cost=0)


@cache
def _table() -> dict[str, list[Phrase]]:
    both = "P(x) ∧ Q(x)"
    rows = [
        ("a, an", _determiner(_SOME, "singular", "some", "some")),
        ("some", _determiner(_SOME, None, "some", "some")),
        ("every, each", _determiner(_EVERY, "singular", "every", "all")),
        ("all, all the, all of the", _determiner(_EVERY, "plural", "every", "all")),
        ("not every", _determiner(f"¬{_EVERY}", "singular", "not every", "not all")),
        ("not all", _determiner(f"¬{_EVERY}", "plural", "not every", "not all")),
        ("no", _determiner(f"¬{_SOME}", None, "no", "none")),
        ("most", _determiner("most x.(P(x), Q(x))", "plural", "most", "more than half")),
        ("the", _determiner("the x.(P(x), Q(x))", "singular", "the", "the one member")),
        ("the", _determiner("every x.(P(x), Q(x))", "plural", "the plural", "all")),
        ("something", _pronoun("∃x.Q(x)", "some")),
        ("everything", _pronoun("∀x.Q(x)", "every")),
        ("nothing", _pronoun("¬∃x.Q(x)", "no")),
        ("which, what", Phrase("which", "", (SET, (SET, SET)), term(f"λP.λQ.λx.({both})"))),
        ("how many", Phrase("which", "", (SET, (SET, "n")), term(f"λP.λQ.|{{x | {both}}}|"))),
        ("what, who, whom", Phrase("what", "", (SET, SET), term("λQ.λx.Q(x)"))),
        ("there", Phrase("there", "", SET, term("λx.true"))),
        ("is", Phrase("be", number="singular")),
        ("are", Phrase("be", number="plural")),
        ("does", Phrase("do", number="singular")),
        ("do", Phrase("do", number="plural")),
        ("a, an", Phrase("article", number="singular")),
        ("that, which, who, whom", Phrase("that")),
        ("then", Phrase("then")),
        ("if", Phrase("if", kind="if")),
        ("not", Phrase("not", kind="not")),
        ("it is not the case that, it is false that", Phrase("untrue", kind="not")),
        ("and, but", Phrase("conj", kind="and")),
        ("or", Phrase("conj", kind="or")),
        ("nor", Phrase("conj", kind="nor")),
        ("both", Phrase("either", kind="and")),
        ("either", Phrase("either", kind="or")),
        ("neither", Phrase("either", kind="nor")),
    ]
    table: dict[str, list[Phrase]] = {}
    for spellings, phrase in rows:
        for spelling in spellings.split(", "):
            table.setdefault(spelling, []).append(phrase)
    return table


def function_words(text: str) -> list[Phrase]:
    """The meanings of one lower-case word, or of several with a space between."""
    bound, _, numeral = text.rpartition(" ")
    if bound not in _BOUNDS or not (numeral in _NUMERALS or re.fullmatch("[0-9]{1,8}", numeral)):
        return _table().get(text, [])
    said = _NUMERALS.index(numeral) if numeral in _NUMERALS else int(numeral)
    quantifier, offset = ("exactly", 0) if (bound, said) == ("", 0) else _BOUNDS[bound]
    amount = f"{quantifier} {said + offset}"
    body = f"{amount} x.(P(x), Q(x))" if said + offset >= 0 else "false"
    return [_determiner(body, "singular" if said == 1 else "plural", "numeral", amount)]
