import json
import os
import pathlib
import subprocess
import tempfile
import unittest


class Workbench(unittest.TestCase):
    """Runs the built program in a folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def soctwin(self, *words, status=0):
        done = subprocess.run([os.environ["SOCTWIN"], *words], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json_of(self, *words):
        return json.loads(self.soctwin(*words, "--json").stdout)
