"""Lists that scripts keep current, the front page's list, and the way from game to game."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.models import Game
from tests.support.games import Match


@pytest.mark.parametrize("address", ["/", "/games", "/lobby", "/watch"])
def test_a_list_comes_alone_and_only_when_it_has_changed(worker, ada, ben, pages, address):
    browser = pages(ada)
    shown = {"Triapon-List": browser.get(address)["Triapon-List"]}
    assert browser.get(address, headers=shown).status_code == 204
    games = Match(ada, ben, "bot:1"), Match(ben, "open", "open")
    changed = browser.get(address, headers=shown)
    assert f'href="{games[address == "/lobby"].url}"' in changed.text
    assert "<main" not in changed.text
    assert "Triapon-List" in changed["Vary"]
    assert f'data-version="{changed["Triapon-List"]}"' in browser.get(address).text


def test_the_front_page_shows_a_challenge_and_a_rematch(worker, ada, ben, cleo, pages):
    def front():
        return pages(ben).get("/").text

    assert "Nobody is waiting for you" in front()
    match = Match(ada, ben, cleo, join=False)
    assert "A game waits for you" in front()
    assert f'href="{match.url}">Answer the challenge' in front()
    for client in (ben, cleo):
        client.post(f"{match.url}/join")
    assert "Nobody is waiting for you" in front()
    match.play("a1", "e3", "i9")
    for client in (ada, cleo):
        client.post(f"{match.url}/resign")
    rematch = ada.post(f"{match.url}/rematch", expect=201)
    assert f'href="/games/{rematch["id"]}">Answer the challenge' in front()
    for _ in range(4):
        Match(ben, ada, "bot:1")
    assert "5 games wait for you" in front()


@pytest.mark.parametrize("moves", [False, True])
def test_next_game_reaches_every_game_though_those_against_bots_always_wait(worker, ada, ben, pages, moves):
    quick = {"clock": {"kind": "per_move", "seconds": 3600}}
    bots = [Match(ada, "bot:1", "bot:1", **quick) for _ in range(3)]
    games = {match.url: match for match in (*bots, Match(ada, ben, "bot:1"), Match(ada, ben, "bot:1"))}
    browser = pages(ada)
    here, visited = browser.get("/games/next")["Location"], set()
    assert here == bots[0].url
    for _ in range(2 * len(games)):
        visited.add(here)
        if moves and games[here] in bots:
            # As when the bots have answered.
            Game.objects.filter(pk=games[here].id).update(deadline=timezone.now() + timedelta(hours=1))
        elif moves:
            games[here].play("a1")
        here = browser.get("/games/next", {"after": games[here].id})["Location"]
    assert visited == set(games)
