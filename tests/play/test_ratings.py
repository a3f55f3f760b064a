import pytest
from django.test import Client as Browser

from benchmarks.ratings import simulate
from games.play.models import Partnership
from games.players import ratings
from tests.support.clients import Client
from tests.support.games import OPENING, Match


def rated_game(first, second, third, **options):
    match = Match(first, second, third, **{"rated": True} | options)
    match.play(*OPENING)
    third.post(f"{match.url}/resign")
    second.post(f"{match.url}/resign")
    return match


def rating(client):
    return client.get(f"/players/{client.name}")["rating"]


@pytest.fixture
def staff(db):
    browser = Browser()
    browser.force_login(Client.for_new_player("root", is_staff=True, is_superuser=True).player)
    return browser


def test_ratings_follow_the_finishing_order_and_grow_surer(ada, ben, cleo, anyone):
    assert rating(ada) == {"value": 1500, "deviation": 500, "games": 0}
    match = rated_game(ben, ada, cleo)
    assert rating(ben)["value"] > rating(ada)["value"] > rating(cleo)["value"]
    assert (rating(ada)["deviation"] < 500, rating(ada)["games"]) == (True, 1)
    assert match.state["seats"][0]["rating_change"] == rating(ben)["value"] - 1500
    assert [row["username"] for row in anyone.every("/leaderboard?limit=1")] == ["ben", "ada", "cleo"]
    (change,) = anyone.every("/players/cleo/ratings")
    assert (change["game"], change["rank"], change["value"]) == (match.id, 3, rating(cleo)["value"])


def test_a_game_is_rated_once_and_an_unrated_one_never(ada, ben, cleo):
    match = rated_game(ada, ben, cleo)
    after = rating(ada)
    ranks = {client.player.pk: rank for rank, client in enumerate((ada, ben, cleo), start=1)}
    assert ratings.apply_result(game_id=match.id, ranks=ranks) == []
    rated_game(ada, ben, cleo, rated=False)
    assert rating(ada) == after


def test_a_draw_among_equals_moves_nobody(ada, ben, cleo):
    match = Match(ada, ben, cleo, rated=True)
    match.play(*OPENING)
    for client in (ada, ben, cleo):
        client.post(f"{match.url}/draw")
    assert [seat["rating_change"] for seat in match.state["seats"]] == [0, 0, 0]


def test_the_admin_sees_regular_pairs_and_their_games(ada, ben, cleo, dan, staff):
    theirs = [rated_game(ada, ben, third).id for third in (cleo, dan, cleo)]
    other = Match(cleo, dan, "bot:1").id
    (pair,) = staff.get("/admin/play/partnership/").context["cl"].result_list
    assert (str(pair), pair.games, pair.third_came_last) == ("ada and ben", 3, 3)
    page = staff.get(f"/admin/play/game/?pair={Partnership.objects.get(games=3).pk}").text
    assert all(game_id in page for game_id in theirs)
    assert other not in page


def test_the_admin_can_annul_a_games_rating_once(ada, ben, cleo, staff, anyone):
    match = rated_game(ada, ben, cleo)
    for _ in range(2):
        staff.post("/admin/play/game/", {"action": "annul", "_selected_action": [match.id]})
    assert [rating(client) for client in (ada, ben, cleo)] == [
        {"value": 1500, "deviation": 500, "games": 0}
    ] * 3
    assert (match.state["rated"], anyone.every("/leaderboard")) == (False, [])
    assert anyone.every("/players/ada/ratings")[0]["annulled"]


def test_a_report_reaches_the_admins_queue_with_the_games_chat(ada, ben, cleo, staff):
    match = Match(ada, ben, cleo)
    ben.post(f"{match.url}/chat", {"text": "something rude"}, expect=201)
    report = ada.post("/reports", {"player": "Ben", "reason": "abuse", "game": match.id}, expect=201)
    queue = "/admin/players/report/?status__exact=open"
    assert match.id in staff.get(queue).text
    assert "something rude" in staff.get(f"/admin/play/game/{match.id}/change/").text
    staff.post(queue, {"action": "uphold", "_selected_action": [report["id"]]})
    assert match.id not in staff.get(queue).text


def test_the_admin_can_list_search_and_open_players(ada, staff):
    assert "ada@example.org" in staff.get("/admin/players/player/?q=ada").text
    assert "ada@example.org" in staff.get(f"/admin/players/player/{ada.player.pk}/change/").text
    body = {"username": "eve", "password1": "nine glass marbles", "password2": "nine glass marbles"}
    assert staff.post("/admin/players/player/add/", body | {"usable_password": "true"}).status_code == 302


def test_ratings_recover_the_true_order_in_a_simulation():
    after_few, after_many = (simulate(players=60, games_each=games, seed=1) for games in (3, 40))
    assert after_few < 0.9 < after_many
