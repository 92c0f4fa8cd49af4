"""Python's values as the words of the command line."""
from __future__ import annotations

import json
import numbers
import os
import reprlib
from typing import Any, Callable, Iterable, Mapping, NamedTuple, Union

from .errors import InputError
from .policies import Loans
from .policy_host import METHODS, frequency_text

#: What an option takes: its text as typed, a number, a path, a policy's class, or a list or a mapping of such.
Value = Union[str, float, "os.PathLike[str]", Callable[..., Any], Mapping[str, Any], Iterable[Any]]


class Option(NamedTuple):
    """`name` is "--output", or in capitals that of a positional argument."""
    name: str
    value: Value | None
    is_flag: bool = False
    repeats: bool = False


def plain(value: Any, loans: Loans) -> Any:
    """With nothing in it that JSON lacks."""
    if hasattr(value, "columns"):
        raise InputError("a table is no setting; save it, and give the file's name")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, (str, numbers.Real)):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): plain(each, loans) for key, each in value.items()}
    if callable(value) or any(hasattr(value, method) for method in METHODS.values()):
        return loans.name_of(value)
    if isinstance(value, Iterable) and not isinstance(value, (bytes, set, frozenset)):
        return [plain(each, loans) for each in value]
    raise InputError(f"{value!r} is no setting; give text, a number, a path, a list or a dict")


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def with_unit(key: str, value: Any) -> Any:
    """A clock that is a bare number is in MHz, as in a state."""
    if isinstance(value, list):
        return [with_unit(key, each) for each in value]
    return frequency_text(value) if key.startswith("frequency.") and isinstance(value, (int, float)) else value


def setting(key: str, value: Any, loans: Loans) -> str:
    """As --set takes it. A string is read as it would be there, but a path stays whole."""
    made = with_unit(key, plain(value, loans))
    return f"{key}={json.dumps(made, ensure_ascii=False) if isinstance(value, os.PathLike) else text_of(made)}"


def axis(key: str, values: Any, loans: Loans) -> str:
    """As --vary takes it. A list's values are quoted, so that none is taken for a range."""
    made = with_unit(key, plain(values, loans))
    if made == []:
        raise InputError(f"vary: {key!r} has no values; give at least one")
    return f"{key}={text_of(made)[1:-1] if isinstance(made, list) else text_of(made)}"


def texts_of(option: Option, loans: Loans) -> list[str]:
    """One for each time that the option is to be typed."""
    if isinstance(option.value, Mapping) and option.name in ("--set", "--vary"):
        pair = setting if option.name == "--set" else axis
        return [pair(key, value, loans) for key, value in option.value.items()]
    made = plain(option.value, loans)
    if isinstance(made, dict) and option.name.startswith("-"):
        group = "frequency." if option.name == "--freq" else ""
        made = [f"{key}={text_of(with_unit(group, value))}" for key, value in made.items()]
    items = made if isinstance(made, list) else [made]
    if (not items and not option.repeats) or any(each == "" or isinstance(each, (bool, dict)) for each in items):
        name = option.name.strip("-").lower().replace("-", "_")
        raise InputError(f"{name}: {reprlib.repr(option.value)} is no value for it; see help() of the function")
    texts = [text_of(each) for each in items]
    return texts if option.repeats else [",".join(texts)]


def words_of(options: Iterable[Option], loans: Loans) -> list[str]:
    named: list[str] = []
    positional: list[str] = []
    for option in options:
        if option.is_flag:
            named += [option.name] if option.value else []
        elif option.value is not None and option.name.startswith("-"):
            named += [f"{option.name}={text}" for text in texts_of(option, loans)]
        elif option.value is not None:
            # A file's name must not be taken for an option.
            positional += ["./" + text if text.startswith("-") else text for text in texts_of(option, loans)]
    return positional + named
