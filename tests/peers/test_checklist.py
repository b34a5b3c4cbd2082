import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from behave import MFT, BehaveError, TestSuite

HERE = Path(__file__).parent


def test_the_real_checklist_agrees_and_its_files_open_without_it(tmp_path):
    python = os.environ.get("BEHAVE_CHECKLIST_PYTHON")
    if not python:
        pytest.skip("set BEHAVE_CHECKLIST_PYTHON to what .ci/checklist-peer prints")
    ran = subprocess.run(
        [python, HERE / "checklist_trials.py", tmp_path],
        env={**os.environ, "PYTHONPATH": str(HERE.parent.parent)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stderr
    assert int(ran.stdout.split()[-1]) == 16 * 15 * 60
    suite, expected = (
        TestSuite.from_file(tmp_path / "suite.pkl"),
        json.loads((tmp_path / "verdicts.json").read_text()),
    )
    assert {name: suite.results.verdicts(name) for name in suite.tests} == expected
    rerun = suite.run_from_file(tmp_path / "predictions.txt")
    assert {name: rerun.verdicts(name) for name in suite.tests} == expected
    assert "checklist" not in sys.modules


def test_handing_over_without_the_package_says_how_to_install_it():
    with pytest.raises(BehaveError, match="--no-build-isolation"):
        MFT(["a"], labels=0).to_checklist()
