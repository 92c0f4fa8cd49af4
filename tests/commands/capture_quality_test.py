"""A capture that is no whole measurement is never scored or fitted as one. All the captures are synthetic."""
import pathlib

import pytest
from synthetic_logs import BOARD, heat_rows, write_capture, write_run

FAULTS = {
    "interrupted": (dict(is_whole=False), "interrupted"),
    "interrupted, by a crash": (dict(attributes={"exit_status": 139}), "failed with status 139"),
    "not-cooled": (dict(attributes={"not_cooled": "61 C after 120 s"}), "had not cooled"),
    "not-cooled, by its first reading": (dict(start=", start: 22 C"), "had not cooled"),
}
FIT_WORKLOAD = ("calibrate", "workload", "--platform", "board.yaml", "-o", "w.yaml")


@pytest.fixture(autouse=True)
def board(write):
    write("board.yaml", BOARD)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_spoilt_run_gives_no_time(soctwin, write, fault):
    options, words = FAULTS[fault]
    write_run("run", 6, **options)
    result = soctwin.json("compare", "run", "--platform", "board.yaml")
    assert result["time"]["error"] is None
    assert list(result["caveats"]) == [fault.split(",")[0]]
    assert words in soctwin("compare", "run", "--platform", "board.yaml").stdout
    assert words in soctwin.refusal("compare", "run", "--platform", "board.yaml", "--drive", "scenario")
    assert words in soctwin.refusal(*FIT_WORKLOAD, "run")
    assert not pathlib.Path("w.yaml").exists()
    write("s.yaml", "platform: board.yaml\nchecks: {run: {log: run, limits: {temperature_rmse: 50 K}}}\n")
    check, = soctwin.json("validate", "--suite", "s.yaml", "--update-baseline", status=1)["checks"]
    assert check["error"] is None and words in check["note"]


def test_an_import_keeps_what_was_wrong_with_its_capture(soctwin):
    soctwin("import", write_run("cut", 6, is_whole=False), "-o", "cut.h5")
    assert "interrupted" in soctwin.refusal(*FIT_WORKLOAD, "cut.h5")
    soctwin("import", write_run("fake", 6, {"sysroot": "fake"}), "-o", "fake.h5")
    assert "stand-in" in soctwin.refusal("compare", "fake.h5", "--platform", "board.yaml")


def test_a_campaign_is_fitted_and_scored_without_its_spoilt_runs(soctwin):
    write_run("all/k-r1", 12)
    write_run("all/k-r2", 6, is_whole=False)
    write_run("all/k-r3", 30, {"not_cooled": "61 C"})
    write_run("all/k-r4", 40, {"sysroot": "fake"})
    compared = soctwin.json("compare", "all", "--platform", "board.yaml")
    assert [run["time"]["measured_s"] for run in compared["runs"]] == [12]
    assert len(compared["left_out"]) == 3
    assert [run["run"] for run in soctwin.json(*FIT_WORKLOAD, "all")["runs"]] == ["all/k-r1"]


def test_a_stand_in_board_is_refused_except_in_a_rehearsal(soctwin, write):
    write_capture("fake/heat", heat_rows(resistance=11), {"sysroot": "copy"})
    write("s.yaml", "platform: board.yaml\nchecks: {heat: {log: fake/heat, limits: {temperature_rmse: 50 K}}}\n")
    fit = ("calibrate", "board", "--platform", "board.yaml", "-o", "fit.yaml")
    for path in "fake", "fake/heat":
        assert "no measurement" in soctwin.refusal(*fit, path)
        assert "no measurement" in soctwin.refusal("compare", path, "--platform", "board.yaml")
    assert "no measurement" in soctwin("validate", "--suite", "s.yaml", "--update-baseline", status=1).stdout
    assert not pathlib.Path("fit.yaml").exists()
    both = soctwin.refusal("compare", write_run("cut", 6, {"sysroot": "copy"}, False), "--platform", "board.yaml")
    assert "interrupted" in both and "stand-in" in both

    assert soctwin(*fit, "fake", "--rehearsal").stdout.startswith("[stand-in]")
    written = pathlib.Path("fit.yaml").read_text()
    assert "fitted:" not in written and "a rehearsal on a stand-in board" in written


def test_a_benchmark_that_began_too_warm_sets_no_latency(soctwin):
    write_capture("all/heat", heat_rows(resistance=11))
    write_capture("all/chase", (), {"experiment": "latency", "not_cooled": "70 C"},
                  {"latency_s.cpu": 900e-9, "status": "complete"})
    fit = soctwin.json("calibrate", "board", "all", "--platform", "board.yaml", "-o", "fit.yaml")
    assert "devices.dram.latency" in [each["name"] for each in fit["undetermined"]]


def test_a_repeat_that_lost_its_header_is_listed_as_left_out(soctwin, write):
    for name in "k-r1", "k-r2", "alone":
        write_run(f"all/{name}", 12)
    for name in "k-r2", "alone":
        pathlib.Path(f"all/{name}/capture.yaml").unlink()
    write("all/notes/plan.txt", "")
    left_out = sorted(soctwin.json("compare", "all", "--platform", "board.yaml")["left_out"])
    assert [each.split()[0] for each in left_out] == ["all/alone", "all/k-r2"] and "capture.yaml" in left_out[0]
    write("s.yaml", "platform: board.yaml\nchecks: {all: {log: all, limits: {time_error: none}}}\n")
    check, = soctwin.json("validate", "--suite", "s.yaml", "--update-baseline")["checks"]
    assert "k-r2 is left out" in check["note"]
    assert "k-r2 is left out" in soctwin(*FIT_WORKLOAD, "all").stderr


def test_a_stand_in_capture_becomes_a_csv_only_in_a_rehearsal(soctwin):
    words = ("export", write_capture("fake", heat_rows(), {"sysroot": "copy"}), "-o", "fake.csv")
    assert "--rehearsal" in soctwin.refusal(*words)
    assert not pathlib.Path("fake.csv").exists()
    assert "no measurement" in soctwin(*words, "--rehearsal").stderr
