"""The analysis board, a game's review, the position editor, and positions for the board's modules."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.drawing import card_png
from games.engine import History, Move, Position, Replay, RulesError, Takeback, read_entry
from games.play.analysis.advice import review_of
from games.play.analysis.positions import forecast_for
from games.play.models import Game
from games.play.plans.tree import ANY
from games.play.problems import GameNotActive
from games.players.authentication import viewer
from games.service.limits import PICTURES, asker
from games.service.problems import Invalid
from games.text import as_sentence, standing
from games.text.refusals import pages as refusals
from triapon_site.web.forms.board import LineForm, MoveForm, PositionForm, RecordForm
from triapon_site.web.presenters import board, charts
from triapon_site.web.views.decorators import page
from triapon_site.web.views.game import presenter_of


def _after_any_move(position: Position) -> Position:
    """For a plan's branch that holds whatever the opponent plays: the board stays, and the turn moves on."""
    hands = [held - (colour == position.turn and held > 0) for colour, held in enumerate(position.hands)]
    turn = next((colour for colour in position.turn.others if colour in position.survivors), position.turn)
    return replace(position, hands=tuple(hands), turn=turn)


def _verdict(request: HttpRequest, history: History) -> board.BoardState:
    found = forecast_for(replace(history, earlier=()), viewer(request))
    return {"verdict": str(standing.forecast(found.winner, found.moves))} if found else {}


def _step(before: History, move: str) -> board.ListedMove:
    entry = read_entry(move)
    if isinstance(entry, Takeback):
        raise Invalid(refusals.TAKEBACK_IS_NO_MOVE)
    if isinstance(entry, Move):
        entry = before.resolve(entry)
    return board.ListedMove(before, entry, before.after(entry))


def _board_after(request: HttpRequest) -> board.BoardState:
    history = History.from_position(Position.from_text(request.GET.get("position", "")))
    if is_in_game := "ending" in request.GET:
        form = LineForm(request.GET)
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
    if "verdict" in request.GET:
        more |= _verdict(request, history)
    return board.board_state_in_game(history, marks) | more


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


def _render_analysis(
    request: HttpRequest,
    replay: Replay,
    *,
    has_verdicts: bool = True,
    at: int | None = None,
    position_form: PositionForm | None = None,
    move_form: MoveForm | None = None,
    record_form: RecordForm | None = None,
    **more: Any,
) -> HttpResponse:
    steps = board.steps_of(replay)
    at = len(steps) if at is None else at
    start = steps[0].before if steps else replay.history
    if at:
        step = steps[at - 1]
        history, shown = step.after, board.board_state_in_game(step.after, step.marks) | board.happened(step)
    else:
        history, shown = start, board.board_state_in_game(start)
    if has_verdicts:
        shown |= _verdict(request, history)
    forms = {
        "position_form": (position_form or PositionForm()).showing(history),
        "move_form": move_form or MoveForm(),
        "record_form": record_form or RecordForm(),
    }
    status = max(form.status for form in forms.values())
    values = {
        "board_state": shown,
        "prompt": f"{shown.get('narration', '')} {shown['prompt']}",
        "rounds": board.rounds(steps),
        "line": {
            "start": {"before": str(start.position), "past": board.past_of(start)},
            "at": at,
            "query": "verdict" if has_verdicts else "",
        },
        "past_fields": board.past_fields(history),
    }
    return render(request, "web/analysis.html", values | forms | more, status=status)


def _replay_from(history: History) -> Replay:
    replay = Replay(history.position)
    replay.history = history
    return replay


@page("GET", "POST")
def analysis(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        record_form = RecordForm(request.POST, request.FILES)
        if record := record_form.read():
            return _render_analysis(request, record.replay)
        return _render_analysis(request, _replay_from(LineForm().history_or_start()), record_form=record_form)
    position_form, move_form = LineForm(request.GET), MoveForm()
    replay = _replay_from(position_form.history_or_start())
    if request.GET.get("move") and position_form.is_valid():
        move_form = MoveForm(request.GET)
        if move_form.is_valid():
            with move_form.catch_refusal("move"):
                replay.push(Move.from_text(move_form.cleaned_data["move"]))
                move_form = MoveForm()
    position = replay.history.position
    link_preview = board.link_preview(_("Analysis board"), board.prompt(replay.history), position)
    return _render_analysis(
        request, replay, position_form=position_form, move_form=move_form, link_preview=link_preview
    )


@page()
def game_analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    presenter = presenter_of(request, game_id)
    return _render_analysis(
        request, presenter.replay, presenter=presenter, has_verdicts=presenter.game.is_over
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
    return _render_analysis(request, presenter.replay, at=at, presenter=presenter, review=shown)


@page()
def editor(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    history = form.history_or_start()
    values = {"board_state": board.board_state_in_game(history), "position_form": form.showing(history)}
    return render(request, "web/editor.html", values, status=form.status)
