"""Draw numbers quickly. A grid repeats a few of them, and matplotlib would set each one anew."""

import re
from functools import lru_cache

from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

_NUMBER = re.compile(r"−?[0-9.]+")


class Label(Text):
    """Text that reuses its outline if it is a plain number, and is being drawn in pixels."""

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible() and isinstance(renderer, RendererAgg) and self._is_plain_number():
            self._fill_outline(renderer, renderer.dpi)
        else:
            super().draw(renderer)

    def _fill_outline(self, renderer: RendererBase, dpi: float) -> None:
        outline = _outline(self.get_text(), self.get_fontproperties())
        x, y = self.get_transform().transform_point(self.get_position())
        place = Affine2D().scale(dpi / 72).translate(round(x), round(y))
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_snap(False)
        renderer.draw_path(pen, outline, place, to_rgba(self.get_color(), self.get_alpha()))

    def _is_plain_number(self) -> bool:
        place = self.get_horizontalalignment(), self.get_verticalalignment(), self.get_rotation()
        adorned = self.get_bbox_patch() or self.get_path_effects() or self.get_clip_on()
        plain = place == ("center", "baseline", 0) and not adorned
        return plain and bool(_NUMBER.fullmatch(self.get_text()))


@lru_cache(maxsize=1024)
def _outline(number: str, font: FontProperties) -> Path:
    width, _, _ = text_to_path.get_text_width_height_descent(number, font, ismath=False)
    return TextPath((-width / 2, 0), number, prop=font)
