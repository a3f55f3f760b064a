"""The position editor, and positions for the board's modules."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from games.drawing import card_png
from games.engine import History, Move, Position, RulesError, Takeback, read_entry
from games.play.plans.tree import ANY
from games.players.authentication import viewer
from games.service.limits import PICTURES, asker
from games.service.problems import Invalid
from games.text import as_sentence
from games.text.refusals import pages as refusals
from triapon_site.web.forms.board import PositionForm
from triapon_site.web.forms.study import StepForm
from triapon_site.web.presenters import board, study
from triapon_site.web.views.decorators import page


def _after_any_move(position: Position) -> Position:
    """For a plan's branch that holds whatever the opponent plays: the board stays, and the turn moves on."""
    hands = [held - (colour == position.turn and held > 0) for colour, held in enumerate(position.hands)]
    turn = next((colour for colour in position.turn.others if colour in position.survivors), position.turn)
    return replace(position, hands=tuple(hands), turn=turn)


def _step(before: History, move: str) -> board.ListedMove:
    entry = read_entry(move)
    if isinstance(entry, Takeback):
        raise Invalid(refusals.TAKEBACK_IS_NO_MOVE)
    if isinstance(entry, Move):
        entry = before.resolve(entry)
    return board.ListedMove(before, entry, before.after(entry))


def _board_after(request: HttpRequest) -> board.BoardState:
    history = History.from_position(Position.from_text(request.GET.get("position", "")))
    form = StepForm(request.GET)
    if is_in_game := "ending" in request.GET:
        if not form.is_valid():
            return {"refused": " ".join(str(error) for errors in form.errors.values() for error in errors)}
        history = form.history_or_start()
    marks: list[Move] = []
    more: board.BoardState = {}
    move = request.GET.get("move")
    if move == ANY:
        history = replace(history, position=_after_any_move(history.position))
    elif move:
        step = _step(history, move)
        history, marks, more = step.after, step.marks, board.happened(step)
    if not is_in_game:
        return board.board_state(history.position, marks) | more
    repeats = form.cleaned_data["repeats"] or 0
    if "verdict" in request.GET:
        more |= study.verdict(replace(history, earlier=(history.position,) * repeats), viewer(request))
    return board.board_state_in_game(history, marks, repeats=repeats) | more


@page()
def board_json(request: HttpRequest) -> HttpResponse:
    """`?position=`, after `&move=`. That the engine refuses one is an answer too, and no failed request."""
    try:
        return JsonResponse(_board_after(request))
    except RulesError as error:
        return JsonResponse({"refused": as_sentence(error).for_players()})
    except Invalid as problem:
        return JsonResponse({"refused": problem.for_players()})


@page()
def picture(request: HttpRequest) -> HttpResponse:
    position = Position.from_text(request.GET.get("position", ""))
    marks = [Move.from_text(text) for text in request.GET.get("marks", "").split()[:2]]
    PICTURES.spend(asker(request))
    drawn = card_png(position, marks=[move for move in marks if move.origin != move.to])
    return HttpResponse(drawn, content_type="image/png", headers={"Cache-Control": "max-age=604800"})


@page()
def editor(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    history = form.history_or_start()
    values = {"board_state": board.board_state_in_game(history), "position_form": form.showing(history)}
    return render(request, "web/editor.html", values, status=form.status)
