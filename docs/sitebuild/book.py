"""The whole book, in both languages, from one build to the next."""

import logging
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from sitebuild import extras, supplies, wheel
from sitebuild.read.draft import Draft
from sitebuild.render import checks, colours, search
from sitebuild.render.blocks import Blocks
from sitebuild.render.filling import release
from sitebuild.render.finishing import Finished, finish
from sitebuild.run.pool import Pool, Result, Run
from sitebuild.run.store import Memo, Surroundings

log = logging.getLogger("mkdocs.book")  # under "mkdocs", so that --strict counts its warnings
_WORKSHEET = '<div data-worksheet=""></div>'


class _Made(NamedTuple):
    inputs: object
    page: Finished
    headings: Any  # what MkDocs noted of the page as it converted it


class Book:
    """Takes each page through `start`, `recall`, `blocks`, `finish` and `publish`."""

    def __init__(self) -> None:
        self.pool = Pool()
        self._downloads = ThreadPoolExecutor(1)
        self._inputs: dict[str, object] = {}
        self._made: dict[str, _Made] = {}
        self._as_loaded: Surroundings | None = None

    def begin(self, docs: Path, *, publishing: bool, serving: bool, retry: bool) -> None:
        """Start a build. A reader's may go without a download; a published book must be whole."""
        self.docs, self.publishing, self.problems = docs, publishing, 0
        self.drafts: dict[str, Draft] = {}
        self.exercise_ids: dict[str, list[str]] = {}
        self.late: dict[str, Run] = {}  # by name, the pages that this build does not wait for
        self._runs: dict[str, Run] = {}
        self._outlines: dict[str, checks.Outline] = {}
        self._worksheets = {"en": "", "zh": ""}
        self._surroundings = Surroundings.of(docs.parent)
        self._as_loaded = self._as_loaded or self._surroundings
        self._memo = Memo(self._as_loaded, serving=serving)
        self.pool.begin(docs.parent, self._surroundings, stored=serving, retry=retry)
        self.wheel = wheel.build(docs.parent, self._surroundings.package)
        self._no_runtime = self._downloads.submit(supplies.runtime)

    def start(self, file: str, lang: str, markdown: str, *, needs_weights: bool) -> None:
        """Read a page and set its code running. `file` is English where Chinese is missing."""
        draft = Draft.read(self.docs, Path(file).stem, lang, markdown, needs_weights=needs_weights)
        obstacle = partial(supplies.weights, self.docs.parent) if needs_weights else str
        self.drafts[file], self._runs[file] = draft, self.pool.start(draft.script, obstacle)

    def leave_out_slow_pages(self, seconds: float) -> None:
        """Give the runs that this build started some time. Only Home may take longer."""
        wait(self.pool.started, seconds)
        runs = {self.drafts[file].name: run for file, run in self._runs.items()}
        self.late = {name: run for name, run in runs.items() if name != "index" and not run.done()}
        if self.late:  # these gather from all the others
            self.late |= dict.fromkeys(["worksheet", "teaching"], next(iter(self.late.values())))

    def is_late(self, file: str) -> bool:
        return self.drafts[file].name in self.late

    def recall(self, file: str, source: object) -> Any:
        """If the page was finished before, from this very `source`, return its headings."""
        translations = (self.docs / "translations/zh.yml").read_bytes()
        draft, results = repr(self.drafts[file]), self._results(file)
        self._inputs[file] = source, draft, results, translations, self._surroundings
        if not self._no_runtime.done():  # it is being fetched for the first time
            return None
        if not self._is_made(file) and (kept := self._memo.recall(self._key(file))):
            self._made[file] = _Made(self._key(file), Finished(*kept[0]), kept[1])
        return self._made[file].headings if self._is_made(file) else None

    def blocks(self, file: str) -> Blocks:
        """Wait for a page's results, and return what formats its fences."""
        return Blocks(self.drafts[file], self._results(file))

    def finish(self, file: str, html: str, headings: object) -> str:
        """Return a converted page's content, with its results and with any problems."""
        draft, results = self.drafts[file], self._results(file)
        if isinstance(obstacle := self._runs[file].result(), str):
            self._go_without(file, f"ResNet-18's weights: {obstacle}")
        if not self._is_made(file):
            runtime = not self._no_runtime.result()
            page = finish(draft, html, results, runtime=runtime, wheel=self.wheel.name)
            self._made[file] = _Made(self._key(file), page, headings)
            self._memo.keep(self._key(file), (page, headings))
        page = self._made[file].page
        self._worksheets[draft.lang] += page.worksheet
        self.exercise_ids[draft.name] = page.exercise_ids
        english = self._outlines.setdefault(draft.name, page.outline)
        problems = [
            *checks.files(draft),
            *page.problems,
            *checks.differences(english, page.outline),
        ]
        for problem in problems:
            self.report(file, problem)
        notices = (f'<pre class="build-error">{escape(problem)}</pre>' for problem in problems)
        return "".join(notices) + page.html

    def publish(self, file: str, html: str, folder: Path) -> str:
        """Write a page's downloads into its folder, and return its final HTML."""
        page = self._made[file].page
        folder.mkdir(parents=True, exist_ok=True)
        for name, contents in page.downloads.items():
            (folder / name).write_text(contents, "utf-8")
        return release(html, page.held).replace(
            _WORKSHEET, self._worksheets[self.drafts[file].lang]
        )

    def end(self, site: Path) -> None:
        """Finish the site, once both languages are in it."""
        search.write_indexes(site, self._memo)
        colours.write_stylesheet(self.docs.parent, site)
        (site / self.wheel.name).write_bytes(self.wheel.contents)
        if obstacle := self._no_runtime.result():
            self._go_without("the site", f"Python for the browser: {obstacle}")
        else:
            if self._has_weights() and (obstacle := extras.install(site, self.docs.parent)):
                self._go_without("the site", f"ResNet-18 for the browser: {obstacle}")
            supplies.install_runtime(site, self.wheel.name)

    def _key(self, file: str) -> object:
        return self._inputs.get(file), self._no_runtime.result()  # `--dirty` passes over pages

    def _is_made(self, file: str) -> bool:
        return file in self._made and self._made[file].inputs == self._key(file)

    def _has_weights(self) -> bool:
        files = [file for file, draft in self.drafts.items() if draft.needs_weights]
        return any(not self.is_late(file) and self._results(file) for file in files)

    def _results(self, file: str) -> list[Result] | None:
        results = self._runs[file].result()
        return None if isinstance(results, str) else results[self.drafts[file].lang]

    def report(self, where: str, problem: str) -> None:
        log.warning("%s: %s", where, problem.rstrip())
        self.problems += 1

    def _go_without(self, where: str, what: str) -> None:
        if self.publishing:
            self.report(where, f"cannot publish without {what}")
        else:
            log.info("%s: building without %s", where, what)
