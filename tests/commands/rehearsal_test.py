"""The documented calibration, from end to end, on a stand-in board. Every figure here is synthetic."""
import json
import pathlib
import random
import signal

import pytest
from conftest import TESTS, Program
from stand_in_boards import KINDS, make_board, settings_of

stand_in = Program("soctwin-bridge-stand-in")
BOARD = pathlib.Path("board")
CAMPAIGN = ["campaign", "odroid-xu3", "--sysroot", BOARD, "-o", "captures"]
each_kind = pytest.mark.parametrize("kind", KINDS)


def worst_errors(comparison):
    sensors = comparison["sensors"].values()
    return {"time": abs(comparison["time"]["error"]),
            "energy": max((abs(rail["energy_error"]) for rail in comparison["rails"].values()), default=0),
            "mean_k": max(abs(each["simulated_mean_c"] - each["measured_mean_c"]) for each in sensors),
            "rms_k": sum(each["rmse_c"] for each in sensors) / len(sensors)}


def is_close(errors):
    return errors["time"] < 0.05 and errors["energy"] < 0.05 and errors["mean_k"] < 1


def report(label, errors):
    print(label, *(f"{name}={error:.3f}" for name, error in errors.items()))


@each_kind
def test_the_shipped_campaign_fits_a_twin_that_predicts_throttled_co_runs(soctwin, kind):
    environment = make_board(kind, BOARD, seed=11 + KINDS.index(kind))
    before = settings_of(BOARD)
    stand_in("probe", "--sysroot", BOARD, "--write-platform", "probed.yaml", env=environment)
    stand_in(*CAMPAIGN, env={**environment, "STAND_IN_KILL_TIME": str(30 * 60)})
    assert settings_of(BOARD) == before

    soctwin("calibrate", "board", "captures", "--platform", "probed.yaml", "-o", "twin.yaml", "--rehearsal")
    for program in ("syrk", "2mm"):
        soctwin("calibrate", "workload", "captures", "--workload", f"polybench/{program}", "--platform", "twin.yaml",
                "-o", "program.yaml", "--rehearsal")
        compare = ["compare", f"captures/check-{program}", "--rehearsal", "--platform"]
        fitted = soctwin.json(*compare, "twin.yaml", "--workload", "program.yaml")
        unfitted = soctwin.json(*compare, "probed.yaml")
        report(f"{kind} {program} fitted", worst_errors(fitted))
        report(f"{kind} {program} unfitted", worst_errors(unfitted))
        assert not fitted["was_fitted"]
        assert fitted["clocks"]["big"]["measured_mean_mhz"] < 1950, "the check did not throttle"
        assert len(fitted["rails"]) == (0 if kind == "xu4" else 4)
        assert is_close(worst_errors(fitted))
        # Under 3.10 the clock leaps several times a second, and no twin stays in phase with the swings that makes.
        assert worst_errors(fitted)["rms_k"] < (1.5 if kind == "xu3-3.10" else 1)
        assert not is_close(worst_errors(unfitted))


def test_calibrate_auto_resumes_and_leaves_a_twin_a_suite_and_a_page(soctwin):
    environment = make_board("xu3-6.x", BOARD, seed=21)
    before = settings_of(BOARD)
    auto = ["calibrate", "auto", "--bridge", stand_in.path, "--pass=--sysroot=board", "--rehearsal", "-o", "twin"]
    assert "resumes" in soctwin(*auto, env={**environment, "STAND_IN_KILL_TIME": "300"}, status=1).stderr
    assert "resume the campaign" in soctwin.refusal("calibrate", "auto", "--captures", "twin/captures", "-o", "part")
    first = pathlib.Path("twin/captures/arithmetic-big-1000MHz/samples.csv").stat().st_mtime_ns

    result = soctwin.json(*auto, env=environment)
    assert pathlib.Path("twin/captures/arithmetic-big-1000MHz/samples.csv").stat().st_mtime_ns == first
    assert settings_of(BOARD) == before
    assert len(result["check"]["runs"]) == 4
    for run in result["check"]["runs"]:
        report("auto " + run["name"], worst_errors(run))
        assert is_close(worst_errors(run))
    fitted = {each["name"] for each in result["fit"]["parameters"]}
    assert fitted >= {"devices.big.core.vector_flops_per_cycle", "devices.big.memory.l1_miss_cycles",
                      "devices.dram.queueing", "devices.gpu.launch_latency"}
    assert "check-syrk" in pathlib.Path("twin/report.html").read_text()
    soctwin("validate", "--suite", "twin/suite.yaml", "--rehearsal")


def test_calibrate_auto_keeps_a_baseline_file_that_the_suite_names(soctwin):
    auto = ["calibrate", "auto", "--captures", TESTS.parent / "configs/examples/h200-auto", "-o", "twin"]
    soctwin(*auto)
    suite = pathlib.Path("twin/suite.yaml")
    suite.write_text(suite.read_text() + "baseline: mine.yaml\n")
    baseline = pathlib.Path("twin/suite.baseline.yaml").rename("twin/mine.yaml")
    accepted = "# Accepted.\n" + baseline.read_text()
    baseline.write_text(accepted)
    soctwin(*auto)
    assert baseline.read_text() == accepted


def test_calibrate_auto_reaches_a_board_by_ssh_and_resumes_there(soctwin, write, folder):
    environment = make_board("xu3-4.14", BOARD, seed=23)
    # It runs its last word in the board's home, as ssh would.
    write("bin/ssh", '#!/bin/bash\nmkdir -p home && cd home && exec sh -c "${@: -1}"\n')
    pathlib.Path("bin/ssh").chmod(0o755)
    environment["PATH"] = f"{folder / 'bin'}:{environment['PATH']}"
    auto = ["calibrate", "auto", "--ssh", "board", "--bridge", stand_in.path, f"--pass=--sysroot={folder / BOARD}",
            "--budget", "12min", "--rehearsal", "-o", "twin"]
    soctwin(*auto, env={**environment, "STAND_IN_KILL_TIME": "100"}, status=1)
    done = soctwin(*auto, "--json", env=environment)
    assert "planning" not in done.stderr and "[1/" not in done.stderr
    assert json.loads(done.stdout)["check"]["time"]["mape"] < 0.05
    soctwin("simulate", "--platform", "twin/platform.yaml", "--workload", "twin/workloads/syrk.yaml")
    # The shipped campaign and the fitted twin travel too, with every file that they name.
    soctwin("capture", *auto[2:7], "odroid-xu3", "--platform", "twin/platform.yaml", "-o", "more", env=environment)


def test_a_plan_keeps_to_its_budget_and_says_what_it_left_out():
    environment = make_board("xu4", BOARD, seed=22)
    auto = ["campaign", "auto", "--sysroot", BOARD, "-o", "captures", "--budget"]
    assert "the shortest campaign for this machine takes about" in stand_in.refusal(*auto, "1min", env=environment)
    # The board is killed if the campaign outlasts the budget.
    left_out = stand_in.json(*auto, "12min", env={**environment, "STAND_IN_KILL_TIME": "720"})["left_out"]
    assert any("over the budget" in line for line in left_out)
    assert any(line.startswith("power: no rail can be read") for line in left_out)


@each_kind
def test_every_setting_is_as_before_after_kills_at_seeded_moments(kind):
    environment = make_board(kind, BOARD, seed=31)
    # A limit of the user's own, which is not to be taken for a thermal cap.
    (BOARD / "sys/devices/system/cpu/cpu4/cpufreq/scaling_max_freq").write_text("1900000\n")
    before = settings_of(BOARD)
    draws = random.Random(kind)
    # Each run resumes the last, so the later ones are killed on a hot board. The odd ones are followed by 'restore'.
    kills = [{"STAND_IN_KILL_STEP": draws.randint(1, 120)} for _ in range(12)]
    for _ in range(4):
        kills += [{"STAND_IN_KILL_TIME": draws.uniform(250, 330)}, {"STAND_IN_KILL_STEP": draws.randint(1, 30)}]
    changed = 0
    for number, kill in enumerate(kills):
        stand_in(*CAMPAIGN, env={**environment, **{name: str(at) for name, at in kill.items()}}, status=-signal.SIGKILL)
        changed += settings_of(BOARD) != before
        if number % 2:
            stand_in("restore", "--sysroot", BOARD, env=environment)
            assert settings_of(BOARD) == before, kill
    assert changed > len(kills) / 2
    stand_in(*CAMPAIGN, env=environment)
    assert settings_of(BOARD) == before
