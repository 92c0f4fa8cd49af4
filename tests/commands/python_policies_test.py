"""Governors and splitters in Python, as files and as classes."""
import copy
import functools
import os
import signal
import time

import pytest

import soctwin as twin

HOT = "exynos5422", "--freq", "big=2GHz"
FIXED = """
class Fixed:
    period_s = 1e-3

    def __init__(self, frequencies_mhz, mhz=1000):
        print("made")
        self.point = frequencies_mhz.index(mhz)

    def choose(self, sample):
        return self.point
"""
defined = {}
exec(FIXED, defined)
Fixed = defined["Fixed"]


class Halves:
    def __init__(self, devices):
        self.devices = devices

    def take(self, request):
        return request.groups // 2 if self.devices[request.device].is_gpu else request.groups // 2 + request.groups % 2


def held_at(mhz):
    return twin.simulate("exynos5422", freq={"big": f"{mhz}MHz"})["time_s"]


def test_a_file_governs_simulate_sweep_and_governors(soctwin, write):
    write("gov.py", FIXED)
    simulated = soctwin.json("simulate", *HOT, "--governor", "big=gov.py")
    assert simulated["time_s"] == pytest.approx(held_at(1000), rel=1e-4)
    swept = soctwin.json("sweep", *HOT, "--governor", "big=gov.py", "-j2",
                         "--vary", "tunables.big.plugin.mhz=600,800,1000")
    assert [row["time_s"] for row in swept["rows"]] == pytest.approx(list(map(held_at, (600, 800, 1000))), rel=1e-4)
    tried = soctwin.json("governors", *HOT, "--on", "big", "--try", "performance,gov.py")
    assert tried["governors"][1]["time_s"] == simulated["time_s"]


def test_a_class_does_as_its_file_does(write):
    write("gov.py", FIXED)
    slower = functools.partial(Fixed, mhz=800)
    by_file = twin.simulate("exynos5422", governor={"big": "gov.py"})
    assert twin.simulate("exynos5422", governor={"big": Fixed}) == by_file
    for each in Fixed, "gov.py":
        assert twin.Simulation("exynos5422", governor={"big": each}).finish() == by_file
    table = twin.sweep("exynos5422", vary={"governor.big": [Fixed, slower]}, jobs=2)
    assert list(table["governor.big"]) == ["python:Fixed", "python:Fixed-2"]
    assert list(table["time_s"]) == [by_file["time_s"], pytest.approx(held_at(800), rel=1e-4)]
    assert twin.governors("exynos5422", on="big", try_=[Fixed])["governors"][0]["time_s"] == by_file["time_s"]


def test_a_splitter_deals_the_work(soctwin, write):
    write("split.py", "class S:\n def __init__(self, devices): pass\n def take(self, r): return r.groups // 2\n")
    half = twin.simulate("exynos5422", split={"big": 0.5})["devices"]["big"]["work_groups"]
    assert soctwin.json("simulate", "exynos5422", "--split", "split.py")["devices"]["big"]["work_groups"] == half
    assert twin.simulate("exynos5422", split=Halves)["devices"]["big"]["work_groups"] == half


def test_a_policy_sees_and_steers_what_a_stepped_run_does():
    scenario = {"platform": "odroid-xu3", "workload": "polybench/gemm", "split": {"big": 0.2}}
    seen = []

    def steer(board):
        seen.append(board.state())
        board.set_frequency("gpu", board.frequencies_mhz("gpu")[2])
        board.set_fan_level(board.fan_levels() - 1)
        board.set_split({"gpu": 1})

    class Steers:
        period_s = 1.2345

        def __init__(self, frequencies_mhz):
            pass

        def choose(self, sample):
            if sample.time_s < 2:
                steer(sample.board)
            return 0

    governed = twin.simulate(**scenario, governor={"little": Steers})
    run = twin.Simulation(**scenario, freq={"little": "200MHz"})
    run.advance(1.2345)
    steer(run)
    assert seen[0].pop("requested_mhz") == seen[1].pop("requested_mhz") and seen[0] == seen[1]
    assert governed["time_s"] == run.finish()["time_s"]


def test_an_edited_file_is_read_again(write):
    def time_s(text):
        write("gov.py", text)
        return twin.Simulation("exynos5422", governor={"big": "gov.py"}).finish()["time_s"]
    assert time_s(FIXED) < time_s(FIXED.replace("1000", "600"))


def test_what_a_policy_writes_is_whole(soctwin, write, folder):
    write("gov.py", "log = open('log.txt', 'w')\n" + FIXED.replace("return self", "log.write('x'); return self"))
    result = soctwin.json("simulate", *HOT, "--governor", "big=gov.py")
    assert len((folder / "log.txt").read_text()) == int(result["time_s"] / 1e-3)


@pytest.mark.parametrize("old, new, status, words", [
    ("return self.point", "return 1 / 0", 1, "gov.py:10: ZeroDivisionError"),
    ("return self.point", "return 1400", 1, "returned 1400; return the index"),
    ("return self.point", "pass", 1, "returned None"),
    ("return self.point", "sample.board.set_frequency('gpu', 1)", 1, "gov.py:10: set_frequency"),
    ("return self.point", "raise SystemExit(3)", 1, "SystemExit"),
    ("return self.point", "import os; os._exit(0)", 1, "has ended"),
    ("class Fixed:", "class Fixed", 2, "SyntaxError"),
    ("class Fixed:", "import nothing_at_all\nclass Fixed:", 2, "gov.py:2: ModuleNotFoundError"),
    ("def choose", "def pick", 2, "one class with the method choose()"),
    ("period_s = 1e-3", "period = 1e-3", 2, "like period_s = 0.02"),
    ("period_s = 1e-3", "period_s = 0", 2, "must be from")])
def test_a_faulty_file_is_named_with_its_fault(soctwin, write, old, new, status, words):
    write("gov.py", FIXED.replace(old, new))
    assert words in soctwin("simulate", *HOT, "--governor", "big=gov.py", status=status).stderr


def test_an_unknown_tunable_or_file_is_refused(soctwin, write, monkeypatch):
    monkeypatch.delenv("SOCTWIN_POLICIES", raising=False)
    write("gov.py", FIXED)
    assert "'mzh'" in soctwin.refusal("simulate", *HOT, "--governor", "big=gov.py",
                                      "--set", "tunables.big.plugin.mzh=1")
    assert "gone.py" in soctwin.refusal("simulate", *HOT, "--governor", "big=gone.py")
    assert ".py file" in soctwin.refusal("simulate", *HOT, "--governor", "big=python:Fixed")


@pytest.mark.parametrize("run", [twin.simulate, lambda *words, **keys: twin.Simulation(*words, **keys).finish()])
def test_a_classs_own_exception_is_the_cause(run):
    class Fails(Fixed):
        def choose(self, sample):
            raise KeyError("mine")
    with pytest.raises(twin.RunError, match="KeyError") as raised:
        run("exynos5422", governor={"big": Fails})
    assert isinstance(raised.value.__cause__, KeyError)


def test_what_would_hang_or_leak_between_runs_is_refused():
    class Nests(Fixed):
        def choose(self, sample):
            return twin.Simulation("exynos5422")
    with pytest.raises(twin.RunError, match="through its sample's board"):
        twin.Simulation("exynos5422", governor={"big": Nests}).advance(1)
    with pytest.raises(twin.InputError, match="give the class Fixed"):
        twin.simulate("exynos5422", governor={"big": Fixed([1000])})
    with pytest.raises(twin.InputError, match="has changed"):
        twin.sweep("exynos5422", governor={"big": Fixed}, vary={"ambient": [20]}, output="out.csv", resume=True)
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(twin.Simulation("exynos5422"))


def test_a_forked_run_cannot_reach_its_parents_policy():
    run = twin.Simulation("exynos5422", governor={"big": Fixed})
    run.advance(1)
    if os.fork() == 0:
        try:
            run.finish()
        except twin.RunError as error:
            del run
            os._exit(0 if "forked" in str(error) else 1)
        finally:
            os._exit(1)
    assert os.wait()[1] == 0
    assert run.finish() == twin.simulate("exynos5422", governor={"big": Fixed})


def test_an_interrupt_pauses_a_run_whose_policy_answers():
    class Interrupts(Fixed):
        period_s = 0.1

        def choose(self, sample):
            if sample.time_s == 0.1:
                os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.15 if sample.time_s < 1 else 0)
            return self.point
    run = twin.Simulation("exynos5422", governor={"big": Interrupts})
    with pytest.raises(KeyboardInterrupt):
        run.finish()
    assert run.state()["time_s"] == 1 and run.finish()["status"] == "ok"


def test_what_a_policy_sets_is_not_chosen_by_a_study(soctwin, write):
    write("gov.py", FIXED.replace("1e-3", "0.1").replace(
        "return self.point", "sample.board.set_split({'gpu': 1}); sample.board.set_frequency('gpu', 600); return 0"))
    governed = "exynos5422", "--governor", "big=gov.py"
    for command in "optimize", "classify":
        assert "a policy sets" in soctwin.refusal(command, *governed)
    assert "a policy sets 'split'" in soctwin("sweep", *governed, "--vary", "split.big=0.2,0.5", status=1).stderr
    shared = "--platform", "exynos5422", "--workload", "polybench/syrk", "--vary", "frequency.gpu2=177MHz"
    assert "'frequency.gpu'" in soctwin("sweep", *governed[1:], *shared, status=1).stderr
    # At 177 MHz this would take three times the limit.
    slow = "--freq", "gpu=177MHz", "--split", "gpu=1", "--set", "time_limit=70s"
    assert soctwin.json("simulate", *governed, *slow)["status"] == "ok"
