"""A twin that is compared with its own simulated trace finds no more than the sensors' rounding."""
import pytest
from conftest import page_data


@pytest.mark.parametrize("platform", ["raspberry-pi-3b-plus", "generic-soc", "odroid-xu4", "rock-5b"])
def test_a_twin_agrees_with_its_own_trace(soctwin, platform):
    soctwin("simulate", "--platform", platform, "--workload", "polybench/syrk", "--set", "workload.iterations=19",
            "--set", "trace.period=100ms", "-o", "own.h5")
    for drive in "power", "load":
        sensors = soctwin.json("compare", "own.h5", "--platform", platform, "--drive", drive)["sensors"]
        assert sensors and all(each["rmse_c"] < 1 and each["max_c"] < 3 for each in sensors.values()), (drive, sensors)


@pytest.mark.parametrize("key", ["ambient=35C", "platform.environment.ambient=35C", "platform.environment.start=70C"])
def test_a_trace_brings_its_room_and_start_however_they_were_set(soctwin, key):
    soctwin("simulate", "--platform", "odroid-xu3", "--workload", "polybench/gemm", "--set", key, "-o", "own.h5")
    for flags in (), ("--workload", "polybench/gemm"), ("--drive", "power"), ("--drive", "load"):
        sensors = soctwin.json("compare", "own.h5", "--platform", "odroid-xu3", *flags)["sensors"]
        assert sensors and all(each["rmse_c"] < 0.5 for each in sensors.values()), (flags, sensors)
    assert soctwin.json("compare", "own.h5", "--platform", "odroid-xu3", "--ambient", "30C")["ambient_c"] == 30


@pytest.mark.parametrize("flags, words", [
    (("--drive", "load", "--freq", "big=1GHz", "--freq", "big=2GHz"), "conflicts with '--freq big=1GHz'"),
    (("--drive", "load", "--freq", "little=200MHz"), "90 % busy for 2 s"),
    (("--set", "environment.start=80C"), "gives the start"),
    (("--drive", "load", "--set", "environment.start=80C"), "gives the start"),
    (("--drive", "power", "--set", "devices.gpu.power.capacitance=9nF"), "takes the power of gpu from own.h5"),
    (("--drive", "power", "--set", "thermal.zones.cpu.trips.hot.temperature=50C"), "does not throttle"),
    (("--drive", "load", "--set", "devices.dram.latency=1us"), "--drive scenario")])
def test_a_setting_that_the_log_overrules_is_refused(soctwin, flags, words):
    soctwin("simulate", "--platform", "odroid-xu3", "--workload", "polybench/gemm", "-o", "own.h5")
    assert words in soctwin.refusal("compare", "own.h5", "--platform", "odroid-xu3", *flags)


def test_a_page_gives_no_total_energy_if_a_processor_states_no_power(soctwin, write):
    write("np.yaml", "extends: odroid-xu3\ndevices: {gpu: {power: ~}}\n")
    run = soctwin.json("simulate", "--platform", "np.yaml", "--workload", "polybench/gemm", "-o", "own.h5")
    assert run["energy_j"] is None
    soctwin("report", "own.h5", "-o", "own.html")
    result = page_data("own.html")[0]["result"]
    assert result["energy_j"] is None and result["rails"]["gpu"]["energy_j"] is None
    assert result["rails"]["big"]["energy_j"] == pytest.approx(run["rails"]["big"]["energy_j"], rel=0.01)
