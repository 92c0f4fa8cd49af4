"""Runs the soctwin program. An operation in a process of its own can be interrupted, and can fork its workers."""
from __future__ import annotations

import os
import pathlib
import selectors
import subprocess
import sys
import time
from typing import NamedTuple, Sequence

from .errors import warn

_package = pathlib.Path(__file__).resolve().parent
# A wheel and a build have the programs in the package. Otherwise it is in PREFIX/lib/python3/dist-packages.
PREFIX = _package if (_package / "bin").exists() else _package.parents[3]
PROGRAM = PREFIX / "bin" / "soctwin"

QUIET_S = 2
LOG_PERIOD_S = 30


def program_environment() -> dict[str, str]:
    return {"SOCTWIN_PYTHON": sys.executable, **os.environ}


class Progress:
    """Says what long work is doing: on one line of a terminal or a notebook, and elsewhere on a line now and then."""

    def __init__(self, operation: str) -> None:
        self.operation = operation
        self.step = "running"
        self.start = time.monotonic()
        self.is_live = sys.stderr.isatty() or "ipykernel" in sys.modules
        self.next_s: float = QUIET_S if self.is_live else LOG_PERIOD_S
        self.width = 0

    def show(self) -> None:
        elapsed_s = time.monotonic() - self.start
        if elapsed_s < self.next_s:
            return
        self.next_s = elapsed_s + (0.2 if self.is_live else LOG_PERIOD_S)
        text = f"{self.operation}, {elapsed_s:.0f} s: {self.step}"
        print(f"\r{text:{self.width}}" if self.is_live else text + "\n", end="", file=sys.stderr, flush=True)
        self.width = len(text) if self.is_live else 0

    def clear(self) -> None:
        if self.width > 0:
            print(f"\r{'':{self.width}}\r", end="", file=sys.stderr, flush=True)
        self.width = 0


class Messages:
    """Sorts the lines of the program's standard error."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.warnings: list[str] = []
        self.errors: list[str] = []
        self.rest = b""

    def add(self, block: bytes) -> None:
        *lines, self.rest = (self.rest + block).split(b"\n")
        for line in (each.decode(errors="replace") for each in lines):
            kind, _, text = line.partition(": ")
            if kind == "progress":
                self.progress.step = text
            elif kind == "warning":
                self.warnings.append(text)
            elif kind == "error" or self.errors:
                self.errors.append(line)
            else:
                self.progress.clear()
                print(line, file=sys.stderr)


class Outcome(NamedTuple):
    status: int
    output: str
    error: str


def run(words: Sequence[str], folder: str | None = None) -> Outcome:
    """Passes the program's warnings on, and ends it if the caller is interrupted."""
    progress = Progress(words[0])
    messages = Messages(progress)
    output = bytearray()
    environment = {**program_environment(), "SOCTWIN_CALLER": "1"}
    with subprocess.Popen([PROGRAM, *words], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          env=environment, cwd=folder) as child, selectors.DefaultSelector() as pipes:
        assert child.stdout is not None and child.stderr is not None
        try:
            pipes.register(child.stdout, selectors.EVENT_READ, output.extend)
            pipes.register(child.stderr, selectors.EVENT_READ, messages.add)
            while pipes.get_map():
                for key, _ in pipes.select(timeout=0.5):
                    block = os.read(key.fd, 1 << 16)
                    key.data(block)
                    if not block:
                        pipes.unregister(key.fd)
                progress.show()
        except BaseException:
            child.terminate()
            child.wait()
            raise
        finally:
            progress.clear()
    for message in messages.warnings:
        warn(message)
    if child.returncode == 0:
        # They were a policy's own words.
        sys.stderr.writelines(line + "\n" for line in messages.errors)
    error = "\n".join(line.removeprefix("error: ") for line in messages.errors)
    unexplained = f"was ended by signal {-child.returncode}" if child.returncode < 0 else "failed"
    return Outcome(child.returncode, output.decode(), error or f"{words[0]} {unexplained}")
