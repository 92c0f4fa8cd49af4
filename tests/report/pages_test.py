"""What holds for every kind of page."""
import json
import unittest

from selenium.webdriver.common.by import By

from browser import Browser


class Pages(Browser):
    def test_names_from_files_stay_text(self):
        name = "</script><img src=x onerror=alert(1)><!--"
        launch = {"kernel": name, "global": [4096], "demand": {"flops": 1e6}}
        (self.folder / "w.yaml").write_text(json.dumps({"name": name, "launches": [launch]}))
        self.report_of("simulate", "exynos5422", "--workload", "w.yaml")
        self.assertIn(name, self.text_of("h1"))
        self.assertIn(name, self.text_of(".legend"))
        self.assertEqual(self.browser.find_elements(By.TAG_NAME, "img"), [])

    def test_bad_input_leaves_the_earlier_page(self):
        (self.folder / "page.html").write_text("earlier")
        (self.folder / "other.json").write_text('{"a": 1}')
        self.assertIn("--json", self.soctwin("report", "other.json", "-o", "page.html", status=2).stderr)
        self.assertIn("run.html", self.soctwin("simulate", "exynos5422", "--report", "s.yaml", status=2).stderr)
        self.assertEqual((self.folder / "page.html").read_text(), "earlier")


if __name__ == "__main__":
    unittest.main()
