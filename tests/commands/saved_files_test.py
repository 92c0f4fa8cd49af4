"""Users' files as editors and spreadsheets save them read like clean ones, or are refused with the cause.

All inputs are synthetic.
"""
import csv
import io
import pathlib
import re
import shutil
import subprocess

import pytest
from conftest import page_data


def resave(text, separator=",", decimal=".", quoting=csv.QUOTE_MINIMAL, source=","):
    """The table as a spreadsheet of another locale saves it."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=quoting)
    for row in csv.reader(io.StringIO(text), delimiter=source):
        writer.writerow([cell.replace(".", decimal) if re.fullmatch(r"[-+.\de]+", cell) else cell for cell in row])
    return out.getvalue()


def forms(source):
    return {
        "crlf and mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        "cr": lambda text: text.replace("\n", "\r"),
        "all quoted": lambda text: resave(text, quoting=csv.QUOTE_ALL, source=source),
        "semicolons": lambda text: resave(text, ";", ",", source=source),
        "tabs": lambda text: resave(text, "\t", ",", source=source),
        "quoted decimal commas": lambda text: resave(text, ",", ",", source=source),
        "empty rows and columns": lambda text: resave(text, source=source).replace("\r\n", ",,\n,,,\n"),
    }


def each_form(source=","):
    return pytest.mark.parametrize("form", forms(source).values(), ids=forms(source).keys())


def save(name, text, encoding="utf-8"):
    pathlib.Path(name).write_bytes(text.encode(encoding))
    return name


def reported(soctwin, name):
    soctwin("report", name, "-o", "page.html")
    return page_data("page.html")


SCENARIO = "platform: odroid-xu3\nworkload: polybench/gemm\n# Measured at 20 °C.\nambient: 31.5 °C\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_yaml_in_unicode_reads_like_a_clean_file(soctwin, encoding):
    clean = soctwin.json("simulate", save("s.yaml", SCENARIO.replace("°", "")))
    saved = soctwin.json("simulate", save("s.yaml", SCENARIO.replace("\n", "\r\n"), encoding))
    assert saved["sensors"] == clean["sensors"]


def test_yaml_in_latin_1_is_refused_with_a_remedy_that_works(soctwin):
    clean = soctwin.json("simulate", save("s.yaml", SCENARIO))
    message = soctwin.refusal("simulate", save("s.yaml", SCENARIO, "latin-1"))
    assert "s.yaml:4:" in message and "Latin-1" in message
    subprocess.run([*message[message.index("iconv"):].split(), "s.yaml", "-o", "converted.yaml"], check=True)
    assert soctwin.json("simulate", "converted.yaml")["sensors"] == clean["sensors"]


SAMPLES = "time_s,kind,name,value\n0,power,big,1.125\n0.5,power,big,1.250\n1.000,power,big,1.375\n"


@pytest.fixture
def capture(fixtures):
    shutil.copytree(fixtures / "format-1" / "capture", "c")
    save("c/samples.csv", SAMPLES)
    return "c"


@each_form()
def test_a_capture_saved_again_reads_the_same(soctwin, capture, form):
    clean = reported(soctwin, capture)
    for name in ("c/samples.csv", "c/spans.csv", "c/results.csv"):
        save(name, form(pathlib.Path(name).read_text()))
    assert reported(soctwin, capture) == clean


def test_a_capture_that_cannot_be_read_whole_says_why(soctwin, capture):
    save("c/samples.csv", SAMPLES, "utf-16")
    assert "samples.csv: the file is saved as UTF-16" in soctwin.refusal("import", capture)
    save("c/samples.csv", SAMPLES.replace("1.250", "1,250"))
    assert "samples.csv:3: the row has 5 cells for 4 columns" in soctwin.refusal("import", capture)
    save("c/samples.csv", SAMPLES.replace("big", "groß"), "latin-1")
    assert "samples.csv:2: the byte 0xDF is not UTF-8" in soctwin.refusal("import", capture)


def test_a_row_that_is_left_out_of_a_capture_is_named(soctwin, capture):
    save("c/samples.csv", SAMPLES[:-2])
    assert "samples.csv:4: the last line has no line end" in soctwin("import", capture).stderr
    save("c/samples.csv", SAMPLES.replace("1.250", "\0\0\0"))
    assert "samples.csv:3: zero bytes" in soctwin("import", capture).stderr


def test_a_capture_with_other_bytes_in_its_attributes_opens(soctwin, capture):
    save("c/capture.yaml", "format_version: 1\norigin: measured\nattributes:\n  command: ./café\n", "latin-1")
    save("c/results.csv", "name,value\nnote,café\nstatus,complete\n", "latin-1")
    soctwin("import", capture)


@pytest.fixture(scope="module")
def sweep_table(soctwin, tmp_path_factory):
    path = tmp_path_factory.mktemp("sweep") / "table.csv"
    soctwin("sweep", "--platform", "odroid-xu3", "--workload", "polybench/gemm", "--vary", "split.big=0.125,0.5,0.75",
            "-o", path)
    return path.read_text()


@each_form()
def test_a_sweep_table_saved_again_gives_the_same_page(soctwin, sweep_table, form):
    clean = reported(soctwin, save("t.csv", sweep_table))
    assert reported(soctwin, save("t.csv", form(sweep_table))) == clean


def test_a_damaged_sweep_table_is_refused(soctwin, sweep_table):
    def refusal(text, encoding="utf-8"):
        return soctwin.refusal("report", save("t.csv", text, encoding), "-o", "page.html")
    assert "t.csv:2: '#N/A' in column 'time_s'" in refusal(re.sub(r",ok,[^,]*", ",ok,#N/A", sweep_table, count=1))
    assert "cut short" in refusal(sweep_table[:sweep_table.rindex(",ok,") + 8])
    assert "UTF-16" in refusal(sweep_table, "utf-16")


FLOORPLAN = "# name, width, height\na\t0.002\t0.002\t0\t0\nb\t0.002\t0.002\t0.002\t0\n"
POWER = "a\tb\n1.125\t0.5\n2.250\t1.500\n"
CONFIG = "-r_convec\t4.125\n-sampling_intvl\t0.5\n"


def thermal(soctwin, floorplan=FLOORPLAN, power=POWER, config=CONFIG, encoding="utf-8", status=0):
    return soctwin("thermal", "-f", save("x.flp", floorplan, encoding), "-p", save("x.ptrace", power), "-c",
                   save("x.config", config), "--json", status=status)


@each_form("\t")
def test_hotspot_files_saved_again_give_the_same_heat(soctwin, form):
    assert thermal(soctwin, form(FLOORPLAN), form(POWER), form(CONFIG)).stdout == thermal(soctwin).stdout


def test_hotspot_files_that_would_lose_a_value_are_refused(soctwin):
    message = thermal(soctwin, power="a\tb\n1\t1\n#N/A\t9\n2\t2\n", status=2).stderr
    assert "x.ptrace:3: a power in watts: '#N/A'" in message
    assert "thousands or decimals" in thermal(soctwin, power="a\tb\n0.5\t1,250\n", status=2).stderr
    assert "x.ptrace:2" in thermal(soctwin, power="a;b\n1;;2\n", status=2).stderr
    assert "UTF-16" in thermal(soctwin, encoding="utf-16", status=2).stderr
    assert "x.flp:3: the byte 0xE4" in thermal(soctwin, FLOORPLAN.replace("b\t", "ä\t"), encoding="latin-1",
                                               status=2).stderr
    assert thermal(soctwin, "# 20 °C\n" + FLOORPLAN, encoding="latin-1").stdout == thermal(soctwin).stdout


def test_a_raw_recording_stays_if_its_workload_cannot_be_written(bridge, folder, pocl):
    build = bridge.path.parent.parent
    (folder / "board").mkdir()
    done = bridge("record", "--sysroot", "board", "-o", "app", "--", "sh", "-c", 'mkdir app/workload.yaml && exec "$0"',
                  build / "tests/sample_app", status=1, errors="replace")
    assert "the raw recording is kept" in done.stderr
    assert list((folder / "app/.raw").iterdir())
    assert "status,failed" in (folder / "app/results.csv").read_text()
