"""Programs of threads, schedulers and sustained load, as a user meets them."""
import csv
import sys

import pytest

import soctwin as twin

SERIAL = "programs:\n  a: {cpus: [big], phases: [{cycles: 2e10}]}\n  b: {cpus: [big], phases: [{cycles: 2e10}]}\n"
XU3 = "--platform", "odroid-xu3"
LAST_CORE = """
class LastCore:
    def __init__(self, cores, name=0):
        self.core = [core.name for core in cores].index(f"big{name:.0f}")

    def place(self, request):
        return self.core
"""


def test_two_serial_programs_take_as_long_as_one(soctwin, write):
    result = soctwin.json("simulate", *XU3, "--workload", write("w.yaml", SERIAL))
    assert result["time_s"] == pytest.approx(10)
    assert result["programs"]["b"]["time_s"] == pytest.approx(10)
    assert result["programs"]["b"]["migrations"] == 0


def test_a_scheduler_in_python_places_the_threads(soctwin, write):
    write("s.py", LAST_CORE)
    words = "simulate", *XU3, "--workload", write("w.yaml", SERIAL), "--set", "cpu_scheduler=s.py"
    result = soctwin.json(*words, "--set", "tunables.cpu_scheduler.name=3", "-o", "run.h5")
    assert result["time_s"] == pytest.approx(20)
    assert twin.read_table("run.h5")["utilization big3 (fraction)"].dropna().iloc[1:].min() == pytest.approx(1)
    defined = {}
    exec(LAST_CORE, defined)
    run = twin.Simulation(platform="odroid-xu3", workload="w.yaml", set={"cpu_scheduler": defined["LastCore"]})
    assert run.finish()["time_s"] == pytest.approx(20)
    assert "big0, which is offline" in soctwin(*words, "--set", "offline=[big0]", status=1).stderr


def test_governors_compares_schedulers_and_a_plug_in(soctwin, write):
    light = write("w.yaml", "programs: {a: {threads: 2, rate: 100 Hz, repeat: 500, phases: [{cycles: 1e6}]}}")
    plugin = soctwin.path.with_name("packing_scheduler.so")
    rows = soctwin.json("governors", *XU3, "--workload", light, "--schedulers", f"cfs,eas,{plugin}")["governors"]
    cfs, eas, packing = (row["energy_j"] for row in rows)
    # Only CFS leaves the threads on the A15s.
    assert packing == pytest.approx(eas, rel=0.02)
    assert cfs > 1.1 * eas


def test_the_phone_slows_down_to_hold_its_skin_limit(soctwin):
    result = soctwin.json("simulate", "phone", "--duration", "30min")
    assert (result["status"], result["time_s"], result.get("exceeded_limits")) == ("ok", 1800, None)
    assert result["sustained"]["first_hz"] == pytest.approx(60, rel=1e-3)
    assert result["sustained"]["last_hz"] < 55
    assert result["sensors"]["skin"]["peak_c"] == pytest.approx(43, abs=0.5)
    assert result["limit"]["kind"] == "throttling"
    assert soctwin.json("simulate", "phone")["limit"]["kind"] == "arrivals"


def test_a_room_too_hot_for_the_skin_limit_is_reported(soctwin):
    assert "Too hot" in soctwin("simulate", "phone", "--duration", "15min", "--set", "ambient=42C").stdout


def test_the_sustained_rate_is_a_column_and_an_objective(soctwin):
    soctwin("sweep", "exynos5422", "--duration", "1min", "--vary", "frequency.big=900MHz,1400MHz", "-o", "s.csv")
    with open("s.csv") as file:
        slow, fast = (float(row["sustained_last_hz"]) for row in csv.DictReader(file))
    alone = soctwin.json("simulate", "exynos5422", "--duration", "1min", "--freq", "big=900MHz")
    assert slow == alone["sustained"]["last_hz"] < fast
    words = "optimize", "exynos5422", "--duration", "1min", "--objective", "sustained"
    free = soctwin.json(*words)["result"]
    cool = soctwin.json(*words, "--max-temperature", "gpu=58C")["result"]
    assert cool["sensors"]["gpu"]["peak_c"] <= 58 < cool["sensors"]["big1"]["peak_c"]
    assert cool["sustained"]["last_hz"] < free["sustained"]["last_hz"] >= fast
    assert "did you mean 'gpu'" in soctwin.refusal(*words, "--max-temperature", "gpv=58C")


def test_a_search_with_a_duration_is_as_good_as_a_grid(soctwin):
    words = "exynos5422", "--duration", "1min"
    best = soctwin.json("optimize", *words, "--objective", "sustained", "--max-temperature", "gpu=57C")["result"]
    runs = [soctwin.json("simulate", *words, "--split", "balanced", "--freq", f"big={big}MHz,gpu={gpu}MHz")
            for big in range(400, 1300, 100) for gpu in (266, 350, 420, 480, 543, 600)]
    by_grid = max(run["sustained"]["last_hz"] for run in runs if run["sensors"]["gpu"]["peak_c"] <= 57)
    assert best["sustained"]["last_hz"] >= 0.99 * by_grid


def test_a_search_sets_the_clocks_of_threads_and_keeps_a_rate(soctwin, write):
    beside = write("w.yaml", "extends: polybench/gemm\nprograms: {a: {cpus: [big], phases: [{instructions: 1e11}]}}")
    best = soctwin.json("optimize", *XU3, "--workload", beside, "--objective", "energy", "--devices", "gpu")["best"]
    assert best["frequency_mhz"]["big"] < 1500
    words = "phone", "--duration", "3s", "--objective", "energy", "--deadline", "17ms"
    result = soctwin.json("optimize", *words)["result"]
    assert result["cpu_scheduler"] == "eas"
    assert result["sustained"]["last_hz"] >= 1 / 0.017


def test_a_cluster_that_turns_eas_off_is_named(soctwin):
    assert "'mid' has no schedutil" in soctwin("simulate", "phone", "--governor", "mid=performance").stderr


def test_classify_ranks_by_the_time_of_an_iteration(soctwin):
    result = soctwin.json("classify", "exynos5422", "--duration", "1min")
    rates = [split["sustained"]["mean_hz"] for split in result["splits"]]
    assert result["corun_indicator"] == pytest.approx(max(rates[0], rates[-1]) / max(rates))


@pytest.mark.parametrize("program, words", [
    ("{cpus: [big7], phases: [{cycles: 1}]}", "unknown cluster or core 'big7'"),
    ("{phases: [{instructions: 1, ipc: {bug: 1}}]}", "did you mean 'big'"),
    ("{phases: [{instructions: 1, cycles: 1}]}", "not both"),
    ("{phases: [{barrier: true}]}", "no phase works or sleeps"),
    ("{uclamp: {min: 512}, phases: [{cycles: 1}]}", "write 50 %"),
    ("{after: a, phases: [{cycles: 1}]}", "waits for itself"),
    ("{threads: 1000, repeat: 1e6, phases: [{cycles: 1}]}", "the limit is 1e+08")])
def test_a_bad_program_is_refused_with_its_place(soctwin, write, program, words):
    message = soctwin.refusal("simulate", *XU3, "--workload", write("w.yaml", f"programs:\n  a: {program}\n"))
    assert words in message and "w.yaml:2:" in message


RECORDED = """
import hashlib, threading, time

def work(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        hashlib.pbkdf2_hmac("sha256", b"", b"", 20000)

threads = [threading.Thread(target=work, args=(each,)) for each in (0.6, 0.6, 1.2)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
"""


def test_a_recorded_program_keeps_its_threads_and_their_work(soctwin, bridge, write):
    bridge("record", "-o", "app", "--", sys.executable, "-B", write("app.py", RECORDED))
    running = {}
    with open("app/threads.csv") as file:
        for row in csv.DictReader(file):
            running[row["thread"]] = running.get(row["thread"], 0) + float(row["running_s"])
    assert sorted(running.values())[-3:] == pytest.approx([0.6, 0.6, 1.2], abs=0.15)
    bridge("probe", "--write-platform", "here.yaml")
    result = soctwin.json("simulate", "--platform", "here.yaml", "--workload", "app/workload.yaml")
    longest = sorted(sum(each["running_s"].values()) for each in result["programs"].values())[-3:]
    # The clock may be another than the one that it ran at, so only the proportions are known.
    assert [each / longest[-1] for each in longest] == pytest.approx([0.5, 0.5, 1], abs=0.15)
