"""The analysis board, a game's review, the position editor, and positions for the board's modules."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.drawing import card_png
from games.engine import Move, Position, Replay, RulesError, Takeback, read_entry
from games.play.analysis.advice import review_of
from games.play.models import Game
from games.play.plans.tree import ANY
from games.play.problems import GameNotActive
from games.players.authentication import viewer
from games.service.limits import PICTURES, asker
from games.service.problems import Invalid
from games.text import as_sentence
from games.text.refusals import pages as refusals
from triapon_site.web.forms.board import MoveForm, PositionForm, RecordForm
from triapon_site.web.presenters import board, charts
from triapon_site.web.views.decorators import page
from triapon_site.web.views.game import presenter_of


def _after_any_move(position: Position) -> Position:
    """For a plan's branch that holds whatever the opponent plays: the board stays, and the turn moves on."""
    hands = [held - (colour == position.turn and held > 0) for colour, held in enumerate(position.hands)]
    turn = next((colour for colour in position.turn.others if colour in position.survivors), position.turn)
    return replace(position, hands=tuple(hands), turn=turn)


def _board_after(text: str, move: str) -> board.BoardState:
    position = Position.from_text(text)
    if not move:
        return board.board_state(position)
    if move == ANY:
        return board.board_state(_after_any_move(position))
    entry = read_entry(move)
    if isinstance(entry, Takeback):
        raise Invalid(refusals.TAKEBACK_IS_NO_MOVE)
    replay = Replay(position)
    replay.push(entry)
    return board.board_state_after(board.steps_of(replay)[0])


@page()
def board_json(request: HttpRequest) -> HttpResponse:
    """`?position=`, after `&move=`. That the engine refuses one is an answer too, and no failed request."""
    try:
        return JsonResponse(_board_after(request.GET.get("position", ""), request.GET.get("move", "")))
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


def _render_analysis(
    request: HttpRequest,
    start: Position,
    replay: Replay,
    *,
    at: int | None = None,
    position_form: PositionForm | None = None,
    move_form: MoveForm | None = None,
    record_form: RecordForm | None = None,
    **more: Any,
) -> HttpResponse:
    steps = board.steps_of(replay)
    at = len(steps) if at is None else at
    shown = board.board_state_after(steps[at - 1]) if at else board.board_state(start)
    forms = {
        "position_form": (position_form or PositionForm()).showing(steps[at - 1].after if at else start),
        "move_form": move_form or MoveForm(),
        "record_form": record_form or RecordForm(),
    }
    status = max(form.status for form in forms.values())
    values = {
        "board_state": shown,
        "prompt": f"{shown.get('narration', '')} {shown['prompt']}",
        "rounds": board.rounds(steps),
        "line": {"start": str(start), "at": at},
    }
    return render(request, "web/analysis.html", values | forms | more, status=status)


@page("GET", "POST")
def analysis(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        record_form = RecordForm(request.POST, request.FILES)
        if record := record_form.read():
            return _render_analysis(request, record.start, record.replay)
        return _render_analysis(request, Position.start(), Replay(Position.start()), record_form=record_form)
    position_form, move_form = PositionForm(request.GET), MoveForm()
    start = position_form.position_or_start()
    replay = Replay(start)
    if request.GET.get("move") and position_form.is_valid():
        move_form = MoveForm(request.GET)
        if move_form.is_valid():
            with move_form.catch_refusal("move"):
                replay.push(Move.from_text(move_form.cleaned_data["move"]))
                move_form = MoveForm()
    position = replay.history.position
    link_preview = board.link_preview(_("Analysis board"), board.prompt(position), position)
    return _render_analysis(
        request, start, replay, position_form=position_form, move_form=move_form, link_preview=link_preview
    )


@page()
def game_analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    presenter = presenter_of(request, game_id)
    return _render_analysis(
        request, Position.from_text(presenter.game.start), presenter.replay, presenter=presenter
    )


@page()
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    presenter = presenter_of(request, game_id)
    if presenter.game.status != Game.Status.FINISHED:
        raise GameNotActive(refusals.REVIEW_UNFINISHED)
    asked = review_of(presenter.game, viewer(request))
    shown: dict[str, Any] = {"is_asked": asked is not None}
    at = None
    if asked and asked.findings:
        shown |= asked.findings | {"paths": charts.chances_chart(asked.findings["chances"])}
        if turning_point := shown["turning_point"]:
            at = turning_point["index"] + 1
            shown["turning_move"] = presenter.steps[at - 1]
    return _render_analysis(
        request,
        Position.from_text(presenter.game.start),
        presenter.replay,
        at=at,
        presenter=presenter,
        review=shown,
    )


@page()
def editor(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    position = form.position_or_start()
    values = {"board_state": board.board_state(position), "position_form": form.showing(position)}
    return render(request, "web/editor.html", values, status=form.status)
