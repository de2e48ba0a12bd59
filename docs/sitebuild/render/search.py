"""Write each language's search index from its finished pages. `assets/js/search/` reads it."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from sitebuild.render.numbering import section_number
from sitebuild.run.store import Memo

# Hints and solutions, the worksheet's copies of the exercises, and what is not reading matter.
_LEFT_OUT = (
    ".exercise details, .choices, .on-paper, .answer, .at-home, .download, .headerlink, .doc-labels"
)
_BLOCKS = ["p", "li", "tr", "div", "summary"]
_FIRST_MARK = 0xE000  # In the text, one private-use character stands for each formula.


@dataclass
class Section:
    """What lies under one heading, or one exercise. `text` has a line for each paragraph or row."""

    location: str
    title: str
    text: str = ""
    code: str = ""
    formulas: list[str] = field(default_factory=list)
    bold: list[str] = field(default_factory=list)
    lesson: bool = False


def write_indexes(site: Path, memo: Memo) -> None:
    """Give each language an index of its own, so that results are in the reader's language."""
    (folder := site / "search").mkdir(exist_ok=True)
    addresses = [
        file.relative_to(site).as_posix().removesuffix("index.html")
        for file in site.rglob("index.html")
    ]

    def sections_of(page: tuple[str, str]) -> list[Section]:
        """Under `mkdocs serve`, only a page that has changed is parsed."""
        if (found := memo.recall(page)) is None:
            memo.keep(page, found := [*map(asdict, _sections(*page))])
        return [Section(**each) for each in found]

    for lang, root in ("en", ""), ("zh", "zh/"):
        articles = {
            address: read_article(site / address / "index.html")
            for address in addresses
            if address.startswith("zh/") == (lang == "zh")
        }
        pages = sorted(map(sections_of, articles.items()), key=_reading_order)
        sections = [section for page in pages for section in page]
        terms = _glossary(root, articles.get(f"{root}glossary/", ""))
        terms += [(s.location, [name]) for s in sections if s.lesson for name in s.bold]
        index = {"sections": [*map(asdict, sections)], "terms": terms}
        (folder / f"{lang}.json").write_text(json.dumps(index, ensure_ascii=False), "utf-8")
    # The theme loads this with every page, and needs only to know how to split words to highlight.
    (folder / "search_index.json").write_text('{"config": {"separator": " "}, "docs": []}', "utf-8")


def read_article(file: Path) -> str:
    """A built page's content, less its drawings and scripts."""
    html = file.read_text("utf-8")
    article = html[html.index("<article") : html.rindex("</article>")]
    return re.sub(r"<(svg|script)\b.*?</\1>", "", article, flags=re.DOTALL)


def _reading_order(page: list[Section]) -> tuple[list[int], str]:
    return [int(number) for number in re.findall(r"\d+", page[0].title)], page[0].location


def _sections(address: str, html: str) -> list[Section]:
    soup = BeautifulSoup(html, "html.parser")
    for tag in soup.select(_LEFT_OUT):
        tag.extract()
    for cell in soup.select("td + td, th + th"):
        cell.insert(0, " | ")
    sections = [Section(address, "", lesson=(numbered := bool(section_number(soup))))]

    def read(tag: Tag) -> None:
        if tag.name in ("h1", "h2", "h3", "h4") or "exercise-title" in tag.get_attribute_list(
            "class"
        ):
            owner = tag.parent if tag.name == "p" and tag.parent else tag
            if tag.name != "h1":
                lesson = numbered and owner is tag and tag["id"] not in ("recap", "exercises")
                sections.append(Section(f"{address}#{owner['id']}", "", lesson=lesson))
            sections[-1].title = " ".join(tag.get_text().split())
        elif tag.name == "pre":
            sections[-1].code += tag.get_text() + "\n"
        elif tag.name == "math":
            sections[-1].text += chr(_FIRST_MARK + len(sections[-1].formulas))
            sections[-1].formulas.append(re.sub(r' (xmlns|display)=".*?"', "", str(tag)))
        else:
            if tag.name == "strong" and re.fullmatch(r"[\w -]+", tag.get_text()):
                sections[-1].bold.append(tag.get_text())
            for child in tag.children:
                if isinstance(child, Tag):
                    read(child)
                else:
                    sections[-1].text += child.get_text().replace("\n", " ")
            sections[-1].text += "\n" * (tag.name in _BLOCKS)

    read(soup)
    for section in sections:
        section.text = re.sub(r"\s*\n\s*", "\n", re.sub(" +", " ", section.text)).strip()
    return sections


def _glossary(root: str, html: str) -> list[tuple[str, list[str]]]:
    """For each term, the section that its row links to, and its names in both languages."""
    terms = []
    for row in BeautifulSoup(html, "html.parser").select("tbody tr:has(a)"):
        cells = ";".join(cell.get_text() for cell in row.select("td:not(:last-child)"))
        names = [name.strip() for name in re.split("[,;；、()（）]", cells) if name.strip()]
        location = str(row.select("a")[0]["href"]).removeprefix("../").removesuffix("#top")
        terms.append((root + location, names))
    return terms
