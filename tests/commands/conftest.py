"""Tests here run the built programs as a user would. CTest names their folder in $SOCTWIN_BIN."""
import json
import os
import pathlib
import re
import shlex
import subprocess

import pytest

TESTS = pathlib.Path(__file__).resolve().parent.parent


class Program:
    def __init__(self, name):
        self.path = pathlib.Path(os.environ.get("SOCTWIN_BIN", TESTS.parent / "build" / "bin")) / name

    def __call__(self, *words, status=0, **options):
        """Runs it and checks the exit status. The options are those of subprocess.run."""
        options.setdefault("timeout", 600)
        done = subprocess.run([self.path, *map(str, words)], capture_output=True, text=True, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout)

    def rerun(self, command, **options):
        """The JSON of a command line that a result gives."""
        return self.json(*shlex.split(command)[1:], **options)

    def refusal(self, *words, **options):
        """The message with which it refuses bad input."""
        return self(*words, status=2, **options).stderr


def page_data(path):
    """The JSON that a report's page is drawn from."""
    page = pathlib.Path(path).read_text()
    return json.loads(re.search(r'<script[^>]*type="application/json"[^>]*>(.*?)</script>', page, re.S)[1])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    def write_text(name, text):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name
    return write_text


@pytest.fixture
def pocl(bridge, monkeypatch):
    """OpenCL then has only PoCL's devices, whose compiled kernels stay in the build folder."""
    monkeypatch.setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd")
    monkeypatch.setenv("POCL_CACHE_DIR", str(bridge.path.parent.parent / "pocl-cache"))


@pytest.fixture
def two_devices(pocl, monkeypatch, folder):
    """OpenCL then has two PoCL devices of one core each."""
    monkeypatch.setenv("POCL_DEVICES", "pthread basic")
    monkeypatch.setenv("POCL_MAX_PTHREAD_COUNT", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))


@pytest.fixture
def profiler(soctwin):
    if not soctwin.path.with_name("soctwin-profiler").exists():
        pytest.skip("this build has no Oclgrind")


@pytest.fixture(scope="session")
def fixtures():
    return TESTS / "fixtures"


@pytest.fixture(scope="session")
def soctwin():
    return Program("soctwin")


@pytest.fixture(scope="session")
def bridge():
    return Program("soctwin-bridge")
