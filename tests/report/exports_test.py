"""Each export, read back by something other than soctwin."""
import json
import pathlib
import re
import subprocess
import unittest

import h5py
import numpy

from workbench import Workbench


class Exports(Workbench):
    def setUp(self):
        super().setUp()
        self.result = self.json_of("simulate", "exynos5422", "--freq", "big=2GHz", "-o", "run.h5")
        self.energy_j = self.result["rails"]["big"]["energy_j"]

    def export(self, name):
        self.summary = self.json_of("export", "run.h5", "-o", name)
        return self.folder / name

    def test_the_documented_lines_open_a_trace_with_h5py(self):
        page = (pathlib.Path(__file__).parents[2] / "docs/reference/results.md").read_text()
        names = {}
        exec(re.search(r"```python\n(.*?)```", page, re.S)[1].replace("run.h5", str(self.folder / "run.h5")), names)
        self.assertAlmostEqual(numpy.diff(names["time"]) @ names["watts"][1:], self.energy_j, places=6)
        self.assertEqual(set(names["kernels"]), {b"syrk"})

    def test_perfetto_has_every_span_and_sample(self):
        events = json.loads(self.export("run.json").read_text())["traceEvents"]
        track = next(each["tid"] for each in events if each["ph"] == "M" and each["args"]["name"] == "gpu")
        slices = [each for each in events if each["ph"] == "X" and each["tid"] == track]
        gpu = self.result["devices"]["gpu"]
        self.assertEqual(sum(each["args"]["work_groups"] for each in slices), gpu["work_groups"])
        self.assertAlmostEqual(sum(each["dur"] for each in slices) / 1e6, gpu["busy_s"], places=5)
        with h5py.File(self.folder / "run.h5") as trace:
            self.assertEqual([each["args"]["W"] for each in events if each["name"] == "power big"],
                             list(trace["channels/power/big/value"]))

    def test_vcd_survives_gtkwaves_own_converters(self):
        subprocess.run(["vcd2fst", self.export("run.vcd"), self.folder / "run.fst"], check=True, capture_output=True)
        text = subprocess.run(["fst2vcd", self.folder / "run.fst"], check=True, capture_output=True, text=True).stdout
        codes = {name: code for code, name in re.findall(r"\$var \w+ \d+ (\S+) (\S+)", text)}
        held, integrals, now_s = {}, dict.fromkeys(codes.values(), 0), 0
        for line in text.split("$enddefinitions $end")[1].splitlines():
            if line.startswith("#"):
                for code, value in held.items():
                    integrals[code] += value * (int(line[1:]) / 1e9 - now_s)
                now_s = int(line[1:]) / 1e9
            elif line.startswith("r"):
                held[line.split()[1]] = float(line[1:].split()[0])
            elif line[:1] in ("0", "1"):
                held[line[1:]] = int(line[0])
        self.assertAlmostEqual(integrals[codes["power_big_W"]], self.energy_j, places=3)
        self.assertAlmostEqual(integrals[codes["busy_gpu"]], self.result["devices"]["gpu"]["busy_s"], places=5)

    def test_ptrace_keeps_the_energy(self):
        table = numpy.genfromtxt(self.export("run.ptrace"), names=True)
        self.assertEqual(self.summary["interval_s"], 0.01)
        self.assertAlmostEqual(table["big"].sum() * 0.01 / self.energy_j, 1, places=3)

    def test_an_unknown_ending_is_refused(self):
        self.assertIn(".vcd", self.soctwin("export", "run.h5", "-o", "run.vdc", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
