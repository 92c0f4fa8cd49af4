"""Clock control as a task for reinforcement learning. With Gymnasium installed it is one of its environments."""
from __future__ import annotations

import os
from typing import Any, Callable, Sequence

import numpy
import numpy.typing

from .errors import InputError
from .policy_host import State
from .simulation import Simulation, by_key

try:
    import gymnasium
except ModuleNotFoundError:
    gymnasium = None

Observation = numpy.typing.NDArray[numpy.float32]
_Base: Any = gymnasium.Env if gymnasium else object


def missed_deadlines(state: State) -> int:
    return sum(each["missed_deadlines"] for each in state["applications"].values())


def cost_reward(time_w: float = 5, miss_j: float = 1, failure_j: float = 1000) -> Callable[[State, State], float]:
    """Minus a step's cost in joules: its energy, `time_w` for each second, `miss_j` for each late frame, and
    `failure_j` if the run is stopped, which would otherwise be the cheapest way to end."""
    def reward(before: State, after: State) -> float:
        if None in after["energy_j"].values():
            raise InputError("the platform states no power for a rail; state it, or give a reward of your own")
        energy_j = sum(after["energy_j"].values()) - sum(before["energy_j"].values())
        return -float(energy_j + time_w * (after["time_s"] - before["time_s"])
                      + miss_j * (missed_deadlines(after) - missed_deadlines(before))
                      + failure_j * (after["done"] and after["status"] != "ok"))
    return reward


def observe(before: State, after: State) -> dict[str, float]:
    """What a governor could read after a step. Power and load are means over the step."""
    elapsed_s = after["time_s"] - before["time_s"]

    def means(total: str, present: str) -> dict[str, float]:
        return {name: (value - before[total][name]) / elapsed_s if elapsed_s > 0 else after[present][name]
                for name, value in after[total].items() if value is not None}

    parts = {"sensors": after["sensors"], "frequency_mhz": after["frequency_mhz"],
             "power_w": means("energy_j", "power_w"), "load": means("load_s", "load")}
    seen = {f"{part}.{name}": value for part, values in parts.items() for name, value in values.items()}
    timed = [each for each in after["applications"].values() if each["deadline_s"]]
    seen["missed_deadlines"] = missed_deadlines(after) - missed_deadlines(before)
    seen["latency"] = max(((each["last_latency_s"] or 0) / each["deadline_s"] for each in timed), default=0)
    return seen


class Environment(_Base):  # type: ignore[misc]
    """An episode is one run. Each draws one of `workloads`, and an ambient between the two `ambients_c`.

    An action is the index of an operating point: one for a device's name in `clocks`, and one each for a list of names.
    `observation_names` says what the observation holds. `settings` go to Simulation.
    """

    def __init__(self, scenario: str | os.PathLike[str] | None = None, *, clocks: str | Sequence[str] = "big",
                 workloads: Sequence[str | os.PathLike[str]] = (), ambients_c: tuple[float, float] | None = None,
                 step_s: float = 0.1, max_steps: int | None = None,
                 reward: Callable[[State, State], float] = cost_reward(), **settings: Any) -> None:
        if not step_s > 0:
            raise InputError(f"step_s is {step_s}; give a time above 0")
        if workloads and "workload" in settings:
            raise InputError("workloads and workload both say what runs; keep one")
        if ambients_c is not None and numpy.shape(ambients_c) != (2,):
            raise InputError(f"ambients_c is {ambients_c!r}; give the lowest and the highest, like (20, 35)")
        if ambients_c is not None and "ambient" in dict(by_key(settings.get("set"))):
            raise InputError("ambients_c and set both give the ambient; keep one")
        if max_steps is not None and max_steps < 1:
            raise InputError(f"max_steps is {max_steps}; give 1 or more, or None")
        if settings.pop("render_mode", None) is not None:
            raise InputError("an environment draws nothing; leave render_mode out")
        self.scenario, self.settings = scenario, settings
        self.workloads: Sequence[str | os.PathLike[str]] = [workloads] if isinstance(workloads, str) else workloads
        self.ambients_c, self.step_s, self.max_steps, self.reward = ambients_c, step_s, max_steps, reward
        self.np_random = numpy.random.default_rng()
        # Each workload is tried now, so that a bad one does not end a long training.
        for workload in self.workloads or (None,):
            self.simulation = self._start(workload, None)
        self.frequencies_mhz = {device: self.simulation.frequencies_mhz(device)
                                for device in ([clocks] if isinstance(clocks, str) else clocks)}
        self._state = self.simulation.state()
        self.observation_names = list(observe(self._state, self._state))
        self._steps: int | None = None
        if gymnasium:
            counts = [len(each) for each in self.frequencies_mhz.values()]
            spaces = gymnasium.spaces
            self.action_space = spaces.Discrete(counts[0]) if isinstance(clocks, str) else spaces.MultiDiscrete(counts)
            self.observation_space = spaces.Box(-273, 1e9, (len(self.observation_names),), numpy.float32)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """`options` may fix this episode's "workload" and "ambient_c". The info holds both, and the "state"."""
        if gymnasium:
            super().reset(seed=seed)
        elif seed is not None:
            self.np_random = numpy.random.default_rng(seed)
        drawn: dict[str, Any] = {
            "workload": self.workloads[self.np_random.integers(len(self.workloads))] if self.workloads else None,
            "ambient_c": float(self.np_random.uniform(*self.ambients_c)) if self.ambients_c is not None else None}
        if unknown := set(options or {}) - set(drawn):
            raise InputError(f"reset has no option {unknown.pop()!r}; it has workload and ambient_c")
        drawn.update(options or {})
        self.simulation = self._start(drawn["workload"], drawn["ambient_c"])
        self._state = self.simulation.state()
        self._steps = 0
        return self._observation(self._state), {**drawn, "state": self._state}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The observation, the reward, whether the run is done, whether `max_steps` cut it short, and the info."""
        if self._steps is None:
            raise InputError("no episode is running; call reset() first")
        points = numpy.ravel(action).tolist()
        counts = [len(each) for each in self.frequencies_mhz.values()]
        if len(points) != len(counts) or any(point not in range(count) for point, count in zip(points, counts)):
            wanted = ", ".join(f"0 to {len(each) - 1} for {device}" for device, each in self.frequencies_mhz.items())
            raise InputError(f"{action!r} is no action; give the index of an operating point: {wanted}")
        for point, (device, frequencies_mhz) in zip(points, self.frequencies_mhz.items()):
            self.simulation.set_frequency(device, frequencies_mhz[int(point)])
        before, self._state = self._state, self.simulation.advance(self.step_s)
        is_done = self._state["done"]
        is_cut = not is_done and self._steps + 1 == self.max_steps
        self._steps = None if is_done or is_cut else self._steps + 1
        return self._observation(before), self.reward(before, self._state), is_done, is_cut, {"state": self._state}

    def _start(self, workload: str | os.PathLike[str] | None, ambient_c: float | None) -> Simulation:
        settings = {**self.settings, **({} if workload is None else {"workload": workload})}
        if ambient_c is not None:
            settings["set"] = {**dict(by_key(settings.get("set"))), "ambient": f"{ambient_c} C"}
        return Simulation(self.scenario, **settings)

    def _observation(self, before: State) -> Observation:
        return numpy.array(list(observe(before, self._state).values()), numpy.float32)
