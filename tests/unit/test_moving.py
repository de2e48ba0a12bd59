"""Animations show the package's own numbers, a step at a time."""

import numpy as np
import pytest
from matplotlib import pyplot as plt
from PIL import Image
from scipy.signal import convolve2d

from cnnbook import conv2d
from cnnbook.plot.moving import animate_convolution, animate_pooling, animate_transposed


def frames(animation, order=None):
    """The words on show in each frame, in the order in which they were drawn or are read."""
    shown, texts = [], sorted(plt.gcf().axes[0].texts, key=order or (lambda text: 0))
    animation._init_draw()
    for frame in animation.new_frame_seq():
        animation._pre_draw(frame, blit=False)
        animation._draw_frame(frame)
        shown.append([text.get_text().replace("−", "-") for text in texts if text.get_visible()])
    return shown


def test_each_sum_adds_up_to_its_output_and_no_output_comes_early():
    rng = np.random.default_rng(0)
    x, w = rng.integers(-3, 4, (4, 5, 2)), rng.integers(-3, 4, (2, 2, 2))
    settings = {"stride": (2, 3), "padding": 1, "dilation": (1, 2)}
    shown = frames(animate_convolution(x, w, **settings))
    y = conv2d(x, w[..., None], **settings).flatten()
    for count, (words, output) in enumerate(zip(shown, y, strict=True)):
        terms, result = "".join(words[-2:]).split("=")
        assert eval(terms.replace("×", "*")) == int(result) == int(words[-3]) == output
        assert len(words) == len(shown[0]) + count


def test_the_stamps_end_in_the_transposed_convolution():
    spread, w = np.zeros((3, 3), int), np.arange(-2, 4).reshape(2, 3)
    spread[::2, ::2] = x = [[1, 2], [-3, 4]]
    animation = animate_transposed(x, w, stride=2, padding=1)

    def output_last_by_rows(text):
        across, down = text.get_position()
        return across > 260 and text.get_text() != "Output", down, across

    shown = frames(animation, output_last_by_rows)
    assert len({len(words) for words in shown}) == 1  # a new total replaces the old one
    first = np.pad(w, ((0, 2), (0, 2)))
    for words, expected in (shown[0], first), (shown[-1], convolve2d(spread, w)):
        assert [int(word) for word in words[-20:]] == expected.flatten().tolist()


def test_a_gif_has_a_frame_for_each_window(tmp_path, caplog):
    animation = animate_pooling([[100, 101, 0, 0], [101, 100, 0, -8]], mode="average", lang="zh")
    animation.save(tmp_path / "pool.gif")
    with Image.open(tmp_path / "pool.gif") as gif:
        assert (gif.n_frames, gif.info["loop"], gif.info["duration"]) == (2, 0, 1000)
    assert frames(animation)[1][-3:] == ["100.5", "-2", "(0 + 0 + 0 + (-8)) / 4 = -2"]
    assert not caplog.records


def test_a_gifs_last_frame_is_the_figure_on_white_paper(tmp_path):
    animate_convolution([[1, -2, 3]], [[10, 1]], padding=1).save(tmp_path / "sum.gif")
    plt.savefig(tmp_path / "last.png")
    with Image.open(tmp_path / "sum.gif") as gif, Image.open(tmp_path / "last.png") as png:
        gif.seek(gif.n_frames - 1)
        ours, exact = (np.asarray(image.convert("RGB"), int) for image in (gif, png))
    assert (ours[(exact == 255).all(axis=2)] == 255).all()
    assert np.quantile(abs(ours - exact), 0.999) < 16


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: animate_convolution(np.ones((28, 28)), [[1]]), "16 a side"),
        (lambda: animate_convolution(np.ones((4, 4, 3)), [[1]]), "as deep as x"),
        (lambda: animate_transposed([[1]], [[1, 2]], padding=1), "cuts off all"),
        (lambda: animate_pooling(np.ones((2, 2)), mode="mean"), "mode"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
