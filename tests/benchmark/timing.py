"""Race functions against each other, and print the outcome as ratios."""

import time
import tracemalloc
from statistics import geometric_mean, median

import numpy as np

ROUNDS, SECONDS_A_TURN = 3, 0.004
CLOCK, BRIEF, PAUSE = time.perf_counter, False, 0


def seconds(*calls, rounds=None, clock=None):
    """Each call's time: the best of several turns, taken in rotation to share the noise."""
    best, clock = [np.inf] * len(calls), clock or CLOCK
    for _ in range(rounds or ROUNDS):
        for n, call in enumerate(calls):
            times = []
            _wait(PAUSE)
            while len(times) < 2 or sum(times) < SECONDS_A_TURN:
                start = clock()
                call()
                times.append(clock() - start)
            best[n] = min(best[n], median(times))
    return best


def _wait(pause):
    """Busily, or the core would slow down."""
    end = time.perf_counter() + pause
    while time.perf_counter() < end:
        pass


def traced(call):
    """The call's result, and the most bytes that it held at once."""
    tracemalloc.start()
    result, peak = call(), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return result, peak


def agree(ours, theirs):
    """A race between different answers means nothing."""
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-4 * np.abs(theirs).max())


def table(title, cases, race, in_full=False):
    """`race` gives our time and PyTorch's; then perhaps the NumPy idiom's and a bare product's."""
    times = np.array([race(case) for case in cases])
    ratios = times[:, :1] / times[:, 1:]
    rivals = ["÷ PyTorch", "÷ idiom", "÷ product"][: ratios.shape[1]]
    print(f"\n{title:<58}{'our ms':>9}", *(f"{rival:>10}" for rival in rivals))
    worst = ratios.argmax(axis=0)
    for n, case in enumerate(cases):
        if in_full or not BRIEF or n in worst:
            print(f"{case!s:<58}{times[n, 0] * 1000:9.3f}", *(f"{r:10.2f}" for r in ratios[n]))
    for name, summary in [] if in_full else [("geometric mean", geometric_mean), ("worst", max)]:
        print(f"  {name:<65}", *(f"{summary(column):10.2f}" for column in ratios.T), flush=True)
