import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

from cnnbook import augment

BYTES = np.random.default_rng(0).integers(256, size=(6, 7, 9, 3), dtype=np.uint8)


@pytest.mark.parametrize("name", augment.__all__)
def test_each_picture_changes_in_its_own_way_and_the_input_stays(name):
    change, same = getattr(augment, name), BYTES[:1].repeat(8, axis=0)
    floats = same / np.float32(255)
    changed = change(floats, np.random.default_rng(0))
    assert_array_equal(floats, same / np.float32(255))
    assert_array_equal(change(same, np.random.default_rng(0)), changed)
    assert (changed.shape, changed.dtype) == (same.shape, np.float32)
    assert 0 <= changed.min() < changed.max() <= 1
    assert len(np.unique(changed, axis=0)) > 1


def test_shift_reaches_every_move_and_wraps_nothing():
    dots = np.zeros((200, 5, 5, 1))
    dots[:, 0, 2] = 1
    moved = augment.shift(dots, np.random.default_rng(0), pixels=1)
    assert np.argwhere(moved.any(axis=0)[..., 0]).tolist() == [
        [row, column] for row in (0, 1) for column in (1, 2, 3)
    ]


@pytest.mark.parametrize("pixels", [5, 20, 130, 16_000])
def test_rotate_agrees_with_scipy(monkeypatch, pixels):
    monkeypatch.setattr(augment, "_PIXELS_AT_ONCE", pixels)
    turned = augment.rotate(BYTES / 255, np.random.default_rng(1), degrees=180)
    angles = np.random.default_rng(1).uniform(-180, 180, len(BYTES))
    for picture, ours, angle in zip(BYTES / 255, turned, angles, strict=True):
        theirs = ndimage.rotate(picture, -angle, reshape=False, order=1, mode="grid-constant")
        assert_allclose(ours, theirs, atol=1e-9)


@pytest.mark.parametrize("move", [augment.shift, augment.rotate])
def test_a_white_ground_can_stay_white(move):
    assert_allclose(move(np.ones((9, 5, 5, 3)), np.random.default_rng(0), fill=1), 1)


def test_one_picture_is_not_taken_for_a_batch():
    with pytest.raises(ValueError, match=r"pass x\[None\]"):
        augment.flip(BYTES[0], np.random.default_rng(0))
