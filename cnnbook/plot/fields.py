"""Receptive fields: the cone through the layers, its cross-section, and boxes on a photo."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from cnnbook._arguments import Pair, Shape, pair, whole
from cnnbook._language import Language, by, say
from cnnbook.analysis.field import receptive_field
from cnnbook.data.photos import as_photo
from cnnbook.nn.layer import Layer
from cnnbook.nn.stack import trace
from cnnbook.ops.window import Size, Sweep
from cnnbook.plot import panels
from cnnbook.plot.canvas import Area, Canvas, Point
from cnnbook.plot.numbered import centred
from cnnbook.plot.panels import GAP, MARGIN
from cnnbook.plot.pictures import picture, spotlight
from cnnbook.plot.style import BLUE, LINE, MUTED, ORANGE, SMALL, WIDTH

MAX_SIDE = 64
MAX_LAYERS = 32


class _Level(NamedTuple):
    """The input or a feature map, with the cells of it that one last unit depends on."""

    shape: Shape
    rows: list[int]
    columns: list[int]

    @property
    def block(self) -> tuple[int, int, int, int]:
        top, left = self.rows[0], self.columns[0]
        return top, left, self.rows[-1] - top + 1, self.columns[-1] - left + 1


def receptive_cone(
    layers: Sequence[Layer],
    input_size: Size,
    *,
    unit: Pair | None = None,
    title: str = "",
    lang: Language = "en",
) -> Figure:
    """Draw the input and each feature map, marking the cells that one last unit depends on.

    Args:
        layers: The stack. Only its convolutions and poolings are drawn.
        input_size: A number or `(height, width)`, up to 64.
        unit: `(row, column)` in the last feature map; by default its middle.
        lang: `"en"` or `"zh"`.

    Examples:
        >>> from cnnbook import Conv
        >>> figure = receptive_cone([Conv(1, 3)] * 2, 7)
        >>> [text.get_text() for text in figure.axes[0].texts if "×" in text.get_text()]
        ['5×5', 'conv 3×3', '3×3', 'conv 3×3', '1×1']
    """
    stack, size = _sliding(layers), pair("input_size", input_size)
    panels.drawable("input_size", size, MAX_SIDE)
    levels = _levels(stack, size, unit)
    panels.drawable("a feature map", [max(level.shape[:2]) for level in levels], MAX_SIDE)
    gap, across = 34, sum(level.shape[1] for level in levels)
    cell = min(22, max(5, (WIDTH - 4 * MARGIN - gap * len(stack)) / across))
    slots = [max(level.shape[1] * cell, 36) for level in levels]
    canvas = Canvas(max(WIDTH, sum(slots) + gap * len(stack) + 4 * MARGIN))
    top, height = MARGIN + 36, cell * max(level.shape[0] for level in levels)
    left = (canvas.width - sum(slots) - gap * len(stack)) / 2
    regions = []
    for depth, (level, width) in enumerate(zip(levels, slots, strict=True)):
        slot = Area(left, top, width, height)
        area = canvas.mesh(centred(slot, level.shape, cell))
        colour = ORANGE if level is levels[-1] else BLUE
        canvas.tint([area.part(*at) for at in product(level.rows, level.columns)], colour, 0.35)
        regions.append(area.part(*level.block))
        canvas.box(regions[-1], colour, radius=0)
        name = say(lang, f"Layer {depth}\n", f"第 {depth} 层\n") if depth else ""
        name += stack[depth - 1].label(lang) if depth else say(lang, "Input", "输入")
        panels.write_title(canvas, slot, name)
        canvas.text(slot.at(0.5, 1, dy=12), by(level.block[2:]), colour)
        left += width + gap
    for wide, narrow in pairwise(regions):
        cone = [wide.at(1, 0), narrow.at(0, 0), narrow.at(0, 1), wide.at(1, 1)]
        canvas.polygon(cone, BLUE, fill=0.07, weight=0.7)
    return canvas.finish(top + height + 22, title)


def receptive_tree(
    stacks: panels.Titled[Sequence[Layer]] | Sequence[Layer],
    width: int,
    *,
    title: str = "",
    lang: Language = "en",
) -> Figure:
    """Draw one row of each layer, with every path from the middle unit down to the input.

    Args:
        stacks: `{title: layers}`, or one list of layers.
        width: The input's width, up to 64.
        lang: `"en"` or `"zh"`.

    Examples:
        >>> from cnnbook import Conv
        >>> receptive_tree([Conv(1, 3, dilation=2)], 9).axes[0].texts[-1].get_text()
        'spans 5, reads 3'
    """
    verdict = say(lang, "spans {}, reads {}", "跨 {} 格，读到 {} 格")
    panels.drawable("width", [whole("width", width)], MAX_SIDE)
    canvas, top = Canvas(), float(MARGIN)
    for name, layers in panels.read("stacks", stacks):
        (heading,), above = panels.title_lines([name], WIDTH - 2 * MARGIN)
        panels.write_title(canvas, Area(48, top + above, WIDTH - 48, 0), heading)
        first, bottom = _tree(canvas, _sliding(layers), width, top + above + 6, lang)
        reach = verdict.format(first.block[3], len(first.columns))
        canvas.text((WIDTH / 2 + 24, bottom + 16), reach, BLUE, SMALL)
        top = bottom + 34
    return canvas.finish(top - GAP, title)


def _tree(
    canvas: Canvas, stack: Sequence[Layer], width: int, top: float, lang: Language
) -> tuple[_Level, float]:
    """Draw one stack; return its input level, and the height used so far."""
    levels = _levels(stack, (width, width), None)
    panels.drawable("a feature map", [level.shape[1] for level in levels], MAX_SIDE)
    axes = [sweep.columns for sweep in _sweeps(stack, (width, width))]
    # Each unit stands above the middle of its field, so a stride shows as wider spacing.
    starts, jumps = [0.0], [1]
    for axis in axes:
        starts.append(starts[-1] + jumps[-1] * axis.middle(0))
        jumps.append(jumps[-1] * axis.stride)
    places = [s + j * np.arange(v.shape[1]) for s, j, v in zip(starts, jumps, levels, strict=True)]
    low, high = min(row[0] for row in places), max(row[-1] for row in places)
    pitch = min(24, (WIDTH - 70) / (high - low + 1))

    def spot(depth: int, cell: int) -> Point:
        x = WIDTH / 2 + 24 + pitch * (places[depth][cell] - (low + high) / 2)
        return x, top + 26 * (len(stack) - depth)

    for depth, axis in enumerate(axes):
        links = [(unit, cell) for unit in levels[depth + 1].columns for cell in axis.reads(unit)]
        edges = [
            [spot(depth + 1, u), spot(depth, c)] for u, c in links if c in levels[depth].columns
        ]
        canvas.lines(edges, BLUE, 0.8)
    for depth, level in enumerate(levels):
        name = (
            say(lang, f"layer {depth}", f"第 {depth} 层") if depth else say(lang, "input", "输入")
        )
        canvas.text((MARGIN, spot(depth, 0)[1]), name, MUTED, SMALL, "left")
        for cell in range(level.shape[1]):
            seen = cell in level.columns
            colour = LINE if not seen else ORANGE if depth == len(stack) else BLUE
            canvas.dot(spot(depth, cell), min(4.5, pitch / 2.6), colour, fill=seen)
    return levels[0], spot(0, 0)[1]


def receptive_boxes(
    photo: ArrayLike,
    layers: Sequence[Layer],
    *,
    at: Pair | None = None,
    title: str = "",
    lang: Language = "en",
) -> Figure:
    """Draw a photo once for each convolution and pooling, with one unit's field as a box.

    Args:
        photo: `(H, W)` or `(H, W, C)`, from 0 to 1.
        layers: The stack.
        at: The pixel `(row, column)` that the boxes lie around; by default the middle.
        lang: `"en"` or `"zh"`.

    Examples:
        >>> from cnnbook import Conv, MaxPool, data
        >>> figure = receptive_boxes(data.cat(), [Conv(8, 3), MaxPool(2)])
        >>> figure.axes[0].texts[-1].get_text()
        'sees 4×4'
    """
    image, stack = as_photo("photo", photo), _sliding(layers)
    size = image.shape[:2]
    at = (size[0] // 2, size[1] // 2) if at is None else pair("at", at, least=0)
    if at[0] >= size[0] or at[1] >= size[1]:
        raise ValueError(f"at={at} is outside the photo, which is {size}")
    titles, blocks = [], []
    for depth, layer in enumerate(stack, start=1):
        field = receptive_field(stack[:depth])
        seen = say(lang, "sees ", "看到 ") + by(field.size)
        titles.append(f"{depth}. {layer.label(lang)}\n{seen}")
        blocks.append(_seen(stack[:depth], size, _unit_near(at, stack[:depth], size)).block)
    canvas = Canvas()
    areas, bottom = panels.gallery(canvas, titles, [size[0] / size[1]] * len(stack), None)
    for area, block in zip(areas, blocks, strict=True):
        spotlight(canvas, picture(canvas, image, area).part(*block))
    return canvas.finish(bottom, title)


def _sliding(layers: Sequence[Layer]) -> list[Layer]:
    """The layers that shape a field."""
    stack = [layer for layer in receptive_field(layers).layers if layer.window]
    if not 1 <= len(stack) <= MAX_LAYERS:
        raise ValueError(f"layers must hold 1 to {MAX_LAYERS} Conv or pooling layers: {len(stack)}")
    return stack


def _levels(stack: Sequence[Layer], size: Sequence[int], unit: Pair | None) -> list[_Level]:
    shapes = _sizes(stack, size)
    unit = (shapes[-1][0] // 2, shapes[-1][1] // 2) if unit is None else unit
    return [_seen(stack[depth:], shape, unit) for depth, shape in enumerate(shapes)]


def _seen(stack: Sequence[Layer], size: Pair, unit: Pair) -> _Level:
    level = _Level(size, *receptive_field(stack).cells(unit, size))
    if not (level.rows and level.columns):
        raise ValueError(f"unit {unit} sees nothing but padding")
    return level


def _sweeps(stack: Sequence[Layer], size: Sequence[int]) -> list[Sweep]:
    """Each layer's window, laid on the map that enters it."""
    return [
        layer.window.over(*shape)
        for layer, shape in zip(stack, _sizes(stack, size), strict=False)
        if layer.window
    ]


def _sizes(stack: Sequence[Layer], size: Sequence[int]) -> list[Pair]:
    """The input's height and width, and each feature map's."""
    return [trace(stack[:depth], (size[0], size[1])).size for depth in range(len(stack) + 1)]


def _unit_near(pixel: Pair, stack: Sequence[Layer], size: Sequence[int]) -> Pair:
    """Follow a pixel up the stack, to the window whose middle is nearest at each layer."""
    place: list[float] = list(pixel)
    for sweep in _sweeps(stack, size):
        place = [(p - axis.middle(0)) / axis.stride for p, axis in zip(place, sweep, strict=True)]
    last = _sizes(stack, size)[-1]
    row, column = (min(max(round(p), 0), n - 1) for p, n in zip(place, last, strict=True))
    return row, column
