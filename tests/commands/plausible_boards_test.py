"""What any sound twin of these boards must show."""
import pytest

XU3S = "odroid-xu3", "odroid-xu3-fanless", "odroid-xu3-cooled", "odroid-xu4"


def on_gpu(soctwin, board, program, *flags):
    return soctwin.json("simulate", "--platform", board, "--workload", "polybench/" + program, "--split", "gpu=1",
                        "--no-throttle", *flags)


@pytest.mark.parametrize("board", XU3S)
def test_the_mali_draws_what_was_measured(soctwin, board):
    # D. Wahast da Costa measured 1.57 W for 2MM.
    result = on_gpu(soctwin, board, "2mm")
    assert result["rails"]["gpu"]["energy_j"] / result["time_s"] == pytest.approx(1.57, rel=0.15)


def test_the_malis_voltage_falls_with_its_clock(soctwin):
    slow, fast = (on_gpu(soctwin, "odroid-xu3", "2mm", "--freq", "gpu=" + clock) for clock in ("266MHz", "600MHz"))
    assert slow["rails"]["gpu"]["energy_j"] < 0.8 * fast["rails"]["gpu"]["energy_j"]


def test_more_shader_cores_are_never_slower(soctwin):
    times = [on_gpu(soctwin, "odroid-xu3", "gesummv", "--set", f"platform.devices.gpu.cores={cores}")["time_s"]
             for cores in (2, 4, 6, 8, 12)]
    assert all(more <= 1.01 * fewer for fewer, more in zip(times, times[1:]))


def test_an_interval_is_as_wide_as_the_errors_on_like_cases(soctwin):
    def width(*flags):
        result = soctwin.json("simulate", "exynos5422", *flags)
        (low, high), energies = result["time_interval_s"], result["energy_interval_j"]
        assert low < result["time_s"] < high and energies[0] < result["energy_j"] < energies[1]
        return high / result["time_s"] - 1
    assert width() < 0.15 < 1 < width("--set", "setup=none")
    unknown = soctwin.json("simulate", "--platform", "rock-pi-4", "--workload", "polybench/2mm")
    assert (unknown["time_interval_s"], unknown["energy_interval_j"]) == (None, None)


def test_a_platform_of_format_1_keeps_its_cost_for_each_item(soctwin, write):
    write("old.yaml", "extends: odroid-xu3\ndevices: {big: {uncorrected: {item_cycles: 1000}}}\n")
    write("new.yaml", "extends: odroid-xu3\ndevices: {big: {call_cycles: 1000}}\n")
    old, new, shipped = (soctwin.json("simulate", "--platform", board, "--workload", "polybench/2dconv", "--split",
                                      "big=1")["time_s"] for board in ("old.yaml", "new.yaml", "odroid-xu3"))
    assert old == new > 2 * shipped
