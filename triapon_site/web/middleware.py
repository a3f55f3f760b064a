"""What every page gets: a Content-Security-Policy, the reader's language, and compression."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation

from games.service.api.routes import API_PREFIX, Responder
from triapon_site.front.screening import screen_requests
from triapon_site.web import assets, languages
from triapon_site.web.idempotency import act_once

_BASE = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# The admin and the API's browsable page style themselves inline. Neither needs an inline script.
_TOOLS = f"{_BASE}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
_API_DOCS = "/api/v1/docs"


def page_middleware(get_response: Responder) -> Responder:
    # In here, a refusal gets the policy and the language too, and an answer is kept uncompressed.
    get_response = screen_requests(act_once(get_response))
    compressor = GZipMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        if path.startswith(API_PREFIX) and path != _API_DOCS:
            return get_response(request)
        if path.startswith(assets.PREFIX):
            return assets.serve(request)
        with translation.override(languages.preferred(request)):
            response = get_response(request)
        response.setdefault(
            "Content-Security-Policy", _TOOLS if path.startswith(("/admin/", _API_DOCS)) else _BASE
        )
        if response.streaming or response.get("Content-Type") == "image/png":
            return response
        # Django pads what it compresses, and masks the CSRF token, against BREACH.
        return compressor.process_response(request, response)

    return middleware
