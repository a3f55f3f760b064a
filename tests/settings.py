"""The site's settings, cut off from the developer's own site."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

for _name in list(os.environ):
    if _name.startswith("TRIAPON_") or _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY"):
        del os.environ[_name]

_folder = tempfile.mkdtemp(prefix="triapon-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ |= {
    "TRIAPON_DATA_DIR": _folder,
    "TRIAPON_BASE_URL": "http://testserver",
    "TRIAPON_RATE_LIMITS": "off",
    # `bin/test --services` starts throwaway servers and names them in these two.
    "DATABASE_URL": os.environ.get("TEST_DATABASE_URL", ""),
    "REDIS_URL": os.environ.get("TEST_REDIS_URL", ""),
}
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".numba_cache"))

from triapon_site.settings import *  # noqa: E402, F403

# Or each test client would begin by listing every static file.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    # A file, as in real use: threads cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # noqa: F405
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"  # noqa: F405
