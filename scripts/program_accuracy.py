#!/usr/bin/env python3
"""Predicts the whole time of programs that run split over a CPU and a GPU, from their runs on each alone.

program_accuracy.py measure DIR 'PROGRAM ARGUMENT...'...   on the machine; it needs only soctwin-bridge
program_accuracy.py score DIR > runs.csv                   anywhere; it needs soctwin
"""
import csv
import json
import pathlib
import shlex
import statistics
import subprocess
import sys
from typing import Any

CPU_SHARES = 0.05, 0.25, 0.5
REPEATS = 3


def run(*words: object) -> Any:
    """Runs a command that has --json among its words, and returns what it printed."""
    return json.loads(subprocess.check_output([str(word) for word in words]))


def shares(cpu: float) -> str:
    return f"cpu={cpu:g},gpu={1 - cpu:g}"


def measure(folder: pathlib.Path, programs: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    platform = folder.resolve() / "platform.yaml"
    run("soctwin-bridge", "probe", "--json", "--write-platform", platform)
    # Without programs, that campaign has only the microbenchmarks.
    planner = pathlib.Path(__file__).with_name("split-campaign.sh")
    (folder / "campaign.yaml").write_bytes(subprocess.check_output([planner, platform, "cpu", "gpu", ""]))
    run("soctwin-bridge", "campaign", folder / "campaign.yaml", "--json", "-o", folder / "board")
    on_board = "--json", "--platform", platform
    for index, program in enumerate(programs):
        own = folder / f"program-{index}"
        words = shlex.split(program)
        # The first run fills the driver's cache of compiled kernels.
        output = subprocess.check_output(words)
        run("soctwin-bridge", "record", "--json", "-o", own / "recorded", "--", *words)
        splits: dict[float, list[float]] = {share: [] for share in CPU_SHARES}
        for repeat in range(REPEATS):
            for device in "cpu", "gpu":
                run("soctwin-bridge", "run", own / "recorded" / "workload.yaml", *on_board, "--split", f"{device}=1",
                    "-o", own / f"{device}-{repeat}")
            for share, times in splits.items():
                done = subprocess.run(["soctwin-bridge", "split", *map(str, on_board), "--all", "--split",
                                       shares(share), "--", *words], capture_output=True, check=True)
                if output not in done.stderr:
                    sys.exit(f"{program} printed something else at {shares(share)}")
                result = json.loads(done.stdout)
                times.append(result["time_s"] - result["preparing_s"])
        (own / "splits.json").write_text(json.dumps({"program": program, "times_s": splits}))


def rows_of(path: pathlib.Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def kernel_time(capture: pathlib.Path) -> float:
    return sum(float(span["end_s"]) - float(span["start_s"]) for span in rows_of(capture / "spans.csv"))


def score(folder: pathlib.Path) -> None:
    run("soctwin", "calibrate", "board", folder / "board", "--json", "--platform", folder / "platform.yaml", "-o",
        folder / "twin.yaml")
    on_twin = "--json", "--platform", folder / "twin.yaml"
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["program", "cpu_share", "measured_s", "fastest_s", "slowest_s", "twin_s", "baseline_s"])
    errors: dict[str, list[float]] = {"twin": [], "baseline": []}
    for own in sorted(file.parent for file in folder.glob("*/splits.json")):
        alone = {device: sorted(own.glob(f"{device}-*")) for device in ("cpu", "gpu")}
        (own / "fitted.yaml").unlink(missing_ok=True)
        run("soctwin", "profile", own / "recorded" / "workload.yaml", "--json", "-o", own / "profiled.yaml")
        run("soctwin", "calibrate", "workload", *alone["cpu"], *alone["gpu"], *on_twin, "--workload",
            own / "profiled.yaml", "-o", own / "fitted.yaml")
        cpu_s, gpu_s = (statistics.median(map(kernel_time, captures)) for captures in alone.values())
        whole_s = float({row["name"]: row["value"] for row in rows_of(own / "recorded" / "results.csv")}["time_s"])
        measured = json.loads((own / "splits.json").read_text())
        for text, times in measured["times_s"].items():
            share = float(text)
            twin_s = run("soctwin", "simulate", *on_twin, "--workload", own / "fitted.yaml", "--split",
                         shares(share))["time_s"]
            # The program as it was recorded on the GPU, with its kernels' time replaced by the slower share's.
            baseline_s = whole_s - gpu_s + max(share * cpu_s, (1 - share) * gpu_s)
            figures = statistics.median(times), min(times), max(times), twin_s, baseline_s
            table.writerow([measured["program"], text, *(f"{figure:.4g}" for figure in figures)])
            errors["twin"].append(abs(twin_s / figures[0] - 1))
            errors["baseline"].append(abs(baseline_s / figures[0] - 1))
    for name, sizes in errors.items():
        print(f"{name}: mean error {statistics.mean(sizes):.1%}, worst {max(sizes):.1%}", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) > 3 and sys.argv[1] == "measure":
        measure(pathlib.Path(sys.argv[2]), sys.argv[3:])
    elif len(sys.argv) == 3 and sys.argv[1] == "score":
        score(pathlib.Path(sys.argv[2]))
    else:
        sys.exit(__doc__)
