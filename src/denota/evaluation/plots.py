"""Drawing, with matplotlib. A user's words are drawn as they are, never typeset as mathematics."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from denota.evaluation.statistics import Estimate, Floats
from denota.files.disk import PathName, exporting
from denota.files.pictures import picture_format
from denota.files.resources import import_extra
from denota.files.tables import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#555555"
_STYLE = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e5e5e5",
}
# Where a label may stand, in points from its dot, nearest first.
_PLACES = [
    (across * 5, up, side)
    for up in (0, 7, -7, 15, -15, 24, -24)
    for across, side in ((1, "left"), (-1, "right"))
]


def words(
    names: Sequence[str], points: Floats, groups: Sequence[str] | None, path: PathName | None
) -> "Figure":
    side = max(5.0, min(20.0, 0.85 * len(names) ** 0.5))
    with drawing(side + (2.5 if groups else 1), side, path) as figure:
        axes = figure.subplots()
        axes.set_axis_off()
        axes.set_aspect("equal", "datalim")
        axes.margins(0.16, 0.05)  # names reach sideways
        kinds = np.array(groups or [""] * len(names))
        for at, kind in enumerate(np.unique(kinds).tolist()):
            marker, colour = "os^Dv"[at // 10 % 5], f"C{at % 10}" if groups else _BLUE
            x, y = points[kinds == kind].T
            axes.scatter(x, y, s=28, c=colour, marker=marker, linewidths=0)
        if groups:
            labels = [printable(kind) for kind in np.unique(kinds).tolist()]
            figure.legend(axes.collections, labels, loc="outside right upper")
        _label(axes, names, points, 10)
    return figure


def against_human(
    title: str, human: Floats, model: Floats, named: Mapping[int, str], path: PathName | None
) -> "Figure":
    """A dot for each pair, with names on those at the positions in `named`."""
    with drawing(7.5, 5.5, path) as figure:
        axes = figure.subplots()
        axes.scatter(human, model, s=16, c=_BLUE, alpha=min(0.8, 12 / len(human) ** 0.5), lw=0)
        marked = np.column_stack([human, model])[list(named)]
        axes.scatter(marked[:, 0], marked[:, 1], s=22, c=_ORANGE, linewidths=0)
        axes.set(xlabel="human score", ylabel="model's score", title=printable(title))
        _label(axes, list(named.values()), marked, 8)
    return figure


def intervals(
    names: Sequence[str],
    heading: str,
    panels: Mapping[str, Sequence[tuple[Estimate, int, float | None]]],
    path: PathName | None,
) -> "Figure":
    """A panel for each data set: each space's ρ and interval, its pairs, and the paper's ρ."""
    with drawing(2.2 + 3.8 * len(panels), 1.5 + 0.3 * len(names), path) as figure:
        row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
        places = np.arange(len(names))
        for axes, (title, results) in zip(row, panels.items(), strict=True):
            values, lows, highs = np.array([result[0].cells() for result in results], float).T
            theirs = np.array([result[2] for result in results], float)
            axes.axvline(0, color=_GREY, linewidth=0.6)
            axes.hlines(places, lows, highs, _BLUE, linewidth=1.5)
            axes.plot(values, places, "o", color=_BLUE, label="Spearman's ρ and its 95% interval")
            if not np.isnan(theirs).all():
                axes.plot(theirs, places, "x", color=_ORANGE, mew=1.6, label="the paper")
            axes.set_title(printable(title))
            axes.grid()
            counts = axes.secondary_yaxis("right")
            counts.set_ticks(places, [f"{result[1]:,}" for result in results])
            counts.tick_params(length=0, labelsize=8, labelcolor=_GREY)
            counts.spines["right"].set_visible(False)
            axes.text(1.01, 1.0, "pairs", transform=axes.transAxes, size=8, color=_GREY)
        row[0].set_yticks(places, [printable(name) for name in names])
        row[0].set_ylabel(heading, color=_GREY)
        row[0].set_ylim(len(names) - 0.4, -0.6)
        keys = max((axes.get_legend_handles_labels() for axes in row), key=lambda key: len(key[0]))
        figure.legend(*keys, loc="outside lower center", ncols=2, frameon=False)
    return figure


@contextmanager
def drawing(width: float, height: float, path: PathName | None) -> Iterator["Figure"]:
    matplotlib = import_extra("matplotlib", "plot")
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    class Picture(Figure):
        def _repr_png_(self) -> bytes:  # without pyplot, a notebook would not show it
            return _rendered(self, "png", 100)

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Picture((width, height), layout="constrained")
        FigureCanvasAgg(figure)
        yield figure
        if path is not None:
            picture = _rendered(figure, picture_format(path), 150)
            with exporting(path) as stream:
                stream.write(picture)


def _rendered(figure: "Figure", ending: str, dpi: int) -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format=ending, dpi=dpi)
    return stream.getvalue()


def _label(axes: "Axes", names: Sequence[str], points: Floats, size: int) -> None:
    """Put each name beside its dot, wherever it covers least of what is already drawn."""
    axes.figure.canvas.draw()
    scale = axes.figure.dpi / 72
    dots = axes.transData.transform(points)
    taken = np.hstack([dots - 3 * scale, dots + 3 * scale])
    for name, point, dot in zip(names, points, dots, strict=True):
        label = axes.annotate(
            printable(name), point, (0, 0), textcoords="offset points", size=size, va="center"
        )
        label.set(in_layout=False, bbox={"color": "white", "alpha": 0.7, "pad": 0, "lw": 0})
        width, height = label.get_window_extent().size
        corners = dot + np.array(
            [
                (x * scale - width * (side == "right"), y * scale - height / 2)
                for x, y, side in _PLACES
            ]
        )
        boxes = np.hstack([corners, np.add(corners, (width, height))])
        outside = width * height - _overlaps(boxes, np.array([axes.bbox.extents]))
        best = int(np.argmin(np.round(_overlaps(boxes, taken) + 4 * outside)))
        x, y, side = _PLACES[best]
        label.set(position=(x, y), horizontalalignment=side)
        if abs(y) > 10:
            line = {"arrowstyle": "-", "color": _GREY, "lw": 0.5, "shrinkA": 0}
            axes.annotate("", point, (x, y), textcoords="offset points", arrowprops=line)
        taken = np.vstack([taken, boxes[best]])


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """The area of `others` that each box covers. A box is its left, bottom, right and top."""
    low = np.maximum(boxes[:, None, :2], others[:, :2])
    high = np.minimum(boxes[:, None, 2:], others[:, 2:])
    areas: Floats = (high - low).clip(0).prod(axis=2).sum(axis=1)
    return areas
