"""Three people play on one device."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games.clubs import selectors as clubs
from games.engine import COLOURS, PASS, Cause, History, Leave, Replay, Tiebreak
from games.engine.record import write_record
from games.players.authentication import viewer
from games.service.problems import Invalid
from games.text import paragraph, results, standing
from games.text.refusals import requests
from games.text.seats import colour_name
from triapon_site.web.forms.board import MoveForm
from triapon_site.web.forms.one_device import GameForm, SetUpForm, play
from triapon_site.web.presenters import board
from triapon_site.web.views.decorators import page, wants_json

# The templates that a move changes.
_PARTS = ("actions", "fields", "moves")


@page("GET", "POST")
def set_up(request: HttpRequest) -> HttpResponse:
    form = SetUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(_address(form.query()))
    return render(request, "web/one_device/set_up.html", {"form": form}, status=form.status)


def _address(query: dict[str, str]) -> str:
    return reverse("one-device-game", query={name: value for name, value in query.items() if value})


@page()
def game(request: HttpRequest) -> HttpResponse:
    """Every request replays the whole game, so that a repetition ends it as it would any other."""
    form, move_form = GameForm(request.GET), MoveForm(request.GET if request.GET.get("move") else None)
    if not form.is_valid():
        raise Invalid(requests.UNREADABLE)
    replay, names = form.replay(), form.names()
    if move_form.is_valid():
        with move_form.catch_refusal("move"):
            play(replay, move_form.cleaned_data["move"])
            move_form = MoveForm()
    values = _described(request, replay, names)
    if request.GET.get("download"):
        headers = {"Content-Disposition": 'attachment; filename="triapon.txt"'}
        return HttpResponse(values["record"], "text/plain; charset=utf-8", headers=headers)
    if wants_json(request):
        parts = {name: render_to_string(f"web/one_device/{name}.html", values, request) for name in _PARTS}
        refused = " ".join(map(str, move_form.errors.get("move", [])))
        sent = {name: values[name] for name in ("address", "board_state", "prompt")}
        return JsonResponse(sent | {"parts": parts, "refused": refused})
    return render(
        request, "web/one_device/game.html", values | {"move_form": move_form}, status=move_form.status
    )


def _described(request: HttpRequest, replay: Replay, names: dict[str, str]) -> dict[str, Any]:
    history, steps, me = replay.history, board.steps_of(replay), viewer(request)
    start, moves = (steps[0].before if steps else history).position, [str(step.entry) for step in steps]
    fields = names | {"start": str(start), "ending": history.ending.value, "moves": " ".join(moves)}
    chosen = [at for at, step in enumerate(steps) if step.entry != PASS]
    # Undoing a draw takes no move back.
    earlier = moves if history.is_agreed else moves[: chosen[-1]] if chosen else None
    shown = board.board_state_in_game(history, steps[chosen[-1]].marks if chosen else ())
    if history.result:
        shown |= {"turn": None, "choices": None, "standing": None}
    news = [step.narration for step in steps[chosen[-1] :]] if chosen else []
    present = fields | {"drawn": "1" if history.is_agreed else ""}
    return {
        "board_state": shown | (board.happened(steps[chosen[-1]]) if chosen else {}),
        "prompt": str(paragraph(*news, _prompt(history, names))),
        "seats": [
            (colour.letter, names[colour.letter] or colour_name(colour), shown["tallies"][colour.letter])
            for colour in COLOURS
        ],
        "rounds": board.rounds(steps),
        "fields": present,
        "address": _address(present),
        "undo": None if earlier is None else _address(fields | {"moves": " ".join(earlier)}),
        "draw": _address(fields | {"drawn": "1"}),
        "resign": _address(fields | {"move": str(Leave(Cause.RESIGN, history.position.turn))}),
        "is_over": history.result is not None,
        "record": write_record(
            headers={colour.label: names[colour.letter] for colour in COLOURS if names[colour.letter]},
            start=start,
            moves=moves,
            handovers=[],
            result=history.result,
            ending=history.ending,
        ),
        "clubs": clubs.visible_to(me).filter(pk__in=clubs.memberships_of(me).values("club")) if me else [],
    }


def _prompt(history: History, names: dict[str, str]) -> str:
    if result := history.result:
        called = [names[colour.letter] or colour_name(colour) for colour in COLOURS]
        grounds = standing.ranking(history) if result.decided_by is Tiebreak.CAPTURES else None
        return str(paragraph(results.outcome(result, called, history.ending), grounds))
    turn = history.position.turn
    if not names[turn.letter]:
        return board.prompt(history)
    return _("%(name)s (%(colour)s) to move.") % {"name": names[turn.letter], "colour": colour_name(turn)}
