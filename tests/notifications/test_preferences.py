from datetime import datetime, time, timedelta

import pytest

from games.notifications.models import Preferences
from games.notifications.times import quiet_span
from games.players.models import Player


def test_the_defaults(ada):
    shown = ada.get("/me/notifications")
    assert shown.pop("kinds")["turn"] == {"mail": True, "inbox": True, "push": True, "webhook": True}
    assert shown == {
        "mail": True,
        "quiet_from": None,
        "quiet_until": None,
        "reminders": ["50%", "10%"],
        "turn_wait_seconds": None,
        "digest_hour": None,
        "puzzle_hour": None,
        "suspended": None,
    }


def test_a_change_keeps_the_rest_and_reads_what_people_type(ada):
    ada.patch("/me/notifications", {"kinds": {" Chat": {"MAIL": False}}, "digest_hour": 0})
    typed = {"quiet_from": " 10:30 pm", "quiet_until": "7", "reminders": ["1,5 Days", "10 %", "10%", "90min"]}
    shown = ada.patch("/me/notifications", typed | {"kinds": {"chat": {"push": False}}})
    assert shown["kinds"]["chat"] == {"mail": False, "inbox": True, "push": False, "webhook": True}
    assert (shown["quiet_from"], shown["quiet_until"], shown["digest_hour"]) == ("22:30", "07:00", 0)
    assert shown["reminders"] == ["1.5d", "10%", "90m"]
    assert ada.patch("/me/notifications", shown) == shown == ada.get("/me/notifications")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"kinds": {"verify_address": {"mail": False}}}, "not a kind of notice"),
        ({"kinds": {"turn": {"pigeon": True}}}, "not by 'pigeon'"),
        ({"kinds": {"turn": True}}, "kinds"),
        ({"quiet_from": "22:00"}, "both"),
        ({"quiet_from": "22:00", "quiet_until": "22:00"}, "cannot end when they begin"),
        ({"quiet_from": "25:00", "quiet_until": 8}, "such as 22:30"),
        ({"reminders": ["1h"] * 6}, "no more than 5"),
        ({"digest_hour": 24}, "digest_hour"),
        *(
            ({"reminders": [lead]}, "not a lead time")
            for lead in ("soon", "0m", "100%", "15d", "9999999d", "5")
        ),
    ],
)
def test_a_bad_change_is_refused_whole(ada, change, why):
    before = ada.get("/me/notifications")
    assert why in ada.patch("/me/notifications", change | {"mail": False}, expect=400)["detail"]
    assert ada.get("/me/notifications") == before


@pytest.mark.parametrize(
    ("zone", "hours", "start", "end"),
    [
        ("Europe/Zurich", ("22:00", "08:00"), "2027-01-04T21:00Z", "2027-01-05T07:00Z"),
        ("Asia/Kolkata", ("09:00", "17:00"), "2027-01-04T03:30Z", "2027-01-04T11:30Z"),
        # A night of nine hours, and one of eleven.
        ("Europe/Zurich", ("22:00", "08:00"), "2027-03-27T21:00Z", "2027-03-28T06:00Z"),
        ("Europe/Zurich", ("22:00", "08:00"), "2027-10-30T20:00Z", "2027-10-31T07:00Z"),
        # They end at a time that is skipped, or that comes twice.
        ("America/New_York", ("23:00", "02:30"), "2027-03-14T04:00Z", "2027-03-14T07:00Z"),
        ("America/New_York", ("23:00", "01:30"), "2027-11-07T03:00Z", "2027-11-07T06:30Z"),
        ("America/New_York", ("02:30", "06:00"), "2027-03-14T07:00Z", "2027-03-14T10:00Z"),
    ],
)
def test_quiet_hours_follow_the_player_s_clock(zone, hours, start, end):
    quiet_from, quiet_until = map(time.fromisoformat, hours)
    preferences = Preferences(player=Player(time_zone=zone), quiet_from=quiet_from, quiet_until=quiet_until)
    start, end, second = datetime.fromisoformat(start), datetime.fromisoformat(end), timedelta(seconds=1)
    spans = [quiet_span(preferences, moment) for moment in (start - second, start, end - second, end)]
    assert spans == [None, (start, end), (start, end), None]
