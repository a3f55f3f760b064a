"""What every page gets: a Content-Security-Policy, the reader's language, and compression."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

from games.players.languages import SWITCH, accepted, switched_to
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

    def answer_in(language: str, request: HttpRequest) -> HttpResponseBase:
        """A view that learns who is reading may go on in another."""
        with translation.override(language):
            response = get_response(request)
            response.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ["Accept-Language"])
        return response

    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        if path.startswith(API_PREFIX) and path != _API_DOCS:
            return answer_in(accepted(request) or settings.LANGUAGE_CODE, request)
        if path.startswith(assets.PREFIX):
            return assets.serve(request)
        is_tool = path.startswith(("/admin/", _API_DOCS))
        response = answer_in(settings.LANGUAGE_CODE if is_tool else languages.of_visitor(request), request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and (chosen := switched_to(request)) and SWITCH not in response.cookies:
            languages.remember(response, chosen)
        response.setdefault("Content-Security-Policy", _TOOLS if is_tool else _BASE)
        if response.streaming or response.get("Content-Type") == "image/png":
            return response
        # Django pads what it compresses, and masks the CSRF token, against BREACH.
        return compressor.process_response(request, response)

    return middleware
