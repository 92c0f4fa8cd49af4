"""Time, energy and temperature of work that is split across a mobile SoC. docs/reference/python.md is the guide."""
from ._core import version as __version__
from .commands import *  # noqa: F401, F403
from .commands import __all__ as _commands
from .errors import Error, InputError, RunError, SoctwinWarning
from .operations import read_table
from .policy_host import Board, ClockSample, Core, CoreState, Device, Governor, Scheduler, Splitter
from .policy_host import ThreadRequest, WorkRequest
from .results import Result
from .simulation import Simulation

__all__ = ["Board", "ClockSample", "Core", "CoreState", "Device", "Error", "Governor", "InputError", "Result",
           "RunError", "Scheduler", "Simulation", "SoctwinWarning", "Splitter", "ThreadRequest", "WorkRequest",
           "__version__", "read_table"]
# A star import must not hide the built-in list.
__all__ += [name for name in _commands if name != "list"]
