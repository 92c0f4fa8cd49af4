#!/usr/bin/env python3
"""draw_pictures.py [SOCTWIN]: redraws docs/pictures from the reports that the tutorials' own commands write.

SOCTWIN is the built program, by default build/bin/soctwin. It needs Chromium and Pillow, which './run test' installs.
examples/python/compare_governors.py draws python-governors.png.
"""
import importlib
import os
import pathlib
import re
import subprocess
import sys
import tempfile
from typing import NamedTuple

ROOT = pathlib.Path(__file__).resolve().parents[1]
WIDTH = 1000
WINDOW_HEIGHT = 2000
COLOURS = 128


class Picture(NamedTuple):
    name: str
    page: str
    # The rows of pixels to keep. Look at the pictures after a report's layout has changed.
    top: int
    bottom: int


PICTURES = {
    "simulate": [Picture("run", "run.html", 10, 925)],
    "calibrate": [Picture("calibrate", "h200/report.html", 400, 835), Picture("compare", "check.html", 10, 595)],
    "sweep": [Picture("sweep", "sweep.html", 305, 1400)],
    "guard": [Picture("guard", "guard.html", 10, 310)],
}


def run_tutorial(name: str, soctwin: pathlib.Path, folder: pathlib.Path) -> None:
    (folder / "configs").symlink_to(ROOT / "configs")
    text = (ROOT / "docs/tutorials" / f"{name}.md").read_text()
    script = "".join(re.findall(r"^```sh(?: fails)?\n(.*?)^```", text, re.S | re.M))
    path = f"{soctwin.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-c", script], cwd=folder, env={**os.environ, "PATH": path}, stdout=subprocess.DEVNULL)


def draw(picture: Picture, folder: pathlib.Path) -> None:
    screenshot = folder / "screenshot.png"
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    subprocess.run(["chromium", "--headless", "--disable-gpu", "--disable-background-networking", "--hide-scrollbars",
                    "--disable-lcd-text", *as_root, f"--window-size={WIDTH},{WINDOW_HEIGHT}",
                    f"--screenshot={screenshot}", (folder / picture.page).resolve(strict=True).as_uri()],
                   check=True, capture_output=True)
    pillow = importlib.import_module("PIL.Image")  # Debian's Pillow has no type annotations.
    image = pillow.open(screenshot).convert("RGB").crop((0, picture.top, WIDTH, picture.bottom))
    small = image.quantize(COLOURS, pillow.MAXCOVERAGE, kmeans=1, dither=pillow.NONE)
    small.save(ROOT / "docs/pictures" / f"{picture.name}.png", optimize=True)


def main() -> None:
    soctwin = pathlib.Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/bin/soctwin").resolve(strict=True)
    for tutorial, pictures in PICTURES.items():
        with tempfile.TemporaryDirectory() as scratch:
            run_tutorial(tutorial, soctwin, pathlib.Path(scratch))
            for picture in pictures:
                draw(picture, pathlib.Path(scratch))


if __name__ == "__main__":
    main()
