"""Connects `sitebuild` to MkDocs. The English site is built first, then the Chinese one."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import markdown_exec
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc
from mkdocs.utils.meta import get_data
from sitebuild import serving
from sitebuild.book import Book
from sitebuild.handouts import ordering
from sitebuild.read import fences
from sitebuild.render import blocks, reference

_PATIENCE = 10  # seconds that an edited page may run before it is shown as computing

book = Book()
mkdocs_command = "build"
bell: serving.Bell | None = None  # if a page can be left to fill in later
first_build, patience = True, 0
recalled: dict[str, Any] = {}  # the headings of each page that need not be converted again


def on_startup(command: str, dirty: bool) -> None:
    global mkdocs_command, bell
    mkdocs_command = command
    if command == "serve" and not dirty and click.get_current_context().params["livereload"]:
        bell = serving.Bell()


def on_serve(server: LiveReloadServer, config: MkDocsConfig, builder: object) -> None:
    server.set_app(ordering.on_request(server.serve_request, Path(server.root), server.url))
    if bell:
        server.watch(str(bell.folder))


def on_pre_build(config: MkDocsConfig) -> None:
    global first_build, patience
    if _language(config) == "en":
        edited = not (first_build or (bell and bell.answer()))
        first_build, patience = False, _PATIENCE if edited else 0
        book.begin(
            Path(config.docs_dir),
            publishing=mkdocs_command == "gh-deploy" or bool(os.environ.get("CI")),
            serving=mkdocs_command == "serve",
            retry=edited,
        )


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    """Start every page's code, so that it runs side by side while the pages are converted."""
    config.mdx_configs.update(fences.cited_values(blocks.value_slot))
    # A reader wants the first pages first. A build ends soonest if the last, which train, lead.
    for page in sorted(_pages(files), key=_pages_before, reverse=not bell):
        markdown, meta = get_data(page.file.content_string)
        file, needs_weights = page.file.src_uri, bool(meta.get("needs_weights"))
        book.start(file, _language(config), _named(markdown), needs_weights=needs_weights)
    if bell and _language(config) == "en":
        book.leave_out_slow_pages(patience)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    if book.is_late(page.file.src_uri):
        return serving.placeholder(markdown, _language(config))
    file, handlers = page.file.src_uri, _plugin(config, "mkdocstrings").handlers
    handlers.get_handler("python")  # which brings its stylesheet, even if no page is converted
    settings = Path(config.config_file_path).read_bytes(), config.use_directory_urls
    source: list[object] = [markdown, page.url, settings, sorted(files.src_uris)]
    if serving.links_by_name(markdown):  # their targets may be on any page
        source += [sorted(book.late), [each.file.content_string for each in _pages(files)]]
    recalled[file] = book.recall(file, source)
    if recalled[file]:
        return serving.title_and_links(markdown)
    markdown_exec.formatters["python"] = book.blocks(file).format
    return reference.drop_unreadable(_named(markdown), book.drafts[file], handlers)


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> None:
    if headings := recalled.pop(page.file.src_uri, None):
        page.toc, page.present_anchor_ids = get_toc(headings["toc"]), set(headings["anchors"])
        for anchor in headings["anchors"]:
            _plugin(config, "autorefs").register_anchor(page, anchor)


@event_priority(-100)  # after cross-references are resolved, which needs their raw markup
def on_env(env: object, config: MkDocsConfig, files: Files) -> None:
    for page in sorted(_pages(files), key=_pages_before):  # the worksheet follows this order
        if not book.is_late(page.file.src_uri):
            headings = {"toc": _tokens(page.toc), "anchors": [*(page.present_anchor_ids or ())]}
            page.content = book.finish(page.file.src_uri, page.content or "", headings)


def on_page_context(context: dict[str, Any], page: Page, config: MkDocsConfig, nav: object) -> None:
    """For overrides/main.html. A page loads only its own explorers' files."""
    names = sorted(set(re.findall(r'data-explorer="([\w-]+)"', page.content or "")))
    files = [f"assets/js/explorers/{name}.{kind}" for name in names for kind in ("css", "js")]
    context["explorer_files"] = [file for file in files if (book.docs / file).exists()]
    context["exercise_ids"] = book.exercise_ids


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    if book.is_late(page.file.src_uri):
        return output
    return book.publish(page.file.src_uri, output, Path(page.file.abs_dest_path).parent)


@event_priority(-200)  # after the i18n plugin, which builds the Chinese site in this event
def on_post_build(config: MkDocsConfig) -> None:
    if _plugin(config, "i18n").building:
        return
    book.end(Path(config.site_dir))
    if mkdocs_command != "serve" and not book.problems:
        # With no address, the slides' links lead to `mkdocs serve`.
        address = config.site_url or "http://127.0.0.1:8000/"
        for problem in ordering.make_all(Path(config.site_dir), address):
            book.report("the lecturers' files", problem)
    if bell:
        bell.ring_after([*book.late.values()])
    if book.problems and mkdocs_command != "serve":
        raise PluginError(f"The book has {book.problems} problem(s), listed above.")


def on_shutdown() -> None:
    if bell:
        bell.close()
    book.pool.close()


def _named(markdown: str) -> str:
    """The wheel's file name holds the version, so no page spells it out."""
    return markdown.replace("{{ wheel }}", book.wheel.name)


def _tokens(toc: Iterable[AnchorLink]) -> list[dict[str, object]]:
    """The reverse of `get_toc`."""
    return [
        {"name": link.title, "id": link.id, "level": link.level, "children": _tokens(link.children)}
        for link in toc
    ]


def _pages(files: Files) -> list[Page]:
    return [file.page for file in files.documentation_pages() if file.page]


def _pages_before(page: Page) -> int:
    return 1 + _pages_before(page.previous_page) if page.previous_page else 0


def _language(config: MkDocsConfig) -> str:
    return str(_plugin(config, "i18n").current_language)


def _plugin(config: MkDocsConfig, name: str) -> Any:
    return config.plugins[name]
