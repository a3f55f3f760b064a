"""Proves stored steps in a worker, a slice of time at a go, so that hints and reviews get their turn."""

import time
from dataclasses import dataclass
from functools import cache

from django.db import transaction
from django.db.models import QuerySet

from games.search.prover.proof import Prover
from puzzles.catalog import days
from puzzles.models import Step
from puzzles.proofs import lookup

SLICE_SECONDS = 0.3
# Beyond so many steps of one puzzle, a line is proved when somebody plays it.
MAX_STEPS_AHEAD = 2000
_BATCH = 100


@dataclass(frozen=True)
class _Progress:
    step: Step
    rows: list[str]
    is_done: bool
    following: list[str]


@cache
def shared_prover() -> Prover:
    """The analysis worker has one thread."""
    return Prover()


def pending() -> QuerySet[Step]:
    return Step.objects.filter(priority__isnull=False).select_related("puzzle").order_by("priority", "id")


def prove_wanted(step_id: int, move: str) -> None:
    """Answer `move`, and with the time left the rest of its puzzle."""
    if step := pending().filter(pk=step_id).first():
        deadline = _deadline()
        _store([_advance(step, deadline, first=move)])
        _prove(pending().filter(puzzle=step.puzzle), deadline)


def prove_next() -> None:
    current = (days.earliest_today(), days.latest_today())
    background = Step.objects.filter(priority=Step.Priority.BACKGROUND)
    background.filter(puzzle__days__date__range=current).update(priority=Step.Priority.DAILY)
    deadline = _deadline()
    _prove(pending().filter(priority__lt=Step.Priority.BACKGROUND), deadline)
    _prove(pending(), deadline)


def _deadline() -> float:
    return time.monotonic() + SLICE_SECONDS


def _prove(steps: QuerySet[Step], deadline: float) -> None:
    while time.monotonic() < deadline and (batch := list(steps[:_BATCH])):
        made = []
        for step in batch:
            made.append(_advance(step, deadline))
            if time.monotonic() >= deadline:
                break
        _store(made)


def _advance(step: Step, deadline: float, first: str = "") -> _Progress:
    """Answer one more of the step's moves, and as many others as there is time for."""
    prover, situation = shared_prover(), lookup.situation_of(step.key, step.puzzle.kind)
    prover.allow(None)
    rows, following = lookup.unpack(step.answers), list[str]()
    known = {row.split()[0] for row in rows}
    moves = [move for move in prover.moves(situation.position) if not known or str(move) not in known]
    if first:
        moves.sort(key=lambda move: str(move) != first)
    for done, move in enumerate(moves):
        if done and time.monotonic() >= deadline:
            return _Progress(step, rows, False, following)
        answer = prover.answer(situation, move)
        rows.append(lookup.encode_answer(answer))
        if answer.is_correct and (after := situation.after(move, *answer.replies)).needs_search:
            following.append(lookup.key_of(after))
    return _Progress(step, rows, True, following)


@transaction.atomic
def _store(made: list[_Progress]) -> None:
    for progress in sorted(made, key=lambda progress: progress.step.pk):
        step = progress.step
        changes = {"answers": lookup.pack(progress.rows)} | ({"priority": None} if progress.is_done else {})
        # Another worker may have finished it meanwhile.
        Step.objects.filter(pk=step.pk, priority__isnull=False).update(**changes)
        if progress.following and (room := MAX_STEPS_AHEAD - step.puzzle.steps.count()) > 0:
            priority = max(step.priority or 0, Step.Priority.DAILY)
            steps = [
                Step(puzzle=step.puzzle, key=key, priority=priority) for key in progress.following[:room]
            ]
            Step.objects.bulk_create(steps, ignore_conflicts=True)
