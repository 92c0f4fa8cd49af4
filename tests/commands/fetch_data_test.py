"""scripts/fetch-data.sh, against a repository on this machine that stands in for the public ones."""
import hashlib
import os
import subprocess

import pytest

SETS = """logs:
  repository: example.invalid/logs
  commit: {commit}
  location: raw/
  files:
    run.csv: {run}
xu3-powmon:
  repository: example.invalid/logs
  commit: {commit}
  location: ./; some of its workloads
  files:
    table.csv: {table}
"""
HEADER = "\tID\tWorkload Name\n"


def checksum(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.fixture
def fetch(folder, write, fixtures):
    write("public/logs/raw/run.csv", "time,power\n")
    write("public/logs/table.csv", HEADER + "0\t0\tkept\n1\t1\tother\n")
    git = ["git", "-C", "public/logs", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Logs"]):
        subprocess.run(git + words, check=True)
    commit = subprocess.check_output(git + ["rev-parse", "HEAD"], text=True).strip()
    write("configs/studies/powmon-workloads.txt", "kept\n")
    local = {"SOCTWIN_HOME": str(folder), "GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_COUNT": "1",
             "GIT_CONFIG_KEY_0": f"url.file://{folder}/public/.insteadOf",
             "GIT_CONFIG_VALUE_0": "https://example.invalid/"}

    def run(*words, log="time,power\n"):
        write("configs/studies/data-sets.yaml",
              SETS.format(commit=commit, run=checksum(log), table=checksum(HEADER + "0\t0\tkept\n")))
        return subprocess.run([fixtures.parent.parent / "scripts/fetch-data.sh", "data", *words],
                              env={**os.environ, **local}, capture_output=True, text=True)
    return run


def test_it_fetches_each_file_and_keeps_the_listed_workloads(fetch, folder):
    assert fetch().returncode == 0
    assert (folder / "data/logs/run.csv").read_text() == "time,power\n"
    assert "other" not in (folder / "data/xu3-powmon/table.csv").read_text()


def test_a_file_with_another_checksum_is_left_out(fetch, folder):
    done = fetch("logs", log="something else")
    assert done.returncode == 1 and "logs/run.csv" in done.stderr
    assert not (folder / "data").exists()


def test_an_unknown_set_is_named(fetch):
    done = fetch("lgos")
    assert done.returncode == 2 and "lgos" in done.stderr
