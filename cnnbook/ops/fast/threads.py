"""When to use more cores. Only BLAS does: a thread pool of our own gains too little."""

import warnings
from functools import cache
from typing import Any

from cnnbook._arguments import Array
from cnnbook.ops.fast import products
from cnnbook.ops.window import Sweep

_LEAST_FILTERS = 24  # with fewer, the time goes into copying patches
_LEAST_WORK = 10**8  # multiply-adds; a smaller job could spend most of its time waiting for a core


def can_share(x: Array, w: Array, sweep: Sweep) -> bool:
    """Whether a convolution should be a few large products, for BLAS to share among its threads."""
    work = len(x) * sweep.rows.outputs * sweep.columns.outputs * w.size
    filters = w.shape[3] * w.shape[2] // x.shape[3]  # in each group
    worth_it = products.HAS_BLAS and filters >= _LEAST_FILTERS and work >= _LEAST_WORK
    return bool(worth_it and min((blas.num_threads for blas in _libraries()), default=1) > 1)


@cache
def _libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    with warnings.catch_warnings(action="ignore"):  # which are about other libraries
        return list(ThreadpoolController().select(user_api="blas").lib_controllers)
