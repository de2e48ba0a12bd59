"""What `mkdocs serve` does beyond a build: it waits for no slow page, and redoes no old one."""

import re
import tempfile
import threading
import time
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from sitebuild.read.bilingual import say

# Each rebuild reloads the reader's page, so finished pages are let in a few at a time.
_SECONDS_APART = 20


def placeholder(markdown: str, lang: str) -> str:
    """Stands in for a page whose code is running. Its headings stay, so that links to them hold."""
    title, *headings = re.findall(r"^#+ .*\{#.*\}$", markdown, re.MULTILINE) or [""]
    notice = say(
        lang,
        "This page is still computing its figures and results. It will fill in by itself.",
        "本页的图和结果还在计算，算完后会自动显示。",
    )
    return "\n\n".join([title, f"{notice}\n{{ .lead .computing }}", *headings])


def title_and_links(markdown: str) -> str:
    """Stands in for a page that is finished already. Its links are still checked."""
    title = re.findall(r"^# .*", markdown, re.MULTILINE)[:1]
    links = re.findall(r"\]\((?:[\w./-]+\.md|#)[^)\s]*\)", markdown)
    return "\n\n".join([*title, *(f"[a link{link}" for link in links)])


def links_by_name(markdown: str) -> bool:
    """Whether it has links such as `[words][name]`, which only a conversion can follow."""
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", markdown, flags=re.DOTALL)
    return bool(re.search(r"\]\[|^\[.+\]: ", prose, re.MULTILINE))


class Bell:
    """Asks for a rebuild once more pages are ready, by changing a file that the server watches."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="cnnbook-")
        self.folder = Path(self._folder.name)
        self._answered = threading.Event()
        self._rung = False

    def ring_after(self, runs: list[Future[Any]]) -> None:
        """Ring when all the `runs` are done, or after a while if some are."""

        def ring(answered: threading.Event) -> None:
            while not wait(runs, _SECONDS_APART).done:
                pass
            while not answered.wait(1):  # again and again: the server may not be watching yet
                self._rung = True
                (self.folder / "ready").write_text(str(time.time()))
                answered.wait(5)

        if runs:
            threading.Thread(target=ring, args=[self._answered], daemon=True).start()

    def answer(self) -> bool:
        """Stop ringing, as a build begins. Returns whether the bell asked for this build."""
        self._answered.set()
        rung, self._rung, self._answered = self._rung, False, threading.Event()
        return rung

    def close(self) -> None:
        self.answer()
        self._folder.cleanup()
