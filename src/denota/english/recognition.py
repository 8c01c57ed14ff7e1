"""Telling English from logic, for the places where one prompt takes both."""

import re

_LOGIC = re.compile(r"[(){}\[=|\\<>&;~^*∀∃λ𝜆ι¬∧∨→⟶⇒↔⊃≡≠⊤⊥∈∉⊆⊂∩∪∖∅]|\d\s*[+/]\s*\d")
_TREE = re.compile(r"\s*(\\Tree\s*)?\[([^λ∀∃→∧∨&>\\]|λ_?[\d₀-₉])*")
_LETTER_OR_CONNECTIVE = re.compile(r"-*([^\W\d]\d*|[A-Z][a-dx-z]{1,2}|and|or|not|implies|iff|in)?")


def is_english(text: str) -> bool:
    """Whether a text is for `World.ask` rather than `World.query`.

    It is if it is a bracketed tree; or if it has several words and none of logic's signs, and is
    neither one quoted label nor only letters and connectives, as `p or not q` is.

    >>> denota.is_english("every dog barks"), denota.is_english("dog(X), black(X)")
    (True, False)
    """
    if _TREE.fullmatch(text):
        return True
    words = text.split()
    is_logic = _LOGIC.search(text) or all(map(_LETTER_OR_CONNECTIVE.fullmatch, words))
    return len(words) > 1 and not is_logic and not re.fullmatch(r"'[^']+'", text)
