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

MEGAHERTZ = {"Hz": 1e-6, "kHz": 1e-3, "MHz": 1, "GHz": 1e3}


def perform(command: Sequence[str], options: Sequence[Option]) -> Result:
    prints_yaml = any(option.name == "--yaml" and option.value for option in options)
    with contextlib.closing(Loans()) as loans:
        outcome = program.run([*command, *words_of(options, loans), *([] if prints_yaml else ["--json"])])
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
    if isinstance(given, (str, os.PathLike)):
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
            return error.result
        if trace:
            result.trace = read_table(trace_file)
            result._page = page_file.read_text(encoding="utf-8")
        return result


def sweep(command: Sequence[str], options: list[Option]) -> pandas.DataFrame:
    # Without pandas, fail before the work and not after it.
    import pandas  # noqa: F401
    given = {option.name: option.value for option in options}
    if given["--resume"] and given["--output"] is None:
        raise InputError("resume needs the output of the sweep that was stopped; add it")
    with tempfile.TemporaryDirectory() as folder:
        table_file = file_for("--output", options, pathlib.Path(folder, "sweep.csv"))
        result = perform(command, options)
        table = read_table(table_file)
    for axis in result["axes"]:
        if axis["numeric"] and axis["unit"]:
            add_numbers(table, axis["key"], axis["unit"])
    table.attrs["result"] = SharedResult(result)
    return table


def add_numbers(table: pandas.DataFrame, key: str, unit: str) -> None:
    """An axis with a unit holds text like 2GHz, which cannot be plotted. Its numbers get a column of their own."""
    parts = table[key].astype(str).str.extract(r"^\s*([-+]?[\d.]+(?:[eE][-+]?\d+)?)\s*(.*?)\s*$")
    numbers, units = parts[0].astype(float), parts[1].replace("", unit)
    if units.isin(MEGAHERTZ).all():
        table[f"{key} (MHz)"] = numbers * units.map(MEGAHERTZ)
    elif (units == unit).all():
        table[f"{key} ({unit})"] = numbers


class SharedResult(Result):
    """pandas would otherwise copy all of it at every operation on its table."""

    def __deepcopy__(self, memo: Any) -> SharedResult:
        return self


def read_table(path: str | os.PathLike[str]) -> pandas.DataFrame:
    """A sweep's output, with a row for each point. Or a trace, a capture or a log, with a row for each time."""
    import pandas

    def read_csv(file: str | os.PathLike[str]) -> pandas.DataFrame:
        return pandas.read_csv(file, float_precision="round_trip", keep_default_na=False, na_values=[""])

    if os.fspath(path).lower().endswith(".csv") and os.path.isfile(path):
        with open(path, "rb") as file:
            if b",status,time_s,energy_j," in file.readline():
                return read_csv(path)
    with tempfile.TemporaryDirectory() as folder:
        exported = pathlib.Path(folder, "table.csv")
        perform(["export"], [Option("TRACE", path), Option("--output", exported)])
        table = read_csv(exported)
    return table.set_index("time (s)") if "time (s)" in table else table
