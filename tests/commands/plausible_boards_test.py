"""What any sound twin of these boards must show."""
import re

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


def peak_c(soctwin, board, *flags):
    result = soctwin.json("simulate", "exynos5422", "--platform", board, "--no-throttle", "--freq", "big=1400MHz",
                          *flags)
    return max(sensor["peak_c"] for sensor in result["sensors"].values())


@pytest.mark.parametrize("board", ["odroid-xu3", "odroid-xu4"])
def test_a_stock_board_settles_cooler_than_a_fanless_one(soctwin, board):
    long_run = "--set", "workload.iterations=3000"
    assert peak_c(soctwin, board, *long_run) < peak_c(soctwin, "odroid-xu3-fanless", *long_run) - 10


def test_an_idle_xu4_with_its_fan_on_is_as_warm_as_measured(soctwin):
    def idle_c(level):
        result = soctwin.json("simulate", "--platform", "odroid-xu4", "--workload", "polybench/2mm", "--split", "gpu=1",
                              "--freq", "big=200MHz", "--set", "workload.sizes.n=32", "--set", "workload.iterations=1",
                              "--set", f"platform.thermal.fan_level={level}")
        return result["sensors"]["big1"]["peak_c"]
    # V. Sudheesh measured 30 to 36 C, in a room that was not logged, and 3 K or more above that with the fan off.
    assert 30 <= idle_c(3) <= 36 and idle_c(0) > idle_c(3) + 3


@pytest.mark.parametrize("board", ["odroid-xu3", "odroid-xu4"])
def test_a_board_in_a_hot_room_idles_with_its_fan_on(soctwin, board):
    assert soctwin.json("simulate", "--platform", board, "--workload", "polybench/syrk", "--split", "big=1", "--set",
                        "ambient=50C")["status"] == "ok"


@pytest.mark.parametrize("board, links", [("odroid-xu3", "{fan: null}"),
                                          ("odroid-xu4", "{board-air: {resistance: 7 K/W}}"),
                                          ("odroid-xu3", "{board-air: {resistance: [6.2 K/W, 3 K/W]}}")])
def test_a_fan_that_is_removed_or_replaced_takes_its_trips_with_it(soctwin, write, board, links):
    write("own.yaml", f"extends: {board}\nthermal: {{links: {links}}}\n")
    longer = "--set", "workload.iterations=300"
    assert peak_c(soctwin, "own.yaml", *longer) > peak_c(soctwin, board, *longer) + 10


def test_a_fan_is_removed_from_the_command_line_as_from_a_file(soctwin, write):
    write("own.yaml", "extends: odroid-xu3\nthermal: {links: {fan: null}}\n")
    assert peak_c(soctwin, "odroid-xu3", "--set", "platform.thermal.links.fan=null") == peak_c(soctwin, "own.yaml")


def test_a_second_fan_with_as_many_levels_turns_with_the_first(soctwin, write):
    write("own.yaml", "extends: odroid-xu4\nthermal:\n  links:\n"
                      "    extra: {between: [package, ambient], resistance: [1000 K/W, 6 K/W, 5 K/W, 4 K/W]}\n")
    longer = "--set", "workload.iterations=3000"
    assert peak_c(soctwin, "own.yaml", *longer) < peak_c(soctwin, "odroid-xu4", *longer) - 3


def test_a_queue_replaces_an_inherited_curve(soctwin, write):
    write("curve.yaml", "extends: odroid-xu3\ndevices: {dram: {curve: [[10%, 9]]}}\n")
    write("back.yaml", "extends: curve.yaml\ndevices: {dram: {queueing: 0}}\n")
    curve, back = (on_gpu(soctwin, board, "corr")["time_s"] for board in ("curve.yaml", "back.yaml"))
    assert back < on_gpu(soctwin, "odroid-xu3", "corr")["time_s"] < curve


@pytest.mark.parametrize("board", XU3S)
def test_the_cores_of_the_a15_have_like_paths_to_the_die(soctwin, board):
    text = soctwin("platform", "show", board, "--yaml").stdout
    found = [float(re.search(rf"big{core}-die:.*?resistance:.*?([\d.]+) K/W", text, re.S)[1]) for core in range(4)]
    assert max(found) < 3 * min(found)


def test_a_format_that_holds_the_fan_says_so_and_can_release_it(soctwin, write):
    rows = "".join(f"{second}\t1\t5\t0.1\t0.1\t70\n" for second in range(300))
    write("log.csv", "time\tusage_c0\tw_big\tw_little\tw_gpu\ttemp4\n" + rows)
    write("turning.yaml", "extends: blanco-rails\nfan: null\n")
    words = "compare", "log.csv", "--platform", "odroid-xu3"
    assert "fan: null" in soctwin(*words).stderr
    held, turning = (soctwin.json(*words, *flags)["sensors"]["big0"]["simulated_mean_c"]
                     for flags in ([], ["--format", "turning.yaml"]))
    assert held > turning + 10


def test_each_plane_of_3dconv_is_enqueued_by_itself(soctwin):
    def time_s(sliced):
        return on_gpu(soctwin, "odroid-xu3", "3dconv", "--set", "setup=none", "--set", "workload.iterations=1",
                      "--set", f"workload.launches.0.sliced={sliced}")["time_s"]
    assert time_s("true") - time_s("false") == pytest.approx(255 * 233e-6)
