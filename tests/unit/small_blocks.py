"""What the tests of `ops/fast` share."""

import numpy as np
import pytest
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from cnnbook.ops.fast import (
    memory,
    pooling,
)

cache_sizes = st.sampled_from([16, 300, 5000, memory.CACHE_VALUES])


def arrays(*shapes):
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape, np.float32) for shape in shapes]


def with_cache(size, call):
    """Small inputs are cut into many blocks, as large ones really are."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(memory, "CACHE_VALUES", size)
        patch.setattr(memory, "MOST_VALUES", 32 * size)
        patch.setattr(pooling, "_FEW", 0)
        return call()


def assert_close(y, expected):
    assert_allclose(y, expected, rtol=0, atol=1e-4 * np.abs(expected).max())
