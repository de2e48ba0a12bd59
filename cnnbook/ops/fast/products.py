"""Matrix products: by BLAS, or in a browser, where NumPy has none, by `np.einsum`.

There `einsum` is two to eight times as fast as `@`, but only along a long axis whose values lie
side by side. It takes one number at a time, so it also pays to skip the zeros that ReLU and max
pooling leave.
"""

import sys

import numpy as np

from cnnbook._arguments import Array

HAS_BLAS = sys.platform != "emscripten"
SMALL_PRODUCT = 10**6
"""Up to this many multiply-adds, OpenBLAS may multiply matrices without copying them first."""
WIDE = 100
"""Without BLAS, a row of this many values is worth leaving out if its factor is zero."""

# What things cost without BLAS, in multiply-adds.
_CALL, _LOOP, _MOVE = 50_000, 30, 4


def product(a: Array, b: Array, out: Array | None = None) -> Array:
    """`np.matmul(a, b, out=out)`, for two matrices or two equally long stacks of them."""
    if HAS_BLAS or a.shape[-2] * b.shape[-2] * b.shape[-1] < 2 * _CALL:
        return np.matmul(a, b, out=out)
    if out is None:
        out = np.empty((*a.shape[:-1], b.shape[-1]), np.result_type(a, b))
    for matrices in zip(a, b, out, strict=True) if a.ndim == 3 else [(a, b, out)]:
        _without_blas(*matrices)
    return out


def small_products(rows: int, products_each: int) -> list[slice]:
    """Cut a matrix's rows so that each piece is multiplied in place, if they stay tall enough."""
    step = (SMALL_PRODUCT // products_each // 48 * 48 if HAS_BLAS else 0) or rows
    return [slice(start, start + step) for start in range(0, rows, step)]


def _without_blas(a: Array, b: Array, out: Array) -> None:
    if _skip_zeros(a, b, out) or _skip_zeros(b.T, a.T, out.T):
        return
    loops = _LOOP * out.size * len(b)
    dots = loops / len(b) + _cost_as_rows(a) + _cost_as_rows(b.T)
    across = loops / b.shape[1] + _cost_as_rows(b) + _cost_as_rows(out)
    down = loops / len(a) + _cost_as_rows(a.T) + _cost_as_rows(out.T)
    if dots <= min(across, down):
        out[...] = np.einsum("ik,jk->ij", _as_rows(a), _as_rows(b.T))
    elif across <= down:
        _add_up_rows(a, b, out)
    else:
        _add_up_rows(b.T, a.T, out.T)


def _add_up_rows(a: Array, b: Array, out: Array) -> None:
    """Each row of `out` is a weighted sum of the rows of `b`."""
    sums = out if _in_rows(out) else np.empty(out.shape, out.dtype)
    np.einsum("ik,kj->ij", _as_rows(a), _as_rows(b), out=sums)
    if sums is not out:
        out[...] = sums


def _skip_zeros(a: Array, b: Array, out: Array) -> bool:
    """Multiply by the nonzero values of `a` alone, if they are few enough. Say whether it did."""
    if b.size < 2 * _CALL or b.shape[1] < WIDE or len(a) < 4 or not _in_rows(b):
        return False
    nonzero = np.not_equal(a, 0, order="C")
    fetching = np.count_nonzero(nonzero) * (1.3 * b.shape[1] + 2 * _LOOP)
    if fetching + len(a) * _CALL > 0.9 * len(a) * b.size:
        return False
    if not np.isfinite(np.einsum("kj->", b)):  # 0 × infinity is NaN
        return False
    for row, (used,), target in zip(a, map(np.nonzero, nonzero), out, strict=True):
        target[...] = np.einsum("k,kj->j", row[used], b.take(used, axis=0))
    return True


def _in_rows(matrix: Array) -> bool:
    return matrix.strides[1] == matrix.itemsize


def _as_rows(matrix: Array) -> Array:
    return matrix if _in_rows(matrix) else np.ascontiguousarray(matrix)


def _cost_as_rows(matrix: Array) -> int:
    return 0 if _in_rows(matrix) else _MOVE * matrix.size
