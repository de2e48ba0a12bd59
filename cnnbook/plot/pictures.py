"""One photo, feature map or filter, drawn as a picture."""

import math
from typing import Literal, TypeAlias

import numpy as np
from matplotlib.colors import to_rgb

from cnnbook._arguments import Array, Pair
from cnnbook._language import Language, say
from cnnbook.data.photos import resize
from cnnbook.plot.canvas import Area, Canvas
from cnnbook.plot.numerals import written
from cnnbook.plot.style import DARK, HIGHLIGHT, MUTED, NAN, POSITIVE, SIGNED, SMALL

Kind: TypeAlias = Literal["photo", "signed", "positive"]

# The most cells to a point: enough to print a photo, and few enough to see each cell of a map.
_PHOTO_DENSITY, _MAP_DENSITY = 4, 2
_NAN = np.array(to_rgb(NAN), np.float32)


def picture(
    canvas: Canvas, values: Array, area: Area, kind: Kind = "photo", limit: float | None = None
) -> Area:
    """Fill an area with a photo, or with a map whose scale ends at `limit`.

    Returns the area, divided into the picture's cells.
    """
    if kind == "photo":
        shades = np.atleast_3d(values).clip(0, 1, dtype=np.float32)
        if np.isnan(shades.min()):
            shades = np.where(np.isnan(shades).any(axis=2, keepdims=True), _NAN, shades)
        if (size := _fitted(shades, area, _PHOTO_DENSITY)) != shades.shape[:2]:
            shades = resize(shades, size)
        colours = (shades * 255).round().astype(np.uint8).repeat(3 // shades.shape[2], axis=2)
    else:
        share = (values.astype(float) / (limit or peak(values) or 1)).clip(-1, 1)
        share = np.atleast_3d(share)[..., 0]
        if (size := _fitted(share, area, _MAP_DENSITY)) != share.shape:
            share = _most_striking(share, size)
        scale, share = (SIGNED, (share + 1) / 2) if kind == "signed" else (POSITIVE, share)
        colours = scale(share, bytes=True)[..., :3]
    canvas.pixels(colours, area)
    return area._replace(rows=values.shape[0], columns=values.shape[1])


def scale_bar(canvas: Canvas, top: float, kind: Kind, limit: float | None, lang: Language) -> float:
    """Draw the key to a map's colours, and return the height used so far."""
    if limit is None:
        low, high = say(lang, "negative", "负"), say(lang, "positive", "正")
        high = high if kind == "signed" else say(lang, "each map's peak", "各图的峰值")
    else:
        low, high = written(-limit), written(limit)
    ramp = np.linspace(-1 if kind == "signed" else 0, 1, 64)[None]
    bar = picture(canvas, ramp, Area(canvas.width / 2 - 55, top, 110, 8), kind, 1)
    canvas.text(bar.at(0, 0.5, dx=-6), low if kind == "signed" else "0", MUTED, SMALL, "right")
    canvas.text(bar.at(1, 0.5, dx=6), high, MUTED, SMALL, "left")
    if kind == "signed":
        canvas.text(bar.at(0.5, 1, dy=8), "0", MUTED, SMALL)
    return top + (25 if kind == "signed" else 14)


def spotlight(canvas: Canvas, area: Area, dashed: bool = False) -> None:
    """Outline part of a picture, so that it shows on light and dark pixels alike."""
    canvas.box(area, DARK, weight=2.8, radius=0)
    canvas.box(area, HIGHLIGHT, weight=1.4, dashed=dashed, radius=0)


def peak(values: Array) -> float:
    """An end for the scale of a map in the book, which gives up its top 0.5% for contrast."""
    sizes = np.abs(values[np.isfinite(values)].astype(float))
    if not sizes.size:
        return 0
    return float((sizes.size > 1000 and np.quantile(sizes, 0.995)) or sizes.max())


def _fitted(values: Array, area: Area, density: float) -> Pair:
    """The picture's size, divided by the least whole numbers that bring it under this density."""
    rows, columns = (
        math.ceil(cells / math.ceil(cells / (density * points)))
        for cells, points in zip(values.shape[:2], (area.height, area.width), strict=True)
    )
    return rows, columns


def _most_striking(values: Array, size: Pair) -> Array:
    """Shrink a map to the cell of each block that differs most from its surroundings.

    A mean would fade a thin line, and cancel the positive and negative sides of an edge.
    """
    low = high = values
    for axis, count in enumerate(size):
        starts = np.arange(count) * values.shape[axis] // count
        low, high = np.minimum.reduceat(low, starts, axis), np.maximum.reduceat(high, starts, axis)
    around = resize(values, size)
    return np.where(high - around >= around - low, high, low)
