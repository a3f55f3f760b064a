"""The operator's own pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from triapon_site.web import operator_pages
from triapon_site.web.views.decorators import page


@page()
def operator_page(request: HttpRequest, name: str) -> HttpResponse:
    if (file := operator_pages.file_of(name)) is None:
        raise Http404
    html = operator_pages.as_html(file)
    values = {"heading": operator_pages.TITLES[name], "html": html, "has_heading": html.startswith("<h1>")}
    return render(request, "web/operator_page.html", values)
