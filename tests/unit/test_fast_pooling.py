"""The quick ways of pooling, forward and back."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import cnnbook as cb
from cnnbook import Network, avg_pool2d, max_pool2d
from cnnbook.ops.fast import (
    memory,
)
from tests.oracles import geometries, loop_pool
from tests.unit.small_blocks import arrays, cache_sizes, with_cache


@given(geometries(pooling=True), st.booleans(), st.booleans(), cache_sizes, st.sampled_from([1, 5]))
def test_pooling_in_blocks(geometry, ceil_mode, padding_counts, cache, channels):
    x = geometry.rng.normal(size=(3, *geometry.size, channels))
    options = geometry.options | {"kernel": geometry.kernel, "ceil_mode": ceil_mode}
    y = with_cache(cache, lambda: max_pool2d(x, **options))
    assert_array_equal(y, loop_pool(x, np.max, geometry, ceil_mode))
    y = with_cache(cache, lambda: avg_pool2d(x, **options, count_include_pad=padding_counts))
    assert_allclose(y, loop_pool(x, np.mean, geometry, ceil_mode, padding_counts))


@pytest.mark.filterwarnings("error")
def test_infinities_in_neighbouring_pooling_windows_never_meet():
    x = np.zeros((1, 80, 80, 3), np.float32)
    x[0, 0, 1], x[0, 0, 2] = np.inf, -np.inf
    expected = np.zeros((1, 40, 40, 3))
    expected[0, 0, 0], expected[0, 0, 1] = np.inf, -np.inf
    assert_array_equal(avg_pool2d(x), expected)


@given(geometries(pooling=True), st.booleans(), cache_sizes, st.sampled_from([1, 5]), st.booleans())
def test_poolings_gradients_in_blocks(geometry, ceil_mode, cache, channels, last):
    """A pooling is linear between ties, so y·dy = x·dx, and that holds for each image alone."""
    x = geometry.rng.normal(size=(3, *geometry.size, channels))
    x = memory.batch_last(x) if last else x
    options = geometry.options | {"kernel": geometry.kernel, "ceil_mode": ceil_mode}
    for pool, back in (max_pool2d, cb.max_pool2d_backward), (avg_pool2d, cb.avg_pool2d_backward):
        dy = geometry.rng.normal(size=(y := pool(x, **options)).shape)
        dx = with_cache(cache, partial(back, dy, x, **options))
        assert_allclose((x * dx).sum(axis=(1, 2)), (y * dy).sum(axis=(1, 2)), atol=1e-9)


def test_pooling_leaves_numpys_buffer_size_as_it_was():
    size, (x,) = np.getbufsize(), arrays((2, 80, 80, 3))
    cb.max_pool2d_backward(avg_pool2d(x), x)
    assert np.getbufsize() == size


def test_pooling_before_relu_changes_no_score_and_no_gradient():
    class OwnReLU(cb.ReLU):  # which the engine knows nothing about, and leaves in place
        pass

    layers = [cb.Conv(4, 3), cb.ReLU(), cb.MaxPool(3, stride=2, padding=1), cb.Flatten()]
    x, labels = (part[:20] for part in cb.data.digits()[0])  # blank paper makes many ties
    quick, plain = (
        Network([*stack, cb.Dense(10)], (28, 28, 1), rng=np.random.default_rng(0))
        for stack in (layers, [layers[0], OwnReLU(), *layers[2:]])
    )
    assert quick._engine().pooling_first().layers[1] is layers[2]
    assert_array_equal(quick(x), plain(x))
    assert_array_equal(quick.input_gradient(x, labels), plain.input_gradient(x, labels))
    np.testing.assert_equal(quick.gradients(x, labels), plain.gradients(x, labels))
    assert quick.activations(x)[1].shape == (20, 26, 26, 4)
