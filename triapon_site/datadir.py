"""The data folder, and the secret key that is kept in it."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("TRIAPON_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("triapon")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"cannot make the data folder {folder}: {error.strerror}") from None
    return folder


def keep_compiled_code() -> None:
    """Call before numba is imported: by default it writes beside the source, which may be read-only."""
    if "NUMBA_CACHE_DIR" not in os.environ:
        os.environ["NUMBA_CACHE_DIR"] = str(data_dir() / "compiled")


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
