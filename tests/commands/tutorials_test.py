"""Runs the commands of the README and the tutorials, and holds their text to what those print.

A block marked `sh` must succeed, one marked `sh fails` must exit with 1, and one marked `sh hardware` is not run.
A block marked `text` holds lines that the block before it prints. python_stepping_test.py runs python-governors.md.
"""
import os
import pathlib
import re
import shlex
import subprocess

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```", re.S | re.M)
NUMBER = r"\d+(?:\.\d+)?"
FIGURE = re.compile(rf"({NUMBER})\s?(s|ms|J|K|%|MHz|°C)(?!\w)")
TOLERANCE = 0.002


@pytest.fixture(autouse=True)
def checkout(folder, soctwin, monkeypatch):
    """The folder looks like a checkout whose ./run starts the built programs, and builds nothing."""
    (folder / "configs").symlink_to(ROOT / "configs")
    run = folder / "run"
    run.write_text(f'#!/bin/sh\n[ "$1" = test ] || exec {shlex.quote(str(soctwin.path))} "$@"\n')
    run.chmod(0o755)
    monkeypatch.setenv("PATH", f"{soctwin.path.parent}{os.pathsep}{os.environ['PATH']}")


def is_near(quoted, printed):
    """Within the tolerance, or one step of the last decimal place, by which rounding can differ."""
    decimals = len(quoted.partition(".")[2])
    rounding = 1.01 * 10 ** -decimals if decimals else 0
    return float(printed) == pytest.approx(float(quoted), rel=TOLERANCE, abs=rounding)


def is_same_line(quoted, printed):
    return (re.sub(NUMBER, "#", quoted).split() == re.sub(NUMBER, "#", printed).split()
            and all(map(is_near, re.findall(NUMBER, quoted), re.findall(NUMBER, printed))))


def run_blocks(text):
    """Returns all that the page's commands print."""
    outputs = []
    for kind, content in BLOCK.findall(text):
        if kind in ("sh", "sh fails"):
            done = subprocess.run(["bash", "-e", "-O", "expand_aliases", "-c", content], text=True, timeout=600,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            assert done.returncode == (1 if kind == "sh fails" else 0), content + done.stdout
            outputs.append(done.stdout)
        elif kind == "text":
            for line in content.splitlines():
                assert any(is_same_line(line, printed) for printed in outputs[-1].splitlines()), line + outputs[-1]
    assert outputs
    return "".join(outputs)


def follow(name):
    """Runs a tutorial, and checks that its commands print each figure that its sentences quote."""
    text = (ROOT / "docs/tutorials" / f"{name}.md").read_text()
    output = run_blocks(text)
    printed = FIGURE.findall(output)
    for number, unit in FIGURE.findall(BLOCK.sub("", text)):
        is_printed = any(unit == each_unit and is_near(number, each) for each, each_unit in printed)
        assert is_printed or f"{number} {unit}" in (ROOT / "configs/exynos5422.yaml").read_text(), (number, unit)
    return output


def test_the_readme(folder):
    output = run_blocks((ROOT / "README.md").read_text())
    assert re.search(r"first at \d+ ms", output) and (folder / "run.html").exists()


def test_simulate():
    assert "soctwin-bridge run exynos5422" in follow("simulate")


def test_calibrate(folder):
    assert re.search(r"warning: .*gesummv.* in power", follow("calibrate"))
    assert (folder / "h200/report.html").exists()


def test_sweep():
    output = follow("sweep")
    assert re.search(r"^time +12 +1600 MHz.*\nenergy +2 +1600 MHz", output, re.M)
    assert re.search(r"These matter most.*\n.*\n.*big\.operating_points", output)


def test_guard():
    output = follow("guard")
    assert output.count("over its limit") == 1 and output.count("changed its sign") == 2


def test_your_kernel(profiler):
    assert "soctwin-bridge run" in follow("your-kernel")
