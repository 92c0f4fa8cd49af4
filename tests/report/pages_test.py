"""Each kind of report, in headless Chromium. All logs here are synthetic."""
import json
import math
import os
import shlex
import shutil
import struct
import time
import unittest

import h5py
import numpy
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from workbench import Workbench

CHART = "const chart = Chart.getChart(document.querySelector(`canvas[aria-label='${arguments[0]}']`));"
SWEEP = ("sweep", "exynos5422", "--vary", "frequency.big=1000MHz,1500MHz,2GHz", "--vary", "split.big=0:1:0.25")


class Pages(Workbench):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "disable-dev-shm-usage", "window-size=1300,2600"):
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, name="page.html"):
        self.browser.get_log("performance")
        address = (self.folder / name).as_uri()
        self.browser.get(address)
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        asked = {each["params"]["request"]["url"] for each in events if each["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in asked if not url.startswith(("data:", "chrome"))}, {address})
        untitled = self.browser.execute_script(r"""
            return Object.values(Chart.instances).flatMap(chart => Object.values(chart.scales))
                .filter(scale => scale.options.title.display && !/\(.+\)/.test(scale.options.title.text)).length""")
        self.assertEqual(untitled, 0, "an axis has no unit")

    def report_of(self, *words):
        result = self.json_of(*words, "--report", "page.html")
        self.open()
        return result

    def of_chart(self, label, expression):
        return self.browser.execute_script(f"{CHART} return {expression}", label)

    def drawn(self, label, series):
        found = f"chart.data.datasets.find(set => set.label === {json.dumps(series)})"
        points = self.of_chart(label, f"(set => set.points ?? set.data)({found})")
        return [[point["x"], point["y"]] if isinstance(point, dict) else point for point in points]

    def pointer_at(self, label, x, y=None, actions=None):
        canvas = self.browser.find_element(By.CSS_SELECTOR, f"canvas[aria-label='{label}']")
        across = self.of_chart(label, f"chart.scales.x.getPixelForValue({x}) - chart.width / 2")
        down = 0 if y is None else self.of_chart(label, f"chart.scales.y.getPixelForValue({y}) - chart.height / 2")
        actions = actions or ActionChains(self.browser, 0)
        return actions.move_to_element_with_offset(canvas, round(across), round(down))

    def figure(self, label):
        text = self.browser.find_element(By.XPATH, f"//div[@class='figure'][span='{label}']/b").text
        return float(text.split()[0])

    def text_of(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector).text

    def write_heat_log(self, name):
        rows, rise_k = ["time_s,Power (W),temp_c"], 8
        for row in range(1200):
            power_w = 1 + 4 * (row // 300 % 2)
            rise_k += (8 * power_w - rise_k) * (1 - math.exp(-0.5 / 40))
            rows.append(f"{0.5 * row},{power_w},{round(22 + rise_k)}")
        (self.folder / name).write_text("\n".join(rows) + "\n")

    def test_a_run_draws_its_json_and_its_trace(self):
        result = self.report_of("simulate", "exynos5422", "--freq", "big=2GHz", "-o", "run.h5")
        self.assertAlmostEqual(self.figure("Time"), result["time_s"], delta=0.01)
        self.assertAlmostEqual(self.figure("Energy"), result["energy_j"], delta=0.1)
        self.assertIn(result["limit"]["text"], self.text_of(".limit"))
        with h5py.File(self.folder / "run.h5") as trace:
            power = trace["channels/power/big"]
            numpy.testing.assert_allclose(self.drawn("Power", "big"), numpy.c_[power["time"], power["value"]], 1e-5)
        self.assertEqual(max(y for _, y in self.drawn("Temperature", "big1")), result["sensors"]["big1"]["peak_c"])
        shaded = self.browser.execute_script(
            "return throttledStretches(JSON.parse(document.getElementById('data').textContent)[0].trace)")
        self.assertAlmostEqual(sum(end - start for start, end in shaded), result["devices"]["big"]["throttled_s"],
                               delta=0.2)

        self.soctwin("report", "run.h5", "-o", "again.html")
        self.open("again.html")
        self.assertAlmostEqual(self.figure("Energy"), result["energy_j"], delta=0.1)
        self.assertIn(result["limit"]["text"], self.text_of(".limit"))

    def test_zoom_and_cursor_are_shared(self):
        result = self.report_of("simulate", "exynos5422")
        self.pointer_at("Power", 10, actions=self.pointer_at("Power", 5).click_and_hold()).release().perform()
        for label in ("Kernels", "Clock", "Temperature", "DRAM"):
            numpy.testing.assert_allclose(self.of_chart(label, "[chart.scales.x.min, chart.scales.x.max]"), [5, 10],
                                          atol=0.1)
        self.pointer_at("Clock", 7).perform()
        time_s = float(self.text_of(".clock").split()[0])
        self.assertAlmostEqual(time_s, 7, delta=0.02)
        reading_c = [y for x, y in self.drawn("Temperature", "big1") if x <= time_s][-1]
        self.assertIn(f"{reading_c} °C", self.browser.find_element(By.XPATH, "//button[text()='big1']").text)
        self.assertIn("big: syrk", self.text_of(".legend"))
        self.browser.find_element(By.XPATH, "//button[.='Reset zoom']").click()
        self.assertAlmostEqual(self.of_chart("Power", "chart.scales.x.max"), result["time_s"], places=5)

    def test_a_picture_is_saved_at_three_times_the_size(self):
        self.report_of(*SWEEP)
        downloads = {"behavior": "allow", "downloadPath": str(self.folder)}
        self.browser.execute_cdp_cmd("Page.setDownloadBehavior", downloads)
        self.browser.find_element(By.XPATH, "//button[.='Save PNG']").click()
        picture = self.folder / "Lines.png"
        for _ in range(300):
            if picture.exists() and picture.stat().st_size > 0:
                break
            time.sleep(0.1)
        self.assertEqual(struct.unpack(">I", picture.read_bytes()[16:20])[0], 3 * self.of_chart("Lines", "chart.width"))

    def test_a_sweeps_point_gives_the_command_that_reproduces_it(self):
        result = self.report_of(*SWEEP)
        rows = [row for row in result["rows"] if row["values"]["frequency.big"] == 1000]
        self.assertEqual(self.drawn("Lines", "1000 MHz"), [[row["values"]["split.big"], row["time_s"]] for row in rows])
        best = result["best"]["ed2p"]
        self.assertEqual(self.drawn("Energy against time", "least ED²"), [[best["time_s"], best["energy_j"]]])
        self.assertEqual(self.of_chart("Heat map", "chart.data.datasets[1].data[0].value"),
                         result["best"]["time"]["time_s"])
        self.pointer_at("Lines", 0.75, rows[3]["time_s"]).click().pause(0.3).perform()
        self.assertEqual(self.json_of(*shlex.split(self.text_of(".command"))[1:])["time_s"], rows[3]["time_s"])

        Select(self.browser.find_element(By.TAG_NAME, "select")).select_by_value("Energy (J)")
        self.assertEqual([y for _, y in self.drawn("Lines", "1000 MHz")], [row["energy_j"] for row in rows])
        self.browser.find_element(By.XPATH, "//th[.='Energy (J)']").click()
        self.assertAlmostEqual(float(self.text_of("tbody td:nth-child(4)")), result["best"]["energy"]["energy_j"],
                               delta=0.1)

    def test_a_sweeps_files_draw_as_its_json_does(self):
        for name in ("out.csv", "out.h5"):
            result = self.json_of(*SWEEP, "-o", name)
        (self.folder / "out.json").write_text(json.dumps(result))
        front = sorted([row["time_s"], row["energy_j"]] for row in result["rows"] if row["pareto"])
        for name in ("out.csv", "out.h5", "out.json"):
            self.soctwin("report", name, "-o", "page.html")
            self.open()
            self.assertEqual(self.drawn("Energy against time", "Pareto front"), front, name)
            self.assertEqual(len(self.drawn("Lines", "1500 MHz")), 5, name)
        whole = (self.folder / "out.csv").read_text()
        for text in (whole[:-1], whole.replace(",", "\t"), "Title\n" + whole, whole + "Total" + "," * 9 + "\n"):
            (self.folder / "out.csv").write_text(text)
            self.soctwin("report", "out.csv", "-o", "page.html", status=2)

    def test_an_optimum_shows_its_gains_and_its_run(self):
        result = self.report_of("optimize", "exynos5422", "--objective", "time")
        self.assertEqual(self.drawn("Time", "Time")[0], result["best"]["time_s"])
        self.assertAlmostEqual(self.figure("Gain over GPU alone"), 100 * result["baselines"]["gpu_alone"]["gain"], 0)
        self.assertAlmostEqual(self.drawn("Power", "big")[-1][0], result["best"]["time_s"], places=5)

    def test_a_fit_its_comparison_and_its_suite(self):
        self.write_heat_log("heat.csv")
        fit = self.report_of("calibrate", "board", "heat.csv", "-o", "board.yaml")
        self.assertAlmostEqual(self.figure("RMSE after"), fit["logs"][0]["rmse_c"], delta=0.01)
        self.assertGreater(self.figure("RMSE before"), self.figure("RMSE after"))
        self.assertTrue(all(low < high for low, high in self.drawn("Uncertainty", "Fitted over prior")))

        sensors = self.report_of("compare", "heat.csv", "--platform", "board.yaml", "-o", "twin.h5")["sensors"]
        (name, sensor), = sensors.items()
        residuals = numpy.array(self.drawn("Residual", f"{name} temperature, twin − measured"))[:, 1]
        self.assertAlmostEqual(math.sqrt(numpy.mean(residuals ** 2)), sensor["rmse_c"], places=4)
        self.assertEqual(self.json_of("report", "heat.csv", "twin.h5", "-o", "page.html")["parts"], ["comparison"])
        self.open()
        self.assertAlmostEqual(self.figure("Temperature RMSE"), sensor["rmse_c"], delta=0.01)

        (self.folder / "suite.yaml").write_text(
            "{platform: board.yaml, checks: {heat: {log: heat.csv, limits: {temperature_rmse: 1 K}}}}")
        check, = self.report_of("validate", "--suite", "suite.yaml")["checks"]
        self.assertEqual(self.drawn("Error (K) beside the baseline", "baseline"), [check["baseline"]])

    def test_fits_of_a_workload_and_of_counters(self):
        self.soctwin("simulate", "exynos5422", "--split", "gpu=1", "--set", "setup=none", "-o", "gpu.h5")
        run, = self.report_of("calibrate", "workload", "gpu.h5", "-o", "fitted.yaml")["runs"]
        self.assertEqual(self.drawn("Before and after", "fitted"), [[run["measured_s"], run["fitted_s"]]])
        rows = [f"w{i // 3},{1.6 + math.sin(i)},{1e9 * (1.1 + math.sin(i))},{i % 7}" for i in range(60)]
        (self.folder / "runs.csv").write_text("workload,power_w,a_per_s,b_per_s\n" + "\n".join(rows) + "\n")
        self.report_of("calibrate", "counters", "runs.csv")
        numpy.testing.assert_allclose(*numpy.transpose(self.drawn("Model against measured", "runs")), 1e-3)

    def test_names_from_files_stay_text(self):
        name = "</script><img src=x onerror=alert(1)><!--"
        launch = {"kernel": name, "global": [4096], "demand": {"flops": 1e6}}
        (self.folder / "w.yaml").write_text(json.dumps({"name": name, "launches": [launch]}))
        self.report_of("simulate", "exynos5422", "--workload", "w.yaml")
        self.assertIn(name, self.text_of("h1"))
        self.assertIn(name, self.text_of(".legend"))
        self.assertEqual(self.browser.find_elements(By.TAG_NAME, "img"), [])

    def test_a_million_samples_make_a_small_page_that_keeps_its_peaks(self):
        random = numpy.random.default_rng(1)
        for channels in (1, 20):
            with h5py.File(self.folder / "long.h5", "w") as trace:
                trace.attrs.update(format_version=1, origin="simulated", scenario="")
                for channel in range(channels):
                    watts = random.uniform(1, 2, 1_000_000 // channels)
                    watts[[12_345, 40_001]] = 9.5, 0.25
                    group = trace.create_group(f"channels/power/rail{channel}")
                    group.attrs["unit"] = "W"
                    group["time"], group["value"] = numpy.arange(len(watts)) / 100, watts
            self.soctwin("report", "long.h5", "-o", "page.html")
            self.assertLess((self.folder / "page.html").stat().st_size, 5e6)
            self.open()
            points = self.drawn("Power", "rail0")
            self.assertIn([123.45, 9.5], points)
            self.assertIn([400.01, 0.25], points)
            print(f"{channels} channels: {(self.folder / 'page.html').stat().st_size} bytes, drawn in",
                  self.browser.execute_script("return document.body.dataset.drawnMs"), "ms")

    def test_bad_input_leaves_the_earlier_page(self):
        (self.folder / "page.html").write_text("earlier")
        (self.folder / "other.json").write_text('{"a": 1}')
        self.assertIn("--json", self.soctwin("report", "other.json", "-o", "page.html", status=2).stderr)
        self.assertIn("run.html", self.soctwin("simulate", "exynos5422", "--report", "s.yaml", status=2).stderr)
        self.assertEqual((self.folder / "page.html").read_text(), "earlier")


if __name__ == "__main__":
    unittest.main()
