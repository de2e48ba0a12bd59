"""A data set of your own: read it from folders, and set part of it aside."""

import os
import unicodedata
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from cnnbook._arguments import Array, below, file_path, generator, numbers, whole, within_limit
from cnnbook._progress import progress
from cnnbook.data.files import decode, from_pillow
from cnnbook.data.photos import middle_square

_ENDINGS = ".jpg .jpeg .jpe .jfif .png .heic .heif .avif .webp .tif .tiff .bmp .gif .pgm .ppm"
_PARTS = {"train", "training", "val", "valid", "validation", "test", "testing"}
_MOST_THREADS = 8  # each may hold a whole picture
_SMALL_FILE = 30_000  # bytes; on such files, threads would only get in each other's way


def load_folder(path: str | os.PathLike[str], size: int) -> tuple[Array, Array, list[str]]:
    """Read a folder that has one subfolder of pictures for each class.

    Each picture is read as by `load_image`, cut to its middle square, and scaled. Classes and
    files come in sorted order, and a class includes the folders inside it. Hidden files, and those
    whose names do not end as a picture's do, are passed over. A damaged picture or an empty class
    is an error that names it.

    Args:
        path: Such as `"pets"`, which holds `cat/` and `dog/`.
        size: The side of the squares, in pixels.

    Returns:
        The pictures `(N, size, size, 3)` in float32 from 0 to 1, their labels `(N,)`, and the
            classes' names.

    Examples:
        >>> from tempfile import TemporaryDirectory
        >>> from PIL import Image
        >>> with TemporaryDirectory() as folder:
        ...     for colour in "red", "blue":
        ...         Path(folder, colour).mkdir()
        ...         Image.new("RGB", (40, 30), colour).save(f"{folder}/{colour}/1.jpg")
        ...     x, labels, names = load_folder(folder, 8)
        >>> x.shape, labels.tolist(), names
        ((2, 8, 8, 3), [0, 1], ['blue', 'red'])
    """
    size, classes = whole("size", size), _classes(file_path("path", path))
    pictures = [list(_pictures(folder)) for folder in classes]
    if empty := [str(folder) for folder, own in zip(classes, pictures, strict=True) if not own]:
        raise ValueError(f"there are no pictures in {', '.join(empty)}; add some, or remove it")
    files = [file for own in pictures for file in own]
    within_limit("the pictures", shape := (len(files), size, size, 3))
    x, faults = np.empty(shape, np.float32), []

    def read(n: int) -> str:
        try:
            x[n] = middle_square(from_pillow(str(files[n]), decode(files[n], square=size)), size)
        except ValueError as error:
            return str(error)  # go on, so that one run finds them all
        return ""

    small = sum(file.stat().st_size for file in files) < _SMALL_FILE * len(files)
    with (
        warnings.catch_warnings(action="ignore"),  # the threads would mix up each other's filters
        progress("reading", len(files), "picture") as show,
        ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads,
    ):
        numbered = range(len(files))
        for fault in map(read, numbered) if small else threads.map(read, numbered):
            faults += [fault] if fault else []
            show("")
    if faults:
        raise ValueError(
            "\n".join(faults[:20] + [f"and {len(faults) - 20} more"] * (len(faults) > 20))
        )
    labels = np.repeat(np.arange(len(classes)), [len(own) for own in pictures])
    return x, labels, [_name(folder) for folder in classes]


def split(
    x: ArrayLike, labels: ArrayLike, share: float = 0.2, *, rng: np.random.Generator
) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """Set the same `share` of every class aside, at random. Each part gets at least one of each.

    Returns:
        `(x, labels)` of the rest, and `(x, labels)` of what is set aside. Both are shuffled.

    Examples:
        >>> labels = np.array([0] * 10 + [1] * 5)
        >>> train, test = split(np.zeros((15, 8, 8, 3)), labels, rng=np.random.default_rng(0))
        >>> np.bincount(train[1]).tolist(), np.bincount(test[1]).tolist()
        ([8, 4], [2, 1])
    """
    examples, right = np.atleast_1d(numbers("x", x)), numbers("labels", labels)
    if right.shape != examples.shape[:1]:
        raise ValueError(
            f"labels must be ({len(examples)},), one for each example, got {right.shape}"
        )
    if not below("share", share, 1):
        raise ValueError("share must be above 0, or nothing is set aside")
    order, aside = generator(rng).permutation(len(right)), np.zeros(len(right), bool)
    classes, sizes = np.unique(right, return_counts=True)
    if sizes.min() < 2:
        raise ValueError(
            f"class {classes[sizes.argmin()]} needs at least two examples, one for each part"
        )
    for members in np.split(order[right[order].argsort(kind="stable")], sizes.cumsum()[:-1]):
        aside[members[: min(max(round(share * len(members)), 1), len(members) - 1)]] = True
    rest, held = order[~aside[order]], order[aside[order]]
    return (examples[rest], right[rest]), (examples[held], right[held])


def _classes(root: Path) -> list[Path]:
    folders = [entry for entry in _entries(root) if entry.is_dir()]
    if not folders:
        raise ValueError(f"{root} must hold a folder for each class, such as cat/ and dog/")
    if {folder.name.lower() for folder in folders} <= _PARTS:
        raise ValueError(f"{root} is split already; load each part, such as {folders[-1]}")
    if len(folders) == 1 and any(entry.is_dir() for entry in _entries(folders[0])):
        raise ValueError(f"{root} holds only one folder; did you mean {folders[0]}?")
    return folders


def _pictures(folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_dir():
            yield from _pictures(entry)
        elif entry.suffix.lower() in _ENDINGS.split():
            yield entry


def _entries(folder: Path) -> list[Path]:
    entries = (entry for entry in folder.iterdir() if entry.name != "__MACOSX")  # left by unzipping
    return sorted((entry for entry in entries if not entry.name.startswith(".")), key=_name)


def _name(entry: Path) -> str:
    """The same on every system: macOS may store é as e and an accent."""
    return unicodedata.normalize("NFC", entry.name)
