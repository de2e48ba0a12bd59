"""Pooling in whole-array steps, one for each tap, and one axis at a time: kh + kw steps."""

import math
from functools import lru_cache

import numpy as np

from cnnbook._arguments import Array, Shape
from cnnbook._dtypes import DType
from cnnbook.ops.fast import memory
from cnnbook.ops.window import Axis, Index, Sweep

_ALL: Index = np.s_[:, :, :]
_FEW = 8192  # values in all the windows together
_LONG_RUN = 64  # channels


def maxima(x: Array, sweep: Sweep) -> Array:
    """The largest real cell of each window."""
    kind = x.dtype.kind
    lowest = -np.inf if kind == "f" else False if kind == "b" else np.iinfo(x.dtype).min
    if (windows := _few_windows(x, sweep, lowest)) is not None:
        y: Array = np.maximum.reduce(windows)
        return y
    y = np.empty_like(x, shape=sweep.output_shape(len(x), x.shape[3]))
    with memory.short_buffers():
        for block, cells, path in _pieces(x, sweep):
            _reduce(np.maximum, lowest, x[cells], path, y[block])
    return y


def means(x: Array, sweep: Sweep, with_padding: bool, dtype: DType) -> Array:
    """The mean of each window."""
    counts = _counts(sweep, with_padding, dtype)
    if (windows := _few_windows(x, sweep, 0)) is not None:
        y: Array = np.add.reduce(windows, 0, dtype)
        y /= _divisors(counts, _ALL, 1)
        return y
    y = np.empty_like(x, dtype, shape=sweep.output_shape(len(x), x.shape[3]))
    long = max(sweep.rows.kernel, sweep.columns.kernel) > memory.LONG_SUM
    working = np.result_type(dtype, np.float64) if long else dtype
    with memory.short_buffers():
        for block, cells, path in _pieces(x, sweep):
            sums = y[block] if working == dtype else np.empty_like(y[block], working)
            _reduce(np.add, 0, x[cells].astype(working, copy=False), path, sums)
            np.divide(sums, _divisors(counts, block, x.shape[3]), out=y[block])
    return y


def divisors(sweep: Sweep, with_padding: bool, dtype: DType) -> Array:
    """What `means` divides each window's sum by: one number, or `(H′, W′, 1)`."""
    return _divisors(_counts(sweep, with_padding, dtype), _ALL, 1)


@lru_cache(maxsize=64)
def _counts(sweep: Sweep, with_padding: bool, dtype: DType) -> list[Array] | Array:
    """The cells in each output row's and column's windows, or one number if all are full."""
    if all(axis.is_full(with_padding=with_padding) for axis in sweep):
        return np.array(sweep.rows.kernel * sweep.columns.kernel, dtype)
    return [axis.counts(with_padding=with_padding).astype(dtype) for axis in sweep]


def _divisors(counts: list[Array] | Array, block: Index, channels: int) -> Array:
    if not isinstance(counts, list):
        return counts
    row = counts[1][block[2], None].repeat(channels, axis=1)  # so that a row is one loop
    return np.multiply.outer(counts[0][block[1]], row)


def _few_windows(x: Array, sweep: Sweep, padding: float) -> Array | None:
    """Copy out every window of a small input, where the number of steps is all that counts."""
    if x.size > _FEW or (found := _places(x.shape, sweep)) is None:
        return None
    places, outside = found
    windows = x.take(places)
    if len(outside):
        windows.put(outside, padding)
    return windows


@lru_cache(maxsize=64)
def _places(shape: Shape, sweep: Sweep) -> tuple[Array, Array] | None:
    """Which value of `x` each tap reads, `(taps, N, H′, W′, C)`; and where that is padding."""
    taps, result = sweep.rows.kernel * sweep.columns.kernel, sweep.output_shape(shape[0], shape[3])
    if taps > 64 or taps * math.prod(result) > _FEW:
        return None
    places = np.full((taps, *result), -1, np.intp)
    numbered = np.arange(math.prod(shape)).reshape(shape)
    for tap, (outputs, cells) in zip(places, sweep.taps(), strict=False):
        tap[outputs] = numbered[cells]
    return places, np.flatnonzero(places < 0)


def _pieces(x: Array, sweep: Sweep) -> list[tuple[Index, Index, Sweep]]:
    """Blocks of outputs, small enough that the second axis finds the first still in the cache."""
    values = memory.MOST_VALUES if memory.is_batch_last(x) else 2 * memory.CACHE_VALUES
    if x.size <= values:
        return [(_ALL, _ALL, sweep)]
    columns_each = -(-sweep.columns.size // sweep.columns.outputs)
    return memory.parts(len(x), sweep, values // (x.shape[3] * columns_each))


def _reduce(combine: np.ufunc, neutral: float, x: Array, sweep: Sweep, out: Array) -> None:
    rows, columns = sweep
    if not (1 < columns.stride <= 3 and 1 < x.shape[3] < _LONG_RUN and out.flags.c_contiguous):
        shorter = np.empty_like(x, shape=(*out.shape[:2], *x.shape[2:]))
        _reduce_along(combine, neutral, x.swapaxes(0, 1), rows, shorter.swapaxes(0, 1))
        _reduce_along(combine, neutral, shorter.swapaxes(0, 2), columns, out.swapaxes(0, 2))
        return
    # A stride would cut each step into a loop for every pixel. It is quicker to slide at stride 1
    # over all the padded rows, end to end, and then to pick out the windows that are wanted.
    start, end = columns.before, columns.before + columns.size
    width = max(end, (columns.outputs - 1) * columns.stride + columns.span)
    shorter, everywhere = np.empty((2, *out.shape[:2], width, x.shape[3]), x.dtype)
    shorter[:, :, :start] = shorter[:, :, end:] = neutral
    _reduce_along(combine, neutral, x.swapaxes(0, 1), rows, shorter[:, :, start:end].swapaxes(0, 1))
    line, results = shorter.reshape(-1, x.shape[3]), everywhere.reshape(-1, x.shape[3])
    along = Axis(len(line), columns.kernel, 1, columns.dilation, 0, 0, len(line) - columns.span + 1)
    with np.errstate(invalid="ignore", over="ignore"):  # which an unwanted window might flag
        _reduce_along(combine, neutral, line, along, results[: along.outputs])
    everywhere.take(np.arange(columns.outputs) * columns.stride, axis=2, out=out, mode="clip")


def _reduce_along(combine: np.ufunc, neutral: float, x: Array, axis: Axis, out: Array) -> None:
    """Slide along the first axis."""
    starters, others = _taps(axis)
    if len(starters) == 2:
        combine(x[starters[0]], x[starters[1]], out=out)
    else:
        out[...] = x[starters[0]] if starters else neutral
    for outputs, cells in others:
        combine(some := out[outputs], x[cells], out=some)


@lru_cache(maxsize=64)
def _taps(axis: Axis) -> tuple[list[slice], list[tuple[slice, slice]]]:
    """Up to two taps that reach every output, which start the result in one pass; and the rest."""
    starters: list[slice] = []
    others = []
    for _, outputs, cells in axis.taps():
        if len(starters) < 2 and outputs == slice(0, axis.outputs):
            starters.append(cells)
        else:
            others.append((outputs, cells))
    return starters, others
