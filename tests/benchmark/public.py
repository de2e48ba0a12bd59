"""Every other public function and figure, on a small and a large input."""

import io
import math
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np
from matplotlib import pyplot as plt
from PIL import Image, ImageCms

import cnnbook as cb
from cnnbook import augment, data, exercises, go, naive, plot, pretrained, zoo
from tests.benchmark.timing import seconds, traced

rng = np.random.default_rng()


def functions(seed):
    _report("function", function_jobs, seed)
    print(f"\n{'function with no size':<56}{'ms':>10}")
    for name, call in fixed_jobs().items():
        print(f"{name:<56}{1000 * seconds(call, rounds=1)[0]:10.2f}", flush=True)


def figures(seed):
    _report("figure, drawn and saved", figure_jobs, seed)


def _report(title, jobs_in, seed):
    rng.bit_generator.state = np.random.default_rng(seed).bit_generator.state
    columns = f"{'small ms':>10}{'large ms':>10}{'÷ tenth':>9}{'MB: tenth, large':>18}"
    print(f"\n{title:<26}{'size':>30}{columns}")
    with tempfile.TemporaryDirectory() as folder:
        for name, job in jobs_in(Path(folder)).items():
            print(f"{name:<26}{_measured(*job)}", flush=True)


def _measured(unit, small, large, make):
    """One job, where `make(n)` gives a call on `n` of the unit."""
    calls = [make(n) for n in (small, math.ceil(large / 10), large)]
    least, tenth, most = seconds(*calls, rounds=1)
    peaks = "".join(f"{traced(call)[1] / 1e6:9.0f}" for call in calls[1:])
    sizes, times = f"{small:,}; {large:,} {unit}", f"{1000 * least:10.2f}{1000 * most:10.1f}"
    return f"{sizes:>30}{times}{most / tenth:9.1f}{peaks}"


def function_jobs(folder):
    steps, window, w = {"stride": 1, "pad": 0}, {"f": 2, "stride": 2}, _random(3, 3, 3, 4)
    resnet = cache(pretrained.resnet18)

    def on_digits(call, large=20_000):
        return "digits", 10, large, lambda n: partial(call, zoo.trained_lenet5(), *_digits(n))

    def on_photo(call):
        return "pixels", 10_000, 12_000_000, lambda n: partial(call, _photo(n))

    def on_batch(call):
        return "pictures", 2, 200, lambda n: partial(call, _random(n, 211, 197, 3))

    def in_loops(call):
        return "images", 1, 20, lambda n: partial(call, _random(n, 20, 20, 3))

    def on_board(call):
        return "points", 81, 52**2, lambda n: partial(call, _board(n))

    def on_stack(call):
        return "layers", 3, 1000, lambda n: partial(call, _stack(n))

    def on_file(call):
        def make(n):
            (net := _dense(n)).save(file := folder / f"{n}.npz")
            return partial(call, net, file)

        return "weights", 10_000, 50_000_000, make

    def on_scores(call):
        return "scores", 1000, 20_000_000, lambda n: partial(call, _random(n // 10, 10))

    def pool_back(call):
        return on_batch(lambda x: call(x[:, 2::2, 2::2], x, 3, stride=2))

    return {
        "separable_conv2d": on_batch(
            partial(cb.separable_conv2d, depthwise=w, pointwise=_random(12, 16))
        ),
        "max_pool2d_backward": pool_back(cb.max_pool2d_backward),
        "avg_pool2d_backward": pool_back(cb.avg_pool2d_backward),
        "output_size": ("cells", 6, 10**9, lambda n: partial(cb.output_size, n, 3)),
        "conv_single_step": on_photo(lambda x: cb.conv_single_step(x, x, np.ones((1, 1, 1)))),
        "conv_forward": in_loops(lambda x: cb.conv_forward(x, w, w[:1, :1, :1], steps)),
        "naive.conv_backward": in_loops(
            lambda x: naive.conv_backward(x[:, 2:, 2:, [0] * 4], x, w, steps)
        ),
        "naive.pool_forward": in_loops(lambda x: naive.pool_forward(x, window)),
        "naive.pool_backward": in_loops(lambda x: naive.pool_backward(x[:, ::2, ::2], x, window)),
        "softmax": on_scores(cb.softmax),
        "cross_entropy": on_scores(lambda x: cb.cross_entropy(x, np.zeros(len(x), int))),
        "summary": on_stack(lambda layers: str(cb.summary(layers, (99, 77, 4)))),
        "receptive_field": on_stack(
            lambda layers: cb.receptive_field(layers).mask((5, 5), (99, 77))
        ),
        "Network": ("weights", 10_000, 50_000_000, lambda n: partial(_dense, n)),
        "Network.__call__": on_digits(lambda net, x, labels: net(x)),
        "Network.activations": on_digits(lambda net, x, labels: net.activations(x), 5000),
        "Network.accuracy": on_digits(cb.Network.accuracy),
        "Network.gradients": on_digits(cb.Network.gradients, 5000),
        "Network.input_gradient": on_digits(cb.Network.input_gradient, 5000),
        "Network.fit": on_digits(partial(cb.Network.fit, epochs=1)),
        "Network.save": on_file(cb.Network.save),
        "Network.load": on_file(cb.Network.load),
        "Network.open": on_file(lambda net, file: cb.Network.open(file)),
        "to_torch": on_file(lambda net, file: cb.to_torch(net)),
        "grad_cam": on_digits(cb.grad_cam, 5000),
        "occlusion": on_digits(cb.occlusion, 300),
        **{
            f"augment.{name}": on_batch(partial(getattr(augment, name), rng=rng))
            for name in augment.__all__
        },
        "data.grey": on_photo(data.grey),
        "data.resize": on_photo(lambda x: data.resize(x, (len(x) // 7, len(x) // 5))),
        "data.resize, enlarging": (
            "pixels",
            10_000,
            12_000_000,
            lambda n: partial(data.resize, data.cat(), math.isqrt(n)),
        ),
        "data.load_image": (
            "pixels",
            10_000,
            12_000_000,
            lambda n: partial(data.load_image, _jpeg(folder, n)),
        ),
        "data.load_folder": (
            "phone photos",
            10,
            1000,
            lambda n: partial(data.load_folder, _album(folder, n), 224),
        ),
        "data.split": (
            "examples",
            100,
            1_000_000,
            lambda n: partial(data.split, _random(n, 4), np.arange(n) // 50, rng=rng),
        ),
        "go.board": on_board(lambda stones: go.board("/".join(["X" * len(stones)] * len(stones)))),
        "go.liberties": on_board(go.liberties),
        "go.planes": on_board(go.planes),
        "go.capturing_moves": on_board(go.capturing_moves),
        "go.play": on_board(lambda stones: go.play(stones, go.capturing_moves(stones)[0])),
        "go.capture_puzzles": (
            "puzzles",
            1,
            5000,
            lambda n: partial(go.capture_puzzles, n, rng=rng),
        ),
        "pretrained.prepare": on_photo(pretrained.prepare),
        "ResNet18.classify": on_photo(lambda x: resnet().classify(x)),
        "ResNet18.__call__": ("pixels", 10_000, 3_000_000, lambda n: partial(resnet(), _photo(n))),
        "ResNet18.activations": (
            "pixels",
            10_000,
            3_000_000,
            lambda n: partial(resnet().activations, _photo(n)),
        ),
        "ResNet18.features": (
            "photos",
            1,
            50,
            lambda n: partial(resnet().features, _random(n, 211, 197, 3)),
        ),
    }


def fixed_jobs():
    samples = "cat", "cameraman", "digits", "clothes", "clothes_names", "drawings_folder"
    head = cb.Network([cb.Dense(2)], (512,), rng=rng)
    return {
        **{f"data.{name}": getattr(data, name) for name in samples},
        **{f"zoo.{name}": getattr(zoo, name) for name in zoo.__all__},
        "pretrained.resnet18": pretrained.resnet18,
        "the same, and ResNet18.with_head": lambda: pretrained.resnet18().with_head(head),
        "exercises.check": partial(exercises.check, lambda n, f, p, s: (n + p) // s, "size_after"),
    }


def figure_jobs(folder):
    def drawn(unit, small, large, draw):
        return unit, small, large, lambda n: partial(_save, draw, n, folder)

    def grid(cells):
        return rng.integers(-9, 10, [max(3, math.isqrt(cells))] * 2)

    photo, w, scores = cache(_photo), grid(9), cache(_random)
    return {
        "images": drawn("pixels", 10_000, 12_000_000, lambda n: plot.images(photo(n))),
        "images, many": drawn("digits", 4, 256, lambda n: plot.images(_digits(n)[0])),
        "feature_maps": drawn("maps", 4, 256, lambda n: plot.feature_maps(_random(111, 97, n))),
        "feature_maps, of a photo": drawn(
            "pixels", 10_000, 12_000_000, lambda n: plot.feature_maps(photo(n))
        ),
        "heat_maps": drawn("pixels", 10_000, 12_000_000, lambda n: plot.heat_maps(photo(n), w)),
        "grids": drawn("cells", 9, 1024, lambda n: plot.grids(grid(n))),
        "convolution_steps": drawn("cells", 25, 1024, lambda n: plot.convolution_steps(grid(n), w)),
        "pooling": drawn("cells", 16, 1024, lambda n: plot.pooling(grid(n))),
        "windows": drawn("cells", 25, 1024, lambda n: plot.windows(cb.Conv(1, 3), math.isqrt(n))),
        "animate_convolution": drawn(
            "cells", 25, 256, lambda n: plot.animate_convolution(grid(n), w)
        ),
        "animate_pooling": drawn("cells", 16, 256, lambda n: plot.animate_pooling(grid(n))),
        "animate_transposed": drawn("cells", 9, 196, lambda n: plot.animate_transposed(grid(n), w)),
        "architecture": drawn(
            "layers", 5, 200, lambda n: plot.architecture(_stack(n), (99, 77, 4))
        ),
        "costs": drawn("layers", 5, 200, lambda n: plot.costs(_stack(n), (99, 77, 4))),
        "receptive_boxes": drawn(
            "pixels", 10_000, 12_000_000, lambda n: plot.receptive_boxes(photo(n), _stack(6))
        ),
        "receptive_cone": drawn("layers", 2, 32, lambda n: plot.receptive_cone(_stack(n), 64)),
        "receptive_tree": drawn("layers", 2, 32, lambda n: plot.receptive_tree(_stack(n), 64)),
        "history": drawn(
            "steps",
            100,
            1_000_000,
            lambda n: plot.history(cb.History(_random(n).tolist(), _random(n // 50).tolist())),
        ),
        "confusion": drawn(
            "cells",
            9,
            1024,
            lambda n: plot.confusion(
                np.arange(50_000) % math.isqrt(n), scores(50_000, math.isqrt(n))
            ),
        ),
        "mistakes": drawn(
            "digits", 100, 50_000, lambda n: plot.mistakes(*_digits(n), scores(n, 10))
        ),
        "boards": drawn("points", 81, 52**2, lambda n: plot.boards(_board(n))),
        "planes": drawn("points", 81, 52**2, lambda n: plot.planes(_board(n))),
    }


def _save(draw, n, folder):
    made = draw(n)
    made.savefig(io.BytesIO()) if hasattr(made, "savefig") else made.save(folder / "moving.gif")
    plt.close("all")


def _random(*shape):
    return rng.random(shape, np.float32)


def _photo(pixels):
    return _random(round(math.sqrt(pixels * 3 / 4)), round(math.sqrt(pixels * 4 / 3)), 3)


@cache
def _digits(count):
    return [part[rng.integers(len(part), size=count)] for part in data.digits()[0]]


def _board(points):
    return go.capture_puzzles(1, math.isqrt(points), rng=rng)[0][0]


def _stack(layers):
    return [cb.Conv(4, 3, padding=1)] * layers


def _dense(weights):
    return cb.Network([cb.Dense(100)], (weights // 100,), rng=rng)


def _jpeg(folder, pixels):
    """The cat as a phone would save it: grainy, lying on its side, and with a colour profile."""
    grain = _photo(pixels)
    picture = Image.fromarray(np.uint8(235 * data.resize(data.cat(), grain.shape[:2]) + 20 * grain))
    (exif := Image.Exif())[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    picture.save(file := folder / f"{pixels}.jpg", quality=92, exif=exif, icc_profile=profile)
    return file


def _album(folder, photos):
    original = _jpeg(folder, 12_000_000)
    for n in range(photos):
        (file := folder / f"album {photos}/{n % 2}/{n}.jpg").parent.mkdir(
            parents=True, exist_ok=True
        )
        file.hardlink_to(original)
    return file.parents[1]
