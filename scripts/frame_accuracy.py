#!/usr/bin/env python3
"""Predicts a GPU's power and busy time under the two test games, at frame-rate caps that the fit has not seen.

frame_accuracy.py measure DIR            on the machine; it needs soctwin-bridge, gl_game and vulkan_game
frame_accuracy.py score DIR > runs.csv   anywhere; it needs soctwin
"""
import csv
import json
import pathlib
import statistics
import subprocess
import sys
from typing import Any

GAMES = "gl_game", "vulkan_game"
FITTED_HZ = 60
CHECKED_HZ = 30, 120
LENGTH_S = 6
FRAME_S = 0.007
CAMPAIGN = """platform: platform.yaml
defaults: {duration: 3 s, lead: 1 s}
experiments:
  - {name: idle, load: idle}
  - {name: draw, devices: gpu, sizes: {steps: 32, draws: 8},
     each: {load: [vertex, fragment, texture], sizes.frames_per_s: [10, 100, 0]}}
"""


def run(*words: object) -> Any:
    """Runs a command that has --json among its words, and returns what it printed."""
    return json.loads(subprocess.check_output([str(word) for word in words]))


def rows_of(path: pathlib.Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def gpu_time(capture: pathlib.Path) -> float:
    return statistics.mean(float(frame["gpu_s"]) for frame in rows_of(capture / "frames.csv")[1:] if frame["gpu_s"])


def measure(folder: pathlib.Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    platform = folder.resolve() / "platform.yaml"
    run("soctwin-bridge", "probe", "--json", "--write-platform", platform)
    for game in GAMES:
        def record(name: str, *settings: str) -> pathlib.Path:
            run("soctwin-bridge", "record", "--json", "--platform", platform, "-o", folder / f"{game}-{name}", "--",
                game, "size=1024", "cpu_us=500", *settings)
            return folder / f"{game}-{name}"
        work = round(512 * FRAME_S / gpu_time(record("trial", "work=512", "frames=200")))
        for rate in FITTED_HZ, *CHECKED_HZ:
            record(str(rate), f"work={work}", f"rate={rate}", f"frames={rate * LENGTH_S}")
    (folder / "campaign.yaml").write_text(CAMPAIGN)
    run("soctwin-bridge", "campaign", folder / "campaign.yaml", "--json", "-o", folder / "board")


def measured(capture: pathlib.Path) -> dict[str, float]:
    """After the first second, in which the driver raises its clocks."""
    ends_s = [float(frame["end_s"]) for frame in rows_of(capture / "frames.csv")]
    watts = [float(row["value"]) for row in rows_of(capture / "samples.csv")
             if (row["kind"], row["name"]) == ("power", "gpu") and ends_s[0] + 1 < float(row["time_s"]) < ends_s[-1]]
    rate_hz = (len(ends_s) - 1) / (ends_s[-1] - ends_s[0])
    return {"power_w": statistics.mean(watts), "busy": gpu_time(capture) * rate_hz, "rate_hz": rate_hz}


def score(folder: pathlib.Path) -> None:
    twin = folder / "twin.yaml"
    run("soctwin", "calibrate", "board", folder / "board", "--json", "--platform", folder / "platform.yaml", "-o", twin)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["game", "cap_hz", "figure", "measured", "twin", "baseline"])
    for game in GAMES:
        fitted = folder / f"{game}.yaml"
        fit = run("soctwin", "calibrate", "frames", folder / f"{game}-{FITTED_HZ}", "--json", "--platform", twin, "-o",
                  fitted)
        known = measured(folder / f"{game}-{FITTED_HZ}")
        for rate in CHECKED_HZ:
            result = run("soctwin", "simulate", "--json", "--platform", twin, "--workload", fitted, "--duration",
                         f"{LENGTH_S}s", "--set", f"workload.applications.game.rate={rate}Hz",
                         "--frequency", f"gpu={fit['tasks']['gpu']['clock_mhz']:g}MHz")
            predicted = {"power_w": result["rails"]["gpu"]["energy_j"] / LENGTH_S,
                         "busy": result["devices"]["gpu"]["busy_s"] / LENGTH_S,
                         "rate_hz": result["applications"]["game"]["throughput_hz"]}
            # The power stays, and the rest follows the cap.
            baseline = {"power_w": known["power_w"], "busy": known["busy"] * rate / FITTED_HZ, "rate_hz": rate}
            for figure, value in measured(folder / f"{game}-{rate}").items():
                table.writerow([game, rate, figure, *(f"{x:.4g}" for x in (value, predicted[figure], baseline[figure]))])


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("measure", "score"):
        sys.exit(__doc__)
    {"measure": measure, "score": score}[sys.argv[1]](pathlib.Path(sys.argv[2]))
