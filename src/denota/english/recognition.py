"""Telling English from logic, for the places where one prompt takes both."""

import re

_LOGIC = re.compile(r"[(){}=|\\<>&;∀∃λι¬∧∨→↔≠⊤⊥*]|\d\s*[+/]\s*\d")


def is_english(text: str) -> bool:
    """Whether a question is for `World.ask` rather than `World.query`.

    It is if it has several words, none of logic's signs, and is not one quoted label; or if
    it is a bracketed tree.

    >>> denota.is_english("every dog barks"), denota.is_english("dog(X), black(X)")
    (True, False)
    """
    if re.match(r"\s*(\[|\\Tree)", text):
        return True
    is_label = re.fullmatch(r"'[^']+'", text)
    return len(text.split()) > 1 and not is_label and not _LOGIC.search(text)
