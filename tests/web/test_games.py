import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play.models import Game
from tests.support.games import APART, OPENING, ROUND, Match
from triapon_site.web.views import lists

FORM = {"kind_1": "link", "kind_2": "bot:3", "kind": "fischer", "seconds": 259200, "increment": 86400}


def games_on(response):
    return re.findall(r'class="game(?: mine)?" href="/games/(\w+)"', response.text)


def following(response):
    found = re.search(r'rel="next" href="(.+?)"', response.text)
    return found and html.unescape(found[1])


def test_my_games_puts_those_that_wait_on_me_first_and_pages_to_the_end(ada, ben, cleo, pages, monkeypatch):
    waiting, theirs = Match(ada, "open", "open"), Match(ben, ada, cleo)
    challenge = Match(ben, ada, cleo, join=False)
    later, sooner = (Match(ada, ben, cleo, clock={"seconds": hours * 3600}) for hours in (9, 2))
    monkeypatch.setattr(lists, "PAGE_SIZE", 2)
    browser, address, seen = pages(ada), "/games", []
    while address:
        response = browser.get(address)
        seen, address = seen + games_on(response), following(response)
    assert seen == [match.id for match in (sooner, later, challenge, theirs, waiting)]
    assert browser.get("/games/next")["Location"] == sooner.url
    assert games_on(browser.get("/")) == [sooner.id, later.id, challenge.id]


def test_a_game_that_one_is_out_of_leaves_the_running_list(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    ada.post(f"{match.url}/resign")
    browser = pages(ada)
    assert (games_on(browser.get("/games")), games_on(browser.get("/games?past"))) == ([], [match.id])
    assert "Offer a draw" not in browser.get(match.url).text
    assert "Offer a draw" in pages(ben).get(match.url).text


@pytest.mark.parametrize("address", ["/games", "/watch", "/lobby", "/players/ben"])
def test_a_list_takes_as_many_queries_however_long_it_is(ada, ben, cleo, pages, address):
    browser, counts = pages(ada), []
    for _ in range(2):
        Match(ada, ben, cleo)
        Match(ada, ben, "open")
        with CaptureQueriesContext(connection) as queries:
            browser.get(address)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_next_game_is_offered_after_a_move(ada, ben, cleo, pages):
    first, browser = Match(ada, ben, cleo), pages(ada)
    Match(ada, ben, cleo)
    assert f'href="/games/next?after={first.id}" hidden' in browser.get(first.url).text
    moved = browser.post(first.url, {"move": "e3", "ply": 0}, follow=True)
    assert f'href="/games/next?after={first.id}">' in moved.text


def test_the_typed_form_plays_once_and_explains_a_refusal(ada, ben, cleo, pages):
    match, browser = Match(ada, ben, cleo, position=APART), pages(ada)
    refused = browser.post(match.url, {"move": "d3-e3", "ply": 0})
    assert refused.status_code == 400
    assert "d3-e3 makes a Triad: capture one of" in refused.text
    assert 'value="d3-e3"' in refused.text
    browser.post(match.url, {"move": "a1-b1", "ply": 0})
    match.play(*ROUND[1:])
    assert browser.post(match.url, {"move": "a1-b1", "ply": 0}).status_code == 302
    assert browser.post(match.url, {"move": "e1-f1", "ply": 0}).status_code == 409
    assert match.state["moves"] == list(ROUND)


def test_polling_is_empty_until_the_game_changes(ada, ben, cleo, pages, django_assert_num_queries):
    match, browser = Match(ada, ben, cleo), pages()
    address = f"{match.url}/changes?version={browser.get(f'{match.url}/changes').json()['version']}"
    with django_assert_num_queries(1):
        assert browser.get(address).status_code == 204
    match.play("e3")
    news = browser.get(address).json()
    assert (news["boardState"]["stones"], news["boardState"]["choices"]) == ({"e3": "r"}, None)


def test_both_opponents_last_moves_are_marked_even_after_a_resignation(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo, position=APART)
    match.play(*ROUND)
    cleo.post(f"{match.url}/resign")
    page = pages(ada).get(match.url)
    assert page.context["narration"] == "Yellow moved g2 to g1. Blue moved g6 to g7. Blue resigned."
    assert page.context["board_state"]["marks"].count('class="last"') == 2


def test_the_form_suggests_three_days_plus_one(pages):
    form = pages().get("/games/new").context["form"]
    assert [form[name].value() for name in ("kind", "seconds", "increment")] == ["fischer", 259200, 86400]


@pytest.mark.parametrize(
    ("changes", "players", "is_private"),
    [
        ({"colour": "r"}, ["ada", None, "bot:3"], True),
        ({"colour": "y", "kind_1": "open"}, ["bot:3", "ada", None], False),
        ({"colour": "b", "kind_1": "name", "name_1": " BEN "}, ["ben", "bot:3", "ada"], False),
    ],
)
def test_the_form_seats_the_players(ada, ben, pages, changes, players, is_private):
    game = ada.get(pages(ada).post("/games/new", FORM | changes)["Location"])
    assert ([seat["player"] for seat in game["seats"]], game["private"]) == (players, is_private)


def test_the_form_passes_on_every_option(ada, pages):
    options = {
        "variant": "blockers",
        "on_leave": "caretaker",
        "min_rating": 900,
        "min_reliability": 80,
        "bot_level": 5,
    }
    boxes = {"weekend_pause": "on", "private": "on", "kind_1": "link", "kind": "per_move", "colour": "random"}
    pages(ada).post("/games/new", FORM | options | boxes | {"bot_after": 3600, "max_rating": ""})
    game = Game.objects.get()
    assert {name: getattr(game, name) for name in options} == options
    assert all((game.weekend_pause, game.private, game.random_seats, game.fill_at))
    assert (game.clock_kind, game.clock_increment, game.max_rating) == ("per_move", 0, None)


def test_a_refused_game_keeps_the_form(ada, pages):
    response = pages(ada).post("/games/new", FORM | {"kind_1": "name", "name_1": "nobody"})
    assert (response.status_code, "There is no player called" in response.text) == (400, True)
    assert 'value="nobody"' in response.text


def test_opening_an_invitation_takes_no_seat_and_a_rated_one_needs_an_account(ada, pages):
    match, browser = Match(ada, "open", "open", rated=True), pages()
    link = match.state["invitation_url"]
    assert "ada invites you" in browser.get(link).text
    assert browser.post(link)["Location"].startswith("/sign-in")
    assert match.statuses == ["playing", "open", "open"]


def test_the_lobby_filters_and_finds_a_game(ada, ben, pages):
    plain = Match(ada, "open", "open", ending="captures")
    strict = Match(ada, "open", "open", variant="blockers", min_rating=2000)
    browser = pages(ben)
    assert games_on(browser.get("/lobby?variant=&rated=")) == [strict.id, plain.id]
    assert games_on(browser.get("/lobby?variant=blockers")) == [strict.id]
    assert games_on(browser.get("/lobby?joinable=on")) == [plain.id]
    assert browser.post("/lobby/find", {"variant": "standard"})["Location"] == plain.url
    assert ben.get(browser.post("/lobby/find", {"seconds": 7200})["Location"])["clock"]["seconds"] == 7200


def test_a_player_who_is_signed_out_is_led_back_to_their_game(ada, ben, cleo, pages):
    for is_private in (False, True):
        match = Match(ada, ben, cleo, private=is_private)
        assert f'href="/sign-in?next={match.url}"' in pages().get(match.url).text.partition("<main")[2]


def test_a_link_to_a_game_or_a_puzzle_is_previewed_with_the_board(ada, ben, cleo, pages, puzzles):
    match, browser = Match(ada, ben, cleo), pages()
    match.play("e3")
    pictures = set()
    for address in (match.url, f"/puzzles/{puzzles[0].pk}"):
        image = re.search(r'og:image" content="(http.+?)"', browser.get(address).text)[1]
        pictures.add(browser.get(html.unescape(image)).content)
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 2


def test_a_profile_charts_the_rating_and_the_leaderboard_ranks_it(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo, rated=True)
    match.play(*OPENING)
    for loser in (ben, cleo):
        loser.post(f"{match.url}/resign")
    rating = ada.get("/players/ada")["rating"]["value"]
    assert f"The rating went from 1500 to {rating}." in pages().get("/players/ADA").text
    assert re.findall(r'href="/players/(\w+)"', pages().get("/leaderboard").text) == ["ada", "cleo", "ben"]
