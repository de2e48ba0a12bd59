"""The same results, sooner. Only this folder knows how arrays lie in memory.

A first reading can skip it. Everything here takes checked arrays of one type: images
`(N, H, W, C)`, filters `(kh, kw, C // groups, c_out)`, and a bias `(c_out,)` or None.

Every strategy adds up an output's own terms and nothing else, in some order. So its error is small
beside those terms, a blank window gives exactly the bias, and whole numbers stay whole. Winograd's
method and the FFT mix in the neighbours' terms, and have no place here.
"""

import math

import numpy as np

from cnnbook._arguments import Array
from cnnbook.ops.fast import (
    banded,
    depthwise,
    end_to_end,
    im2col,
    pointwise,
    products,
    strips,
    threads,
)
from cnnbook.ops.fast.cells import (
    aligned_copy,
    along_a_row,
    arranged,
    at_least_zero,
    channel_sums,
    only_where,
    scale_and_shift,
    spread_like,
)
from cnnbook.ops.fast.memory import CACHE_VALUES, blocks, is_batch_last, patches
from cnnbook.ops.fast.pooling import maxima, means
from cnnbook.ops.fast.products import product
from cnnbook.ops.fast.unpooling import route_to_winners, share_equally
from cnnbook.ops.window import Sweep

__all__ = [
    "CACHE_VALUES",
    "aligned_copy",
    "along_a_row",
    "arranged",
    "at_least_zero",
    "blocks",
    "channel_sums",
    "convolve",
    "filter_gradient",
    "input_gradient",
    "maxima",
    "means",
    "only_where",
    "patches",
    "pays",
    "product",
    "route_to_winners",
    "scale_and_shift",
    "share_equally",
    "spread_like",
]

# With fewer values than this in its patches and outputs, arranging a job costs more than it saves.
_SMALL = 40_000
_FEW_WINDOWS = 512


def pays(x: Array, w: Array, sweep: Sweep) -> bool:
    """Whether a convolution is worth more than one plain matrix product."""
    kh, kw, depth, filters = w.shape
    windows = len(x) * sweep.rows.outputs * sweep.columns.outputs
    values = windows * (kh * kw * depth + filters)
    if is_batch_last(x) or (w.size == 1 and windows > _FEW_WINDOWS):
        return True
    if not products.HAS_BLAS:  # then a plain product is itself slow
        return bool(values >= _SMALL or windows * w.size >= 10 * _SMALL)
    # 1×1 patches need little arranging, and so do a few long ones.
    easy = kh * kw == 1 or windows <= _FEW_WINDOWS
    return bool(values >= (4 * _SMALL if easy else _SMALL))


def convolve(x: Array, w: Array, b: Array | None, sweep: Sweep) -> Array:
    """Return the feature maps `(N, H′, W′, c_out)`, by the first strategy that suits."""
    if _may_cut_short(x) and not threads.can_share(x, w, sweep):
        for strategy in (
            (depthwise, pointwise, banded, strips) if products.HAS_BLAS else (depthwise,)
        ):
            if strategy.suits(x, w, sweep):
                y: Array | None = strategy.convolve(x, w, b, sweep)
                if y is not None:  # or these values need a plainer sum
                    return y
    return im2col.convolve(x, w, b, sweep)


def filter_gradient(dy: Array, x: Array, w: Array, sweep: Sweep) -> Array:
    """Return `dw`: each patch, weighted by its output's gradient, summed."""
    may = products.HAS_BLAS and _may_cut_short(x) and not threads.can_share(x, w, sweep)
    if may and end_to_end.suits(x, w, sweep) and pays(x, w, sweep):
        dw = end_to_end.filter_gradient(dy, x, w, sweep)
        if dw is not None:
            return dw
    return im2col.filter_gradient(dy, x, w, sweep)


# A matrix product can flag an infinity as invalid in spare lanes that reach no output.
@np.errstate(invalid="ignore")
def input_gradient(dy: Array, x: Array, w: Array, sweep: Sweep) -> Array:
    """Return `dx`. At stride 1 that is a convolution of `dy`, with the filters turned around."""
    back = Sweep(sweep.rows.backwards(), sweep.columns.backwards())
    gathers = all(axis.stride == 1 and min(axis.before, axis.after) >= 0 for axis in back)
    # That convolution pads dy. Much padding is wasted work, and 0 × infinity would be NaN.
    mostly_real = 2 * math.prod(dy.shape[1:3]) >= math.prod(x.shape[1:3])
    # Stored batch last, it copies dy's patches, where the plain way adds up those of x.
    quicker = _may_cut_short(x) or (products.HAS_BLAS and dy.shape[3] <= x.shape[3])
    if not (gathers and mostly_real and quicker and np.isfinite(w).all()):
        return im2col.input_gradient(dy, x, w, sweep)
    kh, kw, depth, _ = w.shape
    by_group = w[::-1, ::-1].reshape(kh, kw, depth, x.shape[3] // depth, -1)
    turned = np.ascontiguousarray(by_group.swapaxes(2, 4)).reshape(kh, kw, -1, x.shape[3])
    return convolve(dy, turned, None, back)


def _may_cut_short(x: Array) -> bool:
    """The short cuts lean on fast float products, and on channels that lie side by side."""
    return x.dtype.char in "fd" and not is_batch_last(x)
