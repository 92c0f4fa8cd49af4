"""The governors' periods and limits, against Linux's rules worked by hand. The workloads are synthetic."""
import csv

import pytest

BUSY = "launches: [{kernel: spin, global: [1048576], local: [64], demand: {flops: 20000}}]\n"


@pytest.fixture
def simulate(soctwin, write):
    def run(platform, governor, *settings, device="big"):
        words = [word for setting in settings for word in ("--set", setting)]
        return soctwin.json("simulate", "--platform", platform, "--workload", write("busy.yaml", BUSY), "--no-throttle",
                            "--split", f"{device}=1", "--governor", f"{device}={governor}", "-o", "run.h5",
                            "--set", "trace.period=1ms", *words)
    return run


@pytest.fixture
def changes(soctwin):
    def of(clock):
        """Each change of that clock in the last run, as (ms, MHz)."""
        soctwin("export", "run.h5", "-o", "run.csv")
        with open("run.csv") as file:
            rows = [(float(row["time (s)"]), float(row[f"frequency {clock} (MHz)"])) for row in csv.DictReader(file)]
        return [(round(1000 * time), mhz) for (time, before), (_, mhz) in zip(rows, rows[1:]) if mhz != before]
    return of


@pytest.mark.parametrize("platform, settings, period_ms", [
    ("generic-soc", [], 8),
    ("generic-soc", ["platform.linux.hz=1000"], 2),
    ("generic-soc", ["platform.linux={version: 6.1}"], 10),
    ("generic-soc", ["platform.linux={version: 6.1, hz: 1000}", "platform.devices.big.switch_delay=5us"], 5),
    ("generic-soc", ["platform.linux.transition_latency=20ms"], 30),
    ("generic-soc", ["platform.linux.version=3.10", "platform.devices.big.switch_delay=40us"], 40),
    ("odroid-xu4", [], 20),
    ("odroid-xu3", [], 100),
    ("odroid-xu3", ["tunables.big.conservative.sampling_rate=30000"], 30)])
def test_the_sampling_rate_follows_the_kernel_and_the_latency(simulate, changes, platform, settings, period_ms):
    simulate(platform, "conservative", "tunables.big.conservative.freq_step=25", *settings)
    (first_ms, _), (second_ms, _) = changes("big")[:2]
    assert second_ms - first_ms == period_ms


def test_ondemand_of_3_10_scales_from_zero_in_a_window_that_began_idle(simulate, changes):
    simulate("odroid-xu3", "ondemand")
    assert changes("big") == [(50, 1000), (150, 2000)]


@pytest.mark.parametrize("version, least_gap_ms", [("6.1", 10), ("6.12", 1)])
def test_schedutils_rate_limit_follows_the_kernel(simulate, changes, version, least_gap_ms):
    points = ", ".join(f"[{mhz} MHz, 0.8 V]" for mhz in range(1000, 2001, 5))
    simulate("generic-soc", "schedutil", f"platform.linux={{version: {version}, hz: 1000}}",
             f"platform.devices.big.operating_points=[{points}]")
    times = [ms for ms, _ in changes("big")]
    assert min(later - earlier for earlier, later in zip(times, times[1:])) == least_gap_ms


def test_powersave_bias_comes_off_the_ceiling(simulate, changes):
    result = simulate("odroid-xu3", "ondemand", "frequency.big=1500MHz", "tunables.big.ondemand.powersave_bias=200")
    assert changes("big")[-1] == (150, 1200)
    assert result["devices"]["big"]["mean_frequency_mhz"] == pytest.approx(1200, abs=40)


def test_miser_bounds_the_slowdown_against_the_ceiling(simulate, changes):
    simulate("odroid-xu4", "miser-style", "frequency.big=1500MHz")
    assert changes("big")[-1][1] == 1400


def test_the_mali_of_3_10_climbs_a_point_at_a_time_even_when_idle(simulate, changes):
    simulate("odroid-xu3", "performance", "governor.gpu=simple_ondemand")
    assert changes("gpu") == [(100, 266), (200, 350), (300, 420), (400, 480), (500, 543), (600, 600)]
    simulate("odroid-xu3", "performance", "governor.gpu=simple_ondemand", "tunables.gpu.simple_ondemand.upthreshold=90")
    assert changes("gpu") == []
    simulate("odroid-xu4", "simple_ondemand", device="gpu")
    assert changes("gpu") == [(50, 600)]


def test_an_unknown_kernel_is_refused(soctwin):
    assert "6.12" in soctwin.refusal("platform", "show", "generic-soc", "--set", "platform.linux.version=5.4")
