"""The filters' gradient at stride 1, with no unrolling.

Lay all the padded rows end to end. The windows at every `kw`-th pixel then touch without
overlapping, so they are a matrix already. Those that run off the end of a row get a `dy` of zero.
"""

import math

import numpy as np

from cnnbook._arguments import Array, Shape
from cnnbook.ops.fast import memory, products
from cnnbook.ops.window import Sweep


def suits(x: Array, w: Array, sweep: Sweep) -> bool:
    """Whether unrolling would be much of the work, and few windows run off the end."""
    _, kw, depth, filters = w.shape
    plain = all(axis.stride == axis.dilation == 1 for axis in sweep) and depth == x.shape[3]
    few = 1 < kw < kw * depth and filters <= min(kw * depth, 48)
    places, windows = sweep.rows.padded * sweep.columns.padded, sweep.output_shape(1, 1)
    return plain and few and places <= 1.4 * math.prod(windows)


@np.errstate(invalid="ignore")
def filter_gradient(dy: Array, x: Array, w: Array, sweep: Sweep) -> Array | None:
    """Return `dw`, or None if any of it is NaN or infinite, which the zeros may have spread."""
    kh, kw, channels, filters = w.shape
    dw = np.zeros((kh, kw * channels, filters), w.dtype)
    count = memory.CACHE_VALUES // max(channels, filters)
    for block, cells, path in memory.parts(len(x), sweep, count):
        images, height, width, _ = shape = path.padded_shape(len(dy[block]), channels)
        pixels, padded = _line(shape, x, spare=2 * kw)
        slopes, placed = _line((images, height, width, filters), x, spare=kw)
        path.crop(padded)[...] = x[cells]
        placed[:, : path.rows.outputs, : path.columns.outputs] = dy[block]

        # For each of the kernel's rows and each of `kw` starts, a matrix with a window in a column.
        each = math.ceil((images * height - kh + 1) * width / kw)
        pixel, value = pixels.strides
        steps = width * pixel, pixel, value, kw * pixel
        windows = np.ndarray((kh, kw, kw * channels, each), x.dtype, pixels, strides=steps)
        by_start = slopes[: each * kw].reshape(each, kw, filters).swapaxes(0, 1)
        for few in products.small_products(each, dw[0].size):
            dw += (windows[..., few] @ by_start[:, few]).sum(axis=1)
    return dw.reshape(w.shape) if np.isfinite(dw).all() else None


def _line(shape: Shape, like: Array, spare: int) -> tuple[Array, Array]:
    """Zeros, as one line of pixels with some to `spare` at its end, and as images."""
    pixels = math.prod(shape[:3])
    line = np.zeros((pixels + spare, shape[3]), like.dtype)
    return line, line[:pixels].reshape(shape)
