"""Simulation, the learning environment, and the tutorials that use them."""
import pathlib
import random
import re
import subprocess
import sys

import pytest

import soctwin as twin
from soctwin.environment import Environment

ROOT = pathlib.Path(__file__).resolve().parents[2]
CAMERA = {"platform": "odroid-xu3", "workload": "apps/camera"}


def test_interleaved_steps_of_any_length_change_no_result():
    cases = [{"scenario": "exynos5422", "freq": "big=2GHz", "split": "balanced"},
             {**CAMERA, "governor": {"big": "schedutil"}},
             {"scenario": "exynos5422", "split": "big=0.3", "set": ["ambient=30C"], "no_throttle": True}]
    runs = [twin.Simulation(**case) for case in cases]
    lengths = random.Random(1)
    while not all([run.advance(lengths.choice([0, 1e-4, 0.01, 0.37, 1.5]))["done"] for run in runs]):
        pass
    assert [run.finish() for run in runs] == [twin.simulate(**case) for case in cases]


def test_steering_at_the_start_is_the_same_as_a_setting():
    run = twin.Simulation(platform="odroid-xu3", workload="polybench/gemm", split={"gpu": 1})
    run.set_frequency("gpu", 420)
    run.set_split({"big": 0.1})
    run.set_fan_level(3)
    state = run.advance(0.1)
    assert (state["time_s"], state["frequency_mhz"]["gpu"], state["fan_level"]) == (0.1, 420, 3)
    assert run.finish()["time_s"] == twin.simulate(platform="odroid-xu3", workload="polybench/gemm", split={"big": 0.1},
                                                   freq={"gpu": "420MHz"})["time_s"]


def test_a_steered_run_claims_no_interval():
    run = twin.Simulation("exynos5422")
    run.set_ambient_c(55)
    result = run.finish()
    assert result["time_interval_s"] is None and "ambient" in str(result["trust"]["outside"])


def test_a_fork_or_an_exit_beside_a_stepping_thread_is_safe():
    code = """if True:
        import os, threading, time, soctwin
        run = soctwin.Simulation("exynos5422", set={"workload.iterations": 2e6, "time_limit": "2e6 s"})
        threading.Thread(target=run.finish, daemon=True).start()
        for _ in range(5):
            time.sleep(0.02)
            if os.fork() == 0:
                print(soctwin.Simulation("exynos5422").finish()["status"], flush=True)
                os._exit(0)
            os.wait()"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == 5 * "ok\n"


@pytest.mark.parametrize("steer, words", [
    (lambda run: run.advance(-1), "0 or more"), (lambda run: run.advance(float("nan")), "0 or more"),
    (lambda run: run.set_frequency("big", 1.4), "operating point"), (lambda run: run.set_frequency("bog", 1400), "big"),
    (lambda run: run.set_split({"big": 2}), "set_split"), (lambda run: run.set_fan_level(-1), "no level"),
    (lambda run: run.set_fan_level(1), "no fan")])
def test_bad_steering_is_refused_and_the_run_goes_on(steer, words):
    run = twin.Simulation("exynos5422")
    with pytest.raises(twin.InputError, match=words):
        steer(run)
    assert run.finish() == twin.simulate("exynos5422")


def test_the_state_counts_frames_that_wait(write):
    write("late.yaml", "applications:\n  a: {frames: 9, rate: 1 Hz, deadline: 3 s, "
                       "tasks: {t: {host_cycles: 3.5e9, on: little}}}\n")
    # Each frame takes 2.5 s. The second arrived at 1 s and ended at 5 s, and the third arrived at 2 s.
    state = twin.Simulation(platform="odroid-xu3", workload="late.yaml").advance(5.5)["applications"]["a"]
    assert state == pytest.approx({"frames": 9, "arrived": 6, "finished": 2, "missed_deadlines": 1, "period_s": 1,
                                   "deadline_s": 3, "last_latency_s": 4, "oldest_age_s": 3.5})


def episode(environment, seed):
    observation, info = environment.reset(seed=seed)
    steps = [(observation.tolist(), 0)]
    done = False
    while not done:
        observation, reward, done, _, _ = environment.step([len(steps) % 19, 6])
        steps.append((observation.tolist(), reward))
    return info["workload"], info["ambient_c"], steps


def test_episodes_follow_their_seed_and_their_rewards_sum_to_the_runs_cost():
    environment = Environment(platform="odroid-xu3-fanless", workloads=["polybench/gemm", "polybench/2mm"],
                              ambients_c=(20, 35), clocks=["big", "gpu"], step_s=0.5, set="start=40C")
    episodes = [episode(environment, seed) for seed in (0, 1, 2, 3, 4, 5, 0)]
    assert episodes[0] == episodes[-1]
    assert len({each[0] for each in episodes}) == 2 and len({each[1] for each in episodes}) == 6
    result = environment.simulation.finish()
    assert -sum(reward for _, reward in episodes[-1][2]) == pytest.approx(result["energy_j"] + 5 * result["time_s"])


def test_an_environment_refuses_what_is_no_action():
    environment = Environment("exynos5422", max_steps=1)
    environment.reset()
    for action in 1400, -1, 0.5, [1, 2]:
        with pytest.raises(twin.InputError, match="0 to 18 for big"):
            environment.step(action)
    assert environment.step(3)[2:4] == (False, True)
    with pytest.raises(twin.InputError, match="reset"):
        environment.step(3)


@pytest.mark.parametrize("script", ["compare_governors.py", "learn_governor.py"])
def test_a_tutorial_prints_what_the_manual_shows(folder, script):
    printed = subprocess.check_output([sys.executable, "-B", ROOT / "examples/python" / script], text=True)
    assert len(printed.splitlines()) >= 5 and printed in (ROOT / "docs/tutorials/python-governors.md").read_text()
    assert script == "learn_governor.py" or (folder / "governors.png").read_bytes().startswith(b"\x89PNG")


def test_the_manuals_code_runs():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/reference/python.md").read_text(), re.S)
    assert len(blocks) >= 4
    exec("".join(blocks), {})
