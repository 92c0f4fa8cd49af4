"""Kernels that other people wrote, from Debian's packages, go from a recording to a simulation, and run split."""
import json
import os
import pathlib
import re
import subprocess
import sys

import numpy
import pytest

OTHERS = pathlib.Path(__file__).resolve().parent.parent / "hw-bridge" / "others"


@pytest.mark.parametrize("library, dtype, least_launches",
                         [("clblast", numpy.float32, 7), ("pyopencl", numpy.int32, 12)])
def test_a_split_keeps_the_programs_output(soctwin, bridge, monkeypatch, library, dtype, least_launches):
    for name, value in {"OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd", "POCL_DEVICES": "pthread basic",
                        "POCL_MAX_PTHREAD_COUNT": "1", "POCL_CACHE_DIR": bridge.path.parent.parent / "pocl-cache",
                        "XDG_CACHE_HOME": os.getcwd()}.items():
        monkeypatch.setenv(name, str(value))
    apps = {"clblast": [bridge.path.with_name("blas_app")], "pyopencl": [sys.executable, "-B", OTHERS / "array_app.py"]}
    output = subprocess.check_output([bridge.path, "record", "-o", "app", "--", *apps[library]])
    live = subprocess.run([bridge.path, "split", "--all", "--json", "--split", "0=0.4,1=0.6", "--", *apps[library]],
                          capture_output=True, check=True)
    assert output in live.stderr
    assert sum(kernel["split_launches"] for kernel in json.loads(live.stdout)["kernels"].values()) >= 4

    wanted = numpy.frombuffer(output, dtype)
    workload = pathlib.Path("app/workload.yaml").read_text()
    assert workload.count("kernel:") >= least_launches

    alike = re.findall(rf"([\w-]+):\s+{{?type: \w+,?\s+count: {len(wanted)}\b", workload)
    dumps = [word for name in alike for word in ("--dump", f"{name}={name}.out")]
    replay = bridge.json("run", "app/workload.yaml", "--split", "0=0.4,1=0.6", *dumps)
    assert all(device["work_groups"] > 0 for device in replay["devices"])
    assert any(numpy.array_equal(numpy.fromfile(f"{name}.out", dtype), wanted) for name in alike)

    if not soctwin.path.with_name("soctwin-profiler").exists():
        pytest.skip("this build has no Oclgrind")
    profile = soctwin.json("profile", "app/workload.yaml", "-o", "p.yaml")
    assert all(launch["stores"] > 0 for launch in profile["launches"])
    assert soctwin.json("simulate", "--platform", "odroid-xu3", "--workload", "p.yaml")["status"] == "ok"
