"""Pages with a puzzle to solve. js/pages/puzzle.js plays it over the API; without it, the form posts here."""

from datetime import date
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.play import selectors as game_selectors
from games.players.authentication import signed_in, viewer
from games.search.prover.goal import MAX_WITHIN, Kind
from games.service.limits import asker
from games.service.problems import NotFound
from puzzles import selectors
from puzzles.api.catalog import STREAKS, DayQuery, NextQuery, ThemeQuery
from puzzles.catalog import daily
from puzzles.explanations import texts as explanations
from puzzles.explanations.themes import Theme
from puzzles.models import Puzzle
from puzzles.proofs.lookup import Pending
from puzzles.solving import attempts, streaks
from puzzles.solving.attempts import Sitting
from triapon_site.web import wording
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.presenters import scenes
from triapon_site.web.views.decorators import REFUSALS, checked, explained, page
from triapon_site.web.views.lists import sheets

GAMES_ON_FRONT = 3


def task_of(puzzle: Puzzle) -> str:
    moves = ngettext("%d move", "%d moves", puzzle.within) % puzzle.within
    tasks = {
        Kind.CAPTURE: ngettext(
            "%(who)s to capture %(count)s marble in %(moves)s",
            "%(who)s to capture %(count)s marbles in %(moves)s",
            puzzle.count,
        ),
        Kind.DEFEND: _("%(who)s to lose no marble for %(moves)s"),
        Kind.ELIMINATE: _("%(who)s to knock an opponent out in %(moves)s"),
        Kind.WIN: _("%(who)s to win in %(moves)s"),
    }
    who = wording.colour_name(puzzle.start().solver)
    return tasks[Kind(puzzle.kind)] % {"who": who, "count": puzzle.count, "moves": moves}


def _typed(request: HttpRequest, sitting: Sitting) -> dict[str, Any]:
    """The board and the verdict after the form's move."""
    puzzle, so_far = sitting.puzzle, request.POST.get("moves", "").split()[:MAX_WITHIN]
    shown: dict[str, Any] = {}
    try:
        turns = attempts.attempt(sitting, [*so_far, request.POST.get("move", "")])[0]
    except (*REFUSALS, Pending) as error:
        is_pending = isinstance(error, Pending)
        shown["error"] = (
            _("We are still checking that move: send it again.") if is_pending else explained(error)[0]
        )
        shown["typed"] = request.POST.get("move", "")[:64]
        turns = attempts.follow(puzzle, so_far)
    if turns and turns[-1].status == "wrong":
        refuted = turns.pop()
        shown["error"] = explanations.why_it_fails(refuted.before, refuted.answer)
    if not turns:
        return shown
    last, line = turns[-1], [move for turn in turns for move in (turn.answer.move, *turn.answer.replies)]
    if last.status == "solved":
        shown |= {
            "prompt": f"{_('Solved!')} {explanations.why_it_works(puzzle.start(), line)}",
            "is_solved": True,
        }
    else:
        replies = ", ".join(map(str, last.answer.replies))
        shown["prompt"] = _("Correct. The replies: %(replies)s. Go on.") % {"replies": replies}
    played = " ".join(str(turn.answer.move) for turn in turns)
    return shown | {"scene": scenes.scene(last.after.position, line[-2:]), "so_far": played, "tone": "good"}


def _values(request: HttpRequest, sitting: Sitting, following: str) -> dict[str, Any]:
    puzzle, position, task = sitting.puzzle, sitting.puzzle.start().position, task_of(sitting.puzzle)
    attempt = selectors.attempt_of(sitting.player, puzzle)
    values = {
        "puzzle": puzzle,
        "task": task,
        "attempt": attempt,
        "solver": selectors.solver_of(sitting.player) if sitting.player else None,
        "scene": scenes.scene(position),
        "colour": position.turn.letter,
        "prompt": _("Find the move that works whatever both opponents do."),
        "tone": "turn",
        "run": sitting.run,
        "unfurl": scenes.unfurl(_("Triapon puzzle"), task, position),
        "state": {
            "id": puzzle.pk,
            "streak": sitting.run.pk if sitting.run else None,
            "retry": sitting.is_retry,
            "themes": {theme.value: theme.label for theme in Theme},
        },
    }
    if request.method == "POST":
        values |= _typed(request, sitting)
    onward = {"href": following, "label": _("Next"), "hidden": not values.get("is_solved")}
    return values | {"onward": onward}


def _daily_values(request: HttpRequest, day: date) -> dict[str, Any]:
    values = _values(request, Sitting(daily.puzzle_of(day), viewer(request)), "/puzzles/next")
    streak = values["solver"].days_on(timezone.localdate()) if values["solver"] else 0
    # The date is in the form's address, as the day may change while somebody thinks.
    return values | {"day": day, "day_streak": streak, "action": f"/puzzles/daily?date={day}"}


@page()
def front(request: HttpRequest) -> HttpResponse:
    try:
        values = _daily_values(request, timezone.localdate())
    except NotFound:
        values = {}
    if player := viewer(request):
        waiting = game_selectors.waiting_on(player).order_by(*game_selectors.MOST_URGENT_FIRST)
        values["sheets"] = sheets(waiting[:GAMES_ON_FRONT], player)
    return render(request, "web/front.html", values | {"examples": EXAMPLES})


@page("GET", "POST")
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    day = checked(DayQuery, request.GET.dict()).get("date") or timezone.localdate()
    return render(request, "web/puzzles/page.html", _daily_values(request, day))


@page("GET", "POST")
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    player, is_retry = viewer(request), "retry" in request.GET
    sitting = Sitting(selectors.visible_puzzle(puzzle_id, player), player, is_retry=is_retry)
    wishes = urlencode(checked(NextQuery, request.GET.dict()))
    following = f"/puzzles/{'retry' if is_retry else 'next'}?{wishes}".rstrip("?")
    return render(request, "web/puzzles/page.html", _values(request, sitting, following))


def _none_left(request: HttpRequest, text: str) -> HttpResponse:
    return render(request, "web/puzzles/none_left.html", {"text": text})


@page()
def next_puzzle(request: HttpRequest) -> HttpResponse:
    wishes = checked(NextQuery, request.GET.dict())
    try:
        chosen = selectors.next_puzzle(viewer(request), **wishes)
    except NotFound:
        return _none_left(request, _("You have tried every puzzle of this sort."))
    return redirect(f"/puzzles/{chosen.pk}?{urlencode(wishes)}".rstrip("?"))


@page()
def retry(request: HttpRequest) -> HttpResponse:
    wishes = checked(ThemeQuery, request.GET.dict())
    try:
        chosen = selectors.next_failure(signed_in(request), **wishes)
    except NotFound:
        return _none_left(request, _("You have no failed puzzle left to try again."))
    return redirect(f"/puzzles/{chosen.pk}?{urlencode({'retry': 1} | wishes)}")


@page("GET", "POST")
def streak(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    run = streaks.own_run(request.GET["run"], player) if "run" in request.GET else None
    if run is None and request.method == "POST":
        STREAKS.spend(asker(request))
        return redirect(f"/puzzles/streak?run={streaks.start(player).pk}")
    if run is None or run.is_over:
        best = selectors.solver_of(player).best_run if player else 0
        return render(request, "web/puzzles/streak.html", {"run": run, "best": best})
    values = _values(request, Sitting(run.puzzle, player, run), request.get_full_path())
    return render(request, "web/puzzles/page.html", values)
