"""An ASGI request's head, as WSGI has it."""

import re
import sys
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from asgiref.typing import HTTPScope

_ORIGIN = re.compile(rb"^https?://[^/]*")
_LOOPBACK = ("127.0.0.1", "::1")
_SIGNS_OF_HTTPS = {
    "HTTP_X_FORWARDED_PROTO": "https",
    "HTTP_X_FORWARDED_PROTOCOL": "ssl",
    "HTTP_X_FORWARDED_SSL": "on",
}


def environ_of(scope: HTTPScope) -> WSGIEnvironment:
    host, port = scope["server"] or ("localhost", 80)
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(_ORIGIN.sub(b"", scope["raw_path"])).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        # Or X_Forwarded_For would pass a proxy untouched, and then be taken for the proxy's own header.
        if b"_" in raw_name:
            continue
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        key = name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"
        separator = "; " if name == "COOKIE" else ","
        environ[key] = environ[key] + separator + value if key in environ else value
    # A proxy on this machine is believed. The settings decide about any other.
    is_https = environ["REMOTE_ADDR"] in _LOOPBACK and any(
        environ.get(key) == sign for key, sign in _SIGNS_OF_HTTPS.items()
    )
    environ["wsgi.url_scheme"] = "https" if is_https else "http"
    return environ
