"""The analysis board: for a position, a record, a game, and a game's review.

Each page answers its address. Its module posts that address as JSON, with a change, and gets the new one.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.engine import Move, RulesError
from games.engine.record.tree import Path
from games.play.analysis import findings
from games.play.analysis.advice import review_of
from games.play.analysis.study import GameStudy, Study
from games.play.models import Game
from games.play.problems import GameNotActive
from games.players.authentication import viewer
from games.service.api.parsing import read_json
from games.service.problems import NotFound
from games.text import as_sentence
from games.text.refusals import pages as refusals
from triapon_site.web.forms.board import LineForm, MoveForm
from triapon_site.web.forms.study import MAX_COMMENT_LENGTH, RecordForm, StudyForm, play
from triapon_site.web.presenters import board
from triapon_site.web.presenters import study as shown
from triapon_site.web.presenters.game import GamePresenter
from triapon_site.web.views.decorators import page, wants_json
from triapon_site.web.views.game import presenter_of


def _sent(request: HttpRequest) -> Mapping[str, str]:
    if request.method != "POST":
        return request.GET.dict()
    if wants_json(request):
        return {name: str(value) for name, value in read_json(request.body).items()}
    return request.POST.dict()


class _Board:
    """A study after the change that was sent. What is refused leaves it as it was, and an error at a form."""

    def __init__(self, sent: Mapping[str, str], read: Callable[[str], Study], at: Path | None = None) -> None:
        self.form, self.move_form = StudyForm(sent), MoveForm(sent) if sent.get("move") else MoveForm()
        self.form.is_valid()
        study = None
        with self.form.catch_refusal():
            study = read(self.form.cleaned_data.get("moves", ""))
        self.study = study or read("")
        self.path = self.form.path(self.study.tree, at or self.study.tree.end)
        if not self.form.errors:
            self._change()

    def _change(self) -> None:
        tree = self.study.tree
        if self.move_form.is_valid():
            with self.move_form.catch_refusal("move"):
                self._keep(play(tree, self.path, self.move_form.cleaned_data["move"]))
                self.move_form = MoveForm()
        with self.form.catch_refusal():
            if path := self.form.apply(self.study.tree, self.path):
                self._keep(path)

    def _keep(self, path: Path) -> None:
        self.study = self.study.reread()
        self.path = self.study.tree.nearest(path)


def _answer(
    request: HttpRequest,
    on: _Board,
    *,
    position_form: LineForm | None = None,
    record_form: RecordForm | None = None,
    notes: Sequence[shown.Note] = (),
    has_verdicts: bool = True,
    **more: Any,
) -> HttpResponse:
    tree, fields = on.study.tree, on.study.fields()
    history, state = tree.history(on.path), shown.board_state_at(tree, on.path)
    forms = {
        "position_form": (position_form or LineForm()).showing(history),
        "study_form": on.form,
        "move_form": on.move_form,
        "record_form": record_form or RecordForm(),
    }
    status = max(form.status for form in forms.values())
    if wants_json(request) and status != 200:
        errors = (error for form in forms.values() for errors in form.errors.values() for error in errors)
        return JsonResponse({"refused": " ".join(map(str, errors))})
    if "download" in request.POST and status == 200:
        shown.write_in(tree.main, notes)
        headers = {"Content-Disposition": 'attachment; filename="triapon-analysis.txt"'}
        return HttpResponse(on.study.to_text(), content_type="text/plain; charset=utf-8", headers=headers)
    if has_verdicts:
        state |= shown.verdict(history, viewer(request))
    listed = {"listed": shown.listed(tree, notes)}
    study = {
        "fields": fields,
        "address": shown.address(request.path, fields),
        "at": shown.path_text(on.path),
        "is_fixed": tree.is_fixed,
        "start": {
            "before": str(tree.start.position),
            "past": board.past_of(tree.start),
            "next": "1" if tree.main.nodes else "",
            "comment": tree.main.comment,
        },
        "query": "verdict" if has_verdicts else "",
    }
    if wants_json(request):
        return JsonResponse(
            study | {"html": render_to_string("web/study/moves.html", listed), "board": state}
        )
    values = {
        "board_state": state,
        "prompt": f"{state.get('narration', '')} {state['prompt']}",
        "study": study | {"is_refused": status != 200},
        "past_fields": board.past_fields(history),
        "players": shown.players(on.study.record.headers),
        "longest_comment": MAX_COMMENT_LENGTH,
    }
    return render(request, "web/analysis.html", values | listed | forms | more, status=status)


def _import(request: HttpRequest) -> HttpResponse:
    form = RecordForm(request.POST, request.FILES)
    record = form.read()
    study = Study(record) if record else Study.from_text(LineForm().history_or_start(), "")
    games = [shown.players(game.headers) for game in form.games] if len(form.games) > 1 else []
    return _answer(request, _Board({}, lambda _moves: study), record_form=form, games=games)


@page("GET", "POST")
def analysis(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not wants_json(request) and "download" not in request.POST:
        return _import(request)
    sent = _sent(request)
    form = LineForm(sent)
    on = _Board(
        sent if form.is_valid() else {}, lambda moves: Study.from_text(form.history_or_start(), moves)
    )
    history = on.study.tree.history(on.path)
    preview = board.link_preview(_("Analysis board"), board.prompt(history), history.position)
    return _answer(request, on, position_form=form, link_preview=preview)


def _board_of(request: HttpRequest, presenter: GamePresenter, at: Path | None = None) -> _Board:
    return _Board(_sent(request), lambda moves: GameStudy(presenter.game, presenter.replay, moves), at)


@page("GET", "POST")
def game_analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    presenter = presenter_of(request, game_id)
    on = _board_of(request, presenter)
    return _answer(request, on, presenter=presenter, has_verdicts=presenter.game.is_over)


@page("GET", "POST")
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    presenter = presenter_of(request, game_id)
    if presenter.game.status != Game.Status.FINISHED:
        raise GameNotActive(refusals.REVIEW_UNFINISHED)
    asked = review_of(presenter.game, viewer(request))
    panel: dict[str, Any] = {"asked": asked}
    if asked and asked.findings:
        reader = presenter.seat.colour if presenter.seat else None
        panel |= shown.review_panel(asked.findings, presenter.replay, reader)
    if "attempt" in request.GET:
        return _attempt(request, presenter, panel.get("notes", ()))
    turn = panel.get("turning_point")
    on = _board_of(request, presenter, (turn["index"] + 1,) if turn else None)
    return _answer(request, on, presenter=presenter, review=panel, notes=panel.get("notes", ()))


def _attempt(request: HttpRequest, presenter: GamePresenter, notes: Sequence[shown.Note]) -> HttpResponse:
    """`?exercise=INDEX&attempt=MOVE`: another try at a move that the review faults."""
    note = next((note for note in notes if str(note["index"]) == request.GET.get("exercise")), None)
    if note is None:
        raise NotFound(refusals.NO_SUCH_FINDING)
    before = presenter.replay.line[note["index"]][0]
    try:
        is_solved, verdict = findings.judge(note, before, Move.from_text(request.GET["attempt"]))
    except RulesError as error:
        return JsonResponse({"is_solved": False, "text": as_sentence(error).for_players()})
    return JsonResponse({"is_solved": is_solved, "text": str(verdict)})
