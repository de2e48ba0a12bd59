"""Single operations in float32, beside PyTorch and the usual NumPy idiom."""

from functools import partial

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch.nn import functional

from cnnbook import (
    avg_pool2d,
    avg_pool2d_backward,
    conv2d,
    conv2d_backward,
    max_pool2d,
    max_pool2d_backward,
)
from tests.benchmark import shapes
from tests.benchmark.timing import agree, seconds, table

LAYOUTS = torch.contiguous_format, torch.channels_last


def convolution(seed):
    table("conv2d", shapes.CONVOLUTIONS, _convolution)
    table("conv2d, random shapes", shapes.random_cases(seed, filters=True), _convolution)


def tiny(seed):
    """Calls like most of the book's, which are nearly all checks."""
    table("tiny conv2d", shapes.TINY_CONVOLUTIONS, _convolution)
    table("tiny max pooling", shapes.TINY_POOLINGS, _max_pooling)
    table("tiny average pooling", shapes.TINY_POOLINGS, _average_pooling)


def depthwise(seed):
    table("depthwise", shapes.DEPTHWISE, _convolution)
    table("depthwise, random shapes", shapes.random_cases(seed), _convolution)


def pooling(seed):
    _pooling_tables(seed, _max_pooling, _average_pooling)


def _pooling_tables(seed, *races):
    for race in races:
        title = race.__name__.replace("_", " ").strip()
        table(title, shapes.POOLINGS, race)
        table(f"{title}, random shapes", shapes.random_cases(seed, pooling=True), race)


def backward(seed):
    table("conv2d_backward", shapes.CONVOLUTIONS, _backward)
    table("conv2d_backward, random shapes", shapes.random_cases(seed, filters=True), _backward)
    _pooling_tables(seed, _max_pooling_backward, _average_pooling_backward)


def _convolution(case):
    x, w, b = _arrays(case)
    options = case.options | {"groups": x.shape[3] // w.shape[2]}

    def idiom():
        if case.filters:
            return np.tensordot(_windows(x, case), w, ([4, 5, 3], [0, 1, 2])) + b
        return np.einsum("nhwcij,ijc->nhwc", _windows(x, case), w[:, :, 0]) + b

    peers = [
        partial(functional.conv2d, images(x, form), _filters(w, form), torch.tensor(b), **options)
        for form in LAYOUTS
    ]
    ours = partial(conv2d, x, w, b, **options)
    return _race(ours, peers, idiom, *([_bare_product(x, w, case)] if case.filters else []))


def _bare_product(x, w, case):
    """The matrix product alone: its patches are given, and it adds no bias."""
    columns = w.reshape(-1, case.filters)
    rows = np.ascontiguousarray(np.moveaxis(_windows(x, case), 3, 5)).reshape(-1, len(columns))
    return partial(np.matmul, rows, columns)


def _max_pooling(case):
    x, settings = _arrays(case)[0], {"stride": case.stride, "padding": case.padding}
    return _race(
        partial(max_pool2d, x, case.kernel, **settings),
        [partial(functional.max_pool2d, images(x, f), case.kernel, **settings) for f in LAYOUTS],
        lambda: _windows(x, case, -np.inf).max(axis=(4, 5)),
    )


def _average_pooling(case):
    x = _arrays(case)[0]
    settings = {"stride": case.stride, "padding": case.padding, "count_include_pad": True}
    return _race(
        partial(avg_pool2d, x, case.kernel, **settings),
        [partial(functional.avg_pool2d, images(x, f), case.kernel, **settings) for f in LAYOUTS],
        lambda: _windows(x, case).mean(axis=(4, 5)),
    )


def _backward(case):
    x, w, _ = _arrays(case)
    dy = _normal(conv2d(x, w, **case.options).shape)
    ours = partial(conv2d_backward, dy, x, w, **case.options)
    # The kernel behind autograd, so that PyTorch pays for no graph.
    settings = [case.filters], *([step] * 2 for step in case.options.values()), False, [0, 0], 1
    peers = [
        partial(
            torch.ops.aten.convolution_backward,
            *(images(dy, form), images(x, form), _filters(w, form), *settings, [True] * 3),
        )
        # With channels last, PyTorch 2.13 can crash on a strided 1×1 layer.
        for form in (LAYOUTS[:1] if case.kernel == (1, 1) and case.stride > 1 else LAYOUTS)
    ]
    dx, dw, db = peers[0]()
    theirs = dx.permute(0, 2, 3, 1), dw.permute(2, 3, 1, 0), db
    for mine, expected in zip(ours(), theirs, strict=True):
        agree(mine, expected.numpy())
    mine, *others = seconds(ours, *peers)
    return mine, min(others)


def _max_pooling_backward(case):
    """Both sides have to find the winners first."""

    def peer(dy, x):
        settings = case.kernel, case.stride, case.padding, 1, False
        _, winners = torch.ops.aten.max_pool2d_with_indices(x, *settings)
        return torch.ops.aten.max_pool2d_with_indices_backward(dy, x, *settings, winners)

    return _race_back(case, max_pool2d_backward, peer)


def _average_pooling_backward(case):
    def peer(dy, x):
        settings = case.kernel, case.stride, case.padding, False, False, None
        return torch.ops.aten.avg_pool2d_backward(dy, x, *settings)

    return _race_back(case, avg_pool2d_backward, peer)


def _race_back(case, backward, peer):
    x, settings = _arrays(case)[0], {"stride": case.stride, "padding": case.padding}
    dy = _normal(max_pool2d(x, case.kernel, **settings).shape)
    ours = partial(backward, dy, x, case.kernel, **settings)
    peers = [partial(peer, images(dy, form), images(x, form)) for form in LAYOUTS]
    agree(ours(), peers[0]().permute(0, 2, 3, 1).numpy())
    mine, *others = seconds(ours, *peers)
    return mine, min(others)


def _race(ours, peers, idiom, *bare):
    agree(y := ours(), idiom())
    for peer in peers:
        agree(y, peer().permute(0, 2, 3, 1).numpy())
    mine, *others = seconds(ours, *peers, idiom, *bare)
    return mine, min(others[: len(peers)]), *others[len(peers) :]


def _windows(x, case, fill=0):
    """`(N, H′, W′, C, kh, kw)`, as most NumPy code gets them."""
    stride, padding, dilation = case.options.values()
    if padding:
        x = np.pad(
            x, [(0, 0), (padding, padding), (padding, padding), (0, 0)], constant_values=fill
        )
    span = [(size - 1) * dilation + 1 for size in case.kernel]
    return sliding_window_view(x, span, (1, 2))[:, ::stride, ::stride, :, ::dilation, ::dilation]


def _arrays(case):
    """A case without filters is depthwise."""
    channels = (case.x[3], case.filters) if case.filters else (1, case.x[3])
    return _normal(case.x), _normal(case.kernel + channels), _normal(channels[1:])


def _normal(shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def images(x, form):
    return torch.tensor(x).permute(0, 3, 1, 2).clone(memory_format=form)


def _filters(w, form):
    return torch.tensor(w).permute(3, 2, 0, 1).clone(memory_format=form)
