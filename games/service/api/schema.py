"""What the OpenAPI schema says of every operation: its name, its headers, and its error answers."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

MAX_KEY_LENGTH = 255
_WRITING_HEADERS = [
    OpenApiParameter(
        "Idempotency-Key",
        {"type": "string", "maxLength": MAX_KEY_LENGTH},
        OpenApiParameter.HEADER,
        description="A random text. For 24 hours, a repeat with it gets the first answer and does nothing.",
    ),
    OpenApiParameter(
        "Prefer",
        str,
        OpenApiParameter.HEADER,
        description="`handling=strict` refuses unknown fields, which are else named in `Triapon-Ignored`.",
    ),
]


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        """Such as `post_games_by_id_moves`. The default gives a list and its items one name."""
        words = re.sub(r"\{\w+\}", "by_id", self.path.removeprefix("/api/v1"))
        return self.method.lower() + re.sub(r"\W", "_", words)

    def get_serializer_name(self, serializer: Any, direction: object) -> str:
        return type(serializer).__name__.removesuffix("Serializer")

    def get_override_parameters(self) -> list[Any]:
        return [] if self.method == "GET" else list(_WRITING_HEADERS)

    def get_request_serializer(self) -> None:
        """A route has no body unless it declares one."""

    def _get_request_body(self, direction: str = "request") -> Any:
        """The library describes none for DELETE, and `DELETE /me` has one."""
        method = self.method
        self.method = "POST" if method == "DELETE" else method
        body = super()._get_request_body(direction)  # type: ignore[no-untyped-call]
        self.method = method
        return body


_PROBLEM = {
    "type": "object",
    "description": "RFC 9457. `code` is stable; `detail` is for the player.",
    "required": ["status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string"},
        "detail": {"type": "string"},
        "errors": {"type": "object", "additionalProperties": {"type": "string"}},
    },
}


def add_problems(result: dict[str, Any], **context: object) -> dict[str, Any]:
    result["components"]["schemas"]["Problem"] = _PROBLEM
    content = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for path in result["paths"].values():
        for operation in path.values():
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
            operation["responses"]["503"] = {"description": "Repeat the request later", "content": content}
    return result
