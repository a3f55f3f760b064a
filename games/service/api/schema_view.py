"""Serves the OpenAPI schema. It changes only with the code, so each process builds it once."""

import hashlib
import threading
from functools import cache
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import get_conditional_response
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.request import Request

# Visitors who come together wait for one build.
_building = threading.Lock()


@cache
def _document() -> tuple[bytes, str]:
    """The schema and its ETag."""
    with translation.override(None):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        content: bytes = OpenApiJsonRenderer().render(schema, renderer_context={})
    return content, f'"{hashlib.sha256(content).hexdigest()[:32]}"'


class SchemaView(SpectacularJSONAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with _building:
            content, etag = _document()
        headers = {
            "Content-Type": OpenApiJsonRenderer.media_type,
            "Content-Disposition": 'inline; filename="Triapon.json"',
            "Cache-Control": "no-cache",
            "ETag": etag,
        }
        response = HttpResponse(content, headers=headers)
        return get_conditional_response(request, etag=etag, response=response) or response
