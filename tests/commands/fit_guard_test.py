"""No fit ends further from its data than it began, or asks for what it was given. All the data are synthetic."""
import json
import math
import os
import pathlib
import random
import shutil
import statistics

import pytest
from synthetic_logs import BOARD, KERNEL, heat_log, heat_rows, write_capture, write_run


@pytest.fixture(autouse=True)
def board(write):
    write("board.yaml", BOARD)


def held_at_trip(seed):
    """The die reaches 75 C in seconds and stays there, while the board's power moves with other things."""
    noise = random.Random(seed)
    rows = ["time_s,power_W,temp_C"]
    for row in range(600):
        time_s = 0.4 * row
        power_w = 3.4 if time_s < 4 else 8 + 3 * math.exp(-time_s / 40) + 1.5 * (time_s % 70 > 35)
        die_c = 58 if time_s < 4 else 75 - 17 * math.exp(-(time_s - 4) / 1.5)
        rows.append(f"{time_s:.1f},{power_w + noise.gauss(0, 0.1):.2f},{round(die_c + noise.gauss(0, 0.4))}")
    return "\n".join(rows) + "\n"


def unrelated(seed):
    """A temperature that has nothing to do with the power."""
    noise = random.Random(seed)
    drift, wave_s = noise.uniform(-0.1, 0.1), noise.uniform(5, 40)
    return "time_s,cpu_w,die_c\n" + "".join(
        f"{t},{w},{50 + drift * t + 6 * math.sin(t / wave_s):.1f}\n" for t, w, _ in heat_rows(noise.uniform(20, 200)))


def rmse(soctwin, log, platform, *flags):
    sensors = soctwin.json("compare", log, "--platform", platform, *flags)["sensors"]
    return statistics.mean(sensor["rmse_c"] for sensor in sensors.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_die_held_at_its_trip_is_fitted_no_worse_than_the_guess(soctwin, write, seed):
    log = write("held.csv", held_at_trip(seed))
    fit, = soctwin.json("calibrate", "board", log, "-o", "fit.yaml")["logs"]
    assert rmse(soctwin, log, "fit.yaml") == pytest.approx(fit["rmse_c"])
    assert fit["rmse_c"] <= fit["before_rmse_c"]


@pytest.mark.parametrize("seed", range(8))
def test_logs_that_no_network_explains_never_make_the_twin_worse(soctwin, write, seed):
    logs = [write(f"{i}.csv", unrelated(10 * seed + i)) for i in range(1 + seed % 2)]
    only = ("--only", "thermal.links") if seed % 4 > 1 else ()
    soctwin("calibrate", "board", *logs, "--platform", "board.yaml", "-o", "fit.yaml", *only)
    assert (sum(rmse(soctwin, log, "fit.yaml") for log in logs) <=
            sum(rmse(soctwin, log, "board.yaml") for log in logs))


def test_a_start_that_is_right_stays_right_and_the_fit_says_so(soctwin, write):
    # The second log's room is the start's, and the first's is not: no one room suits both better.
    logs = [write(f"{i}.csv", heat_log(period_s=100 + 10 * i, room_c=room_c)) for i, room_c in enumerate((34, 22, 22))]
    fit = soctwin.json("calibrate", "board", *logs, "--platform", "board.yaml", "-o", "fit.yaml")
    after = sum(rmse(soctwin, log, "fit.yaml") for log in logs)
    assert after <= sum(rmse(soctwin, log, "board.yaml") for log in logs)
    for each in fit["undetermined"]:
        assert each["reason"] or each["experiment"]


def loaded_log(high_w):
    return "time_s,cpu_w,die_c,cpu0_util_percent,cpu_mhz\n" + "".join(
        f"{t},{w},{c},{100 * (w > 1)},1000\n" for t, w, c in heat_rows(high_w=high_w))


def test_a_refit_loses_nothing_that_the_start_knew(soctwin, write):
    log = write("load.csv", loaded_log(3))
    write("known.yaml", BOARD + "calibration: {load_activity: {cpu: 0.5}, power_delay: 0.25 s}\n")

    def power_error(platform):
        return soctwin.json("compare", log, "--platform", platform, "--drive", "load")["rails"]["cpu"]["mape"]

    for only in (), ("--only", "devices.cpu.power.base"), ("--only", "thermal.links"):
        soctwin("calibrate", "board", log, "--platform", "known.yaml", "-o", "fit.yaml", *only)
        assert power_error("fit.yaml") <= power_error("known.yaml")
        assert rmse(soctwin, log, "fit.yaml") <= rmse(soctwin, log, "known.yaml") + 0.005
        assert "power_delay" in pathlib.Path("fit.yaml").read_text()


def test_a_thermal_fit_is_kept_although_leakage_moves_the_power_a_little(soctwin, write):
    # The twin draws too much already, and a little more once it is as warm as the board.
    write("cool.yaml", BOARD.replace("8 K/W", "6 K/W").replace("4 nF}", "4 nF, leakage: {power: 10 mW}}") +
          "calibration: {load_activity: {cpu: 1}}\n")
    log = write("load.csv", loaded_log(5))
    soctwin("calibrate", "board", log, "--platform", "cool.yaml", "--only", "thermal.links.air", "-o", "fit.yaml")
    assert rmse(soctwin, log, "fit.yaml") < 0.2 < 2 < rmse(soctwin, log, "cool.yaml")


ZONE = "  zones: {z: {sensors: [die], policy: threshold, trips: {hot: {temperature: 95 C, cap: {cpu: 500 MHz}}}}}\n"


def capped_log(is_capped, noise=1, step_s=0.5):
    """BOARD under load from 20 s on. `is_capped` is given the time, the reading and its last answer."""
    scatter = random.Random(1)
    rows, die_c, capped = ["time_s,cpu_w,die_c,cpu0_util_percent,cpu_mhz"], 30, False
    for row in range(2400):
        time_s, clock_mhz = row * step_s, 500 if capped else 1000
        power_w = 1 + (time_s > 20) * clock_mhz * 0.004
        die_c += (22 + 8 * power_w - die_c) * (1 - math.exp(-step_s / 40))
        reading_c = die_c + noise * scatter.gauss(0, 0.1)
        rows.append(f"{time_s:.1f},{power_w + noise * scatter.gauss(0, 0.03):.3f},{reading_c:.2f},"
                    f"{100 * (time_s > 20)},{clock_mhz}")
        capped = is_capped(time_s, reading_c, capped)
    return "\n".join(rows) + "\n"


def on_a_timer(time_s, *_):
    return time_s > 100 and time_s % 200 < 20


def fitted_trips_c(soctwin, *logs):
    fit = soctwin.json("calibrate", "board", *logs, "--platform", "board.yaml", "-o", "fit.yaml")
    return [each["value"] for each in fit["parameters"] if each["name"].endswith(".temperature")]


def test_a_clock_that_a_timer_lowers_moves_no_trip(soctwin, write):
    write("board.yaml", BOARD.replace("  sensors:", ZONE + "  sensors:"))
    logs = write("timer.csv", capped_log(on_a_timer)), write("steady.csv", capped_log(lambda *_: False))
    assert fitted_trips_c(soctwin, *logs) == []
    for log in logs:
        assert rmse(soctwin, log, "fit.yaml", "--drive", "load") < 0.4


@pytest.mark.parametrize("zone", ["", ZONE])
@pytest.mark.parametrize("hysteresis_k, step_s", [(0.6, 0.2), (5, 0.5)])
def test_a_real_trip_is_kept(soctwin, write, zone, hysteresis_k, step_s):
    write("board.yaml", BOARD.replace("  sensors:", zone + "  sensors:"))
    log = capped_log(lambda _, reading_c, capped: reading_c > 56 - capped * hysteresis_k, step_s=step_s)
    assert fitted_trips_c(soctwin, write("hot.csv", log)) == [pytest.approx(56, abs=0.5)]


def test_a_value_that_is_fitted_to_nothing_reads_back(soctwin, write):
    soctwin("calibrate", "board", write("exact.csv", capped_log(on_a_timer, noise=0)), "--platform", "board.yaml",
            "-o", "fit.yaml")
    assert rmse(soctwin, "exact.csv", "fit.yaml") < 0.1


@pytest.mark.skipif(not os.environ.get("SOCTWIN_DATA"), reason="needs the measured data sets")
@pytest.mark.parametrize("platform", ["odroid-xu3", "odroid-xu4"])
def test_a_throttling_board_is_no_worse_under_its_load(soctwin, platform):
    log = os.path.join(os.environ["SOCTWIN_DATA"], "xu4-blanco-throttle/blackscholes_log.csv")
    values = open_values(soctwin, log, "--platform", platform)
    assert rmse(soctwin, log, "fit.yaml", "--drive", "load") <= rmse(soctwin, log, platform, "--drive", "load") + 0.005
    assert not any("log its clock" in value["experiment"] for value in values.values())


def test_a_clock_that_was_logged_is_not_asked_for(soctwin, write):
    write("board.yaml", BOARD.replace("  sensors:", ZONE + "  sensors:"))
    trip = open_values(soctwin, write("slow.csv", loaded_log(6).replace(",1000\n", ",500\n")),
                       "--platform", "board.yaml")["thermal.zones.z.trips.hot.temperature"]
    assert trip["experiment"] == "set its top clock"


def open_values(soctwin, *words):
    fit = soctwin.json("calibrate", "board", *words, "-o", "fit.yaml")
    return {each["name"]: each for each in fit["undetermined"]}


def test_only_the_missing_part_of_a_heat_experiment_is_advised(soctwin, write):
    # Such a small node is too fast to be told from the die.
    write("board.yaml", BOARD.replace("nodes: {", "nodes: {lid: {capacitance: 1 mJ/K}, ").replace(
        "links: {", "links: {up: {between: [die, lid], resistance: 1 K/W}, "))

    def advice(**options):
        log = write("heat.csv", heat_log(resistance=10, **options))
        values = open_values(soctwin, log, "--platform", "board.yaml")
        return values["thermal.nodes.lid.capacitance"], values["thermal.links.up.resistance"]

    lid, link = advice(period_s=60)
    assert "several minutes" in lid["experiment"] and "at most 30 s" in lid["reason"]
    assert "not 2" in link["experiment"] and "stepped" in link["reason"]
    for value in advice(period_s=300, length_s=450, step_s=0.1):
        assert not value["experiment"] and ", but " in value["reason"]


def test_a_benchmark_that_was_given_is_not_advised(soctwin):
    write_capture("all/heat", heat_rows(resistance=10))
    assert "capture the latency" in open_values(soctwin, "all", "--platform", "board.yaml")[
        "devices.dram.latency"]["experiment"]
    for experiment, result in ("latency", "latency_s.cpu"), ("stream", "bandwidth_bytes_per_s.cpu"):
        write_capture(f"all/small-{experiment}", (), {"experiment": experiment, "working_set_bytes": 4096},
                      {result: 1, "status": "complete"})
    values = open_values(soctwin, "all", "--platform", "board.yaml")
    for key in "latency", "bandwidth":
        assert "last cache" in values[f"devices.dram.{key}"]["reason"]
    write_capture("all/chase", (), {"experiment": "latency"}, {"latency_s.cpu": 200e-9, "status": "complete"})
    write_capture("all/stream", (), {"experiment": "stream"}, {"bandwidth_bytes_per_s.cpu": 4e8, "status": "complete"})
    of_memory = [value for key, value in open_values(soctwin, "all", "--platform", "board.yaml").items()
                 if "dram" in key and "power" not in key]
    assert of_memory and all(value["reason"] and not value["experiment"] for value in of_memory)


def test_idle_runs_and_a_load_that_never_throttled_are_not_advised_again(soctwin, write):
    write("board.yaml", BOARD.replace("4 nF}", "4 nF, leakage: {power: 1 mW}}").replace(
        "  sensors:", "  zones: {z: {sensors: [die], trips: {hot: {temperature: 95 C, cap: {cpu: 500 MHz}}}}}\n"
                      "  sensors:"))
    slow_idle = "time_s,cpu_w,die_c,cpu0_util_percent,cpu_mhz\n" + "".join(f"{t},1,30,0,500\n" for t in range(30))
    values = open_values(soctwin, write("load.csv", loaded_log(6)), write("idle.csv", slow_idle),
                         "--platform", "board.yaml")
    exponent = values["devices.cpu.power.leakage.voltage_exponent"]
    assert not exponent["experiment"] and "every clock" in exponent["reason"]
    trip = values["thermal.zones.z.trips.hot.temperature"]
    assert "does not throttle up to" in trip["reason"] and "top clock" not in trip["experiment"]
    assert "every clock" in pathlib.Path("fit.yaml").read_text()


def test_a_workload_keeps_corrections_that_are_closer_than_a_new_fit(soctwin, write):
    fit = ("calibrate", "workload", "--platform", "board.yaml")
    write("k.yaml", KERNEL)
    soctwin(*fit, write_run("first", 14), "--workload", "k.yaml", "-o", "w1.yaml")
    # Least squares would follow the one disturbed run.
    runs = [write_run(f"again-{i}", time_s) for i, time_s in enumerate((14, 14, 14, 30))]
    result = soctwin.json(*fit, *runs, "--workload", "w1.yaml", "-o", "w2.yaml")
    assert result["unchanged"] == ["cpu"]
    assert soctwin.json("compare", runs[0], "--platform", "board.yaml", "--workload", "w2.yaml")["time"][
        "error"] == pytest.approx(0, abs=0.005)


def thread_runs(create_cycles, method="little-by-little"):
    """One thread at a time on one core at 1 GHz: each item costs its work, a creation and a waking."""
    return json.dumps({"cores": 1, "repeats": 1, "runs": [
        {"program": "p", "items": items, "method": name, "count": 1,
         "time_s": items * 1e-4 + (items if name == method else 1) * (create_cycles * 1e-9 + 20e-6)}
        for items in (1, 10, 1000) for name in (method, "in-the-loop")]})


def test_thread_costs_start_from_the_platforms_own(soctwin, write):
    write("runs.json", thread_runs(900_000))
    fit = ("calibrate", "threads", "runs.json", "-o", "fit.yaml", "--platform")
    result = soctwin.json(*fit, "board.yaml")
    assert result["fitted_error"] < 0.02 < result["before_error"]
    assert "dynamic" in result["left_open"]["claim_cycles"]
    # What is written is what was fitted, although the runs cannot tell a creation from a waking.
    pathlib.Path("fit.yaml").rename("first.yaml")
    again = soctwin.json(*fit, "first.yaml")
    assert again["fitted_error"] <= again["before_error"] < 0.02

    write("slow.yaml", BOARD + "runtime: {threads: {create_cycles: 20000, wake: 900 us}}\n")
    soctwin(*fit, "slow.yaml")
    assert soctwin.json("calibrate", "threads", "runs.json", "--platform", "fit.yaml")["before_error"] < 0.005


@pytest.mark.skipif(not os.environ.get("SOCTWIN_DATA"), reason="needs the measured data sets")
def test_a_refit_of_the_bundled_files_that_fails_half_way_changes_none(soctwin, fixtures, folder):
    for name in "configs", "workloads":
        shutil.copytree(fixtures.parent.parent / name, name)
    # The first step rewrites the counter model, and the third needs the priors.
    with open("configs/counter-models/exynos5422-a15.yaml", "a") as model:
        model.write("# Not rewritten.\n")
    os.remove("configs/platforms/priors/odroid-xu3.yaml")
    before = {path: path.read_bytes() for path in folder.rglob("*.yaml")}
    assert "priors" in soctwin.refusal("calibrate", "shipped", env={**os.environ, "SOCTWIN_HOME": str(folder)})
    assert {path: path.read_bytes() for path in folder.rglob("*.yaml")} == before


def test_power_is_scored_with_the_fitted_delay_if_the_log_shows_none(soctwin, write):
    # Only a rail's meter can show its delay. This one is the board's, and is 2 s late.
    log = write("late.csv", "time_s,power_W,cpu0_util_percent,cpu_mhz\n" + "".join(
        f"{t},{1 + 4 * ((t - 2) % 10 >= 5)},{100 * (t % 10 >= 5)},1000\n" for t in range(100)))
    write("late.yaml", BOARD + "calibration: {power_delay: 2 s}\n")
    late, prompt = (soctwin.json("compare", log, "--platform", platform, "--drive", "load", "--activity", "1")
                    ["rails"]["board"]["mape"] for platform in ("late.yaml", "board.yaml"))
    assert late < 0.05 < 0.5 < prompt


def test_only_may_name_a_key_that_the_fit_adds(soctwin):
    moves = {"transfers.gpu": 4, "transfer_bytes.gpu": 4e8, "transfer_s.gpu": 0.2, "status": "complete"}
    fit = "calibrate", "board", write_capture("moves", (), {}, moves), "--platform", "generic-soc", "-o", "fit.yaml"
    assert "no such key" in soctwin.refusal(*fit, "--only", "devices.gpu.lnk")
    assert [each["name"] for each in soctwin.json(*fit, "--only", "devices.gpu.link")["parameters"]] == [
        "devices.gpu.link.bandwidth", "devices.gpu.link.latency"]


def test_an_npus_arithmetic_is_left_out_of_the_fit(soctwin):
    rates = {"flops_per_s.npu": 1e12, "flops_per_s.big": 5e10, "status": "complete"}
    fit = soctwin.json("calibrate", "board", write_capture("rates", (), {"experiment": "arithmetic"}, rates),
                       "--platform", "phone", "-o", "fit.yaml")
    assert {each["name"].split(".")[1] for each in fit["parameters"]} == {"big"}
