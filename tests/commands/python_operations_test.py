"""The Python package's operations, against the command's own output."""
import concurrent.futures
import os
import signal
import subprocess
import sys
import time

import pytest

import soctwin as twin

HOT = {"frequency.big": "2GHz"}


@pytest.mark.parametrize("call, words", [
    (lambda: twin.simulate("exynos5422", set=HOT), "simulate exynos5422 --set frequency.big=2GHz"),
    (lambda: twin.simulate(platform="odroid-xu3", workload="polybench/gemm", split={"big": 0.1, "gpu": 0.9},
                           freq={"big": "1GHz", "gpu": "420MHz"}, no_throttle=True, uncertainty=20, seed=3),
     "simulate --platform odroid-xu3 --workload polybench/gemm --split big=0.1,gpu=0.9 --freq big=1GHz,gpu=420MHz "
     "--no-throttle --uncertainty 20 --seed 3"),
    (lambda: twin.simulate("exynos5422", split="dynamic", devices=["big", "gpu"],
                           set={"throttle": False, "workload.launches.0.local": [8, 8]}),
     "simulate exynos5422 --split dynamic --devices big,gpu --set throttle=false "
     "--set workload.launches.0.local=[8,8]"),
    (lambda: twin.optimize("exynos5422", objective="energy"), "optimize exynos5422 --objective energy"),
    (lambda: twin.governors("exynos5422", try_=["ondemand", "schedutil"]),
     "governors exynos5422 --try ondemand,schedutil"),
    (lambda: twin.platform_show("odroid-xu4"), "platform show odroid-xu4"),
    (lambda: twin.list(), "list")])
def test_a_function_gives_what_its_command_prints(soctwin, call, words):
    assert call() == soctwin.json(*words.split())


def test_every_command_has_its_function(soctwin):
    manual = soctwin("--print-manual").stdout
    commands = [line.split()[2:] for line in manual.splitlines() if line.startswith(".SS")]
    assert len(commands) > 20
    for words in commands:
        assert callable(getattr(twin, "_".join(words).replace("import", "import_", words == ["import"])))


def test_a_table_is_fitted_and_compared(write, folder):
    write("-my runs.csv", "time_s,split.gpu\n10,1\n")
    twin.calibrate_workload(["-my runs.csv"], platform="odroid-xu3", output=folder / "w #1: a.yaml")
    assert twin.compare("-my runs.csv", platform="odroid-xu3", workload=folder / "w #1: a.yaml")["time"]["mape"] < 1e-3
    assert twin.Simulation(platform="odroid-xu3", workload="w #1: a.yaml").finish()["time_s"] == pytest.approx(10, 1e-3)


@pytest.mark.parametrize("output", [None, "sweep.csv", "sweep.h5"])
def test_a_sweep_is_a_table_of_the_commands_numbers(soctwin, output):
    table = twin.sweep("exynos5422", vary={"split.big": [0.5, 0.6], "frequency.big": ["900MHz", "2GHz"]}, output=output)
    printed = soctwin.json("sweep", "exynos5422", "--vary", "split.big=0.5,0.6", "--vary", "frequency.big=900MHz,2GHz")
    assert list(table["energy_j"]) == [row["energy_j"] for row in printed["rows"]]
    assert list(table["split.big"]) == [0.5, 0.5, 0.6, 0.6] and list(table["frequency.big (MHz)"]) == [900, 2000] * 2
    assert table.attrs["result"]["fronts"] == printed["fronts"]
    assert output is None or list(twin.read_table(output)["time_s"]) == list(table["time_s"])


@pytest.mark.parametrize("output", ["sweep.csv", "sweep.h5"])
def test_axes_with_units_get_their_numbers(output):
    latency = "platform.devices.big.launch_latency"
    table = twin.sweep("exynos5422", vary={"ambient": ["-5C"], latency: ["500us", "1ms"], "frequency.big": [1400]},
                       output=output)
    assert table.equals(twin.read_table(output)) and table["ambient"][0].startswith("-5")
    numbers = table[["ambient (C)", latency + " (us)", "frequency.big (MHz)"]]
    assert numbers.values.tolist() == [[-5, 500, 1400], [-5, 1000, 1400]] and list(table["cause"]) == ["", ""]


def test_units_in_another_case_get_their_numbers():
    latency = "platform.devices.big.launch_latency"
    table = twin.sweep("exynos5422", vary={"frequency.big": ["2ghz", "900mhz"], latency: ["500us", "1MS"]})
    assert set(table["frequency.big (MHz)"]) == {2000, 900} and set(table[latency + " (us)"]) == {500, 1000}


def test_the_prefix_of_an_area_is_squared():
    area = "platform.devices.gpu.area"
    table = twin.sweep(platform="a10-7850k", workload="polybench/gemm", vary={area: ["12mm2", "13000000um2"]})
    assert list(table[area + " (mm2)"]) == [12, 13]


def test_a_sweep_that_a_spreadsheet_saved_reads_as_it_was(write):
    table = twin.sweep("exynos5422", vary={"split.big": [0.5, 0.6]}, output="sweep.csv")
    write("saved.csv", table.to_csv(sep=";", decimal=",", index=False))
    assert twin.read_table("saved.csv").equals(table)


@pytest.mark.parametrize("keys", [{"report": ""}, {"report": True}, {"output": []}, {"devices": []}])
def test_a_value_that_means_nothing_is_refused(folder, keys):
    with pytest.raises(twin.InputError, match=next(iter(keys))):
        twin.simulate("exynos5422", **keys)
    assert not list(folder.iterdir())


def test_a_trace_is_a_table_that_holds_the_energy():
    result = twin.simulate("exynos5422", trace=True)
    power_w = result.trace["power big (W)"]
    assert (power_w * power_w.index.to_series().diff()).sum() == pytest.approx(result["rails"]["big"]["energy_j"])


def test_results_draw_themselves():
    drawn = twin.simulate("exynos5422")._repr_html_()
    assert "<iframe" in drawn and "<script" not in drawn and "polybench/syrk" in drawn
    assert "missed_deadlines" in twin.governors(platform="odroid-xu3", workload="apps/camera")._repr_html_()
    assert twin.list()._repr_html_() is None


def test_bad_input_raises_the_commands_message(soctwin):
    message = soctwin.refusal("simulate", "exynos5422", "--set", "frequency.big=1550MHz").strip()
    for call in twin.simulate, twin.Simulation:
        with pytest.raises(twin.InputError) as raised:
            call("exynos5422", set={"frequency.big": "1550MHz"})
        assert "error: " + str(raised.value) == message


def test_a_board_that_overheats_is_a_result_with_a_warning():
    with pytest.warns(twin.SoctwinWarning, match="runaway") as caught:
        result = twin.simulate("exynos5422", set={**HOT, "workload.iterations": 3000}, no_throttle=True)
    assert (result["status"], result["time_s"], caught[0].filename) == ("runaway", None, __file__)


def test_a_failed_check_keeps_its_result():
    with pytest.raises(twin.RunError, match="limits") as raised:
        twin.sweep(platform="odroid-xu3", workload="apps/camera", vary={"frequency.big": ["200MHz"]}, max_misses=0)
    assert raised.value.result["points"] == 1


def test_threads_sweep_and_step_at_once():
    def work(share):
        swept = twin.sweep("exynos5422", vary={"split.big": [share, 1]}, jobs=2)["time_s"][0]
        run = twin.Simulation("exynos5422", split={"big": share})
        while not run.advance(0.05)["done"]:
            pass
        return swept, run.finish()["time_s"]
    shares = [0.1 * each for each in range(1, 9)]
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        times = list(pool.map(work, shares))
    assert times == [(twin.simulate("exynos5422", split={"big": share})["time_s"],) * 2 for share in shares]


@pytest.mark.parametrize("call", [
    "soctwin.sweep('exynos5422', vary={'split.big': '0:1:0.000002'}, output='out.csv')",
    "soctwin.Simulation('exynos5422', set={'workload.iterations': 2e6, 'time_limit': '2e6 s'}).finish()",
    "soctwin.simulate('exynos5422', governor={'big': 'stuck.py'})",
    "soctwin.Simulation('exynos5422', governor={'big': 'stuck.py'}, split='balanced')"])
def test_ctrl_c_ends_long_work_and_leaves_nothing_running(folder, write, call):
    write("stuck.py", "class G:\n period_s = 1\n def __init__(self, _): pass\n"
                      " def choose(self, _):\n  while True: pass")
    code = f"import pandas, soctwin\nprint(flush=True)\ntry: {call}\nexcept KeyboardInterrupt: print('interrupted')"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, start_new_session=True) as python:
        python.stdout.readline()
        time.sleep(1)
        python.send_signal(signal.SIGINT)
        assert python.communicate(timeout=20)[0] == b"interrupted\n"
    assert not (folder / "out.csv").exists()
    for _ in range(100):
        states = subprocess.run(["ps", "-o", "stat=", "-s", str(python.pid)], capture_output=True).stdout.split()
        if all(state.startswith(b"Z") for state in states):
            return
        time.sleep(0.1)
    os.killpg(python.pid, signal.SIGKILL)
    pytest.fail("a worker outlived the interrupt")


def test_long_work_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr(twin.program, "LOG_PERIOD_S", 0)
    twin.sweep("exynos5422", vary={"split.big": "0:1:0.01"})
    assert "of 101 points" in capsys.readouterr().err
