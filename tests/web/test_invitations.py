"""A new game keeps the promise of its form, and its links say what became of it."""

import pytest

from games.play.lobby import seating
from games.play.models import Game
from games.players.models import Player, RatingChange
from tests.support.games import Match


def start(browser, **form):
    assert browser.post("/games/new", {"colour": "r"} | form).status_code == 302
    game = Game.objects.latest("created_at")
    return game, f"/invitations/{game.invitation}"


@pytest.mark.parametrize("kinds", [("link", "open"), ("open", "link")])
@pytest.mark.parametrize("is_friend_first", [True, False])
def test_the_friends_seat_waits_for_the_link(ada, ben, cleo, pages, kinds, is_friend_first):
    game, link = start(pages(ada), kind_1=kinds[0], kind_2=kinds[1])
    path = f"/games/{game.pk}"
    if is_friend_first:
        cleo.post(link)
        cleo.post(f"{path}/decline")
        cleo.post(link)
    assert [each["id"] for each in ben.every("/lobby")] == [game.pk]
    ben.post(f"{path}/join")
    if not is_friend_first:
        assert cleo.every("/lobby") == []
        assert cleo.post(f"{path}/join", expect=409)["code"] == "seat_taken"
        assert "kept for a friend" in pages().post(f"{path}/join").text
        assert not Player.objects.filter(is_guest=True).exists()
        cleo.post(link)
    names = [seat.name for seat in game.seats.order_by("index")]
    assert names == ["ada", *({"link": "cleo", "open": "ben"}[kind] for kind in kinds)]


def test_a_private_game_with_open_seats_is_still_one_for_the_link_in_the_api(ada, ben):
    game = ada.post("/games", {"seats": ["me", "open", "bot:1"], "private": True}, expect=201)
    assert ben.post("/invitations/" + game["invitation_url"].rpartition("/")[2])["status"] == "active"


@pytest.mark.parametrize("second", ["bot:1", "open"])
@pytest.mark.parametrize(
    ("fate", "words"), [("full", "was taken before"), ("cancelled", "called off"), ("expired", "never began")]
)
def test_a_link_that_comes_too_late_says_why(ada, ben, cleo, pages, second, fate, words):
    game, link = start(pages(ada), kind_1="link", kind_2=second)
    if fate == "full":
        for player in (ben, cleo)[: 1 + (second == "open")]:
            player.post(link)
    elif fate == "cancelled":
        ada.post(f"/games/{game.pk}/decline")
    else:
        Game.objects.update(expires_at=game.created_at)
        seating.expire(game.pk)
    for answer in (pages().get(link, follow=True), pages().post(link, follow=True)):
        assert words in answer.text
        assert answer.status_code == (404 if game.private else 200)
        assert "Nothing here" not in answer.text
    assert not Player.objects.filter(is_guest=True).exists()
    assert pages(ada).get(link)["Location"] == f"/games/{game.pk}"


def test_a_private_games_page_leads_to_signing_in_and_hides_whether_it_exists(ada, ben, pages):
    path, guest = Match(ada, "bot:1", "bot:1", private=True).url, pages()
    guest.post("/games/bots")
    for browser, heading in (
        (pages(), "Sign in to see"),
        (guest, "Sign in to see"),
        (pages(ben), "You cannot"),
    ):
        for address in (path, f"{path}/analysis", "/games/nonesuch"):
            answer = browser.get(address)
            assert (answer.status_code, f"<h1>{heading}" in answer.text) == (404, True)
            assert f'class="button primary" href="/sign-in?next={address}"' in answer.text


@pytest.mark.parametrize(("moves", "changes"), [((), 0), (("a1", "e3"), 0), (("a1", "e3", "i9"), 3)])
def test_a_draw_is_rated_only_once_all_three_have_moved(ada, ben, cleo, moves, changes):
    match = Match(ada, ben, cleo, rated=True)
    match.play(*moves)
    for player in (ada, ben, cleo):
        game = player.post(f"{match.url}/draw")
    assert (game["status"], RatingChange.objects.count()) == ("finished", changes)
