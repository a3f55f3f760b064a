"""What one machine's processes tell each other without the database.

A mark is an empty file in the data folder, with its time. Having no content, it fits on a full disk.
"""

import fcntl
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings

COMPILING = "compiling"
# The same in all the processes that one command forks.
COMMAND = uuid.uuid4().hex


def _folder() -> Path:
    folder = Path(settings.DATA_DIR, "marks")
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
    return folder


def put(name: str) -> bool:
    """Set the mark to now. False if it was there already. Never raises."""
    path, now = _folder() / name, time.time()
    is_new = True
    with suppress(OSError):
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            is_new = False
        os.utime(path, (now, now))
    return is_new


def remove(name: str) -> bool:
    """Whether this call removed it."""
    try:
        (_folder() / name).unlink()
    except OSError:
        return False
    return True


def ages(prefix: str) -> dict[str, float]:
    """The marks that start with `prefix`, and the seconds since each was set."""
    found = {}
    for path in _folder().glob(f"{prefix}*"):
        with suppress(OSError):
            found[path.name] = time.time() - path.stat().st_mtime
    return found


@contextmanager
def turn() -> Iterator[bool]:
    """False while another process on this machine is inside this block."""
    with ExitStack() as stack:
        is_ours = True
        try:
            descriptor = os.open(_folder(), os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            is_ours = not isinstance(error, BlockingIOError)
        yield is_ours


def note_death(child: str) -> None:
    put(f"died.{child}.{uuid.uuid4().hex}")


def forget_deaths(child: str) -> None:
    for name in ages(f"died.{child}."):
        remove(name)


def deaths(seconds: float) -> list[str]:
    """A child's name for each time that it died in the last `seconds`."""
    return [name.split(".")[1] for name, age in ages("died.").items() if age <= seconds]
