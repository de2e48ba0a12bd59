"""Convolution as matrix products: unroll patches into rows, a cache-sized block at a time.

With the patches as the rows of a matrix P, and the filters as the columns of W:

    y = P W        dW = Pᵀ dy        dP = dy Wᵀ

This suits every convolution. The other strategies are short cuts.
"""

import math
from collections.abc import Iterator

import numpy as np

from cnnbook._arguments import Array, Shape
from cnnbook.ops.fast import memory, products, threads
from cnnbook.ops.window import Index, Sweep

# Each block reads all the filters again, so it must be tall enough to repay that.
_LEAST_ROWS = 512
# Copying and adding are slow when the values that lie side by side are fewer than these.
_SHORT_TO_COPY, _SHORT_TO_ADD = 4, 16


def convolve(x: Array, w: Array, b: Array | None, sweep: Sweep) -> Array:
    """Return the feature maps `(N, H′, W′, c_out)`."""
    kh, kw, depth, c_out = w.shape
    order = _Order(x, w, sweep)
    y = order.new(sweep.output_shape(len(x), c_out))
    filters, outputs, ones = order.by_group(w), order.stored(y), False
    least = max(_LEAST_ROWS, 4 * kh * kw * depth) if products.HAS_BLAS else _LEAST_ROWS
    if y.size // c_out > least:  # enough to repay preparing the filters
        if b is not None and (kh * kw > 1 or 2 * depth < c_out):
            # Where patches are copied anyway, a bias is one more weight, on an input that is 1.
            filters, b, ones = np.concatenate([filters, order.by_group(b)], axis=1), None, True
        filters = memory.aligned_rows(filters)
    add_bias = memory.bias_adder(b, y)
    for block, rows in order.unroll(ones):
        sums = order.by_group(target := outputs[block])
        for few in order.pieces(rows, filters[0].size):
            products.product(rows[:, few], filters, sums[:, few])
        add_bias(target, target)
    return y


def filter_gradient(dy: Array, x: Array, w: Array, sweep: Sweep) -> Array:
    """Return `dw`: each patch, weighted by its output's gradient, summed."""
    if not products.HAS_BLAS and w[..., 0].size >= products.WIDE:
        x = np.ascontiguousarray(x)  # so that a patch whose dy is zero is one row to leave out
    order = _Order(x, w, sweep)
    dw = np.zeros(w.shape, w.dtype)
    total, outputs = order.by_group(dw), order.stored(dy)
    for block, rows in order.unroll():
        slopes = order.by_group(outputs[block])
        for few in order.pieces(rows, total[0].size):
            total += products.product(rows[:, few].swapaxes(1, 2), slopes[:, few])
    return dw


def input_gradient(dy: Array, x: Array, w: Array, sweep: Sweep) -> Array:
    """Return `dx`: each output's gradient times its filter, added back where its patch lay."""
    order = _Order(x, w, sweep, planar=w.shape[2] < min(_SHORT_TO_ADD, sweep.columns.outputs))
    padded = order.new(sweep.padded_shape(len(x), x.shape[3]), planar=order.planar)
    padded.fill(0)
    patches, outputs = order.stored(memory.patches(padded, sweep)), order.stored(dy)
    filters = order.by_group(w).swapaxes(1, 2)
    for block in order.blocks(patches, 4 * memory.CACHE_VALUES):
        target = order.split(patches[block])
        rows, parts = order.new_rows(target.shape)
        products.product(order.by_group(outputs[block]), filters, rows)
        for i, j in np.ndindex(w.shape[:2]):  # patches overlap, but one tap's cells never do
            target[:, :, :, :, i, j] += parts[:, :, :, :, i, j]
    return sweep.crop(padded)


class _Order:
    """The order in which one convolution's values are copied, chosen for long runs in memory.

    Patches are stored pixel by pixel; or, if `planar`, as one run for each tap and channel. That
    run goes along the image's rows, or along the batch if `x` is stored `batch_last`.
    """

    def __init__(self, x: Array, w: Array, sweep: Sweep, planar: bool = False) -> None:
        self.x, self.sweep = x, sweep
        self.groups = x.shape[3] // w.shape[2]
        self.shared = threads.can_share(x, w, sweep)
        self.batch_last = memory.is_batch_last(x)
        self.run = memory.run_length(sweep, w.shape[2]) if self.groups == 1 else w.shape[2]
        # With few channels, copy along the image's rows instead, one channel at a time.
        short = self.run < min(_SHORT_TO_COPY, sweep.columns.outputs)
        self.planar = planar or self.batch_last or (short and w.shape[:2] != (1, 1))

    def new(self, shape: Shape, planar: bool = False) -> Array:
        """Room for `(N, H, W, C)` values."""
        n, h, w, c = shape
        if self.batch_last:
            return memory.empty((c, h, w, n), self.x.dtype).swapaxes(0, 3)
        if planar:
            return memory.empty((n, c, h, w), self.x.dtype).transpose(0, 2, 3, 1)
        return memory.empty(shape, self.x.dtype)

    def new_rows(self, shape: Shape, ones: bool = False) -> tuple[Array, Array]:
        """Room for a block of patches, seen as rows and as `split` gives them."""
        outputs, values = math.prod(shape[1:4]), math.prod(shape[4:])
        if self.planar:
            rows = memory.empty((self.groups, values + ones, outputs), self.x.dtype).swapaxes(1, 2)
        else:
            rows = memory.empty((self.groups, outputs, values + ones), self.x.dtype)
        rows[:, :, values:] = 1
        return rows, rows[:, :, :values].reshape(shape)

    def stored(self, array: Array) -> Array:
        """View the axes N, H and W in the order in which they are stored."""
        return array.transpose(1, 2, 0, *range(3, array.ndim)) if self.batch_last else array

    def by_group(self, array: Array) -> Array:
        """View `(..., c_out)` as one matrix for each group: `(groups, ..., c_out // groups)`."""
        return array.reshape(-1, self.groups, array.shape[-1] // self.groups).swapaxes(0, 1)

    def split(self, patches: Array) -> Array:
        """View patches as `(groups, N, H′, W′, kh, kw, C // groups)`."""
        return patches.reshape(*patches.shape[:5], self.groups, -1).transpose(5, 0, 1, 2, 3, 4, 6)

    def unroll(self, ones: bool = False) -> Iterator[tuple[Index, Array]]:
        """Yield each block of outputs with its patches as rows, and perhaps a column of ones."""
        x, copy = self.x, None
        if self.planar and not self.batch_last:
            planes = self.new(self.sweep.padded_shape(len(x), x.shape[3]), planar=True)
            padded = memory.pad_into(planes, x, self.sweep)
        else:
            padded = self.sweep.pad(x)
        patches = self.stored(memory.patches(padded, self.sweep))
        for block in self.blocks(patches, memory.CACHE_VALUES):
            source = self.split(patches[block])
            if source.flags.c_contiguous and not ones:  # a 1×1 filter's patches are rows already
                yield block, source.reshape(self.groups, math.prod(source.shape[1:4]), -1)
                continue
            if copy is None or copy.shape != source.shape:
                rows, copy = self.new_rows(source.shape, ones)
            if self.planar:
                memory.copy_runs(copy.swapaxes(3, 6), source.swapaxes(3, 6))
            else:
                runs = (*source.shape[:5], -1, self.run)
                memory.copy_runs(copy.reshape(runs), source.reshape(runs))
            yield block, rows

    def blocks(self, patches: Array, values: int) -> Iterator[Index]:
        """Cut the outputs into blocks whose patches hold about this many `values`."""
        if self.shared:
            values = memory.MOST_VALUES // 2
        elif not products.HAS_BLAS:  # then each call costs more, and the cache matters less
            values = 4 * memory.CACHE_VALUES
        count = memory.block_size(math.prod(patches.shape[3:]), values, _LEAST_ROWS)
        return memory.blocks(patches.shape, count)

    def pieces(self, rows: Array, products_each: int) -> list[slice]:
        """Cut a block's rows into those that make one matrix product."""
        return [np.s_[:]] if self.shared else products.small_products(rows.shape[1], products_each)
