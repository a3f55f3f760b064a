import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.site import Site

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A virtual environment that holds the built wheel and its own dependencies, and nothing else."""
    folder = tmp_path_factory.mktemp("installed")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def python(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], env=environment, cwd=folder, check=True)

    python("pip", "--quiet", "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT)
    python("venv", "--without-pip", folder / "venv")
    pip = ("pip", "--quiet", "--python", folder / "venv" / "bin" / "python")
    python(*pip, "install", "--no-compile", "-c", ROOT / "requirements" / "run.txt", *folder.glob("*.whl"))
    return folder


@pytest.fixture
def site(installed, tmp_path):
    with Site(tmp_path / "site", command=[installed / "venv" / "bin" / "triapon"]) as unstarted:
        unstarted.env.pop("PYTHONPATH", None)
        unstarted.env["NUMBA_CACHE_DIR"] = str(installed / "compiled")
        yield unstarted
