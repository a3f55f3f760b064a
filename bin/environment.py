"""Bring `.venv` in line with the pinned requirements. Usage: environment.py run|dev

It runs before anything is installed, so it uses the standard library alone. It writes to stderr only.
"""

import fcntl
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def run(*command: object, failure: str) -> None:
    if subprocess.run(
        [str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr
    ).returncode:
        sys.exit(f"triapon: {failure}")


def prepare(kind: str) -> None:
    pins = ROOT / "requirements" / f"{kind}.txt"
    wanted = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    home, stamp, python = VENV / "home.stamp", VENV / f"{kind}.stamp", VENV / "bin" / "python"
    # A virtual environment holds absolute paths, so one that was moved or half made is made again.
    if not (python.exists() and home.exists() and home.read_text() == str(ROOT)):
        shutil.rmtree(VENV, ignore_errors=True)
        run(sys.executable, "-m", "venv", VENV, failure="cannot make .venv (Debian needs python3-venv)")
        home.write_text(str(ROOT))
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("triapon: installing into .venv; this happens once and takes a minute or two", file=sys.stderr)
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(*pip, "-r", pins, failure="installing the requirements failed; see above")
    run(*pip, "--no-deps", "-e", ROOT, failure="installing the project failed; see above")
    stamp.write_text(wanted)


if __name__ == "__main__":
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        prepare(sys.argv[1])
