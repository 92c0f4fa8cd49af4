"""Times this build and one of release 0.1.0 in turn, and prints the first table of docs/speed.md."""
import argparse
import json
import os
import pathlib
import statistics
import subprocess
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
RELEASE = "e03ae62"
COOL = ["exynos5422", "--freq", "big=900MHz", "--set=ambient=10C", "--json"]


def build_release(folder):
    if not (folder / "CMakeLists.txt").exists():
        folder.mkdir(parents=True, exist_ok=True)
        tree = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
    subprocess.run(["cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja"], check=True, stdout=subprocess.PIPE)
    subprocess.run(["cmake", "--build", folder / "build", "--parallel", str(os.cpu_count()), "--target", "benchmarks",
                    "soctwin", "simulate"], check=True, stdout=2)


def benchmark(programs, name):
    """Google Benchmark's figures for one benchmark of that build."""
    done = subprocess.run([programs / "benchmarks", f"--benchmark_filter=^{name}(/real_time)?$",
                           "--benchmark_format=json", "--benchmark_min_time=0.25"], check=True, capture_output=True)
    figures, = json.loads(done.stdout)["benchmarks"]
    assert not figures.get("error_occurred"), figures
    return figures


def cool_run(programs, *settings):
    """Simulated seconds a second, of the whole process."""
    start = time.perf_counter()
    done = subprocess.run([programs / "simulate", *COOL, *(f"--set={each}" for each in settings)], check=True,
                          capture_output=True)
    elapsed = time.perf_counter() - start
    result = json.loads(done.stdout)
    assert max(sensor["peak_c"] for sensor in result["sensors"].values()) < 65, "it came near the trip"
    return result["time_s"] / elapsed


def ratio(programs, first, first_key, second, second_key):
    return benchmark(programs, first)[first_key] / benchmark(programs, second)[second_key]


# The name, whether more is better, and how to measure it.
ROWS = [
    ("default scenario: simulated s for 1,000 bare events", True,
     lambda p: 1000 * ratio(p, "scenario/default", "simulated_s", "bare_event_loop", "events")),
    ("cool, 60,000 launches: simulated s a second", True, lambda p: cool_run(p, "workload.iterations=60000")),
    ("cool, launches on 16 times the data: simulated s a second", True,
     lambda p: cool_run(p, "workload.iterations=1000", "workload.sizes.n=4096")),
    ("simulate process, in empty processes", False,
     lambda p: ratio(p, "process/simulate", "real_time", "process/empty", "real_time")),
    ("sweep of 1,680 points on two workers: s", False, lambda p: benchmark(p, "sweep/2/0")["real_time"]),
    ("thermal process: ms", False, lambda p: benchmark(p, "thermal_process")["real_time"]),
    ("graph tasks a second", True, lambda p: benchmark(p, "task_graph/earliest_finish/2000")["tasks"]),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=pathlib.Path, default=ROOT / "build-0.1.0", help="where to build it")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    options = parser.parse_args()
    build_release(options.release)
    builds = [options.release / "build/bin", ROOT / "build/bin"]
    print(f"{'Medians of ' + str(options.rounds) + ' rounds':56}{'0.1.0':>12}{'now':>12}  times as fast (range)")
    for name, more_is_better, measure in ROWS:
        if options.only not in name:
            continue
        rounds = [[measure(programs) for programs in builds] for _ in range(options.rounds)]
        gains = [now / then if more_is_better else then / now for then, now in rounds]
        then, now = (statistics.median(column) for column in zip(*rounds))
        spread = f"{min(gains):.2f} to {max(gains):.2f}"
        print(f"{name:56}{then:12.5g}{now:12.5g}  {statistics.median(gains):.2f} ({spread})", flush=True)


if __name__ == "__main__":
    main()
