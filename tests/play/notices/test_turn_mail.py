import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.drawing import board_text
from games.drawing.named import named_board_png
from games.engine import Move, Position
from games.notifications.models import Notice
from games.play.events import Event, EventType
from games.play.models import Game
from games.play.notices.announce import announce
from games.players.models import Player
from tests.support.games import APART, CAPTURE, SHUFFLE
from tests.support.mail_reading import MIDDLE_GAME, link_in, text_of
from triapon_site.accounts import links


def test_it_tells_both_moves_and_the_deadline_and_shows_the_board(begin, play, post, ada):
    ada.patch("/me", {"time_zone": "Asia/Tokyo"})
    game = begin()
    play(game, "e3", "a1", "i9")
    post.wait(seconds=60)
    (mail,) = post.take()
    assert mail["To"] == "ada@example.org"
    assert "You placed on e3. ben (Yellow) placed on a1. cleo (Blue) placed on i9." in text_of(mail)
    assert "Move by Thursday 7 January, 18:30 (Asia/Tokyo): 2 days 23 hours left." in text_of(mail)
    assert link_in(mail, "Open the game") == game

    position, marks = Position.from_text(ada.get(game)["position"]), list(map(Move.from_text, ("a1", "i9")))
    (picture,) = (part for part in mail.walk() if part.get_content_type() == "image/png")
    assert picture.get_content() == named_board_png(position, marks=marks)
    assert f'src="cid:{picture["Content-ID"].strip("<>")}"' in mail.get_body("html").get_content()
    assert board_text(position, marks=marks) in mail.get_body("plain").get_content()


def test_it_names_a_capture(begin, play, post, ben):
    play(begin(position=MIDDLE_GAME), "h3-g3xa1")
    post.wait(seconds=60)
    assert "ada (Red) moved h3 to g3 and captured a1. (h3-g3xa1)" in text_of(post.one(ben))


def test_one_game_is_one_thread(begin, play, post, ada):
    first, second = begin(), begin()
    post.wait(seconds=60)
    opening, other = sorted(post.take(ada), key=lambda mail: first[-8:] not in mail["Subject"])
    ada.post(f"{second}/resign")
    post.wait(days=2)
    reminder = post.one(ada)
    assert opening["References"] == reminder["References"] == reminder["In-Reply-To"] != other["References"]
    assert opening["Subject"].partition("]")[2] == reminder["Subject"].partition("]")[2]
    assert opening["Message-ID"] != reminder["Message-ID"]
    assert opening["Auto-Submitted"] == "auto-generated"


@pytest.mark.parametrize(("clock", "chosen", "wait"), [(86400, None, 60), (300, None, 30), (86400, 600, 600)])
def test_it_waits_a_while(begin, post, ada, settings, clock, chosen, wait):
    settings.MIN_CLOCK_SECONDS = 1
    ada.patch("/me/notifications", {"turn_wait_seconds": chosen})
    begin(clock={"kind": "per_move", "seconds": clock})
    post.wait(seconds=wait - 1)
    assert post.tags() == []
    post.wait(seconds=1)
    assert post.tags() == ["Your turn"]


def test_those_who_play_right_now_get_one_mail_at_the_end(begin, play, post):
    game = begin()
    for move in ("a1", "b1", "b2", "c1", "c2", "c3", "d1"):
        post.wait(seconds=40)
        play(game, move)
    post.wait(seconds=60)
    assert [mail["To"] for mail in post.take()] == ["ben@example.org"]


def test_a_tab_left_open_silences_nothing(begin, post, ada):
    game = begin()
    for _ in range(3):
        ada.get(game)
        ada.post("/me/inbox/read", expect=204)
        post.wait(seconds=20)
    assert post.tags(ada) == ["Your turn"]


def test_a_flushed_broker_loses_nothing(begin, play, post, ben):
    play(begin(), "e3")
    post.worker.lose_everything()
    post.wait(seconds=60)
    assert post.tags(ben) == ["Your turn"]


def test_an_unverified_address_gets_the_turn_once_it_is_verified(begin, play, post, ada):
    Player.objects.filter(username="ada").update(email_verified=False)
    game = begin()
    post.wait(minutes=5)
    play(game, "e3", "a1", "i9")
    post.wait(minutes=5)
    assert post.take(ada) == []
    assert ada.http.post(links.verification_link(ada.player)).status_code == 200
    assert "placed on i9" in text_of(post.one(ada))


def test_without_a_reply_address_no_reply_is_offered(begin, post, ada, settings):
    settings.REPLY_ADDRESS = ""
    begin()
    post.wait(seconds=60)
    mail = post.one(ada)
    assert "Reply-To" not in mail
    assert "reply" not in text_of(mail)


@pytest.mark.parametrize("is_program", [False, True])
def test_announcing_a_turn_is_one_insert_and_hurries_only_for_a_program(begin, post, is_program):
    game = Game.objects.get(pk=begin()[-8:])
    seats = list(game.seats.select_related("player"))
    seats[0].player.is_bot = is_program
    post.worker.lose_everything()
    with CaptureQueriesContext(connection) as queries:
        announce(game, seats, [Event(EventType.TURN, seats[0].player, {"ply": 0})])
    assert [query["sql"].split()[0] for query in queries] == ["INSERT"]
    assert bool(connection.run_on_commit) == is_program


def test_turns_that_are_over_are_noted_and_not_sent(begin, play, post):
    game = begin()
    before = Notice.objects.count()
    play(game, "a1", "b1", "b2", "c1", "c2", "c3")
    post.wait(seconds=1)
    later = Notice.objects.order_by("pk").values_list("no_mail", "in_inbox")[before:]
    assert list(later) == [("lapsed", False)] * 5 + [("", True)]


def test_it_says_who_leads_on_captures_and_the_last_mail_gives_the_count(begin, play, post):
    game = begin(position=APART, ending="captures")
    play(game, CAPTURE, *SHUFFLE[:2])
    post.wait(seconds=60)
    count = "Captures: ada (Red) 1, ben (Yellow) 0, cleo (Blue) 0."
    turn = text_of(post.take()[-1])
    assert f"{count} If play stopped now, you would win on captures." in turn
    assert "Play stops after" not in turn
    play(game, *SHUFFLE[2:])
    post.wait(seconds=60)
    (last,) = (text_of(mail) for mail in post.take() if mail["To"] == "ben@example.org")
    assert f"ada (Red) won on captures. {count}" in last
    assert "You came second." in last


@pytest.mark.parametrize(("ending", "quiet"), [("captures", 20), ("draw", 50)])
def test_it_warns_when_few_quiet_moves_are_left(begin, post, ending, quiet):
    begin(position=APART.replace(" 0 standard", f" {quiet} standard"), ending=ending)
    post.wait(seconds=60)
    warning = "the game would be drawn. Play stops after 10 more moves without a capture."
    assert [mail["To"] for mail in post.take() if warning in text_of(mail)] == ["ada@example.org"]
