"""Nobody times out whose warning our own sending kept back. Mail goes through a real SMTP server."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.notifications.models import Delivery
from games.play.clocks import deadlines, holds
from games.play.models import Game
from games.players.models import Player
from games.service.models import Heartbeat
from tests.support.games import OPENING
from tests.support.mail_reading import text_of


@pytest.fixture
def game(begin, play, post, smtp):
    """Ada has had her turn mail, and has nine of her ten hours left."""
    path = begin(clock={"kind": "per_move", "seconds": 36000})
    play(path, *OPENING)
    post.wait(hours=1)
    post.take()
    return path


def status(client, game):
    return client.get(game)["seats"][0]["status"]


def hours_pass(post, count):
    """With a sweep an hour before their end too, when the last reminder is due."""
    if count > 1:
        post.wait(hours=count - 1)
    post.wait(hours=1)


def summary():
    return [(each.cause, each.held, each.given_up) for each in holds.status()]


@pytest.mark.parametrize("fault", ["down", "quota"])
def test_an_unwarned_player_gets_a_warning_and_fair_time(game, post, smtp, ada, fault):
    if fault == "down":
        smtp.stop()
    else:
        smtp.refuse = lambda address: "550 5.4.5 Daily user sending quota exceeded"
    hours_pass(post, 9)
    hours_pass(post, 7)
    assert (status(ada, game), summary()) == ("playing", [("sending", 1, 0)])
    smtp.refuse = lambda address: None
    if fault == "down":
        smtp.start()
    post.wait(minutes=30)
    post.wait(minutes=1)
    # As long as it has been since the first warning failed.
    assert (Game.objects.get().deadline, summary()) == (timezone.now() + timedelta(hours=8, minutes=31), [])
    assert "Move by" in text_of(post.take(ada)[-1])
    hours_pass(post, 8)
    assert status(ada, game) == "playing"
    post.wait(minutes=31)
    assert status(ada, game) == "timed_out"


def test_sending_is_waited_for_a_day_and_costs_no_vacation(game, post, smtp, ada):
    Player.objects.update(auto_vacation=True)
    smtp.stop()
    hours_pass(post, 9)
    hours_pass(post, 23)
    assert (status(ada, game), ada.get("/me/vacation")["until"]) == ("playing", None)
    Player.objects.update(auto_vacation=False)
    hours_pass(post, 1)
    assert (status(ada, game), summary()) == ("timed_out", [("sending", 0, 1)])
    post.wait(hours=25)
    assert summary() == []


def test_a_warning_that_gets_through_at_the_last_minute_gives_its_time(game, post, smtp, ada):
    hours_pass(post, 7)
    smtp.stop()
    post.wait(hours=1)
    smtp.start()
    post.wait(minutes=59)
    post.wait(minutes=1)
    assert Game.objects.get().deadline == timezone.now() + timedelta(hours=1)
    hours_pass(post, 1)
    assert status(ada, game) == "timed_out"


def test_a_player_who_was_warned_times_out_though_sending_is_down(game, post, smtp, ada):
    hours_pass(post, 8)
    smtp.stop()
    hours_pass(post, 1)
    assert status(ada, game) == "timed_out"


def test_a_full_mailbox_of_the_players_own_holds_nothing(game, post, smtp, ada):
    smtp.refuse = lambda address: "452 4.2.2 Mailbox full"
    hours_pass(post, 9)
    assert status(ada, game) == "timed_out"


def test_a_warning_that_is_stuck_in_our_queue_holds_the_timeout(game, post, ada):
    hours_pass(post, 8)
    last = Delivery.objects.filter(notice__kind="reminder", notice__player=ada.player).latest("pk")
    Delivery.objects.filter(pk=last.pk).update(state="pending", sent_at=None)
    post.traveller.shift(timedelta(hours=1))
    Heartbeat.objects.update(alive_at=timezone.now(), web_at=timezone.now())
    deadlines.time_out_overdue()
    assert (status(ada, game), summary()) == ("playing", [("sending", 1, 0)])
