"""The page of a sweep, made at once and from its files."""
import csv
import json
import pathlib
import unittest

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from browser import Browser

SWEEP = ("sweep", "exynos5422", "--vary", "frequency.big=1000MHz,1500MHz,2GHz", "--vary", "split.big=0:1:0.25")
WORKLOADS = ("polybench/gemm", "polybench/syrk")
FORMAT_1 = pathlib.Path(__file__).resolve().parents[1] / "fixtures/format-1"


class SweepPage(Browser):
    def forms_of(self, *words):
        """Opens the sweep's own page, and then that of each of its files. Yields its JSON each time."""
        self.soctwin(*words, "-o", "out.h5")
        result = self.report_of(*words, "-o", "out.csv")
        yield result
        for name in ("out.csv", "out.h5"):
            self.report_on(name)
            yield result

    def check_commands(self, *words):
        answers = {}
        for result in self.forms_of("sweep", *words):
            fastest_first = sorted(result["rows"], key=lambda row: row["time_s"])
            lines = self.lines_with("Front")
            self.assertEqual(len(lines), len(fastest_first))
            for line, row in zip(lines, fastest_first):
                self.click(line)
                command = self.text_of(".command")
                if command not in answers:
                    answers[command] = self.rerun(command)
                self.assertEqual([answers[command][key] for key in ("time_s", "energy_j")],
                                 [row["time_s"], row["energy_j"]], command)

    def test_a_sweeps_point_gives_the_command_that_reproduces_it(self):
        result = self.report_of(*SWEEP)
        rows = [row for row in result["rows"] if row["values"]["frequency.big"] == 1000]
        self.assertEqual(self.drawn("Lines", "1000 MHz"), [[row["values"]["split.big"], row["time_s"]] for row in rows])
        best = result["best"]["ed2p"]
        self.assertEqual(self.drawn("Energy against time", "least ED²"), [[best["time_s"], best["energy_j"]]])
        self.assertEqual(self.of_chart("Heat map", "chart.data.datasets[1].data[0].value"),
                         result["best"]["time"]["time_s"])
        self.pointer_at("Lines", 0.75, rows[3]["time_s"]).click().pause(0.3).perform()
        self.assertEqual(self.rerun(self.text_of(".command"))["time_s"], rows[3]["time_s"])
        self.assertRegex(self.text_of("tr[aria-selected=true]"), r"^1000 0.75 ")

        Select(self.browser.find_element(By.TAG_NAME, "select")).select_by_value("Energy (J)")
        self.assertEqual([y for _, y in self.drawn("Lines", "1000 MHz")], [row["energy_j"] for row in rows])
        self.press("Energy (J)", "th")
        self.assertAlmostEqual(float(self.text_of("tbody td:nth-child(4)")), result["best"]["energy"]["energy_j"],
                               delta=0.1)

    def test_a_sweeps_files_draw_as_its_json_does(self):
        for name in ("out.csv", "out.h5"):
            result = self.json_of(*SWEEP, "-o", name)
        (self.folder / "out.json").write_text(json.dumps(result))
        front = sorted([row["time_s"], row["energy_j"]] for row in result["rows"] if row["pareto"])
        for name in ("out.csv", "out.h5", "out.json"):
            self.report_on(name)
            self.assertEqual(self.drawn("Energy against time", "Pareto front"), front, name)
            self.assertEqual(len(self.drawn("Lines", "1500 MHz")), 5, name)
        whole = (self.folder / "out.csv").read_text()
        for text in (whole[:-1], whole.replace(",", "\t"), "Title\n" + whole):
            (self.folder / "out.csv").write_text(text)
            self.report_on("out.csv")
            self.assertEqual(self.drawn("Energy against time", "Pareto front"), front)
        for text in (whole[:whole.rindex(",ok,") + 8], whole + "Total" + "," * 12 + "\n"):
            (self.folder / "out.csv").write_text(text)
            self.soctwin("report", "out.csv", "-o", "page.html", status=2)

    def test_commands_carry_the_flags_and_the_rest_of_a_split(self):
        self.check_commands("exynos5422", "--workload", "polybench/gemm", "--no-throttle", "--set", "ambient=5C",
                            "--freq", "gpu=480MHz", "--vary", "frequency.big=1GHz,1700MHz", "--vary", "split.big=0,0.3")

    def test_commands_spell_out_cases_device_sets_and_awkward_names(self):
        (self.folder / "my study").mkdir()
        (self.folder / "my study/it's; \"w\".yaml").write_text("extends: polybench/gemm\niterations: 1\n")
        cases = {"stock": {}, "warm, wide": {"ambient": "40 C", "platform.devices.gpu.cores": 8},
                 "=sets": {"devices": "little+gpu"}, "other": {"workload": "it's; \"w\".yaml"}}
        (self.folder / "my study/s.yaml").write_text(json.dumps({"extends": "exynos5422",
                                                                 "sweep": {"design": {"cases": cases}}}))
        self.check_commands("my study/s.yaml")
        self.report_of("sweep", "my study/s.yaml")
        self.assertEqual(self.text_of("h1"), "Sweep of several workloads on odroid-xu3-fanless")

    def test_commands_of_a_sample_lose_no_digit(self):
        self.check_commands("--platform", "odroid-xu3", "--workload", "polybench/mvt", "--samples", "3",
                            "--vary", "ambient=-10C:45C", "--vary", "split.big=0:1")

    def test_a_sweep_that_was_stored_without_commands_opens_whole_and_shows_none(self):
        with open(FORMAT_1 / "sweep.csv") as table:
            rows = list(csv.DictReader(table))
        for name in ("sweep.csv", "sweep.h5"):
            self.report_on(FORMAT_1 / name)
            self.assertEqual(sorted(row["Time (s)"] for row in self.table_with("Front")),
                             sorted(f"{float(row['time_s']):.4g}" for row in rows))
            self.click(self.lines_with("Front")[0])
            self.assertNotIn("soctwin simulate", self.text_of("main"))
            self.assertIn("holds no commands", self.text_of("main"))
            for workload in WORKLOADS:
                front = [[float(row["time_s"]), float(row["energy_j"])] for row in rows
                         if row["workload"] == workload and row["pareto"] == "1"]
                self.assertEqual(self.drawn("Energy against time", workload), sorted(front))

    def test_each_workload_has_its_own_front_and_its_own_lines(self):
        words = (*SWEEP, "--vary", "workload=" + ",".join(WORKLOADS), "--per", "workload")
        for result in self.forms_of(*words):
            self.assertIn(self.text_of("h1"),
                          ("Sweep of 2 workloads on odroid-xu3-fanless", "Sweep: out.csv", "Sweep: out.h5"))
            self.assertNotIn("Least time", self.figures())
            self.assertIsNone(result["workload"])

            def points(numbers):
                return [[result["rows"][number][key] for key in ("time_s", "energy_j")] for number in numbers]

            self.assertEqual(self.drawn("Energy against time", "least ED²"),
                             points(front["best"]["ed2p"] for front in result["fronts"]))
            for front, best in zip(result["fronts"], self.table_with("On its front"), strict=True):
                workload = front["per"]["workload"]
                self.assertEqual(self.drawn("Energy against time", workload), points(front["points"]))
                self.assertEqual(best["Least time (s)"], f"{points(front['points'])[0][0]:.4g}")
                Select(self.browser.find_elements(By.TAG_NAME, "select")[3]).select_by_value(workload)
                own = [row["time_s"] for row in result["rows"]
                       if (row["values"]["workload"], row["values"]["frequency.big"]) == (workload, 1500)]
                self.assertEqual([y for _, y in self.drawn("Lines", "1500 MHz")], own)

    def test_points_that_did_not_finish_leave_gaps_and_are_counted(self):
        words = (*SWEEP, "--no-throttle", "--set", "platform.thermal.links.package-board.resistance=3K/W")
        for result in self.forms_of(*words):
            count = result["statuses"]["runaway"]
            self.assertEqual(self.figures()["Did not finish"], [str(count), f"{count} runaway"])
            hot = [row["time_s"] for row in result["rows"] if row["values"]["frequency.big"] == 2000]
            self.assertIn(None, hot)
            self.assertEqual([y for _, y in self.drawn("Lines", "2000 MHz")], hot)
            last = self.table_with("Front")[-1]
            self.assertEqual([last[key] for key in ("Time (s)", "Energy (J)", "ED² (J s²)")], ["–"] * 3)
            self.assertIn("runaway", last["Limit"])
            self.assertIn(f"package-board.resistance ({result['trust']['outside'][-1]['points']} points)",
                          self.text_of("main"))

    def test_a_sweep_with_no_finished_point_says_so(self):
        self.report_of(*SWEEP, "--set", "platform.thermal.links.package-board.resistance=900K/W", status=1)
        self.assertEqual(self.text_of(".warning"), "No point finished.")
        self.assertNotIn("Least time", self.figures())

    def test_the_table_has_ed2_and_the_intervals_and_sorts_by_number(self):
        result = self.report_of(*SWEEP, "--uncertainty", "3")
        self.press("ED² (J s²)", "th")
        rows = sorted(result["rows"], key=lambda row: row["energy_j"] * row["time_s"] ** 2)
        shown = self.table_with("Front")
        self.assertEqual([row["ED² (J s²)"] for row in shown],
                         [f"{row['energy_j'] * row['time_s'] ** 2:.0f}" for row in rows])
        self.assertEqual(shown[0]["Energy, 90 % (J)"],
                         f"{rows[0]['energy_low_j']:.4g} to {rows[0]['energy_high_j']:.4g}")

    def test_late_points_show_their_misses_and_are_never_the_least(self):
        for deadline, limits, misses in (("25 ms", (), "10"), ("50 ms", ("--max-latency", "30ms"), "0")):
            words = ("sweep", *self.write_video(deadline), "--vary", "frequency.cpu=all", "--vary", "ambient=20C,30C")
            for result in self.forms_of(*words, *limits):
                shown = {tuple(row[key] for key in ("frequency.cpu (MHz)", "Latency, 99 % (s)", "Missed deadlines",
                                                    "Front")) for row in self.table_with("Front")}
                self.assertEqual(shown, {("250", "0.04", misses, "late"), ("500", "0.02", "0", "yes"),
                                         ("1000", "0.01", "0", "yes")})
                self.assertEqual(self.figures()["Least energy"][:2],
                                 [f"{result['best']['energy']['energy_j']:.4g} J", "frequency.cpu 500 MHz"])
                self.assertEqual([x for x, _ in self.drawn("Lines", "late")], [250, 250])
                choice = "//section[h2='Heat map']//select"
                Select(self.browser.find_element(By.XPATH, choice)).select_by_value("Energy (J)")
                self.assertEqual(self.of_chart("Heat map", "chart.data.datasets[1].data[0].row.latency_p99_s"),
                                 result["best"]["energy"]["latency_p99_s"])

    def test_a_sweep_in_which_every_point_is_late_says_so(self):
        for _ in self.forms_of("sweep", *self.write_video("1 ms"), "--vary", "frequency.cpu=all"):
            self.assertEqual(self.text_of(".warning"), "Every point misses deadlines.")
            self.assertEqual(self.figures()["Least time"][-1], "misses 10 deadlines")
        self.report_of("sweep", *self.write_video("1 s"), "--vary", "frequency.cpu=all", "--max-latency", "1ms",
                       status=1)
        self.assertIn("No point is within the limits", self.text_of(".warning"))

    def test_an_unknown_energy_is_neither_0_nor_least(self):
        for _ in self.forms_of("sweep", *self.write_video("50 ms", power="~"), "--vary", "frequency.cpu=all"):
            self.assertIn("The energy is not known", self.text_of(".warning"))
            self.assertEqual(set(self.figures()), {"Least time", "On the front"})
            self.assertNotIn("Energy (J)", self.table_with("Front")[0])
            self.assertEqual(self.texts_of("h2"), ["Lines", "Points"])

    def test_the_keyboard_reaches_every_row_and_the_chosen_one_stands_out(self):
        result = self.report_of("sweep", "exynos5422", "--vary", "split.big=0:1:0.03125")
        commands = [row["command"] for row in sorted(result["rows"], key=lambda row: row["time_s"])]
        self.browser.execute_script("document.querySelector('th:last-child').focus()")
        ActionChains(self.browser).send_keys(Keys.TAB, Keys.ENTER).perform()
        self.assertEqual(self.text_of(".command"), commands[0])
        ActionChains(self.browser).send_keys(*[Keys.DOWN] * 32, Keys.UP).perform()
        self.assertEqual(self.text_of(".command"), commands[31])
        tints = self.browser.execute_script(
            "return [...document.querySelectorAll('tbody tr')].map(row => getComputedStyle(row).backgroundColor)")
        self.assertEqual(tints.count(tints[31]), 1)

    def test_a_picture_is_three_times_the_size_and_leaves_out_hidden_lines(self):
        self.report_of(*SWEEP)
        self.of_chart("Lines", "chart.hide(1)")
        width, texts = self.save_picture("Lines.png")
        self.assertEqual(width, 3 * self.of_chart("Lines", "chart.width"))
        self.assertEqual({text for text in texts if text.endswith("MHz")}, {"1000 MHz", "2000 MHz"})
        self.assertEqual(self.of_chart("Lines", "chart.legend.legendItems.length"), 3)


if __name__ == "__main__":
    unittest.main()
