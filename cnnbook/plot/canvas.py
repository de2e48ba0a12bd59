"""A sheet to draw diagrams on. Distances are in points, from the top left corner."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import wcwidth
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch, Polygon

from cnnbook._arguments import Array, brief
from cnnbook.plot.figure import BookFigure
from cnnbook.plot.outlines import Label
from cnnbook.plot.style import FONTS, INK, LINE, MUTED, PAPER, SMALL, TEXT, TITLE, WIDTH

Point: TypeAlias = tuple[float, float]
LINE_HEIGHT = 1.3
MAX_LABEL = 200
LEGEND_COLUMNS = 3
_HALF_LETTER = 0.55  # a Latin letter's width, or half a Chinese character's, in font sizes


class Area(NamedTuple):
    """A rectangle on the sheet, which may be divided into rows and columns."""

    x: float
    y: float
    width: float
    height: float
    rows: int = 1
    columns: int = 1

    def at(self, across: float = 0.5, down: float = 0.5, dx: float = 0, dy: float = 0) -> Point:
        """The point at these fractions of the width and height, moved by `dx` and `dy`."""
        return self.x + across * self.width + dx, self.y + down * self.height + dy

    def part(self, row: float, column: float, rows: float = 1, columns: float = 1) -> "Area":
        """The block of cells with this top left cell and this size."""
        width, height = self.width / self.columns, self.height / self.rows
        return Area(self.x + column * width, self.y + row * height, columns * width, rows * height)

    def grown(self, margin: float) -> "Area":
        """The same rectangle with a margin, which may be negative."""
        return Area(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]


class Canvas:
    """Draw with its methods, then call `finish` for the figure. Later drawing lies on top."""

    def __init__(self, width: float = WIDTH) -> None:
        self.width = width
        self._figure = BookFigure(facecolor=PAPER, dpi=150)
        self._axes = self._figure.add_axes((0, 0, 1, 1), autoscale_on=False)
        self._axes.set_axis_off()
        self._furniture = set(self._axes.get_children())
        self._top: dict[str, Any] = {"zorder": 1, "clip_on": False}  # so, in drawing order

    @property
    def artists(self) -> list[Artist]:
        """All that has been drawn so far, in order."""
        return [each for each in self._axes.get_children() if each not in self._furniture]

    def finish(self, height: float, title: str = "") -> Figure:
        """Cut the sheet to this height, put the title above it, and hand it to pyplot."""
        self._figure.set_size_inches(self.width / 72, height / 72)
        self._axes.set(xlim=(0, self.width), ylim=(height, 0))
        if label("title", title):
            lines = wrap(title, 0.92 * self.width, TITLE)
            self._figure.suptitle(lines, size=TITLE, parse_math=False)
        self._figure.join_pyplot()  # only now, so that a call that fails leaves nothing open
        return self._figure

    def text(
        self,
        at: Point,
        words: str,
        colour: str = INK,
        size: float = TEXT,
        align: Literal["left", "center", "right"] = "center",
        rotation: float = 0,
    ) -> None:
        """Write one or more lines, centred vertically on `at`."""
        lines = words.split("\n")
        for number, line in enumerate(lines):
            y = at[1] + (number - (len(lines) - 1) / 2) * size * LINE_HEIGHT
            # Placing by the baseline keeps neighbours level, whatever their letters.
            x, y = (at[0] + 0.36 * size, y) if rotation else (at[0], y + 0.36 * size)
            style: dict[str, Any] = {"color": colour, "size": size, "family": FONTS, "ha": align}
            turn: dict[str, Any] = {"rotation": rotation, "rotation_mode": "anchor"}
            self._axes.add_artist(Label(x, y, line, parse_math=False, **style, **turn, **self._top))

    def box(
        self,
        area: Area,
        colour: str = INK,
        fill: float = 0,
        weight: float = 2,
        dashed: bool = False,
        radius: float = 2,
        hatch: str | None = None,
    ) -> None:
        """Outline a rectangle; `fill` is the opacity of its inside."""
        shape = FancyBboxPatch(area[:2], *area[2:4], f"round,pad=0,rounding_size={radius}")
        shape.set(**self._paint(colour, fill, weight, dashed), hatch=hatch)
        self._axes.add_artist(shape)

    def polygon(
        self, points: Sequence[Point], colour: str = INK, fill: float = 0, weight: float = 1
    ) -> None:
        """Outline any shape."""
        self._axes.add_artist(Polygon(points, **self._paint(colour, fill, weight, False)))

    def dot(
        self, at: Point, radius: float, colour: str = INK, fill: float = 1, weight: float = 1
    ) -> None:
        """Draw a circle."""
        self._axes.add_artist(Circle(at, radius, **self._paint(colour, fill, weight, False)))

    def lines(
        self,
        paths: Sequence[Sequence[Point]],
        colour: str = MUTED,
        weight: float = 1,
        dashed: bool = False,
    ) -> None:
        """Draw lines, each through its points."""
        strokes = LineCollection([np.array(path) for path in paths], colors=colour)
        strokes.set(linewidth=weight, linestyle="--" if dashed else "-", **self._top)
        self._axes.add_collection(strokes, autolim=False)

    def arrow(
        self, start: Point, end: Point, colour: str = MUTED, weight: float = 1.2, bend: float = 0
    ) -> None:
        """Draw an arrow, straight or bent."""
        arrow = FancyArrowPatch(start, end, arrowstyle="-|>", shrinkA=0, shrinkB=0)
        arrow.set(mutation_scale=10, connectionstyle=f"arc3,rad={bend}")
        arrow.set(**self._paint(colour, 1, weight, False))
        self._axes.add_artist(arrow)

    def tint(self, areas: Sequence[Area], colour: str, opacity: float | Sequence[float]) -> None:
        """Colour many rectangles, without outlines."""
        if areas:
            colours = [to_rgba(colour, each) for each in np.broadcast_to(opacity, len(areas))]
            patches = PolyCollection([area.corners for area in areas], facecolors=colours)
            patches.set(linewidth=0, **self._top)
            self._axes.add_collection(patches, autolim=False)

    def mesh(self, area: Area, colour: str = LINE, weight: float = 0.7) -> Area:
        """Rule the lines between an area's cells, and around them."""
        across = [[area.at(0, f), area.at(1, f)] for f in np.linspace(0, 1, area.rows + 1)]
        down = [[area.at(f, 0), area.at(f, 1)] for f in np.linspace(0, 1, area.columns + 1)]
        self.lines(across + down, colour, weight)
        return area

    def pixels(self, colours: Array, area: Area) -> Area:
        """Fill an area with `(H, W, 3)` colours, and return it divided into those pixels."""
        rows, columns = colours.shape[:2]
        self.box(area, LINE, weight=1.2, radius=0)  # underneath, so that it hides no pixel
        # Crisp squares are drawn by skipping pixels, wherever those are finer than the screen's.
        crisp = rows <= area.height and columns <= area.width
        extent = (area.x, area.x + area.width, area.y + area.height, area.y)
        image = self._axes.imshow(colours, extent=extent, aspect="auto", zorder=1)
        image.set(interpolation="none" if crisp else "hanning")
        return area._replace(rows=rows, columns=columns)

    def chart(self, area: Area, x_label: str = "", y_label: str = "") -> Axes:
        """Add matplotlib axes in our style. Their labels lie outside `area`, so leave room."""
        axes = self._axes.inset_axes(area[:4], transform=self._axes.transData, zorder=0)
        axes.set_facecolor("none")
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[:].set_color(LINE)
        axes.tick_params(which="both", color=LINE, labelcolor=MUTED, labelsize=SMALL)
        axes.tick_params(which="both", labelfontfamily=FONTS)
        axes.set_xlabel(x_label, color=INK, size=TEXT, family=FONTS, parse_math=False)
        axes.set_ylabel(y_label, color=INK, size=TEXT, family=FONTS, parse_math=False)
        return axes

    def legend(self, chart: Axes) -> None:
        """Name a chart's labelled lines, in rows above it."""
        font = {"family": FONTS, "size": SMALL}
        place: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1)}
        look: dict[str, Any] = {"labelcolor": INK, "frameon": False, "columnspacing": 1.2}
        chart.legend(prop=font, ncols=LEGEND_COLUMNS, **place, **look)

    def _paint(self, colour: str, fill: float, weight: float, dashed: bool) -> dict[str, Any]:
        line = {"edgecolor": colour, "linewidth": weight, "linestyle": "--" if dashed else "-"}
        return {"facecolor": to_rgba(colour, fill), **line, **self._top}


def text_width(words: str, size: float = TEXT) -> float:
    """About how wide a line of text is."""
    return float(wcwidth.width(words) * size * _HALF_LETTER)


def wrap(words: str, width: float, size: float = TEXT) -> str:
    """Break text into lines that fit a width."""
    letters = max(2, int(width / (size * _HALF_LETTER * 0.93)))
    return "\n".join(part for line in words.split("\n") for part in wcwidth.wrap(line, letters))


def text_height(words: str, size: float = TEXT) -> float:
    """How tall some lines of text are."""
    return len(words.splitlines()) * size * LINE_HEIGHT


def label(name: str, words: object) -> str:
    """Return text that is short enough to draw."""
    if not isinstance(words, str):
        raise TypeError(f"{name} must be text, got {brief(words)}")
    if len(words) > MAX_LABEL:
        raise ValueError(f"{name} must be at most {MAX_LABEL} characters, got {len(words)}")
    return words
