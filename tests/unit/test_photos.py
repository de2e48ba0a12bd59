import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from cnnbook import data
from tests.building import chinese_name
from tests.unit import profiles

P3 = profiles.rgb(profiles.DISPLAY_P3, profiles.SRGB_CURVE)
COLOURS = np.uint8(
    [[[255, 0, 0], [0, 255, 0], [0, 0, 255]], [[0, 0, 0], [255, 255, 255], [255, 255, 0]]]
)


@pytest.mark.parametrize(
    ("mode", "name"),
    [("RGB", chinese_name("1.png")), ("P", "a.gif"), ("RGBA", "a.png"), ("CMYK", "a.tif")],
)
def test_colour_files(tmp_path, mode, name):
    Image.fromarray(COLOURS).convert(mode).save(tmp_path / name)
    assert_allclose(data.load_image(tmp_path / name), np.float32(COLOURS / 255), strict=True)


@pytest.mark.parametrize(("dtype", "white"), [(np.uint8, 255), (np.uint16, 65535), (np.float32, 1)])
def test_grey_files_of_any_depth(tmp_path, dtype, white):
    Image.fromarray(np.array([[0, white / 5, white]], dtype)).save(tmp_path / "a.tif")
    assert_allclose(data.load_image(tmp_path / "a.tif"), [[[0], [0.2], [1]]], atol=1e-6)


def test_deep_grey_files_are_read_or_refused(tmp_path):
    picture = Image.fromarray(np.uint16([[0, 13107]]))
    picture.save(tmp_path / "a.png", transparency=0)
    assert_allclose(data.load_image(tmp_path / "a.png"), np.float32([[[1], [0.2]]]), strict=True)
    picture.convert("I").save(tmp_path / "b.tif")
    with pytest.raises(ValueError, match=r"b\.tif holds 32-bit"):
        data.load_image(tmp_path / "b.tif")
    Image.fromarray(np.float32([[0, 255]])).save(tmp_path / "c.tif")
    with pytest.raises(ValueError, match=r"c\.tif runs from 0 to 255"):
        data.load_image(tmp_path / "c.tif")


@pytest.mark.parametrize(
    ("mode", "stored", "profile", "seen"),
    [
        ("RGB", (200, 100, 50), P3, [215, 93, 31]),
        ("RGBA", (200, 100, 50, 255), P3, [215, 93, 31]),
        ("P", (200, 100, 50), P3, [215, 93, 31]),
        ("RGB", (200, 100, 50), profiles.rgb(profiles.ADOBE_RGB, [2.2]), [227, 100, 42]),
        ("L", 128, profiles.linear_grey(), [188]),
        ("CMYK", (255, 0, 0, 0), profiles.grey_inks(), [119] * 3),
        ("RGB", (200, 100, 50), b"junk", [200, 100, 50]),
        ("L", 128, P3, [128]),
    ],
    ids=["P3", "alpha", "palette", "Adobe", "grey", "CMYK", "junk", "another mode's"],
)
def test_a_colour_profile_is_applied(tmp_path, mode, stored, profile, seen):
    Image.new(mode, (1, 1), stored).save(tmp_path / "a.tif", icc_profile=profile)
    assert_allclose(data.load_image(tmp_path / "a.tif")[0, 0] * 255, seen, atol=1.5)


def test_an_iphones_heic(tmp_path):
    """The file is stored on its side, in Display P3: (200, 100, 50) above, and black below."""
    file = Path(__file__).with_name("sideways-p3.heic")
    photo = data.load_image(file) * 255
    assert photo.shape == (64, 32, 3)
    assert_allclose(photo[[8, 56], 16], [[215, 93, 31], [0, 0, 0]], atol=4)
    (tmp_path / "cut.heic").write_bytes(file.read_bytes()[:-20])
    with pytest.raises(ValueError, match=r"cut\.heic"):
        data.load_image(tmp_path / "cut.heic")


@pytest.mark.parametrize("mode", ["bytes", "RGB", "RGBA", "P", "CMYK", "YCbCr", "HSV"])
def test_every_form_of_a_picture_is_the_same_picture(mode):
    picture = COLOURS if mode == "bytes" else Image.fromarray(COLOURS).convert(mode)
    assert_allclose(data.resize(picture, (2, 3)), COLOURS / 255, atol=0.02)
    assert_allclose(data.grey(picture), data.grey(COLOURS / 255), atol=0.02)


@pytest.mark.parametrize("mode", ["1", "L", "LA"])
def test_a_grey_pillow_image_keeps_two_axes(mode):
    assert_allclose(data.resize(Image.new(mode, (4, 4), "white"), 2), np.ones((2, 2)))


@pytest.mark.parametrize("function", [data.grey, lambda image: data.resize(image, 8)])
def test_other_scales_and_layouts_get_the_cure(function):
    with pytest.raises(ValueError, match="divide it by 255"):
        function(np.float32(COLOURS))
    with pytest.raises(ValueError, match=r"image\.transpose\(1, 2, 0\)"):
        function(np.zeros((3, 300, 400)))


def test_junk_metadata_does_not_cost_the_picture(tmp_path):
    Image.fromarray(COLOURS).save(tmp_path / "a.png", exif=b"not what it should be")
    assert_allclose(data.load_image(tmp_path / "a.png"), COLOURS / 255)


def test_resize_does_not_spread_nan():
    image = np.where(np.eye(4), np.nan, 1)
    assert_allclose(data.resize(image, 4), image)


def test_what_is_transparent_becomes_white(tmp_path):
    Image.fromarray(np.uint8([[[255, 0, 0, 0], [0, 0, 0, 51]]])).save(tmp_path / "a.png")
    assert_allclose(data.load_image(tmp_path / "a.png"), [[[1] * 3, [0.8] * 3]], atol=1e-6)


def test_a_phones_photo_is_turned_upright(tmp_path):
    upright = COLOURS.repeat(16, 0).repeat(16, 1)
    (exif := Image.Exif())[0x0112] = 6  # "turn me clockwise"
    Image.fromarray(np.rot90(upright)).save(tmp_path / "a.jpg", exif=exif, subsampling=0)
    assert_allclose(data.load_image(tmp_path / "a.jpg"), upright / 255, atol=0.03)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".tif", ".gif"])
def test_a_truncated_file_is_named(tmp_path, suffix):
    file = (tmp_path / "cut").with_suffix(suffix)
    Image.fromarray(np.uint8(data.cat() * 255)).save(file)
    file.write_bytes(file.read_bytes()[:3000])
    with pytest.raises(ValueError, match=re.escape(file.name)):
        data.load_image(file)


def test_other_bad_files_are_named(tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    with pytest.raises(ValueError, match=r"notes\.png is not a picture"):
        data.load_image(tmp_path / "notes.png")
    with pytest.raises(FileNotFoundError, match=r"absent\.png"):
        data.load_image(tmp_path / "absent.png")


@pytest.mark.parametrize("side", [9000, 10_000, 20_000])  # around Pillow's own two limits
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    (tmp_path / "huge.pgm").write_bytes(f"P5 {side} {side} 255 ".encode())
    with pytest.raises(ValueError, match=r"huge\.pgm has more than 80,000,000 pixels"):
        data.load_image(tmp_path / "huge.pgm")


@pytest.mark.parametrize("size", [(100, 100), (7, 900), (300, 451), (1, 1), (601, 13)])
def test_resize_agrees_with_pillow(size):
    expected = Image.fromarray(data.cat()[..., 1]).resize(size[::-1], Image.Resampling.BILINEAR)
    assert_allclose(data.resize(data.cat(), size)[..., 1], expected, atol=1e-5, strict=True)
    assert_allclose(data.resize(data.cat()[..., 1], size), expected, atol=1e-5, strict=True)
