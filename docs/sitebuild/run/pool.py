"""Run each page in a process of its own, so that pages share nothing and none can end the build."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias

from sitebuild.read.bilingual import LANGUAGES
from sitebuild.read.script import Script
from sitebuild.run import store
from sitebuild.run.store import Surroundings

Result: TypeAlias = dict[str, Any]
Results: TypeAlias = dict[str, list[Result]]
"""For each language, one result for each block and then one for each cited value."""
Run: TypeAlias = Future[Results | str]
"""A page's results, or what kept it from running."""

TIME_LIMIT = 600


class Pool:
    """Runs pages side by side. Under `mkdocs serve`, a run is reused until its code changes."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        self._runs: dict[tuple[Surroundings, Script], Run] = {}
        self._wanted: set[tuple[Surroundings, Script]] = set()
        self.started: set[Run] = set()  # by the current build

    def begin(self, root: Path, surroundings: Surroundings, *, stored: bool, retry: bool) -> None:
        """Start a build, which may use the `stored` results of an earlier program.

        A failure may have a passing cause, such as a full disk, so an edit is a time to `retry`.
        """
        self._root, self._stored, self._surroundings = root, stored, surroundings
        for key, run in list(self._runs.items()):
            outdated = key not in self._wanted or key[0] != self._surroundings
            if outdated or (retry and run.done() and _failed(run.result())):
                self._runs.pop(key).cancel()
        self._wanted, self.started = set(), set()

    def start(self, script: Script, obstacle: Callable[[], str] = str) -> Run:
        """Run a page in both languages, unless that is done, under way, or meets an `obstacle`."""
        self._wanted.add(key := (self._surroundings, script))
        if key not in self._runs:
            known = store.load(key) if self._stored else None
            if not (script.blocks or script.values):
                known = {lang: [] for lang in LANGUAGES}
            if known:
                self._runs[key] = Future()
                self._runs[key].set_result(known)
            else:
                self._runs[key] = self._threads.submit(self._run_and_store, key, obstacle)
                self.started.add(self._runs[key])
        return self._runs[key]

    def _run_and_store(
        self, key: tuple[Surroundings, Script], obstacle: Callable[[], str]
    ) -> Results | str:
        results = obstacle() or _run(key[1], self._root)
        # An edit during the run leaves it unknown which code ran.
        if not _failed(results) and key[0] == Surroundings.of(self._root):
            store.save(key, results)
        return results

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _failed(results: Results | str) -> bool:
    if isinstance(results, str):
        return True
    return any("error" in result for each in results.values() for result in each)


def _run(script: Script, root: Path) -> Results:
    steps = len(script.blocks) + len(script.values)
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(root), str(Path(__file__).parents[2])]),
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",  # no windows
        # Python would take a cached .pyc for a source edited twice within one second.
        "PYTHONDONTWRITEBYTECODE": "1",
        "OPENBLAS_NUM_THREADS": "1",  # the cores are busy with other pages
    }
    with tempfile.TemporaryDirectory() as folder:
        (log := Path(folder, "results.jsonl")).touch()
        try:
            process = subprocess.run(
                [sys.executable, "-m", "sitebuild.run.in_build", log],
                input=json.dumps(script).encode(),
                capture_output=True,
                cwd=folder,
                env=environment,
                timeout=TIME_LIMIT,
            )
            errors = process.stderr.decode(errors="replace")
            ending = f"Python exited with code {process.returncode}\n{errors}"
        except subprocess.TimeoutExpired:
            ending = f"the page was still running after {TIME_LIMIT} s"
        results = [json.loads(line) for line in log.read_bytes().splitlines()]
    # The process logs each step as it ends, so the first one missing is where it died.
    results += [{"error": ending}] + [{}] * steps * len(LANGUAGES)
    return {lang: results[n * steps : (n + 1) * steps] for n, lang in enumerate(LANGUAGES)}
