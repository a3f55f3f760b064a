"""Stored proofs as a web process sees them: it looks an answer up, or asks a worker for it."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from celery import current_app
from django.db.models import Q
from django.utils import timezone

from games.engine import Move, Position
from games.search.prover.goal import Answer, Goal, Kind, Outcome, Situation
from games.service import queueing
from puzzles.models import Puzzle, Step
from puzzles.proofs.duels import DUELS, DuelProver, is_long_duel

# A client that polls queues the work again no more often than this, in case the broker has lost it.
_ASK_AGAIN = timedelta(seconds=2)
_WRONG = "-"


class Pending(Exception):
    """A worker has been asked for the proof."""


def key_of(situation: Situation) -> str:
    return f"{situation.goal.count} {situation.goal.within} {replace(situation.position, quiet=0)}"


def situation_of(key: str, kind: str) -> Situation:
    count, within, position = key.split(" ", 2)
    return Situation.start(Position.from_text(position), Goal(Kind(kind), int(count), int(within)))


def encode_answer(answer: Answer) -> str:
    """The move, how many more it needs or `-` if it is wrong, and the replies."""
    verdict = str(answer.length) if answer.is_correct else _WRONG
    return " ".join([str(answer.move), verdict, *map(str, answer.replies)])


def decode_answer(row: str) -> Answer:
    move, verdict, *replies = row.split()
    length = 0 if verdict == _WRONG else int(verdict)
    return Answer(Move.from_text(move), verdict != _WRONG, tuple(map(Move.from_text, replies)), length)


def is_correct(row: str) -> bool:
    return row.split()[1] != _WRONG


def pack(rows: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(rows).encode())


def unpack(packed: bytes | memoryview) -> list[str]:
    return zlib.decompress(packed).decode().splitlines() if packed else []


def queue_proofs(puzzles: Iterable[Puzzle]) -> None:
    """Have the workers prove these puzzles' lines when they have time."""
    starts = ((puzzle, puzzle.start()) for puzzle in puzzles)
    steps = [
        Step(puzzle=puzzle, key=key_of(start))
        for puzzle, start in starts
        if start.needs_search and not is_long_duel(start)
    ]
    Step.objects.bulk_create(steps, ignore_conflicts=True)


def _stored(puzzle: Puzzle, situation: Situation) -> list[str]:
    found = Step.objects.filter(puzzle=puzzle, key=key_of(situation)).values_list("answers", flat=True)
    return [row for packed in found for row in unpack(packed)]


def answer_to(puzzle: Puzzle, situation: Situation, move: Move) -> Answer:
    """The verdict on a legal move. Raises Pending."""
    if not situation.needs_search:
        return Answer(move, situation.after(move).outcome is Outcome.MET)
    if is_long_duel(puzzle.start()):
        return DuelProver(DUELS).answer(situation, move)
    opening = f"{move} "
    for row in _stored(puzzle, situation):
        if row.startswith(opening):
            return decode_answer(row)
    raise _ask(puzzle, situation, str(move))


def quickest(puzzle: Puzzle, situation: Situation) -> Move:
    """A correct move, where the situation `needs_search`. Raises Pending."""
    if is_long_duel(puzzle.start()):
        return DuelProver(DUELS).quickest(situation)
    if correct := [decode_answer(row) for row in _stored(puzzle, situation) if is_correct(row)]:
        return min(correct, key=lambda answer: (answer.length, answer.move.capture is None)).move
    raise _ask(puzzle, situation, "")


def _ask(puzzle: Puzzle, situation: Situation, move: str) -> Pending:
    step, now = Step.objects.get_or_create(puzzle=puzzle, key=key_of(situation))[0], timezone.now()
    unasked = Q(asked_at=None) | Q(asked_at__lt=now - _ASK_AGAIN)
    waiting = Step.objects.filter(unasked, pk=step.pk, priority__isnull=False)
    if waiting.update(priority=Step.Priority.WANTED, asked_at=now):
        queueing.enqueue(current_app.tasks["prove_wanted"], step.pk, move, queue=queueing.ANALYSIS)
    return Pending()
