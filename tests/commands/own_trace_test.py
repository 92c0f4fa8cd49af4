"""A twin that is compared with its own simulated trace finds no more than the sensors' rounding."""
import pytest


@pytest.mark.parametrize("platform", ["raspberry-pi-3b-plus", "generic-soc", "odroid-xu4", "rock-5b"])
def test_a_twin_agrees_with_its_own_trace(soctwin, platform):
    soctwin("simulate", "--platform", platform, "--workload", "polybench/syrk", "--set", "workload.iterations=20",
            "--set", "trace.period=100ms", "-o", "own.h5")
    for drive in "power", "load":
        sensors = soctwin.json("compare", "own.h5", "--platform", platform, "--drive", drive)["sensors"]
        assert sensors and all(each["rmse_c"] < 1 and each["max_c"] < 3 for each in sensors.values()), (drive, sensors)
