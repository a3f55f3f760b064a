"""Puzzles of the last placements, and long wins in a duel."""

import io
from collections import Counter

import pytest
from django.core.management import call_command

from games.engine import Position, legal_moves, play_unchecked
from games.search import endgame
from games.search.endgame.choices import Duels
from games.search.prover.goal import Situation
from puzzles.mining import batches, finder, selfplay
from puzzles.models import Ledger, Puzzle, Step
from puzzles.proofs.duels import DuelProver
from puzzles.proofs.provers import ALL_DUELS
from tests.puzzles.examples import CAPTURE, add, own_moves, prover, the_set


def placing(kind):
    return [one for one in the_set() if one.position.is_placing and one.goal.kind == kind]


def duels(*lengths):
    return [
        one
        for one in the_set()
        if endgame.is_duel(one.position) and one.goal.kind == "win" and one.goal.within in lengths
    ]


def test_the_set_covers_the_whole_game():
    attacks, defences = len(placing("capture")), len(placing("defend"))
    assert (attacks + defences >= 300, min(attacks, defences) >= 100) == (True, True)
    lengths = Counter(one.goal.within for one in duels(4, 5, 6, 7))
    assert (lengths.total() >= 100, len(lengths), min(lengths.values()) >= 20) == (True, 4, True)


@pytest.mark.parametrize("kind", ["capture", "defend"])
def test_a_placing_puzzle_is_solved_after_a_hint(anyone, attempt, kind):
    [puzzle] = add(placing(kind)[0])
    own = own_moves(puzzle)
    assert attempt(anyone, puzzle, [], "hints")["text"] == f"Place a marble in row {own[0][0]}."
    answer = attempt(anyone, puzzle, own)
    assert (answer["status"], "placing" in answer["themes"]) == ("solved", True)


def test_a_page_says_what_kind_of_move_is_wanted(client, db):
    first, second = add(placing("defend")[0], duels(5)[0])
    assert "You are still placing" in client.get(f"/puzzles/{first.pk}").text
    assert "whatever your opponent does" in client.get(f"/puzzles/{second.pk}").text


def test_a_win_in_seven_needs_no_worker(anyone, db):
    [puzzle] = add(duels(7)[0])
    route, own = f"/puzzles/{puzzle.pk}/attempts", own_moves(puzzle)
    assert anyone.post(route, {"moves": own})["status"] == "solved"
    assert not Step.objects.exists()
    choices = ALL_DUELS.choices(puzzle.start().position)
    wrong = next(move for move, verdict in choices.items() if verdict.plies not in (2, 13))
    answer = anyone.post(route, {"moves": [str(wrong)]})
    assert (answer["status"], "With best play" in answer["explanation"]) == ("wrong", True)


def test_hints_lead_to_the_end_of_another_way_to_win(anyone, db):
    judge = DuelProver(ALL_DUELS)

    def other_ways(one):
        second = Situation.start(one.position, one.goal).after(*one.solution[:2])
        return [
            m for m in legal_moves(second.position) if m != one.solution[2] and judge.is_correct(second, m)
        ]

    one = next(filter(other_ways, duels(5, 6)))
    [puzzle] = add(one)
    moves = [str(one.solution[0]), str(other_ways(one)[0])]
    while (status := anyone.post(f"/puzzles/{puzzle.pk}/attempts", {"moves": moves})["status"]) == "correct":
        moves.append(anyone.post(f"/puzzles/{puzzle.pk}/hints", {"moves": moves, "level": 2})["move"])
    assert (status, len(moves)) == ("solved", one.goal.within)


@pytest.mark.once
def test_the_table_and_the_search_agree_on_every_first_move():
    prover().allow(None)
    for one in duels(4)[:5]:
        start, table = Situation.start(one.position, one.goal), DuelProver(ALL_DUELS)
        for move in legal_moves(start.position):
            assert (
                table.is_correct(start, move) == prover().is_correct(start, move) == (move == one.solution[0])
            )


@pytest.mark.once
def test_a_moves_verdict_is_that_of_the_position_after_it():
    position, table = duels(6)[0].position, Duels()
    assert table.verdict(position) == endgame.lookup(position) == endgame.Verdict(11)
    for move, verdict in list(table.choices(position).items())[::12]:
        after = endgame.lookup(play_unchecked(position, move)).plies
        assert verdict.plies == (after and after + 1)


@pytest.mark.once
@pytest.mark.parametrize("phase", ["placing", "duel"])
def test_mining_keeps_to_a_phase(db, monkeypatch, phase):
    # A given game, since what the bots play changes with their strength. Each position holds a puzzle.
    game = [placing("defend")[0].position, Position.from_text(CAPTURE.position)]
    monkeypatch.setattr(selfplay, "positions", lambda seed: iter(game))
    monkeypatch.setattr(finder, "next_place", lambda place, found: place + 1)
    Ledger.objects.create(pk=1, seed=1)
    call_command("puzzles", "mine", "--games=2", "--jobs=1", f"--phase={phase}", stdout=io.StringIO())
    mined = list(Puzzle.objects.all())
    assert {phase in puzzle.theme_list for puzzle in mined} == {True}
    assert not list(batches.verify(mined))
