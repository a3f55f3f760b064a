"""Log lines, as JSON for a collector or plain for a terminal, with secrets taken out."""

import json
import logging
import re
from datetime import UTC, datetime

# What is logged comes from libraries too, so secrets are caught by their shape, on the way out.
_SECRETS = re.compile(
    r"""(?<=/verify/)[^\s"']+ | (?<=/reset/)[^\s"']+ | (?<=/unsubscribe/)[^\s"']+
      | (?<=/calendar/)[^\s"']+ | (?<=/invitations/)[^\s"']+ | (?<=/undo-address/)[^\s"']+
      | (?<=/act/)[^\s"']+ | (?<=/refuse/)[^\s"']+ | (?<=/join/)[^\s"']+
      | (?<=\btri_)[\w-]{20,} | (?<=\bwhsec_)[\w+/=]+
      | (?<=://)[^\s/@]*:[^\s/]*(?=@)
      | (?<=\w\+)[\w.-]{16,}(?=@)""",
    re.VERBOSE,
)


def hide_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = hide_secrets(super().format(record))
        fields = getattr(record, "fields", {})
        if self._as_json:
            line = {"at": at, "level": record.levelname, "logger": record.name, "pid": record.process}
            return json.dumps(line | {"message": message} | fields)
        return " ".join(
            [at, record.levelname, message, *(f"{name}={value}" for name, value in fields.items())]
        )
