"""The command's CSV files as pandas tables."""
from __future__ import annotations

import os
import re
from typing import Union

import pandas

Path = Union[str, "os.PathLike[str]"]

TEXT_COLUMNS = "status", "limit", "shares", "outside_calibration", "cause", "command"
PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "µ": 1e-6, "m": 1e-3, "": 1, "k": 1e3, "M": 1e6, "G": 1e9,
            "Ki": 2**10, "Mi": 2**20, "Gi": 2**30}
# The command reads these in any case, so "mhz" is MHz and "MW" is mW. Units of bytes keep their case.
SPELLINGS = {unit.lower(): unit for unit in (
    "Hz kHz MHz GHz ns us ms s pJ nJ uJ mJ J kJ uW mW W kW uV mV V pF nF F C K K/W mJ/K J/K kJ/K "
    "um mm cm m um2 mm2 cm2 m2").split()}
AMOUNT = re.compile(r"([-+]?[\d.]+(?:[eE][-+]?\d+)?) *([^\d\s.]\S*)")


def read_csv(path: Path, **options: object) -> pandas.DataFrame:
    return pandas.read_csv(path, float_precision="round_trip", keep_default_na=False, na_values=[""], **options)


def read_trace(path: Path) -> pandas.DataFrame:
    return read_csv(path, index_col=0)


def spelling(unit: str) -> str:
    return SPELLINGS.get(unit.lower(), unit)


def scale(unit: str, wanted: str) -> float | None:
    """By which a number in `unit` becomes one in `wanted`. None if they differ by more than a prefix."""
    unit, wanted = spelling(unit), spelling(wanted)
    sizes = [{each.removeprefix(prefix): size for prefix, size in PREFIXES.items() if each.startswith(prefix)}
             for each in (unit, wanted)]
    power = 2 if unit.endswith(("2", "²")) else 1
    return next(((size / sizes[1][base]) ** power for base, size in sizes[0].items() if base and base in sizes[1]),
                None)


def add_numbers(table: pandas.DataFrame, key: str) -> None:
    """An axis with a unit holds text like 2GHz, which cannot be plotted. Its numbers get a column of their own."""
    amounts = [each for each in map(AMOUNT.fullmatch, table[key].astype(str).unique()) if each]
    if len(amounts) < table[key].nunique() or not amounts:
        return
    first = spelling(amounts[0][2])
    unit = "MHz" if first.endswith("Hz") else first
    numbers = {}
    for amount in amounts:
        factor = scale(amount[2], unit)
        if factor is None:
            return
        numbers[amount[0]] = float(f"{float(amount[1]) * factor:.15g}")
    table[f"{key} ({unit})"] = table[key].map(numbers)


def read_sweep(path: Path) -> pandas.DataFrame:
    table = read_csv(path, dtype=dict.fromkeys(TEXT_COLUMNS, str))
    axes = list(table.columns[:table.columns.get_loc("status")])
    for key in [*axes, *table.columns.intersection(TEXT_COLUMNS)]:
        if key in TEXT_COLUMNS or pandas.api.types.infer_dtype(table[key]) == "string":
            # The file guards text that a spreadsheet would take for a formula.
            table[key] = table[key].fillna("").str.replace(r"^'(?=[-=+@'])", "", regex=True)
    for key in axes:
        add_numbers(table, key)
    return table
