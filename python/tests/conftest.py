import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def command():
    """Runs `python -m moonring` with `--json`, and gives the objects that it prints."""

    def run(line):
        words = [sys.executable, "-m", "moonring", *line.split(), "--json"]
        done = subprocess.run(words, capture_output=True, text=True, check=False, timeout=300)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
