"""The quick ways to a convolution's gradients."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import cnnbook as cb
from cnnbook import Network, conv2d_backward
from cnnbook.ops import fast
from cnnbook.ops.fast import (
    end_to_end,
    im2col,
    memory,
)
from cnnbook.ops.window import Window
from tests.oracles import geometries
from tests.unit.small_blocks import arrays, assert_close, cache_sizes, with_cache


@given(geometries(), st.sampled_from([1, 3, 20]), st.sampled_from([1, 5]), cache_sizes)
def test_the_filters_gradient_from_rows_laid_end_to_end(geometry, channels, filters, cache):
    sweep = Window.of(geometry.kernel, 1, geometry.options["padding"], 1).over(*geometry.size)
    shapes = (3, *geometry.size, channels), (*geometry.kernel, channels, filters)
    job = *arrays(sweep.output_shape(3, filters), *shapes), sweep
    dw = with_cache(cache, lambda: end_to_end.filter_gradient(*job))
    assert_allclose(dw, im2col.filter_gradient(*job), atol=1e-3)


def test_infinity_reaches_only_the_weights_that_read_it(monkeypatch):
    dy, x, w = arrays((2, 38, 38, 4), (2, 40, 40, 8), (3, 3, 8, 4))
    with monkeypatch.context() as patch:
        patch.delattr(im2col, "filter_gradient")
        expected = conv2d_backward(dy, x, w)[1]
    x[0, 0, -1, 5], expected[0, 2, 5] = np.inf, np.inf * dy[0, 0, -1]
    with np.errstate(invalid="ignore"):
        assert_allclose(conv2d_backward(dy, x, w)[1], expected, atol=1e-3)


def test_float32_gradients_of_a_fresh_network_are_those_of_float64():
    convs = [cb.Conv(32, 3, padding=1), cb.ReLU(), cb.Conv(64, 3, padding=1), cb.ReLU()]
    layers = [*convs, cb.MaxPool(), cb.Flatten(), cb.Dense(10)]
    x, labels = (part[:16] for part in cb.data.digits()[0])
    narrow, wide = (
        Network(layers, (28, 28, 1), rng=np.random.default_rng(0), dtype=dtype).gradients(x, labels)
        for dtype in ("float32", "float64")
    )
    assert_close(narrow[1][2]["b"], wide[1][2]["b"])


@pytest.mark.parametrize("groups", [1, 2, 4])
def test_the_input_gradient_is_the_same_with_the_batch_stored_last(groups):
    dy, x, w = arrays((3, 6, 6, 4), (3, 6, 7, 4), (3, 2, 4 // groups, 4))
    options = {"padding": (1, 0), "groups": groups}
    dx = conv2d_backward(memory.batch_last(dy), memory.batch_last(x), w, **options)[0]
    assert memory.is_batch_last(dx)
    assert_close(dx, conv2d_backward(dy, x, w, **options)[0])


def test_a_kernel_as_large_as_its_image_gets_no_padded_convolution_backwards(monkeypatch):
    monkeypatch.delattr(fast, "convolve")  # which would do 784 times the work
    dy, x, w = arrays((2, 1, 1, 4), (2, 28, 28, 2), (28, 28, 2, 4))
    assert_close(conv2d_backward(dy, x, w)[0], np.einsum("nijf,hwcf->nhwc", dy, w))
