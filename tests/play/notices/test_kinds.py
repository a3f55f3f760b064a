import html

from games.notifications.kinds import optional_kinds
from games.play.events import EventType
from games.players.models import Player
from tests.support.mail_reading import text_of

# Red puts Yellow out with h3-g3xa1.
YELLOW_ON_THREE = "y/../y.y/...b/b.b../....../rr...../..r...../r........ r 0,0,0 0 standard"


def test_every_event_can_be_switched():
    clubs = {f"club_{name}" for name in ("game", "membership", "news", "puzzle", "tournament")}
    tournaments = {f"tournament_{name}" for name in ("act", "over", "round")}
    assert {kind.name for kind in optional_kinds()} == {*EventType, "reminder", *clubs, *tournaments}


def test_a_challenge_and_the_start(post, ada, ben, cleo):
    game = ada.post("/games", {"seats": ["ada", "ben", "cleo"], "rated": True}, expect=201)["id"]
    assert "ada challenges you to a game. Rated, 3 days a move." in text_of(post.one(ben))
    ben.post(f"/games/{game}/join")
    cleo.post(f"/games/{game}/join")
    mails = {mail["To"]: text_of(mail) for mail in post.take()}
    assert set(mails) == {"ada@example.org", "ben@example.org"}
    assert "Game started You play Yellow." in mails["ben@example.org"]


def test_a_challenge_that_was_declined_meanwhile_is_not_sent(post, ada, ben, cleo):
    game = ada.post("/games", {"seats": ["ada", "ben", "cleo"]}, expect=201)["id"]
    ben.send("POST", f"/games/{game}/decline")
    mails = post.take()
    assert {mail["To"] for mail in mails} == {"ada@example.org", "cleo@example.org"}
    assert all("ben declined the challenge." in text_of(mail) for mail in mails)


def test_everyone_concerned_hears_of_a_draw_offer_and_of_the_end(begin, play, post, ada, ben, cleo):
    game = begin()
    play(game, "e3", "a1", "i9")
    ada.post(f"{game}/draw")
    offers = post.take()
    assert {mail["To"] for mail in offers} == {"ben@example.org", "cleo@example.org"}
    assert all("ada (Red) offers a draw." in text_of(mail) for mail in offers)
    ben.post(f"{game}/draw")
    assert "ada (Red) and ben (Yellow) offer a draw." in text_of(post.one(cleo))
    cleo.post(f"{game}/draw")
    post.wait(minutes=5)
    assert ["Drawn by agreement." in text_of(mail) for mail in post.take()] == [True] * 3


def test_a_withdrawn_offer_is_dropped_and_a_refusal_is_told(begin, post, ada, ben):
    game = begin()
    ada.post(f"{game}/draw")
    ada.delete(f"{game}/draw")
    assert post.tags() == []
    ada.post(f"{game}/draw")
    ben.delete(f"{game}/draw")
    assert post.tags() == ["Draw declined"]


def test_a_timeout_is_told_to_all_and_ends_the_reminders(begin, play, post, ada):
    game = begin()
    play(game, "e3", "a1", "i9")
    post.wait(days=3)
    mails = {mail["To"].partition("@")[0]: text_of(mail) for mail in post.take()}
    assert "You are out You ran out of time." in mails["ada"]
    assert all(
        "ada (Red) ran out of time. Their marbles have left" in mails[name] for name in ("ben", "cleo")
    )
    for _ in range(2):
        post.wait(hours=34)
        assert post.take(ada) == []


def test_the_eliminated_player_is_told(begin, play, post, ben):
    play(begin(position=YELLOW_ON_THREE), "h3-g3xa1")
    assert "You went down to two marbles." in text_of(post.one(ben))


def test_game_over_gives_the_places_and_the_rating_change(begin, play, post, ada, ben, cleo):
    game = begin(rated=True)
    play(game, "e3", "a1", "i9")
    ben.post(f"{game}/resign")
    cleo.post(f"{game}/resign")
    mails = {mail["To"].partition("@")[0]: text_of(mail) for mail in post.take()}
    assert "You won! cleo (Blue) resigned. cleo (Blue) came second. ben (Yellow) resigned." in mails["ada"]
    for client in (ada, ben, cleo):
        rating = client.get("/me")["rating"]["value"]
        assert f"from 1500 to {rating} ({rating - 1500:+d})." in mails[client.name]


def test_time_gifts_takebacks_and_plans_reach_the_inbox(begin, play, post, ada, ben, cleo):
    def latest(client):
        post.wait(seconds=0)
        return next(each["text"] for each in client.every("/me/inbox") if each["kind"] != "turn")

    game = begin()
    play(game, "e3")
    ada.post(f"{game}/time", {"seconds": 5400})
    assert latest(ben) == "ada (Red) gave you 1 hour 30 minutes."
    ada.post(f"{game}/takeback")
    assert latest(ben) == "ada (Red) would like to take a move back."
    ben.delete(f"{game}/takeback")
    assert latest(ada) == "ben (Yellow) says that your move stands."
    for client in (ada, ben, cleo):
        client.post(f"{game}/takeback")
    assert latest(ben) == "ada (Red) took a move back."
    ben.put(f"{game}/plan", {"placements": ["a1"]})
    cleo.put(f"{game}/plan", {"placements": ["a1"]})
    play(game, "e3")
    assert latest(ben) == "a1 was played for you, as you had asked."
    assert latest(cleo).startswith("Your plan no longer applies: ")


def test_a_vacation_that_starts_by_itself_is_told(begin, post, ada):
    ada.patch("/me", {"auto_vacation": True})
    begin()
    post.wait(days=3)
    assert "Vacation started" in post.tags(ada)


def test_chat_comes_in_one_mail(begin, post, ada, ben, cleo):
    game = begin()
    for author, words in ((ada, "hello"), (cleo, "good luck"), (ben, "thanks"), (ada, "shall we?")):
        author.post(f"{game}/chat", {"text": words}, expect=201)
        post.wait(minutes=1)
    assert post.take(ben) == []
    post.wait(minutes=1)
    assert "3 new messages: * ada: hello * cleo: good luck * ada: shall we?" in text_of(post.one(ben))
    post.wait(hours=1)
    assert post.take(ben) == []
    assert [each["text"] for each in ben.every("/me/inbox") if each["kind"] == "chat"] == ["shall we?"]


def test_chat_of_someone_blocked_meanwhile_is_left_out(begin, post, ada, ben, cleo):
    game = begin()
    ada.post(f"{game}/chat", {"text": "rude"}, expect=201)
    cleo.post(f"{game}/chat", {"text": "kind"}, expect=201)
    post.wait(minutes=1)
    ben.post("/players/ada/block", expect=204)
    post.wait(minutes=5)
    assert "1 new message: * cleo: kind Open" in text_of(post.one(ben))


def test_names_and_chat_stay_text(begin, post, smtp, ada, ben):
    game = begin()
    words = '<img src=x> "hi" & Grüße\r\nBcc: eve@example.org\r\n.\r\n' + "long" * 200
    ada.post(f"{game}/chat", {"text": words}, expect=201)
    Player.objects.filter(username="ada").update(username="<b>é\r\nBcc: x@example.org")
    post.wait(minutes=5)
    mail = post.one(ben)
    markup = mail.get_body("html").get_content()
    assert "Bcc" not in mail
    assert "<b>é Bcc: x@example.org" in mail["Subject"]
    assert "<img" not in markup
    assert "<b>" not in markup
    assert '<img src=x> "hi" & Grüße' in html.unescape(markup)
    assert '"hi" & Grüße' in text_of(mail)
