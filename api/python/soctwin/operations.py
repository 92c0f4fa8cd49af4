"""What the functions in commands.py do."""
from __future__ import annotations

import contextlib
import json
import os
import pathlib
import tempfile
from typing import TYPE_CHECKING, Any, Sequence

from . import program
from .arguments import Option, words_of
from .errors import InputError, RunError, warn
from .policies import Loans
from .results import Result

if TYPE_CHECKING:
    import pandas


def perform(command: Sequence[str], options: Sequence[Option]) -> Result:
    prints_yaml = any(option.name == "--yaml" and option.value for option in options)
    with contextlib.closing(Loans()) as loans:
        words = words_of(options, loans)
        if loans.names and "--resume" in words:
            raise InputError("resume cannot tell whether a class has changed since; save the policy in a .py file")
        outcome = program.run([*command, *words, *([] if prints_yaml else ["--json"])])
        cause = loans.failure()
    if outcome.status == 2:
        raise InputError(outcome.error) from cause
    result = None
    if outcome.output and outcome.status in (0, 1):
        result = Result({"yaml": outcome.output} if prints_yaml else json.loads(outcome.output))
    if outcome.status == 0 and result is not None:
        return result
    error = RunError(outcome.error)
    error.result = result
    raise error from cause


def file_for(name: str, options: list[Option], otherwise: pathlib.Path) -> pathlib.Path:
    """The file that an option names, which becomes `otherwise` if the caller named none."""
    index = [option.name for option in options].index(name)
    given = options[index].value
    if isinstance(given, (str, os.PathLike)) and given:
        return pathlib.Path(given)
    if given is not None:
        raise InputError(f"{name[2:]}: {given!r} is no file's name; give text or a path")
    options[index] = Option(name, otherwise)
    return otherwise


def simulate(command: Sequence[str], options: list[Option], trace: bool) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        if trace:
            trace_file = file_for("--output", options, pathlib.Path(folder, "run.h5"))
            page_file = file_for("--report", options, pathlib.Path(folder, "run.html"))
        try:
            result = perform(command, options)
        except RunError as error:
            # A board that overheats is an answer, which `status` gives.
            if error.result is None or error.result["status"] == "ok":
                raise
            warn(str(error))
            result = error.result
        if trace:
            result.trace = read_table(trace_file) if result["status"] == "ok" else None
            result._page = page_file.read_text(encoding="utf-8")
        return result


def sweep(command: Sequence[str], options: list[Option]) -> pandas.DataFrame:
    # Without pandas, fail before the work and not after it.
    from . import tables
    given = {option.name: option.value for option in options}
    if given["--resume"] and given["--output"] is None:
        raise InputError("resume needs the output of the sweep that was stopped; add it")
    with tempfile.TemporaryDirectory() as folder:
        table_file = file_for("--output", options, pathlib.Path(folder, "sweep.csv"))
        result = perform(command, options)
        table = tables.read_sweep(table_file) if table_file.suffix == ".csv" else read_table(table_file)
    table.attrs["result"] = SharedResult(result)
    return table


class SharedResult(Result):
    """pandas would otherwise copy all of it at every operation on its table."""

    def __deepcopy__(self, memo: Any) -> SharedResult:
        return self


def read_table(path: str | os.PathLike[str]) -> pandas.DataFrame:
    """A sweep's output, with a row for each point. Or a trace, a capture or a log, with a row for each time."""
    from . import tables
    with tempfile.TemporaryDirectory() as folder:
        exported = pathlib.Path(folder, "table.csv")
        # The program knows all the forms in which people save these files.
        written = perform(["export"], [Option("TRACE", path), Option("--output", exported)])
        return tables.read_sweep(exported) if "points" in written else tables.read_trace(exported)
