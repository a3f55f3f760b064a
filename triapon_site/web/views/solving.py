"""Pages with a puzzle to solve. js/pages/puzzle.js plays it over the API; without it, the form posts here."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Position, RulesError
from games.play import selectors as game_selectors
from games.players.authentication import signed_in, viewer
from games.service.limits import asker
from games.service.problems import NotFound, Problem
from games.text import paragraph
from games.text.refusals.puzzles import PROOF_PENDING
from puzzles import selectors
from puzzles.catalog import daily
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt, Puzzle
from puzzles.proofs.lookup import Pending
from puzzles.solving import attempts, course, sharing, streaks
from puzzles.solving.attempts import AttemptContext, Verdict
from puzzles.solving.visitors import account_of, reader_of
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.forms.puzzles import (
    DayForm,
    NextPuzzleForm,
    PuzzleMoveForm,
    PuzzleReportForm,
    ThemeForm,
)
from triapon_site.web.presenters import board
from triapon_site.web.views.decorators import page
from triapon_site.web.views.live_lists import render_list, wants_list_alone

GAMES_ON_FRONT = 3


def _submit(form: PuzzleMoveForm, context: AttemptContext) -> Verdict | None:
    """The verdict on the form's move. If that is refused, the verdict on the moves before it, if any."""
    is_valid = form.is_valid()
    earlier = form.cleaned_data.get("moves", [])
    if is_valid:
        try:
            with form.catch_refusal("move"):
                return attempts.attempt(context, [*earlier, form.cleaned_data["move"]])
        except Pending:
            form.add_error("move", PROOF_PENDING().for_players())
    # Only a changed form has earlier moves that are refused too. It starts again from the first.
    with suppress(Problem, RulesError, Pending):
        return attempts.attempt(context, earlier) if earlier else None
    return None


def _opening_prompt(position: Position) -> str:
    if position.is_placing:
        return _("You are still placing. Find the hole that works whatever both opponents do.")
    if len(position.survivors) == 2:
        return _("Find the move that works whatever your opponent does.")
    return _("Find the move that works whatever both opponents do.")


def _verdict_values(verdict: Verdict) -> dict[str, Any]:
    """A wrong move is explained, and the board stays where it was before it."""
    values: dict[str, Any] = {"tone": "good", "is_solved": verdict.status == "solved"}
    if verdict.status == "wrong":
        values["error"] = verdict.explanation
    elif verdict.status == "solved":
        is_copied = verdict.recorded.outcome == Attempt.Outcome.NOT_SOLVED
        praise = _("That is the solution that you saw.") if is_copied else _("Solved!")
        values["prompt"] = paragraph(praise, verdict.explanation)
        values["lines"] = verdict.lines
    else:
        replies = ", ".join(map(str, verdict.replies))
        values["prompt"] = _("Correct. The replies: %(replies)s. Go on.") % {"replies": replies}
    if correct := verdict.correct_moves:
        values["board_state"] = board.board_state(
            correct[-1].after.position, attempts.full_line(correct)[-2:]
        )
        values["so_far"] = " ".join(str(one.answer.move) for one in correct)
    return values


def _puzzle_values(request: HttpRequest, context: AttemptContext, next_url: str) -> dict[str, Any]:
    form = PuzzleMoveForm(request.POST if request.method == "POST" else None)
    verdict = _submit(form, context) if form.is_bound else None
    puzzle, position = context.puzzle, context.puzzle.start().position
    attempt, player = selectors.attempt_of(context.player, puzzle), account_of(context.player)
    run = verdict.recorded.streak if verdict else context.streak
    # A retry and a streak give no clue from an earlier sitting.
    is_known = bool(attempt and attempt.knows_solution and not (context.is_retry or run))
    is_known |= bool(verdict and verdict.status == "solved")
    shared = sharing.share_text(puzzle, context.player) if is_known else None
    values = {
        "puzzle": puzzle,
        "attempt": attempt,
        "solver": selectors.solver_of(player) if player else None,
        "is_known": is_known,
        "shared": shared,
        "report_form": PuzzleReportForm(auto_id="report_%s"),
        "board_state": board.board_state(position),
        "colour": position.turn.letter,
        "prompt": _opening_prompt(position),
        "tone": "turn",
        "streak": run,
        "move_form": form if form.errors else PuzzleMoveForm(),
        "link_preview": board.link_preview(_("Triapon puzzle"), puzzle.task, position),
        "state": {
            "id": puzzle.pk,
            "streak": context.streak.pk if context.streak else None,
            "retry": context.is_retry,
            "course": context.in_course,
            "shared": shared,
            "themes": {theme.value: theme.label for theme in Theme},
            "nextUrl": reverse("next-puzzle"),
        },
    }
    if is_known and attempt and attempt.is_own_work:
        values["prompt"] = _("You have solved this one. You can play it again.")
    if verdict:
        values |= _verdict_values(verdict)
    can_go_on = is_known or bool(run and run.is_over)
    return values | {"onward": {"href": next_url, "label": _("Next"), "hidden": not can_go_on}}


def _daily_values(request: HttpRequest, day: date) -> dict[str, Any]:
    reader = reader_of(request)
    context = AttemptContext(daily.puzzle_of(day), reader)
    values = _puzzle_values(request, context, reverse("next-puzzle"))
    in_a_row = (values["solver"] or selectors.solver_of(reader)).days_on(timezone.localdate())
    values["solved_former"] = selectors.solved_former(reader, day)
    # The date is in the form's address, as the day may change while somebody thinks.
    return values | {"day": day, "day_streak": in_a_row, "action": daily.path_of(day)}


def _course_values(request: HttpRequest, puzzle: Puzzle) -> dict[str, Any] | None:
    """None if the puzzle is no step of the course, or no longer."""
    reader = reader_of(request)
    whole = course.course_of(reader)
    if (place := whole.place_of(puzzle)) is None:
        return None
    chapter, step = place
    next_url = following.path if (following := whole.after(step)) else reverse("learn-course")
    values = _puzzle_values(request, AttemptContext(puzzle, reader, in_course=True), next_url)
    return values | {"chapter": chapter, "step": step}


def _render_puzzle(request: HttpRequest, values: dict[str, Any]) -> HttpResponse:
    return render(request, "web/puzzles/page.html", values, status=values["move_form"].status)


def _render_none_left(request: HttpRequest, text: str) -> HttpResponse:
    return render(request, "web/puzzles/none_left.html", {"text": text})


@page()
def front(request: HttpRequest) -> HttpResponse:
    around: dict[str, Any] = {"examples": EXAMPLES}
    if not wants_list_alone(request):
        with suppress(NotFound):
            around |= _daily_values(request, timezone.localdate())
    games, count = [], 0
    if player := viewer(request):
        turns = game_selectors.waiting_on(player).order_by(*game_selectors.MOST_URGENT_FIRST)
        challenges = game_selectors.challenges_to(player).order_by("created_at", "id")
        games = [*turns[:GAMES_ON_FRONT], *challenges[:GAMES_ON_FRONT]]
        count = len(games) if len(games) < GAMES_ON_FRONT else turns.count() + challenges.count()
    return render_list(request, "front", games[:GAMES_ON_FRONT], {"game_count": count}, around=around)


@page("GET", "POST")
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    day = DayForm.read(request).get("date") or timezone.localdate()
    return _render_puzzle(request, _daily_values(request, day))


@page("GET", "POST")
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    chosen, is_retry = selectors.visible_puzzle(puzzle_id, viewer(request)), "retry" in request.GET
    if "course" in request.GET and (values := _course_values(request, chosen)):
        return _render_puzzle(request, values)
    context = AttemptContext(chosen, reader_of(request), is_retry=is_retry)
    next_url = reverse("retry-puzzle" if is_retry else "next-puzzle", query=NextPuzzleForm.read(request))
    return _render_puzzle(request, _puzzle_values(request, context, next_url))


@page()
def next_puzzle(request: HttpRequest) -> HttpResponse:
    filters = NextPuzzleForm.read(request)
    try:
        chosen = selectors.next_puzzle(reader_of(request), **filters)
    except NotFound as problem:
        return _render_none_left(request, problem.for_players())
    return redirect(reverse("puzzle", args=[chosen.pk], query=filters))


@page()
def retry(request: HttpRequest) -> HttpResponse:
    filters = ThemeForm.read(request)
    try:
        chosen = selectors.next_failure(signed_in(request), **filters)
    except NotFound as problem:
        return _render_none_left(request, problem.for_players())
    return redirect(reverse("puzzle", args=[chosen.pk], query={"retry": 1} | filters))


@page("GET", "POST")
def streak(request: HttpRequest) -> HttpResponse:
    player = reader_of(request)
    current = streaks.own_streak(request.GET["run"], player) if "run" in request.GET else None
    if current is None and request.method == "POST":
        streaks.NEW_STREAKS.spend(asker(request))
        return redirect(reverse("puzzle-streak", query={"run": streaks.start(player).pk}))
    if current is None or current.is_over:
        best, under_way = selectors.solver_of(player).best_run, streaks.to_resume(player)
        values = {"streak": current, "best": best, "under_way": under_way}
        return render(request, "web/puzzles/streak.html", values)
    context = AttemptContext(current.puzzle, player, current)
    return _render_puzzle(request, _puzzle_values(request, context, request.get_full_path()))
