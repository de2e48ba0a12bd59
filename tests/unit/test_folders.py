import tracemalloc
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from cnnbook import data
from cnnbook.data.photos import middle_square

CAT = Image.fromarray(np.uint8(data.cat() * 255))


def put(file, image=None, **options):
    file.parent.mkdir(parents=True, exist_ok=True)
    if image is None:
        file.write_bytes(b"litter")
    else:
        image.save(file, **options)
    return file


def test_a_folder_as_people_have_it(tmp_path):
    for name, shade in (
        ("猫/b.JPG", 30),
        ("猫/a.png", 20),
        ("猫/旧/c.WebP", 40),
        ("cafe\u0301/1.bmp", 10),
    ):
        put(tmp_path / name, Image.new("L", (shade, 25), shade))
    for name in (
        ".DS_Store",
        "猫/._b.JPG",
        "猫/Thumbs.db",
        "猫/b.MOV",
        "__MACOSX/猫/x.jpg",
        ".git/a.png",
    ):
        put(tmp_path / name)
    x, labels, names = data.load_folder(tmp_path, 3)
    assert (names, labels.tolist(), x.dtype) == (["caf\u00e9", "猫"], [0, 1, 1, 1], np.float32)
    assert_allclose(x * 255, np.ones((4, 3, 3, 3)) * np.c_[10:50:10][..., None, None], atol=1.5)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "jpg"), ("CMYK", "jpg"), ("RGBA", "png"), ("P", "png"), ("1", "png"), ("RGB", "tif")],
)
def test_the_quick_way_gives_what_load_image_gives(tmp_path, mode, kind):
    (sideways := Image.Exif())[0x0112] = 6
    image = CAT.convert(mode)
    if mode == "RGBA":
        image.putalpha(Image.linear_gradient("L").resize(image.size))
    file = put(tmp_path / f"a/1.{kind}", image, exif=sideways)
    (quick,), _, _ = data.load_folder(tmp_path, 24)
    assert np.abs(quick - middle_square(data.load_image(file), 24)).mean() < 0.01


def test_a_large_photo_never_becomes_an_array(tmp_path):
    put(tmp_path / "a/1.jpg", CAT.resize((2000, 1500), Image.Resampling.NEAREST))
    data.load_folder(tmp_path, 16)  # the imports
    tracemalloc.start()
    data.load_folder(tmp_path, 16)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2000 * 1500 / 4


def test_every_damaged_picture_is_named(tmp_path):
    cut = put(tmp_path / "a/cut.jpg", CAT)
    cut.write_bytes(cut.read_bytes()[:3000])
    put(tmp_path / "b/text.png")
    with pytest.raises(ValueError, match=r"cut\.jpg is damaged.*\n.*text\.png is not a picture"):
        data.load_folder(tmp_path, 8)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (["a/1.png", "empty/Thumbs.db"], "no pictures in .*empty"),
        (["1.png"], "a folder for each class"),
        (["Train/a/1.png", "test/a/1.png"], "is split already"),
        (["pets/a/1.png", "pets/b/1.png"], "did you mean .*pets"),
    ],
)
def test_a_wrong_layout_is_explained(tmp_path, files, words):
    for name in files:
        put(tmp_path / name)
    with pytest.raises(ValueError, match=words):
        data.load_folder(tmp_path, 8)


def test_a_split_is_balanced_and_loses_and_shares_nothing():
    labels = np.repeat([0, 1, 2], [40, 8, 2])
    rest, aside = data.split(np.arange(50), labels, 0.25, rng=np.random.default_rng(0))
    assert np.bincount(aside[1]).tolist() == [10, 2, 1]
    assert sorted([*rest[0], *aside[0]]) == list(range(50))
    for x, own in rest, aside:
        assert_array_equal(labels[x], own)
    assert {*data.split(np.arange(50), labels, 0.25, rng=np.random.default_rng(1))[1][0]} != {
        *aside[0]
    }
    with pytest.raises(ValueError, match="class 2 needs at least two"):
        data.split(np.arange(49), labels[:49], rng=np.random.default_rng(0))


def test_clothes_are_balanced_and_no_test_picture_is_a_training_one():
    (x, labels), (x_test, labels_test) = data.clothes()
    assert_array_equal([*labels, *labels_test], np.arange(5000) % 10)
    assert len({picture.tobytes() for picture in [*x, *x_test]}) == 5000


def test_pictures_keep_their_order_though_some_take_longer(tmp_path, monkeypatch):
    monkeypatch.setattr("cnnbook.data.folders._SMALL_FILE", 0)  # so that threads read them
    for n in range(40):
        side = 8 if n % 3 else 900
        put(tmp_path / f"{n // 20}/{n:02}.png", Image.new("L", (side, side), n))
    filters = list(warnings.filters)
    x, labels, _ = data.load_folder(tmp_path, 4)
    assert_allclose(255 * x.mean(axis=(1, 2, 3)), np.arange(40), atol=0.01)
    assert_array_equal(labels, np.arange(40) // 20)
    assert warnings.filters == filters


def test_a_split_of_many_classes_sets_the_same_share_of_each_aside():
    labels = np.random.default_rng(0).permutation(100_000) // 10
    _, (rows, aside) = data.split(np.arange(100_000), labels, 0.3, rng=np.random.default_rng(0))
    assert_array_equal(np.bincount(aside), 3)
    assert_array_equal(labels[rows], aside)
