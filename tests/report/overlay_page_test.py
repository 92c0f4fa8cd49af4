"""Several runs on shared charts: `report --overlay` and `governors --report`."""
import json
import pathlib
import sys
import unittest

from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from browser import Browser

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "commands"))
from synthetic_logs import heat_rows, write_capture  # noqa: E402

GOVERNORS = "governors", "exynos5422", "--freq", "big=2GHz", "--try", "performance,powersave,schedutil"


class SharedCharts(Browser):
    def choose(self, label, option):
        select = self.browser.find_element(By.XPATH, f"//label[starts-with(., '{label}')]/select")
        Select(select).select_by_visible_text(option)

    def shown(self, label):
        return self.of_chart(label, "chart.data.datasets.filter((_, i) => chart.isDatasetVisible(i)).map(s => s.label)")


class Overlay(SharedCharts):
    def write_two_boards(self):
        self.write_trace("a.h5", "simulated", {
            "power/big": ([0, 1, 2], [2, 2, 4]), "power/gpu": ([0, 2], [1, 1]),
            "temperature/big0": ([0, 2], [40, 60]), "temperature/big1": ([0, 2], [40, 70])})
        self.write_trace("b.h5", "measured", {
            "power/big": ([100, 104, 108], [3, 3, 3]), "temperature/soc": ([100, 104, 108], [30, 33, 35])})

    def test_runs_of_other_lengths_and_channels_share_charts(self):
        self.write_two_boards()
        self.report_on("a.h5", "b.h5", "--overlay")
        self.assertEqual(self.drawn("Power", "a"), [[0, 3], [1, 3], [2, 5]])
        self.assertEqual(self.drawn("Power", "b"), [[0, 3], [4, 3], [8, 3]])
        self.assertEqual(self.shown("Temperature"), ["a: big1", "b: soc"])
        first, second = self.of_chart("Power", "chart.data.datasets.map(set => [set.borderColor, set.borderDash])")
        self.assertTrue(first[0] != second[0] and first[1] != second[1])
        self.assertEqual([[row[key] for key in ("Run", "Origin", "Time (s)", "Energy (J)", "Peak (°C)")]
                          for row in self.table_with("Run")],
                         [["a", "simulated", "2", "8", "70"], ["b", "measured", "8", "24", "35"]])
        self.choose("Power", "gpu")
        self.assertEqual(self.drawn("Power", "a"), [[0, 1], [2, 1]])
        self.assertIn("Power, gpu: not known for b.", self.texts_of(".note"))

    def test_the_zoom_and_hidden_runs_outlast_a_choice(self):
        self.write_two_boards()
        self.report_on("a.h5", "b.h5", "--overlay")
        self.drag("Power", 4, 6)
        self.press("a")
        self.assertEqual(self.shown("Temperature"), ["b: soc"])
        self.choose("Temperature", "no chart")
        self.assertEqual(self.browser.execute_script("return Object.keys(Chart.instances).length"), 1)
        self.assertEqual(self.shown("Power"), ["b"])
        self.assertAlmostEqual(self.of_chart("Power", "chart.scales.x.min"), 4, delta=0.05)

    def test_captures_keep_their_frames_and_their_caveats(self):
        for name, frame_s, status in (("big-1.4GHz", 0.02, "complete"), ("big-1.8GHz", 0.01, "interrupted")):
            folder = write_capture(self.folder / name, heat_rows(), results={"status": status})
            (folder / "frames.csv").write_text("start_s,end_s,cpu_s,other_cpu_s,gpu_s,calls\n" + "".join(
                f"{i * frame_s},{(i + 1) * frame_s},0.005,0,0.005,3\n" for i in range(20)))
        self.report_on("big-1.4GHz/", "big-1.8GHz", "--overlay")
        self.assertEqual([self.drawn("Frame", name)[5][1] for name in ("big-1.4GHz", "big-1.8GHz")], [20, 10])
        self.assertRegex(self.text_of(".warning"), r"^big-1.8GHz: \[interrupted\]")

    def test_names_stay_distinct(self):
        for folder in ("hot", "cold"):
            (self.folder / folder).mkdir()
        files = ["hot/run.h5", "cold/run.h5", "heat.h5", "big-1.4.h5"]
        for name in files:
            self.write_trace(name, "simulated", {"power/big": ([0, 1], [1, 1])})
        self.write_heat_log("heat.csv")
        self.report_on(*files, "heat.csv", "./big-1.4.h5", "--overlay")
        self.assertEqual(self.shown("Power"),
                         ["hot/run.h5", "cold/run.h5", "heat.h5", "big-1.4", "heat.csv", "big-1.4 (2)"])
        self.report_on("--overlay", "--label", "<b>fan</b>, on", files[0], "--label", "off", files[1])
        self.assertEqual(self.shown("Power"), ["<b>fan</b>, on", "off"])

    def test_many_runs_share_the_pages_room(self):
        count = 30_000
        self.write_trace("long.h5", "simulated", {"power/big": (range(count), [i % 7 for i in range(count)])})
        self.soctwin("report", *["long.h5"] * 32, "--overlay", "-o", "page.html")
        data = (self.folder / "page.html").read_text().split('id="data">')[1].split("</script>")[0]
        channels = [run["trace"]["channels"][0] for run in json.loads(data)[0]["runs"]]
        self.assertLessEqual(sum(len(each["value"]) for each in channels), 150_000)
        self.assertEqual([max(each["greatest"]) for each in channels], [6] * 32)

    def test_errors_name_the_place_and_a_remedy(self):
        self.write_two_boards()
        (self.folder / "saved.json").write_text("{}")
        self.soctwin("sweep", "exynos5422", "--vary", "split.big=0,1", "-o", "points.csv")
        for words, expected in ((["--overlay", "saved.json"], "saved.json: .*simulate -o"),
                                (["--overlay", "points.csv"], "points.csv: .*sweep.*drop --overlay"),
                                (["--overlay", "b.h5", "--label", "x"], "--label: 1 given for 2 files; give one"),
                                (["--overlay", "b.h5", "--label", "x", "--label", "x"], "'x': two runs"),
                                (["--overlay", "--label", " "], "is empty"),
                                (["--label", "x"], "--overlay")):
            self.assertRegex(self.soctwin("report", "a.h5", *words, "-o", "page.html", status=2).stderr, expected)
        self.assertFalse((self.folder / "page.html").exists())


class Governors(SharedCharts):
    def test_the_page_shows_the_results_and_changes_none(self):
        result = self.report_of(*GOVERNORS)
        self.assertEqual(result, self.json_of(*GOVERNORS))
        self.assertEqual(self.figures()["Fastest"], [result["best"]["time"]])
        for run, row in zip(result["governors"], self.table_with("Governor"), strict=True):
            self.assertAlmostEqual(float(row["Energy (J)"]), run["energy_j"], delta=0.06)
            self.assertEqual(self.drawn("Energy against time", run["name"]), [[run["time_s"], run["energy_j"]]])
            power = self.drawn("Power", run["name"])
            self.assertAlmostEqual(power[-1][0], run["time_s"], delta=1e-3)
            energy_j = sum((end - start) * watts for (start, _), (end, watts) in zip(power, power[1:]))
            self.assertAlmostEqual(energy_j / run["energy_j"], 1, delta=0.002)
        self.assertEqual({mhz for _, mhz in self.drawn("Clock", "powersave")}, {200})
        rows = self.table_with("Governor")
        self.report_on_json(result)
        self.assertEqual(self.table_with("Governor"), rows)

    def test_with_a_duration_the_costs_are_an_iterations(self):
        run = self.report_of(*GOVERNORS, "--duration", "10s")["governors"][0]
        self.assertAlmostEqual(float(self.table_with("Governor")[0]["Energy per iteration (J)"]),
                               run["mean_power_w"] / run["sustained"]["mean_hz"], delta=0.001)

    def test_the_clock_shown_first_is_a_governed_one(self):
        self.report_of("governors", "exynos5422", "--on", "gpu", "--try", "performance")
        self.assertEqual(self.of_chart("Clock", "chart.options.scales.y.title.text[0]"), "gpu")

    def test_late_and_unfinished_runs_are_marked(self):
        self.report_of("governors", *self.write_video("25 ms"), "--try", "performance,powersave")
        self.assertEqual(self.texts_of("tr.marked td:first-child"), ["powersave"])
        self.report_of(*GOVERNORS, "--set", "platform.thermal.links.package-board.resistance=900K/W", status=1)
        self.assertIn("No run finished.", self.texts_of(".warning"))

    def test_the_page_replaces_no_other_kind_of_file(self):
        (self.folder / "notes.yaml").write_text("kept")
        self.soctwin(*GOVERNORS, "--report", "notes.yaml", status=2)
        self.assertEqual((self.folder / "notes.yaml").read_text(), "kept")


if __name__ == "__main__":
    unittest.main()
