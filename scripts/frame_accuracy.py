#!/usr/bin/env python3
"""Predicts a GPU's power and busy time under the two test games, at frame-rate caps that the fit has not seen.

frame_accuracy.py measure DIR            on the machine; it needs soctwin-bridge, gl_game and vulkan_game
frame_accuracy.py score DIR > runs.csv   anywhere; it needs soctwin
"""
import csv
import json
import pathlib
import statistics
import sys

from program_accuracy import rows_of, run

GAMES = "gl_game", "vulkan_game"
FITTED_HZ = 60
CHECKED_HZ = 30, 120
LENGTH_S = 6
FRAME_S = 0.007
# An NVIDIA H200's clocks in MHz, with assumed voltages. Its driver chooses among them, so `probe` lists only the top.
POINTS = {mhz: 0.7 + 0.3 * (mhz - 345) / 1635 for mhz in range(345, 1981, 109)}
CAMPAIGN = """platform: platform.yaml
defaults: {duration: 3 s, lead: 1 s}
experiments:
  - {name: idle, load: idle}
  - {name: draw, devices: gpu, sizes: {steps: 32, draws: 8},
     each: {load: [vertex, fragment, texture], sizes.frames_per_s: [10, 100, 0]}}
"""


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
    samples = [row for row in rows_of(capture / "samples.csv")
               if row["name"] == "gpu" and ends_s[0] + 1 < float(row["time_s"]) < ends_s[-1]]
    means = {name: statistics.mean(float(row["value"]) for row in samples if row["kind"] == kind)
             for name, kind in (("power_w", "power"), ("clock_mhz", "frequency"))}
    rate_hz = (len(ends_s) - 1) / (ends_s[-1] - ends_s[0])
    return {**means, "busy": gpu_time(capture) * rate_hz, "rate_hz": rate_hz}


def predicted(twin: pathlib.Path, game: pathlib.Path, rate: int, clock_mhz: float) -> dict[str, float]:
    point = min(POINTS, key=lambda mhz: abs(mhz - clock_mhz))
    result = run("soctwin", "simulate", "--json", "--platform", twin, "--workload", game, "--duration", f"{LENGTH_S}s",
                 "--set", f"workload.applications.game.rate={rate}Hz", "--freq", f"gpu={point}MHz")
    return {"power_w": result["rails"]["gpu"]["energy_j"] / LENGTH_S, "clock_mhz": point,
            "busy": result["devices"]["gpu"]["busy_s"] / LENGTH_S,
            "rate_hz": result["applications"]["game"]["throughput_hz"]}


def score(folder: pathlib.Path) -> None:
    start, twin = folder / "clocks.yaml", folder / "twin.yaml"
    points = {"assumed": [[f"{mhz} MHz", f"{volts:.3f} V"] for mhz, volts in POINTS.items()]}
    start.write_text(json.dumps({"extends": "platform.yaml", "devices": {"gpu": {"operating_points": points}}}))
    run("soctwin", "calibrate", "board", folder / "board", "--json", "--platform", start, "-o", twin)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["game", "cap_hz", "figure", "measured", "twin", "twin_given_the_clock", "baseline"])
    for game in GAMES:
        fitted = folder / f"{game}.yaml"
        run("soctwin", "calibrate", "frames", folder / f"{game}-{FITTED_HZ}", "--json", "--platform", twin,
            "-o", fitted)
        known = measured(folder / f"{game}-{FITTED_HZ}")
        for rate in CHECKED_HZ:
            real = measured(folder / f"{game}-{rate}")
            columns = (real, *(predicted(twin, fitted, rate, each["clock_mhz"]) for each in (known, real)),
                       # The power and the clock stay, and the rest follows the cap.
                       {**known, "busy": known["busy"] * rate / FITTED_HZ, "rate_hz": rate})
            table.writerows([game, rate, figure, *(f"{each[figure]:.4g}" for each in columns)] for figure in real)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("measure", "score"):
        sys.exit(__doc__)
    {"measure": measure, "score": score}[sys.argv[1]](pathlib.Path(sys.argv[2]))
