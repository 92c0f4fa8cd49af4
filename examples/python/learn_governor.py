"""Learns a table of clocks for the camera application by Q-learning, and compares it with simpler governors."""
from typing import Any

import numpy

import soctwin
from soctwin.environment import Environment, Observation

SCENARIO: dict[str, Any] = {"platform": "odroid-xu3", "workload": "apps/camera"}
POINTS = [4, 6, 8, 10, 12, 14, 18]  # Indices of the A15's clocks, from 600 to 2000 MHz.
EPISODES, RATE, DISCOUNT = 600, 0.05, 0.5
TEST_AMBIENTS_C = 15, 40  # Training never meets these.

# One step is one frame. The default reward is minus the joules, with 1 J for a late frame and 5 W for time.
environment = Environment(**SCENARIO, clocks="big", step_s=1 / 30, ambients_c=(20, 35))
latency, gpu_load = (environment.observation_names.index(name) for name in ("latency", "load.gpu"))


def situation(observation: Observation) -> tuple[int, int]:
    """How near the last frame came to its deadline, and how busy the GPU is."""
    return int(numpy.digitize(observation[latency], [0.6, 0.8, 1])), int(observation[gpu_load] > 0.5)


def train(seed: int) -> Any:
    random = numpy.random.default_rng(seed)
    values = numpy.zeros((4, 2, len(POINTS)))
    for episode in range(EPISODES):
        now = situation(environment.reset(seed=seed if episode == 0 else None)[0])
        explores = max(0.02, 1 - 2 * episode / EPISODES)
        done = False
        while not done:
            choice = random.integers(len(POINTS)) if random.random() < explores else values[now].argmax()
            observation, reward, done, _, _ = environment.step(POINTS[choice])
            after = situation(observation)
            values[now][choice] += RATE * (reward + DISCOUNT * values[after].max() - values[now][choice])
            now = after
    return values


def run(values: Any, ambient_c: float) -> soctwin.Result:
    observation, _ = environment.reset(options={"ambient_c": ambient_c})
    done = False
    while not done:
        observation, _, done, _, _ = environment.step(POINTS[values[situation(observation)].argmax()])
    return environment.simulation.finish()


def score(results: list[soctwin.Result]) -> tuple[float, float, float]:
    """The mean cost, which is minus the reward, and the mean energy and late frames."""
    time_s, energy_j, late = numpy.mean(
        [(each["time_s"], each["energy_j"], each["applications"]["camera"]["missed_deadlines"]) for each in results], 0)
    return 5 * time_s + energy_j + late, energy_j, late


def simulated(**settings: Any) -> tuple[float, float, float]:
    return score([soctwin.simulate(**SCENARIO, **settings, set={"ambient": f"{each} C"}) for each in TEST_AMBIENTS_C])


learnt = train(seed=1)
scores = {"learnt": score([run(learnt, ambient_c) for ambient_c in TEST_AMBIENTS_C])}
scores.update({name: simulated(governor={"big": name}) for name in ("performance", "ondemand", "schedutil")})
fixed = {mhz: simulated(freq={"big": f"{mhz} MHz"}) for mhz in environment.frequencies_mhz["big"]}
best_mhz = min(fixed, key=lambda mhz: fixed[mhz])
scores[f"{best_mhz:.0f} MHz, in hindsight"] = fixed[best_mhz]
for name, (cost, energy_j, late) in sorted(scores.items(), key=lambda item: item[1]):
    print(f"{name:24} cost {cost:5.1f} {energy_j:6.1f} J {late:5.1f} late")
