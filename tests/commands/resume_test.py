"""A sweep or a campaign that is resumed joins only results that the same inputs gave."""
import os
import pathlib
import re
import resource
import shutil
import subprocess

import pytest

FLOORPLAN = "big {0} {0} 0 0\nlittle {0} {0} {0} 0\ngpu {0} {0} 0 {0}\n"
KERNEL = "launches: [{kernel: k, global: [65536], local: [64], demand: {flops: %d}}]\n"
SWEEP = "sweep", "--platform", "p.yaml", "--vary", "ambient=20C:30C:0.25", "-j", "1"
JOURNAL_BYTES = 4096
SOME_POINTS_KEPT = re.compile(r"resuming: [1-9]\d* of")
ON_STAND_IN = "--sysroot", "board", "-o", "out"


@pytest.fixture(autouse=True)
def inputs(write):
    for name in "soc.flp", "other.flp", "a%0A b.flp":
        write(name, FLOORPLAN.format(0.004))
    write("p.yaml", "extends: generic-soc\nthermal: {floorplan: {file: soc.flp}}\n")
    for name in "k.yaml", "task.yaml":
        write(name, KERNEL % 100)
    write("app.yaml", "applications: {a: {tasks: {t: {workload: task.yaml}}}}\n")


def stop_part_way(soctwin, words):
    """A limit on the size of files stands in for a full disk."""
    soctwin(*words, "-o", "out.csv", status=1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (JOURNAL_BYTES, JOURNAL_BYTES)))
    assert pathlib.Path("out.csv.journal").read_text().count("\n") > 2


@pytest.mark.parametrize("flags, name, edited", [
    (["--workload", "k.yaml"], "soc.flp", FLOORPLAN.format(0.002)),
    (["--workload", "k.yaml"], "k.yaml", KERNEL % 200),
    (["--workload", "app.yaml"], "task.yaml", KERNEL % 200),
    (["--workload", "k.yaml", "--vary", "workload=k.yaml,app.yaml"], "task.yaml", KERNEL % 200),
    (["--workload", "k.yaml", "--vary", "platform.thermal.floorplan.file=soc.flp,other.flp"], "other.flp",
     FLOORPLAN.format(0.002)),
    (["--workload", "k.yaml", "--vary", "platform.thermal.floorplan.file=soc.flp,a%0A b.flp"], "a%0A b.flp",
     FLOORPLAN.format(0.002)),
    (["--workload", "app.yaml", "--vary", "workload.applications.a.tasks.t.workload=task.yaml,k.yaml"], "k.yaml",
     KERNEL % 200),
], ids=["floorplan", "workload", "task", "task of an axis", "floorplan of an axis", "odd name", "axis of tasks"])
def test_an_edited_file_is_refused_until_it_is_restored(soctwin, write, flags, name, edited):
    words = *SWEEP, *flags
    stop_part_way(soctwin, words)
    original = pathlib.Path(name).read_text()
    write(name, edited)
    journal = pathlib.Path("out.csv.journal").read_bytes()
    message = soctwin.refusal(*words, "-o", "out.csv", "--resume")
    assert f"{name}' has changed" in message or "an input file was edited" in message
    assert pathlib.Path("out.csv.journal").read_bytes() == journal
    write(name, original)
    assert SOME_POINTS_KEPT.search(soctwin(*words, "-o", "out.csv", "--resume").stderr)
    soctwin(*words, "-o", "fresh.csv")
    assert pathlib.Path("out.csv").read_text() == pathlib.Path("fresh.csv").read_text()


def test_a_link_that_leads_elsewhere_is_refused(soctwin, write):
    os.remove("soc.flp")
    os.symlink("other.flp", "soc.flp")
    words = *SWEEP, "--workload", "k.yaml"
    stop_part_way(soctwin, words)
    os.remove("soc.flp")
    os.symlink(write("small.flp", FLOORPLAN.format(0.002)), "soc.flp")
    assert "soc.flp' has changed" in soctwin.refusal(*words, "-o", "out.csv", "--resume")


def test_a_file_that_was_missing_is_refused(soctwin, write):
    words = *SWEEP, "--workload", "k.yaml", "--vary", "platform.thermal.floorplan.file=soc.flp,late.flp"
    stop_part_way(soctwin, words)
    write("late.flp", FLOORPLAN.format(0.002))
    assert "late.flp' has changed" in soctwin.refusal(*words, "-o", "out.csv", "--resume")


def test_a_study_that_was_moved_resumes(soctwin, tmp_path_factory):
    words = *SWEEP, "--workload", "app.yaml"
    stop_part_way(soctwin, words)
    moved = shutil.copytree(".", tmp_path_factory.mktemp("moved") / "study")
    os.remove("soc.flp")
    assert SOME_POINTS_KEPT.search(soctwin(*words, "-o", "out.csv", "--resume", cwd=moved).stderr)


def test_another_program_is_refused(soctwin):
    words = *SWEEP, "--workload", "k.yaml"
    stop_part_way(soctwin, words)
    shutil.copy(soctwin.path, "other")
    with open("other", "ab") as program:
        program.write(b"another build")
    done = subprocess.run(["./other", *words, "-o", "out.csv", "--resume"], capture_output=True, text=True)
    assert done.returncode == 2 and "the program has changed" in done.stderr


def test_an_edit_during_a_sweep_stops_it(soctwin, write):
    # Each point of this axis reads the floorplan anew. Those of ambient share one reading, and never meet the edit.
    axis = "platform.thermal.package.convection=1K/W:3K/W:0.00001"
    words = *SWEEP[:3], "--workload", "k.yaml", "--vary", axis, "-j", "1", "-o", "out.csv"
    with subprocess.Popen([soctwin.path, *words], stderr=subprocess.PIPE, text=True) as sweep:
        try:
            journal = pathlib.Path("out.csv.journal")
            while sweep.poll() is None and not (journal.exists() and journal.read_bytes().count(b"\n") > 2):
                os.sched_yield()
            os.replace(write("new.flp", FLOORPLAN.format(0.002)), "soc.flp")
            message = sweep.communicate(timeout=300)[1]
        finally:
            sweep.kill()
    assert sweep.returncode == 1 and "soc.flp' changed while the sweep ran" in message


@pytest.fixture
def campaign(bridge, fixtures, write, monkeypatch, pocl):
    """A campaign that has run on a stand-in board."""
    monkeypatch.setenv("POCL_DEVICES", "basic")
    subprocess.run([fixtures / "fake-board.sh", "pi", "board"], check=True)
    write("study/gain.h", "#define GAIN 2\n")
    write("study/k.cl", '#include "gain.h"\nkernel void k(global float* y) { y[get_global_id(0)] *= GAIN; }\n')
    write("study/y.bin", "0" * 4 * 256)
    write("study/w.yaml", "source: k.cl\nbuffers: {y: {type: float, count: 256, init: {file: y.bin}}}\n"
                          "launches: [{kernel: k, global: [256], local: [64], args: [y]}]\n")
    write("study/campaign.yaml", "experiments: [{name: run, workload: w.yaml, split: {0: 1}}]\n")
    assert bridge.json("campaign", "study/campaign.yaml", *ON_STAND_IN)["experiments"][0]["status"] == "complete"


@pytest.mark.parametrize("name, old, new", [
    ("k.cl", "*=", "+="), ("gain.h", "2", "3"), ("y.bin", "0", "1"), ("w.yaml", "[64]", "[32]")])
def test_a_campaign_is_not_resumed_with_an_edited_load(bridge, campaign, name, old, new):
    file = pathlib.Path("study", name)
    file.write_text(file.read_text().replace(old, new))
    assert "have changed since this capture" in bridge.refusal("campaign", "study/campaign.yaml", *ON_STAND_IN)


def test_a_campaign_resumes_after_its_workload_is_moved_and_corrected(bridge, campaign):
    os.rename("study", "moved")
    with open("moved/w.yaml", "a") as workload:
        workload.write("corrections: {lab: {cpu: {compute: 2}}}\n")
    assert bridge.json("campaign", "moved/campaign.yaml", *ON_STAND_IN)["experiments"][0]["status"] == "kept"
