"""No output of any command costs the user a file. All logs and boards here are synthetic."""
import math
import os
import pathlib
import re
import resource
import shutil
import signal
import stat
import subprocess
import time

import h5py
import pytest

TUNE = "tune w.yaml --devices 0 --sysroot board --largest 2 --repeats 1"
RUN = "run w.yaml --split 0=1 --sysroot board"
THERMAL = "thermal -f soc.flp -p steps.ptrace -c soc.config"
SWEEP = "sweep exynos5422 --set workload.iterations=1 --vary ambient=20,30,40"
COMPARE = "compare heat.csv --platform fitted.yaml"
FIT_WORKLOAD = "calibrate workload gemm.h5 --platform p.yaml"

# Every flag that names an output file: the program, its words, and the file's ending.
OUTPUTS = [
    ("soctwin", "simulate exynos5422 -o {}", ".h5"),
    ("soctwin", "simulate exynos5422 --report {}", ".html"),
    ("soctwin", SWEEP + " -o {}", ".csv"),
    ("soctwin", SWEEP + " -o {}", ".h5"),
    ("soctwin", SWEEP + " --report {}", ".html"),
    ("soctwin", "optimize --platform odroid-xu3 --workload polybench/2dconv --objective time --report {}", ".html"),
    ("soctwin", "governors exynos5422 --set workload.iterations=1 --try performance --report {}", ".html"),
    ("soctwin", "profile w.yaml -o {}", ".yaml"),
    ("soctwin", "platform import board.dtb -o {}", ".yaml"),
    ("soctwin", THERMAL + " -o {}", ".ttrace"),
    ("soctwin", THERMAL + " --steady {}", ".steady"),
    ("soctwin", "import heat.csv -o {}", ".h5"),
    ("soctwin", COMPARE + " -o {}", ".h5"),
    ("soctwin", COMPARE + " --report {}", ".html"),
    ("soctwin", "export gemm.h5 -o {}", ".csv"),
    ("soctwin", "export gemm.h5 -o {}", ".json"),
    ("soctwin", "export gemm.h5 -o {}", ".vcd"),
    ("soctwin", "export gemm.h5 -o {}", ".ptrace"),
    ("soctwin", "report gemm.h5 -o {}", ".html"),
    ("soctwin", "calibrate board heat.csv -o {}", ".yaml"),
    ("soctwin", "calibrate board heat.csv -o other.yaml --report {}", ".html"),
    ("soctwin", FIT_WORKLOAD + " -o {}", ".yaml"),
    ("soctwin", FIT_WORKLOAD + " -o other.yaml --report {}", ".html"),
    ("soctwin", "calibrate frames game --platform p.yaml -o {}", ".yaml"),
    ("soctwin", "calibrate counters runs.csv -o {}", ".yaml"),
    ("soctwin", "calibrate counters runs.csv --report {}", ".html"),
    ("soctwin", "calibrate threads threads.json --platform p.yaml --clock 1GHz -o {}", ".yaml"),
    ("soctwin", "validate --suite suite.yaml --update-baseline --report {}", ".html"),
    ("bridge", "probe --sysroot board --write-platform {}", ".yaml"),
    ("bridge", TUNE + " -o {}", ".yaml"),
    ("bridge", RUN + " --dump y={}", ".bin"),
    ("bridge", "threads --program linear-search --method in-the-loop --count 1 --items 64 --repeat 1 -o {}", ".json"),
]
FOLDER_OUTPUTS = {"capture", "run", "record", "campaign", "auto"}

each_output = pytest.mark.parametrize(
    "name, words, ending", OUTPUTS, ids=[re.sub(r" .* (?=-\S+ \S+$)", " ", words) + end for _, words, end in OUTPUTS])


def heat_log(period):
    rows, temperature = ["time_s,power_w,temp_c"], 30.0
    for second in range(400):
        power = 4 if second // period % 2 else 0.5
        temperature += (25 + 10 * power - temperature) * (1 - math.exp(-1 / 20))
        rows.append(f"{second},{power},{temperature:.2f}")
    return "\n".join(rows) + "\n"


def counter_runs():
    rates = [1e9 * (1.1 + math.sin(i)) for i in range(30)]
    return "workload,big_power_w,big_counter_a_per_s\n" + "".join(
        f"w{i // 3},{(0.5 + 1e-9 * rate) * (1 + 0.02 * math.sin(i * i))},{rate}\n" for i, rate in enumerate(rates))


def thread_runs():
    rows = []
    for count in (1, 2, 4, 8):
        for method, time_us in (("little-by-little", 6400 / count * (25 + 30 * count)),
                                ("in-the-loop", 15 + 30 * count + 64000 / min(count, 2))):
            rows.append(f"{{program: p, items: 6400, method: {method}, count: {count}, time_s: {time_us / 1e6}}}")
    return f"{{cores: 2, runs: [{', '.join(rows)}]}}"


@pytest.fixture(scope="session")
def originals(tmp_path_factory, soctwin, fixtures):
    folder = tmp_path_factory.mktemp("inputs")
    files = {
        "heat.csv": heat_log(100),
        "check.csv": heat_log(70),
        "runs.csv": counter_runs(),
        "threads.json": thread_runs(),
        "base.yaml": "extends: odroid-xu3\n",
        "p.yaml": "extends: base.yaml\n",
        "suite.yaml": "platform: fitted.yaml\nchecks:\n  heat: {log: check.csv, limits: {temperature_rmse: 3 K}}\n",
        "game/capture.yaml": "origin: measured\n",
        "game/results.csv": "name,value\nstatus,complete\n",
        "game/samples.csv": "time_s,kind,name,value\n0,power,gpu,1\n0.2,power,gpu,2\n",
        "game/frames.csv": "start_s,end_s,cpu_s,other_cpu_s,gpu_s,calls\n0,0.1,0,0,0,1\n0.1,0.2,0,0,0,1\n",
        "game/workload.yaml": "applications: {game: {tasks: {cpu: {cpu_time: 1 ms}, gpu: {gpu_time: 1 ms}}}}",
        "step": "#define STEP 1\n",
        "k.cl": '#include "step"\n__kernel void k(__global float* y) { y[get_global_id(0)] += STEP; }\n',
        "y.bin": "\0" * 4 * 256,
        "w.yaml": "source: k.cl\nbuffers: {y: {type: float, count: 256, init: {file: y.bin}}}\n"
                  "launches: [{kernel: k, global: [256], local: [64], args: [y]}]\n",
        "campaign.yaml": "experiments: [{name: idle, load: idle, duration: 20 ms}]\n",
    }
    (folder / "game").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    for name in ("soc.flp", "soc.config", "steps.ptrace"):
        shutil.copy(fixtures / "hotspot-excerpt" / name, folder)
    shutil.copytree(fixtures / "format-1/capture", folder / "capture")
    subprocess.run(["dtc", "-q", "-o", folder / "board.dtb", fixtures / "synthetic-board.dts"], check=True)
    subprocess.run([fixtures / "fake-board.sh", "pi", folder / "board"], check=True)
    soctwin(*"calibrate board heat.csv -o fitted.yaml".split(), cwd=folder)
    soctwin(*"simulate --platform p.yaml --workload polybench/gemm --split gpu=1 -o gemm.h5".split(), cwd=folder)
    return folder


@pytest.fixture(autouse=True)
def inputs(originals, folder, monkeypatch, pocl):
    shutil.copytree(originals, folder, symlinks=True, dirs_exist_ok=True)
    monkeypatch.setenv("POCL_DEVICES", "basic")


def contents():
    return {path: path.read_bytes() for path in pathlib.Path().rglob("*") if path.is_file()}


def drafts():
    return list(pathlib.Path().rglob("*.part"))


def refusal(program, words):
    """The message of a command that must be refused and change nothing."""
    before = contents()
    message = program.refusal(*words.split())
    assert contents() == before
    return message


def mode_of(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def size_of(path):
    """0 for a file that has gone meanwhile."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def flags_of(program, words=()):
    """Each command's words, with each output flag that its help lists."""
    text = program(*words, "--help").stdout
    for flag in re.findall(r"^  (-o|--report|--steady|--dump|--write-platform)\b", text, re.MULTILINE):
        yield words, flag
    for command in re.findall(r"^  (\w+) ", text.partition("Subcommands:")[2].partition("Example:")[0], re.MULTILINE):
        yield from flags_of(program, (*words, command))


@pytest.mark.parametrize("name", ["soctwin", "bridge"])
def test_the_list_has_every_output_flag(request, name):
    listed = [words.split() for program, words, _ in OUTPUTS if program == name]
    found = list(flags_of(request.getfixturevalue(name)))
    assert found
    for command, flag in found:
        if not (flag == "-o" and command[-1] in FOLDER_OUTPUTS):
            assert any(tuple(words[:len(command)]) == command and words[-2] == flag for words in listed), command


@each_output
def test_a_second_run_replaces_the_file_and_keeps_its_mode(request, name, words, ending):
    program, path = request.getfixturevalue(name), pathlib.Path("out" + ending)
    program(*words.format(path).split())
    path.chmod(0o640)
    first = path.stat().st_ino
    program(*words.format(path).split())
    assert path.stat().st_ino != first
    assert mode_of(path) == 0o640
    assert not drafts()


@each_output
def test_a_protected_file_is_refused(request, write, name, words, ending):
    os.chmod(write("out" + ending, "earlier"), 0o444)
    assert "write-protected" in refusal(request.getfixturevalue(name), words.format("out" + ending))


@each_output
def test_a_file_of_another_kind_is_refused(request, write, name, words, ending):
    for victim in ("log.csv", "LOG.CSV", "log.txt", "log", "tegrastats.log"):
        write(victim, heat_log(50))
    write("other.cl", "__kernel void other() {}\n")
    os.symlink("log.csv", "link" + ending)
    victims = ["log.csv", "LOG.CSV", "log.txt", "log", "tegrastats.log", "other.cl", "link" + ending,
               "capture/capture.yaml", "capture/spans.csv", "gemm.h5" if ending == ".yaml" else "base.yaml"]
    for victim in victims:
        assert victim in refusal(request.getfixturevalue(name), words.format(victim))


YAML_FILES = {
    "platform": "extends: odroid-xu3\nenvironment: {ambient: 30 C}\n",
    "workload": "{'source': k.cl, launches: []}\n",
    "counter model": "device: big\ncounters: {}\n",
    "scenario": "platform: odroid-xu3\nworkload: w.yaml\ndevices: [gpu]\n",
    "suite": "checks: {}\n",
    "campaign": "experiments: []\n",
    "task graph": "sizes: {}\napplications: []\n",
    "log format": "extends: tegrastats\n",
    "list": "- devices\n",
    "broken": "devices: [\nlaunches:\n",
}


@pytest.mark.parametrize("name, words", [(name, words) for name, words, ending in OUTPUTS if ending == ".yaml"])
def test_yaml_replaces_only_yaml_of_its_own_kind(request, write, name, words):
    own = ("workload" if words.startswith(("profile", "tune", FIT_WORKLOAD, "calibrate frames"))
           else "counter model" if "counters" in words else "platform")
    for kind, text in YAML_FILES.items():
        write("out.yaml", text)
        if kind == own:
            request.getfixturevalue(name)(*words.format("out.yaml").split())
        else:
            assert "does not have the keys of" in refusal(request.getfixturevalue(name), words.format("out.yaml"))


@pytest.mark.parametrize("first, held, refused", [
    ("import heat.csv", "a measured trace", ["simulate exynos5422", COMPARE, "import gemm.h5", SWEEP]),
    ("simulate exynos5422", "a simulated trace", [SWEEP]),
    (SWEEP, "a sweep's table", ["simulate exynos5422", COMPARE, "import heat.csv"]),
])
def test_hdf5_of_another_kind_is_refused(soctwin, first, held, refused):
    soctwin(*first.split(), "-o", "out.h5")
    for words in refused:
        assert f"holds {held}" in refusal(soctwin, words + " -o out.h5")


def test_a_measurement_replaces_a_simulation_but_not_another_programs_hdf5(soctwin):
    soctwin("import", "heat.csv", "-o", "gemm.h5")
    with h5py.File("model.h5", "w") as file:
        file["weights"] = [1.0]
    assert "another program's" in refusal(soctwin, "import heat.csv -o model.h5")


@pytest.mark.parametrize("words", [SWEEP, "export gemm.h5"])
@pytest.mark.parametrize("text", ["time_s,power_W,temp_C\n0,1,40\n", "0,1,40"])
def test_a_short_csv_file_is_refused(soctwin, write, words, text):
    write("short.csv", text)
    assert "holds something other" in refusal(soctwin, words + " -o short.csv")


@pytest.mark.parametrize("name, words", [(name, words) for name, words, _ in OUTPUTS
                                         if not words.startswith(("export", "sweep", "optimize"))
                                         and "--report" not in words])
def test_a_name_that_tells_no_kind_can_be_written_twice(request, write, name, words):
    write("result.out", "")
    for _ in range(2):
        request.getfixturevalue(name)(*words.format("result.out").split())
    assert os.path.getsize("result.out") > 0


@pytest.mark.parametrize("name, words", [
    ("soctwin", "import gemm.h5 -o gemm.h5"),
    ("soctwin", "import heat.csv --align gemm.h5 --offset 0 -o gemm.h5"),
    ("soctwin", "compare gemm.h5 --platform p.yaml -o ./capture/../gemm.h5"),
    ("soctwin", "export heat.csv -o heat.csv"),
    ("soctwin", "profile w.yaml -o w.yaml"),
    ("soctwin", "profile w.yaml --platform p.yaml -o base.yaml"),
    ("soctwin", "calibrate board heat.csv --platform p.yaml -o base.yaml"),
    ("soctwin", "calibrate board log.csv --format format.yaml -o format.yaml"),
    ("soctwin", "calibrate counters runs.csv --format format.yaml -o format.yaml"),
    ("soctwin", FIT_WORKLOAD + " -o p.yaml"),
    ("soctwin", FIT_WORKLOAD + " -o base.yaml"),
    ("soctwin", FIT_WORKLOAD + " -o soft.yaml"),
    ("soctwin", FIT_WORKLOAD + " -o hard.yaml"),
    ("soctwin", FIT_WORKLOAD + " --workload mine.yaml -o mine.yaml"),
    ("soctwin", "calibrate threads threads.json --platform p.yaml -o p.yaml"),
    ("soctwin", "calibrate threads threads.json --platform p.yaml -o base.yaml"),
    ("soctwin", THERMAL + " --init start.steady --steady start.steady"),
    ("bridge", TUNE + " -o w.yaml"),
    ("bridge", TUNE + " -o k.cl"),
    ("bridge", RUN + " --dump y=k.cl"),
    ("bridge", RUN + " --dump y=step"),
    ("bridge", RUN + " --dump y=y.bin"),
])
def test_an_input_is_never_replaced(request, soctwin, write, name, words):
    write("mine.yaml", "extends: polybench/gemm\n")
    write("format.yaml", "description: never parsed, since it is refused when it is opened\n")
    write("log.csv", heat_log(50))
    os.symlink("base.yaml", "soft.yaml")
    os.link("base.yaml", "hard.yaml")
    soctwin(*THERMAL.split(), "--steady", "start.steady")
    assert "also an input" in refusal(request.getfixturevalue(name), words)


@pytest.mark.parametrize("name, words", [
    ("soctwin", THERMAL + " -o same --steady same"),
    ("soctwin", THERMAL + " -o same --steady dangling"),
    ("soctwin", "simulate exynos5422 -o same --report ./same"),
    ("soctwin", "calibrate board heat.csv -o same --report capture/../same"),
    ("bridge", RUN + " --dump y=same --dump y=dangling"),
    ("bridge", RUN + " -o same --dump y=same"),
])
def test_two_outputs_may_not_be_one_file(request, name, words):
    os.symlink("same", "dangling")
    assert "another output" in refusal(request.getfixturevalue(name), words)


def test_the_simulate_program_has_the_same_guards(soctwin):
    before = contents()
    done = subprocess.run([soctwin.path.with_name("simulate"), "exynos5422", "-o", "heat.csv"], capture_output=True)
    assert done.returncode == 2
    assert contents() == before


def test_a_platform_is_refitted_in_place_and_loses_nothing(soctwin, write):
    write("parts/base.yaml", pathlib.Path("fitted.yaml").read_text())
    write("mine.yaml", "# On the desk by the window.\nextends: parts/base.yaml  # as bought\n"
                       "description: 'My board # 2'\n")
    os.chmod("mine.yaml", 0o600)
    for _ in range(2):
        soctwin(*"calibrate board check.csv --platform mine.yaml -o ./mine.yaml".split())
    text = pathlib.Path("mine.yaml").read_text()
    assert [text.count(words) for words in ("by the window", "as bought", "My board")] == [1, 1, 1]
    assert mode_of("mine.yaml") == 0o600
    sensor, = soctwin.json("compare", "heat.csv", "--platform", "mine.yaml")["sensors"].values()
    assert sensor["rmse_c"] < 1


@pytest.mark.parametrize("baseline", ["fitted.yaml", "suite.yaml", "check.csv"])
def test_a_baseline_replaces_no_other_file(soctwin, write, baseline):
    write("suite.yaml", pathlib.Path("suite.yaml").read_text() + f"baseline: {baseline}\n")
    assert baseline in refusal(soctwin, "validate --suite suite.yaml --update-baseline")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_replaced_file_keeps_its_owner(soctwin, write):
    os.chown(write("out.h5", ""), 1234, 5678)
    soctwin("simulate", "exynos5422", "-o", "out.h5")
    assert (os.stat("out.h5").st_uid, os.stat("out.h5").st_gid) == (1234, 5678)


def with_files_up_to(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize("words, size, failing, written", [
    ("simulate exynos5422 --set trace.period=100us -o out.h5 --report out.html", 12_000_000, "out.h5", "out.html"),
    ("simulate --platform odroid-xu3 --workload polybench/gemm -o out.h5", 1000, "out.h5", None),
    (SWEEP + " -o out.csv --report out.html", 10_000, "out.html", "out.csv"),
    (THERMAL + " -o out.ttrace --steady out.steady", 2000, "out.ttrace", "out.steady"),
    ("calibrate board heat.csv -o out.yaml --report out.html", 10_000, "out.html", "out.yaml"),
    (FIT_WORKLOAD + " -o out.yaml --report out.html", 10_000, "out.html", "out.yaml"),
    ("calibrate counters runs.csv -o out.yaml", 10, "out.yaml", None),
    ("import heat.csv -o out.h5", 1000, "out.h5", None),
    (COMPARE + " -o out.h5", 1000, "out.h5", None),
])
def test_a_failed_output_spares_the_others_and_the_summary(soctwin, write, words, size, failing, written):
    earlier = {"board": "devices: {}", "workload": "launches: []", "counters": "counters: {}"}.get(words.split()[1])
    write(failing, earlier or "earlier")
    done = soctwin(*words.split(), "--json", status=1, **with_files_up_to(size))
    assert failing in done.stderr
    assert pathlib.Path(failing).read_text() == (earlier or "earlier")
    assert written is None or os.path.getsize(written) > 0
    assert done.stdout.startswith("{") and done.stdout.endswith("}\n")
    assert not drafts()


def test_a_sweep_whose_table_fails_keeps_its_rows(soctwin):
    words = (SWEEP + " -o out.h5").split()
    assert "--resume" in soctwin(*words, status=1, **with_files_up_to(4000)).stderr
    assert "3 of 3 points" in soctwin(*words, "--resume").stderr
    assert os.path.exists("out.h5")


def test_a_live_draft_is_private_and_stays_and_a_dead_one_goes(soctwin, write):
    os.chmod(write("long.h5", "earlier"), 0o600)
    others = pathlib.Path(write(".film.123.part", "another program's"))
    words = "simulate exynos5422 --set workload.iterations=20000 -o long.h5".split()
    long_run = subprocess.Popen([soctwin.path, *words])
    try:
        while not (live := [path for path in pathlib.Path().glob(".long*") if size_of(path) > 0]):
            assert long_run.poll() is None
            time.sleep(0.01)
        long_run.send_signal(signal.SIGSTOP)
        assert mode_of(live[0]) == 0o600
        soctwin("simulate", "exynos5422", "-o", "long.h5")
        assert live[0].exists()
    finally:
        long_run.kill()
        long_run.wait()
    soctwin("import", "heat.csv", "-o", "another.h5")
    assert drafts() == [others]


@pytest.mark.parametrize("words", [RUN + " -o {}", "record --sysroot board -o {} -- true"])
@pytest.mark.parametrize("taken", ["notes", "capture", "campaign", "heat.csv"])
def test_a_capture_replaces_and_hides_nothing(bridge, write, words, taken):
    write("notes/results.csv", "mine")
    shutil.copytree("capture", "campaign/first")
    assert taken in refusal(bridge, words.format(taken))


def test_a_capture_may_lie_beside_other_files(bridge, write):
    write("out/plan.txt", "mine")
    bridge(*RUN.split(), "-o", "out", "--dump", "y=out/y.bin")
    assert pathlib.Path("out/plan.txt").read_text() == "mine"
    assert "status,complete" in pathlib.Path("out/results.csv").read_text()
    assert os.path.getsize("out/y.bin") == 4 * 256


def test_a_failed_dump_spares_the_capture_and_the_summary(bridge, write):
    write("large.yaml", "source: k.cl\nbuffers: {y: {type: float, count: 4000000}}\n"
                        "launches: [{kernel: k, global: [256], local: [64], args: [y]}]\n")
    words = "run large.yaml --split 0=1 --sysroot board -o out --dump y=out.bin".split()
    assert bridge.json(*words, status=1, **with_files_up_to(8_000_000))["time_s"] > 0
    assert "status,complete" in pathlib.Path("out/results.csv").read_text()
    assert not os.path.exists("out.bin") and not drafts()


def test_a_campaign_leaves_a_folder_that_has_an_experiment_s_name(bridge, write):
    write("out/idle/notes.txt", "mine")
    assert "notes.txt" in refusal(bridge, "campaign campaign.yaml --sysroot board -o out")


def test_a_campaign_does_not_mix_two_boards(bridge, write):
    words = "campaign campaign.yaml --sysroot board -o out"
    bridge(*words.split())
    write("out/notes.txt", "mine")
    assert bridge.json(*words.split())["experiments"][0]["status"] == "kept"
    write("board/proc/device-tree/model", "Another board\0")
    assert "Another board" in refusal(bridge, words)


def test_capture_destroys_nothing_in_its_folder(soctwin, bridge, write, folder, monkeypatch):
    # This ssh runs the command here.
    os.chmod(write("bin/ssh", '#!/bin/sh\nfor last; do :; done\ncd home && eval "$last"\n'), 0o755)
    os.makedirs("home/soctwin-captures/incoming-999999999")
    monkeypatch.setenv("PATH", f"{folder / 'bin'}:{os.environ['PATH']}")
    words = ["capture", "campaign.yaml", "--ssh", "board", "--bridge", bridge.path, f"--pass=--sysroot={folder}/board"]
    assert "new or empty" in soctwin.refusal(*words, "-o", "capture")
    soctwin(*words, "-o", "out")
    assert not list(folder.glob("home/soctwin-captures/incoming-*"))

    os.remove("out/idle/results.csv")
    write("out/idle/notes.txt", "mine")
    soctwin(*words, "-o", "out")
    assert pathlib.Path("out/.incomplete/idle.1/notes.txt").read_text() == "mine"

    shutil.rmtree("out/idle")
    write("out/idle/notes.txt", "mine")
    assert "notes.txt" in soctwin.refusal(*words, "-o", "out")
    assert pathlib.Path("out/idle/notes.txt").read_text() == "mine"
