"""What the game's page says has happened, and what it is sent of a change."""

import gzip
import html
import re
from pathlib import Path

from django.utils.html import strip_tags

from games.engine import Position, Replay
from games.engine.moves import generate
from games.play.models import Game
from games.players import accounts
from tests.support.games import APART, BACK, ROUND, Match, position

# Red's d3-e3 takes one of Yellow's last three.
LAST_THREE = position("a1 d3 e1 e2", "g2 h3 i1", "", turn="r")


def words(response):
    main = re.sub(r"<script.*?</script>", "", response.text.partition("<main")[2], flags=re.DOTALL)
    return " ".join(html.unescape(strip_tags(main)).split())


def test_the_end_gives_the_reason_and_each_fate_and_tells_bots_apart(ada, pages):
    match = Match(ada, "bot:1", "bot:1", position=LAST_THREE)
    match.play("d3-e3xi1")
    page = pages(ada).get(match.url)
    for sentence in (
        "ada, Bot 1 (Yellow), Bot 1 (Blue)",
        "You won! The other two are out.",
        "Bot 1 (Yellow) went down to two marbles. Those two left the board.",
        "Bot 1 (Yellow) came second.",
        "Bot 1 (Blue) came third.",
    ):
        assert sentence in words(page)
    assert "Bot 1 (Blue) went down" not in words(page)
    assert page.context["board_state"]["cleared"].count("#marble-y") == 2
    assert page.context["narration"].endswith("their last two marbles leave the board.")


def test_a_player_who_is_out_is_told_so_and_has_no_move_box(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo, position=APART, on_leave="caretaker")
    match.play(*ROUND, BACK[0])
    ada.post(f"{match.url}/resign")
    page = pages(ada).get(match.url)
    assert "You are out. ben (Yellow) to move." in words(page)
    assert "You resigned. A bot took the seat over." in words(page)
    assert 'id="typed"' not in page.text
    card = pages(ada).get("/games?past")
    assert ("You resigned." in words(card), "data-left" in card.text) == (True, False)
    assert "ada resigned." in words(pages(ben).get(match.url))


def test_a_lapse_or_a_refusal_is_shown_to_its_player_until_they_move(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo, position=APART)
    match.play(*ROUND, BACK[0])
    ada.put(f"{match.url}/plan", {"conditions": [{"if": ["h3-g3", "any"], "then": "a1-b1"}]})
    for request in ("draw", "takeback"):
        ada.post(f"{match.url}/{request}")
        ben.delete(f"{match.url}/{request}")
    match.play(*BACK[1:])
    setbacks = (
        "Your plan no longer applies: Yellow played g1-g2, which it does not cover.",
        "ben declined a draw.",
        "ben says that your move stands.",
    )

    def shown(reader):
        page = words(pages(reader).get(match.url))
        return [each in page for each in setbacks]

    assert (shown(ada), shown(cleo)) == ([True] * 3, [False] * 3)
    match.play("a1-b2")
    assert shown(ada) == [False] * 3


def test_a_bot_that_refuses_a_later_offer_says_so_again(ada, pages, told):
    ahead = position("a1 b1 i5 i7", "d2 e2 e3 e4 f3 g2 g3 g4 h3", "g6 h8 i1 i9")
    match = Match(ada, "bot:1", "bot:1", position=ahead)
    ada.post(f"{match.url}/draw", {"intent": "ask", "ply": 0})
    match.play("a1-b2")
    assert "declined a draw" not in words(pages(ada).get(match.url))
    ada.post(f"{match.url}/draw", {"intent": "ask", "ply": 1})
    assert "Bot 1 (Yellow) declined a draw." in words(pages(ada).get(match.url))


def test_the_rematch_button_follows_the_rematch(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo)
    ada.post(f"{match.url}/abort")

    def offered(reader):
        return re.search(r"Rematch|\w+( to)? the rematch", words(pages(reader).get(match.url)))[0]

    def ask():
        return f"/games/{ada.post(f'{match.url}/rematch', expect=201)['id']}"

    declined = ask()
    assert (offered(ada), offered(ben)) == ("Go to the rematch", "Join the rematch")
    ben.post(f"{declined}/decline")
    assert offered(cleo) == "Rematch"
    played = ask()
    for client in (ben, cleo):
        client.post(f"{played}/join")
    assert offered(ben) == "Go to the rematch"


def test_a_vacation_shows_whoever_is_to_move(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo)
    version = pages(ada).get(match.url).context["state"]["version"]
    cleo.post("/me/vacation")
    assert pages(ada).get(f"{match.url}/changes", {"version": version}).status_code == 200
    assert "cleo is on vacation, until" in words(pages(ada).get(match.url))
    assert "You are on vacation" in words(pages(cleo).get(match.url))


def test_a_guest_or_another_account_is_led_to_sign_in(ada, ben, cleo, pages):
    match, browser, guest = Match(ada, ben, cleo), pages(), accounts.create_guest()
    browser.force_login(guest)
    page = browser.get(match.url)
    assert f"You are watching as {guest.username}. Sign in if this is your game." in words(page)
    assert f'href="/sign-in?next={match.url}"' in page.text.partition("<main")[2]


def test_a_move_typed_while_signed_out_waits_in_its_box(ada, ben, cleo, pages):
    match = Match(ada, ben, cleo)
    page = pages().post(match.url, {"move": "e3", "ply": 0}, follow=True)
    assert "your move was not played" in words(page)
    assert 'value="e3"' in pages(ada).get(page.context["next"]).text
    assert match.state["moves"] == []


def long_game(plies):
    """Of a game of random moves that capture just often enough to keep it going."""
    moves = (Path(__file__).parents[1] / "data" / "long_game.txt").read_text().split()[:plies]
    return Replay.from_moves(Position.start(), moves).history, moves


def test_an_update_carries_what_changed_however_long_the_game(ada, ben, cleo, pages):
    match, browser, sizes = Match(ada, ben, cleo), pages(ada), {}
    for plies in (90, 1000):
        history, moves = long_game(plies)
        Game.objects.update(move_text=" ".join(moves), ply=plies, position=str(history.position), earlier="")
        said = ben.post(f"{match.url}/chat", {"text": "old news"}, expect=201)
        state = browser.get(match.url).context["state"]
        match.play(str(next(generate(history.position))))
        shown = {"ply": plies, "chat": said["id"], "parts": " ".join(state["digests"])}
        answer = browser.get(f"{match.url}/changes", shown)
        news, sizes[plies] = answer.json(), len(answer.content)
        print(f"{plies} plies: {sizes[plies]} bytes, {len(gzip.compress(answer.content))} compressed")
        assert (news["chat"], news["moves"]["played"], "options" in news["parts"]) == ([], 1, False)
        assert news["moves"]["html"].count("<button") <= 4
    assert max(sizes.values()) < 20_000
    assert browser.get(f"{match.url}/changes?ply=-1&chat=x{'9' * 30}").status_code == 200
