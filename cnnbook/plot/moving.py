"""Animations of a window at work, one step to a frame."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.animation import ArtistAnimation
from matplotlib.artist import Artist
from numpy.typing import ArrayLike

from cnnbook._arguments import Array, Pair, numbers, one_of
from cnnbook._language import Language, say
from cnnbook.ops.conv import conv2d, conv2d_backward
from cnnbook.ops.pool import avg_pool2d, max_pool2d, pool_window
from cnnbook.ops.window import Padding, Size, Window
from cnnbook.plot import gif, panels
from cnnbook.plot.canvas import Area, Canvas, text_height, wrap
from cnnbook.plot.figure import in_notebook
from cnnbook.plot.numbered import centred, least_cell, number_grid
from cnnbook.plot.numerals import is_rounded, written
from cnnbook.plot.panels import GAP, MARGIN
from cnnbook.plot.sliding import cells_read, factor, mark_padding, mark_window
from cnnbook.plot.style import BLUE, INK, MUTED, ORANGE, PURPLE, WIDTH

MAX_SIDE, MAX_CHANNELS = 16, 4
_BETWEEN = 40


class Animation(ArtistAnimation):
    """Matplotlib's animation, which also plays as the last line of a notebook's cell."""

    _saving = False

    def save(self, filename: Any, writer: Any = None, *args: Any, **kwargs: Any) -> None:
        if writer is None and str(filename).lower().endswith(".gif"):
            writer = gif.WRITER
        self._saving = True
        try:
            super().save(filename, writer, *args, **kwargs)
        finally:
            self._saving = False

    def _post_draw(self, *args: Any) -> None:
        if not self._saving:  # a writer draws each frame itself
            super()._post_draw(*args)  # type: ignore[misc]

    def _repr_html_(self) -> str:
        return self.to_jshtml()


def animate_convolution(
    x: ArrayLike,
    w: ArrayLike,
    *,
    stride: Size = 1,
    padding: Padding = 0,
    dilation: Size = 1,
    title: str = "",
    lang: Language = "en",
) -> Animation:
    """Slide a filter over an image, and write out each sum. Keep it with `.save("name.gif")`.

    Args:
        x: An image `(H, W)` or `(H, W, C)`: up to 16 a side with its padding, and 4 channels.
        w: One filter, `(kh, kw)` or `(kh, kw, C)`. The settings are those of `conv2d`.
        title: Written above the whole figure.
        lang: `"en"` or `"zh"`.

    Examples:
        >>> animation = animate_convolution([[1, 2, 3]], [[10, 1]], lang="zh")
        >>> animation.to_jshtml().count("data:image/png")  # one frame for each output
        2
    """
    x, w = _planes("x", x), _planes("w", w)
    if w.shape[2] != x.shape[2]:
        raise ValueError(f"w must be as deep as x, which has {x.shape[2]} channel(s): {w.shape}")
    sweep = Window.of(w.shape[:2], stride, padding, dilation).over(*x.shape[:2])
    panels.drawable("x with its padding", [axis.padded for axis in sweep], MAX_SIDE)
    y = conv2d(x, w[..., None], stride=stride, padding=padding, dilation=dilation)[..., 0]
    planes, filters = (np.moveaxis(array, 2, 0) for array in (sweep.pad(x[None])[0], w))
    stage = _Stage([planes, filters, y[None]], "∗→", lang)
    for image, plane in zip(stage.areas[0], planes, strict=True):
        mark_padding(stage.canvas, image, sweep)
        number_grid(stage.canvas, plane, image, shade=False)

    def draw(step: Pair) -> str:
        cells = cells_read(sweep, step)
        for image in stage.areas[0]:
            mark_window(stage.canvas, image, cells, BLUE)
        values = np.array([[plane[cell] for cell in cells] for plane in planes])
        sums = (
            " + ".join(f"{factor(a)}×{factor(b)}" for a, b in zip(row, kernel.flat, strict=True))
            for row, kernel in zip(values, filters, strict=True)
        )
        stage.answer(step, y[step])
        return "\n+ ".join(sums) + _equals(y[step], *values.flat, *w.flat)

    return stage.play(y.shape, draw, title)


def animate_transposed(
    x: ArrayLike,
    w: ArrayLike,
    *,
    stride: Size = 1,
    padding: Size = 0,
    title: str = "",
    lang: Language = "en",
) -> Animation:
    """Stamp a filter on the output once for each input cell: a transposed convolution.

    Args:
        x: An image `(H, W)`. The output may be up to 16 a side.
        w: A filter `(kh, kw)`.
        stride: How far apart the stamps land.
        padding: The border that is cut off the output. It is drawn grey.
        title: Written above the whole figure.
        lang: `"en"` or `"zh"`.

    Examples:
        >>> animate_transposed([[1, 2, 3]], [[10, 1]], stride=2).to_jshtml().count("data:image/png")
        3
    """
    x, w = panels.matrix("x", x, MAX_SIDE), panels.matrix("w", w, MAX_SIDE)
    window = Window.of(w.shape, stride, padding, 1)
    whole = [(n - 1) * s + f for n, s, f in zip(x.shape, window.stride, w.shape, strict=True)]
    panels.drawable("the output", whole, MAX_SIDE)
    kept = [size - sum(cut) for size, cut in zip(whole, window.reach, strict=True)]
    if min(kept) < 1:
        raise ValueError(f"padding={padding} cuts off all of the {whole[0]}×{whole[1]} output")
    sweep, order = window.over(*kept), np.arange(x.size).reshape(x.shape)
    # After each stamp, the output is the transposed convolution of the cells so far.
    totals = [
        conv2d_backward(np.where(order <= n, x, 0), np.zeros(whole), w, stride=stride)[0]
        for n in range(x.size)
    ]
    stage = _Stage([x[None], w[None], totals[-1][None]], "×→", lang, *totals)
    (image,), _, (output,) = stage.areas
    mark_padding(stage.canvas, output, sweep)
    number_grid(stage.canvas, x, image, shade=False)
    for row, column in np.ndindex(*whole):
        if row >= w.shape[0] or column >= w.shape[1]:  # the first stamp writes the others
            stage.write((row, column), 0)

    def draw(step: Pair) -> str:
        mark_window(stage.canvas, image, [step], BLUE)
        mark_window(stage.canvas, output, cells := cells_read(sweep, step), ORANGE)
        for cell in cells:
            stage.write(cell, totals[order[step]][cell])
        return say(lang, "add {} × the filter", "加上 {} × 卷积核").format(factor(x[step]))

    return stage.play(x.shape, draw, title)


def animate_pooling(
    x: ArrayLike,
    kernel: Size = 2,
    *,
    stride: Size | None = None,
    mode: Literal["max", "average"] = "max",
    title: str = "",
    lang: Language = "en",
) -> Animation:
    """Slide a pooling window over an image.

    Args:
        x: An image `(H, W)`, up to 16 a side. `kernel` and `stride` are those of `max_pool2d`.
        mode: `"max"` or `"average"`.
        title: Written above the whole figure.
        lang: `"en"` or `"zh"`.

    Examples:
        >>> animate_pooling([[1, 3, 2, 1], [4, 5, 1, 2]]).to_jshtml().count("data:image/png")
        2
    """
    x, is_max = panels.matrix("x", x, MAX_SIDE), one_of("mode", mode, ["max", "average"]) == "max"
    y = (max_pool2d if is_max else avg_pool2d)(x, kernel, stride=stride)
    sweep = pool_window(kernel, stride, 0, 1, ceil_mode=False).over(*x.shape)
    stage = _Stage([x[None], y[None]], "→", lang)
    number_grid(stage.canvas, x, image := stage.areas[0][0], shade=False)

    def draw(step: Pair) -> str:
        mark_window(stage.canvas, image, cells := cells_read(sweep, step), BLUE)
        values = [x[cell] for cell in cells]
        mean = f"({' + '.join(map(factor, values))}) / {len(cells)}"
        rule = f"max({', '.join(map(written, values))})" if is_max else mean
        stage.answer(step, y[step])
        return rule + _equals(y[step], *values)

    return stage.play(y.shape, draw, title)


class _Stage:
    """Input, any filter, and output side by side, each a stack `(planes, rows, columns)`."""

    def __init__(self, stacks: list[Array], signs: str, lang: Language, *others: Array) -> None:
        names = say(lang, "Input Filter Output", "输入 卷积核 输出").split()
        cell = max(26, *map(least_cell, [*stacks, *others]))
        widths = [max(stack.shape[2] * cell, 44) for stack in stacks]
        across, count = sum(widths) + _BETWEEN * len(signs), len(stacks[0])
        row = max(stack.shape[1] for stack in stacks) * cell + GAP
        self.canvas = canvas = Canvas(max(WIDTH, across + 2 * MARGIN))
        self.areas: list[list[Area]] = []
        self._numbers: dict[Pair, Artist] = {}  # what each cell of the output shows just now
        left, top = (canvas.width - across) / 2, MARGIN + 20
        self.bottom = top + count * row
        headings = names if len(stacks) == 3 else names[::2]
        for stack, width, heading, sign in zip(stacks, widths, headings, f" {signs}", strict=True):
            slot = Area(left, top, width, count * row - GAP)
            panels.write_title(canvas, slot, heading)
            canvas.text(slot.at(0, 0.5, dx=-_BETWEEN / 2), sign, MUTED, size=16)
            pitch = count * row / len(stack)
            slots = (Area(left, top + n * pitch, width, pitch - GAP) for n in range(len(stack)))
            self.areas.append([canvas.mesh(centred(each, stack.shape[1:], cell)) for each in slots])
            left += width + _BETWEEN
        for area, kernel in zip(self.areas[1], stacks[1], strict=True) if len(stacks) == 3 else ():
            canvas.box(area, PURPLE, fill=0.14)
            number_grid(canvas, kernel, area, shade=False)

    def write(self, cell: Pair, value: float) -> None:
        """Put a number in the output, where it stays until another replaces it."""
        place = self.areas[-1][0].part(*cell).at()
        self.canvas.text(place, written(value), INK if value else MUTED)
        self._numbers[cell] = self.canvas.artists[-1]

    def answer(self, cell: Pair, value: float) -> None:
        """Mark the output's cell that this step fills, and fill it."""
        self.canvas.box(self.areas[-1][0].part(*cell), ORANGE, fill=0.2)
        self.write(cell, value)

    def play(self, shape: Sequence[int], draw: Callable[[Pair], str], title: str) -> Animation:
        """`draw` marks a step, and returns its sum."""
        canvas, frames, room = self.canvas, [], 0.0
        for row, column in np.ndindex(*shape):
            start = len(canvas.artists)
            words = wrap(draw((row, column)), canvas.width - 24)
            canvas.text((canvas.width / 2, self.bottom + text_height(words) / 2), words)
            room = max(room, text_height(words))
            frames.append([*canvas.artists[start:], *self._numbers.values()])
        figure = canvas.finish(self.bottom + room + GAP, title)
        if in_notebook():
            plt.close(figure)  # or it would also be shown standing still
        return Animation(figure, frames, interval=1000)


def _planes(name: str, value: ArrayLike) -> Array:
    array = numbers(name, value)
    if array.ndim > 3 or (array.ndim == 3 and array.shape[2] > MAX_CHANNELS):
        raise ValueError(
            f"{name} must be (H, W) or (H, W, C) with C up to {MAX_CHANNELS}, got {array.shape}"
        )
    return array if array.ndim == 3 else np.atleast_2d(array)[..., None]


def _equals(result: float, *terms: float) -> str:
    return f" {'≈' if any(map(is_rounded, [result, *terms])) else '='} {written(result)}"
