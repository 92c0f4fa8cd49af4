"""Fitting and sampling a SoC whose thermal network is built from its package. The logs are synthetic."""
import pathlib
import re

import pytest


def test_the_package_is_fitted_and_the_room_is_not_bent(soctwin):
    soctwin("simulate", "--platform", "generic-soc", "--workload", "polybench/syrk", "--split", "big=0.5",
            "--duration", "300s", "--set", "platform.thermal.package.convection=3K/W", "--set", "start=ambient",
            "--set", "trace.period=1s", "-o", "run.h5")
    soctwin("export", "run.h5", "-o", "run.csv")
    soctwin("calibrate", "board", "run.csv", "--platform", "generic-soc", "--only", "thermal.package",
            "--only", "environment", "-o", "fitted.yaml")
    text = pathlib.Path("fitted.yaml").read_text()
    assert float(re.search(r"convection: \{fitted: ([\d.]+) K/W", text)[1]) == pytest.approx(3, rel=0.1)
    assert float(re.search(r"ambient: (?:\{\w+: )?(-?[\d.]+)", text)[1]) == pytest.approx(25, abs=1.5)


def test_a_package_gains_a_level_for_each_duty_of_its_fan(soctwin):
    for duty, convection in ((0, 8), (100, 3)):
        soctwin("simulate", "--platform", "generic-soc", "--workload", "polybench/syrk", "--split", "big=0.5",
                "--duration", "300s", "--set", f"platform.thermal.package.convection={convection}K/W",
                "--set", "start=ambient", "--set", "trace.period=2s", "-o", f"{duty}.h5")
        soctwin("export", f"{duty}.h5", "-o", f"{duty}.csv")
        log = pathlib.Path(f"{duty}.csv")
        header, *rows = log.read_text().splitlines()
        log.write_text(header + ",fan duty (%)\n" + "".join(f"{row},{duty}\n" for row in rows))
    soctwin("calibrate", "board", "0.csv", "100.csv", "--platform", "generic-soc", "--only", "thermal.package",
            "-o", "fitted.yaml")
    levels = re.findall(r"fitted: ([\d.]+) K/W", pathlib.Path("fitted.yaml").read_text().split("convection:")[1])
    assert [float(level) for level in levels[:2]] == pytest.approx([8, 3], rel=0.1)


def test_a_sample_does_not_invent_an_effect(soctwin):
    words = ("sweep", "--platform", "generic-soc", "--workload", "polybench/syrk", "--split", "gpu=1", "--no-throttle",
             "--vary", "platform.thermal.package.convection=1K/W:3K/W", "--vary", "platform.devices.gpu.cores=1:16:1",
             "--samples", "20")
    cooling, cores = (axis["effect"]["time"] for axis in soctwin.json(*words)["axes"])
    assert cooling is None and cores > 1
    assert re.search(r"package.convection +- ", soctwin(*words).stdout)


def test_a_sampled_count_asks_for_a_step(soctwin):
    assert "a step" in soctwin.refusal("sweep", "--platform", "generic-soc", "--workload", "polybench/syrk",
                                       "--vary", "platform.devices.gpu.cores=2:16", "--samples", "8")


@pytest.mark.parametrize("header", ["fan duty (%)", "fan_util_%", "utilization fan (percent)"])
def test_a_plain_header_gives_the_fans_duty(soctwin, write, header):
    write("log.csv", f"time_s,{header}\n0,40\n1,40\n2,40\n")
    soctwin("import", "log.csv", "-o", "log.h5")
    soctwin("export", "log.h5", "-o", "out.csv")
    assert pathlib.Path("out.csv").read_text().splitlines()[:2] == ["time (s),utilization fan (fraction)", "0,0.4"]


def test_a_tick_that_the_scheduler_overrules_is_refused(soctwin):
    assert "platform.linux.hz" in soctwin.refusal("simulate", "phone", "--set", "tunables.big.schedutil.hz=100")
