"""Bodies that need not be JSON."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any

from games.play.game import records
from games.service.api.parsing import JsonParser, read_body, read_json

# A record may open with a brace too, as in `{"quoted" comment}`.
_JSON_START = re.compile(rb'\s*\{\s*(?:"record"\s*:|"[^"]*"\s*:\s*(?:["\[{\d-]|true|false|null))')


class RecordParser(JsonParser):
    """Takes `{"record": …}`, or the file itself."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        body = read_body(stream)
        return read_json(body) if _JSON_START.match(body) else {"record": records.decode_file(body)}


class OfferParser(JsonParser):
    """These routes need no body, so one that names neither `intent` nor `ply` may be anything."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        body = read_body(stream)
        is_meant = b"intent" in body or b"ply" in body
        return super().parse(BytesIO(body), media_type, parser_context) if is_meant else {}
