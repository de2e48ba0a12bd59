import base64
import io
import re

import numpy as np
import pytest
from matplotlib.text import Text
from numpy.testing import assert_array_equal
from PIL import Image

from cnnbook import AvgPool, Conv, History, MaxPool, go, plot, zoo
from cnnbook.plot.charts import score_lines
from cnnbook.plot.numerals import written
from cnnbook.plot.outlines import Label

X = np.random.default_rng(0).normal(size=(5, 7))
STACK = [Conv(4, (3, 2), padding=1), MaxPool(2), Conv(4, 2, groups=2)]
BOARD = go.board(". X . / X O . / . X .")
CALLS = {
    "architecture": (zoo.mobilenet_v1(), (224, 224, 3)),
    "boards": (BOARD,),
    "convolution_steps": (X, X[:2, :3]),
    "costs": (zoo.alexnet(), (227, 227, 3)),
    "feature_maps": (np.dstack([X, -X]),),
    "grids": (X,),
    "history": (History([2, 1, 1, 0.5], [1.5, 0.75], [0.5, 0.9], [1.2, 0.8]),),
    "confusion": ([0, 1, 2, 3, 4], X),
    "heat_maps": (np.ones((20, 30, 3)), X),
    "mistakes": (np.ones((5, 4, 4, 1)), [0, 1, 2, 3, 4], X),
    "images": (np.uint8(np.abs(X) * 50),),
    "planes": (BOARD,),
    "pooling": (X, 3),
    "receptive_boxes": (np.ones((20, 30, 3)), STACK),
    "receptive_cone": (STACK, (9, 12)),
    "receptive_tree": (STACK, 12),
    "windows": (AvgPool(3, stride=2, ceil_mode=True), (6, 8)),
}


def labels(figure):
    return [text.get_text() for text in figure.axes[0].texts]


@pytest.mark.parametrize("name", [name for name in plot.__all__ if "animate" not in name])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_figure_draws_in_the_chosen_language_under_its_title(name, lang):
    figure = getattr(plot, name)(*CALLS[name], lang=lang, title=r"$\oops$")
    assert figure.get_suptitle() == r"$\oops$"
    figure.savefig(io.BytesIO(), dpi=30)  # a missing glyph would warn here
    words = labels(figure) + [chart.get_ylabel() for chart in figure.axes[0].child_axes]
    assert bool(re.search("[一-鿿]", "".join(words))) == (lang == "zh")


def test_a_readers_title_stays_text():
    figure = plot.grids({r"$\oops$ <b>": [[np.nan, -np.inf, -0.0]]})
    figure.savefig(io.BytesIO())
    assert labels(figure) == [r"$\oops$ <b>", "NaN", "−∞", "0"]


def test_steps_show_the_taps_of_a_padded_strided_dilated_window():
    x, w = np.arange(16).reshape(4, 4), [[1, 2], [3, -4]]
    figure = plot.convolution_steps(x, w, padding=1, stride=2, dilation=2, steps=[(1, 0)])
    assert labels(figure)[-1] == "0×1 + 5×2 + 0×3 + 13×(−4) = −42"


def test_a_sum_of_rounded_terms_is_not_called_equal():
    assert labels(plot.convolution_steps([[3]], [[1 / 3]]))[-1] == "3×0.333 ≈ 1"


def test_a_large_average_keeps_its_fraction():
    assert labels(plot.pooling([[100, 101], [101, 100]]))[-1] == "100.5"


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (12.25, "12.25"),
        (99.96, "99.96"),
        (1234567.0, "1234567"),
        (123456.75, "123456.75"),
        (2**40 + 1, "1099511627777"),
        (1000.0004321, "1000.0004"),
        (0.2999123, "0.300"),
        (np.float32(0.1), "0.1"),
        (0.1 * 3 * 10, "3"),
        (1.234e-9, "1.23e−09"),
    ],
)
def test_no_number_looks_like_another(value, words):
    assert written(value) == words


def pixels_shown(figure, kind):
    """The first picture's brightness, as a PNG holds it, or as a browser draws an SVG's."""
    figure.savefig(file := io.BytesIO(), format=kind, dpi=100)
    if kind == "png":
        return np.asarray(Image.open(file).convert("L"), float)
    tag = re.search(r"<image [^>]*>", file.getvalue().decode())[0]
    image = Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', tag)[1])))
    smoothing = Image.Resampling.NEAREST if "pixelated" in tag else Image.Resampling.BILINEAR
    return np.asarray(image.convert("L").resize((373, 280), smoothing), float)  # 280 pt at 96 dpi


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize(
    ("draw", "ground", "line"),
    [
        (plot.images, 0, [1]),
        (plot.feature_maps, 0.5, [1]),  # too few cells to reach any quantile
        (plot.feature_maps, 1, [0]),
        (plot.feature_maps, 0, [1, -1]),  # the two sides of an edge, whose mean is nothing
    ],
)
def test_a_thin_line_shows_wherever_it_lies(draw, ground, line, kind):
    image, columns = np.full((900, 1200), ground, np.float32), [0, *range(101, 1100, 101), 1198]
    for column in columns:
        image[450:, column : column + len(line)] = line
    shown = pixels_shown(draw(image), kind)
    contrast = np.abs(shown[int(0.7 * len(shown))] - shown[int(0.3 * len(shown))])
    assert np.count_nonzero(np.diff(contrast > 15, prepend=False, append=False)) >= 2 * len(columns)


def test_marks_count_the_pixels_of_the_photo_and_not_of_its_shrunken_copy():
    figure = plot.images({"a": np.zeros((20, 3000))}, marks={"a": [(0, 1500, 20, 1500)]})
    frame, *_, mark = figure.axes[0].patches
    assert mark.get_width() == pytest.approx(frame.get_width() / 2)


def test_nan_in_a_photo_is_not_drawn_as_black():
    red, green, blue = plot.images([[np.nan]]).axes[0].images[0].get_array()[0, 0]
    assert red > 150 > max(green, blue)


@pytest.mark.parametrize(
    ("draw", "item"),
    [
        (plot.grids, X),
        (plot.images, np.eye(3)),
        (plot.feature_maps, X),
        (plot.boards, BOARD),
        (lambda layers: plot.windows(layers, 6), MaxPool(2)),
    ],
)
def test_panels_may_share_a_title(draw, item):
    assert labels(draw([("same", item)] * 2)).count("same") == 2
    assert labels(draw(zip(["same"] * 3, [item] * 3, strict=True))).count("same") == 3


def test_a_batch_or_a_list_is_drawn_whole():
    batch = np.random.default_rng(0).integers(256, size=(4, 5, 6, 3), dtype=np.uint8)
    for photos in batch, list(batch), [batch[0, :2], Image.fromarray(batch[1]), *batch[2:]]:
        figure = plot.images(photos)
        assert labels(figure) == ["0", "1", "2", "3"]
        assert_array_equal(figure.axes[0].images[3].get_array(), batch[3])
    assert len(plot.feature_maps(batch).axes[0].images) == 4 * 3 + 1  # and the scale
    assert labels(plot.feature_maps(batch[:1])) == labels(plot.feature_maps(batch[0]))


def test_every_series_is_drawn_in_a_look_of_its_own_and_within_the_chart():
    scores = {str(n): np.full((2, 3), n / 10) for n in range(7)}
    (chart,) = score_lines([1, 2], scores, "x", "y", lowest=0.5).axes[0].child_axes
    assert len({(line.get_color(), line.get_marker()) for line in chart.lines}) == 7
    assert chart.get_ylim() == (0, 1)


def test_the_confusion_matrix_has_a_row_for_each_true_class():
    figure = plot.confusion([0, 0, 0, 1], np.eye(3)[[0, 2, 2, 1]], ["a", "b", "c"])
    assert "".join(labels(figure)[:9]) == "102010000"
    assert labels(figure)[11:18:3] == ["33%", "100%", "–"]


def test_the_worst_mistakes_come_first_each_over_its_own_picture():
    x, scores = (
        np.linspace(0, 1, 4)[:, None, None] * np.ones((2, 2)),
        [[0, 1], [9, 0], [0, 900], [0, 800]],
    )
    figure = plot.mistakes(x, [0, 0, 0, 0], scores, count=2)
    assert labels(figure)[::2] == ["#2: 0", "#3: 0"]
    assert [image.get_array()[0, 0, 0] for image in figure.axes[0].images] == [170, 255]
    assert labels(plot.mistakes(x, [1, 0, 1, 1], scores)) == ["No mistakes."]


def test_heat_lies_where_the_map_puts_it():
    maps = np.array([[[0, 5], [-5, 0]], np.zeros((2, 2))])
    hot, blank = (i.get_array() for i in plot.heat_maps(np.zeros((9, 9)), maps).axes[0].images)
    assert (hot[0, -1].argmax(), hot[-1, 0].argmax(), hot[0, 0].max(), blank.max()) == (0, 2, 0, 0)


def test_a_larger_value_is_always_brighter():
    ramp = np.linspace(-1, 1, 20)[None]
    for values in ramp, ramp + 1:
        colours = plot.feature_maps(values).axes[0].images[0].get_array()
        assert (np.diff(colours[0] @ [0.299, 0.587, 0.114]) > 0).all()


def test_bytes_and_floats_draw_the_same_photo():
    photo = np.uint8([[[0, 128, 255]]])
    for values in photo, photo / 255, photo.tolist(), Image.fromarray(photo).quantize():
        assert_array_equal(plot.images(values).axes[0].images[0].get_array(), photo)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plot.grids(X, lang="fr"), "lang must be 'en' or 'zh'"),
        (lambda: plot.grids(np.ones((99, 99))), "32 a side at most"),
        (lambda: plot.grids({"a": X}, marks={"b": []}), "marks names 'b'"),
        (lambda: plot.grids({"a": X}, marks={"a": [(5, 0)]}), "is outside 'a'"),
        (lambda: plot.images(X * 255), "divide it by 255"),
        (lambda: plot.images(np.ones((3, 30, 40))), "PyTorch's"),
        (lambda: plot.images(np.ones((4, 4, 8))), "use plot.feature_maps"),
        (lambda: plot.feature_maps(np.ones((40, 4, 4, 8))), "pick one image"),
        (lambda: plot.convolution_steps(X, [[1]], steps=[(9, 9)]), "of the 5×7 output"),
    ],
)
def test_errors_teach(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize("change", [{}, {"size": 16, "color": "red"}, {"rotation": 90}])
def test_numbers_drawn_from_outlines_look_like_matplotlibs_own(monkeypatch, change):
    figure = plot.grids([[-12.5, 0], [7, 1000]])
    for text in figure.axes[0].texts:
        text.set(**change)

    def blurred():
        figure.savefig(file := io.BytesIO(), dpi=300)
        return np.asarray(Image.open(file).convert("RGB").reduce(12), float)

    ours = blurred()
    monkeypatch.setattr(Label, "draw", Text.draw)
    theirs = blurred()
    monkeypatch.setattr(Label, "draw", lambda *_: None)
    assert abs(ours - theirs).sum() < 0.15 * abs(blurred() - theirs).sum()
