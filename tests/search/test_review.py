import json
from dataclasses import asdict
from random import Random

import pytest

from games.engine import Cause, Colour, Leave, Move, Position, Replay, Variant, legal_moves
from games.engine.record import Line
from games.search import review
from games.search.bot import best_move, choose_move
from games.search.review import review_line


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(review, "MOST_NODES_A_MOVE", 5000)


@pytest.mark.parametrize("variant", Variant)
def test_a_whole_game(variant):
    replay, rng = Replay(Position.start(variant)), Random(3)
    while not replay.history.result:
        replay.push(choose_move(replay.history, [2, 4, 1][replay.history.position.turn], rng))
    found = review_line(replay.line, replay.history)

    assert json.loads(json.dumps(asdict(found))) == asdict(found)
    assert len(found.chances) == len(replay.line) + 1
    assert all(sum(chances.values()) == pytest.approx(1, abs=0.002) for chances in found.chances)
    assert all(0.15 < share < 0.55 for share in found.chances[0].values())
    winners = {colour.letter for colour in replay.history.contenders}
    assert {letter for letter, share in found.chances[-1].items() if share} == winners
    assert found.turning_point.favours in winners
    assert found.turning_point.move == str(replay.line[found.turning_point.index][1])
    assert found.notes
    for note in found.notes + found.slips:
        before, played = replay.line[note.index]
        assert (note.colour, note.played) == (before.position.turn.letter, str(played))
        assert note.better != note.played
        assert Move.from_text(note.better) in legal_moves(before.position)
        assert (note.played_line[0], note.better_line[0]) == (note.played, note.better)
        assert note.better.partition("@")[0] in note.good_moves
        assert note.played not in note.good_moves
        for line in (note.played_line, note.better_line):
            end = Line.from_moves(before, line).nodes[-1].after
            assert len(line) == 7 or end.result


def test_a_missed_capture_that_loses_the_game_is_the_turning_point():
    start = Position.from_text("y/y./.../...y/...../....../rr...../......../.......r. r 0,0,0 0 standard")
    replay = Replay.from_moves(start, ["i8-i9"])
    replay.push(best_move(replay.history, nodes=1000).move)
    assert replay.history.contenders == [Colour.YELLOW]
    found = review_line(replay.line, replay.history)

    [note] = found.notes
    assert (note.index, note.colour, note.kind) == (0, "r", "missed_capture")
    assert Move.from_text(note.better).capture is not None
    assert found.chances[0]["r"] > 0.9
    assert (found.turning_point.index, found.turning_point.favours) == (0, "y")


def test_leaving_takes_a_players_chances_and_is_no_mistake():
    replay = Replay.from_moves(Position.start(), ["e3", "f3", "f4", "resign:y"])
    replay.push(Leave(Cause.TIMEOUT, Colour.RED))
    found = review_line(replay.line, replay.history)
    assert found.chances[3]["y"] > 0
    assert found.chances[4]["y"] == 0
    assert found.chances[5] == {"r": 0, "y": 0, "b": 1}
    assert (found.turning_point.move, found.turning_point.colour) == ("timeout:r", "r")
    assert all(note.index < 3 for note in found.notes)


def test_a_seat_with_a_caretaker_has_no_chances():
    replay = Replay.from_moves(Position.start(), ["e3", "f3", "f4"])
    replay.history = replay.history.handed_over(Colour.RED)
    replay.push(Move.from_text("a1"))
    found = review_line(replay.line, replay.history.agreed())
    assert found.chances[3]["r"] == 0
    assert found.chances[4] == {"r": 0, "y": 0.5, "b": 0.5}


def test_a_game_without_moves():
    found = review_line([], Replay(Position.start()).history.agreed())
    assert found == review.Review([dict.fromkeys("ryb", 0.333)], [], None, [], {"r": [], "y": [], "b": []})
