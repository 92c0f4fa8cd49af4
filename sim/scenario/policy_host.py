"""What a governor, splitter or scheduler in Python is given, and the loop that answers the simulator for it.

The simulator holds this file's text, and runs it as a program for a policy's file. So it uses only the standard
library. Each message is a line of JSON. The simulator sends `make`, `ask` or `drop`. The first two are answered with a
`value` or an `error`, and before that a policy may send any number of `call`s, which are answered likewise.
"""
from __future__ import annotations

import importlib.machinery
import importlib.util
import json
import numbers
import operator
import os
import pathlib
import select
import signal
import socket
import sys
import threading
import traceback
from typing import Any, Callable, Mapping, NamedTuple, Protocol

State = dict[str, Any]
Maker = Callable[..., Any]


class PolicyError(ValueError):
    """A policy broke the rules of its interface."""


def frequency_text(frequency: str | float) -> str:
    return frequency if isinstance(frequency, str) else f"{float(frequency)!r} MHz"


class Connection:
    def __init__(self, link: socket.socket) -> None:
        self.link = link
        self.lines = link.makefile("rb")

    def send(self, message: Mapping[str, Any]) -> None:
        self.link.sendall(json.dumps(message, allow_nan=False).encode() + b"\n")

    def receive(self) -> Any:
        line = self.lines.readline()
        if not line:
            raise ConnectionError("the simulator has ended")
        return json.loads(line)


class Board:
    """The whole board, with the functions of a Simulation. It can be used only during the call that it came with."""

    def __init__(self, connection: Connection | None) -> None:
        self._connection = connection

    def state(self) -> State:
        state: State = self._call("state")
        return state

    def frequencies_mhz(self, device: str) -> list[float]:
        return list(self._call("frequencies_mhz", str(device)))

    def fan_levels(self) -> int:
        return int(self._call("fan_levels"))

    def set_frequency(self, device: str, frequency: str | float) -> None:
        self._call("set_frequency", str(device), frequency_text(frequency))

    def set_split(self, shares: Mapping[str, float]) -> None:
        self._call("set_split", {str(device): float(share) for device, share in shares.items()})

    def set_fan_level(self, level: int) -> None:
        if level < 0:
            raise PolicyError(f"set_fan_level: there is no level {level}; the lowest is 0")
        self._call("set_fan_level", operator.index(level))

    def _call(self, name: str, *arguments: object) -> Any:
        if self._connection is None:
            raise PolicyError("this board came with an earlier call; use that of the present sample or request")
        self._connection.send({"call": name, "arguments": arguments})
        reply = self._connection.receive()
        if "error" in reply:
            raise PolicyError(reply["error"])
        return reply["value"]


class ClockSample(NamedTuple):
    """What one clock did since the last sample. `point` and `highest` are indices into the frequencies."""
    time_s: float
    elapsed_s: float
    load: float
    executing: float
    point: int
    highest: int
    hottest_c: float | None
    board: Board


class Device(NamedTuple):
    name: str
    is_gpu: bool
    cores: int


class WorkRequest(NamedTuple):
    """A device is free, and the launch has work-groups left. `device` is an index into the devices."""
    time_s: float
    kernel: str
    device: int
    groups: int
    groups_left: int
    last_groups: int
    last_duration_s: float
    board: Board


class Core(NamedTuple):
    """`capacity` is what it does at its top clock, as a share of what the fastest core does."""
    name: str
    cluster: str
    capacity: float


class CoreState(NamedTuple):
    """A core at one moment, without the thread that is being placed."""
    is_allowed: bool
    threads: int
    utilization: float
    capacity: float


class ThreadRequest(NamedTuple):
    """A thread needs a core. `core` is the index of the one that it runs on or last ran on, or None when it starts."""
    time_s: float
    program: str
    thread: int
    core: int | None
    is_running: bool
    utilization: float
    uclamp_min: float
    uclamp_max: float
    weight: float
    cores: list[CoreState]
    board: Board


class Governor(Protocol):
    """Each run makes one for each clock, as Yours(frequencies_mhz, **tunables)."""
    period_s: float

    def choose(self, sample: ClockSample) -> int:
        """The index of the frequency to run at."""


class Splitter(Protocol):
    """Each run makes one, as Yours(devices, **tunables)."""

    def take(self, request: WorkRequest) -> int:
        """How many work-groups the device gets. With 0 it sits out the rest of this launch."""


class Scheduler(Protocol):
    """Each run makes one, as Yours(cores, **tunables). With a `period_s`, runnable threads are placed that often."""

    def place(self, request: ThreadRequest) -> int:
        """The index of the core to run on, which must be allowed."""


METHODS = {"governor": "choose", "splitter": "take", "scheduler": "place"}
SUBJECTS: dict[str, Callable[[Any], Any]] = {"governor": float, "splitter": Device._make, "scheduler": Core._make}


class Policy:
    """One of the user's objects, whose answers it checks."""

    def __init__(self, make: Maker, request: Mapping[str, Any]) -> None:
        self.name: str = request["name"]
        self.kind: str = request["make"]
        self.points = len(request["subject"])
        subject = [SUBJECTS[self.kind](each) for each in request["subject"]]
        tunables = {name: int(value) if value.is_integer() else value for name, value in request["tunables"].items()}
        self.made = make(subject, **tunables)
        if not hasattr(self.made, METHODS[self.kind]):
            raise PolicyError(f"a {self.kind} needs the method {METHODS[self.kind]}(); add it")

    def period_s(self) -> float:
        period: Any = getattr(self.made, "period_s", None if self.kind == "governor" else 0)
        period = period() if callable(period) else period
        if not isinstance(period, numbers.Real) or not 0 <= float(period) < float("inf"):
            raise PolicyError(f"its period_s is {period!r}; state the seconds between samples, like period_s = 0.02")
        return float(period)

    def answer(self, question: list[Any], board: Board) -> int:
        if self.kind == "splitter":
            groups = self.made.take(WorkRequest._make([*question, board]))
            if not isinstance(groups, numbers.Integral) or groups < 0:
                raise PolicyError(f"take() returned {groups!r}; return a whole number of work-groups, 0 or more")
            return min(int(groups), sys.maxsize)
        if self.kind == "scheduler":
            core = self.made.place(ThreadRequest._make([*question[:-1], [*map(CoreState._make, question[-1])], board]))
            if not isinstance(core, numbers.Integral) or not 0 <= int(core) < self.points:
                raise PolicyError(f"place() returned {core!r}; return the index of a core, from 0 to {self.points - 1}")
            return int(core)
        point = self.made.choose(ClockSample._make([*question, board]))
        # A step past either end stays at that end, but a frequency must not pass for an index.
        if not isinstance(point, numbers.Integral) or not -self.points <= int(point) < 2 * self.points:
            raise PolicyError(f"choose() returned {point!r}; return the index of a frequency, from 0 to "
                              f"{self.points - 1}")
        return max(int(point), 0)


def describe(error: BaseException, where: str) -> str:
    """One line, which names the innermost place in the file in which the policy was entered."""
    own_file = describe.__code__.co_filename
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if frame.filename != own_file and not frame.filename.startswith("<frozen")]
    inner = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f"{inner[-1].filename}:{inner[-1].lineno}" if inner else where
    return f"{place}: {error}" if isinstance(error, PolicyError) else f"{place}: {type(error).__name__}: {error}"


class Source(Protocol):
    """Where the policies come from."""

    def maker(self, request: Mapping[str, Any]) -> Maker:
        ...

    def report(self, name: str, error: BaseException) -> str:
        """Hears of a failure, and gives its message."""


def serve(link: socket.socket, source: Source) -> None:
    """Until the simulator ends."""
    connection = Connection(link)
    policies: dict[int, Policy] = {}

    def perform(request: Mapping[str, Any]) -> Any:
        if "make" in request:
            policy = Policy(source.maker(request), request)
            made = {"id": id(policy), "period_s": policy.period_s()}
            policies[id(policy)] = policy
            return made
        board = Board(connection)
        try:
            return policies[request["id"]].answer(request["ask"], board)
        finally:
            board._connection = None

    try:
        while True:
            request = connection.receive()
            if "drop" in request:
                del policies[request["drop"]]
                continue
            try:
                reply = {"value": perform(request)}
            except BaseException as error:  # The simulator waits for an answer even to sys.exit().
                name = request["name"] if "make" in request else policies[request["id"]].name
                reply = {"error": source.report(name, error)}
            connection.send(reply)
    except ConnectionError:
        connection.lines.close()
        link.close()


class PolicyFile:
    def __init__(self, path: pathlib.Path) -> None:
        self.path = path
        self.classes: list[type] | None = None

    def maker(self, request: Mapping[str, Any]) -> Maker:
        if self.classes is None:
            self.classes = self.load()
        kind = request["make"]
        found = [each for each in self.classes if hasattr(each, METHODS[kind])]
        found = [each for each in found if not any(each in other.__mro__[1:] for other in found)]
        if len(found) != 1:
            names = ", ".join(each.__name__ for each in found) or "none"
            raise PolicyError(f"a {kind}'s file must define one class with the method {METHODS[kind]}(), and it has "
                              f"{names}")
        return found[0]

    def report(self, name: str, error: BaseException) -> str:
        return describe(error, str(self.path))

    def load(self) -> list[type]:
        loader = importlib.machinery.SourceFileLoader("soctwin_policy", str(self.path))
        spec = importlib.util.spec_from_file_location("soctwin_policy", self.path, loader=loader)
        assert spec is not None
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        sys.path.insert(0, str(self.path.parent))
        loader.exec_module(module)
        own = (each for each in vars(module).values() if isinstance(each, type) and each.__module__ == spec.name)
        return list(dict.fromkeys(own))


def end_if_stuck(link: socket.socket, has_ended: threading.Event) -> None:
    """A policy that never returns must not outlive the simulator."""
    hang_up = select.poll()
    hang_up.register(link, select.POLLRDHUP)
    hang_up.poll()
    if not has_ended.wait(1):
        os._exit(1)


def main() -> None:
    # Ctrl-C may be meant for other work of the simulator's process, so this one ends only when that hangs up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    link = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    has_ended = threading.Event()
    threading.Thread(target=end_if_stuck, args=[link.dup(), has_ended], daemon=True).start()
    serve(link, PolicyFile(pathlib.Path(sys.argv[1])))
    has_ended.set()


if __name__ == "__main__":
    main()
