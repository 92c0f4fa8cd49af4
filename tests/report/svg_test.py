"""Charts saved as SVG."""
import json
import unittest
import urllib.parse
from xml.etree import ElementTree

from selenium.webdriver.common.by import By

from browser import Browser

SVG = "{http://www.w3.org/2000/svg}"
# Presses each pair of buttons and draws both pictures at the PNG's size. In squares of 4 by 4 pixels of the screen, so
# that smoothing does not count, it finds how many have ink and how many differ.
COMPARE = """
    const done = arguments[0];
    const addressFrom = button => {
        let address;
        HTMLAnchorElement.prototype.click = function() { address = this.href; };
        button.click();
        delete HTMLAnchorElement.prototype.click;
        return address;
    };
    const loaded = src => (image => image.decode().then(() => image))(Object.assign(new Image(), {src}));
    const squares = (image, {width, height}) => {
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.drawImage(image, 0, 0, width, height);
        const [pixels, across] = [context.getImageData(0, 0, width, height).data, Math.ceil(width / 12)];
        const sums = new Float32Array(3 * across * Math.ceil(height / 12));
        for (let y = 0; y < height; ++y)
            for (let x = 0; x < width; ++x)
                for (let c = 0; c < 3; ++c)
                    sums[3 * (across * (y / 12 | 0) + (x / 12 | 0)) + c] +=
                        (255 - pixels[4 * (y * width + x) + c]) / 144;
        return sums;
    };
    (async () => {
        const found = [];
        for (const button of [...document.querySelectorAll('button')].filter(each => each.textContent === 'Save PNG')) {
            const [png, svg] = [button, button.nextSibling].map(addressFrom);
            const images = await Promise.all([png, svg].map(loaded));
            const [a, b] = images.map(image => squares(image, images[0]));
            found.push({svg, inked: a.filter(value => value > 20).length,
                        differing: a.filter((value, i) => Math.abs(value - b[i]) > 60).length});
        }
        return found;
    })().then(done, error => done(String(error)));"""


def texts_in(picture):
    return [node.text for node in picture.iter(SVG + "text")]


class Svg(Browser):
    def assert_like_the_pngs(self, count):
        found = self.browser.execute_async_script(COMPARE)
        self.assertEqual(len(found), count, found if isinstance(found, str) else "")
        for each in found:
            text = urllib.parse.unquote(each["svg"].split(",", 1)[1])
            picture = ElementTree.fromstring(text)
            with self.subTest(picture.find(SVG + "title").text):
                self.assertLessEqual({node.tag.removeprefix(SVG) for node in picture.iter()},
                                     {"svg", "title", "defs", "clipPath", "rect", "g", "path", "text"})
                self.assertLess(len(text), 500_000)
                self.assertGreater(each["inked"], 500)
                self.assertLess(each["differing"], each["inked"] / 200)

    def saved(self):
        path = self.download("Save SVG", "timeline.svg")
        picture = ElementTree.parse(path).getroot()
        path.unlink()
        return picture

    def test_a_timeline_with_lanes_shading_and_trips(self):
        self.report_of("simulate", "exynos5422", "--freq", "big=2GHz")
        self.assert_like_the_pngs(1)

    def test_lines_fronts_and_a_heat_map(self):
        self.report_of("sweep", "exynos5422", "--vary", "split.big=0:1:0.25", "--vary", "frequency.big=1GHz,2GHz")
        self.assert_like_the_pngs(3)

    def test_it_has_the_zoom_and_no_hidden_line_and_leaves_the_page_as_it_was(self):
        times = range(101)
        self.write_trace("run.h5", "simulated", {"power/cpu": (times, times), "power/npu": (times, [5] * 101)})
        self.report_on("run.h5")
        whole = self.saved()
        self.assertLessEqual({"cpu", "npu", "Power (W)", "100 s"}, set(texts_in(whole)))
        self.drag("Power", 40, 50)
        self.press("npu")
        canvas = self.of_chart("Power", "chart.canvas.toDataURL()")
        part = self.saved()
        self.assertIn("45 s", texts_in(part))
        self.assertFalse({"npu", "100 s"} & set(texts_in(part)))
        tint = self.of_chart("Power", "chart.data.datasets[1].borderColor")
        self.assertEqual([any(node.get("stroke") == tint for node in each.iter()) for each in (whole, part)],
                         [True, False])
        self.assertEqual(self.of_chart("Power", "chart.canvas.toDataURL()"), canvas)

    def test_any_name_stays_text(self):
        name = "</text><script>&amp;\"]]> µ😀"
        self.write_trace("run.h5", "simulated", {"power/cpu": ([0, 1], [1, 1])}, [("cpu", name, 0, 1, 1)])
        self.report_on("run.h5")
        self.assertIn(name, texts_in(self.saved()))
        hostile = json.dumps("a\x01\ud800\uffffb")
        self.browser.execute_script(f"Object.values(Chart.instances)[1].data.datasets[0].label = {hostile}")
        self.assertIn("a\ufffd\ufffd\ufffdb", texts_in(self.saved()))
        self.assertEqual(len(self.browser.find_elements(By.TAG_NAME, "script")), 2)


if __name__ == "__main__":
    unittest.main()
