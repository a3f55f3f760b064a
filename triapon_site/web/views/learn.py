"""The tutorial and the rules."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.engine import RulesError, parse_move, play_unchecked
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.presenters.board import ListedMove, scene, scene_after
from triapon_site.web.tutorial import LESSONS
from triapon_site.web.views.decorators import explained, page, wants_json


@page()
def lesson(request: HttpRequest, number: int = 1) -> HttpResponse:
    if not 1 <= number <= len(LESSONS):
        raise Http404
    taught = LESSONS[number - 1]
    shown, text, tone, is_passed = scene(taught.position), str(taught.task), "turn", False
    if typed := request.GET.get("move"):
        try:
            move = parse_move(taught.position, typed)
        except RulesError as error:
            text, tone = explained(error)[0], "bad"
        else:
            is_passed = taught.is_passed_by(move)
            text, tone = (str(taught.praise), "good") if is_passed else (f"{_('Not quite.')} {text}", "bad")
            if is_passed or wants_json(request):
                step = ListedMove(taught.position, move, play_unchecked(taught.position, move))
                shown = scene_after(step, playable=False)
    if wants_json(request):
        return JsonResponse({"scene": shown, "text": text, "is_passed": is_passed})
    following = "done" if number == len(LESSONS) else number + 1
    values = {
        "lesson": taught,
        "lessons": LESSONS,
        "number": number,
        "scene": shown,
        "prompt": text,
        "tone": tone,
        "onward": {"href": f"/learn/{following}", "label": _("Next"), "hidden": not is_passed},
        "help": {"hint": taught.key.split("-"), "guide": taught.guide},
    }
    return render(request, "web/lesson.html", values)


@page()
def learned(request: HttpRequest) -> HttpResponse:
    return render(request, "web/tutorial_done.html")


@page()
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "web/rules.html", {"examples": EXAMPLES})
