from __future__ import annotations

import inspect
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .results import Result


class Error(Exception):
    """Its message is the one that the command prints."""


class InputError(Error, ValueError):
    """Bad input, at which the command exits with 2."""


class RunError(Error, RuntimeError):
    """A run or a check failed, at which the command exits with 1. `result` is what it printed, if anything."""
    result: Result | None = None


class SoctwinWarning(UserWarning):
    """One of the command's warnings."""


def warn(message: str) -> None:
    """As from the caller's line, however deep in the package it arises."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SoctwinWarning, stacklevel=level)
