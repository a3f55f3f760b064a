from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.utils import timezone

from puzzles.models import Attempt, Puzzle, Solver
from tests.puzzles import examples


def test_results_stored_by_an_earlier_release_keep_their_meaning(ada, ben, cleo, time_machine):
    time_machine.move_to("2027-01-05T04:00Z")
    [puzzle], now, minute = examples.add(examples.CAPTURE), timezone.now(), timedelta(minutes=1)
    Puzzle.objects.update(title="Tea\x1b time")
    ada.patch("/me", {"time_zone": "America/Los_Angeles"})
    Solver.objects.create(player=ada.player, days=3, last_day="2027-01-04")
    looks = [(ada, "wrong", now - minute), (ben, "wrong", now + minute), (cleo, "gave_up", now + minute)]
    for client, result, revealed_at in looks:
        stored = {"at": now, "solved_at": now, "rating": 1400, "rating_before": 1500}
        puzzle.attempts.create(player=client.player, result=result, revealed_at=revealed_at, **stored)

    import_module("puzzles.migrations.0005_earlier_results").fill(apps, None)
    outcomes = [attempt.outcome for attempt in Attempt.objects.order_by("pk")]
    assert outcomes == ["not_solved", "solved_later", "not_solved"]
    assert Solver.objects.get().days_until.isoformat() == "2027-01-06T08:00:00+00:00"
    assert Puzzle.objects.get().title == "Tea time"
