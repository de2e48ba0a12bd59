"""Pooling's gradients, a few images at a time, so that each step finds them in the cache."""

import numpy as np

from cnnbook._arguments import Array
from cnnbook.ops.fast import memory
from cnnbook.ops.fast.cells import only_where
from cnnbook.ops.fast.pooling import divisors
from cnnbook.ops.window import Axis, Sweep


@memory.short_buffers()
def route_to_winners(dy: Array, x: Array, best: Array, sweep: Sweep) -> Array:
    """The gradient of `maxima`, which gave `best`."""
    dx = np.empty_like(x, dy.dtype)
    for some in _portions(x):
        _route(dy[some], x[some], best[some], sweep, dx[some])
    return dx


def _route(dy: Array, x: Array, best: Array, sweep: Sweep, dx: Array) -> None:
    dx.fill(0)
    unclaimed = np.ones_like(best, dtype=bool)
    nan_wins = best.dtype.kind == "f" and np.isnan(best).any()
    overlap = any(axis.stride < axis.span for axis in sweep)
    for outputs, cells in sweep.taps():
        wins = x[cells] == best[outputs]
        if nan_wins:
            wins |= np.isnan(x[cells])
        wins &= unclaimed[outputs]
        unclaimed[outputs] ^= wins
        if overlap:
            dx[cells] += only_where(wins, dy[outputs])
        else:
            dx[cells] = only_where(wins, dy[outputs])


@memory.short_buffers()
def share_equally(dy: Array, x: Array, sweep: Sweep, with_padding: bool) -> Array:
    """The gradient of `means`: spread each share along its row, and then down the columns."""
    counts, dx = divisors(sweep, with_padding, dy.dtype), np.empty_like(x, dy.dtype)
    for some in _portions(x):
        shares = dy[some] / counts
        wide = np.empty_like(dx, shape=(*shares.shape[:2], *x.shape[2:]))
        _spread(shares.swapaxes(0, 2), sweep.columns, wide.swapaxes(0, 2))
        _spread(wide.swapaxes(0, 1), sweep.rows, dx[some].swapaxes(0, 1))
    return dx


def _spread(shares: Array, axis: Axis, out: Array) -> None:
    """Along the first axis, give each cell the sum of the shares of the windows that read it."""
    out.fill(0)
    for tap, outputs, cells in axis.taps():
        if tap * axis.dilation < axis.stride:  # no earlier tap has reached these cells
            memory.copy_runs(out[cells], shares[outputs])
        else:
            out[cells] += shares[outputs]


def _portions(x: Array) -> list[slice]:
    count = len(x) if memory.is_batch_last(x) else max(1, 2 * memory.CACHE_VALUES // x[0].size)
    return [slice(start, start + count) for start in range(0, len(x), count)]
