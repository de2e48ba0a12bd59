"""The benchmark runs, and will not time a wrong answer. No time is judged here."""

import inspect
import re

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def operations(monkeypatch):
    pytest.importorskip("torch")
    from tests.benchmark import operations, shapes, timing

    for name in "CONVOLUTIONS", "DEPTHWISE", "POOLINGS":
        monkeypatch.setattr(shapes, name, getattr(shapes, name)[:1])
    monkeypatch.setattr(shapes, "RANDOM", 2)
    monkeypatch.setattr(timing, "ROUNDS", 1)
    return operations


@pytest.mark.parametrize("part", ["convolution", "depthwise", "pooling", "backward"])
def test_each_part_prints_its_ratios(operations, capsys, part):
    getattr(operations, part)(seed=0)
    assert len(re.findall(r"geometric mean +\d+\.\d\d", capsys.readouterr().out)) >= 2


def test_a_wrong_result_stops_it(operations, monkeypatch):
    right = operations.conv2d
    monkeypatch.setattr(operations, "conv2d", lambda *job, **how: 1.01 * right(*job, **how))
    with pytest.raises(AssertionError, match="Not equal"):
        operations.convolution(seed=0)


def test_every_public_function_is_timed_and_its_small_job_runs(tmp_path):
    import cnnbook
    from tests.benchmark import public

    sized = public.function_jobs(tmp_path)
    sized |= {f"plot.{name}": job for name, job in public.figure_jobs(tmp_path).items()}
    for _, small, _, make in sized.values():
        make(small)()
    for call in (fixed := public.fixed_jobs()).values():
        call()
    raced = {"conv2d", "conv2d_backward", "max_pool2d", "avg_pool2d"}
    parts = "augment", "data", "exercises", "go", "plot", "pretrained", "zoo"
    modules = {"": cnnbook} | {f"{part}.": getattr(cnnbook, part) for part in parts}
    names = {
        prefix + name
        for prefix, module in modules.items()
        for name in module.__all__
        if inspect.isfunction(getattr(module, name))
    }
    assert names - {*sized, *fixed, *raced} == set()
