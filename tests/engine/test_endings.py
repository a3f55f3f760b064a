from dataclasses import replace

import pytest

from games.engine import (
    Cause,
    Colour,
    Ending,
    History,
    IllegalMove,
    InvalidRecord,
    Leave,
    Move,
    Position,
    Reason,
    Replay,
    Variant,
    legal_moves,
)
from games.engine.record import Record, write_record
from tests.support.games import position
from tests.support.vectors import vectors

RED, YELLOW, BLUE = Colour
BOARD = Position.from_text(position("e1 e2 f4 i1", "a1 b2 c3 i3 i9", "g1 h3 i5 i7"))


def game(capturers, *, ending=Ending.CAPTURES, quiet=0):
    made = tuple(map(Colour.from_letter, capturers))
    return History(replace(BOARD, quiet=quiet), ending=ending, capturers=made)


def test_whole_games_and_their_records():
    for case in vectors("endings"):
        start = Position.start(Variant(case["variant"]))
        history = Replay.from_moves(start, case["moves"], ending=Ending.CAPTURES).history
        result = history.result
        assert str(history.position) == case["position"]
        assert (result.reason, result.ranks_by_letter) == (case["reason"], case["ranks"])
        assert (history.captures_by_letter, result.decided_by) == (case["captures"], case["decided_by"])
        text = write_record(
            headers={}, start=start, moves=case["moves"], handovers=[], result=result, ending=history.ending
        )
        assert '[Ending "captures"]' in text
        assert Record.from_text(text).replay.history == history


@pytest.mark.parametrize(
    ("capturers", "ranks"),
    [("", (1, 1, 1)), ("y", (2, 1, 2)), ("rrb", (1, 3, 2)), ("rb", (2, 3, 1)), ("rybbry", (2, 1, 3))],
)
def test_ranks_go_by_captures_then_by_who_captured_last(capturers, ranks):
    assert game(capturers, quiet=29).result is None
    assert game(capturers, quiet=29).result_if_stopped.ranks == ranks
    result = game(capturers, quiet=30).result
    assert (result.reason, result.ranks) == (Reason.QUIET, ranks)
    assert result.decided_by == ("captures" if capturers else None)
    assert sum(result.shares) == pytest.approx(1)


def test_the_quiet_limit_is_the_ending_s():
    assert [game("r", ending=ending, quiet=29).quiet_moves_left for ending in Ending] == [31, 1]
    assert game("r", ending=Ending.DRAW, quiet=30).legal_moves == legal_moves(BOARD)
    assert game("r", ending=Ending.DRAW, quiet=60).result.ranks == (1, 1, 1)
    assert game("r", quiet=30).legal_moves == []
    with pytest.raises(IllegalMove, match="over"):
        game("r", quiet=30).after(Move.from_text("i1-i2"))


@pytest.mark.parametrize("ending", Ending)
def test_an_agreed_draw_is_a_draw_and_an_end_date_ranks_by_captures(ending):
    agreed, stopped = game("yyb", ending=ending).agreed(), game("yyb", ending=ending).at_end_date()
    assert (agreed.result.ranks, agreed.result.decided_by) == ((1, 1, 1), None)
    assert (stopped.result.reason, stopped.result.ranks) == (Reason.END_DATE, (3, 1, 2))
    assert agreed.at_end_date().result == agreed.result_if_stopped == agreed.result


def test_a_leader_who_leaves_or_is_replaced_ranks_as_out():
    history = game("yyyrb", quiet=20)
    left, replaced = history.after(Leave(Cause.RESIGN, YELLOW)), history.handed_over(YELLOW)
    assert left.result_if_stopped.ranks == replaced.result_if_stopped.ranks == (2, 3, 1)
    assert (left.quiet_moves_left, replaced.quiet_moves_left, left.captures) == (30, 10, (1, 3, 1))
    won = left.after(Leave(Cause.TIMEOUT, BLUE)).result
    assert (won.reason, won.winners, won.decided_by) == (Reason.WIN, [RED], None)


def test_a_takeback_undoes_its_capture():
    moves = ["f4-e3xi9", "takeback:r"]
    captured, undone = (Replay.from_moves(BOARD, moves[:n], ending=Ending.CAPTURES).history for n in (1, 2))
    assert (captured.captures, captured.last_capturer) == ((1, 0, 0), RED)
    assert undone == History.from_position(BOARD, Ending.CAPTURES)


def test_a_caretaker_can_take_a_seat_before_the_first_move():
    replay = Replay.from_moves(BOARD, ["i1-i2"], [(0, Leave(Cause.TIMEOUT, RED))])
    assert replay.history.contenders == [YELLOW, BLUE]


def test_a_record_keeps_an_end_date_and_refuses_an_unknown_ending():
    stopped = Replay.from_moves(BOARD, ["f4-e3xi9"]).history.at_end_date()
    text = write_record(headers={}, start=BOARD, moves=["f4-e3xi9"], handovers=[], result=stopped.result)
    assert "Ending" not in text
    assert Record.from_text(text).replay.history.result == stopped.result
    assert Record.from_text("[ending Captures]").replay.history.ending is Ending.CAPTURES
    with pytest.raises(InvalidRecord, match="line 2: the ending is draw or captures"):
        Record.from_text('[Red "ada"]\n[Ending "points"]')
