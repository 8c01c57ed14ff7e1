"""Noticing a verb that is left out, which the grammar would pass over with a wrong analysis."""

from denota.english.categories import VERBS
from denota.english.phrases import Phrase

_MARKERS = ("preposition", "adverbial preposition", "dative marker", "agent marker")


def has_gap(sentence: Phrase) -> bool:
    """Whether, as in "Al went by car and Bo by train", a second subject was read as an object.

    The sign is a name or a definite that is conjoined after the verb, and is followed by a
    preposition that came before the conjunction too.
    """
    words = {word.position: word for word in sentence.walk() if word.position is not None}
    verbs = [at for at, word in words.items() if word.category in VERBS]
    for part in sentence.walk():
        at = part.children[0].position if part.category == "NP" and part.children else None
        if at is None or words[at].category != "conjunction" or at < min(verbs, default=at + 1):
            continue
        markers = {n: word.text for n, word in words.items() if word.category in _MARKERS}
        before = {text for n, text in markers.items() if min(verbs) < n < at}
        after = {text for n, text in markers.items() if n > at}
        second = words.get(at + 1)
        if before & after and second and (second.category == "name" or second.has("definite")):
            return True
    return False
