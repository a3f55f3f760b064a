import contextlib
import itertools
import subprocess

import pytest


class Disk:
    def __init__(self, folder):
        self.folder = folder

    def fill(self):
        with contextlib.suppress(OSError), (self.folder / "filler").open("ab", buffering=0) as filler:
            while filler.write(bytes(4096)):
                pass

    def use_up_inodes(self):
        with contextlib.suppress(OSError):
            for number in itertools.count():
                (self.folder / f"filler{number}").touch()

    def make_room(self):
        for path in self.folder.glob("filler*"):
            path.unlink()


@pytest.fixture
def disk(tmp_path):
    """A real file system of 32 MB."""
    folder = tmp_path / "disk"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=32m,nr_inodes=2000", "tmpfs", folder]
    if subprocess.run(command, capture_output=True).returncode:
        pytest.skip("a tmpfs cannot be mounted here")
    yield Disk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)
