"""A club's winter championship, from the member list to the final standings, with mail through SMTP."""

import csv
import io
from collections import Counter
from datetime import timedelta
from itertools import combinations

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.players.models import Player
from tests.support.clients import PASSWORD, Client
from tests.support.clubs import answer, invitation_in, usernames
from tests.support.games import APART, CAPTURE
from tests.support.mail_reading import text_of
from tests.support.tournaments import Event, names

FIRST_NAMES = (
    "Anaïs", "Beat", "Chloé", "Dario", "Élise", "Fritz", "Gisèle", "Hans",
    "Ines", "Jürg", "Käthi", "Luca", "Maël", "Nina", "Otto",
)  # fmt: skip
NO_SHOW, LEAVER = "otto", "nina"
CLUB = "/clubs/murmler"


def member_list():
    """As a Swiss Excel saves it."""
    rows = [
        f"Müller;{name};Member{number}@Example.net ;{'DFIE'[number % 4]};Europe/Zurich"
        for number, name in enumerate(FIRST_NAMES)
    ]
    lines = [
        "Mitglieder 2027;;;;",
        ";;;;",
        "NAME;Vorname;E-Mail;Sprache;Zeitzone",
        *rows[:7],
        ";;;;",
        *rows[7:],
    ]
    return SimpleUploadedFile("Mitglieder.csv", "\r\n".join([*lines, "Meier;Urs;;D;"]).encode("cp1252"))


def enrol(organiser, post, pages):
    browser = pages(organiser)
    browser.post("/clubs/new", {"name": "Murmler", "access": "private", "time_zone": "Europe/Zurich"})
    preview = browser.post(f"{CLUB}/invite", {"form": "preview", "file": member_list()}).context
    assert (len(preview["invited"]), [row.person.name for row in preview["left_out"]]) == (15, ["Urs Meier"])
    assert post.take() == []
    browser.post(f"{CLUB}/invite", {"form": "send", "text": preview["text"]})
    invitations = post.take()
    assert (len(invitations), usernames(organiser, CLUB)) == (15, ["ada"])
    for mail in invitations[:10]:
        answer(mail, "accept")
    for mail in invitations[10:]:
        newcomer, path = pages(), invitation_in(mail)
        suggested = newcomer.get(path).context["form"].initial
        newcomer.post(path, suggested | {"form": "sign-up", "password": PASSWORD})
    post.take()
    # They read English, whichever catalogues the site has.
    members = Player.objects.filter(username__in=usernames(organiser, CLUB)).exclude(username="ada")
    assert Counter(each.language for each in members) == {"de": 4, "fr": 4, "it": 4, "en": 3}
    members.update(language="en")
    return {each.username: Client(each) for each in members.all()}


def test_a_championship_for_fifteen_members(smtp, post, pages, settings, anyone, ada):
    settings.SIGN_UP_IS_OPEN = False
    members = enrol(ada, post, pages)
    addresses = sorted(each.player.email for each in members.values())
    assert (len(members), members["jurg"].player.display_name) == (15, "Jürg Müller")

    start = timezone.now() + timedelta(days=1)
    dates = {"starts_at": start.isoformat(), "ends_at": (start + timedelta(days=5)).isoformat()}
    event = Event(ada, start=False, club="murmler", position=APART, bot_level=1, **dates)
    event.clients = members
    for mail in post.take():
        answer(mail, "accept")
    post.take()
    post.until(start)
    post.wait(minutes=30)
    assert sorted(mail["To"] for mail in post.take()) == addresses
    games = event.games()
    assert len(games) == 15
    assert all(
        Counter(names(game)[colour] for game in games) == Counter(list(members)) for colour in range(3)
    )
    assert max(Counter(pair for game in games for pair in combinations(sorted(names(game)), 2)).values()) == 1

    # Nina withdraws, Otto never moves, one game is slow, and elsewhere the first by name wins.
    expected = {game["id"]: sorted(names(game)) for game in games}
    slow = next(game for game in games if not {NO_SHOW, LEAVER} & {*names(game)})
    members[LEAVER].post(f"{event.url}/withdraw")
    for game in event.games(status="active"):
        if NO_SHOW in names(game):
            for name in names(game)[: names(game).index(NO_SHOW)]:
                post.worker.run("default") if name == LEAVER else event.move(game)
        elif game["id"] != slow["id"]:
            event.decide(game)
    post.wait(days=2, hours=12)
    members[names(slow)[0]].post(f"/games/{slow['id']}/moves", {"move": CAPTURE}, expect=201)
    post.wait(hours=13)
    post.wait(hours=1)
    for game in event.games(members[NO_SHOW]):
        seat = game["seats"][names(game).index(NO_SHOW)]
        assert seat["status"] == "timed_out"
        if LEAVER in names(game):
            expected[game["id"]] = [expected[game["id"]][0], NO_SHOW, LEAVER]
        else:
            assert (game["status"], seat["caretaker"]) == ("active", "bot:1")
            event.decide(game)
    assert [game["id"] for game in event.games(status="active")] == [slow["id"]]
    post.take()

    post.until(start + timedelta(days=5, minutes=1))
    assert event.state["status"] == "finished"
    ended = ada.get(f"/games/{slow['id']}")["result"]
    assert ended == {"reason": "end_date", "decided_by": "captures", "ranks": {"r": 1, "y": 2, "b": 2}}
    points = Counter(dict(zip(names(slow), (3, 0.5, 0.5), strict=True)))
    del expected[slow["id"]]
    for order in expected.values():
        points.update(dict(zip(order, (3, 1, 0), strict=True)))
    standings = event.standings
    assert {name: (row["points"], row["games"]) for name, row in standings.items()} == {
        name: (points[name], 3) for name in members
    }
    assert [row["points"] for row in standings.values()] == sorted(points.values(), reverse=True)
    assert (standings[LEAVER]["status"], standings[names(slow)[0]]["captures"]) == ("withdrawn", 1)

    winner = next(iter(standings))
    final = [mail for mail in post.take() if "Final standings" in mail["Subject"]]
    assert sorted(mail["To"] for mail in final) == sorted([*addresses, ada.player.email])
    assert all(f"1. {members[winner].player.both_names}" in text_of(mail) for mail in final)
    table = list(
        csv.reader(io.StringIO(ada.send("GET", f"{event.url}/standings.csv").content.decode("utf-8-sig")))
    )
    assert [row[1] for row in table[1:]] == list(standings)
    assert {row["player"]: row["points"] for row in ada.every(f"{CLUB}/ranking") if row["games"]} == dict(
        points
    )
    assert len(ada.every(f"{CLUB}/games")) == 15
    assert event.url in pages(ada).get(f"/players/{winner}").text
    assert event.url not in pages().get(f"/players/{winner}").text
    assert (anyone.every("/games"), anyone.every("/tournaments"), anyone.every("/clubs")) == ([], [], [])
