"""The site's build, and how soon `mkdocs serve` shows a page or an edit."""

import shutil
import tempfile
import time
from pathlib import Path

import platformdirs

from tests.building import copy_project, mkdocs, serve


def site(seed):
    with tempfile.TemporaryDirectory() as folder:
        copy_project(root := Path(folder))
        start = time.perf_counter()
        mkdocs(root, "build", "--strict").check_returncode()
        build = time.perf_counter() - start
        print(f"\nmkdocs build: {build:.0f} s")

        def report(what, start):
            seconds = time.perf_counter() - start
            print(f"{what}: {seconds:.1f} s, {seconds / build:.2f} of a build", flush=True)

        shutil.rmtree(platformdirs.user_cache_path("cnnbook") / "results")
        start = time.perf_counter()
        with serve(root) as wait_for:
            wait_for("", "figure-1")
            report("serve, with no results kept, to Home", start)
            wait_for("zh/teaching/", 'class="handout"')
            report("and to the whole book", start)

        start = time.perf_counter()
        with serve(root) as wait_for:
            wait_for("zh/teaching/", 'class="handout"')
            report("serve, started again, to the whole book", start)
            for name in "convolution", "experiments", "pooling":
                with (root / f"docs/en/{name}.md").open("a") as page:
                    page.write("\nOne more sentence.\n")
                start = time.perf_counter()
                wait_for(f"{name}/", "One more sentence.")
                report(f"a prose edit to {name}", start)
