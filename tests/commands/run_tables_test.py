"""Tables of runs in `calibrate workload` and `compare`. The runs are synthetic, from closed forms."""
import itertools

import pytest

ORIN = "--platform", "jetson-orin-nano"
XU3 = "--platform", "odroid-xu3-cooled"
HEADER = "time_s,frequency_mhz.cpu,frequency_mhz.gpu,frequency_mhz.dram,split.gpu\n"


def grid(cpus, gpus, drams):
    """The host feeds a GPU whose arithmetic overlaps its traffic."""
    def time_s(cpu, gpu, dram):
        return max(20 / cpu, ((30 / gpu) ** 3 + (40 / dram) ** 3) ** (1 / 3))
    return HEADER + "".join(f"{time_s(*row)},{row[0]},{row[1]},{row[2]},1\n"
                            for row in itertools.product(cpus, gpus, drams))


def test_a_demand_inferred_from_the_corners_predicts_the_rest(soctwin, write):
    write("corners.csv", grid((115.2, 1728), (306, 1020), (204, 3199)))
    write("rest.csv", grid((422, 960), (510, 816), (665.6, 2133)))
    soctwin("calibrate", "workload", "corners.csv", *ORIN, "-o", "w.yaml")
    result = soctwin.json("compare", "rest.csv", *ORIN, "--workload", "w.yaml")
    assert result["time"]["mape"] < 0.01 and len(result["runs"]) == 8
    assert result["energy"]["mape"] is None and not result["was_fitted"]
    assert "no prediction" in soctwin("compare", "corners.csv", *ORIN, "--workload", "w.yaml").stdout


@pytest.mark.parametrize("sharpness", [1.5, 10])
def test_the_corners_show_how_far_a_program_overlaps_its_traffic(soctwin, write, sharpness):
    def table(gpus, drams):
        return HEADER + "".join(f"{((30 / gpu) ** sharpness + (90 / dram) ** sharpness) ** (1 / sharpness)},"
                                f"1728,{gpu},{dram},1\n" for gpu in gpus for dram in drams)
    soctwin("calibrate", "workload", write("corners.csv", table((306, 1020), (665.6, 3199))), *ORIN, "-o", "w.yaml")
    result = soctwin.json("compare", write("rest.csv", table((510, 714, 816), (2133,))), *ORIN, "--workload", "w.yaml")
    assert result["time"]["mape"] < 0.025


def test_a_memory_bound_task_on_one_core_stays_flat_above_its_knee(soctwin, write):
    def table(*clocks):
        return "time_s,frequency_mhz.big,split.big,cores.big\n" + "".join(
            f"{((350 / mhz) ** 3 + 1) ** (1 / 3)},{mhz},1,1\n" for mhz in clocks)
    soctwin("calibrate", "workload", write("ends.csv", table(200, 2000)), *XU3, "-o", "w.yaml")
    result = soctwin.json("compare", write("rest.csv", table(400, 800, 1400)), *XU3, "--workload", "w.yaml")
    assert result["time"]["mape"] < 0.02


def test_a_workloads_corrections_meet_its_times_and_powers(soctwin, write):
    write("runs.csv", "workload,time_s,split.big,split.gpu,power_w.gpu,energy_j\n"
                      "syrk,40,1,,,\nsyrk,80,,100%,1.2,\nother,1,1,,,3\n")
    picked = *XU3, "--only-workload", "syrk"
    soctwin("calibrate", "workload", "runs.csv", *picked, "--workload", "polybench/syrk", "-o", "w.yaml")
    result = soctwin.json("compare", "runs.csv", *picked, "--workload", "w.yaml")
    assert [run["simulated_s"] for run in result["runs"]] == pytest.approx([40, 80], rel=0.002)
    assert result["rails"]["gpu"]["mape"] < 0.005


def test_half_the_cores_take_twice_as_long(soctwin, write):
    write("runs.csv", "time_s;split.big;cores.big\n1,5;1;4\n3,0;1;2\n")
    runs = soctwin.json("compare", "runs.csv", *XU3, "--workload", "polybench/2dconv")["runs"]
    assert [run["measured_s"] for run in runs] == [1.5, 3]
    assert runs[1]["simulated_s"] / runs[0]["simulated_s"] == pytest.approx(2, rel=0.005)


@pytest.mark.parametrize("text, words", [
    ("time_s,split.big,freq_mhz.big\n1,1,200\n", "'freq_mhz.big' is none of"),
    ("time_s,split.bog\n1,1\n", "did you mean 'big'"),
    ("time_s,split.big\n1,1\n1,0.5\n", "runs.csv:3: its shares sum to 0.5"),
    ("time_s,split.big,frequency_mhz.big\n1,1,1550\n", "no operating point at 1550 MHz"),
    ("time_s,split.big,cores.big\n1,1,5\n", "from 1 to 4"),
    ("time_s,split.big\n0,1\n", "above 0"),
    ("time_s,split.big,power_w.board\n1,1,2\n", "power_w.board"),
    ("time_s,split.big,workload\n1,1,a\n1,1,b\n", "--only-workload"),
    ("time_s,split.big\n", "no runs")])
def test_a_bad_table_is_refused_and_nothing_is_written(soctwin, write, folder, text, words):
    write("runs.csv", text)
    assert words in soctwin.refusal("compare", "runs.csv", *XU3, "--workload", "polybench/syrk")
    assert words in soctwin.refusal("calibrate", "workload", "runs.csv", *XU3, "-o", "w.yaml")
    assert not (folder / "w.yaml").exists()


def fit_table(soctwin, write, platform, rows, *flags):
    write("own.csv", rows.replace(" / ", "\n") + "\n")
    return soctwin("calibrate", "workload", "own.csv", "--platform", platform, "-o", "own.yaml", *flags).stderr


def intervals_of(soctwin, platform, device, *flags):
    result = soctwin.json("simulate", "--platform", platform, "--workload", "own.yaml", "--split", device + "=1",
                          *flags)
    return [result[key] is not None for key in ("time_interval_s", "energy_interval_j")]


def test_a_fit_that_misses_its_own_times_says_so_and_gives_no_interval(soctwin, write, folder):
    rows = "time_s,split.gpu,frequency_mhz.gpu / 1,1,177 / 10,1,600"
    assert "% in time" in fit_table(soctwin, write, "odroid-xu3", rows, "--workload", "polybench/syrk")
    assert intervals_of(soctwin, "odroid-xu3", "gpu") == [False, False]
    (folder / "own.yaml").rename("first.yaml")
    fit_table(soctwin, write, "odroid-xu3", "time_s,split.big,frequency_mhz.big / 30,1,1000",
              "--workload", "first.yaml")
    assert intervals_of(soctwin, "odroid-xu3", "gpu") == [False, False]
    assert intervals_of(soctwin, "odroid-xu3", "big") == [True, True]


def test_a_fit_that_misses_its_power_keeps_its_times(soctwin, write):
    assert "% in power" in fit_table(soctwin, write, "odroid-xu3", "time_s,split.gpu,energy_j / 10,1,20000")
    assert intervals_of(soctwin, "odroid-xu3", "gpu") == [True, False]


def test_an_idle_rail_counts_by_its_power(soctwin, write):
    rows = "time_s,split.gpu,power_w.gpu,power_w.little / 56.8,1,1.3,0.02"
    assert "in power" not in fit_table(soctwin, write, "odroid-xu3", rows, "--workload", "polybench/syrk")


def test_an_interval_holds_the_runs_that_were_fitted(soctwin, write):
    fit_table(soctwin, write, "odroid-xu3", "time_s,split.gpu / 8.6,1 / 10,1 / 11.6,1")
    low, high = soctwin.json("simulate", "--platform", "odroid-xu3", "--workload", "own.yaml")["time_interval_s"]
    assert low < 8.6 and high > 11.6


def test_a_device_that_must_have_been_faster_keeps_that_bound(soctwin, write):
    flags = "--workload", "polybench/syrk"
    fit_table(soctwin, write, "odroid-xu3", "time_s,split.big,split.gpu / 2,0.6,0.4", *flags)
    errors = soctwin.json("compare", "own.csv", "--platform", "odroid-xu3", "--workload", "own.yaml")
    assert errors["time"]["mape"] < 0.01


def test_a_device_that_the_fit_brings_to_a_tie_is_not_called_measured(soctwin, write):
    rows = " / ".join(f"{1.25 * share * 1400 / mhz},{share},{1 - share:.1f},{mhz}"
                      for share in (0.8, 0.9) for mhz in (600, 1400))
    table = "time_s,split.big,split.gpu,frequency_mhz.big / " + rows
    assert "'gpu' ends early" in fit_table(soctwin, write, "odroid-xu3", table, "--workload", "polybench/gemm")
    alone = soctwin("simulate", "--platform", "odroid-xu3", "--workload", "own.yaml", "--split", "gpu=1")
    assert "measured kernels" not in alone.stdout


def test_a_stand_in_that_is_throttled_below_its_runs_has_no_interval(soctwin, write):
    fit_table(soctwin, write, "odroid-xu3-fanless", "time_s,split.big,frequency_mhz.big / 1.1,1,1600 / 1,1,1800")
    at_1800 = "odroid-xu3-fanless", "big", "--freq", "big=1800MHz"
    assert intervals_of(soctwin, *at_1800) == [True, True]
    assert intervals_of(soctwin, *at_1800, "--set", "workload.iterations=300") == [False, False]


def test_an_inferred_workload_stays_on_the_devices_that_it_ran_on(soctwin, write):
    fit_table(soctwin, write, "odroid-xu3", "time_s,split.gpu / 10,1")
    twin = "--platform", "odroid-xu3", "--workload", "own.yaml"
    assert soctwin.json("simulate", *twin)["time_s"] == pytest.approx(10, rel=0.002)
    assert "not timed on big" in soctwin("simulate", *twin, "--split", "big=0.5").stdout
    assert "not timed on 'big'" in soctwin("compare", write("big.csv", "time_s,split.big\n1,1\n"), *twin).stderr


def test_a_fit_knows_its_runs_by_their_values(soctwin, write):
    fit_table(soctwin, write, "odroid-xu3", "time_s,split.gpu,workload / 1,1,a / 2,1,b", "--only-workload", "a")
    twin = "--platform", "odroid-xu3", "--workload", "own.yaml"
    assert not soctwin.json("compare", "own.csv", *twin, "--only-workload", "b")["was_fitted"]
    assert soctwin.json("compare", write("copy.csv", "split.gpu;time_s\r\n1;1,0\r\n"), *twin)["was_fitted"]


def test_a_fit_knows_its_runs_in_other_columns_and_digits(soctwin, write):
    fit_table(soctwin, write, "odroid-xu3",
              "time_s,split.big,split.gpu,frequency_mhz.big,energy_j / 12.345678,1,0,800,30 / 7.25,0,1,800,20"
              " / 7.251234,0,1,800,20")
    rows = {"12.345678,1,,801,4": True, "12.345677,1,,800,": True, "12.35,1,0,800,": True, "12.3,1,0,800,": True,
            "7.25,,1,,": True, "7.2533,,1,2000,0": True,
            "12.346123,1,,800,": False, "12.4,1,,800,": False, "12.345678,1,,900,": False, "12.345678,1,,800,3": False,
            "7.25,0.5,0.5,800,": False}
    table = write("other.csv", "\n".join(["time_s,split.big,split.gpu,frequency_mhz.big,cores.big", *rows]))
    runs = soctwin.json("compare", table, "--platform", "odroid-xu3", "--workload", "own.yaml")["runs"]
    assert dict(zip(rows, (run["was_fitted"] for run in runs))) == rows


@pytest.mark.parametrize("cores", [3, 6])
def test_a_fit_knows_its_runs_on_an_edited_platform(soctwin, write, cores):
    fit_table(soctwin, write, "odroid-xu3", "time_s,split.big,cores.big / 10,1, / 14,1,3 / 11,1,4")
    rows = ["10,1,", "14,1,3", "11,1,4"][:cores - 1]
    table = write("same.csv", "\n".join(["time_s,split.big,cores.big", *rows]))
    edited = "--platform", "odroid-xu3", "--set", f"platform.devices.big.cores={cores}"
    assert soctwin.json("compare", table, *edited, "--workload", "own.yaml")["was_fitted"]


HIGHER_TOP = "operating_points=[[800 MHz, 1 V], [900 MHz, 1 V], [2 GHz, 1.25 V], [2.2 GHz, 1.3 V]]"


@pytest.mark.parametrize("edit, row", [
    ("cores=6", "10,1,2000,4"),
    (HIGHER_TOP, "10,1,2000,"),
    (HIGHER_TOP, "11,1,2000,")])
def test_a_fit_knows_a_run_whose_former_defaults_are_spelt_out(soctwin, write, edit, row):
    head = "time_s,split.big,frequency_mhz.big,cores.big"
    fit_table(soctwin, write, "odroid-xu3", head + " / 10,1,, / 11,1,2000,")
    edited = "--platform", "odroid-xu3", "--set", "platform.devices.big." + edit
    table = write("same.csv", f"{head}\n{row}\n")
    assert soctwin.json("compare", table, *edited, "--workload", "own.yaml")["was_fitted"]


def test_a_run_of_a_day_is_fitted(soctwin, write):
    assert "misses" not in fit_table(soctwin, write, "jetson-orin-nano", "time_s,split.gpu / 100000,1")


def test_the_hosts_feed_bears_on_the_best_clock_wherever_the_host_waits(soctwin, write):
    write("fed.yaml", "waits: iteration\nlaunches:\n  - {kernel: k, global: [1048576], local: [64], "
                      "feed_cycles: 1400000000, demand: {flops: 2000}}\n")
    twin = "--platform", "odroid-xu3-fanless", "--workload", "fed.yaml", "--split", "gpu=1"
    best = soctwin.json("optimize", *twin, "--objective", "energy")
    assert best["best"]["frequency_mhz"]["gpu"] == 177


def test_a_device_that_never_set_the_time_is_not_fitted(soctwin, write):
    assert "'gpu' ends early" in fit_table(soctwin, write, "odroid-xu3", "time_s,split.big,split.gpu / 10,0.98,0.02")
    assert intervals_of(soctwin, "odroid-xu3", "big") == [True, True]
    assert intervals_of(soctwin, "odroid-xu3", "gpu") == [False, False]


def test_a_jetson_gives_intervals_only_after_a_fit_like_that_of_its_checks(soctwin, write):
    header = "time_s,split.gpu,frequency_mhz.gpu,frequency_mhz.dram / "
    corners = "0.0131,1,306,665.6 / 0.0085,1,1020,665.6 / 0.0114,1,306,3199 / 0.0042,1,1020,3199"
    fit_table(soctwin, write, "jetson-orin-nano", header + corners)
    assert intervals_of(soctwin, "jetson-orin-nano", "gpu") == [True, False]
    for unmeasured in ("dram=204MHz", "cpu=115.2MHz"):
        assert intervals_of(soctwin, "jetson-orin-nano", "gpu", "--freq", unmeasured) == [False, False]
    fit_table(soctwin, write, "jetson-orin-nano", header + " / ".join(4 * ["0.0042,1,1020,3199"]))
    assert intervals_of(soctwin, "jetson-orin-nano", "gpu") == [False, False]
    fit_table(soctwin, write, "jetson-orin-nano", "cores.gpu," + (header + corners).replace(" / ", " / 1,"))
    assert intervals_of(soctwin, "jetson-orin-nano", "gpu") == [False, False]


@pytest.mark.parametrize("dram_w", [0.25, 0.5])
def test_the_dram_rail_counts_in_whichever_row_it_stands(soctwin, write, dram_w):
    rows = f"time_s,split.gpu,frequency_mhz.gpu,power_w.dram / 56.8,1,600, / 56.8,1,600,{dram_w}"
    fit_table(soctwin, write, "odroid-xu3", rows, "--workload", "polybench/syrk")
    errors = soctwin.json("compare", "own.csv", "--platform", "odroid-xu3", "--workload", "own.yaml")
    assert errors["rails"]["dram"]["mape"] < 0.05


def test_a_misnamed_time_is_named(soctwin, write):
    write("own.csv", "time_ms,frequency_mhz.gpu,split.gpu\n11,600,1\n")
    assert "time_s" in soctwin.refusal("compare", "own.csv", "--platform", "odroid-xu3", "--workload", "polybench/syrk")
