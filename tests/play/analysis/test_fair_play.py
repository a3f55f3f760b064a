"""Ways of getting the site's advice for a running rated game, and honest use that resembles them."""

from dataclasses import replace
from random import Random

import pytest
from django.test import Client as Browser

from games.engine import COLOURS, SYMMETRIES, Position, Variant, legal_moves, play_unchecked
from games.play.analysis import fair_play
from games.play.bots import playing
from games.play.models import Game, Review
from tests.support.games import OPENING, Match

BOTS = ["me", "bot:8", "bot:8"]


def random_line(seed, plies):
    """The positions of a game, and the moves between them."""
    rng, positions, moves = Random(seed), [Position.start()], []
    while len(moves) < plies and not positions[-1].is_over:
        moves.append(rng.choice(legal_moves(positions[-1])))
        positions.append(play_unchecked(positions[-1], moves[-1]))
    return positions, [str(move) for move in moves]


LINE, MOVES = random_line(1, 40)
NOW = LINE[30]


@pytest.fixture
def rated(ada, ben, cleo):
    match = Match(ada, ben, cleo, rated=True)
    Game.objects.filter(pk=match.id).update(position=str(NOW))
    return match


def end(match):
    for client in match.clients.values():
        client.post(f"{match.url}/draw")


def test_no_disguise_gets_a_hint_or_a_bot_game(ada, rated):
    red, yellow, blue = NOW.marbles
    for position in (
        *LINE[27:34],
        NOW.mapped(SYMMETRIES[4]),
        replace(NOW, marbles=(yellow, blue, red)),
        replace(NOW, marbles=(red, blue, yellow)).mapped(SYMMETRIES[1]),
        replace(NOW, marbles=(red, yellow, blue - {min(blue)})),
        replace(NOW, quiet=17, turn=NOW.turn.others[0]),
        replace(NOW, variant=Variant.BLOCKERS, blockers=frozenset([min(NOW.empty)])),
    ):
        for path in ("/hints", "/games"):
            problem = ada.post(path, {"seats": BOTS, "position": str(position)}, expect=403)
            assert "running rated" in problem["detail"]
    assert Game.objects.count() == 1


def test_a_bot_that_would_come_later_is_refused_too(ada, dan, rated):
    here = {"position": str(NOW)}
    for terms in ({"bot_after": 0}, {"on_leave": "caretaker"}):
        ada.post("/games", {"seats": ["me", "open", "open"], **here, **terms}, expect=403)
    for seat in ("ada", "open"):
        ada.post(f"{Match(dan, seat, 'bot:8', **here).url}/join", expect=403)
    ada.post("/games", {"seats": ["me", "open", "open"], **here}, expect=201)


def test_a_rematch_is_refused_until_the_rated_game_is_over(ada, ben, cleo):
    earlier = Match(ada, "bot:8", "bot:8", position=str(LINE[3]))
    ada.post(f"{earlier.url}/resign")
    rated = Match(ada, ben, cleo, rated=True)
    rated.play(*MOVES[:3])
    ada.post(f"{earlier.url}/rematch", expect=403)
    end(rated)
    ada.post(f"{earlier.url}/rematch", expect=201)


def test_a_bot_that_is_led_to_the_position_does_not_search(ada, dan, rated, worker, monkeypatch):
    levels, choose = [], playing._choose
    monkeypatch.setattr(playing, "_choose", lambda history, level: levels.append(level) or choose(history, 1))
    for client in (ada, dan):
        match = Match("bot:8", client, "bot:1")
        Game.objects.filter(pk=match.id).update(position=str(NOW))
        worker.run("bots")
    assert levels == [1, 8]


def test_a_copy_played_among_people_is_not_reviewed_meanwhile(ada, ben, cleo, dan, rated):
    browser = Browser()
    browser.force_login(ada.player)
    for terms, moves in (({"position": str(NOW)}, MOVES[30:33]), ({}, MOVES[:31])):
        copy = Match(ada, ben, cleo, **terms)
        copy.play(*moves)
        end(copy)
        ada.post(f"{copy.url}/review", expect=403)
        dan.post(f"{copy.url}/review", expect=202)
        Review.objects.update(findings={"line": []})
        ada.get(f"{copy.url}/review", expect=403)
        assert browser.get(f"{copy.url}/review").status_code == 403
    end(rated)
    ada.get(f"{copy.url}/review")


def test_the_new_game_page_refuses_with_the_reason(ada, rated):
    browser = Browser()
    browser.force_login(ada.player)
    page = browser.post("/games/new", {"kind_1": "bot:8", "kind_2": "bot:8", "position": str(NOW)})
    assert (page.status_code, "running rated" in page.text) == (403, True)


def test_ordinary_openings_stay_open(ada, ben, cleo):
    rated = Match(ada, ben, cleo, rated=True)
    for start in ({}, {"position": str(Position.start())}):
        ada.post("/games", {"seats": BOTS, **start}, expect=201)
    rated.play(*OPENING)
    assert not fair_play.would_advise(Position.from_text(rated.state["position"]), [ada.player])
    for moves in ([], OPENING[:2], [*OPENING, "b1"]):
        ada.post("/hints", {"moves": moves}, expect=202)
    friendly = Match(ada, ben, cleo)
    friendly.play(*OPENING, "b1")
    end(friendly)
    ada.post(f"{friendly.url}/review", expect=202)


def test_positions_a_move_or_two_apart_are_alike_and_those_of_other_games_are_not():
    lines = [random_line(seed, 150)[0] for seed in range(12)]
    for number, line in enumerate(lines):
        others = [str(position) for other in lines[:number] for position in other[9::5]]
        assert not fair_play._any_alike(line[9::5], others)
        for ply in range(9, len(line) - 2, 3):
            reach = 2 if sum(map(line[ply].material, COLOURS)) >= 12 else 1
            for near in line[ply - reach : ply + reach + 1]:
                if near.survivors == line[ply].survivors:
                    assert fair_play._any_alike([near], [str(line[ply])]), (number, ply)
