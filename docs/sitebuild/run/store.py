"""Keep results and finished pages between runs of `mkdocs serve`, under all that decides them."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import platformdirs

from sitebuild import wheel

_MOST = 400  # files: some three versions of the book


class Surroundings(NamedTuple):
    """Fingerprints of all that decides a result, besides the page."""

    package: str  # with its data
    rest: str  # the build's code, the photos, Python, every library, and the weights

    @classmethod
    def of(cls, root: Path) -> Self:
        files = [*Path(__file__).parents[2].glob("*.py"), *Path(__file__).parents[1].rglob("*.py")]
        contents = [
            file.read_bytes() for file in sorted([*files, *root.glob("docs/assets/photo/*")])
        ]
        installed = [info for folder in sys.path for info in Path(folder).glob("*.dist-info")]
        rest = contents, sys.version, _stamps(installed), own_weights()
        return cls(wheel.fingerprint(root), _digest(rest))


class Memo:
    """What the build's own code makes of some inputs, as JSON. Only `mkdocs serve` keeps it.

    That code is loaded once, so an edit to it counts only from the next start.
    """

    def __init__(self, as_loaded: Surroundings, *, serving: bool) -> None:
        self._as_loaded, self._serving = as_loaded, serving

    def recall(self, inputs: object) -> Any:
        return load((self._as_loaded, inputs)) if self._serving else None

    def keep(self, inputs: object, made: object) -> None:
        if self._serving:
            save((self._as_loaded, inputs), made)


def own_weights() -> object:
    """Changes with the folder of ResNet-18's weights that the reader has named, if any."""
    return _stamps(Path(own).glob("*") if (own := os.environ.get("CNNBOOK_RESNET18")) else [])


def load(key: object) -> Any:
    """What was saved under `key`, or None."""
    with suppress(OSError, ValueError):
        saved = json.loads((file := _folder() / _digest(key)).read_bytes())
        file.touch()  # so that it is among the last to go
        return saved


def save(key: object, results: object) -> None:
    """Save if possible. Without a cache, pages only run again."""
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=_folder(), delete=False) as file:
            file.write(json.dumps(results))
        Path(file.name).replace(_folder() / _digest(key))
        for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-_MOST]:
            old.unlink()


def _stamps(files: Iterable[Path]) -> list[tuple[Path, int]]:
    return [(file, file.stat().st_mtime_ns) for file in sorted(files)]


def _folder() -> Path:
    return platformdirs.user_cache_path("cnnbook") / "results"


def _digest(key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()
