"""Every page is read as a visitor, a stranger, an opponent and the owner, and searched for secrets."""

import pytest

from games.play.notices.calendar import feed_url
from tests.support.games import APART, Match
from tests.web.addresses import every_address

NOTE, CHAT, PLANNED = "my-private-note", "said-at-the-table", "b1-c2"


@pytest.fixture
def world(ada, ben, cleo, dan, puzzles, pages):
    running = Match(ada, ben, cleo, position=APART)
    running.play("a1-b1")
    ada.put(f"{running.url}/note", {"text": NOTE})
    ada.put(f"{running.url}/plan", {"conditions": [{"if": ["any", "any"], "then": PLANNED}]})
    ada.post(f"{running.url}/chat", {"text": CHAT}, expect=201)
    hidden, waiting = Match(ada, ben, cleo, private=True), Match(ada, ben, "open")
    invitation = waiting.state["invitation_url"].rpartition("/")[2]
    parts = {"name": "ada", "secret": waiting.id + "x" * 14, "puzzle_id": puzzles[1].pk}
    addresses = {"/games?past", "/watch?past"}
    for match in (running, hidden, waiting):
        addresses.update(every_address(game_id=match.id, **parts))
    solution = puzzles[1].solution.split()
    secrets = {
        "note": NOTE,
        "plan": PLANNED,
        "address": "ada@example.org",
        "calendar": feed_url(ada.player),
        "chat": CHAT,
        "invitation": invitation,
        "private game": hidden.id,
        "solution": " ".join(solution[:2]),
        "solution as a list": f'"{solution[0]}", "{solution[1]}"',
        "last move of the solution": solution[-1],
    }
    readers = {"visitor": None, "stranger": dan, "opponent": ben, "owner": ada}

    def secrets_seen_by(reader):
        browser, seen = pages(readers[reader]), set()
        for address in sorted(addresses):
            response = browser.get(address)
            assert response.status_code < 500
            # A page may repeat the address that was asked for, which tells the asker nothing.
            text = (response.content.decode() + response.get("Location", "")).replace(address, "")
            seen |= {name for name, secret in secrets.items() if secret in text}
        return seen

    return secrets_seen_by


@pytest.mark.parametrize(
    ("reader", "theirs"),
    [
        ("visitor", set()),
        ("stranger", set()),
        ("opponent", {"chat", "invitation", "private game"}),
        ("owner", {"chat", "invitation", "private game", "note", "plan", "address", "calendar"}),
    ],
)
def test_a_reader_sees_exactly_their_own_secrets(world, reader, theirs):
    assert world(reader) == theirs


def test_a_private_game_looks_like_no_game_at_all(ada, ben, cleo, dan, pages):
    hidden = Match(ada, ben, cleo, private=True)
    for browser in (pages(), pages(dan)):
        for end in ("", "/analysis", "/review", *(f"/changes?version={version}" for version in range(5))):
            assert browser.get(hidden.url + end).status_code == 404
        assert browser.post(f"{hidden.url}/join").status_code == 404
    assert pages(dan).get(f"{hidden.url}/plan").status_code == 404


def test_a_visitor_cannot_tell_from_the_page_that_a_plan_was_saved(ada, ben, cleo, pages):
    match, opponent = Match(ada, ben, cleo), pages(ben)
    before = opponent.get(f"{match.url}/changes").json()
    cleo.put(f"{match.url}/plan", {"placements": ["e3"]})
    assert opponent.get(f"{match.url}/changes").json() == before


def test_no_page_may_be_kept_by_a_shared_cache(ada, pages):
    assert "private" in pages(ada).get("/settings")["Cache-Control"]


def test_users_text_stays_text(ada, ben, cleo, pages, worker):
    markup = '</textarea><script>"x"</script>'
    match = Match(ada, ben, cleo)
    ben.post(f"{match.url}/chat", {"text": markup}, expect=201)
    ada.put(f"{match.url}/note", {"text": markup})
    ada.player.tokens.update(name=markup)
    worker.sweep("default")
    browser = pages(ada)
    shown = [
        browser.get(f"{match.url}/changes").json()["chat"][0],
        *(browser.get(path).text for path in (match.url, f"{match.url}/chat", "/inbox", "/settings")),
        browser.get("/games/new", {"challenge": markup}).text,
        browser.post("/analysis", {"record": markup}).text,
        browser.post(match.url, {"move": markup}).text,
    ]
    for text in shown:
        assert "&lt;script&gt;" in text
        assert '<script>"x"' not in text
