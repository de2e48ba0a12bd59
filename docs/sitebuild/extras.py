"""ResNet-18 for the browser: half the size, readable by NumPy alone, and converted only once."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from sitebuild.run.store import own_weights

_NOTICE = "docs/assets/photo/resnet18-licence.txt"  # it names the weights' revision
# In a process of its own, since the build never imports the package.
_CONVERT = """
import shutil, sys
import numpy as np
from cnnbook.pretrained import files

weights, names = files.locate()
# The vectors are few, and a variance can be too small for float16.
arrays = {
    name: array.astype(np.float16 if array.ndim > 1 else np.float32)
    for name, array in files.read_tensors(weights).items() if array.ndim
}
np.savez(f"{sys.argv[1]}/{files.ARRAYS}", **arrays)
if names.exists():
    shutil.copyfile(names, f"{sys.argv[1]}/{files.NAMES.name}")
"""


def install(site: Path, root: Path) -> str:
    """Put the weights where `install_runtime` finds its extras; or say what is in the way."""
    try:
        if not (cached := _cached(root)).is_dir():
            _convert(cached, root)
        shutil.copytree(cached, site / "assets/python/extras/resnet18", dirs_exist_ok=True)
    except subprocess.CalledProcessError as error:
        return str(error.stderr.strip().rpartition("\n")[2] or error)
    except OSError as error:
        return str(error)
    return ""


def _cached(root: Path) -> Path:
    sources = _CONVERT, (root / _NOTICE).read_bytes(), own_weights()
    name = hashlib.sha256(repr(sources).encode()).hexdigest()[:12]
    return platformdirs.user_cache_path("cnnbook") / f"resnet18-{name}"


def _convert(cached: Path, root: Path) -> None:
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        (folder := Path(scratch, "resnet18")).mkdir()
        command = [sys.executable, "-B", "-X", "utf8", "-c", _CONVERT, str(folder)]
        subprocess.run(command, cwd=root, check=True, capture_output=True, encoding="utf-8")
        shutil.copyfile(root / _NOTICE, folder / "LICENSE.txt")
        with suppress(OSError):  # another build may have won
            folder.rename(cached)  # whole, or not there at all
