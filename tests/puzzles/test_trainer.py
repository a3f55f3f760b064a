"""The endgame trainer, over the API and on its page without scripts."""

from dataclasses import replace
from random import Random
from urllib.parse import urlencode

import pytest

from games.engine import Position
from games.play.models import Game, Seat
from games.search import endgame
from games.search.endgame import table
from puzzles import trainer
from puzzles.proofs.duels import DUELS
from puzzles.proofs.provers import ALL_DUELS
from tests.puzzles.examples import shipped_one

pytestmark = pytest.mark.once

MOVES, HINTS = "/puzzles/duels/moves", "/puzzles/duels/hints"


@pytest.fixture(scope="module")
def won():
    """A win in three that some move turns into a draw."""
    return shipped_one("po722phkk").position


@pytest.fixture(scope="module")
def drawn():
    return trainer.deal("draw", rng=Random(1)).position


def move_with(position, test):
    return next(str(move) for move, verdict in ALL_DUELS.choices(position).items() if test(verdict.plies))


def follow_hints(client, position):
    answers = [{"outcome": "kept", "duel": {"position": str(position)}}]
    while answers[-1]["outcome"] == "kept":
        body = {"position": answers[-1]["duel"]["position"]}
        answers.append(client.post(MOVES, body | {"move": client.post(HINTS, body)["move"]}))
    return answers[1:]


@pytest.mark.parametrize(("query", "verdict"), [("", "win 5"), ("?moves=7", "win 13"), ("?aim=Draw", "draw")])
def test_a_duel_is_dealt_as_asked(anyone, query, verdict):
    duel = anyone.get(f"/puzzles/duels/next{query}")
    assert str(endgame.lookup(Position.from_text(duel["position"]))) == verdict
    assert (duel["aim"], duel["moves"]) == {"win 5": ("win", 3), "win 13": ("win", 7), "draw": ("draw", 10)}[
        verdict
    ]


def test_best_play_wins_in_just_the_promised_moves(anyone, won):
    answers = follow_hints(anyone, won)
    assert [(one["outcome"], one["duel"]["moves"]) for one in answers] == [
        ("kept", 2),
        ("kept", 1),
        ("won", None),
    ]
    assert Position.from_text(answers[-1]["duel"]["position"]).survivors == [won.turn]


def test_a_draw_is_held_after_ten_moves(anyone, drawn):
    assert [one["outcome"] for one in follow_hints(anyone, drawn)] == ["kept"] * 9 + ["held"]


def test_a_slip_is_named_and_punished_as_fast_as_can_be(anyone, won, drawn):
    slip = anyone.post(MOVES, {"position": str(won), "move": move_with(won, lambda plies: not plies)})
    assert (slip["outcome"], slip["duel"]["aim"]) == ("slipped", "draw")
    assert "lets the win slip. With best play the duel is now a draw." in slip["explanation"]
    longest = max(verdict.plies for verdict in ALL_DUELS.choices(drawn).values())
    loss = anyone.post(MOVES, {"position": str(drawn), "move": move_with(drawn, longest.__eq__)})
    assert (loss["outcome"], loss["duel"]["aim"], loss["duel"]["moves"]) == (
        "slipped",
        "resist",
        longest // 2 - 1,
    )
    rest = follow_hints(anyone, loss["duel"]["position"])
    assert (rest[-1]["outcome"], len(rest)) == ("lost", longest // 2 - 1)


def test_a_slower_win_counts_and_the_quiet_limit_ends_it(anyone):
    wins = (trainer.deal("win", 2, Random(seed)).position for seed in range(20))
    position = next(
        p for p in wins if any(v.plies > 3 and v.plies % 2 for v in ALL_DUELS.choices(p).values())
    )
    move = move_with(position, lambda plies: plies > 3 and plies % 2)
    slower = anyone.post(MOVES, {"position": str(position), "move": move})
    assert (slower["outcome"], "there was a quicker way" in slower["explanation"]) == ("kept", True)
    for quiet in (58, 59):
        assert (
            anyone.post(MOVES, {"position": str(replace(position, quiet=quiet)), "move": move})["outcome"]
            == "drawn"
        )


def test_what_is_no_duel_or_no_move_is_refused_with_its_cause(anyone, won):
    for position, move, cause in [
        (Position.start(), "e3", "three marbles against three"),
        (replace(won, quiet=60), "a1-a2", "not over"),
        ("nonsense", "e3", "five parts"),
        (won, "oops", "not a move"),
        (won, "resign:r", "resign"),
    ]:
        assert cause in anyone.post(MOVES, {"position": str(position), "move": move}, expect=400)["detail"]
    for query in ("moves=8", "moves=1", "aim=resist"):
        anyone.get(f"/puzzles/duels/next?{query}", expect=400)


def test_no_advice_on_a_running_rated_game(ada, ben, won):
    terms = {"clock_seconds": 3600, "bot_level": 1, "status": "active", "rated": True}
    game = Game.objects.create(creator=ada.player, start=str(won), position=str(won), **terms)
    Seat.objects.create(game=game, index=won.turn, player=ada.player)
    body = {"position": str(won), "move": move_with(won, bool)}
    ada.post(MOVES, body, expect=403)
    ada.post(HINTS, {"position": str(won)}, expect=403)
    ben.post(MOVES, body)


def test_a_damaged_table_is_no_server_error(anyone, monkeypatch, tmp_path):
    monkeypatch.setattr(table, "SHIPPED", tmp_path / "missing.zip")
    DUELS._block.cache_clear()
    assert anyone.get("/puzzles/duels/next", expect=503)["code"] == "unavailable"


def test_the_page_is_played_without_scripts(client, db):
    page = client.get("/puzzles/endgame?moves=2", follow=True)
    assert "to win: best play takes 2 moves" in page.text
    for _ in range(2):
        here = {"position": str(page.context["duel"].position), "moves": 2}
        hint = str(client.get(f"/puzzles/endgame?{urlencode(here)}&hint=1").context["prompt"])
        assert client.get("/puzzles/endgame", here | {"move": "oops"}).status_code == 400
        page = client.get("/puzzles/endgame", here | {"move": hint.removeprefix("Play ").rstrip(".")})
    assert (" wins." in page.text, page.context["onward"]["hidden"]) == (True, False)
    assert page.context["onward"]["href"] == "/puzzles/endgame?moves=2"
    for query in ("moves=9", "aim=lose", "position=x"):
        assert client.get(f"/puzzles/endgame?{query}").status_code == 400
