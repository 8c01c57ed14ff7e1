"""A reading's tree: each node's words, type, λ-term, reduction and denotation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from denota.english.analysis import formula_of, is_evaluable
from denota.english.drawing import steps_latex, tree_latex, tree_svg
from denota.english.phrases import DETERMINER, QUANTIFIER, Phrase
from denota.english.presupposition import presupposition_failure
from denota.english.protocols import Model
from denota.english.set_notation import describe_set
from denota.errors import LimitError
from denota.files.disk import PathName
from denota.files.tables import html_safe, printable
from denota.logic.drawing import draw_lines, save_figure
from denota.logic.formula import And, Expression, Not, Or, SetOf, Word
from denota.logic.show import show
from denota.logic.types import show_type
from denota.logic.variables import free_variables, reductions
from denota.wording import branches


@dataclass(frozen=True, repr=False)
class Derivation:
    """A node of the tree. Its denotation is worked out when it is first asked for.

    >>> tree = denota.load_world("example").ask("felix is black")[0].tree
    >>> [(node.words, node.type) for node in tree.children]
    [('felix', 'e'), ('is black', '⟨e,t⟩')]
    """

    _phrase: Phrase
    _world: Model
    _situation: str | None

    @property
    def category(self) -> str:
        """The node's label, such as `NP`."""
        return self._phrase.symbol

    @property
    def words(self) -> str:
        """The words below the node, with any traces."""
        return self._phrase.text

    @property
    def rule(self) -> str:
        """What gave the node its meaning: `lexicon`, `function application` and so on."""
        return self._phrase.rule

    @property
    def type(self) -> str | None:
        """Such as `⟨e,t⟩`; None for a vacuous word."""
        return show_type(self._phrase.type) if self._phrase.type else None

    @property
    def term(self) -> str | None:
        """The node's λ-term, reduced; None for a vacuous word."""
        return show(self._phrase.term) if self._phrase.term else None

    @cached_property
    def children(self) -> list["Derivation"]:
        """The daughters, from left to right."""
        return [Derivation(part, self._world, self._situation) for part in self._phrase.children]

    @property
    def steps(self) -> list[str]:
        """The children's terms as the rule joins them, then each β-reduction; or no steps."""
        if self._phrase.unreduced is None or self.term is None:
            return []
        steps = list(dict.fromkeys([*map(show, reductions(self._phrase.unreduced)), self.term]))
        return steps if len(steps) > 1 else []

    @cached_property
    def denotation(self) -> str | None:
        """What the term denotes, in words and members; None for a word such as "is"."""
        phrase = self._phrase
        if phrase.term is None:
            return None
        if free := free_variables(phrase.term):
            return f"depends on {', '.join(variable.name for variable in free)}"
        if phrase.type == "e" and isinstance(phrase.term, Word):
            return phrase.term.text
        if is_evaluable(phrase):
            return self._evaluate()
        if phrase.type == DETERMINER:
            return f"Q holds {phrase.gloss} of P" if phrase.gloss else "a relation between sets"
        if phrase.type != QUANTIFIER:
            return "a function"
        if len(phrase.children) == 2 and (gloss := phrase.children[0].gloss):
            failure = presupposition_failure(self._world, phrase.term, self._situation)
            noun = self.children[1].denotation
            return f"undefined: {failure}" if failure else f"the sets that hold {gloss} of {noun}"
        if phrase.children and phrase.children[-1].type == "e":
            return f"the sets that hold {self.children[-1].denotation}"
        return "a set of sets"

    def _evaluate(self) -> str:
        query = formula_of(self._phrase, self._situation)
        if isinstance(query, SetOf) and len(query.variables) > 1 and _is_complement(query.body):
            return "the pairs that are not so related"  # nearly the square of the domain
        try:
            if failure := presupposition_failure(self._world, query, self._situation):
                return f"undefined: {failure}"
            found = self._world.query(query, self._situation)
        except LimitError:
            return "too large to list"
        return describe_set(found) if isinstance(query, SetOf) else f"{found.value}".lower()

    def walk(self) -> Iterator["Derivation"]:
        """This node and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def to_json(self) -> dict[str, Any]:
        """This node and all below it, with every denotation worked out."""
        keys = ("category", "words", "rule", "type", "term", "steps", "denotation")
        own = {key: getattr(self, key) for key in keys}
        return own | {"children": [child.to_json() for child in self.children]}

    def text(self, steps: bool = False) -> str:
        """The tree in lines, with each reduction if `steps`."""
        return "\n".join(printable(line).rstrip() for line in self._lines(steps))

    def _lines(self, steps: bool) -> Iterator[str]:
        yield (
            f"{self.category} “{self.words}”".lstrip()
            + (f" : {self.type}" if self.type else "")
            + (f"  [{self.rule}]" if self.rule != "lexicon" else "")
        )
        margin = "│  " if self.children else "   "
        if self.term is not None:
            first, *rest = (self.steps if steps else []) or [self.term]
            yield margin + first
            yield from (f"{margin}⇒ {step}" for step in rest)
            yield f"{margin}⟦ ⟧ {self.denotation}"
        yield from branches([child._lines(steps) for child in self.children])

    def latex(self, steps: bool = False) -> str:
        """The tree for tikz-qtree; or, if `steps`, a numbered derivation with each reduction."""
        return steps_latex(self) if steps else tree_latex(self)

    def svg(self, steps: bool = False) -> str:
        """A picture of the tree; or, if `steps`, of its lines with each reduction."""
        return draw_lines(self.text(steps).split("\n")) if steps else tree_svg(self)

    def save(self, path: PathName, steps: bool = False) -> None:
        """Write the tree, or its `steps`, to a `.txt`, `.tex` or `.svg` file."""
        save_figure(path, *(partial(form, steps) for form in (self.text, self.latex, self.svg)))

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        head = f"<b>{self.category}</b> “{html_safe(self.words)}”"
        if self.term is None:
            return f"<div>{head}</div>"
        body = f"<code>{html_safe(self.term)}</code>"
        if steps := self.steps:
            lines = "<br>⇒ ".join(f"<code>{html_safe(step)}</code>" for step in steps)
            summary = f'<summary style="cursor:pointer;display:list-item">{body}</summary>'
            body = f"<details>{summary}{lines}</details>"
        rule = f" <small>{html_safe(self.rule)}</small>" if self.rule != "lexicon" else ""
        below = "".join(child._repr_html_() for child in self.children)
        return (
            f'<div style="margin:.4em 0">{head} : {self.type}{rule}<div>{body}</div>'
            f"<div>⟦ ⟧ {html_safe(self.denotation or '')}</div>"
            f'<div style="border-left:2px solid #8886;padding-left:1.2em">{below}</div></div>'
        )


def _is_complement(body: Expression) -> bool:
    if isinstance(body, And | Or):
        return (all if isinstance(body, And) else any)(map(_is_complement, body.parts))
    return isinstance(body, Not)
