"""Matrix products as in a browser."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import cnnbook as cb
from cnnbook import conv2d
from cnnbook.ops import fast
from cnnbook.ops.fast import (
    products,
)
from tests.unit.small_blocks import arrays, assert_close


@pytest.fixture
def no_blas(monkeypatch):
    """As in a browser. Returns the `einsum` forms that were used."""
    forms, real = set(), np.einsum
    monkeypatch.setattr(products, "HAS_BLAS", False)
    monkeypatch.setattr(
        np, "einsum", lambda form, *given, **named: forms.add(form) or real(form, *given, **named)
    )
    return forms


@pytest.mark.parametrize("sizes", [(900, 12, 11), (12, 900, 11), (11, 12, 900), (9, 1000, 120)])
def test_products_without_blas_in_every_order(no_blas, sizes):
    a, b = (np.round(9 * array) for array in arrays(sizes[:2], sizes[1:]))
    a[a < 9] = 0
    for orders in itertools.product("CF", repeat=3):
        out = np.full(sizes[::2], np.nan, np.float32, orders[2])
        fast.product(a.copy(orders[0]), b.copy(orders[1]), out)
        assert_array_equal(out, a @ b)
        assert_array_equal(fast.product(b.T.copy(orders[0]), a.T.copy(orders[1])), out.T)
    assert no_blas


def test_zeros_are_skipped_unless_they_meet_infinity(no_blas):
    x, w = arrays((1, 10, 10, 64), (3, 3, 64, 256))
    x[x < 1], x[0, 0, 0] = 0, 1e6
    windows = np.lib.stride_tricks.sliding_window_view(x, (3, 3), axis=(1, 2))
    error = abs(conv2d(x, w) - np.einsum("nhwcij,ijcf->nhwf", windows, w, dtype=float))
    assert "k,kj->j" in no_blas
    assert (error <= 1e-6 * conv2d(x.astype(float), abs(w))).all()
    x[..., 5], w[1, 1, 5, 7] = 0, np.inf
    assert np.isnan(conv2d(x, w)).all(axis=(0, 1, 2)).nonzero()[0].tolist() == [7]


def test_a_network_has_the_same_gradients_without_blas(request):
    net, batch = cb.zoo.trained_lenet5(), [part[:32] for part in cb.data.digits()[0]]
    expected = net.gradients(*batch)[1]
    forms = request.getfixturevalue("no_blas")
    for ours, theirs in zip(net.gradients(*batch)[1], expected, strict=True):
        for name in theirs:
            assert_close(ours[name], theirs[name])
    assert {"k,kj->j", "ik,kj->ij", "ik,jk->ij"} <= forms
