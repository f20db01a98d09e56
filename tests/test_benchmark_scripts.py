"""Each script in benchmarks/ runs to its end on a small case. Nothing here is timed."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = sorted(Path(__file__).parent.parent.glob("benchmarks/*.py"))
SMALL = {
    "scaling.py": ["--rows", "200", "--queries", "500"],
    "speed.py": ["--quick", "overhead", "fit", "tree", "calls", "ties", "categories"],  # no DESlib
}


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_script_prints_figures(script, tmp_path):
    command = [sys.executable, script, *SMALL.get(script.name, ["--quick"])]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert any(letter.isdigit() for letter in run.stdout)
