"""Runs that are compared start alike, and none is named best for being late or unfinished."""
import csv
import json

import pytest

SYRK = ("--platform", "odroid-xu3", "--workload", "polybench/syrk", "--split", "big=1", "--set",
        "workload.iterations=3")

# A frame is 1e7 cycles, so it takes 40, 20 and 10 ms at the three clocks. The lowest clock takes the least energy.
BOARD = """
devices:
  cpu:
    kind: cpu
    cores: 1
    operating_points: [[250 MHz, 0.5 V], [500 MHz, 0.75 V], [1 GHz, 1 V]]
    core: {instructions_per_cycle: 1, scalar_flops_per_cycle: 1}
    memory: {l1: {size: 4 KiB}, l2: {size: 64 KiB}}
    power: {capacitance: 1 nF}
  dram: {kind: memory, operating_points: [[800 MHz, 1 V]], bandwidth: 1 GB/s, latency: 0, power: {base: 0 W}}
runtime: {host: cpu}
"""
FRAMES = "applications: {video: {frames: 10, rate: 10 Hz, deadline: %s, tasks: {work: {host_cycles: 1e7}}}}\n"


@pytest.fixture
def video(write):
    def scenario(deadline="25 ms"):
        return "--platform", write("board.yaml", BOARD), "--workload", write("video.yaml", FRAMES % deadline)
    return scenario


def test_governors_start_alike(soctwin):
    compared = soctwin.json("governors", *SYRK, "--on", "big", "--try", "performance,ondemand,powersave")
    performance, ondemand, powersave = compared["governors"]
    # Linux 3.10's ondemand samples every 100 ms, and is at the top clock after its second sample.
    assert 0 < ondemand["time_s"] - performance["time_s"] < 0.15
    assert ondemand["sensors"]["big0"]["mean_c"] == pytest.approx(performance["sensors"]["big0"]["mean_c"], abs=2)
    assert performance["time_s"] == soctwin.json("simulate", *SYRK)["time_s"]
    for row in ondemand, powersave:
        again = soctwin.json("simulate", *SYRK, "--governor", "big=" + row["governor"], "--set", *row["start_settings"])
        assert again["energy_j"] == row["energy_j"]


@pytest.mark.parametrize("base", ["performance", "ondemand"])
def test_a_sweep_of_governors_starts_alike_and_its_commands_repeat_it(soctwin, write, base):
    scenario = (write("s.yaml", f"governor: {{big: {base}}}\n"), *SYRK, "--set", "workload.sizes.n=32")
    rows = soctwin.json("sweep", *scenario, "--vary", "governor.big=performance,ondemand,powersave")["rows"]
    # The run is over before a sensor is read again, so the peak is the start.
    assert {row["peak_c"] for row in rows} == {
        max(sensor["peak_c"] for sensor in soctwin.json("simulate", *scenario)["sensors"].values())}
    for row in rows:
        assert soctwin.rerun(row["command"])["energy_j"] == row["energy_j"]


def test_an_idle_clock_needs_an_idle_start(soctwin):
    assert "start: idle" in soctwin.refusal("simulate", *SYRK, "--set", "idle_clock.big=set", "--set", "start=40C")
    soctwin("governors", *SYRK, "--set", "start=40C", "--try", "performance,ondemand")


def test_governors_rank_the_camera_with_its_deadlines(soctwin):
    compared = soctwin.json("governors", "--platform", "odroid-xu3", "--workload", "apps/camera")
    misses = {row["governor"]: row["applications"]["camera"]["missed_deadlines"] for row in compared["governors"]}
    assert max(misses.values()) > 200
    assert {misses[name] for name in compared["best"].values()} == {min(misses.values())}


@pytest.mark.parametrize("deadline, thrifty", [("25 ms", "performance"), ("50 ms", "powersave")])
def test_a_governor_that_saves_energy_wins_only_in_time(soctwin, video, deadline, thrifty):
    assert soctwin.json("governors", *video(deadline), "--try", "performance,powersave")["best"]["energy"] == thrifty


def test_a_sweep_has_latencies_and_misses(soctwin, video):
    swept = soctwin.json("sweep", *video(), "--vary", "frequency.cpu=all", "-o", "out.csv")
    with open("out.csv") as file:
        table = list(csv.DictReader(file))
    soctwin("sweep", *video(), "--vary", "frequency.cpu=all", "-o", "out.h5")
    for rows in swept["rows"], table:
        for column in "latency_p50_s", "latency_p99_s", "latency_max_s":
            assert [float(row[column]) for row in rows] == pytest.approx([0.04, 0.02, 0.01])
        assert [int(row["missed_deadlines"]) for row in rows] == [10, 0, 0]
        assert [int(row["pareto"]) for row in rows] == [0, 1, 1]
    assert {name: row["point"] for name, row in swept["best"].items()} == {
        "time": 2, "energy": 1, "edp": 1, "ed2p": 1, "latency": 2}
    for name in "out.csv", "out.h5":
        soctwin("report", name, "-o", "page.html")
        with open("page.html") as page:
            assert '"missed_deadlines":10' in page.read()


@pytest.mark.parametrize("deadline, limits, megahertz", [
    ("25 ms", [], 500), ("50 ms", [], 250), ("25 ms", ["--max-misses", "10"], 250),
    ("25 ms", ["--max-misses", "9"], 500), ("50 ms", ["--max-latency", "15ms"], 1000), ("1 ms", [], 250)])
def test_the_least_energy_is_the_least_in_time(soctwin, video, deadline, limits, megahertz):
    best = soctwin.json("optimize", *video(deadline), "--objective", "energy", *limits)["best"]
    assert best["frequency_mhz"]["cpu"] == megahertz
    swept = soctwin.json("sweep", *video(deadline), "--vary", "frequency.cpu=all", *limits)["best"]["energy"]
    assert swept["values"]["frequency.cpu"] == megahertz
    assert swept["missed_deadlines"] == best["missed_deadlines"]


def test_latency_is_an_objective(soctwin, video):
    best = soctwin.json("optimize", *video(), "--objective", "latency")["best"]
    assert best["latency_p99_s"] == pytest.approx(0.01)


def test_a_limit_that_nothing_meets_fails(soctwin, video):
    soctwin("optimize", *video(), "--max-latency", "1ms", status=1)
    done = soctwin("sweep", *video(), "--vary", "frequency.cpu=all", "--max-latency", "1ms", "--json", status=1)
    assert json.loads(done.stdout)["best"]["energy"]["point"] == 2


@pytest.mark.parametrize("flags", [("--max-latency", "1s"), ("--max-misses", "0")])
def test_a_limit_on_frames_needs_frames(soctwin, flags):
    assert flags[0] in soctwin.refusal("optimize", *SYRK, *flags)
    assert flags[0] in soctwin.refusal("sweep", *SYRK, "--vary", "ambient=20C,30C", *flags)
    assert "no frames" in soctwin.refusal("optimize", *SYRK, "--objective", "latency")


def test_an_unfinished_run_is_never_best(soctwin):
    swept = soctwin.json("sweep", *SYRK, "--vary", "platform.thermal.runaway=60C,200C")
    assert [row["status"] for row in swept["rows"]] == ["runaway", "ok"]
    assert {row["point"] for row in swept["best"].values()} == set(swept["fronts"][0]["points"]) == {1}


def test_an_axis_that_changes_only_the_misses_matters(soctwin, video):
    swept = soctwin.json("sweep", *video(), "--vary", "workload.applications.video.deadline=5ms,15ms")
    assert [row["missed_deadlines"] for row in swept["rows"]] == [10, 0]
    assert not swept["axes"][0]["changes_nothing"]


def test_each_front_has_its_own_fewest_misses(soctwin, video):
    key = "workload.applications.video.deadline"
    words = "sweep", *video(), "--vary", key + "=5ms,25ms", "--vary", "frequency.cpu=all", "--per", key
    swept = soctwin.json(*words)
    assert [front["best"]["energy"] for front in swept["fronts"]] == [0, 4]
    assert swept["best"]["energy"]["point"] == 4
    assert swept["axes"][1]["effect"]["latency"] == pytest.approx(3)
    assert "Least latency for each" in soctwin(*words).stdout


def test_only_a_sweep_with_frames_has_their_columns(soctwin, video, write):
    kernel = write("k.yaml", "launches: [{kernel: k, global: [64], local: [64], demand: {flops: 1}}]\n")
    plain = *video()[:3], kernel
    soctwin("sweep", *plain, "--vary", "frequency.cpu=all", "-o", "out.csv")
    with open("out.csv") as file:
        assert "missed_deadlines" not in next(csv.reader(file))
    rows = soctwin.json("sweep", *plain, "--vary", "workload=k.yaml,video.yaml", "--max-misses", 0)["rows"]
    assert [row["missed_deadlines"] for row in rows] == [None, 0]
