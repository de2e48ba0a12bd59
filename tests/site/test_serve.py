"""`mkdocs serve` shows errors in the page, lives on, and never shows a stale result."""

import re
from functools import partial

import pytest

from tests.building import block, mkdocs, serve, small_book, write_page

pytestmark = pytest.mark.slow

PAGE = block("", 'cell="show" source="above"') + "::: cnnbook.output_size\n\n"
EXAMPLE = """# %% show
import os
from cnnbook.extra import NUMBER
print("{}", NUMBER, os.urandom(8).hex())
"""


@pytest.fixture
def served(tmp_path):
    root = small_book(tmp_path, {"page": PAGE + block("1 / 0")})
    (root / "docs/examples/page.py").write_text(EXAMPLE.format("first"))
    (root / "cnnbook/extra.py").write_text("NUMBER = 500")
    with serve(root) as wait_for:
        yield root, partial(wait_for, "zh/page/")


def test_a_session_of_edits(served):
    root, wait_for = served
    assert "first 500" in wait_for("ZeroDivisionError")

    write_page(root, "page", PAGE + "Mended.")
    assert "build-error" not in (html := wait_for("Mended."))

    write_page(root, "page", PAGE + "Only prose has changed, so nothing runs again.")
    assert re.search(r"first 500 \w+", html)[0] in wait_for("Only prose")

    (root / "docs/examples/page.py").write_text(EXAMPLE.format("second"))
    wait_for("second 500")

    (root / "cnnbook/extra.py").write_text("NUMBER = 400")
    wait_for("second 400")

    (window := root / "cnnbook/ops/window.py").write_text(
        (sound := window.read_text("utf-8")) + "(", "utf-8"
    )
    wait_for("SyntaxError")

    window.write_text(sound.replace("Count the places", "Tally the places"), "utf-8")
    assert "build-error" not in wait_for("Tally the places")


def test_a_page_that_is_not_converted_again_stays_whole_and_its_links_are_checked(tmp_path):
    kept = "## Part {#part}\n\n[There](index.md#there)\n\n::: cnnbook.output_size"
    home = "[Part](kept.md#part) [Size][cnnbook.output_size]\n\n## There {#there}"
    root = small_book(tmp_path, {"index": home, "kept": kept})
    with serve(root) as wait_for:
        first = wait_for("kept/", "Count the places")
        write_page(root, "index", f"{home}\n\nEdited.")
        assert "kept/#cnnbook.output_size" in wait_for("", "Edited.")
        assert wait_for("kept/", "").partition("livereload")[0] == first.partition("livereload")[0]
        wait_for("assets/_mkdocstrings.css", ".doc")
        assert "WARNING -" not in (root / "log").read_text("utf-8")

        write_page(root, "index", "The heading has gone.")
        wait_for("", "has gone")
        assert "does not contain an anchor '#there'" in (root / "log").read_text("utf-8")

        settings = (root / "mkdocs.yml").read_text("utf-8")
        (root / "mkdocs.yml").write_text(
            settings.replace("permalink: true", "permalink: LINK"), "utf-8"
        )
        wait_for("kept/", ">LINK<")


def test_a_cross_reference_follows_its_target_to_another_page(tmp_path):
    target = "::: cnnbook.output_size"
    pages = {"index": "[Size][cnnbook.output_size]", "old": target, "new": "Nothing yet."}
    with serve(root := small_book(tmp_path, pages)) as wait_for:
        wait_for("", "old/#cnnbook.output_size")
        write_page(root, "new", target)
        write_page(root, "old", "It has moved.")
        wait_for("", "new/#cnnbook.output_size")


def test_home_is_served_while_a_slow_page_computes_and_then_that_fills_in(tmp_path):
    go = tmp_path / "go"
    slow = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.1)\nprint(6 * 7)"
    pages = {"index": block("print(5 * 11)"), "slow": "## Part {#part}\n\n" + block(slow)}
    with serve(small_book(tmp_path / "book", pages)) as wait_for:
        try:
            wait_for("", "<samp>55")
            assert 'id="part"' in wait_for("slow/", "still computing")
        finally:
            go.touch()
        assert "computing" not in wait_for("slow/", "<samp>42")


def test_a_restart_reuses_results_until_something_changes_and_a_build_never_does(tmp_path):
    root = small_book(tmp_path / "book", {"index": block("import os; print(os.urandom(8).hex())")})
    (libraries := tmp_path / "libraries").mkdir()

    def printed(html):
        return re.search(r"<samp>(\w+)", html)[1]

    def served():
        with serve(root, PYTHONPATH=str(libraries)) as wait_for:
            return printed(wait_for("", "<samp>"))

    assert (first := served()) == served()
    (libraries / "new-1.0.dist-info").mkdir()
    assert (second := served()) != first
    (root / "cnnbook/data/more.npz").write_bytes(b"data")
    assert (third := served()) != second
    assert mkdocs(root, "build", PYTHONPATH=str(libraries)).returncode == 0
    assert printed((root / "site/index.html").read_text("utf-8")) != third


def test_a_handout_is_made_when_it_is_asked_for(tmp_path):
    links = [f'<a class="handout" href="assignment-{lang}.ipynb">Get</a>' for lang in ("en", "zh")]
    with serve(small_book(tmp_path, {"teaching": links})) as wait_for:
        assert "nbgrader" in wait_for("zh/teaching/assignment-zh.ipynb", "编程作业")
