from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.notifications import preferences
from games.play.models import Game
from games.play.notices import reminders
from games.players.models import Player
from games.service.models import Heartbeat
from tests.support.mail_reading import START, text_of

NIGHT = {"quiet_from": "22:00", "quiet_until": "08:00"}


def hours(count):
    return {"kind": "per_move", "seconds": int(count * 3600)}


def warnings(post, client, game):
    """When each reminder is sent, as time goes from one moment that the game names to the next."""
    sent, running = [], Game.objects.filter(pk=game[-8:])
    post.wait(seconds=60)
    while moment := running.get().remind_at:
        post.until(moment - timedelta(seconds=1))
        assert "Time is running out" not in post.tags(client)
        post.until(moment)
        assert post.tags(client) == ["Time is running out"]
        sent.append(f"{moment:%a %H:%M}")
    return sent


@pytest.mark.parametrize(
    ("chosen", "clock", "expected"),
    [
        ({}, hours(10), ["Mon 14:30", "Mon 18:30"]),
        ({"reminders": ["30 min", "75 %", "2 Hours"]}, hours(10), ["Mon 12:00", "Mon 17:30", "Mon 19:00"]),
        ({"reminders": []}, hours(10), []),
        ({"reminders": ["2d"]}, hours(10), ["Mon 18:30"]),
        (
            {},
            {"kind": "fischer", "seconds": 36000, "increment": 60, "max": 86400},
            ["Mon 14:30", "Mon 18:30"],
        ),
        # The deadline is at 05:30, in quiet hours.
        (NIGHT, hours(20), ["Mon 19:30", "Mon 21:30"]),
        # At 08:30, too soon after them.
        (NIGHT, hours(23), ["Mon 21:00", "Mon 21:30"]),
        # At 15:30: the first warning can wait for the morning.
        (NIGHT, hours(30), ["Tue 08:00", "Tue 12:30"]),
    ],
)
def test_when_reminders_come(begin, post, ada, chosen, clock, expected):
    ada.patch("/me/notifications", chosen)
    assert warnings(post, ada, begin(clock=clock)) == expected


def test_the_last_warning_comes_before_a_night_that_is_an_hour_short(begin, post, ada):
    ada.patch("/me", {"time_zone": "Europe/Zurich"})
    ada.patch("/me/notifications", NIGHT | {"reminders": ["10%"]})
    post.until(datetime(2027, 3, 27, 10, 0, tzinfo=UTC))
    assert warnings(post, ada, begin(clock=hours(20))) == ["Sat 20:30"]


def test_a_weekend_is_not_counted(begin, post, ada):
    post.until(START + timedelta(days=4))
    assert warnings(post, ada, begin(clock=hours(20), weekend_pause=True)) == ["Fri 19:30", "Mon 03:30"]


def test_quiet_hours_hold_a_turn_mail_until_the_morning(begin, post, ada):
    ada.patch("/me/notifications", NIGHT)
    post.until(START.replace(hour=23))
    begin()
    post.wait(hours=8, minutes=29)
    assert post.tags(ada) == []
    post.wait(minutes=1)
    assert post.tags(ada) == ["Your turn"]


def test_ending_quiet_hours_lets_the_held_mail_go(begin, post, ada):
    ada.patch("/me/notifications", NIGHT)
    post.until(START.replace(hour=23))
    begin()
    post.wait(minutes=5)
    ada.patch("/me/notifications", {"quiet_from": None, "quiet_until": None})
    assert "Your turn" in post.tags(ada)


def test_a_turn_that_would_be_slept_through_breaks_quiet_hours(begin, post, ada):
    ada.patch("/me/notifications", NIGHT)
    post.until(START.replace(hour=23))
    game = begin(clock=hours(5))
    post.wait(seconds=60)
    assert post.tags(ada) == ["Your turn"]
    assert warnings(post, ada, game) == ["Tue 04:00"]


def test_new_lead_times_apply_to_a_running_turn(begin, post, ada):
    game = begin(clock=hours(10))
    post.wait(hours=2)
    ada.patch("/me/notifications", {"reminders": ["90%", "7h"]})
    post.wait(seconds=1)
    assert warnings(post, ada, game) == ["Mon 12:30"]


def test_a_new_time_zone_moves_the_last_warning(begin, post, ada):
    ada.patch("/me/notifications", NIGHT | {"reminders": ["10%"]})
    game = begin(clock=hours(20))
    Player.objects.filter(username="ada").update(time_zone="Europe/Helsinki")
    preferences.reschedule(Player.objects.get(username="ada"))
    post.wait(seconds=1)
    assert warnings(post, ada, game) == ["Mon 19:30"]


def test_missed_sweeps_are_caught_up_with_one_mail(begin, post, ada):
    begin(clock=hours(10))
    post.wait(minutes=1)
    post.take()
    post.wait(hours=9, minutes=29)
    assert "It is still your turn. Move by Monday 4 January, 19:30 (UTC): 30 minutes left." in text_of(
        post.one(ada)
    )
    post.wait(minutes=1)
    assert post.take() == []


def test_a_gift_of_time_brings_fresh_warnings(begin, post, ada, ben):
    game = begin(clock=hours(10))
    post.wait(hours=9, minutes=30)
    ben.post(f"{game}/time", {"seconds": 7200})
    post.wait(seconds=1)
    post.take()
    assert warnings(post, ada, game) == ["Mon 20:30"]


def test_no_reminder_comes_on_vacation(begin, post, ada):
    begin(clock=hours(10))
    post.wait(minutes=1)
    post.take()
    assert ada.send("POST", "/me/vacation", {}).status_code < 300
    post.wait(hours=9, minutes=30)
    assert post.take() == []


def test_an_outage_causes_no_false_alarm(begin, post, ada):
    game = begin(clock=hours(10))
    post.wait(minutes=1)
    post.take()
    later = timezone.now() + timedelta(hours=9, minutes=30)
    Heartbeat.objects.update(alive_at=timezone.now(), web_at=later, was_interrupted=True)
    post.until(later)
    post.wait(seconds=1)
    assert post.take() == []
    assert Game.objects.get(pk=game[-8:]).remind_at == later + timedelta(hours=4, minutes=59)


def test_two_sweeps_at_once_remind_once(begin, post, ada, monkeypatch):
    game = begin(clock=hours(10))
    version, real = Game.objects.get().version, reminders.warning_times

    def overtaken(*arguments):
        monkeypatch.setattr(reminders, "warning_times", real)
        reminders.post_due()
        return real(*arguments)

    monkeypatch.setattr(reminders, "warning_times", overtaken)
    post.wait(hours=5)
    assert ada.player.notices.filter(kind="reminder", topic=game[-8:]).count() == 1
    assert Game.objects.get().version == version


def test_an_idle_sweep_writes_nothing_of_ours(begin, post):
    begin()
    post.wait(minutes=5)
    with CaptureQueriesContext(connection) as queries:
        post.wait(minutes=1)
    ours = [
        query["sql"] for query in queries if "notifications_" in query["sql"] or "remind_at" in query["sql"]
    ]
    assert {sql.split()[0] for sql in ours} == {"SELECT"}
