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


def intervals_of(soctwin, platform, device):
    result = soctwin.json("simulate", "--platform", platform, "--workload", "own.yaml", "--split", device + "=1")
    return [result[key] is not None for key in ("time_interval_s", "energy_interval_j")]


@pytest.mark.parametrize("rows, quantity", [("time_s,split.gpu,frequency_mhz.gpu / 1,1,177 / 10,1,600", "time"),
                                            ("time_s,split.gpu,energy_j / 10,1,20000", "power")])
def test_a_fit_that_misses_its_own_runs_says_so_and_gives_no_interval(soctwin, write, rows, quantity):
    assert f"% in {quantity}" in fit_table(soctwin, write, "odroid-xu3", rows)
    assert intervals_of(soctwin, "odroid-xu3", "gpu") == [False, False]


def test_a_device_that_never_set_the_time_is_not_fitted(soctwin, write):
    assert "'gpu' ends early" in fit_table(soctwin, write, "odroid-xu3", "time_s,split.big,split.gpu / 10,0.98,0.02")
    assert intervals_of(soctwin, "odroid-xu3", "big") == [True, True]
    assert intervals_of(soctwin, "odroid-xu3", "gpu") == [False, False]


def test_a_jetson_gives_intervals_only_after_a_fit_like_that_of_its_checks(soctwin, write):
    header = "time_s,split.gpu,frequency_mhz.gpu,frequency_mhz.dram / "
    corners = "0.0131,1,306,665.6 / 0.0085,1,1020,665.6 / 0.0114,1,306,3199 / 0.0042,1,1020,3199"
    fit_table(soctwin, write, "jetson-orin-nano", header + corners)
    assert intervals_of(soctwin, "jetson-orin-nano", "gpu") == [True, False]
    fit_table(soctwin, write, "jetson-orin-nano", header + "0.0042,1,1020,3199")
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
