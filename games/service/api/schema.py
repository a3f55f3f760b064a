"""What the OpenAPI schema says of every operation: its name, and its error answers."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        """Such as `post_games_by_id_moves`. The default gives a list and its items one name."""
        words = re.sub(r"\{\w+\}", "by_id", self.path.removeprefix("/api/v1"))
        return self.method.lower() + re.sub(r"\W", "_", words)

    def get_serializer_name(self, serializer: Any, direction: object) -> str:
        return type(serializer).__name__.removesuffix("Serializer")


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
