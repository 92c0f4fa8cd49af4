"""A program's loops, host work, copies and queues are recorded, replayed, profiled and simulated."""
import json
import pathlib
import re
import shlex
import subprocess
import sys

import pytest

pytestmark = pytest.mark.usefixtures("two_devices")
HALVES = "--split", "0=0.4,1=0.6"


@pytest.fixture
def app(bridge):
    return bridge.path.with_name("whole_app")


@pytest.fixture
def record(bridge, app):
    def run(way, rounds):
        output = subprocess.check_output([bridge.path, "record", "-o", "app", "--", app, way, str(rounds)])
        return output, pathlib.Path("app/workload.yaml").read_text()
    return run


@pytest.mark.parametrize("way, rounds, result", [
    ("loop", 3000, "from"), ("host", 5, "from"), ("feed", 40, "to"), ("allocate", 2500, "to-3"),
    ("wander", 2000, "to")])
@pytest.mark.parametrize("split", ["0=1", "0=0.4,1=0.6", "guided"])
def test_a_replay_computes_what_the_program_printed(bridge, record, way, rounds, result, split):
    output, _ = record(way, rounds)
    pathlib.Path("app").rename("moved")
    replay = bridge.json("run", "moved/workload.yaml", "--split", split, "--memory", "copied", "--verify",
                         "--dump", f"{result}=out.bin")
    assert replay["verified"] and pathlib.Path("out.bin").read_bytes() == output


def test_verifying_fails_if_the_replay_differs_from_the_program(bridge, record):
    record("loop", 10)
    wrong = bridge("run", "app/workload.yaml", *HALVES, "--verify", "--set", "workload.launches.0.args.2.step=3",
                   status=1)
    assert "differ from the program's own output" in wrong.stderr
    pathlib.Path("app/values.dat").write_bytes(b"1234")
    assert "cannot read 4 bytes from byte 4" in bridge.refusal("run", "app/workload.yaml", *HALVES)


@pytest.mark.parametrize("way", ["loop", "allocate"])
def test_a_long_loop_is_stored_in_a_few_lines(record, way):
    _, workload = record(way, 20000)
    assert "repeat:" in workload and "commands.yaml" not in workload and "incomplete" not in workload
    # Only the value that follows no rule takes room for each launch.
    assert sum(file.stat().st_size for file in pathlib.Path("app").glob("*.dat")) <= 4 * 20000 + 8 * 4096
    assert ("{int: 5, step: 2}" if way == "loop" else "{int: 0, step: 1}") in workload


def test_waits_between_queues_are_recorded(record):
    _, workload = record("feed", 10)
    for command in ("{write: 2048", "{fill: 256", "{map: 8", "{unmap: 8", "launch: 0, queue: 2",
                    "wait: 2, queue: 1", "wait: 1, queue: 2", "copy: 1024, from: to, from_offset: 4"):
        assert command in workload


@pytest.mark.usefixtures("profiler")
@pytest.mark.parametrize("way, rounds, groups", [("loop", 3000, 3000 * 64), ("wander", 2000, None)])
def test_the_twin_runs_every_launch_from_one_profile(soctwin, record, way, rounds, groups):
    record(way, rounds)
    pathlib.Path("elsewhere").mkdir()
    launches = soctwin.json("profile", "app/workload.yaml", "-o", "elsewhere/p.yaml")["launches"]
    assert [launch["runs"] for launch in launches] == [rounds]
    spans = [line.split(",") for line in pathlib.Path("app/spans.csv").read_text().split()]
    recorded = sum(int(span[4]) for span in spans if span[2] == "cpu")
    result = soctwin.json("simulate", "--platform", "odroid-xu3", "--workload", "elsewhere/p.yaml", "--split", "gpu=1")
    assert result["devices"]["gpu"]["work_groups"] == recorded == (groups or recorded)


@pytest.mark.usefixtures("profiler")
def test_work_that_follows_an_argument_is_profiled_at_its_mean(soctwin, record):
    record("grow", 401)
    assert soctwin.json("profile", "app/workload.yaml")["launches"][0]["flops"] == pytest.approx(1024 * 400, rel=0.02)


@pytest.mark.usefixtures("profiler")
def test_the_hosts_work_and_sleep_reach_the_twin(soctwin, bridge, record):
    _, workload = record("host", 10)
    assert re.search(r"write: 128, sleep: .*host_cycles", workload)
    soctwin("profile", "app/workload.yaml", "-o", "p.yaml")
    bridge("probe", "--write-platform", "here.yaml")
    results = dict(line.split(",") for line in pathlib.Path("app/results.csv").read_text().split())
    time_s = soctwin.json("simulate", "--platform", "here.yaml", "--workload", "p.yaml")["time_s"]
    # Half of the 0.2 s of work allows for a clock that was below its top.
    assert 0.1 + 0.1 < time_s < 1.5 * float(results["time_s"]) + 0.05
    alone = soctwin.json("simulate", "--platform", "here.yaml", "--workload", "p.yaml", "--set", "kernels_only=true")
    assert alone["time_s"] < 0.01


@pytest.mark.usefixtures("profiler")
def test_a_replay_calibrates_the_recording_and_optimize_prints_its_split(soctwin, bridge, record):
    output, _ = record("loop", 50)
    soctwin("profile", "app/workload.yaml", "-o", "p.yaml")
    bridge("probe", "--write-platform", "here.yaml")
    bridge("run", "app/workload.yaml", "--platform", "here.yaml", "-o", "alone")
    fit = soctwin.json("calibrate", "workload", "alone", "--workload", "p.yaml", "-o", "fitted.yaml")
    assert [run["run"] for run in fit["runs"]] == ["alone"]
    assert "commands:" in pathlib.Path("fitted.yaml").read_text()
    best = soctwin.json("optimize", "--platform", "here.yaml", "--workload", "fitted.yaml", "--objective", "time")
    words = shlex.split(best["split_command"])
    if "--freq" in words:
        # Setting a clock takes root, and a test leaves the machine alone.
        del words[words.index("--freq"):words.index("--freq") + 2]
    assert subprocess.check_output([bridge.path, words[1], "--all", *words[2:]]) == output


def test_a_kernel_may_have_shares_of_its_own(bridge, app):
    live = subprocess.run([bridge.path, "split", "--all", "--json", "--split", "0=1,1=0", "--set",
                           "kernel_split.add={0: 0.25, 1: 0.75}", "--", app, "allocate", "2"],
                          capture_output=True, check=True)
    assert [device["work_groups"] for device in json.loads(live.stdout)["devices"]] == [2 * (64 + 16), 2 * 48]
    assert "no effect" in bridge.refusal("split", *HALVES, "--set", "ambient=30C", "--", app)


def test_classify_measures_eleven_splits(bridge, app):
    study = json.loads(bridge("classify", "--json", "--", app, "grow", "60").stdout)
    times = [split["time_s"] for split in study["splits"]]
    assert [split["cpu_share"] for split in study["splits"]] == [step / 10 for step in range(11)]
    assert all(0 < split["time_s"] < split["program_s"] for split in study["splits"])
    better = min(times[0], times[-1])
    assert study["corun_indicator"] == pytest.approx(min(times) / better)
    assert study["device_indicator"] == pytest.approx((times[-1] - times[0]) / better)
    assert (study["class"] == "co-run-friendly") == (study["corun_indicator"] < 0.85)
    assert "ended with status 2" in bridge("classify", "--", app, status=1).stderr


@pytest.mark.usefixtures("profiler")
def test_classify_sets_the_twins_class_beside_it(soctwin, bridge, record, app):
    board = "--platform", "odroid-xu3"
    study = bridge("classify", "--json", *board, "--map", "big=0,gpu=1", "--", app, "grow", "20")
    twin = json.loads(study.stdout)["twin"]
    record("grow", 20)
    soctwin("profile", "app/workload.yaml", "-o", "p.yaml")
    own = soctwin.json("classify", *board, "--devices", "big,gpu", "--workload", "p.yaml", "--set", "kernels_only=true")
    assert twin["class"] == own["class"] and twin["device_indicator"] == pytest.approx(own["device_indicator"])


def test_a_kernel_on_which_the_devices_disagree_runs_whole(bridge, write):
    write("app.py", """
import pyopencl as cl
context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
program = cl.Program(context, '''
    __kernel void same(__global ulong* out) { out[get_global_id(0)] = get_global_id(0); }
    __kernel void own(__global ulong* out) { int here; out[get_global_id(0)] = (ulong)&here; }''').build()
out = cl.Buffer(context, cl.mem_flags.READ_WRITE, 8 * 8192)
program.same(queue, (8192,), (64,), out)
program.own(queue, (8192,), (64,), out)
queue.finish()
""")
    live = bridge("split", "--all", "--json", *HALVES, "--", sys.executable, "app.py")
    kernels = json.loads(live.stdout)["kernels"]
    assert kernels["same"]["split_launches"] == 1 and kernels["own"]["split_launches"] == 0
    assert "computes another 'out' than the program's own device" in kernels["own"]["whole_because"][0]


def test_a_split_program_gets_the_environment_that_the_bridge_got(bridge):
    seen = bridge("split", *HALVES, "--", "env").stdout
    added = set(seen.splitlines()) - set(subprocess.getoutput("env").splitlines())
    assert {line.split("=")[0] for line in added} - {"_", "PWD"} == {
        "LD_PRELOAD", "PYOPENCL_NO_CACHE", "SOCTWIN_SPLIT_SOCKET"}


@pytest.mark.parametrize("way", ["image", "beside", "callback", "overtake", "commands"])
def test_a_split_sees_a_write_that_is_easy_to_miss(bridge, way):
    assert bridge("split", "--all", *HALVES, "--", bridge.path.with_name("awkward_app"), way).stdout == "42\n"


@pytest.mark.parametrize("way, reason", [
    ("overtake", "a user event held another"), ("commands", "command buffers"), ("groups", "that the runtime chose")])
def test_a_recording_that_may_replay_wrongly_is_incomplete(bridge, way, reason):
    assert reason in bridge("record", "-o", "app", "--", bridge.path.with_name("awkward_app"), way, status=1).stderr


@pytest.mark.usefixtures("profiler")
def test_a_split_of_a_recording_needs_its_capture(soctwin, record):
    record("loop", 5)
    soctwin("profile", "app/workload.yaml", "-o", "p.yaml")
    pathlib.Path("app/program1.cl").unlink()
    assert "needs its capture" in soctwin.refusal("simulate", "--platform", "odroid-xu3", "--workload", "p.yaml")
