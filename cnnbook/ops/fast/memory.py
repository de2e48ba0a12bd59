"""How to keep NumPy fast: work in blocks that fit the cache, and move values in long runs."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import cycle

import numpy as np

from cnnbook._arguments import Array, Shape
from cnnbook._dtypes import DType
from cnnbook.ops.window import Index, Sweep

CACHE_VALUES = 1 << 17
"""About what a core's own cache holds."""
MOST_VALUES = 1 << 22
"""The most in any one scratch array."""
LONG_SUM = 1024
"""Adding more float32 values than this, one after another, can lose the fifth digit."""

if sys.platform == "linux":
    # Linux's malloc keeps freed memory only up to twice the largest block that it has freed, 32 MB
    # at most. Without this block, each training step fetches its memory anew: a third of its time.
    np.empty(31 << 20, np.uint8)


def block_size(each: int, values: int, least: int) -> int:
    """How many things of `each` values fill `values`; no fewer than `least`, if memory allows."""
    return max(1, min(max(values // each, least), MOST_VALUES // each))


def blocks(shape: Shape, count: int, tall: int | None = None) -> Iterator[Index]:
    """Cut the axes N, H and W into even blocks of at most `count` cells.

    A block is whole images, whole rows or part of a row. Or, if asked, it is `tall` rows high.
    """
    images, height, width = shape[:3]
    h = _even(height, tall or count // width)
    w = _even(width, count // h)
    n = _even(images, count // (h * width)) if tall or h == height else 1
    for image in range(0, images, n):
        for row in range(0, height, h):
            for column in range(0, width, w):
                yield slice(image, image + n), slice(row, row + h), slice(column, column + w)


@lru_cache(maxsize=16)
def parts(
    images: int, sweep: Sweep, count: int, tall: int | None = None
) -> list[tuple[Index, Index, Sweep]]:
    """Each block of `count` outputs, with the cells that it reads and the path over those alone."""
    shape = sweep.output_shape(images, 1)
    return [(block, *sweep.part(block)) for block in blocks(shape, count, tall)]


def _even(size: int, most: int) -> int:
    """The length of the fewest equal pieces of at most `most` that cover `size`."""
    return math.ceil(size / math.ceil(size / max(1, most)))


def empty(shape: Shape, dtype: DType) -> Array:
    """`np.empty`, starting on a cache line if that matters, so that no load has to fetch two."""
    if (size := math.prod(shape)) < 4096:
        return np.empty(shape, dtype)
    room = np.empty(size * dtype.itemsize + 64, np.uint8)
    return np.ndarray(shape, dtype, room, -room.ctypes.data % 64)


def aligned_rows(matrices: Array) -> Array:
    """A copy in which every row starts on a cache line."""
    *rows, columns = matrices.shape
    copy = empty((*rows, -(-columns // 16) * 16), matrices.dtype)[..., :columns]
    copy[...] = matrices
    return copy


@contextmanager
def short_buffers() -> Iterator[None]:
    """NumPy copies runs of under 8,192 values into a buffer. Above 1,024, that only costs time."""
    with np.errstate():  # which also puts the size back
        np.setbufsize(1024)
        yield


class Room:
    """Scratch for a chain of steps, each of which reads only what the one before it wrote.

    Its two halves are handed out in turn, so the same memory stays in the cache.
    """

    def __init__(self, size: int, dtype: DType) -> None:
        self._halves = cycle(empty((2, -(-size // 16) * 16), dtype))

    def take(self, *shape: int) -> Array:
        """An empty array, which overwrites the one before last."""
        half: Array = next(self._halves)
        return half[: math.prod(shape)].reshape(shape)


def patches(padded: Array, sweep: Sweep) -> Array:
    """View every patch of padded images, without copying: `(N, H′, W′, kh, kw, C)`.

    Reading the view gathers; adding to it, one tap at a time, scatters.
    """
    rows, columns = sweep
    images, _, _, channels = padded.shape
    image, down, across, channel = padded.strides
    shape = images, rows.outputs, columns.outputs, rows.kernel, columns.kernel, channels
    steps = down * rows.stride, across * columns.stride  # the geometry's rule, in bytes
    moves = image, *steps, down * rows.dilation, across * columns.dilation, channel
    for stored in padded, padded.swapaxes(0, 3):
        if stored.flags.c_contiguous:  # the same view, made five times sooner
            return np.ndarray(shape, padded.dtype, stored, strides=moves)
    return np.lib.stride_tricks.as_strided(padded, shape, moves)


def run_length(sweep: Sweep, channels: int) -> int:
    """How many values of a patch lie side by side: a whole row of it, unless it is dilated."""
    return channels * (sweep.columns.kernel if sweep.columns.dilation == 1 else 1)


def pad_into(padded: Array, x: Array, sweep: Sweep) -> Array:
    """`sweep.pad(x)`, stored as `padded` is."""
    if padded.shape != x.shape:
        padded.fill(0)
    sweep.crop(padded)[...] = x
    return padded


def padded_in_order(x: Array, sweep: Sweep) -> Array:
    """`sweep.pad(x)`, stored as `(N, H, W, C)` however `x` is, so that a row is one run."""
    shape = sweep.padded_shape(len(x), x.shape[3])
    in_order = shape == x.shape and x[0, 0].flags.c_contiguous and min(x.strides[:2]) >= 0
    return x if in_order else pad_into(empty(shape, x.dtype), x, sweep)


def copy_runs(target: Array, source: Array) -> Array:
    """`target[...] = source`, moving each run along the last axis as if it were one value."""
    if source.strides[-1] == target.strides[-1] == source.itemsize:
        run = f"V{source.shape[-1] * source.itemsize}"
        target.view(run)[...] = source.view(run)
    else:
        target[...] = source
    return target


def bias_adder(b: Array | None, y: Array) -> Callable[[Array, Array], object]:
    """A function that sets a block of `y` to some values plus the bias: `add(values, block)`."""
    if b is None:
        return lambda values, block: np.copyto(block, values)
    # NumPy joins a row's pixels into one loop only if the bias is repeated along the row too.
    pixels = 1 if len(b) == 1 or is_batch_last(y) or y[0, 0].size > MOST_VALUES else y.shape[2]
    row = b[None].repeat(pixels, axis=0)
    return lambda values, block: np.add(values, row[: block.shape[2]], out=block)


def batch_last(x: Array) -> Array:
    """The same `(N, H, W, C)` values, stored as `(C, H, W, N)`.

    Small images with few channels then have long runs in memory, which NumPy handles far faster.
    Convolution and pooling keep this layout in their results.
    """
    return np.ascontiguousarray(x.swapaxes(0, 3)).swapaxes(0, 3)


def is_batch_last(x: Array) -> bool:
    """Whether `x` is stored as `batch_last` leaves it."""
    return len(x) > 1 and x.strides[0] == x.itemsize
