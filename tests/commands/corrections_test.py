"""Corrections hold for the board and the demand that they were fitted on. All the runs are synthetic."""
import pathlib
import re
import shutil

import pytest

KERNEL = "launches: [{kernel: k, global: [1048576], local: [64], demand: {flops: 2000, loads: 2}}]\n"
ON_GPU = ("--split", "gpu=1", "--no-throttle")


def board(gpu_cores, rest=""):
    return f"extends: generic-soc\ndevices: {{gpu: {{cores: {gpu_cores}}}}}\n{rest}"


@pytest.fixture(autouse=True)
def kernel(write):
    write("k.yaml", KERNEL)


@pytest.fixture
def time_on(soctwin):
    def simulate(platform, workload, *flags):
        return soctwin.json("simulate", "--platform", platform, "--workload", workload, *ON_GPU, *flags)["time_s"]
    return simulate


@pytest.fixture
def fit_on(soctwin):
    def fit(platform, workload, output, slowdown=3):
        """Fits a run in which the kernel had `slowdown` times the work, and returns that run's time."""
        run = soctwin.json("simulate", "--platform", platform, "--workload", "k.yaml", *ON_GPU, "-o", "run.h5",
                           "--set", f"workload.launches.0.demand.flops={2000 * slowdown}")
        soctwin("calibrate", "workload", "run.h5", "--platform", platform, "--workload", workload, "-o", output)
        return pytest.approx(run["time_s"], rel=0.02)
    return fit


@pytest.mark.parametrize("first, second", [
    ("rock-5b", "a10-7850k"), ("generic-soc", "rock-5b"), ("a.yaml", "b.yaml"),
    ("a/platform.yaml", "b/platform.yaml"), ("a.yaml", "generic-soc"), ("wide-xu3.yaml", "odroid-xu3"),
    ("copy-a.yaml", "copy-b.yaml"), ("named-a.yaml", "named-b.yaml"), ("renamed-a.yaml", "renamed-b.yaml"),
    ("odroid-xu4", "odroid-xu3")])
def test_a_fit_holds_for_its_own_board_and_keeps_the_others(soctwin, write, time_on, fit_on, first, second):
    for letter, cores in ("a", 2), ("b", 3):
        write(f"{letter}.yaml", board(cores))
        write(f"{letter}/platform.yaml", board(cores))
        write(f"named-{letter}.yaml", f"extends: generic-soc\nname: {letter}\n")
        write(f"renamed-{letter}.yaml", re.sub(r"(?m)^name: .*", f"name: board-{letter}",
                                               soctwin("platform", "show", "generic-soc", "--yaml").stdout))
        write(f"copy-{letter}.yaml", soctwin("platform", "show", "generic-soc", "--yaml", "--set",
                                             f"platform.devices.gpu.cores={cores}").stdout)
    write("wide-xu3.yaml", "extends: odroid-xu3\ndevices: {gpu: {cores: 8}}\n")

    measured_first = fit_on(first, "k.yaml", "k1.yaml")
    assert time_on(first, "k1.yaml") == measured_first
    assert time_on(second, "k1.yaml") == time_on(second, "k.yaml")
    measured_second = fit_on(second, "k1.yaml", "k2.yaml", slowdown=2)
    assert time_on(second, "k2.yaml") == measured_second
    assert time_on(first, "k2.yaml") == time_on(first, "k1.yaml")


@pytest.mark.parametrize("base", ["rock-5b", "mine.yaml", "odroid-xu3"])
def test_what_is_built_on_a_board_gets_its_corrections(soctwin, write, time_on, fit_on, base):
    write("mine.yaml", board(2))
    measured = fit_on(base, "k.yaml", "k1.yaml")
    write("warm.yaml", f"extends: {base}\nenvironment: {{ambient: 30 C}}\n")
    write("other-cpu.yaml", "extends: warm.yaml\ndevices: {big: {cores: 1}}\n")
    write("whole.yaml", soctwin("platform", "show", base, "--yaml").stdout)
    for platform in "warm.yaml", "other-cpu.yaml", "whole.yaml":
        assert time_on(platform, "k1.yaml") == measured
    assert time_on(base, "k1.yaml", "--set", "platform.devices.big.cores=1") == measured
    write("scenario.yaml", f"platform: {{extends: {base}}}\nworkload: k1.yaml\n")
    result = soctwin.json("simulate", "scenario.yaml", *ON_GPU)
    assert (result["time_s"], result["trust"]["basis"]) == (measured, "measured")


def test_a_board_stays_itself_when_its_file_is_moved_or_its_heat_is_edited(write, time_on, fit_on):
    write("mine.yaml", board(2))
    measured = fit_on("mine.yaml", "k.yaml", "k1.yaml")
    pathlib.Path("elsewhere").mkdir()
    shutil.move("mine.yaml", "elsewhere/renamed.yaml")
    assert time_on("elsewhere/renamed.yaml", "k1.yaml") == measured
    write("mine.yaml", board(2, "description: With a fan\nthermal: {package: {convection: 2 K/W}}\n"))
    assert time_on("./mine.yaml", "k1.yaml") == measured


def test_a_stated_setup_is_shared_and_ends_the_inheritance(write, time_on, fit_on):
    write("a.yaml", board(2, "runtime: {setup: lab}\n"))
    write("b.yaml", board(2, "runtime: {setup: lab}\nname: b\n"))
    write("other-driver.yaml", "extends: a.yaml\nruntime: {setup: rusticl}\n")
    measured = fit_on("a.yaml", "k.yaml", "k1.yaml")
    assert time_on("b.yaml", "k1.yaml") == measured
    plain = time_on("a.yaml", "k.yaml")
    assert time_on("other-driver.yaml", "k1.yaml") == plain
    assert time_on("a.yaml", "k1.yaml", "--set", "platform.runtime.setup=rusticl") == plain


def test_a_stated_setup_outlasts_edits_to_a_written_out_copy(soctwin, write, time_on, fit_on):
    write("a.yaml", board(2, "runtime: {setup: lab}\n"))
    measured = fit_on("a.yaml", "k.yaml", "k1.yaml")
    write("copy.yaml", soctwin("platform", "show", "a.yaml", "--yaml", "--set", "platform.devices.big.cores=1").stdout)
    assert time_on("copy.yaml", "k1.yaml") == measured
    assert soctwin.json("calibrate", "workload", "run.h5", "--platform", "copy.yaml", "--workload", "k.yaml", "-o",
                        "k2.yaml")["setup"] == "lab"


def test_a_trace_tells_its_board(soctwin, time_on):
    run = soctwin.json("simulate", "--platform", "rock-5b", "--workload", "k.yaml", *ON_GPU, "-o", "run.h5",
                       "--set", "workload.launches.0.demand.flops=6000", "--set", "platform.devices.big.cores=1")
    fit = soctwin.json("calibrate", "workload", "run.h5", "--workload", "k.yaml", "-o", "k1.yaml")
    assert fit["setup"] == "rock-5b"
    assert time_on("rock-5b", "k1.yaml") == pytest.approx(run["time_s"], rel=0.02)


def test_a_fit_that_names_no_board_stays_usable_where_its_devices_exist(soctwin, write, time_on, fit_on):
    source = "source: 1 run(s) with sha256 e7f8b3c4e56196ac"
    factors = f"{{big: {{compute: {{fitted: 3, {source}}}}}, gpu: {{compute: {{fitted: 3, {source}}}}}}}"
    write("unnamed.yaml", f"{KERNEL}corrections: {{default: {factors}}}\n")
    write("named.yaml", f"{KERNEL}corrections: {{rock-5b: {factors}}}\n")
    on_rock = time_on("rock-5b", "named.yaml")
    assert on_rock > 2 * time_on("rock-5b", "k.yaml")
    assert time_on("rock-5b", "unnamed.yaml") == on_rock
    # The A10 has no 'big', so the fit was not made there.
    assert time_on("a10-7850k", "unnamed.yaml") == time_on("a10-7850k", "k.yaml")
    measured = fit_on("a10-7850k", "unnamed.yaml", "both.yaml", slowdown=2)
    assert (time_on("a10-7850k", "both.yaml"), time_on("rock-5b", "both.yaml")) == (measured, on_rock)


def test_a_board_whose_hardware_is_edited_is_told_how_to_keep_its_fit(soctwin, write, time_on, fit_on):
    write("mine.yaml", board(2))
    measured = fit_on("mine.yaml", "k.yaml", "k1.yaml")
    write("mine.yaml", board(2).replace("{gpu:", "{big: {cores: 1}, gpu:"))
    assert time_on("mine.yaml", "k1.yaml") == time_on("mine.yaml", "k.yaml")
    advice = soctwin("simulate", "--platform", "mine.yaml", "--workload", "k1.yaml", *ON_GPU).stderr
    with open("mine.yaml", "a") as file:
        file.write(re.search(r"'(runtime: .*)' in the platform", advice)[1])
    assert time_on("mine.yaml", "k1.yaml") == measured


def test_another_demand_leaves_the_corrections_behind(soctwin, write, time_on, fit_on):
    measured = fit_on("rock-5b", "k.yaml", "k1.yaml")
    heavier = KERNEL.replace("2000", "6000")
    plain = time_on("rock-5b", write("plain.yaml", heavier))
    write("extended.yaml", "extends: k1.yaml\n" + heavier)
    write("edited.yaml", pathlib.Path("k1.yaml").read_text().replace("flops: 2000", "flops: 6000"))
    for workload in "extended.yaml", "edited.yaml":
        result = soctwin.json("simulate", "--platform", "rock-5b", "--workload", workload, *ON_GPU)
        assert (result["time_s"], result["trust"]["basis"]) == (plain, "source")
    write("graph.yaml", "applications: {a: {tasks: {t: {workload: edited.yaml}}}}\n")
    assert soctwin.json("simulate", "--platform", "rock-5b", "--workload", "graph.yaml")["trust"]["basis"] == "source"
    assert fit_on("rock-5b", "edited.yaml", "refitted.yaml", slowdown=6) == time_on("rock-5b", "refitted.yaml")

    write("same.yaml", "extends: k1.yaml\n" + KERNEL.replace("{flops: 2000, loads: 2}", "{loads: 2, flops: 2000}"))
    assert time_on("rock-5b", "same.yaml") == measured
    # --set asks what the same program would do with more work.
    assert time_on("rock-5b", "k1.yaml", "--set", "workload.launches.0.demand.flops=4000") > 1.9 * measured.expected


def test_profile_keeps_corrections_only_with_their_demand(soctwin, profiler, write, time_on):
    source = "__kernel void k(__global float* a) { int i = get_global_id(0); a[i] = a[i] * 3.0f%s; }\n"
    write("k.cl", source % "")
    write("w.yaml", "source: k.cl\nbuffers: {a: {type: float, count: 4096}}\n"
                    "launches: [{kernel: k, global: [4096], local: [64], args: [a]}]\n")
    soctwin("profile", "w.yaml", "-o", "p.yaml")
    write("fitted.yaml", pathlib.Path("p.yaml").read_text() + "corrections: {rock-5b: {gpu: {compute: 5000}}}\n")
    soctwin("profile", "fitted.yaml", "-o", "same.yaml")
    assert time_on("rock-5b", "same.yaml") == time_on("rock-5b", "fitted.yaml") > time_on("rock-5b", "p.yaml")

    write("k.cl", source % " + sqrt(a[i]) * a[i]")
    soctwin("profile", "fitted.yaml", "-o", "changed.yaml")
    soctwin("profile", "w.yaml", "-o", "fresh.yaml")
    assert pathlib.Path("changed.yaml").read_text() == pathlib.Path("fresh.yaml").read_text()
