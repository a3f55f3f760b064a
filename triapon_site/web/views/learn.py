"""The tutorial and the rules."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Ending, History, parse_move
from games.text import paragraph
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.forms.board import MoveForm
from triapon_site.web.presenters.board import ListedMove, board_state, happened
from triapon_site.web.tutorial import LESSONS
from triapon_site.web.views.decorators import page, wants_json


@page()
def lesson(request: HttpRequest, number: int = 1) -> HttpResponse:
    if not 1 <= number <= len(LESSONS):
        raise Http404
    current = LESSONS[number - 1]
    shown, text, tone, is_passed = board_state(current.position), str(current.task), "turn", False
    form = MoveForm(request.GET if request.GET.get("move") else None)
    if form.is_valid():
        with form.catch_refusal("move"):
            move = parse_move(current.position, form.cleaned_data["move"])
            is_passed = current.is_passed_by(move)
            said = current.praise_for(move) if is_passed else paragraph(_("Not quite."), text)
            text, tone = str(said), "good" if is_passed else "bad"
            if is_passed or wants_json(request):
                before = History.from_position(current.position)
                step = ListedMove(before, move, before.after(move))
                shown = board_state(step.after.position, step.marks, playable=False) | happened(step)
    if wants_json(request):
        text = " ".join(map(str, form["move"].errors)) or text
        return JsonResponse({"boardState": shown, "text": text, "is_passed": is_passed})
    following = reverse("learn-done") if number == len(LESSONS) else reverse("lesson", args=[number + 1])
    values = {
        "lesson": current,
        "lessons": LESSONS,
        "number": number,
        "board_state": shown,
        "prompt": text,
        "tone": tone,
        "move_form": form if form.errors else MoveForm(),
        "onward": {"href": following, "label": _("Next"), "hidden": not is_passed},
        "help": {"hint": current.key.split("-"), "guide": current.guide},
    }
    return render(request, "web/lesson.html", values)


@page()
def tutorial_done(request: HttpRequest) -> HttpResponse:
    return render(request, "web/tutorial_done.html")


@page()
def rules(request: HttpRequest) -> HttpResponse:
    limits = {ending.value: ending.quiet_limit for ending in Ending}
    return render(request, "web/rules.html", {"examples": EXAMPLES, "quiet_limits": limits})
