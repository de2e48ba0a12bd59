"""For one filter on each channel: no sum over channels, so no matrix product either.

With the filters repeated along a whole row of the image, each tap is one long multiply-add.
"""

import numpy as np

from cnnbook._arguments import Array
from cnnbook.ops.fast import memory
from cnnbook.ops.fast.cells import along_a_row
from cnnbook.ops.window import Axis, Sweep

_LONG_PIXEL = 192  # channels


def suits(x: Array, w: Array, sweep: Sweep) -> bool:
    """Whether each channel has one filter of its own. A lone channel is mostly quicker unrolled."""
    kh, kw, depth, filters = w.shape
    worth_it = filters > 1 or kh * kw == 1 or sweep.columns.dilation > 1 == sweep.columns.stride
    return bool(depth == 1 and filters == x.shape[3] and worth_it)


def convolve(x: Array, w: Array, b: Array | None, sweep: Sweep) -> Array:
    """Return the feature maps `(N, H′, W′, C)`."""
    if w.shape[:2] == (1, 1):
        return _scaled(x, w[0, 0, 0], b, sweep)
    channels = w.shape[3]
    y = memory.empty(sweep.output_shape(len(x), channels), x.dtype)
    add_bias = memory.bias_adder(b, y)
    # Narrow blocks keep the repeated filters in the cache; tall ones share their padded rows.
    count = memory.CACHE_VALUES // (channels * sweep.columns.stride)
    fit = memory.CACHE_VALUES // w.size  # copies of the filters
    by_pixel = channels >= _LONG_PIXEL and (sweep.columns.stride > 1 or fit < y.shape[2])
    wide = max(1, min(count if by_pixel else fit, y.shape[2]))
    tall = max(1, min(count // wide, y.shape[1]))
    if sweep.rows.span > tall or sweep.columns.span > wide:  # each block would pad mostly margins
        x, sweep = memory.padded_in_order(x, sweep), Sweep(*(axis.once_padded() for axis in sweep))
    parts = memory.parts(len(x), sweep, count if wide == y.shape[2] else tall * wide, tall)
    repeated = w if by_pixel else w.repeat(parts[0][2].columns.outputs, axis=2)
    for block, cells, path in parts:
        padded, target = memory.padded_in_order(x[cells], path), y[block]
        if by_pixel:
            np.einsum("nhijwc,ijc->nhwc", _by_tap(padded, path), w[:, :, 0], out=target)
        else:
            weights = repeated[:, :, : target.shape[2]].reshape(*w.shape[:2], -1)
            sums = target.reshape(*target.shape[:2], -1)
            np.einsum("nhijx,ijx->nhx", _rows(padded, path), weights, out=sums)
        add_bias(target, target)
    return y


def _scaled(x: Array, scale: Array, b: Array | None, sweep: Sweep) -> Array:
    """With one tap, there is nothing to add up."""
    pixels = memory.patches(sweep.pad(x), sweep)[:, :, :, 0, 0]
    y = memory.empty(pixels.shape, x.dtype)
    add_bias = memory.bias_adder(b, y)
    for block in memory.blocks(y.shape, memory.CACHE_VALUES // len(scale)):
        source, target = pixels[block], y[block]
        if sweep.columns.stride > 1 and len(scale) > 1:  # close the gaps, for one loop to a row
            source = memory.copy_runs(target, source)
        add_bias(np.multiply(source, along_a_row(scale, target), out=target), target)
    return y


def _by_tap(padded: Array, sweep: Sweep) -> Array:
    """View the cells that each tap reads for each row of outputs: `(N, H′, kh, kw, W′, C)`."""
    return memory.patches(padded, sweep).transpose(0, 1, 3, 4, 2, 5)


def _rows(padded: Array, sweep: Sweep) -> Array:
    """The same as `(N, H′, kh, kw, W′·C)`, which takes a copy if a stride leaves gaps."""
    rows, columns = sweep
    if columns.stride > 1 and rows.padded < rows.outputs * rows.kernel:  # rows share one copy
        each_row = Axis(rows.padded, 1, 1, 1, 0, 0, rows.padded)
        closed = _rows(padded, Sweep(each_row, columns))[:, :, 0]
        all_taps = Axis(columns.kernel, columns.kernel, 1, 1, 0, 0, 1)
        return memory.patches(closed, Sweep(rows, all_taps))[:, :, 0]
    cells = _by_tap(padded, sweep)
    if columns.stride > 1:
        cells = memory.copy_runs(np.empty(cells.shape, cells.dtype), cells)
    return cells.reshape(*cells.shape[:4], -1)
