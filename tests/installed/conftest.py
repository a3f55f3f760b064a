import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.site import Site

ROOT = Path(__file__).parents[2]


def _python(folder, *arguments):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run([sys.executable, "-m", *arguments], env=environment, cwd=folder, check=True)


def _install(folder, *arguments):
    pip = ("pip", "--quiet", "--python", folder / "venv" / "bin" / "python")
    _python(folder, *pip, "install", "--no-compile", "-c", ROOT / "requirements" / "run.txt", *arguments)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A virtual environment that holds the built wheel and its own dependencies, and nothing else."""
    folder = tmp_path_factory.mktemp("installed")
    _python(folder, "pip", "--quiet", "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT)
    _python(folder, "venv", "--without-pip", folder / "venv")
    _install(folder, *folder.glob("*.whl"))
    return folder


@pytest.fixture
def anymail_extra(installed, tmp_path):
    """A folder with what the extra adds to the installation, which the other tests must not see."""
    _install(installed, "--prefix", tmp_path / "extra", f"{next(installed.glob('*.whl'))}[anymail]")
    return next(tmp_path.glob("extra/lib/python*/site-packages"))


@pytest.fixture
def site(installed, tmp_path):
    with Site(tmp_path / "site", command=[installed / "venv" / "bin" / "triapon"]) as unstarted:
        unstarted.env.pop("PYTHONPATH", None)
        unstarted.env["NUMBA_CACHE_DIR"] = str(installed / "compiled")
        yield unstarted
