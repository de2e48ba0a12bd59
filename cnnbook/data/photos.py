"""Photos as arrays `(H, W, C)`, from 0 (black) to 1 (white).

Each function also takes uint8, which runs to 255, or a Pillow image.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cnnbook._arguments import Array, numbers, pair, within_limit
from cnnbook._dtypes import float_type
from cnnbook._pictures import unit_scale
from cnnbook.data.files import from_pillow
from cnnbook.ops.fast import CACHE_VALUES
from cnnbook.ops.window import Size


def grey(image: ArrayLike) -> Array:
    """The brightness of a photo `(H, W, C)`, as a bare `(H, W)` array from 0 to 1.

    Examples:
        >>> from cnnbook import data
        >>> grey(data.cat()).shape
        (300, 451)
        >>> grey(np.array([[[255, 0, 0], [0, 255, 0]]], np.uint8))
        array([[0.299, 0.587]], dtype=float32)
    """
    photo = np.atleast_3d(_read("image", image))
    if photo.shape[2] not in (1, 3):
        raise ValueError(f"image must have 1 or 3 channels, on its last axis, got {photo.shape}")
    shares = [0.299, 0.587, 0.114] if photo.shape[2] == 3 else [1]  # the eye favours green
    brightness: Array = photo @ np.array(shares, float_type(photo))
    return brightness


def resize(image: ArrayLike, size: Size) -> Array:
    """Scale a photo `(H, W, C)` or `(H, W)` smoothly to `size`, `(height, width)`.

    The result is float32, from 0 to 1.

    Examples:
        >>> from cnnbook import data
        >>> resize(data.cat()[:, 75:375], 100).shape
        (100, 100, 3)
    """
    given, lengths = _read("image", image), pair("size", size)
    photo = np.atleast_3d(given).astype(np.float32, copy=False)
    within_limit("the result", (*lengths, photo.shape[2]))
    # The width is the slower to change, so it is done when the photo has the fewest rows.
    if lengths[0] < len(photo):
        photo = _resample_width(_resample(photo, lengths[0]), lengths[1])
    else:
        photo = _resample(_resample_width(photo, lengths[1]), lengths[0])
    return photo if given.ndim == 3 else photo[..., 0]


def middle_square(photo: Array, size: int) -> Array:
    """Cut the middle square from a grey or colour photo, and scale it to `(size, size, 3)`."""
    side = min(photo.shape[:2])
    top, left = ((length - side) // 2 for length in photo.shape[:2])
    square = np.atleast_3d(photo)[top : top + side, left : left + side]
    square = square.astype(np.float32) if side == size else resize(square, size)
    return square.repeat(3 // square.shape[2], axis=2)


def _resample(rows: Array, count: int) -> Array:
    """Make `count` new rows, each a mean of the old ones near it, the nearest counting most."""
    scale = len(rows) / count
    centres, reach = (np.arange(count)[:, None] + 0.5) * scale - 0.5, max(scale, 1)
    near = np.ceil(centres - reach).astype(int) + np.arange(int(2 * reach) + 1)
    weights = np.maximum(reach - abs(near - centres), 0) * ((near >= 0) & (near < len(rows)))
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    result = np.empty((count, *rows.shape[1:]), np.float32)
    step = max(1, CACHE_VALUES // (rows[0].size * near.shape[1]))
    for start in range(0, count, step):
        some = slice(start, start + step)
        taken = rows[near[some].clip(0, len(rows) - 1)]
        taken[weights[some] == 0] = 0  # or 0 × NaN would spread a NaN
        np.einsum("rn,rnwc->rwc", weights[some], taken, out=result[some])
    return result


def _resample_width(photo: Array, count: int) -> Array:
    columns = np.ascontiguousarray(photo.transpose(1, 2, 0))
    return np.ascontiguousarray(_resample(columns, count).transpose(2, 0, 1))


def as_photo(name: str, value: object) -> Array:
    """Read a photo as `(H, W, 1)` or `(H, W, 3)`, from 0 to 1."""
    if not is_pillow(value) and (whole := numbers(name, value)).dtype.kind == "i":
        value = whole / 255 if whole.max() > 1 else whole  # bytes that were typed as a list
    photo = np.atleast_3d(_read(name, value))
    if photo.shape[2] not in (1, 3):
        raise ValueError(
            f"{name} must be (H, W), (H, W, 1) or (H, W, 3), got {photo.shape}. Drop an alpha "
            "channel with [..., :3]; to draw other channels, use plot.feature_maps"
        )
    # A sharpened photo overshoots a little; these are plainly on some other scale.
    if np.count_nonzero(photo > 1.5) + np.count_nonzero(photo < -0.5) > 0.05 * photo.size:
        raise ValueError(
            f"{name} is not a photo from 0 to 1. If it runs up to 255, divide it by 255"
        )
    return photo


def is_pillow(value: object) -> bool:
    """Whether this is a Pillow image, without loading Pillow to ask."""
    return hasattr(value, "getbands")


def is_picture(item: object) -> bool:
    """Whether an item of a list is a whole picture, and not a row of one."""
    return is_pillow(item) or (isinstance(item, np.ndarray) and item.ndim > 1)


def _read(name: str, value: Any) -> Array:
    """Read one picture, `(H, W)` or `(H, W, C)`, on the scale from 0 to 1."""
    if is_pillow(value):
        return from_pillow(name, value)
    photo = numbers(name, value)
    if photo.ndim not in (2, 3):
        raise ValueError(f"{name} must be one picture, (H, W) or (H, W, C), got {photo.shape}")
    if photo.ndim == 3 and len(photo) in (1, 3, 4) and min(photo.shape[1:]) > 4:
        raise ValueError(
            f"{name} must be (H, W, C), got {photo.shape}. "
            f"If it is PyTorch's (C, H, W), use {name}.transpose(1, 2, 0)"
        )
    return unit_scale(name, photo)
