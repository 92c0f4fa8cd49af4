"""HDF5 files that are damaged, and ones that are long. All are synthetic."""
import itertools
import math
import os
import pathlib
import random
import re
import struct
import subprocess

import pytest
from conftest import page_data

# More can be asked for, to search for a fault that these do not show.
SEEDS = int(os.environ.get("SOCTWIN_DAMAGE_SEEDS", 60))
# This only ends a run that hangs.
PATIENCE_S = 120

TRACE_READERS = [
    "report {} -o out.html",
    "report {} log.h5 -o out.html",
    "import {} -o out.h5",
    "import log.csv --align {}",
    "export {} -o out.csv",
    "export {} -o out.json",
    "export {} -o out.vcd",
    "export {} -o out.ptrace",
    "compare {} --platform odroid-xu3",
    "calibrate workload {} --platform odroid-xu3 -o workload.yaml",
]
LOG_READERS = [*TRACE_READERS, "calibrate board {} -o board.yaml"]
READERS = {
    "run.h5": [*TRACE_READERS, "calibrate board {} --platform odroid-xu3 --only devices.gpu -o board.yaml"],
    "log.h5": LOG_READERS,
    "sweep.h5": ["report {} -o out.html"],
}


@pytest.fixture(scope="session")
def sound(tmp_path_factory, soctwin):
    folder = tmp_path_factory.mktemp("sound")
    rows = [f"{second},{1 + second // 20 % 2 * 3},{40 + 5 * math.sin(second / 7):.2f}\n" for second in range(80)]
    (folder / "log.csv").write_text("time_s,big_power_w,big0_temp_c\n" + "".join(rows))
    for words in ("simulate --platform odroid-xu3 --workload polybench/2dconv --split gpu=1 -o run.h5",
                  "import log.csv -o log.h5",
                  "sweep exynos5422 --set workload.iterations=1 --vary ambient=20,30,40 -o sweep.h5"):
        soctwin(*words.split(), cwd=folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def read_damaged(soctwin, sound, words, content):
    """Runs a command on the file, and checks that it ends by itself, with a message unless all went well."""
    for name, data in {**sound, "damaged.h5": content}.items():
        pathlib.Path(name).write_bytes(data)
    done = subprocess.run([soctwin.path, *words.format("damaged.h5").split()], capture_output=True, text=True,
                          errors="replace", timeout=PATIENCE_S)
    assert done.returncode in (0, 1, 2), (words, done.stderr)
    assert done.returncode != 2 or "error: " in done.stderr
    assert not re.search(r"bad_alloc|json\.exception|vector::|basic_string", done.stderr), (words, done.stderr)
    return done


def damaged(content, seed):
    """Half of the damage falls on the heaps of text, which no checksum guards."""
    draw = random.Random(seed)
    data = bytearray(content)
    heaps = [found.start() for found in re.finditer(b"GCOL", data)]
    written = [at for at, byte in enumerate(data) if byte]
    for _ in range(draw.choice([1, 1, 2, 8])):
        at = draw.choice(heaps) + draw.randrange(400) if draw.random() < 0.5 else draw.choice(written)
        size = draw.choice([1, 8, 16, 512])
        patch = draw.choice([bytes([data[at] ^ 1 << draw.randrange(8)]), bytes(size), b"\xff" * size,
                             draw.randbytes(size)])
        data[at:at + len(patch)] = patch
    return data[:draw.randrange(8, len(data))] if draw.random() < 0.05 else data


@pytest.mark.parametrize("name", READERS)
def test_no_damage_hangs_or_crashes_a_command(soctwin, sound, name):
    statuses = [read_damaged(soctwin, sound, words, damaged(sound[name], seed)).returncode
                for seed, words in zip(range(SEEDS), itertools.cycle(READERS[name]))]
    assert 2 in statuses


@pytest.mark.parametrize("name, words", [("sweep.h5", TRACE_READERS[0]), ("run.h5", TRACE_READERS[0]),
                                         ("log.h5", "compare {} --platform odroid-xu3")])
def test_a_heap_on_which_the_library_never_ends_is_refused(soctwin, sound, name, words):
    # The library steps from one object of a heap to the next by its size, here zero.
    data = bytearray(sound[name])
    first_object = data.index(b"GCOL") + 16
    data[first_object:first_object + 16] = bytes(16)
    done = read_damaged(soctwin, sound, words, data)
    assert done.returncode == 2
    assert "damaged.h5: the file is cut short or damaged" in done.stderr


@pytest.mark.parametrize("words", LOG_READERS)
@pytest.mark.parametrize("was, becomes", [(79.0, 79.0 * 2**16), (79.0, 79.0 * 2**32), (79.0, 1e300), (4.0, 1e300)])
def test_a_huge_time_or_power_hangs_no_command(soctwin, sound, words, was, becomes):
    # One flipped bit of an exponent does this, and leaves the times in order.
    data = sound["log.h5"].replace(struct.pack("<d", was), struct.pack("<d", becomes), 1)
    assert data != sound["log.h5"]
    read_damaged(soctwin, sound, words, data)


def peak_bytes(program, words):
    """The most memory that the program or its child held. GNU time starts it, so none of ours is counted."""
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak.txt", program.path, *words.split()], check=True)
    return 1024 * int(pathlib.Path("peak.txt").read_text())


def test_report_reads_a_long_trace_in_flat_memory(soctwin, sound):
    pathlib.Path("log.h5").write_bytes(sound["log.h5"])
    sizes, peaks = [], []
    for period in ("200us", "40us"):
        result = soctwin.json("simulate", "exynos5422", "--set", f"trace.period={period}", "-o", "run.h5")
        sizes.append(os.path.getsize("run.h5"))
        peaks.append([peak_bytes(soctwin, f"report {files} -o run.html") for files in ("log.h5 run.h5", "run.h5")])
        shown = page_data("run.html")[0]["result"]
        assert shown["time_s"] == pytest.approx(result["time_s"])
        assert shown["energy_j"] == pytest.approx(result["energy_j"])
    os.remove("run.h5")
    assert sizes[1] > 4 * sizes[0]
    for short, long in zip(*peaks):
        assert long - short < 0.1 * (sizes[1] - sizes[0])
