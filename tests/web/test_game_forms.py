"""The forms for games and boards: an error stands at its field, and what was typed is kept."""

import html
import re

import pytest

from games.play.models import Game
from games.players.models import Player
from tests.support.games import APART, ROUND, Match

NEW_GAME = {"kind_1": "open", "kind_2": "open", "kind": "fischer", "seconds": 259200, "increment": 86400}


def errors_on(response):
    """By the id of the field that each describes."""
    found = re.findall(r'id="(\w+)_error"[^>]*>(.*?)<', response.text)
    assert all(re.search(f'aria-describedby="[^"]*{field}_error', response.text) for field, _ in found)
    return {field: html.unescape(text) for field, text in found}


def visible_text(response):
    return re.sub(r"<script.*?</script>|<[^>]*>", " ", response.text, flags=re.DOTALL)


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"kind_1": "name"}, "name_1", "Give the username"),
        ({"kind_2": "name", "name_2": "nobody"}, "name_2", "no player called 'nobody'"),
        ({"kind_1": "name", "name_1": "ADA"}, "name_1", "only one seat"),
        ({"kind_1": "name", "name_1": "ben", "kind_2": "name", "name_2": "Ben"}, "name_2", "only one seat"),
        ({"max": 3600}, "max", "less than the time"),
        ({"seconds": "soon"}, "seconds", "whole number"),
        ({"rated": "on", "kind_2": "bot:2"}, "rated", "with a bot"),
        ({"rated": "on", "bot_after": 3600}, "rated", "bot may fill"),
        ({"rated": "on", "position": APART}, "rated", "given position"),
        ({"min_rating": 1800, "max_rating": 1200}, "max_rating", "below the lowest"),
        ({"kind_2": "mail"}, "address_2", "Give the address"),
        ({"kind_1": "mail", "address_1": "ADA@example.org"}, "address_1", "own"),
        ({"private": "on"}, "private", "not listed in the lobby"),
        ({"kind_1": "name", "name_1": "open"}, "name_1", "no player called"),
        ({"min_reliability": 101}, "min_reliability", "100"),
        ({"position": "nonsense"}, "position", "position"),
    ],
)
def test_a_new_game_is_refused_at_the_field_to_mend(ada, ben, pages, changes, field, words):
    response = pages(ada).post("/games/new", NEW_GAME | changes)
    errors = errors_on(response)
    assert (response.status_code, list(errors)) == (400, [f"id_{field}"])
    assert words in errors[f"id_{field}"]
    assert not re.search(r"[a-z]_[a-z]|bot:", visible_text(response))
    assert not Game.objects.exists()


def test_a_refused_new_game_shows_every_error_keeps_every_choice_and_makes_no_guest(pages):
    typed = {"kind_1": "name", "name_1": "<nobody>", "colour": "b", "rated": "on", "min_rating": 900}
    response = pages().post("/games/new", NEW_GAME | typed | {"variant": "blockers"})
    assert set(errors_on(response)) == {"id_name_1", "id_rated"}
    kept = ['value="&lt;nobody&gt;"', 'value="900"', 'value="blockers" selected', 'value="b"[^>]* checked']
    assert all(re.search(each, response.text) for each in kept)
    assert not Player.objects.exists()


def test_the_estimate_follows_the_clock_and_the_number_of_people(pages):
    def estimate(**changes):
        return pages().get("/games/new/estimate", NEW_GAME | changes).json()["text"]

    assert estimate(kind_1="name").endswith("that takes 99 days.")
    assert estimate(kind="per_move", kind_2="bot:1").endswith("that takes 180 days.")
    assert estimate(kind_2="bot:1", seconds=3600, max=3600).endswith("that takes 2 days 12 hours.")
    assert estimate(weekend_pause="on").endswith("Weekends come on top of that.")
    assert estimate(max=3600).startswith("This cannot be less")


@pytest.mark.parametrize("address", ["/analysis", "/editor", "/games/new"])
def test_a_bad_position_is_kept_in_its_field(pages, address):
    response = pages().get(address, {"position": "r/y.. r"})
    assert response.status_code == 400
    assert [field.removeprefix("id_") for field in errors_on(response)] == ["position"]
    assert 'value="r/y.. r"' in response.text


def test_a_bad_move_is_kept_in_its_field_and_a_good_one_is_cleared(ada, ben, cleo, pages):
    match, browser = Match(ada, ben, cleo, position=APART), pages(ada)
    for response in (
        browser.post(match.url, {"move": "z9", "ply": 0}),
        browser.get("/analysis", {"move": "z9"}),
        browser.get("/learn/1", {"move": "z9"}),
    ):
        assert (list(errors_on(response)), 'value="z9"' in response.text) == (["move"], True)
    assert browser.get("/analysis", {"move": "e3"}).context["move_form"]["move"].value() is None


def test_a_move_typed_into_a_game_that_has_ended_is_answered(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo)
    ben.post(f"{match.url}/resign")
    response = pages(ada).post(match.url, {"move": "e3", "ply": 0})
    assert (response.status_code, 'id="move_error"' in response.text) == (409, True)


def test_the_lobby_shows_its_errors_and_its_games(ada, ben, pages):
    match, browser = Match(ada, "open", "open"), pages(ben)
    filtered = browser.get("/lobby", {"min_seconds": "long", "rated": "false"})
    assert (filtered.status_code, list(errors_on(filtered))) == (400, ["filter_min_seconds"])
    assert 'value="false" selected' in filtered.text
    found = browser.post("/lobby/find", {"variant": "blockers", "seconds": 10**8})
    assert (found.status_code, list(errors_on(found))) == (400, ["find_seconds"])
    assert 'value="blockers" selected' in found.text
    assert all(f'href="{match.url}"' in each.text for each in (filtered, found))


def test_lists_of_moves_say_a_resignation_in_a_word(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo, position=APART)
    match.play(*ROUND)
    cleo.post(f"{match.url}/resign")
    for address in (match.url, f"{match.url}/analysis"):
        moves = visible_text(pages().get(address)).split()
        assert (moves[moves.index(ROUND[-1]) + 1 :].count("Resigned"), "resign:b" in moves) == (1, False)
