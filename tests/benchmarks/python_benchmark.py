"""Steps and decisions a second in Python, each beside a baseline: ./run python tests/benchmarks/python_benchmark.py"""
import copy
import time

import soctwin
from soctwin.environment import Environment

LONG = {"workload.iterations": 10000}
STEPS = 100_000


def report(name, count, action):
    start = time.perf_counter()
    action()
    print(f"{name:52} {count / (time.perf_counter() - start):10,.0f} a second")


def repeat(action):
    return lambda: [action() and None for _ in range(STEPS)]


class Reads:
    period_s = 0.001

    def __init__(self, frequencies_mhz, state=0):
        self.reads_state = state

    def choose(self, sample):
        if self.reads_state:
            sample.board.state()
        return sample.highest


def main():
    run = soctwin.Simulation("exynos5422", set=LONG)
    state = run.advance(0.01)
    report("baseline: a copy of the state's dicts", STEPS, repeat(lambda: {k: copy.copy(v) for k, v in state.items()}))
    report("advance(0.01)", STEPS, repeat(lambda: run.advance(0.01)))
    run = soctwin.Simulation("exynos5422", set=LONG)
    report("set_frequency and advance(0.01)", STEPS,
           repeat(lambda: run.set_frequency("big", 1400) or run.advance(0.01)))
    assert not run.state()["done"]
    environment = Environment("exynos5422", step_s=0.01, set=LONG)
    environment.reset()
    report("Environment.step", STEPS, repeat(lambda: environment.step(12)))
    for reads in 0, 1:
        run = soctwin.Simulation("exynos5422", governor={"big": Reads}, set={"tunables.big.plugin.state": reads})
        report("a governor's decision" + reads * ", with the board's state", 20_000, lambda: run.advance(20))


if __name__ == "__main__":
    main()
