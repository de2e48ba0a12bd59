"""Every strategy of convolution against SciPy, and the promises that speed must keep."""

import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_limits

from cnnbook import GlobalAvgPool, Network, avg_pool2d, conv2d, conv2d_backward, max_pool2d
from cnnbook.ops import conv, fast
from cnnbook.ops.fast import (
    banded,
    depthwise,
    im2col,
    products,
    strips,
    threads,
)
from cnnbook.ops.window import Window
from tests.oracles import geometries, scipy_conv
from tests.unit.small_blocks import arrays, assert_close, cache_sizes, with_cache

# For each strategy, shapes of x and w that the rule sends to it.
JOBS = {
    (conv, "convolve"): ((1, 9, 8, 3), (3, 3, 3, 4)),
    (im2col, "convolve"): ((2, 30, 31, 3), (3, 3, 3, 40)),
    (banded, "convolve"): ((2, 41, 39, 3), (3, 3, 3, 5)),
    (strips, "convolve"): ((1, 30, 21, 20), (3, 3, 20, 6)),
    (depthwise, "convolve"): ((2, 30, 31, 9), (3, 3, 1, 9)),
}
IDS = [f"{module.__name__}.{name}" for module, name in JOBS]


@pytest.mark.parametrize("strategy", JOBS, ids=IDS)
def test_the_rule_reaches_every_strategy(monkeypatch, strategy):
    results, real = [], getattr(*strategy)
    monkeypatch.setattr(*strategy, lambda *job: results.append(real(*job)) or results[-1])
    x, w = arrays(*JOBS[strategy])
    y = conv2d(x, w, groups=x.shape[3] // w.shape[2])
    assert np.shares_memory(y, results[0])
    assert y.dtype == np.float32
    assert_close(y, scipy_conv(x, w))


@pytest.mark.parametrize("strategy", JOBS, ids=IDS)
@given(
    geometries(), st.sampled_from([1, 3, 50]), st.sampled_from([1, 5, 18]), cache_sizes, st.data()
)
def test_each_strategy_on_any_geometry(strategy, geometry, channels, filters, cache, data):
    module, depth = strategy[0], channels
    if module is depthwise:
        depth, filters = 1, channels
    if module is banded:
        geometry = geometry._replace(
            stride=(geometry.stride[0], 1), dilation=(geometry.dilation[0], 1)
        )
    shapes = (3, *geometry.size, channels), (*geometry.kernel, depth, filters), filters
    x, w, b = arrays(*shapes)
    x = data.draw(st.sampled_from([x, x[:, ::-1, ::-1, ::-1]]))
    b = data.draw(st.sampled_from([b, None]))
    sweep = Window.of(geometry.kernel, **geometry.options).over(*geometry.size)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fast, "pays", lambda *job: False)
        patch.setattr(im2col, "_LEAST_ROWS", 8)
        patch.setattr(depthwise, "_LONG_PIXEL", 50)
        y = with_cache(cache, lambda: getattr(*strategy)(x, w, b, sweep))
    expected = scipy_conv(x, w, **geometry.options) + (0 if b is None else b)
    assert_allclose(y, expected, rtol=0, atol=1e-4 * max(1, np.abs(expected).max()))


@pytest.mark.parametrize(("stride", "padding", "cache"), [(2, 0, 16), ((1, 3), 1, 5000)])
def test_strided_pointwise_filters_read_the_image_where_it_lies(
    monkeypatch, stride, padding, cache
):
    monkeypatch.delattr(im2col, "convolve")
    x, w, b = arrays((2, 9, 41, 5), (1, 1, 5, 3), 3)
    sweep = Window.of(1, stride, padding, 1).over(9, 41)
    y = with_cache(cache, lambda: fast.convolve(x, w, b, sweep))
    assert_close(y, conv2d(x, w, b, stride=stride, padding=padding))


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("stride", 1, True),
        ("stride", 2, 2.0),
        ("stride", (1, 2), (True, 2)),
        ("dilation", (1, 2), (1, 2.0)),
        ("padding", ((0, 1), (0, 1)), ((0, 1), (False, 1))),
    ],
)
def test_a_remembered_setting_lets_no_lookalike_pass(name, right, wrong):
    x = np.ones((6, 6))
    for call, kernel in (conv2d, x[:2, :2]), (max_pool2d, 2):
        call(x, kernel, **{name: right})
        with pytest.raises(TypeError, match=f"{name} must be a whole number"):
            call(x, kernel, **{name: wrong})


@pytest.mark.parametrize("shapes", JOBS.values(), ids=IDS)
@pytest.mark.parametrize("poison", [np.nan, np.inf, -np.inf])
def test_nan_and_infinity_touch_only_their_own_windows(shapes, poison):
    x, w = arrays(*shapes)
    groups = x.shape[3] // w.shape[2]
    clean, (dy,) = conv2d(x, w, groups=groups), arrays(scipy_conv(x, w).shape)
    x[0, 4, 5, 1] = dy[0, 4, 5, 1] = poison
    with np.errstate(invalid="ignore"):
        y, dx = conv2d(x, w, groups=groups), conv2d_backward(dy, x, w, groups=groups)[0]
    for result, rows, columns in (y, np.s_[2:5], np.s_[3:6]), (dx, np.s_[4:7], np.s_[5:8]):
        touched = np.zeros(result.shape, bool)
        touched[0, rows, columns, 1 if groups > 1 else np.s_[:]] = True
        assert_array_equal(~np.isfinite(result), touched)
    assert_close(y[:, 5:], clean[:, 5:])


@pytest.mark.parametrize("shapes", JOBS.values(), ids=IDS)
def test_float64_and_integers_are_plain_sums(shapes):
    x, w = ((array * 1000).astype(int) for array in arrays(*shapes))
    for dtype in int, float:  # whole numbers, so any plain sum is exact
        y = conv2d(x.astype(dtype), w.astype(dtype), groups=x.shape[3] // w.shape[2])
        assert_array_equal(y, scipy_conv(x, w))


WIDE = [((2, 33, 31, 32), (3, 3, 32, 36)), ((8, 19, 19, 48), (5, 5, 48, 32))]


@pytest.mark.parametrize("shapes", [*JOBS.values(), *WIDE])
def test_an_outputs_error_is_small_beside_its_own_terms(shapes):
    x, w = arrays(*shapes)
    x[0, 4, 5], w[1, 1], groups = 1e6, 0, x.shape[3] // w.shape[2]
    error = abs(conv2d(x, w, groups=groups) - conv2d(x.astype(float), w, groups=groups))
    assert (error <= 1e-6 * conv2d(abs(x).astype(float), abs(w), groups=groups)).all()


@pytest.mark.parametrize("shapes", [*JOBS.values(), *WIDE])
def test_a_blank_window_gives_the_bias_and_whole_numbers_stay_whole(shapes):
    x, w, b = arrays(*shapes, shapes[1][3])
    x[:, 2:7, 1:6], groups = 0, x.shape[3] // w.shape[2]
    assert (conv2d(x, w, b, groups=groups)[:, 2, 1] == b).all()
    counts = conv2d(np.float32(x > 0), np.float32(w > 0), groups=groups)
    assert_array_equal(counts, conv2d(x > 0, w > 0, groups=groups))


def test_a_large_job_goes_whole_to_blas_only_if_that_has_threads(monkeypatch):
    x, w, b, dy = arrays((1, 56, 56, 64), (3, 3, 64, 64), 64, (1, 56, 56, 64))
    sweep = Window.of(3, 1, 1, 1).over(56, 56)

    def results():
        return conv2d(x, w, b, padding=1), *conv2d_backward(dy, x, w, padding=1)

    with threadpool_limits(1):
        assert not threads.can_share(x, w, sweep)
        expected = results()
    monkeypatch.setattr(threads, "_libraries", lambda: [SimpleNamespace(num_threads=8)])
    monkeypatch.delattr(strips, "convolve")
    monkeypatch.delattr(products, "small_products")
    assert not threads.can_share(x, w[..., :8], sweep)
    for shared, alone in zip(results(), expected, strict=True):
        assert_close(shared, alone)


def test_one_pixel_reaches_49_through_three_wide_layers():
    x = np.zeros((1, 64, 64, 32), np.float32)
    x[0, 30, 31] = 1
    for w in arrays(*[(3, 3, 32, 32)] * 3):
        x = conv2d(x, w, padding=1)
    assert x.any(axis=3).sum() == 49


@pytest.mark.parametrize("kernel", [(3, 3), (5, 5), (3, 4)])
@pytest.mark.parametrize("case", ["offset", "stripes", "outlier", "huge", "tiny"])
def test_float32_stays_accurate_on_hard_inputs(kernel, case):
    x, w = arrays((2, 33, 31, 32), (*kernel, 32, 36))
    if case == "offset":  # edge filters on a bright image
        x, w = x + 100, w - w.mean(axis=(0, 1))
    elif case == "stripes":
        x[:, ::2, ::2] += 100
    elif case == "outlier":  # in a corner that only a zero weight reads
        x[:, 0, 0], w[0, 0] = 1e7, 0
    else:
        x *= {"huge": 1e36, "tiny": 1e-37}[case]
    assert_close(conv2d(x, w), scipy_conv(x, w))


def test_float32_stays_accurate_when_all_channels_round_alike():
    x = (50 + arrays((1, 52, 52, 1))[0]).repeat(256, axis=3)
    w = np.tile(np.float32([[1, 0, -1], [2, 0, -2], [1, 0, -1]])[..., None, None], (256, 16))
    assert_close(conv2d(x, w), 256 * scipy_conv(x[..., :1], w[:, :, :1]))


def test_long_float32_sums_do_not_drift():
    flat = np.full((1, 30_000, 1, 3), 0.7, np.float32)
    net = Network([GlobalAvgPool()], flat.shape[1:], rng=np.random.default_rng(0))
    db = conv2d_backward(flat, flat, np.ones((1, 1, 3, 3), np.float32))[2]
    weighted = fast.channel_sums(flat, np.ones_like(flat))
    for means in net(flat), avg_pool2d(flat, (30_000, 1)), db / 30_000, weighted / 30_000:
        assert means.dtype == np.float32
        assert_allclose(means, 0.7, rtol=1e-5)


@pytest.mark.parametrize("shapes", JOBS.values(), ids=IDS)
def test_channels_stored_first_cost_one_copy_at_most(monkeypatch, shapes):
    monkeypatch.setattr(threads, "can_share", lambda *job: False)  # which takes larger blocks
    x, w = arrays((1, shapes[0][3], 700, 701), shapes[1])
    tracemalloc.start()
    y = conv2d(np.moveaxis(x, 1, -1), w, groups=x.shape[1] // w.shape[2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - y.nbytes - x.nbytes < 16e6
    assert_close(y[:, :3], scipy_conv(np.moveaxis(x, 1, -1)[:, :5], w))


@pytest.mark.parametrize("shape", [(1800, 32, 31), (1, 2250, 801), (1, 12, 150_001)])
@pytest.mark.parametrize(
    "w", [(5, 5, 8, 3), (3, 3, 16, 16), (3, 3, 16, 4), (5, 5, 4, 20), (3, 3, 1, 16)]
)
def test_scratch_does_not_grow_with_the_input(shape, w):
    x, w = np.ones((*shape, w[2] if w[2] > 1 else w[3]), np.float32), np.ones(w, np.float32)
    tracemalloc.start()
    y = conv2d(x, w, w[0, 0, 0], groups=x.shape[3] // w.shape[2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - y.nbytes < 40e6
    assert_close([y.min(), y.max()], w[..., 0].size + 1)


@pytest.mark.parametrize(("channels", "kernel", "stride"), [(1, 1, 1), (1, 3, 1), (7, 1, 2)])
def test_lone_channels_and_lone_taps_need_no_product(monkeypatch, channels, kernel, stride):
    monkeypatch.delattr(im2col, "convolve")
    x, w, b = arrays((2, 70, 71, channels), (kernel, kernel, 1, channels), channels)
    options = {"stride": stride, "padding": 1, "dilation": 2}
    y = with_cache(300, lambda: conv2d(x, w, b, groups=channels, **options))
    expected = scipy_conv(x, w, stride=(stride, stride), padding=((1, 1), (1, 1)), dilation=(2, 2))
    assert_close(y, expected + b)
