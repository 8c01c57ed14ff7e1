"""A lecturer's own trees: `[S [NP every dog] [1 [S t1 [VP barks]]]]`, with or without labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from denota.english.categories import NUMBERS
from denota.english.interpreter import Interpreter
from denota.english.lexicon import Lexicon
from denota.english.normal_form import distinct, in_order
from denota.english.phrases import SET, Phrase, indexed_variable, trace
from denota.english.pronouns import Assignment, subject_form
from denota.english.syntax import MAX_WORDS, WORD, spelling, straightened
from denota.errors import DenotaError, LimitError
from denota.logic.mistakes import mistake

_TOKEN = re.compile(
    rf"(?P<open>\[\s*(?:[._]\{{?(?P<label>[\w'′]+)\}}?)?)|(?P<close>\])|(?P<silent>\([^()]+\))"
    rf"|(?P<bar>[A-Z][a-z]*['′]+(?!\w))|(?P<word>(?<=[\s\[\]])'s\b|{WORD})|\s+|(?P<stray>.)",
    re.DOTALL,
)
_LABEL = re.compile(
    r"([A-Z]|Det|Adj|Adv|Aux|Neg|Conj|Deg|Comp|Rel|Pred|Infl|Mod|Poss|Wh|v)[A-Z]?['′]*"
)
_INDEXED = re.compile(r"(.*?)_?([0-9]{1,3})")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_BINDERS = ("", "λ", "wh", "op", "who", "whom", "which", "that")
_PRONOUNS = ("pronoun", "possessive pronoun")
_MAX_PARTS = 6 * MAX_WORDS


@dataclass
class _Node:
    position: int
    label: str = ""
    word: str = ""
    children: list["_Node"] = field(default_factory=list)

    @property
    def only_word(self) -> str:
        return self.children[0].only_word if len(self.children) == 1 else self.word


def is_tree(text: str) -> bool:
    return text.lstrip().startswith(("[", "\\Tree"))


def analyses_of_tree(text: str, lexicon: Lexicon, assignment: Assignment) -> list[Phrase]:
    """One analysis for each meaning that the words' entries give the tree."""
    text = straightened(text).translate(_SUBSCRIPTS).replace("\\Tree", "     ")
    reader = _Reader(text, lexicon, assignment)
    found = reader.phrases(_parse(text), frozenset())
    found = [reader.interpreter.settled(phrase, "t") or phrase for phrase in found if phrase.term]
    if not found:
        raise DenotaError("every word of this tree is vacuous, so it has no meaning")
    # A vacuous "a" makes "a dog barks" a set, so a sentence is preferred where there is one.
    found = [phrase for phrase in found if phrase.type == "t"] or found
    least = min(phrase.cost for phrase in found)
    return in_order(phrase for phrase in found if phrase.cost == least)


def _parse(text: str) -> _Node:
    stack = [_Node(0)]
    for count, found in enumerate(token for token in _TOKEN.finditer(text) if token[0].strip()):
        if count > _MAX_PARTS:
            raise LimitError(f"this tree has more than {_MAX_PARTS} words and brackets")
        if found["open"]:
            stack.append(_Node(found.start(), found["label"] or ""))
            stack[-2].children.append(stack[-1])
        elif found["close"]:
            if len(stack) == 1 or not stack.pop().children:
                cause = "this bracket closes nothing, or holds nothing"
                raise mistake(cause, text, found.start())
        elif found["stray"]:
            raise mistake("this is not part of a bracketed tree", text, found.start())
        else:
            word = spelling(found) if found["word"] else found[0]
            stack[-1].children.append(_Node(found.start(), word=word))
    if len(stack) > 1:
        raise mistake("this bracket is never closed", text, stack[-1].position)
    _find_labels(stack[0], a_is_label=bool(re.search(r"\[\s*\.?(S|[A-Z]P|N|V)\b", text)))
    return stack[0]


def _find_labels(node: _Node, a_is_label: bool) -> None:
    first = node.children[0].word if len(node.children) > 1 else ""
    if not node.label and _LABEL.fullmatch(first) and (first != "A" or a_is_label):
        node.label = node.children.pop(0).word
    for child in node.children:
        _find_labels(child, a_is_label)


class _Reader:
    def __init__(self, text: str, lexicon: Lexicon, assignment: Assignment) -> None:
        self.text, self.lexicon, self.assignment = text, lexicon, assignment
        self.interpreter = Interpreter(lexicon.silent("shift"))

    def phrases(self, node: _Node, bound: frozenset[int]) -> list[Phrase]:
        if node.word:
            return self.word(node, bound)
        found = self.sisters(node.children, bound)
        return [replace(one, category=node.label) for one in found] if node.label else found

    def sisters(self, nodes: Sequence[_Node], bound: frozenset[int]) -> list[Phrase]:
        first, *rest = nodes
        if not rest:
            return self.phrases(first, bound)
        words = [node.word for node in nodes]
        if all(words) and (found := self.lexicon.look_up(words)):
            return found
        if (index := _binder(first)) is not None and not self.is_numeral(first, rest):
            bodies = [body for body in self.sisters(rest, bound | {index}) if body.term]
            return [self.interpreter.abstract(index, body.keeping()) for body in bodies]
        choices = [self.phrases(first, bound)]
        if len(rest) == 1 or _binder(rest[0]) is not None or self.is_conjunction(rest[0]):
            choices.append(self.sisters(rest, bound))
        else:
            choices += [self.phrases(node, bound) for node in rest]
        return self.joined(choices, first.position)

    def is_numeral(self, node: _Node, rest: Sequence[_Node]) -> bool:
        """In [2 dogs], the number binds nothing."""
        index = _binder(node)
        return node.word.isdecimal() and not any(_has_index(other, index) for other in rest)

    def is_conjunction(self, node: _Node) -> bool:
        return "conjunction" in self.lexicon.entries.get(node.only_word.lower(), {})

    def joined(self, choices: Sequence[list[Phrase]], position: int) -> list[Phrase]:
        combinations = [
            parts for parts in product(*choices) if sum(bool(part.term) for part in parts) <= 2
        ]
        if not combinations:
            cause = "these sisters have more than two meanings between them; bracket them in pairs"
            raise mistake(cause, self.text, position)
        self.interpreter.mismatches.clear()
        found = distinct(filter(None, map(self.join, combinations)))
        if not found:
            first, second = min(self.interpreter.mismatches, key=lambda p: p[0].cost + p[1].cost)
            raise mistake(self.interpreter.mismatch(first, second).cause, self.text, position)
        return found

    def join(self, parts: Sequence[Phrase]) -> Phrase | None:
        # Number only chooses between the entries of a word such as "the".
        phrase = self.interpreter.join("", *parts)
        return phrase and phrase.keeping("narrow", *NUMBERS if phrase.type == SET else ())

    def word(self, node: _Node, bound: frozenset[int]) -> list[Phrase]:
        word, index = node.word, None
        if (found := _INDEXED.fullmatch(word)) and self.is_variable(found[1]):
            word, index = found[1], int(found[2])
        if word == "t" and index not in bound and (named := self.lexicon.look_up([node.word])):
            return named  # an entity's id
        if index is not None and word == "t":
            entries = [trace(index)]
        else:
            entries = self.lexicon.look_up([word])
        if not entries:
            raise self.lexicon.unknown(word)
        meanings: list[Phrase] = []
        for entry in entries:
            meanings += self.variable(entry, node, index, bound) if _is_variable(entry) else [entry]
        return distinct(meanings)

    def is_variable(self, word: str) -> bool:
        return word == "t" or any(map(_is_variable, self.lexicon.look_up([word]) if word else ()))

    def variable(
        self, entry: Phrase, node: _Node, index: int | None, bound: frozenset[int]
    ) -> Iterator[Phrase]:
        """The traces and pronouns rule: the index is bound above, or the assignment has it."""
        key = str(index) if index is not None else subject_form(entry)
        phrase = replace(entry.keeping(), text=node.word, type="e")
        if index is not None and index in bound:
            rule = "trace" if entry.rule == "trace" else "pronoun"
            phrase = replace(phrase, term=indexed_variable(index), rule=rule)
        elif key in self.assignment:
            phrase = replace(phrase, term=self.assignment[key], rule="assignment")
        else:
            cause = (
                f"nothing binds {node.word}; give it a binder, or an entity: --assign {key}=john"
            )
            raise mistake(cause, self.text, node.position)
        if entry.category != "possessive pronoun":
            yield phrase
            return
        for possessive in self.lexicon.silent("possessive"):
            yield from filter(None, [self.interpreter.join("Det", phrase, possessive)])


def _is_variable(entry: Phrase) -> bool:
    return entry.rule == "trace" or (entry.term is None and entry.category in _PRONOUNS)


def _binder(node: _Node) -> int | None:
    found = _INDEXED.fullmatch(node.only_word)
    return int(found[2]) if found and found[1].lower() in _BINDERS else None


def _has_index(node: _Node, index: int | None) -> bool:
    found = _INDEXED.fullmatch(node.word)
    return bool(found and int(found[2]) == index) or any(
        _has_index(c, index) for c in node.children
    )
