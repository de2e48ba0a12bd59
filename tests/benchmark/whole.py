"""Whole jobs: networks, large inputs and the import."""

import subprocess
import sys
import tempfile
import time
from functools import partial

import numpy as np
import torch

from cnnbook import (
    BatchNorm,
    Conv,
    Dense,
    GlobalAvgPool,
    Network,
    ReLU,
    Residual,
    conv2d,
    conv2d_backward,
    data,
    grad_cam,
    max_pool2d,
    pretrained,
    to_torch,
    zoo,
)
from tests.benchmark.operations import LAYOUTS, images
from tests.benchmark.timing import agree, seconds, table, traced
from tests.building import ROOT
from tests.peers.torch_networks import torch_lenet, torch_resnet18


def networks(seed):
    digits, labels = (part[:640] for part in data.digits()[0])
    colour = np.random.default_rng(seed).random((64, 32, 32, 3), np.float32)
    jobs = {
        "ResNet-18 on one photo": _resnet,
        "Grad-CAM of ResNet-18 on one photo": _grad_cam,
        "LeNet-5, 10 Adam steps of 64 digits": partial(
            _training, zoo.lenet5(), digits, labels, 64, seed, torch_lenet
        ),
        "batch norm and shortcuts, 8-16 wide, 5 steps of 32 digits": partial(
            _training, _residual_network((5, 2), [8, 16]), digits[:160], labels[:160], 32, seed
        ),
        "the same, 16-64 wide, 2 steps of 32 colour 32×32": partial(
            _training, _residual_network((3, 1), [16, 32, 64]), colour, labels[:64], 32, seed
        ),
    }
    table("networks", jobs, lambda name: jobs[name](), in_full=True)


def _resnet():
    net, photo = pretrained.resnet18(), data.cat()[38:262, 113:337].astype(np.float32)
    file, x = pretrained.files.locate()[0], torch.tensor(photo[None]).permute(0, 3, 1, 2)
    peers = [partial(torch_resnet18(file, f), x.clone(memory_format=f)) for f in LAYOUTS]
    agree(net(photo), peers[0]()[0].numpy())
    ours, *others = seconds(partial(net, photo), *peers)
    return ours, min(others)


def _grad_cam():
    net = pretrained.resnet18().network
    photo = data.cat()[38:262, 113:337].astype(np.float32)

    def peer(form):
        model = to_torch(net).to(memory_format=form).requires_grad_(False)
        body, head, x = model[:-2], model[-2:], images(photo[None], form)

        def heat():  # only the head is differentiated, as with us
            maps = body(x).requires_grad_()
            (slopes,) = torch.autograd.grad(head(maps).max(), maps)
            return (slopes.mean((2, 3), keepdim=True) * maps.detach()).sum(1).relu()[0]

        agree(grad_cam(net, photo), heat().numpy())
        return heat

    ours, *others = seconds(partial(grad_cam, net, photo), *map(peer, LAYOUTS))
    return ours, min(others)


def _training(layers, x, labels, batch, seed, twin=to_torch):
    net = Network(layers, x.shape[1:], rng=np.random.default_rng(seed))

    def peer(form):
        model, pictures = twin(net).to(memory_format=form), images(x, form)
        agree(net(x), model(pictures).detach().numpy())
        adam, right = torch.optim.Adam(model.train().parameters()), torch.tensor(labels).long()

        def epoch():
            for chosen in torch.randperm(len(x)).split(batch):
                adam.zero_grad()
                torch.nn.functional.cross_entropy(model(pictures[chosen]), right[chosen]).backward()
                adam.step()

        return epoch

    fit = partial(net.fit, x, labels, epochs=1, batch_size=batch)
    ours, *others = seconds(fit, *map(peer, LAYOUTS))
    return ours, min(others)


def _residual_network(stem, widths):
    """Two blocks of each width, as in ResNet. Each new width halves the maps."""

    def conv(filters, kernel, stride=1):
        return [Conv(filters, kernel, stride=stride, padding=kernel // 2, bias=False), BatchNorm()]

    layers = [*conv(widths[0], *stem), ReLU()]
    for filters in widths:
        for stride in (1 if filters == widths[0] else 2), 1:
            body = [*conv(filters, 3, stride), ReLU(), *conv(filters, 3)]
            layers += [Residual(body, conv(filters, 1, stride) if stride > 1 else []), ReLU()]
    return [*layers, GlobalAvgPool(), Dense(10)]


def scale(seed):
    """Ten times the batch or the image should take ten times as long, and no more scratch."""
    normal = partial(np.random.default_rng(seed).standard_normal, dtype=np.float32)
    jobs = {
        "conv2d 5×5, 3 channels": (3, partial(conv2d, w=normal((5, 5, 3, 4)))),
        "conv2d 3×3, 64 channels": (64, partial(conv2d, w=normal((3, 3, 64, 64)))),
        "depthwise 3×3": (32, partial(conv2d, w=normal((3, 3, 1, 32)), groups=32)),
        "max_pool2d 3×3, stride 1": (32, partial(max_pool2d, kernel=3, stride=1)),
        "backward 3×3": (16, lambda x: conv2d_backward(x[:, 2:, 2:], x, normal((3, 3, 16, 16)))[0]),
    }
    print(f"\n{'scale: 38 MB and 384 MB of input':<50}{'time ratio':>12}{'scratch, MB':>14}")
    large = normal(96_000_000)
    for name, (channels, job) in jobs.items():
        for grown, shape in [("batch", (-1, 50, 50)), ("image", (1, -1, 250))]:
            inputs = [x.reshape(*shape, channels) for x in (large[: large.size // 10], large)]
            result, peak = traced(partial(job, inputs[1]))
            scratch = peak - result.nbytes
            del result
            short, long = seconds(*(partial(job, x) for x in inputs), rounds=1)
            print(f"{f'{name}, larger {grown}':<50}{long / short:12.1f}{scratch / 1e6:14.0f}")


def importing(seed):
    with tempfile.TemporaryDirectory() as cache:  # compiled once, as pip leaves a package
        python = [sys.executable, "-E", "-X", f"pycache_prefix={cache}", "-c"]
        run = partial(subprocess.run, cwd=ROOT, check=True)
        ours, numpy = seconds(
            *(partial(run, [*python, f"import {n}"]) for n in ("cnnbook", "numpy")),
            clock=time.perf_counter,
        )
    print(f"\nimport cnnbook: {ours * 1000:.0f} ms, {ours / numpy:.2f} of import numpy")
