"""The analysis board, a game's review, the position editor, and positions for the board's modules."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.drawing import card_png
from games.engine import MalformedMove, Move, Position, Replay, RulesError, Takeback, read_entry
from games.engine.record import Record
from games.play.analysis.advice import review_of
from games.play.api.exports import PICTURES
from games.play.game import records
from games.play.models import Game
from games.play.plans.tree import ANY
from games.play.problems import GameNotActive
from games.players.authentication import viewer
from games.service.limits import asker
from triapon_site.web.presenters import board, charts
from triapon_site.web.views.decorators import REFUSALS, explained, page
from triapon_site.web.views.game import presenter_of


def _after_any_move(position: Position) -> Position:
    """For a plan's branch that holds whatever the opponent plays: the board stays, and the turn moves on."""
    hands = [held - (colour == position.turn and held > 0) for colour, held in enumerate(position.hands)]
    turn = next((colour for colour in position.turn.others if colour in position.survivors), position.turn)
    return replace(position, hands=tuple(hands), turn=turn)


def _described(text: str, move: str) -> board.Scene:
    position = Position.from_text(text)
    if not move:
        return board.scene(position)
    if move == ANY:
        return board.scene(_after_any_move(position))
    entry = read_entry(move)
    if isinstance(entry, Takeback):
        raise MalformedMove(_("a takeback is not a move"))
    replay = Replay(position)
    replay.push(entry)
    return board.scene_after(board.steps_of(replay)[0])


@page()
def board_json(request: HttpRequest) -> HttpResponse:
    """`?position=`, after `&move=`. That the engine refuses one is an answer too, and no failed request."""
    try:
        return JsonResponse(_described(request.GET.get("position", ""), request.GET.get("move", "")))
    except RulesError as error:
        return JsonResponse({"refused": explained(error)[0]})


@page()
def picture(request: HttpRequest) -> HttpResponse:
    position = Position.from_text(request.GET.get("position", ""))
    marks = [Move.from_text(text) for text in request.GET.get("marks", "").split()[:2]]
    PICTURES.spend(asker(request))
    drawn = card_png(position, marks=[move for move in marks if move.origin != move.to])
    return HttpResponse(drawn, content_type="image/png", headers={"Cache-Control": "max-age=604800"})


def _study(
    request: HttpRequest,
    start: Position,
    replay: Replay,
    *,
    at: int | None = None,
    status: int = 200,
    **more: Any,
) -> HttpResponse:
    steps = board.steps_of(replay)
    at = len(steps) if at is None else at
    shown = board.scene_after(steps[at - 1]) if at else board.scene(start)
    values = {
        "scene": shown,
        "prompt": f"{shown.get('told', '')} {shown['prompt']}",
        "rounds": board.rounds(steps),
        "line": {"start": str(start), "at": at},
    }
    return render(request, "web/analysis.html", values | more, status=status)


def _imported(request: HttpRequest) -> Record:
    if upload := request.FILES.get("file"):
        return Record.from_text(records.decode_file(upload.read()))
    return Record.from_text(request.POST.get("record", ""))


@page("GET", "POST")
def analysis(request: HttpRequest) -> HttpResponse:
    start = Position.start()
    try:
        if request.method == "POST":
            record = _imported(request)
            return _study(request, record.start, record.replay)
        start = Position.from_text(request.GET.get("position") or str(start))
        replay = Replay(start)
        if typed := request.GET.get("move"):
            replay.push(Move.from_text(typed))
    except REFUSALS as refusal:
        error, status = explained(refusal)
        return _study(
            request, start, Replay(start), status=status, error=error, record=request.POST.get("record")
        )
    unfurl = board.unfurl(_("Analysis board"), board.prompt(replay.history.position), replay.history.position)
    return _study(request, start, replay, unfurl=unfurl)


@page()
def game_analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    sheet = presenter_of(request, game_id)
    return _study(request, Position.from_text(sheet.game.start), sheet.replay, sheet=sheet)


@page()
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    sheet = presenter_of(request, game_id)
    if sheet.game.status != Game.Status.FINISHED:
        raise GameNotActive(_("only a finished game can be reviewed"))
    asked = review_of(sheet.game, viewer(request))
    shown: dict[str, Any] = {"is_asked": asked is not None}
    at = None
    if asked and asked.findings:
        shown |= asked.findings | {"paths": charts.chances_chart(asked.findings["chances"])}
        at = shown["turning_point"]["index"] + 1 if shown["turning_point"] else None
    return _study(
        request, Position.from_text(sheet.game.start), sheet.replay, at=at, sheet=sheet, review=shown
    )


@page()
def editor(request: HttpRequest) -> HttpResponse:
    position, error, status = Position.start(), "", 200
    try:
        position = Position.from_text(request.GET.get("position") or str(position))
    except RulesError as refusal:
        error, status = explained(refusal)
    return render(request, "web/editor.html", {"scene": board.scene(position), "error": error}, status=status)
