import io
import re
import subprocess
import sys

import pytest

from games.engine import Ending, History, Move, Position, Replay, legal_moves
from games.search.protocol import serve
from tests.support.vectors import vectors

START = str(Position.start())
ENDING = "r/../.r./r..r/..r../y....r/...y.../.y....r./....y.... y 0,0,0 8 standard"


def answers(*lines):
    out = io.StringIO()
    serve(lines, out)
    return out.getvalue().splitlines()


def test_perft_counts():
    counts = [answer.split()[:2] for answer in answers(f"perft 0 {START}", f"\ufeff PERFT\t3  {START}\r\n")]
    assert counts == [["1", "seconds"], ["85140", "seconds"]]


@pytest.mark.parametrize("seconds", ["0", "0.02", "1e-2"])
def test_go_answers_with_a_legal_move(seconds):
    [answer] = answers(f"go {seconds} {START}")
    move = re.fullmatch(r"(\S+) depth \d+ score -?\d+ nodes \d+", answer)[1]
    assert Move.from_text(move) in legal_moves(Position.start())


@pytest.mark.parametrize("choice", [0, -1])
def test_go_uses_the_earlier_positions(choice):
    position = Position.from_text(ENDING)
    saving = legal_moves(position)[choice]
    repeated = History.from_position(position).after(saving).position
    assert answers(f"go 0.02 {ENDING} ; {repeated};{repeated} ;")[0].split()[0] == str(saving)


def test_think_plays_the_game_that_the_moves_make():
    """One move before the end: a mover who leads knows that the game is theirs."""
    for case in vectors("endings"):
        *moves, _ = case["moves"]
        history = Replay.from_moves(Position.start(), moves, ending=Ending.CAPTURES).history
        [answer] = answers(f"Think 0.01 CAPTURES {START} moves {' '.join(moves)}")
        move, _, _, _, score, *_ = answer.split()
        assert Move.from_text(move) in history.legal_moves
        if case["decided_by"] and case["ranks"][history.position.turn.letter] == 1:
            assert int(score) > 500


def test_think_needs_no_moves_and_knows_each_ending_s_limit():
    late = ENDING.replace(" 8 ", " 30 ")
    for answer in answers(f"think 0 draw {late}", f"think 0 captures {ENDING} moves"):
        assert Move.from_text(answer.split()[0]) in legal_moves(Position.from_text(ENDING))


def test_endgame_ignores_quiet():
    cases = vectors("duels")[::9]
    lines = [f"endgame {case['position'].replace(' 0 standard', ' 60 standard')}" for case in cases]
    assert answers(*lines) == [case["verdict"] for case in cases]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "not a request"),
        ("stop", "not a request"),
        ("perft", "depth"),
        (f"perft -1 {START}", "depth"),
        (f"perft ² {START}", "depth"),
        (f"perft 999 {START}", "depth"),
        (f"perft 12 {START}", "ask for less"),
        ("perft 2 nonsense", "five parts"),
        (f"go {START}", "seconds"),
        (f"go nan {START}", "seconds"),
        (f"go -1 {START}", "seconds"),
        (f"go 1e9 {START}", "seconds"),
        (f"go 1 {START} ; nonsense", "five parts"),
        (f"go 1 {ENDING.replace(' 8 ', ' 60 ')}", "over"),
        (f"go 1 {ENDING} ; {ENDING} ; {ENDING}", "over"),
        ("think 1", "ending"),
        (f"think 1 {START}", "ending"),
        (f"think soon draw {START}", "seconds"),
        ("think 1 captures moves e3", "five parts"),
        (f"think 1 draw {START} moves e3 e3", "move 2"),
        (f"think 1 draw {START} moves e3 ?", "move 2"),
        (f"think 1 captures {ENDING.replace(' 8 ', ' 30 ')}", "over"),
        ("endgame", "five parts"),
        (f"endgame {ENDING}", "three marbles against three"),
        (f"endgame {vectors('duels')[0]['position'].replace('standard', 'blockers')}", "standard"),
        pytest.param("go " + "1" * 200_000, "at most", id="long"),
    ],
)
def test_a_bad_line_gets_its_reason_and_the_next_is_served(line, cause):
    refusal, count = answers(line, f"perft 1 {START}")
    assert refusal.startswith("error ")
    assert cause in refusal
    assert count.startswith("45 ")


def test_runs_as_a_program_that_answers_each_line_at_once():
    command = [sys.executable, "-m", "games.search.protocol"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as engine:
        engine.stdin.write(b"\xff\xfe\n")
        assert engine.stdout.readline().startswith(b"error ")
        engine.stdin.write(f"perft 2 {START}\n".encode())
        assert engine.stdout.readline().startswith(b"1980 ")
    assert engine.returncode == 0
