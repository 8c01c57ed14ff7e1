"""A derivation as a picture of its tree, in SVG or LaTeX, and as a numbered list in LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple, Protocol

from denota.logic.drawing import LETTER, LINE, Canvas
from denota.logic.latex import latex, latex_text

_TERM_WIDTH = 38
_GAP, _DROP = 24, 30  # between sisters, and between a node and its daughters


class Node(Protocol):
    @property
    def category(self) -> str: ...
    @property
    def words(self) -> str: ...
    @property
    def rule(self) -> str: ...
    @property
    def type(self) -> str | None: ...
    @property
    def term(self) -> str | None: ...
    @property
    def steps(self) -> list[str]: ...
    @property
    def children(self) -> Sequence[Node]: ...


class _Label(NamedTuple):
    """What is written at a node. Only a leaf shows its words."""

    category: str
    type: str
    words: list[str]
    term: list[str]

    @property
    def lines(self) -> list[str]:
        head = f"{self.category} : {self.type}" if self.type else self.category
        return [head, *self.words, *self.term]


def _label(node: Node) -> _Label:
    words = [] if node.children or not node.words else [node.words]
    # A line ends only after a connective, or between the two parts of a quantifier.
    joined = re.sub(r"(?<![∧∨→↔])(?<!\),) ", "\0", node.term or "")
    lines = wrap(joined, _TERM_WIDTH, break_long_words=False, break_on_hyphens=False)
    term = [line.replace("\0", " ") for line in lines]
    return _Label(node.category, node.type or "", words, [] if term == words else term)


def _heights(tree: Node) -> list[int]:
    """The most lines that a node has, at each depth."""
    heights, level = [], [tree]
    while level:
        heights.append(max(len(_label(node).lines) for node in level))
        level = [child for node in level for child in node.children]
    return heights


def tree_svg(tree: Node) -> str:
    canvas, heights = Canvas(), _heights(tree)
    tops = [sum(heights[:depth]) * LINE + depth * _DROP for depth in range(len(heights))]

    def draw(node: Node, centre: float, depth: int) -> None:
        label, top = _label(node), tops[depth]
        for number, line in enumerate(label.lines):
            is_word = number == 1 and label.words
            style = 'font-style="italic" fill="#35618f"' if is_word else ""
            corner = complex(centre - LETTER * len(line) / 2, top + number * LINE)
            canvas.lines(corner, [line], style if number else 'font-weight="bold"')
        for child, offset in zip(node.children, _outline(node).offsets, strict=True):
            start = f"M{centre:.0f} {top + len(label.lines) * LINE + 3}"
            end = f"L{centre + offset:.0f} {tops[depth + 1] - 2}"
            canvas.add(f'<path d="{start}{end}" stroke="#556"/>')
            draw(child, centre + offset, depth + 1)

    draw(tree, 0, 0)
    return canvas.svg()


class _Outline(NamedTuple):
    """Measured from a node's centre: its tree's two edges at each depth, and its daughters."""

    edges: list[tuple[float, float]]
    offsets: list[float]


def _outline(node: Node) -> _Outline:
    """Each daughter is put as near to her elder sisters as their edges allow."""
    edges: list[tuple[float, float]] = []
    offsets: list[float] = []
    for own, _ in map(_outline, node.children):
        beside = zip(edges, own, strict=False)
        at = max((right + _GAP - left for (_, right), (left, _) in beside), default=0)
        moved = [(left + at, right + at) for left, right in own]
        shared = [(left, right) for (left, _), (_, right) in zip(edges, moved, strict=False)]
        edges = shared + edges[len(shared) :] + moved[len(shared) :]
        offsets.append(at)
    middle = offsets[-1] / 2 if offsets else 0
    half = LETTER * max(map(len, _label(node).lines)) / 2
    below = [(left - middle, right - middle) for left, right in edges]
    return _Outline([(-half, half), *below], [at - middle for at in offsets])


def tree_latex(tree: Node) -> str:
    """For the packages amsmath, amssymb and tikz-qtree. A tree too wide for the page is shrunk."""
    levels = "".join(
        f",\n  level {depth}/.style={{level distance={1.2 * lines + 2:.1f}em}}"
        for depth, lines in enumerate(_heights(tree)[:-1], 1)
    )
    return "\n".join(
        [
            r"% \usepackage{amsmath,amssymb,tikz-qtree}",
            r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            r"\begin{tikzpicture}[",
            f"  every tree node/.style={{align=center, anchor=north}}{levels}]",
            r"\Tree",
            *_bracketed(tree, ""),
            r"\end{tikzpicture}}",
        ]
    )


def _bracketed(node: Node, indent: str) -> Iterator[str]:
    label = _label(node)
    head = rf"\textbf{{{latex_text(label.category)}}}"
    lines = [f"{head} : ${latex(label.type)}$" if label.type else head]
    lines += [rf"\textit{{{latex_text(words)}}}" for words in label.words]
    lines += [f"${latex(line)}$" for line in label.term]
    yield indent + "[.{" + r"\\ ".join(lines) + ("}" if node.children else "} ]")
    for child in node.children:
        yield from _bracketed(child, indent + "  ")
    if node.children:
        yield indent + "]"


def steps_latex(tree: Node) -> str:
    """From the words up, each node's rule and its β-reductions. For amsmath and amssymb."""
    items = []
    for node in _daughters_first(tree):
        if node.type and node.term and node.rule != "no change":
            first, *rest = node.steps or [node.term]
            head = rf"\item $[\![$\textit{{{latex_text(node.words)}}}$]\!] : {latex(node.type)}$"
            lines = [rf"{head} \hfill {latex_text(node.rule)}", f"$= {latex(first)}$"]
            items.append("\\\\*\n  ".join([*lines, *(f"$= {latex(step)}$" for step in rest)]))
    return "\n".join([r"\begin{enumerate}\raggedright", *items, r"\end{enumerate}"])


def _daughters_first(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield from _daughters_first(child)
    yield node
