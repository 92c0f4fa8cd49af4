"""write_commands.py PROGRAM OUTPUT: writes a typed function for each of the program's commands."""
from __future__ import annotations

import json
import keyword
import pathlib
import subprocess
import sys
import textwrap
from typing import Any

HEAD = '''"""A function for each command. The build writes this file from the program's own list of them."""
from __future__ import annotations

from typing import TYPE_CHECKING

from . import operations
from .arguments import Option, Value
from .results import Result

if TYPE_CHECKING:
    import pandas
'''


def identifier(name: str) -> str:
    name = name.strip("-").lower().replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


def parameter(option: dict[str, Any]) -> str:
    if option["is_flag"]:
        return identifier(option["name"]) + ": bool = False"
    return identifier(option["name"]) + (": Value" if option["is_required"] else ": Value | None = None")


def function(name: str, command: dict[str, Any]) -> str:
    options = [each for each in command["options"] if each["name"] != "--json"]
    named = [parameter(each) for each in options if each["name"].startswith("-")]
    notes = [f"{identifier(each['name'])}: {each['help']}" for each in options]
    call, more, result = "perform", "", "Result"
    if name == "simulate":
        call, more = name, ", trace"
        named.append("trace: bool = False")
        notes.append("trace: Keep the trace in the result, as a pandas table")
    elif name == "sweep":
        call, result = name, "pandas.DataFrame"
    parameters = [parameter(each) for each in options if not each["name"].startswith("-")] + ["*"][:len(named)] + named
    lines = [f"def {name}(", *(f"    {each}," for each in parameters), f") -> {result}:"]
    text = "\n".join([command["summary"] + ".", "", *notes]).replace("\\", "\\\\")
    lines += [textwrap.indent(f'"""{text}\n"""', "    "), f"    return operations.{call}({command['words']!r}, ["]
    lines += [f"        Option({each['name']!r}, {identifier(each['name'])}, {each['is_flag']}, {each['repeats']}),"
              for each in options]
    return "\n".join([*lines, f"    ]{more})"])


def main() -> None:
    listed = json.loads(subprocess.check_output([sys.argv[1], "--print-commands"]))
    commands = {identifier("_".join(each["words"])): each for each in listed}
    parts = [f"{HEAD}\n__all__ = {list(commands)!r}", *(function(name, each) for name, each in commands.items())]
    pathlib.Path(sys.argv[2]).write_text("\n\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
