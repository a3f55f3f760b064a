from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.service.problems import Forbidden, Problem


def error_page(request: HttpRequest, problem: Problem) -> HttpResponse:
    page = {"heading": HTTPStatus(problem.status).phrase, "text": problem.detail}
    return render(request, "message.html", page, status=problem.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(request, Forbidden("this form has expired: go back, reload the page and try again"))
