"""Have markdown-exec lay out each block, with the output that the page's own process gave."""

import re
from html import escape
from typing import Any

import markdown_exec
from markdown import Markdown

from sitebuild.read.bilingual import localise, say
from sitebuild.read.draft import Draft
from sitebuild.read.fences import Fence
from sitebuild.run.pool import Result

_NUMERIC = re.compile(r"[\d\s.,%×−+±<>()–-]*")


class Blocks:
    """Formats one page's fences, in order. Without `results`, only their code is shown."""

    def __init__(self, draft: Draft, results: list[Result] | None) -> None:
        self.draft, self.results, self.count = draft, results, 0

    def format(self, code: str, md: Markdown, **options: Any) -> str:
        """What markdown-exec calls for a ```python exec="on" fence."""
        index, fence = self.count, Fence(code, options)
        if self.draft.fences[index : index + 1] != [fence]:
            self.draft.problems.append("a fence runs only if it is written in the page itself")
            return "<div></div>"
        self.count += 1
        inside = self._lay_out(index, md) if self.draft.blocks[index].code else ""
        example = f'<div class="example" data-block="{index}">{inside}</div>'
        if markdown_exec.InsertHeadings.name in md.treeprocessors:
            # For the table of contents, printed headings are filed under their block's HTML.
            inserter: Any = md.treeprocessors[markdown_exec.InsertHeadings.name]
            inserter.headings[example] = inserter.headings.pop(inside, [])
        return example

    def _lay_out(self, index: int, md: Markdown) -> str:
        fence, lang = self.draft.fences[index], self.draft.lang
        result = self.results[index] if self.results else {}
        output = result.get("printed", "")
        options: dict[str, Any] = {**fence.options, "extra": fence.listing}
        if options["source"] == "material-block":
            options["source"] = "block"  # its new name
        if options["tabs"] == markdown_exec.default_tabs:
            options["tabs"] = say(lang, "Source", "代码"), say(lang, "Result", "结果")
        plain = fence.result in ("text", "table", "data") and options["source"] != "console"
        if plain:
            output = _text(output, lang) + _table(result.get("table", []))
            options |= {"html": True, "update_toc": False}
        elif fence.result:
            output = output.rstrip("\n")
        if "figure" in result and (plain or not fence.result):
            output += "<div data-figure></div>"
        code = localise(self.draft.blocks[index].code, lang)
        markdown_exec.MarkdownConverter.counter = index  # so ids are the same in both languages
        return str(
            markdown_exec.base_format(
                language="python", run=lambda *_, **__: output, code=code, md=md, **options
            )
        )


def value_slot(expression: str) -> str:
    """A place for a cited value, which is filled once the prose around it has been checked."""
    return f'<span data-value="{escape(expression)}"></span>'


def _text(printed: str, lang: str) -> str:
    start = f'<pre class="output" tabindex="0" data-label="{say(lang, "Output", "输出")}">'
    return f"{start}<samp>{escape(printed.rstrip())}</samp></pre>" if printed else ""


def _table(rows: list[list[str]]) -> str:
    if not rows:
        return ""
    numeric = [all(map(_NUMERIC.fullmatch, column[1:])) for column in zip(*rows, strict=False)]

    def line(tag: str, row: list[str]) -> str:
        styles = [' align="right"' if right else "" for right in numeric]
        cells = zip(styles, map(escape, row), strict=False)
        return f"<tr>{''.join(f'<{tag}{style}>{cell}</{tag}>' for style, cell in cells)}</tr>"

    body = "".join(line("td", row) for row in rows[1:])
    return f"<table><thead>{line('th', rows[0])}</thead><tbody>{body}</tbody></table>"
