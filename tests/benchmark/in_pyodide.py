"""The half of `browser.py` that runs under Pyodide, with two copies of the package."""

import sys
from functools import partial

import numpy as np

ROUNDS = 7
cpu_time = globals()["cpu_time"]  # Node's: Pyodide's own `process_time` is a wall clock


layers = []  # each of ResNet's 3×3 layers, with the input that the photo gives it


def note_layers(resnet, photo):
    from cnnbook.nn.layers import sliding

    def noting(x, w, b, sweep):
        if w.shape[:2] == (3, 3):
            layers.append((x, w, sweep.rows.stride))
        return convolve(x, w, b, sweep)

    convolve, sliding.convolve = sliding.convolve, noting
    resnet(photo)
    sliding.convolve = convolve


def jobs(copy):
    for name in [name for name in sys.modules if name.startswith("cnnbook")]:
        del sys.modules[name]
    sys.path.insert(0, f"/race/{copy}")
    import cnnbook as cb
    from cnnbook.pretrained import ResNet18

    rng = np.random.default_rng(0)
    normal = partial(rng.standard_normal, dtype=np.float32)
    resnet = ResNet18(dict(np.load("/race/resnet18.npz")), [str(n) for n in range(1000)])
    lenet = cb.Network(cb.zoo.lenet5(), (28, 28, 1), rng=rng)
    digits = [part[:320] for part in cb.data.digits()[0]]
    cat, grey = cb.data.cat(), cb.data.cameraman()
    deep, wide = np.maximum(normal((14, 14, 256)) - 0.5, 0), normal((3, 3, 256, 256))

    deep[4, 5] = 1e6  # which must not spoil its neighbours
    error = abs(cb.conv2d(deep, wide) - cb.conv2d(deep.astype(float), wide))
    assert (error <= 2e-6 * cb.conv2d(deep.astype(float), abs(wide))).all()

    photo = cat[38:262, 113:337]
    if copy == "now":
        note_layers(resnet, photo)

    def convolve_all():
        return [cb.conv2d(x, w, stride=stride, padding=1) for x, w, stride in layers][-1]

    def train():
        lenet.fit(*digits, epochs=1)

    return {
        "ResNet-18 on one photo": partial(resnet, photo),
        "its 3×3 layers": convolve_all,
        "LeNet-5, five steps of 64 digits": train,
        "3×3, 64 channels, no zeros": partial(
            cb.conv2d, normal((56, 56, 64)), normal((3, 3, 64, 64))
        ),
        "one 3×3 filter on a grey photo": partial(cb.conv2d, grey, normal((3, 3))),
        "four 5×5 filters on a colour photo": partial(cb.conv2d, cat, normal((5, 5, 3, 4))),
    }


def timed(call):
    start = cpu_time()
    call()
    return cpu_time() - start


then, now = jobs("then"), jobs("now")
print(f"{'CPU time under Pyodide':<40}{'then, ms':>10}{'now, ms':>10}{'faster':>8}")
for name in now:
    if (expected := then[name]()) is not None:
        np.testing.assert_allclose(now[name](), expected, atol=1e-4 * abs(expected).max())
    turns = np.array([[timed(then[name]), timed(now[name])] for _ in range(ROUNDS)])
    before, after = 1000 * turns.min(axis=0)
    print(f"{name:<40}{before:10.0f}{after:10.0f}{before / after:7.1f}×")
