"""Clubs made through the API, and replies to their mail."""

import re

from games.play.mail_commands.replies import receive
from tests.support import mail_programs


def found(organiser, *members, slug="attic", name="Attic", **settings):
    """The club's path. Its members come by the link, which sends no mail."""
    organiser.post("/clubs", {"name": name, "slug": slug, **settings}, expect=201)
    link = organiser.post(f"/clubs/{slug}/link")["invitation_url"]
    for member in members:
        member.post(f"/clubs/{slug}/join", {"invitation": link})
    return f"/clubs/{slug}"


def usernames(client, club, state="active"):
    return [each["username"] for each in client.every(f"{club}/members?state={state}")]


def result(*players, ranks=(1, 2, 3), date="2027-01-02"):
    """The body for a game on the wooden board."""
    names = dict(zip("ryb", (each.name for each in players), strict=True))
    return {"date": date, "players": names, "ranks": dict(zip("ryb", ranks, strict=True))}


def invitation_in(mail):
    """The path of its link, in whichever language."""
    return re.search(r"/join/\S+", mail.get_body("plain").get_content())[0]


def answer(mail, text, **headers):
    return receive(mail_programs.reply(mail, text, **headers).as_bytes())
