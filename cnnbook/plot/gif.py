"""Write an animation as a GIF, with one palette for all its frames."""

from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.animation import AbstractMovieWriter, writers
from PIL import Image

WRITER = "cnnbook-gif"


@writers.register(WRITER)
class GifWriter(AbstractMovieWriter):
    """Matplotlib's own keeps every frame in full colour, and then finds a palette for each."""

    @classmethod
    def isAvailable(cls) -> bool:
        return True

    def setup(self, *args: Any, **kwargs: Any) -> None:
        super().setup(*args, **kwargs)
        self._frames: list[Image.Image] = []

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        self.fig.savefig(pixels := BytesIO(), **savefig_kwargs, format="rgba", dpi=self.dpi)
        frame = Image.frombytes("RGB", self.frame_size, pixels.getbuffer(), "raw", "RGBX")
        palette = self._frames[0] if self._frames else _palette(frame)
        self._frames.append(frame.quantize(palette=palette, dither=Image.Dither.NONE))

    def finish(self) -> None:
        if self._frames:  # there are none if drawing failed
            first, *rest = self._frames
            timing: dict[str, Any] = {"duration": 1000 // self.fps, "loop": 0}
            first.save(self.outfile, save_all=True, append_images=rest, optimize=False, **timing)


def _palette(frame: Image.Image) -> Image.Image:
    palette = frame.quantize()
    colours = np.array(palette.getpalette(), np.uint8).reshape(-1, 3)
    # Pillow matches colours only roughly, and would take any of these for the paper.
    colours[colours.min(axis=1) >= 248] = 255
    palette.putpalette(colours.tobytes())
    return palette
