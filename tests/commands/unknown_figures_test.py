"""A figure that is unknown is null, empty or 'unknown', and never 0 or a part of the whole."""
import csv
import json
import re

import pytest

BOARD = """
devices:
  cpu:
    kind: cpu
    cores: 1
    operating_points: [[500 MHz, 1 V], [1 GHz, 1 V]]
    launch_latency: {fitted: 1 us, error: 0.1 us}
    core: {instructions_per_cycle: 1, scalar_flops_per_cycle: 1}
    memory: {l1: {size: 4 KiB}, l2: {size: 64 KiB}}
    %s
  gpu: {extends: mali-valhall, %s}
  dram: {kind: memory, operating_points: [[800 MHz, 1 V]], bandwidth: 1 GB/s, latency: 0}
"""
TOTALS = "energy_j", "mean_power_w", "edp", "ed2p"
ZERO = re.compile(r"(?<![\d.])0 [mun]?[JW]\b|\bnan\b")


@pytest.fixture
def on(write):
    def scenario(cpu="", gpu="power: ~"):
        write("k.yaml", "launches: [{kernel: k, global: [65536], local: [64], demand: {flops: 1000}}]\n")
        return "--platform", write("board.yaml", BOARD % (cpu, gpu)), "--workload", "k.yaml"
    return scenario


@pytest.mark.parametrize("gpu", ["power: ~", ""])
def test_a_processor_with_no_power_leaves_the_total_unknown(soctwin, on, gpu):
    result = soctwin.json("simulate", *on(gpu=gpu), "--uncertainty", 4)
    assert (result["status"], [result[key] for key in TOTALS]) == ("ok", [None] * 4)
    assert result["devices"]["cpu"]["energy_j"] is result["rails"]["cpu"]["energy_j"] is None
    assert (result["rails"]["gpu"]["energy_j"] is None) == bool(gpu)
    assert set(result["uncertainty"]["energy_j"].values()) == {None}
    assert result["uncertainty"]["time_s"]["median"] == pytest.approx(result["time_s"], rel=0.01)


def test_a_memory_with_no_power_is_named_as_left_out(soctwin, on):
    scenario = on(cpu="power: {base: 2 W}", gpu="power: {base: 0 W, capacitance: 0, idle_capacitance: 0, leakage: ~}")
    result = soctwin.json("simulate", *scenario)
    assert result["energy_j"] == pytest.approx(2 * result["time_s"])
    assert (result["devices"]["gpu"]["energy_j"], result["devices"]["dram"]["energy_j"]) == (0, None)
    assert result["unknown_power"] == ["dram"]
    assert "without dram" in soctwin("simulate", *scenario).stdout


@pytest.mark.parametrize("words", [
    ["simulate", "--uncertainty", 4], ["governors"], ["optimize"], ["sweep", "--vary", "frequency.cpu=all"],
    ["sweep", "--vary", "frequency.cpu=all", "--vary", "ambient=20C,30C", "--per", "ambient", "--uncertainty", 2]])
def test_text_says_unknown(soctwin, on, words):
    text = soctwin(*words, *on()).stdout
    assert "unknown" in text and not ZERO.search(text), text


def test_nothing_is_best_in_an_unknown_energy(soctwin, on):
    best = soctwin.json("governors", *on(), "--split", "cpu=1", "--try", "powersave,performance")["best"]
    assert best == {"time": "performance", "energy": None, "edp": None, "ed2p": None}
    swept = soctwin.json("sweep", *on(), "--split", "cpu=1", "--vary", "frequency.cpu=all", "-o", "out.csv")
    assert (swept["best"]["time"]["point"], swept["best"]["energy"], swept["fronts"][0]["points"]) == (1, None, [1])
    assert swept["axes"][0]["effect"]["energy"] is None
    with open("out.csv") as file:
        assert [row["energy_j"] for row in csv.DictReader(file)] == ["", ""]
    assert soctwin.json("optimize", *on())["best"]["energy_j"] is None
    assert {split["energy_j"] for split in soctwin.json("classify", *on())["splits"]} == {None}


def test_an_unknown_energy_does_not_beat_a_known_one(soctwin, on):
    swept = soctwin.json("sweep", *on(), "--vary", "platform=board.yaml,generic-soc")
    assert swept["best"]["energy"]["values"] == {"platform": "generic-soc"}


@pytest.mark.parametrize("flags", [("--objective", "energy"), ("--objective", "edp"), ("--objective", "ed2p"),
                                   ("--max-power", "3W")])
def test_an_unknown_energy_cannot_be_optimised(soctwin, on, flags):
    assert "'cpu' states no power" in soctwin.refusal("optimize", *on(gpu=""), *flags)


def test_a_trace_has_no_power_for_such_a_rail(soctwin, on):
    soctwin("simulate", *on(gpu=""), "-o", "run.h5")
    soctwin("export", "run.h5", "-o", "run.csv")
    with open("run.csv") as file:
        powers = [name for name in next(csv.reader(file)) if "power" in name]
    assert len(powers) == 1 and "gpu" in powers[0]


def test_a_part_of_the_rails_is_not_scored_as_the_whole_board(soctwin, on, write):
    log = write("log.csv", "time_s,board_power_w,gpu_power_w,cpu_utilization (fraction)\n" +
                "".join(f"{second},5,1,0.5\n" for second in range(20)))
    rails = soctwin.json("compare", log, *on(gpu="")[:2], "--drive", "load")["rails"]
    assert list(rails) == ["gpu"]


def test_a_run_that_did_not_finish_has_no_time_or_energy(soctwin):
    scenario = "simulate", "exynos5422", "--no-throttle", "--set", "platform.thermal.runaway=70C"
    result = json.loads(soctwin(*scenario, "--json", status=1).stdout)
    assert (result["status"], [result[key] for key in ("time_s", *TOTALS)]) == ("runaway", [None] * 5)
    assert {part["energy_j"] for key in ("devices", "rails") for part in result[key].values()} == {None}
    assert 0 <= result["stopped_s"] < soctwin.json("simulate", "exynos5422")["time_s"]
    assert re.search(r"^Time +unknown.*\nEnergy +unknown\n", soctwin(*scenario, status=1).stdout, re.MULTILINE)
