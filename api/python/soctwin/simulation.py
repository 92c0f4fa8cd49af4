from __future__ import annotations

import json
import math
import operator
import os
import sys
import weakref
from typing import Any, Iterable, Mapping, NoReturn

from . import _core
from .arguments import Value, plain, setting, with_unit
from .errors import Error, InputError, warn
from .policies import Loans
from .policy_host import State, frequency_text
from .program import PREFIX
from .results import Result

_bundle = PREFIX / "share" / "soctwin"
_core.set_bundle(str(_bundle) if _bundle.is_dir() else "")


def by_device(key: str, value: Any) -> dict[str, Any]:
    """From a dict, or from one text or several like "big=2GHz,gpu=600MHz"."""
    if isinstance(value, Mapping):
        return dict(value)
    texts = value if isinstance(value, (list, tuple)) else [value]
    pairs = [pair.partition("=") for text in texts for pair in str(text).split(",")]
    if not all(device and text for device, _, text in pairs):
        raise InputError(f"{key}: {value!r} is not DEVICE=VALUE; write it like {{'big': ...}}")
    return {device.strip(): text.strip() for device, _, text in pairs}


def by_key(settings: str | Iterable[str] | Mapping[str, Any] | None) -> list[tuple[str, Any]]:
    """From any form that `set` takes."""
    if isinstance(settings, Mapping):
        return list(settings.items())
    pairs = [text.partition("=") for text in ([settings] if isinstance(settings, str) else settings or [])]
    if not all(sign for _, sign, _ in pairs):
        raise InputError(f"set: {settings!r} is not KEY=VALUE; write it like {{'ambient': '30C'}}")
    return [(key, text) for key, _, text in pairs]


class Simulation:
    """A run that you advance, read and steer. Steps change no result, and any number of runs may be alive at once.

    It takes a scenario as `simulate` does.
    """

    def __init__(self, scenario: str | os.PathLike[str] | None = None, *,
                 platform: str | os.PathLike[str] | None = None, workload: str | os.PathLike[str] | None = None,
                 split: Value | None = None, devices: str | Iterable[str] | None = None,
                 freq: Value | None = None, governor: Value | None = None, duration: str | float | None = None,
                 no_throttle: bool = False, set: str | Iterable[str] | Mapping[str, Any] | None = None) -> None:
        self._loans = Loans()
        weakref.finalize(self, self._loans.close)
        keys = {"platform": platform, "workload": workload,
                "split": by_device("split", split) if isinstance(split, str) and "=" in split else split,
                "devices": devices.split(",") if isinstance(devices, str) else devices,
                "duration": duration, "throttle": False if no_throttle else None}
        for key, values in ("frequency", freq), ("governor", governor):
            keys.update({f"{key}.{device}": value for device, value in by_device(key, values or {}).items()})
        settings = [f"{key}={json.dumps(with_unit(key, plain(value, self._loans)), ensure_ascii=False)}"
                    for key, value in keys.items() if value is not None]
        settings += [setting(key, value, self._loans) for key, value in by_key(set)]
        os.environ.setdefault("SOCTWIN_PYTHON", sys.executable)
        try:
            self._run = _core.Run(os.fspath(scenario or ""), settings)
        except Error as error:
            raise error from self._loans.failure()
        for message in self._run.warnings():
            warn(message)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Simulation cannot be copied or pickled; make a new one, and repeat the steps")

    def advance(self, seconds: float) -> State:
        """Runs on for that many simulated seconds, or until the run is done, and gives its state."""
        try:
            return self._run.advance(seconds)
        except Error as error:
            raise error from self._loans.failure()

    def state(self) -> State:
        return self.advance(0)

    def finish(self) -> Result:
        """Runs on until it is done, and gives what `simulate` would."""
        self.advance(math.inf)
        return Result(json.loads(self._run.result_text()))

    def frequencies_mhz(self, device: str) -> list[float]:
        """The device's operating points, the slowest first."""
        return self._run.frequencies_mhz(device)

    def fan_levels(self) -> int:
        """1 without a fan."""
        return self._run.fan_levels()

    def set_frequency(self, device: str, frequency: str | float) -> None:
        """An operating point, like "1400MHz" or 1400. Under a governor that follows the load, its ceiling."""
        self._run.set_frequency(device, frequency_text(frequency))

    def set_split(self, shares: Mapping[str, float]) -> None:
        """Shares by device, for the launches that have not started."""
        self._run.set_split(dict(shares))

    def set_fan_level(self, level: int) -> None:
        """The level at which the fan runs unless a trip asks for more."""
        if level < 0:
            raise InputError(f"set_fan_level: there is no level {level}; the lowest is 0")
        self._run.set_fan_level(operator.index(level))

    def set_ambient_c(self, ambient_c: float) -> None:
        self._run.set_ambient_c(ambient_c)
