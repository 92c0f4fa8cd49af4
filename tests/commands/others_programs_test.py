"""Programs that other people wrote, from Debian's packages, go from a recording to a simulation, and run split."""
import json
import pathlib
import re
import subprocess
import sys

import pytest

OTHERS = pathlib.Path(__file__).resolve().parent.parent / "hw-bridge" / "others"
pytestmark = pytest.mark.usefixtures("two_devices", "profiler")


def run_split(bridge, command):
    live = subprocess.run([bridge.path, "split", "--all", "--json", "--split", "0=0.4,1=0.6", "--", *command],
                          capture_output=True, check=True)
    return live.stderr, sum(kernel["split_launches"] for kernel in json.loads(live.stdout)["kernels"].values())


def profile_and_simulate(soctwin):
    launches = soctwin.json("profile", "app/workload.yaml", "-o", "p.yaml")["launches"]
    assert all(launch["stores"] > 0 for launch in launches)
    result = soctwin.json("simulate", "--platform", "odroid-xu3", "--workload", "p.yaml")
    assert result["status"] == "ok"
    return sum(launch["runs"] for launch in launches)


@pytest.mark.parametrize("library", ["clblast", "pyopencl", "boost"])
def test_a_split_keeps_the_programs_output(soctwin, bridge, library):
    command = {"clblast": [bridge.path.with_name("blas_app")], "boost": [bridge.path.with_name("compute_app")],
               "pyopencl": [sys.executable, "-B", OTHERS / "array_app.py"]}[library]
    output = subprocess.check_output([bridge.path, "record", "-o", "app", "--", *command])
    printed, split_launches = run_split(bridge, command)
    assert output in printed and split_launches >= 4

    assert output in pathlib.Path("app/outputs.dat").read_bytes()
    replay = bridge.json("run", "app/workload.yaml", "--split", "0=0.4,1=0.6", "--verify")
    assert replay["verified"] and replay["verified_against"] == "the program's own output"
    assert all(device["work_groups"] > 0 for device in replay["devices"])

    spans = pathlib.Path("app/spans.csv").read_text()
    assert profile_and_simulate(soctwin) == spans.count("clEnqueueNDRangeKernel")


FORKING = """
import os
import numpy
import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
kernel = cl.Program(context, "kernel void k(global int* a, global int* b) { a[get_global_id(0)] += *b; }").build().k
inherited = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=numpy.arange(1, 65, dtype="i4"))

def work():
    own = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=numpy.arange(64, dtype="i4"))
    kernel(queue, (64,), None, own, inherited)
    cl.enqueue_copy(queue, numpy.empty(64, dtype="i4"), own)

work()
for child in range(2):
    if os.fork() == 0:
        work()
        os._exit(0)
    assert os.wait()[1] == 0
"""


def test_each_forked_child_is_recorded(soctwin, bridge, write, monkeypatch):
    # Only this device works without threads, which a child would not have.
    monkeypatch.setenv("POCL_DEVICES", "basic")
    bridge("record", "-o", "app", "--", sys.executable, write("forking.py", FORKING))
    assert bridge.json("run", "app/workload.yaml", "--split", "0=1", "--verify")["verified"]
    assert profile_and_simulate(soctwin) == 3


def test_a_damaged_log_is_named(bridge):
    damage = 'printf "launch\\t1\\tk\\t1\\n" > "$SOCTWIN_RECORD_FOLDER/7.log"'
    message = bridge("record", "-o", "app", "--", "sh", "-c", damage, status=1).stderr
    assert "7.log:1" in message and "record the program again" in message


def test_clpeak_goes_all_the_way(soctwin, bridge, monkeypatch):
    """It reads nothing back and prints only speeds, so its words are compared."""
    # It launches one work-group for each compute unit.
    monkeypatch.setenv("POCL_MAX_PTHREAD_COUNT", "2")
    command = ["clpeak", "--platform", "0", "--device", "1", "--kernel-latency"]
    output = subprocess.check_output([bridge.path, "record", "-o", "app", "--", *command])
    printed, split_launches = run_split(bridge, command)
    assert re.sub(rb"[\d.]+", b"", output) in re.sub(rb"[\d.]+", b"", printed) and split_launches > 100
    assert bridge.json("run", "app/workload.yaml", "--split", "0=0.4,1=0.6", "--verify")["verified"]
    assert profile_and_simulate(soctwin) == split_launches
