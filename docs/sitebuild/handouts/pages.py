"""The built site in one language, as the handouts read it."""

import re
from functools import cached_property
from pathlib import Path

import resvg_py
from bs4 import BeautifulSoup, Tag

from sitebuild.render.numbering import section_number
from sitebuild.render.search import read_article

_PIXELS = 1300  # across a figure: a little more than it covers of a full-HD projector


class Pages:
    """`address` is where the site will stand, for links that leave a file."""

    def __init__(self, site: Path, lang: str, address: str) -> None:
        folder = "" if lang == "en" else f"{lang}/"
        self.site, self.lang = site, lang
        self.folder, self.address = site / folder, address.rstrip("/") + "/" + folder
        self._articles: dict[str, BeautifulSoup] = {}
        self._pictures: dict[Path, bytes] = {}

    def article(self, name: str) -> BeautifulSoup:
        """A page's content, less its drawings. Home's name is ""."""
        if name not in self._articles:
            html = read_article(self.folder / name / "index.html")
            soup = self._articles[name] = BeautifulSoup(html, "html.parser")
            for web_only in soup.select(".headerlink, .download, .at-home, .screen-only"):
                web_only.extract()
        return self._articles[name]

    @cached_property
    def names(self) -> list[str]:
        """Every page, in the order of the navigation."""
        html = (self.folder / "index.html").read_text("utf-8")
        links = BeautifulSoup(html[: html.index("<article")], "html.parser").select(".md-nav a")
        found = (re.fullmatch(r"([\w-]+)/", str(link["href"])) for link in links)
        return ["", *dict.fromkeys(name[1] for name in found if name and name[1] != "zh")]

    @cached_property
    def lessons(self) -> list[str]:
        """The numbered pages."""
        return [name for name in self.names if section_number(self.article(name))]

    def svg(self, name: str, figure: Tag) -> Path:
        return self.folder / name / f"{figure['id']}.svg"

    def png(self, name: str, figure: Tag) -> bytes:
        if (file := self.svg(name, figure)) not in self._pictures:
            self._pictures[file] = resvg_py.svg_to_bytes(
                file.read_text("utf-8"),
                width=_PIXELS,
                background="white",
                dpi=96,
                skip_system_fonts=True,  # the text is already paths
            )
        return self._pictures[file]
