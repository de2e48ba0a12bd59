"""Quick forms of the small steps between convolutions. Each says what it equals."""

from collections.abc import Iterable

import numpy as np

from cnnbook._arguments import Array, Shape
from cnnbook._dtypes import DType
from cnnbook.ops.fast import memory, products

_FEW_CHANNELS, _MANY_IMAGES = 32, 16


def arranged(x: Array, shapes: Iterable[Shape]) -> Array:
    """`x`, stored in the order that is quickest for a network whose windows meet these shapes."""
    channels = [shape[2] for shape in shapes]
    pays = len(x) >= _MANY_IMAGES and x.ndim == 4 and 0 < max(channels, default=0) <= _FEW_CHANNELS
    return memory.batch_last(x) if pays else x


def spread_like(x: Array, values: Array) -> Array:
    """`np.broadcast_to(values, x.shape)`, stored as `x` is: mixed orders slow each later step."""
    copy = np.empty_like(x, values.dtype)
    copy[...] = values
    return copy


def only_where(chosen: Array, values: Array) -> Array:
    """`np.where(chosen, values, 0)`, several times faster."""
    if values.itemsize > 8 or not products.HAS_BLAS:  # in a browser, `where` is the quicker
        return np.where(chosen, values, 0)
    # Multiply the bit patterns: as floats, 0 × infinity would be NaN.
    bits: Array = values.view(f"i{values.itemsize}") * chosen
    return bits.view(values.dtype)


def channel_sums(x: Array, times: Array | None = None) -> Array:
    """`x`, or `x * times`, summed over all but its last axis. In steps, which rounds less."""
    if x.ndim == 4:
        wide = x.dtype if x.shape[1] <= memory.LONG_SUM else np.float64
        if times is None:
            columns = x.sum(axis=1, dtype=wide)
        else:
            columns = np.einsum("nhwc,nhwc->nwc", x, times, dtype=np.result_type(wide, times))
        total: Array = columns.sum(axis=0, dtype=np.float64).sum(axis=0)
    else:
        total = (x if times is None else x * times).sum(axis=0, dtype=np.float64)
    return total.astype(x.dtype)


def scale_and_shift(x: Array, scale: Array, shift: Array, out: Array | None = None) -> Array:
    """`x * scale + shift`, with one scale and one shift for each channel."""
    y: Array = np.multiply(x, along_a_row(scale, x), out=out)
    y += along_a_row(shift, x)
    return y


def at_least_zero(x: Array) -> Array:
    """`np.maximum(x, 0)`. NumPy is quicker with a row of zeros than with one."""
    y: Array = np.maximum(x, along_a_row(np.zeros(x.shape[-1], x.dtype), x))
    return y


def aligned_copy(values: Array, dtype: DType) -> Array:
    """`np.array(values, dtype)`, placed where matrix products read it soonest."""
    copy = memory.empty(values.shape, dtype)
    copy[...] = values
    return copy


def along_a_row(by_channel: Array, x: Array) -> Array:
    """`by_channel`, repeated along a row of `x`: only then does NumPy make the row one loop."""
    in_rows = x.ndim == 4 and len(by_channel) > 1 and not memory.is_batch_last(x)
    return by_channel[None].repeat(x.shape[2], axis=0) if in_rows else by_channel
