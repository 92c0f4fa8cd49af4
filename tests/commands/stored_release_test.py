"""What release 0.2.0 stored still opens whole."""
import csv
import pathlib

import pytest

STORED = pathlib.Path(__file__).resolve().parents[1] / "fixtures/release-0.2.0"
BOARD = ("--platform", STORED / "platform.yaml")


def rows(path):
    return list(csv.DictReader(pathlib.Path(path).read_text().splitlines()))


def test_a_workload_has_its_frames_and_threads(soctwin):
    result = soctwin.json("simulate", *BOARD, "--workload", STORED / "workload.yaml")
    assert result["time_s"] == pytest.approx(0.2, rel=0.05) and list(result["programs"]) == ["helper"]


def test_a_trace_has_its_samples(soctwin):
    soctwin("export", STORED / "trace.h5", "-o", "trace.csv")
    assert [float(row["time (s)"]) for row in rows("trace.csv")] == pytest.approx([0, 0.1, 0.2, 0.2003], abs=1e-4)


def test_both_forms_of_a_sweep_have_its_points(soctwin):
    soctwin("export", STORED / "sweep.h5", "-o", "sweep.csv")
    commands = [row["command"] for row in rows(STORED / "sweep.csv")]
    assert len(commands) == 4 and [row["command"] for row in rows("sweep.csv")] == commands
    soctwin("report", STORED / "sweep.csv", "-o", "sweep.html")


def test_a_recorded_game_opens_and_runs(soctwin):
    soctwin("report", STORED / "game", "-o", "page.html")
    assert soctwin.json("simulate", *BOARD, "--workload", STORED / "game/workload.yaml")["status"] == "ok"


def test_a_recorded_program_opens_and_runs(soctwin, profiler):
    soctwin("report", STORED / "program", "-o", "page.html")
    soctwin("profile", STORED / "program/workload.yaml", "-o", "profiled.yaml")
    result = soctwin.json("simulate", *BOARD, "--workload", "profiled.yaml")
    assert sum(device["work_groups"] for device in result["devices"].values() if "work_groups" in device) == 3 * 64
