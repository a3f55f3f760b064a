"""The endgame trainer. js/pages/trainer.js plays over the API; without it, the form comes back here."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Position
from games.players.authentication import viewer
from puzzles import trainer
from puzzles.trainer import Status
from triapon_site.web.forms.board import MoveForm
from triapon_site.web.forms.trainer import ExerciseForm
from triapon_site.web.presenters import board
from triapon_site.web.views.decorators import page

_TONES = {
    status: "bad" if status in (Status.SLIPPED, Status.LOST, Status.DRAWN) else "good" for status in Status
}


@page()
def endgame(request: HttpRequest) -> HttpResponse:
    """`?position=` is the duel, after `&move=`. Without it, one is dealt."""
    exercise = ExerciseForm.read(request)
    if not request.GET.get("position"):
        dealt = {"position": str(trainer.deal(**exercise).position)}
        return redirect(reverse("endgame-trainer", query=exercise | dealt))
    duel = start = trainer.resume(Position.from_text(request.GET["position"]), viewer(request))
    form, marks = MoveForm(request.GET if "move" in request.GET else None), []
    values: dict[str, Any] = {"prompt": _("Your move. Every reply is perfect."), "tone": "turn"}
    if "hint" in request.GET:
        values = {"prompt": trainer.hint(duel).text, "tone": "wait"}
    elif form.is_valid():
        with form.catch_refusal("move"):
            played = trainer.play(duel, form.cleaned_data["move"])
            duel, marks = played.duel, [played.move, *filter(None, [played.reply])]
            values = {"prompt": played.explanation, "tone": _TONES[played.status], "before": start.position}
    values |= {
        "duel": duel,
        "colour": start.position.turn.letter,
        "board_state": board.board_state(duel.position, marks, playable=duel.aim is not None),
        "move_form": form if form.errors else MoveForm(),
        "exercise": exercise,
        "length": None
        if exercise.get("aim") == trainer.Aim.DRAW
        else exercise.get("moves", trainer.USUAL_LENGTH),
        "lengths": trainer.WIN_LENGTHS,
        "onward": {
            "href": reverse("endgame-trainer", query=exercise),
            "label": _("Next"),
            "hidden": duel.aim is not None,
        },
        "state": {"tones": _TONES, "task": str(duel.task)},
    }
    return render(request, "web/puzzles/trainer.html", values, status=form.status)
