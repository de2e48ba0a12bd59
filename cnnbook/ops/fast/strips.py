"""For fewer filters than values in a kernel's row: multiply the image where it lies.

Under one row of a kernel, a column of outputs reads an upright strip of the image, and that strip
is a matrix already. So each output is the sum of `kh` matrix products, with no unrolling.
"""

import numpy as np

from cnnbook._arguments import Array
from cnnbook.ops.fast import memory, products
from cnnbook.ops.window import Sweep

_TALL = 64  # rows of a strip; the next strip should find them still in the cache


def suits(x: Array, w: Array, sweep: Sweep) -> bool:
    """Whether the partial sums are fewer than the values that im2col would copy."""
    kh, kw, depth, filters = w.shape
    run = memory.run_length(sweep, depth)
    few = filters <= min(run, 2 * depth + 4, 64) and depth == x.shape[3]
    return few and kh * kw > 1 and min(run, sweep.rows.outputs) >= 6  # or the strips are slivers


def convolve(x: Array, w: Array, b: Array | None, sweep: Sweep) -> Array:
    """Return the feature maps `(N, H′, W′, c_out)`."""
    kh, _, channels, filters = w.shape
    run = memory.run_length(sweep, channels)  # a dilated row is several runs, each with a strip
    matrices = memory.aligned_rows(w.reshape(kh, -1, 1, 1, run, filters))
    patches = memory.patches(memory.padded_in_order(x, sweep), sweep)
    patches = patches.reshape(*patches.shape[:4], -1, run)
    y = memory.empty(sweep.output_shape(len(x), filters), x.dtype)

    terms = np.ones(kh * patches.shape[4], x.dtype)
    count = max(_TALL, memory.CACHE_VALUES // (len(terms) * filters))
    filling = count // (len(y) * y.shape[2])  # a narrow image needs taller strips to fill a block
    tall = min(max(_TALL, filling), max(12, products.SMALL_PRODUCT // (run * filters)))
    room, add_bias = memory.Room(count * len(terms) * filters, x.dtype), memory.bias_adder(b, y)
    for block in memory.blocks(y.shape, count, tall):
        strips, target = patches[block].transpose(3, 4, 0, 2, 1, 5), y[block]
        parts, spare = room.take(*strips.shape[:2], *target.shape), room.take(*target.shape)
        sums = target if target.flags.c_contiguous else spare
        np.matmul(strips, matrices, out=parts.swapaxes(3, 4))
        np.matmul(terms, parts.reshape(len(terms), -1), out=sums.reshape(-1))
        add_bias(sums, target)
    return y
