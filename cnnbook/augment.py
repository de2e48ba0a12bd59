"""Random changes that keep a picture's class, for `Network.fit(..., augment=...)`.

Each takes a batch `(N, H, W, C)`, changes every picture in its own way, and returns a new batch
of floats. To combine them, or to change a setting, write a function of your own.

Examples:
    >>> from cnnbook import Network, augment, data, zoo
    >>> def jiggle(x, rng):
    ...     return augment.shift(augment.flip(x, rng), rng, pixels=1)
    >>> (x, labels), _ = data.clothes()
    >>> net = Network(zoo.lenet5(), (28, 28, 1), rng=np.random.default_rng(0))
    >>> history = net.fit(x[:20], labels[:20], epochs=1, augment=jiggle)
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from cnnbook._arguments import Array, below, generator, numbers, whole
from cnnbook._dtypes import float_type
from cnnbook._pictures import unit_scale
from cnnbook.ops.fast import blocks

__all__ = ["brighten", "flip", "rotate", "shift"]

_PIXELS_AT_ONCE = 16_000  # so that the steps of a turn stay in the cache


def shift(x: ArrayLike, rng: np.random.Generator, pixels: int = 2, fill: float = 0) -> Array:
    """Move each picture by up to `pixels`, up or down and left or right. `fill` fills the gap.

    Examples:
        >>> shift(np.ones((1, 3, 3, 1)), np.random.default_rng(0), pixels=1)[0, :, :, 0]
        array([[0., 0., 0.],
               [1., 1., 1.],
               [1., 1., 1.]])
    """
    batch = _batch(x)
    count, height, width, _ = batch.shape
    if (most := whole("pixels", pixels, least=0)) >= min(height, width):
        raise ValueError(f"pixels must be less than the pictures' {height}×{width}, got {pixels}")
    padded = np.pad(
        batch, [(0, 0), (most, most), (most, most), (0, 0)], constant_values=_shade(fill)
    )
    moves = generator(rng).integers(-most, most + 1, (count, 2))
    for n, (top, left) in enumerate(most - moves):
        batch[n] = padded[n, top : top + height, left : left + width]
    return batch


def flip(x: ArrayLike, rng: np.random.Generator) -> Array:
    """Mirror about half of the pictures, left to right. Good for shoes, and bad for digits.

    Examples:
        >>> flip([[[[0.0], [1.0]]]] * 2, np.random.default_rng(0))[:, 0, :, 0]
        array([[0., 1.],
               [1., 0.]])
    """
    batch = _batch(x)
    chosen = generator(rng).random(len(batch)) < 0.5
    batch[chosen] = batch[chosen, :, ::-1]
    return batch


def rotate(x: ArrayLike, rng: np.random.Generator, degrees: float = 15, fill: float = 0) -> Array:
    """Turn each picture by up to `degrees` either way. `fill` fills the corners: 1 is white.

    Examples:
        >>> turned = rotate(np.ones((1, 9, 9, 1)), np.random.default_rng(4), degrees=45)
        >>> turned[0, 0, 0], turned[0, 4, 4]
        (array([0.]), array([1.]))
    """
    batch = _batch(x)
    count, height, width, channels = batch.shape
    angles = np.radians(below("degrees", degrees, 360)) * generator(rng).uniform(-1, 1, count)
    padded = np.full((channels, count, height + 3, width + 3), _shade(fill), batch.dtype)
    padded[:, :, 1:-2, 1:-2] = np.moveaxis(batch, 3, 0)
    # With pixels as complex numbers, a turn is a product. Each output looks up its source.
    turns, centre = np.exp(1j * angles)[:, None, None], complex(height - 1, width - 1) / 2
    rows, columns = np.arange(height)[:, None] - centre, 1j * np.arange(width)
    for some, down, across in blocks(batch.shape, _PIXELS_AT_ONCE):
        sources = turns[some] * (rows[down] + columns[across]) + (centre + 1 + 1j)
        for channel, shades in enumerate(_between_pixels(padded[:, some], sources)):
            batch[some, down, across, channel] = shades
    return batch


def _between_pixels(planes: Array, places: Array) -> Iterator[Array]:
    """Read each plane of `(C, N, H, W)` at `(N, h, w)` places, each written as row + column·i."""
    _, count, height, width = planes.shape
    rows, columns = places.real.clip(0, height - 2), places.imag.clip(0, width - 2)
    top, left = np.floor(rows), np.floor(columns)
    down, across = (rows - top).astype(planes.dtype), (columns - left).astype(planes.dtype)
    corner = ((np.arange(count)[:, None, None] * height + top) * width + left).astype(np.intp)
    for plane in planes:  # a place lies between four pixels, and the nearest counts most
        a, b, c, d = (plane.ravel()[step:].take(corner) for step in (0, 1, width, width + 1))
        upper, lower = a + across * (b - a), c + across * (d - c)
        yield upper + down * (lower - upper)


def brighten(x: ArrayLike, rng: np.random.Generator, amount: float = 0.3) -> Array:
    """Multiply each picture by a number from `1 − amount` to `1 + amount`, stopping at white.

    Examples:
        >>> brighten(np.full((3, 1, 1, 1), 0.5), np.random.default_rng(0)).ravel().round(2)
        array([0.54, 0.43, 0.36])
    """
    batch = _batch(x)
    changes = below("amount", amount, 1) * generator(rng).uniform(-1, 1, (len(batch), 1, 1, 1))
    batch *= (1 + changes).astype(batch.dtype)
    return batch.clip(max=1, out=batch)


def _shade(fill: float) -> float:
    if below("fill", fill, np.inf) > 1:
        raise ValueError(f"fill must be a shade from 0 (black) to 1 (white), got {fill}")
    return fill


def _batch(x: ArrayLike) -> Array:
    """A copy to change."""
    if (batch := numbers("x", x)).ndim != 4:
        raise ValueError(
            f"x must be a batch (N, H, W, C), got {batch.shape}; for one picture, pass x[None]"
        )
    batch = unit_scale("x", batch)
    return batch.astype(float_type(batch))
