import json
import math
import os
import re
import shlex
import shutil
import struct

import h5py
import numpy
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from workbench import Workbench

CHART = "const chart = Chart.getChart(document.querySelector(`canvas[aria-label='${arguments[0]}']`));"
# A canvas keeps no text, so each is noted as it is painted.
RECORD_TEXTS = """
    window.texts = [];
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function(text, x, y, ...rest) {
        const box = this.measureText(text);
        texts.push({text, scale: this.getTransform().a, left: x - box.actualBoundingBoxLeft,
                    right: x + box.actualBoundingBoxRight, top: y - box.actualBoundingBoxAscent,
                    bottom: y + box.actualBoundingBoxDescent});
        fillText.call(this, text, x, y, ...rest);
    };"""


class Browser(Workbench):
    """Opens pages in headless Chromium, in a window of 1280 by 800."""

    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "disable-dev-shm-usage"):
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        cls.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": RECORD_TEXTS})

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
                .filter(scale => scale.options.title.display && scale.options.grid.display)
                .filter(scale => !/\(.+\)/.test(scale.options.title.text)).length""")
        self.assertEqual(untitled, 0, "an axis has no unit")

    def report_of(self, *words, status=0):
        result = json.loads(self.soctwin(*words, "--report", "page.html", "--json", status=status).stdout)
        self.open()
        return result

    def report_on(self, *files):
        self.soctwin("report", *map(str, files), "-o", "page.html")
        self.open()

    def report_on_json(self, result):
        (self.folder / "saved.json").write_text(json.dumps(result))
        self.report_on("saved.json")

    def rerun(self, command, status=0):
        """The JSON of a command that a page shows."""
        program, *words = shlex.split(command)
        self.assertEqual(program, "soctwin")
        return json.loads(self.soctwin(*words, "--json", status=status).stdout)

    def of_chart(self, label, expression):
        return self.browser.execute_script(f"{CHART} return {expression}", label)

    def drawn(self, label, series):
        found = f"chart.data.datasets.find(set => set.label === {json.dumps(series)})"
        points = self.of_chart(label, f"(set => set.points ?? set.data)({found})")
        return [[point["x"], point["y"]] if isinstance(point, dict) else point for point in points]

    def pointer_at(self, label, x, y=None, actions=None):
        canvas = self.browser.find_element(By.CSS_SELECTOR, f"canvas[aria-label='{label}']")
        self.of_chart(label, "chart.canvas.scrollIntoView({block: 'center'})")
        across = self.of_chart(label, f"chart.scales.x.getPixelForValue({x}) - chart.width / 2")
        down = 0 if y is None else self.of_chart(label, f"chart.scales.y.getPixelForValue({y}) - chart.height / 2")
        actions = actions or ActionChains(self.browser, 0)
        return actions.move_to_element_with_offset(canvas, round(across), round(down))

    def figure(self, label):
        return float(re.search(r"-?[\d.]+", self.figures()[label][0])[0])

    def figures(self):
        """By its label, each headline figure's text and then its remarks."""
        return {label: texts for label, *texts in self.browser.execute_script(
            "return [...document.querySelectorAll('.figure')].map(box => [...box.children].map(n => n.textContent))")}

    def text_of(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector).text

    def texts_of(self, selector):
        return [each.text for each in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def press(self, text, tag="button"):
        self.click(self.browser.find_element(By.XPATH, f"//{tag}[text()='{text}']"))

    def click(self, node):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", node)
        node.click()

    def lines_with(self, heading):
        return self.browser.find_elements(By.XPATH, f"//table[thead//th='{heading}']/tbody/tr")

    def table_with(self, heading):
        """The rows of the last table that has this heading, each from heading to text."""
        node = self.browser.find_elements(By.XPATH, f"//table[thead//th='{heading}']")[-1]
        headings, *rows = self.browser.execute_script(
            "return [...arguments[0].rows].map(row => [...row.cells].map(cell => cell.textContent))", node)
        return [dict(zip(headings, row)) for row in rows]

    def drag(self, label, start, end):
        self.pointer_at(label, end, actions=self.pointer_at(label, start).click_and_hold()).release().perform()

    def readouts(self, label):
        """What the legend over a panel says of each line."""
        return dict(self.of_chart(label, """[...chart.canvas.parentNode.previousSibling.querySelectorAll('button')]
            .map(entry => [entry.childNodes[1].textContent, entry.lastChild.value])"""))

    def written_on(self, label):
        """Each text that a chart paints, with its left, top, right and bottom."""
        return self.of_chart(label, "(texts.length = 0, chart.draw(), texts)")

    def colour_at(self, label, x, y):
        pixel = f"chart.scales.x.getPixelForValue({x}), chart.scales.y.getPixelForValue({y})"
        return self.of_chart(label, f"""(copy => {{
            copy.drawImage(chart.canvas, 0, 0);
            return [...copy.getImageData({pixel}, 1, 1).data];
        }})(new OffscreenCanvas(chart.width, chart.height).getContext('2d'))""")

    def download(self, button, name):
        downloads = {"behavior": "allow", "downloadPath": str(self.folder)}
        self.browser.execute_cdp_cmd("Page.setDownloadBehavior", downloads)
        self.press(button)
        picture = self.folder / name
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: picture.exists() and picture.stat().st_size > 0)
        return picture

    def save_picture(self, name):
        """Presses the first Save PNG. Returns the picture's width, and the texts that were painted for it."""
        self.browser.execute_script("texts.length = 0")
        picture = self.download("Save PNG", name)
        texts = self.browser.execute_script("return texts.filter(each => each.scale === 3).map(each => each.text)")
        return struct.unpack(">I", picture.read_bytes()[16:20])[0], texts

    def write_trace(self, name, origin, channels, spans=()):
        """`channels` maps "KIND/NAME" to its times and its values."""
        units = {"power": "W", "frequency": "MHz", "temperature": "C"}
        with h5py.File(self.folder / name, "w") as trace:
            trace.attrs.update(format_version=1, origin=origin, scenario="")
            for path, (times, values) in channels.items():
                group = trace.create_group(f"channels/{path}")
                group.attrs["unit"] = units[path.split("/")[0]]
                group["time"], group["value"] = numpy.array(times, float), numpy.array(values, float)
            text = h5py.string_dtype()
            fields = [("device", text), ("kernel", text), ("start", "f8"), ("end", "f8"), ("work_groups", "u8")]
            if spans:
                trace["spans"] = numpy.array(spans, fields)

    def write_video(self, deadline, power="{capacitance: 1 nF}"):
        """Returns the flags for ten frames, which take 40, 20 and 10 ms each at the board's three clocks."""
        (self.folder / "board.yaml").write_text(f"""
devices:
  cpu:
    kind: cpu
    cores: 1
    operating_points: [[250 MHz, 0.5 V], [500 MHz, 0.75 V], [1 GHz, 1 V]]
    core: {{instructions_per_cycle: 1, scalar_flops_per_cycle: 1}}
    memory: {{l1: {{size: 4 KiB}}, l2: {{size: 64 KiB}}}}
    power: {power}
  dram: {{kind: memory, operating_points: [[800 MHz, 1 V]], bandwidth: 1 GB/s, latency: 0, power: {{base: 0 W}}}}
runtime: {{host: cpu}}
""")
        video = {"frames": 10, "rate": "10 Hz", "deadline": deadline, "tasks": {"work": {"host_cycles": 1e7}}}
        (self.folder / "video.yaml").write_text(json.dumps({"applications": {"video": video}}))
        return "--platform", "board.yaml", "--workload", "video.yaml"

    def write_heat_log(self, name):
        rows, rise_k = ["time_s,Power (W),temp_c"], 8
        for row in range(1200):
            power_w = 1 + 4 * (row // 300 % 2)
            rise_k += (8 * power_w - rise_k) * (1 - math.exp(-0.5 / 40))
            rows.append(f"{0.5 * row},{power_w},{round(22 + rise_k)}")
        (self.folder / name).write_text("\n".join(rows) + "\n")
