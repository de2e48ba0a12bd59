"""Choose the number type of a result, so that nothing wraps, truncates or widens by surprise."""

from typing import Any, TypeAlias

import numpy as np

from cnnbook._arguments import Array

DType: TypeAlias = np.dtype[Any]

_USUAL = np.dtype(np.float32), np.dtype(np.float64)


def float_type(*arrays: Array) -> DType:
    """The widest float among `arrays`; float32 holds only if the integers among them fit in it."""
    first = arrays[0].dtype
    if first in _USUAL and (len(arrays) == 1 or len({array.dtype for array in arrays}) == 1):
        return first
    floats = [array.dtype for array in arrays if array.dtype.kind == "f"]
    if floats and all(_largest(array) <= 2**24 for array in arrays if array.dtype.kind != "f"):
        return np.result_type(np.float32, *floats)
    return np.result_type(np.float64, *floats)


def product_types(x: Array, w: Array, b: Array | None) -> tuple[DType, DType]:
    """The type in which to sum the products of `x` and filters `w`, and the type to return."""
    if "f" in (x.dtype.kind, w.dtype.kind) or (b is not None and b.dtype.kind == "f"):
        dtype = float_type(x, w)
        return dtype, dtype
    terms = w.size // w.shape[-1]
    bound = _largest(x) * _largest(w) * terms + (0 if b is None else _largest(b))
    if bound >= 2**63:
        raise ValueError(
            f"these integers could sum to {bound:.3g}, more than int64 holds; convert x to float"
        )
    # Matrix products are far faster in float64, which is exact for whole numbers below 2**53.
    return np.dtype(np.float64 if bound < 2**53 else np.int64), np.dtype(np.int64)


def _largest(integers: Array) -> int:
    if integers.size <= 64:  # NumPy takes longer than this to start
        return int(max(map(abs, integers.ravel().tolist())))
    return max(int(integers.max()), -int(integers.min()))
