"""The embedded broker: a folder for each queue, a file for each message.

Kombu's own `filesystem://` transport lets a worker read a message that is still being written.

A worker reads all its messages ahead. So that they still count as waiting, it leaves an empty file for
each in a folder of its own until the task starts, and holds a lock on that folder for as long as it lives.
"""

import fcntl
import json
import os
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual


def _count_held(folder: Path) -> int:
    """What a worker holds. That of a dead worker is dropped: the sweep finds the work again."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except FileNotFoundError:
        return 0
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return len(os.listdir(descriptor))
    else:
        shutil.rmtree(folder, ignore_errors=True)
        return 0
    finally:
        os.close(descriptor)


class Channel(virtual.Channel):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._own_folders: dict[str, tuple[Path, int]] = {}
        self._held: dict[str, Path] = {}

    def _folder(self, queue: str) -> Path:
        connection: Any = self.connection
        return Path(connection.client.transport_options["folder"], queue)

    def _messages(self, queue: str) -> list[Path]:
        folder = self._folder(queue)
        try:
            return [folder / name for name in sorted(os.listdir(folder)) if name.endswith(".json")]
        except FileNotFoundError:
            return []

    def _put(self, queue: str, message: object, **options: object) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(json.dumps(message))
            draft.rename(draft.with_suffix(".json"))
        except OSError:
            draft.unlink(missing_ok=True)
            raise

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            try:
                text = path.read_text()
                # Whoever removes the file has the message.
                path.unlink()
                message = json.loads(text)
            except (FileNotFoundError, ValueError):
                continue
            # A task that is set for later waits for its time, not for a worker.
            if not message.get("headers", {}).get("eta"):
                with suppress(OSError):
                    held = self._own_folder(queue) / path.stem
                    held.touch()
                    self._held[message["properties"]["delivery_tag"]] = held
            return message
        raise Empty

    def _own_folder(self, queue: str) -> Path:
        if queue not in self._own_folders:
            # It gets its name once it is locked, or it could be taken for a dead worker's.
            draft = self._folder(queue) / uuid.uuid4().hex
            draft.mkdir()
            descriptor = os.open(draft, os.O_RDONLY)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            self._own_folders[queue] = draft.rename(draft.with_suffix(".held")), descriptor
        return self._own_folders[queue][0]

    def _release(self, delivery_tag: str) -> None:
        if held := self._held.pop(delivery_tag, None):
            held.unlink(missing_ok=True)

    def basic_ack(self, delivery_tag: str, multiple: bool = False) -> None:
        self._release(delivery_tag)
        super().basic_ack(delivery_tag, multiple)

    def basic_reject(self, delivery_tag: str, requeue: bool = False) -> None:
        self._release(delivery_tag)
        super().basic_reject(delivery_tag, requeue)

    def close(self) -> None:
        while self._own_folders:
            os.close(self._own_folders.popitem()[1][1])
        super().close()

    def _size(self, queue: str) -> int:
        return len(self._messages(queue)) + sum(map(_count_held, self._folder(queue).glob("*.held")))

    def _purge(self, queue: str) -> int:
        paths = self._messages(queue)
        for path in paths:
            path.unlink(missing_ok=True)
        return len(paths)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.1
