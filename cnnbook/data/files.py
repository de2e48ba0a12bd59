"""Read a picture as its maker saw it. Only this needs Pillow, which the browser does not have."""

import os
import warnings
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np

from cnnbook._arguments import Array, file_path
from cnnbook._pictures import unit_scale

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 80_000_000
_SMOOTH_MODES = ("RGB", "RGBA", "L", "LA", "CMYK")
_BITS_PER_SAMPLE = 258  # a TIFF tag


def load_image(path: str | os.PathLike[str]) -> Array:
    """Read a picture as `(H, W, 3)`, or a grey one as `(H, W, 1)`, in float32 from 0 to 1.

    It may be a JPEG, PNG, HEIC, WebP, TIFF or the like, of up to 80 million pixels. It is turned
    upright as its camera recorded, its colours become sRGB, and what is transparent becomes white.

    Examples:
        >>> from tempfile import TemporaryDirectory
        >>> from PIL import Image
        >>> with TemporaryDirectory() as folder:
        ...     Image.new("RGB", (2, 1), "red").save(f"{folder}/red.png")
        ...     load_image(f"{folder}/red.png")
        array([[[1., 0., 0.],
                [1., 0., 0.]]], dtype=float32)
    """
    return np.atleast_3d(from_pillow(str(path), decode(path)))


def decode(path: str | os.PathLike[str], square: int | None = None) -> "Image":
    """Open a picture. If only a middle `square` of this side is wanted, it may be cut to that."""
    from pi_heif import register_heif_opener  # type: ignore[import-untyped]
    from PIL import Image, UnidentifiedImageError

    register_heif_opener()
    Image.init()  # left to `open`, this could miss a format while another thread loads it
    too_large = f"{path} has more than {MAX_PIXELS:,} pixels; save a smaller copy"
    # Our own limit is lower than the one that Pillow warns about.
    quiet = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    with file_path("path", path).open("rb") as file, quiet:
        try:
            image = Image.open(file)
            if square:  # a JPEG can skip its fine detail, which is most of the work
                image.draft(None, (2 * square, 2 * square))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.load()
        except Image.DecompressionBombError:
            raise ValueError(too_large) from None
        except UnidentifiedImageError:
            raise ValueError(f"{path} is not a picture, such as a JPEG, PNG or HEIC") from None
        except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
            raise ValueError(f"{path} is damaged or cut short: {error}") from None
    # Shrinking would mix up the entries of a palette, or lose a colour that means "transparent".
    if square and image.mode in _SMOOTH_MODES and "transparency" not in image.info:
        side = min(image.size)
        left, top = ((length - side) // 2 for length in image.size)
        box = left, top, left + side, top + side
        return image.resize((square, square), Image.Resampling.BILINEAR, box, reducing_gap=3)
    return image


def from_pillow(name: str, image: "Image") -> Array:
    """A Pillow image of any mode as `(H, W, 3)` or `(H, W)`, from 0 to 1."""
    from PIL import Image, ImageOps

    bits = getattr(image, "tag_v2", {}).get(_BITS_PER_SAMPLE, [16])[0]
    image = image.copy()
    # Pillow turns the picture and then rewrites its metadata, which can fail in any way.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # `convert` would clip these to 8 bits, not scale them
        return _deep_grey(name, image, bits)
    colours = _in_srgb(image).convert("L" if image.mode in ("1", "L", "LA") else "RGB")
    if image.has_transparency_data:
        opacity = image.convert("RGBA").getchannel("A")
        colours = Image.composite(colours, Image.new(colours.mode, image.size, "white"), opacity)
    return unit_scale(name, np.asarray(colours))


def _in_srgb(image: "Image") -> "Image":
    """Apply the picture's colour profile. As in a browser, one that makes no sense is ignored."""
    from PIL import ImageCms

    if image.mode in ("P", "PA"):
        image = image.convert("RGBA")
    opaque = image.convert({"1": "L", "LA": "L", "RGBA": "RGB"}.get(image.mode, image.mode))
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.buildTransform(BytesIO(profile), srgb, opaque.mode, "RGB").apply(opaque)
    return opaque


def _deep_grey(name: str, image: "Image", bits: int) -> Array:
    """Scale a grey picture of floats, or of integers of this many bits."""
    values = np.asarray(image, np.float32)
    if image.mode != "F" and bits > 16:
        raise ValueError(f"{name} holds {bits}-bit integers, with no set white; save it as 16-bit")
    shades = values / (1 if image.mode == "F" else 2**bits - 1)
    if not (abs(shades - 0.5) <= 1).all():  # sharpening may overshoot a little
        raise ValueError(
            f"{name} runs from {values.min():g} to {values.max():g}, but a picture of floats runs "
            "from 0 to 1. Read it with np.asarray(PIL.Image.open(...)), and divide it by its white"
        )
    return np.where(values == image.info.get("transparency", np.nan), 1, shades.clip(0, 1))
