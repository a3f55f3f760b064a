import re
from email.message import EmailMessage
from email.utils import make_msgid

from games.play.mail_commands.replies import receive
from tests.support.games import APART
from tests.support.mail_reading import text_of
from tests.support.tournaments import Event, entrants


def answer(post, client, address, text):
    """What the site writes back."""
    reply = EmailMessage()
    reply["From"], reply["To"], reply["Message-ID"] = (
        client.player.email,
        address,
        make_msgid(domain="a.example"),
    )
    reply.set_content(text)
    receive(reply.as_bytes())
    return post.take(client)


def test_a_start_is_one_mail_each_from_which_every_first_move_can_be_made(post, ada):
    players = entrants(4)
    event, reader = Event(ada, players, games_each=6, position=APART), players[0]
    post.wait(minutes=30)
    mails = post.take()
    assert sorted(mail["To"] for mail in mails) == [each.player.email for each in players]
    assert [each["kind"] for each in reader.every("/me/inbox")].count("turn") == 2
    (mail,) = (each for each in mails if each["To"] == reader.player.email)
    assert mail["Subject"] == "[Your games have begun] Winter"
    assert len(re.findall("As (?:Red|Yellow|Blue), with", text_of(mail))) == 6
    for address in (mail["Reply-To"], re.search(r"mail your move to (\S+)", text_of(mail))[1]):
        answer(post, reader, address, "a1-b1")
    assert len(event.games(reader, moves=["a1-b1"])) == 2


def test_whoever_has_switched_the_rounds_mail_off_gets_their_turn_mail(post, ada):
    quiet, *others = players = entrants(3)
    quiet.patch("/me/notifications", {"kinds": {"tournament_round": {"mail": False}}})
    Event(ada, players)
    post.wait(minutes=30)
    mails = {mail["To"]: mail for mail in post.take()}
    assert mails.pop(quiet.player.email)["Subject"].startswith("[Your turn]")
    assert [mail["Subject"] for mail in mails.values()] == ["[Your games have begun] Winter"] * len(others)
    # It would mute the later rounds, and nothing could undo that.
    assert not any("Mute this game" in text_of(mail) for mail in mails.values())


def test_an_entrant_reads_the_standings_and_withdraws_by_reply(post, ada):
    event = Event(ada, entrants(4), format="swiss")
    mails = {mail["To"].partition("@")[0]: mail for mail in post.take()}
    (resting,) = (name for name, mail in mails.items() if "You have a bye" in text_of(mail))
    for name in (event.games()[0]["seats"][0]["player"], resting):
        client, address = event.clients[name], mails[name]["Reply-To"]
        (standings,) = answer(post, client, address, "Standings")
        assert f"1. {resting}" in text_of(standings)
        for word, status in (("no", "playing"), ("yes", "withdrawn")):
            (question,) = answer(post, client, address, "withdraw")
            assert event.standings[name]["status"] == "playing"
            answer(post, client, question["Reply-To"], word)
            (late,) = answer(post, client, question["Reply-To"], "yes")
            assert "question is closed" in text_of(late)
            assert event.standings[name]["status"] == status
    (refusal,) = answer(post, client, address, "a1-b1")
    assert "Nothing was done" in text_of(refusal)
