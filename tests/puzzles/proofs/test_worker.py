from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzles.catalog import curation, days
from puzzles.mining import background
from puzzles.models import Attempt, Daily, Step
from puzzles.proofs import lookup
from puzzles.proofs import worker as proof_worker
from tests.puzzles import examples
from tests.puzzles.examples import add, own_moves
from tests.support.servers import wait_for

WIDE = examples.TWICE._replace(within=3)


def post(client, puzzle, moves):
    return client.send("POST", f"/puzzles/{puzzle.pk}/attempts", {"moves": moves})


def answers():
    return {step.key: sorted(lookup.unpack(step.answers)) for step in Step.objects.all()}


def test_an_unproved_line_answers_202_and_is_proved_ahead_of_the_rest(ada, worker, catalog):
    puzzle = next(one for one in reversed(catalog) if one.within > 1)
    for _ in range(3):
        response = post(ada, puzzle, own_moves(puzzle)[:1])
        assert (response.status_code, response["Retry-After"]) == (202, "1")
    assert not Attempt.objects.exists()
    assert proof_worker.pending().first().puzzle == puzzle
    worker.run("default")
    assert [job[3] for job in worker.held] == ["analysis"]
    worker.run()
    assert post(ada, puzzle, own_moves(puzzle)[:1]).json()["status"] == "correct"
    assert not Step.objects.exclude(puzzle=puzzle).filter(priority=None).exists()


def test_a_request_that_the_broker_lost_is_queued_again(anyone, worker):
    [puzzle] = add(examples.CAPTURE)
    post(anyone, puzzle, ["h3-h2"])
    worker.lose_everything()
    with time_machine.travel(timezone.now() + timedelta(seconds=3)):
        assert post(anyone, puzzle, ["h3-h2"]).status_code == 202
        worker.run()
    assert post(anyone, puzzle, ["h3-h2"]).status_code == 200


def test_the_daily_puzzle_is_proved_first(catalog, monkeypatch):
    order, advance = [], proof_worker._advance
    monkeypatch.setattr(
        proof_worker, "_advance", lambda step, end: order.append(step.puzzle) or advance(step, end)
    )
    # The calendar may have drawn a long duel, which has nothing to prove.
    searched = (puzzle for puzzle in reversed(catalog) if puzzle.within == 2)
    live = Daily.objects.filter(date__range=(days.earliest_today(), days.latest_today()))
    for day, puzzle in zip(live, searched, strict=False):
        Daily.objects.filter(pk=day.pk).update(puzzle=puzzle)
    current = {day.puzzle for day in live.all()}
    while not set(order) - current:
        proof_worker.prove_next()
    first_other = next(at for at, puzzle in enumerate(order) if puzzle not in current)
    assert set(order[:first_other]) == current
    assert not proof_worker.pending().filter(puzzle__in=current).exists()


def test_the_sweep_keeps_one_task_in_the_broker_and_recovers_a_lost_one(worker):
    add(*examples.FROM_THE_RULES, WIDE)
    for _ in range(3):
        worker.sweep("default")
    assert len(worker.held) == 1
    [(_, task, stale, _)] = worker.held
    worker.lose_everything()
    with time_machine.travel(timezone.now() + background.LEASE):
        worker.sweep("default")
        task.run(*stale)
        worker.run("default")
        assert len(worker.held) == 1
        worker.run()
        assert not proof_worker.pending().exists()
        worker.sweep("default")
        assert not worker.held


def test_a_step_is_proved_over_many_slices_starting_with_the_move_that_is_wanted(anyone, worker, monkeypatch):
    [puzzle] = add(WIDE)
    examples.prove_all()
    whole = answers()
    Step.objects.all().delete()
    monkeypatch.setattr(proof_worker, "SLICE_SECONDS", 0)
    assert post(anyone, puzzle, ["c3-d4xe4"]).status_code == 202
    worker.run()
    assert sum(map(len, answers().values())) == 1
    assert post(anyone, puzzle, ["c3-d4xe4"]).json()["status"] == "correct"
    monkeypatch.setattr(proof_worker, "SLICE_SECONDS", 0.3)
    examples.prove_all()
    assert answers() == whole


def test_lines_beyond_those_stored_ahead_are_proved_when_played(anyone, attempt, monkeypatch):
    monkeypatch.setattr(proof_worker, "MAX_STEPS_AHEAD", 1)
    [puzzle] = add(WIDE)
    examples.prove_all()
    assert Step.objects.count() == 1
    assert attempt(anyone, puzzle, own_moves(puzzle))["status"] == "solved"


@pytest.mark.live
@pytest.mark.once
@pytest.mark.slow
def test_on_a_first_start_the_daily_and_the_deepest_puzzle_can_be_solved(site):
    site.start()
    http = site.client()
    # Long duels need no worker.
    searched = (one for one in examples.the_set() if "duel" not in one.themes)
    deepest = max(searched, key=lambda one: (one.goal.within, one.rating))
    for puzzle_id in (http.get("/puzzles/daily").json()["id"], deepest.id):
        moves = own_moves(
            curation.unsaved_puzzle(next(one for one in examples.the_set() if one.id == puzzle_id))
        )

        def answered(path=f"/puzzles/{puzzle_id}/attempts", moves=moves):
            return http.post(path, json={"moves": moves}).json().get("status")

        wait_for(answered, "the proof", seconds=600)
        assert answered() == "solved"
    assert "Traceback" not in site.log


@pytest.mark.live
@pytest.mark.once
def test_a_site_compiles_into_its_data_folder(site):
    del site.env["NUMBA_CACHE_DIR"]
    where = site.run("shell", "-v0", "-c", "import numba; print(numba.config.CACHE_DIR)").stdout
    assert where.strip() == str(site.folder / "data" / "compiled")
