"""The data folder, and the secret key that is kept in it."""

import os
import secrets
import shutil
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

# The variable that Prometheus's client uses, so a WSGI server that is set up for it needs no other.
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def location() -> Path:
    """Where the data folder is, whether or not it exists."""
    chosen = os.environ.get("TRIAPON_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("triapon")


def data_dir() -> Path:
    folder = location()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"cannot make the data folder {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"cannot write to the data folder {folder}: set TRIAPON_DATA_DIR")
    return folder


def keep_compiled_code() -> None:
    """Call before numba is imported: by default it writes beside the source, which may be read-only."""
    if "NUMBA_CACHE_DIR" not in os.environ:
        os.environ["NUMBA_CACHE_DIR"] = str(data_dir() / "compiled")


def share_metrics(port: int) -> None:
    """Call before forking: one server's processes add up their counts in a folder."""
    folder = data_dir() / "metrics" / f"{socket.gethostname()}-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    # On a full disk the site starts all the same, and each process reports its own counts.
    with suppress(OSError):
        folder.mkdir(parents=True)
        os.environ[METRICS_FOLDER] = str(folder)


def replace_secret_key(folder: Path, key: str) -> None:
    """Raises OSError, and then the old key stands."""
    draft = folder / "secret_key.new"
    try:
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder / "secret_key")
    finally:
        draft.unlink(missing_ok=True)


def kept_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # A link fails if the name exists, so processes that start together agree on one key.
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"cannot write to the data folder {folder}: {error.strerror}") from None
    return path.read_text().strip()
