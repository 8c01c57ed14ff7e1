"""A lecturer's own entries: one on each line, as `puppy: noun = dog(X) & small(X)`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce as fold

from denota.english.phrases import DETERMINER, ENTITY, RELATION, SET, Phrase, Type
from denota.errors import DenotaError, located
from denota.files.disk import PathName, read_text
from denota.logic.formula import Apply, Atom, Expression, Lambda, Variable, Word
from denota.logic.parse import parse_formula
from denota.logic.spelling import word
from denota.logic.variables import (
    apply,
    free_variables,
    open_variables,
    reduce,
    subexpressions,
    substitute,
)
from denota.world.labels import tidy

Entries = dict[tuple[str, str], list[Phrase]]
"""Meanings, by word class and tidy spelling."""

_CLASSES: dict[str, tuple[str, Type]] = {
    "noun": ("noun", SET),
    "adjective": ("adjective", SET),
    "intransitive_verb": ("iverb", SET),
    "transitive_verb": ("tverb", RELATION),
    "preposition": ("prep", RELATION),
    "name": ("name", ENTITY),
    "determiner": ("det", DETERMINER),
}
_PARAMETERS = {SET: ["X"], RELATION: ["Y", "X"], DETERMINER: ["P", "Q"]}
_SHAPES = {
    SET: "a label, or a formula about X",
    RELATION: "a label, or a formula about the subject X and the object Y",
    DETERMINER: "a λ-term of two sets, such as \\P Q.most x.(P(x), Q(x))",
}
_ENTRY = re.compile(r"([^:=]+):([^:=]+)=(.+)")


def read_lexicon(lexicon: PathName | None) -> Entries:
    """The entries of a file, or of a string that holds the entries themselves."""
    if lexicon is None:
        return {}
    has_drive = re.match(r"\w:[\\/]", str(lexicon))
    inline = isinstance(lexicon, str) and _ENTRY.search(lexicon) and not has_drive
    text, file = (str(lexicon), "<lexicon>") if inline else (read_text(lexicon), str(lexicon))
    entries: Entries = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith(("#", "%")):
            with located(file, number):
                for spelling, entry in _entries(line):
                    entry = replace(entry, source=(file, number))
                    entries.setdefault((entry.label, spelling), []).append(entry)
    return entries


def _entries(line: str) -> Iterator[tuple[str, Phrase]]:
    if not (found := _ENTRY.fullmatch(line)):
        shape = "an entry reads `word: class = meaning`, and a comment starts with #"
        raise DenotaError(shape, text=line)
    spellings, name, meaning = found.groups()
    if tidy(name) not in _CLASSES:
        classes = ", ".join(_CLASSES).replace("_", " ")
        raise DenotaError(f"{name.strip()!r} is no word class; choose from {classes}")
    label, semantic_type = _CLASSES[tidy(name)]
    entry = Phrase(label, "", semantic_type, _meaning(meaning.strip(), semantic_type))
    if label == "name":
        entry = replace(entry, number="singular", kind="name")
    for spelling in spellings.split(","):
        yield tidy(spelling), entry


def _meaning(text: str, semantic_type: Type) -> Expression:
    meaning = reduce(parse_formula(text))
    if semantic_type == ENTITY:
        if not isinstance(meaning, Word | Variable):
            raise DenotaError("a name's meaning is an entity's id", text=text)
        return word(meaning.name if isinstance(meaning, Variable) else meaning.text)
    names = _PARAMETERS[semantic_type]
    parameters = [Variable(name if semantic_type == DETERMINER else name.lower()) for name in names]
    if isinstance(meaning, Word) and semantic_type != DETERMINER:
        body: Expression = Atom(meaning, tuple(reversed(parameters)))
    elif isinstance(meaning, Lambda):
        body = reduce(apply(meaning, *parameters))
    else:
        body = open_variables(meaning, lambda name: name not in ("x", "y"))
        body = substitute(body, dict(zip(map(Variable, names), parameters, strict=True)))
    unfinished = any(isinstance(part, Lambda | Apply) for part in subexpressions(body))
    if unfinished or set(free_variables(body)) != set(parameters):
        raise DenotaError(f"this word's meaning should be {_SHAPES[semantic_type]}", text=text)
    return fold(lambda inner, parameter: Lambda(parameter, inner), reversed(parameters), body)
