import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import members
from games.clubs.models import Announcement, Club
from games.notifications.preferences import preferences_of
from games.players.accounts import create_guest
from games.players.models import Player
from tests.support.clients import PASSWORD, Client
from tests.support.clubs import answer, found, result, usernames
from tests.support.games import Match
from tests.support.mail_reading import link_in, text_of
from tests.support.tournaments import Event

PARTS = ("members", "games", "ranking", "board-games", "announcements", "puzzles", "invitations")


def test_anybody_joins_an_open_club_and_leaves_it(ada, ben, anyone):
    made = ada.post("/clubs", {"name": " Die  Murmler ", "slug": "Murmler", "open": True}, expect=201)
    assert (made["name"], made["slug"], made["role"], made["members"]) == (
        "Die Murmler",
        "murmler",
        "organiser",
        1,
    )
    for _ in range(2):
        assert ben.post("/clubs/MURMLER/join")["role"] == "member"
    Client(create_guest()).post("/clubs/murmler/join", expect=403)
    assert usernames(anyone, "/clubs/murmler") == ["ada", "ben"]
    for _ in range(2):
        ben.post("/clubs/murmler/leave", expect=204)
    assert usernames(anyone, "/clubs/murmler") == ["ada"]
    assert [len(anyone.every(f"/clubs?q={words}")) for words in ("murm", "attic")] == [1, 0]
    assert [len(each.every("/clubs?mine=true")) for each in (ada, ben)] == [1, 0]


@pytest.mark.once
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"slug": "ATTIC"}, "is taken"),
        ({"slug": "new"}, "is taken"),
        ({"slug": "a/b"}, "short name has"),
        ({"open": True, "private": True}, "cannot be open"),
        ({"time_zone": "Mars"}, "Mars"),
    ],
)
def test_a_club_that_cannot_be_is_refused_with_the_cause(ada, body, cause):
    found(ada)
    assert cause in ada.post("/clubs", {"name": "B", "slug": "b"} | body, expect=400)["detail"]
    assert Club.objects.count() == 1


def test_a_request_waits_for_an_organiser(club, post, ada, ben, dan):
    for _ in range(2):
        assert dan.post(f"{club}/join")["state"] == "asked"
    dan.get(f"{club}/members", expect=403)
    assert "dan would like to join Attic" in text_of(post.one(ada))
    ben.post(f"{club}/members", {"player": "dan"}, expect=403)
    assert usernames(ada, club, "asked") == ["dan"]
    assert ada.post(f"{club}/members", {"player": "@Dan"})["state"] == "active"
    assert "now a member" in text_of(post.one(dan))


def test_whoever_is_removed_stays_out_until_invited_by_name(club, post, ada, ben):
    link = ada.patch(club, {"open": True})["invitation_url"]
    waiting = Event(ada, [ben], club="attic", start=False)
    ada.delete(f"{club}/members/ben", expect=204)
    assert waiting.state["players"] == 0
    assert post.tags(ben) == ["Not a member"]
    ben.post(f"{club}/leave", expect=204)
    for body in ({}, {"invitation": link}):
        ben.post(f"{club}/join", body, expect=403)
    assert ada.post(f"{club}/members", {"player": "ben"})["state"] == "invited"
    assert "ben" not in usernames(ada, club)
    answer(post.one(ben), "accept")
    assert "ben" in usernames(ada, club)


def test_an_invitation_by_name_shows_a_private_clubs_name_until_it_is_declined(post, ada, ben, cleo):
    club = found(ada, private=True)
    cleo.post("/players/ada/block", expect=204)
    ada.post(f"{club}/members", {"player": "cleo"}, expect=403)
    ada.post(f"{club}/members", {"player": "ben"})
    assert ben.get(club)["invitation_url"] is None
    ben.get(f"{club}/members", expect=403)
    answer(post.one(ben), "decline")
    ben.get(club, expect=404)


def test_a_club_always_has_an_organiser(club, ada, ben, cleo):
    ada.post(f"{club}/leave", expect=409)
    ada.patch(f"{club}/members/ada", {"role": "member"}, expect=409)
    ada.delete(f"{club}/members/ada", expect=409)
    ada.patch(f"{club}/members/cleo", {"role": "organiser"})
    ada.post(f"{club}/leave", expect=204)
    cleo.post(f"{club}/announcements", {"text": "Mine"}, expect=201)
    exported = cleo.get("/me/export")
    assert (exported["clubs"][0]["slug"], exported["announcements"][0]["text"]) == ("attic", "Mine")
    cleo.delete("/me", {"password": PASSWORD}, expect=204)
    assert ben.get(club)["role"] == "organiser"
    assert not Announcement.objects.exists()
    ben.delete("/me", {"password": PASSWORD}, expect=204)
    ada.get(club, expect=404)


def test_a_full_club_takes_nobody(club, ada, dan, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 3)
    dan.post(f"{club}/join", {"invitation": ada.get(club)["invitation_url"]}, expect=409)


def test_a_club_closes_once_its_tournaments_are_over(club, ada, ben):
    link, event = ada.get(club)["invitation_url"], Event(ada, club="attic", start=False)
    ada.delete(club, expect=409)
    event.direct("cancel")
    ada.delete(club, expect=204)
    ada.get(club, expect=404)
    ben.post(f"{club}/join", {"invitation": link}, expect=404)


def test_an_announcement_is_mailed_to_members_who_want_it(club, post, pages, ada, ben, cleo):
    ada.post(f"{club}/announcements", {"text": "Friday <b>at 7</b>\r\nBring marbles"}, expect=201)
    mails = post.take()
    assert sorted(mail["To"] for mail in mails) == ["ben@example.org", "cleo@example.org"]
    assert "<b>at" not in mails[0].get_body("html").get_content() + pages(ben).get(club).text
    assert ben.every("/me/inbox")[0]["text"] == "Friday <b>at 7</b>\nBring marbles"
    # Its link stops announcements, and leaves the reminders of games alone.
    pages().post(link_in(next(mail for mail in mails if mail["To"].startswith("ben")), "Unsubscribe"))
    assert preferences_of(ben.player).wants_mail
    ada.post(f"{club}/announcements", {"text": "Second"}, expect=201)
    assert [mail["To"] for mail in post.take()] == ["cleo@example.org"]
    regretted = ada.post(f"{club}/announcements", {"text": "Third"}, expect=201)
    ada.delete(f"{club}/announcements/{regretted['id']}", expect=204)
    assert post.take() == []
    Player.objects.filter(username="ada").update(muted_until=timezone.now() + timedelta(days=1))
    ada.post(f"{club}/announcements", {"text": "Muted"}, expect=403)
    assert [each["text"][:6] for each in cleo.every(f"{club}/announcements")] == ["Second", "Friday"]


@pytest.mark.parametrize(
    ("settings", "statuses"),
    [({"open": True}, [200] * 4 + [403] * 3), ({}, [403] * 7), ({"private": True}, [404] * 7)],
)
def test_what_an_outsider_sees(pages, ada, dan, settings, statuses):
    club = found(ada, **settings)
    assert [dan.send("GET", f"{club}/{part}").status_code for part in PARTS] == statuses
    paths = [f"{club}/{part}" for part in (*PARTS[:4], "settings", "puzzles", "invite")]
    assert [pages(dan).get(path).status_code for path in paths] == statuses


def test_a_private_club_shows_outsiders_nothing(post, pages, anyone, ada, ben, cleo, dan):
    club = found(ada, ben, cleo, name="Hideout", private=True)
    event = Event(ada, [ada, ben, cleo], club="attic")
    stored = ben.post(f"{club}/board-games", result(ada, ben, cleo) | {"record": "a1 e3 i9"}, expect=201)
    hidden = [ada.post(f"{club}/board-games/{stored['id']}/confirm")["game"], event.games()[0]["id"]]
    for outsider, browser in ((anyone, pages()), (dan, pages(dan))):
        assert outsider.get(club, expect=404) == outsider.get("/clubs/none", expect=404)
        for path in ("/clubs", "/tournaments", "/games", "/games?player=ben", "/players/ben"):
            shown = outsider.send("GET", path).text + browser.get(path).text
            assert not re.search("|".join(["Hideout", "attic", event.id, *hidden]), shown), path
        for game_id in hidden:
            outsider.get(f"/games/{game_id}", expect=404)
    dan.post(f"{club}/join", expect=404)
    ada.patch(club, {"open": True})
    assert [game["id"] for game in dan.every(f"{club}/games") if game["id"] in hidden] == hidden[1:]


def test_the_ranking_counts_tournaments_the_board_and_games_among_members(post, ada, ben, cleo, dan):
    def play(*players, **options):
        game = Match(*players, **options)
        game.play("a1", "e3", "i9")
        for loser in players[:0:-1]:
            loser.post(f"{game.url}/resign")
        return game.id

    play(cleo, ben, ada)
    post.wait(minutes=1)
    club = found(ada, ben, cleo, Client.for_new_player("idle"))
    counted = play(ben, cleo, ada)
    play(cleo, ben, ada, private=True)
    play(cleo, ben, dan)
    assert [game["id"] for game in cleo.every(f"{club}/games")] == [counted]
    Event(ada, [ada, ben, cleo], club="attic", format="swiss", rounds=1).decide_all()
    stored = ben.post(
        f"{club}/board-games", result(ada, ben, cleo, ranks=(3, 1, 1), date="2026-12-30"), expect=201
    )
    ben.post(f"{club}/board-games", result(ada, ben, cleo), expect=201)
    cleo.post(f"{club}/board-games/{stored['id']}/confirm")

    def table(query=""):
        rows = ben.every(f"{club}/ranking{query}")
        return [(row["place"], row["player"], row["points"], row["places"]) for row in rows]

    assert table() == [
        (1, "ben", 6, [2, 1, 0]),
        (2, "ada", 3, [1, 0, 2]),
        (2, "cleo", 3, [1, 1, 1]),
        (4, "idle", 0, [0, 0, 0]),
    ]
    assert [row[:3] for row in table("?year=2026")] == [
        (1, "ben", 2),
        (1, "cleo", 2),
        (3, "ada", 0),
        (4, "idle", 0),
    ]
