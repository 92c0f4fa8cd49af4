"""A suite cannot pass while it guards nothing. All the logs are synthetic."""
import os
import pathlib
import shutil

import pytest
from synthetic_logs import BOARD, KERNEL, heat_log, heat_rows, write_capture, write_run

BASELINE = pathlib.Path("s.baseline.yaml")
HEAT = "heat: {log: check.csv, limits: {temperature_rmse: 3 K}}"
OTHER = "other: {log: check.csv, limits: {temperature_max: none}}"


@pytest.fixture(autouse=True)
def board(write):
    write("board.yaml", BOARD)
    write("check.csv", heat_log())


@pytest.fixture
def suite(write):
    def write_suite(*checks, head="platform: board.yaml"):
        write("s.yaml", head + "\nchecks:\n" + "".join(f"  {check}\n" for check in checks))
    return write_suite


@pytest.fixture
def validate(soctwin):
    def run(*flags, status=0):
        report = soctwin.json("validate", "--suite", "s.yaml", *flags, status=status)
        return {check["name"]: check for check in report["checks"]}
    return run


@pytest.mark.parametrize("flags", [(), ("--update-baseline",)])
def test_a_missing_log_fails(suite, validate, flags):
    suite(HEAT.replace("check.csv", "chekc.csv"))
    assert "chekc.csv" in validate(*flags, status=1)["heat/temperature_rmse"]["note"]
    assert not BASELINE.exists()


@pytest.mark.parametrize("key, file", [("", "s.baseline.yaml"), ("\nbaseline: gone.yaml", "gone.yaml")])
def test_a_missing_or_empty_baseline_fails(suite, validate, write, key, file):
    suite(HEAT, head="platform: board.yaml" + key)
    assert file in validate(status=1)["heat/temperature_rmse"]["note"]
    validate("--update-baseline")
    assert validate()["heat/temperature_rmse"]["status"] == "pass"
    write(file, "")
    validate(status=1)


def test_the_suite_and_its_baseline_must_have_the_same_checks(suite, validate):
    suite(HEAT)
    validate("--update-baseline")
    suite(HEAT, OTHER)
    assert validate(status=1)["other/temperature_max"]["status"] == "fail"
    validate("--update-baseline")
    suite(OTHER)
    assert validate(status=1)["heat/temperature_rmse"]["status"] == "fail"
    validate("--only", "other")
    assert list(validate("--update-baseline")) == ["other/temperature_max"]
    validate()


def test_a_figure_over_its_limit_is_not_recorded(suite, validate, write):
    suite(HEAT)
    validate("--update-baseline")
    recorded = BASELINE.read_text()
    write("board.yaml", BOARD.replace("8 K/W", "16 K/W"))
    assert validate("--update-baseline", status=1)["heat/temperature_rmse"]["error"] > 3
    assert BASELINE.read_text() == recorded


def test_an_error_of_the_same_size_on_the_other_side_fails(suite, validate, write):
    suite(HEAT)
    write("board.yaml", BOARD.replace("8 K/W", "7.4 K/W"))
    before = validate("--update-baseline")["heat/temperature_rmse"]
    write("board.yaml", BOARD.replace("8 K/W", "8.4 K/W"))
    after = validate(status=1)["heat/temperature_rmse"]
    assert after["error"] < before["error"] and "changed its sign" in after["note"]


def test_a_time_that_goes_from_too_slow_to_too_fast_fails(soctwin, suite, validate):
    twin_s = soctwin.json("compare", write_run("first", 10), "--platform", "board.yaml")["time"]["simulated_s"]
    suite("k: {log: run, limits: {time_error: 20%}}")
    write_run("run", round(twin_s / 1.1, 2))
    validate("--update-baseline")
    shutil.rmtree("run")
    write_run("run", round(twin_s / 0.91, 2))
    assert "changed its sign" in validate(status=1)["k/time_error"]["note"]


@pytest.mark.parametrize("log", ["fit.csv", "renamed.csv", "crlf.csv", "imported.h5"])
def test_a_log_that_was_fitted_is_no_check_under_any_name(soctwin, suite, validate, write, log):
    text = heat_log(period_s=200, resistance=8.5)
    write("fit.csv", text)
    write("renamed.csv", text)
    write("crlf.csv", text.replace("\n", "\r\n"))
    soctwin("import", "fit.csv", "-o", "imported.h5")
    soctwin("calibrate", "board", "fit.csv", "--platform", "board.yaml", "-o", "fit.yaml")
    write("mine.yaml", "extends: fit.yaml\n")
    suite(HEAT, HEAT.replace("heat", "seen").replace("check.csv", log), head="platform: mine.yaml")
    checks = validate("--update-baseline", status=1)
    assert checks["heat/temperature_rmse"]["status"] == "pass"
    assert "used in the fit" in checks["seen/temperature_rmse"]["note"]
    assert "seen" not in BASELINE.read_text()
    assert soctwin.json("compare", log, "--platform", "mine.yaml")["was_fitted"]


def test_a_run_that_a_workload_was_fitted_to_is_no_check(soctwin, suite, validate):
    soctwin("calibrate", "workload", write_run("seen", 14), "--platform", "board.yaml", "-o", "w.yaml")
    write_run("unseen", 14.5)
    suite(*(f"{log}: {{log: {log}, workload: w.yaml, limits: {{time_error: 5%}}}}" for log in ("seen", "unseen")))
    checks = validate("--update-baseline", status=1)
    assert checks["seen/time_error"]["status"] == "fail"
    assert checks["unseen/time_error"]["error"] == pytest.approx(1 - 14 / 14.5, abs=0.003)


@pytest.fixture
def campaign():
    """The check has three repeats, of which one was disturbed."""
    write_capture("runs/heat", heat_rows())
    write_run("runs/train", 14)
    for repeat, time_s in enumerate((14.5, 40, 14.25), 1):
        write_run(f"runs/check-r{repeat}", time_s, {"role": "check"})


def test_compare_takes_the_median_of_a_campaigns_repeats(soctwin, campaign):
    soctwin("calibrate", "workload", "runs", "--platform", "board.yaml", "-o", "w.yaml")
    words = ("compare", "runs", "--platform", "board.yaml", "--workload", "w.yaml")
    result = soctwin.json(*words)
    experiments = {each["name"]: each for each in result["experiments"]}
    assert {name: each["repeats"] for name, each in experiments.items()} == {"check": 3, "heat": 1, "train": 1}
    assert experiments["check"]["time"]["measured_s"] == 14.5
    assert experiments["train"]["was_fitted"] and not experiments["check"]["was_fitted"]
    assert result["time"]["mape"] == pytest.approx(1 - 14 / 14.5, abs=0.003)
    assert sorted(os.path.basename(run["name"]) for run in result["runs"]) == sorted(os.listdir("runs"))
    assert "fitted" in next(line for line in soctwin(*words).stdout.splitlines() if line.startswith("train"))


def test_a_suite_takes_a_campaigns_checks(soctwin, suite, validate, campaign):
    soctwin("calibrate", "workload", "runs", "--platform", "board.yaml", "-o", "w.yaml")
    suite("all: {log: runs, workload: w.yaml, limits: {time_error: 5%}}")
    (name, check), = validate("--update-baseline").items()
    assert name == "all/check/time_error"
    assert check["error"] == pytest.approx(1 - 14 / 14.5, abs=0.003)
    assert [run["measured_s"] for run in check["runs"]] == [14.5, 40, 14.25]
    recorded = BASELINE.read_text()
    for repeat in 1, 2, 3:
        shutil.rmtree(f"runs/check-r{repeat}")
    assert validate("--update-baseline", status=1)[name]["status"] == "fail"
    assert BASELINE.read_text() == recorded


def test_a_folder_without_captures_and_a_workload_that_none_ran_are_refused(soctwin, suite, write, campaign):
    os.mkdir("empty")
    suite("all: {log: empty, limits: {time_error: 5%}}")
    assert "no capture" in soctwin.refusal("validate", "--suite", "s.yaml")
    assert "no capture" in soctwin.refusal("compare", "empty", "--platform", "board.yaml")
    write("other.yaml", KERNEL.replace("kernel: k", "kernel: other"))
    assert "other.yaml" in soctwin.refusal("compare", "runs", "--platform", "board.yaml", "--workload", "other.yaml")


def test_only_bundled_checks_are_skipped_for_lack_of_data(soctwin):
    words = ("validate", "--only", "xu3", "--data", ".")
    assert {check["status"] for check in soctwin.json(*words)["checks"]} == {"skipped"}
    soctwin(*words, "--require-all", status=1)


def test_a_single_capture_refuses_another_programs_workload(soctwin, suite, write):
    write_run("run", 14)
    write("other.yaml", KERNEL.replace("kernel: k", "kernel: other"))
    suite("k: {log: run, workload: other.yaml, limits: {time_error: none}}")
    for words in (("compare", "run", "--platform", "board.yaml", "--workload", "other.yaml"),
                  ("validate", "--suite", "s.yaml")):
        assert "run did not run this workload's kernels, but k" in soctwin.refusal(*words)


def test_a_figure_that_is_recorded_without_its_sign_fails(suite, validate):
    suite(HEAT)
    validate("--update-baseline")
    BASELINE.write_text("heat/temperature_rmse: {error: 1, unit: K}\n")
    assert "--update-baseline" in validate(status=1)["heat/temperature_rmse"]["note"]
    validate("--update-baseline")


def test_the_bundled_guard_notices_a_change_of_sign(soctwin):
    words = ("validate", "--only", "published/syrk-gpu-sensor")
    soctwin(*words)
    assert "changed its sign" in soctwin(*words, "--set", "platform.thermal.sensors.gpu.offset=3.5K", status=1).stdout


@pytest.mark.skipif(not os.environ.get("SOCTWIN_DATA"), reason="needs the measured data sets")
@pytest.mark.parametrize("platform, log", [("odroid-xu3", "xu3-blanco-rails/xu3_dataset_V2.csv"),
                                           ("odroid-xu4", "xu3-blanco-rails/xu3_dataset_V2.csv"),
                                           ("odroid-xu4", "xu4-blanco-throttle/blackscholes2.csv"),
                                           ("raspberry-pi-3b-plus", "rpi-stressberry/rpi3b+-flirc.dat")])
def test_a_log_that_a_bundled_twin_was_fitted_to_is_no_check(suite, validate, platform, log):
    suite(HEAT.replace("check.csv", os.path.join(os.environ["SOCTWIN_DATA"], log)), head=f"platform: {platform}")
    assert "used in the fit" in validate("--update-baseline", status=1)["heat/temperature_rmse"]["note"]


def test_a_table_of_runs_is_a_check_unless_it_was_fitted(soctwin, suite, validate, write):
    write("fit.csv", "time_s,split.big,frequency_mhz.big\n10,1,1000\n")
    write("held.csv", "time_s,split.big,frequency_mhz.big\n20,1,500\n25,1,500\n")
    soctwin("calibrate", "workload", "fit.csv", "--platform", "odroid-xu3", "--workload", "polybench/syrk",
            "-o", "w.yaml")
    expected = soctwin.json("compare", "held.csv", "--platform", "odroid-xu3", "--workload", "w.yaml")["time"]["mape"]
    check = "runs: {log: held.csv, workload: w.yaml, limits: {time_error: 50%}}"
    suite(check, head="platform: odroid-xu3")
    assert validate("--update-baseline")["runs/time_error"]["error"] == pytest.approx(expected)
    suite(check.replace("held", "fit"), head="platform: odroid-xu3")
    assert "used in the fit" in validate(status=1)["runs/time_error"]["note"]


@pytest.mark.parametrize("rows, note", [(10000, "used in the fit"), (10001, "too many")])
def test_no_part_of_a_large_fitted_table_is_a_check(soctwin, suite, validate, write, rows, note):
    write("w.yaml", KERNEL)
    lines = ["time_s,split.big\n", *(f"{1 + row * 1e-6},1\n" for row in range(rows))]
    write("fit.csv", "".join(lines))
    write("part.csv", "".join(lines[:1] + lines[-50:]))
    done = soctwin("calibrate", "workload", "fit.csv", "--platform", "odroid-xu3", "--workload", "w.yaml",
                   "-o", "fit.yaml")
    assert ("too many" in done.stderr) == (note == "too many")
    if note == "too many":
        assert pathlib.Path("fit.yaml").stat().st_size < 10000
    for log in "fit.csv", "part.csv":
        suite("runs: {log: " + log + ", workload: fit.yaml, limits: {time_error: 50%}}", head="platform: odroid-xu3")
        assert note in validate("--update-baseline", status=1)["runs/time_error"]["note"]


def test_only_workload_on_a_log_is_named_as_the_fault(soctwin, suite, write):
    write("heat.csv", "time_s,power_w,temp_c\n0,1,40\n1,1,41\n")
    for more in "", "workload: polybench/syrk, ":
        suite("heat: {log: heat.csv, only_workload: a, " + more + "limits: {time_error: 5%}}",
              head="platform: odroid-xu3")
        done = soctwin("validate", "--suite", "s.yaml", status=2)
        assert "only_workload" in done.stderr


def test_fitted_runs_are_known_in_any_table(soctwin, suite, validate, write):
    head = "time_s,split.big,frequency_mhz.big,workload\n"
    write("fit.csv", head + "10,1,1000,a\n12.5,1,800,a\n")
    write("part.csv", head + "10,1,1000,a\n")
    write("more.csv", head + "10,1,1000,a\n25,1,500,a\n1,1,500,b\n")
    write("held.csv", head + "25,1,500,a\n")
    twin = "--platform", "odroid-xu3", "--workload"
    soctwin("calibrate", "workload", "fit.csv", *twin, "polybench/syrk", "-o", "w.yaml")
    assert soctwin.json("compare", "part.csv", *twin, "w.yaml")["was_fitted"]
    expected = soctwin.json("compare", "held.csv", *twin, "w.yaml")["time"]["mape"]
    mixed = soctwin.json("compare", "more.csv", *twin, "w.yaml", "--only-workload", "a")
    assert [run["was_fitted"] for run in mixed["runs"]] == [True, False] and not mixed["was_fitted"]
    assert mixed["time"]["mape"] == expected
    check = "runs: {log: more.csv, workload: w.yaml, only_workload: a, limits: {time_error: 50%}}"
    suite(check, head="platform: odroid-xu3")
    assert validate("--update-baseline")["runs/time_error"]["error"] == pytest.approx(expected)
    suite(check.replace("more", "part"), head="platform: odroid-xu3")
    assert "used in the fit" in validate(status=1)["runs/time_error"]["note"]
