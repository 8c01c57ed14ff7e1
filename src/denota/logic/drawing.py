"""Lines of text and small models as SVG, and saving a figure in the format that its name gives."""

import cmath
import math
from collections.abc import Callable, Mapping, Sequence
from html import escape
from pathlib import Path
from textwrap import wrap

from denota.errors import DenotaError
from denota.files.disk import PathName, exporting
from denota.files.tables import printable

# Text is monospaced, so that its width is known without the font. A point is a complex number.
LETTER, LINE, _MARGIN = 8.6, 19, 14
_ARROWHEAD = (
    '<marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="8" markerHeight="8" '
    'orient="auto"><path d="M0 0L10 5L0 10z" fill="#35618f"/></marker>'
)


def save_figure(
    path: PathName, text: Callable[[], str], latex: Callable[[], str], svg: Callable[[], str]
) -> None:
    write = {".txt": text, ".tex": latex, ".svg": svg}.get(Path(path).suffix.lower())
    if write is None:
        raise DenotaError("this file's name should end in .txt, .tex or .svg", path)
    written = write()
    with exporting(path) as stream:
        stream.write(f"{written}\n".encode())


def draw_lines(lines: Sequence[str]) -> str:
    canvas = Canvas()
    canvas.lines(0, lines)
    return canvas.svg()


def draw_model(
    entities: Mapping[str, list[str]], arrows: Mapping[tuple[str, ...], list[str]], rest: list[str]
) -> str:
    """Entities in a ring, each with its properties, and below them whatever cannot be drawn."""
    canvas = Canvas()
    boxes = {name: [name, *wrap(", ".join(words), 18)] for name, words in entities.items()}
    halves = {name: _extent(lines) / 2 + 8 + 5j for name, lines in boxes.items()}
    longest = max((len(", ".join(labels)) for labels in arrows.values()), default=0)
    apart = 2 * max(map(abs, halves.values()), default=0) + 50 + LETTER * min(longest, 14)
    radius = apart / 2 / math.sin(math.pi / max(2, len(boxes)))
    outwards = {name: -cmath.rect(1, math.tau * n / len(boxes)) for n, name in enumerate(boxes)}

    def edge(name: str, direction: complex) -> complex:
        half = halves[name]
        scale = max(abs(direction.real) / half.real, abs(direction.imag) / half.imag)
        return radius * outwards[name] + direction / scale

    labels = []
    for (source, target), words in arrows.items():
        if source == target:
            away = 1j if outwards[source].imag > 0.1 else -1j
            start, end = edge(source, away + 0.4), edge(source, away - 0.4)
            bend = (start + end) / 2 + 70 * away
            labels.append((bend - 22 * away, words))
        else:
            course = radius * (outwards[target] - outwards[source])
            bend = radius * outwards[source] + course / 2 - 44j * course / abs(course)
            start, end = (edge(name, bend - radius * outwards[name]) for name in (source, target))
            labels.append(((start + 2 * bend + end) / 4, words))
        path = f"M{_pair(start)}Q{_pair(bend)} {_pair(end)}"
        canvas.add(f'<path d="{path}" fill="none" stroke="#35618f" marker-end="url(#head)"/>')
    for name, lines in boxes.items():
        centre, half = radius * outwards[name], halves[name]
        canvas.box(centre - half, 2 * half, 'rx="9" fill="#f3f5f8" stroke="#556"')
        canvas.centred(centre, lines, 'font-weight="bold"')
    for centre, words in labels:
        text = [", ".join(words)]
        canvas.box(centre - _extent(text) / 2, _extent(text), 'fill="white" opacity=".85"')
        canvas.centred(centre, text, 'fill="#35618f"')
    top_left, bottom_right = canvas.corners()
    lines = [line for text in rest for line in wrap(text, 80, subsequent_indent="    ")]
    canvas.lines(complex(top_left.real, bottom_right.imag + _MARGIN), lines)
    return canvas.svg()


class Canvas:
    def __init__(self) -> None:
        self.elements: list[str] = []
        self.points: list[complex] = []

    def add(self, element: str, *points: complex) -> None:
        self.elements.append(element)
        self.points += points

    def box(self, corner: complex, size: complex, style: str) -> None:
        self.add(f"<rect {_place(corner)} {_size(size)} {style}/>", corner, corner + size)

    def lines(self, corner: complex, lines: Sequence[str], style: str = "") -> None:
        for number, line in enumerate(lines):
            top = corner + number * LINE * 1j
            start = f'<text {_place(top + 14j)} xml:space="preserve" {style}>'
            self.add(f"{start}{escape(printable(line))}</text>", top, top + _extent([line]))

    def centred(self, centre: complex, lines: Sequence[str], first_style: str) -> None:
        for number, line in enumerate(lines):
            offset = complex(-LETTER * len(line), LINE * (2 * number - len(lines))) / 2
            self.lines(centre + offset, [line], "" if number else first_style)

    def corners(self) -> tuple[complex, complex]:
        xs, ys = zip(*((point.real, point.imag) for point in self.points or [0j]), strict=True)
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def svg(self) -> str:
        top_left, bottom_right = self.corners()
        corner = top_left - _MARGIN * (1 + 1j)
        size = bottom_right - top_left + 2 * _MARGIN * (1 + 1j)
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_pair(corner)} {_pair(size)}" '
            f'{_size(size)} font-family="DejaVu Sans Mono, Menlo, monospace" font-size="14">'
        )
        ground = f'<rect {_place(corner)} {_size(size)} fill="white"/>'
        return "\n".join([head, _ARROWHEAD, ground, *self.elements, "</svg>"])


def _extent(lines: Sequence[str]) -> complex:
    return complex(LETTER * max(map(len, lines)), LINE * len(lines))


def _pair(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _place(point: complex) -> str:
    return f'x="{point.real:.0f}" y="{point.imag:.0f}"'


def _size(size: complex) -> str:
    return f'width="{size.real:.0f}" height="{size.imag:.0f}"'
