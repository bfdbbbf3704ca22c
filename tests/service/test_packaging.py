import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_runs_the_demo_without_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert {"plumecast_core/demo/CREDIT.md", "plumecast_cli/templates/backtest.html"} <= set(wheel.namelist())
        assert all(name.startswith("plumecast") for name in wheel.namelist())
    program = "import plumecast_core; from plumecast_cli.main import main; print(plumecast_core.__file__); main()"
    variables = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "PLUMECAST_MEMBERS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", program, "train", "--steps", "2"], env=variables, capture_output=True, text=True
    )
    assert done.stdout.startswith(str(tmp_path / "site")), done.stderr
    assert "is promoted" in done.stdout
