from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from games.service import problems
from games.service.api.handler import as_problem
from games.service.api.schema_view import SchemaView
from games.text.refusals import requests
from triapon_site.web.errors import refusal

admin.site.site_header = admin.site.site_title = settings.SITE_NAME

api: list[URLPattern | URLResolver] = [
    path("schema", SchemaView.as_view(), name="schema"),
    path("docs", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("", include("triapon_site.accounts.api.urls")),
    path("", include("games.players.api.urls")),
    path("", include("games.notifications.api.urls")),
    path("", include("games.play.api.urls")),
    path("", include("games.clubs.api.urls")),
    path("", include("games.tournaments.api.urls")),
    path("", include("puzzles.api.urls")),
    path("", include("puzzles.clubs.api")),
    path("", include("triapon_site.staff.api.urls")),
    path("", include("triapon_site.streams.urls")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("admin/", admin.site.urls),
    path("", include("triapon_site.accounts.pages")),
    path("", include("games.notifications.urls")),
    path("", include("games.play.notices.urls")),
    path("", include("puzzles.urls")),
    path("", include("triapon_site.web.urls")),
]
if settings.MAIL_PROVIDER:
    # Only such a site has the extra.
    from triapon_site.provider import webhooks

    urlpatterns += webhooks.routes()


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, as_problem(exception) or problems.Invalid(requests.UNREADABLE))


def handler403(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, problems.Forbidden(requests.FORBIDDEN))


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, problems.NotFound(requests.NOT_FOUND))


def handler500(request: HttpRequest) -> HttpResponse:
    return refusal(request, problems.ServerError(requests.SERVER_ERROR))
