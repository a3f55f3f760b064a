import io
import sys
from email.message import EmailMessage

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from hypothesis import given, settings
from hypothesis import strategies as st

from games.notifications.inbound.incoming import MAX_BYTES, Incoming
from games.play.mail_commands import grammar, moving, registry
from games.play.mail_commands.replies import Outcome, receive
from games.play.models import Seat
from games.play.notices import reply_tokens
from games.players.models import Player
from tests.support import mail_programs
from tests.support.mail_programs import reply, send
from tests.support.mail_reading import MIDDLE_GAME, text_of


@pytest.fixture
def game(begin, play):
    path = begin(position=MIDDLE_GAME)
    play(path, "i1-i2", "e5-f6", "i7-i8")
    return path


@pytest.fixture
def turn_mail(game, post, ada):
    post.wait(minutes=1)
    return post.one(ada)


@pytest.fixture
def played(game, ada):
    return lambda: ada.get(game)["moves"][3:]


@pytest.mark.parametrize("program", mail_programs.ALL)
def test_a_reply_plays_its_own_move_and_never_a_quoted_one(program, turn_mail, played, post, ada):
    assert send(program("Hmm", turn_mail)) is Outcome.ANSWERED
    assert "There is no move in what you wrote" in text_of(post.one(ada))
    assert send(program("H3–g3 x a1 thanks!", turn_mail)) is Outcome.PLAYED
    assert played() == ["h3-g3xa1"]
    assert post.take(ada) == []


def test_the_address_is_short_and_survives_a_change_of_case(turn_mail, played):
    assert len(reply_tokens.reply_address(Seat(pk=2**40, game_id="k3Xb9Qw2", player_id=1), 40_000)) <= 64
    send(reply(turn_mail, "i2-i3", To=turn_mail["Reply-To"].upper(), From="ADA@Example.ORG"))
    assert played() == ["i2-i3"]


def test_a_mail_delivered_twice_plays_once(turn_mail, game, play, played, post, ada):
    message = reply(turn_mail, "i2-i1")
    assert [send(message), send(message)] == [Outcome.PLAYED] * 2
    play(game, "f6-e5", "i8-i9")
    assert send(message) is Outcome.PLAYED
    assert played() == ["i2-i1", "f6-e5", "i8-i9"]
    assert post.take(ada) == []


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("i2-i5", "i5 is not adjacent to i2"),
        ("h3-g3", "h3-g3 makes a Triad: capture one of"),
        ("i2-i3 or i2-i1", "Your reply names i2-i3 and i2-i1: send one move."),
        ("i2-j3", "There is no hole 'j3'"),
    ],
)
def test_a_refused_move_is_answered_once_with_the_choices(words, why, turn_mail, game, played, post, ada):
    message = reply(turn_mail, words)
    send(message)
    message["Received"] = "by another way"
    send(message)
    answer = post.one(ada)
    assert why in text_of(answer)
    assert all(move in text_of(answer) for move in ada.get(game)["legal_moves"])
    assert (answer["In-Reply-To"], answer["Auto-Submitted"]) == (message["Message-ID"], "auto-replied")
    assert answer["References"].startswith(turn_mail["References"])
    assert played() == []
    send(mail_programs.outlook("i2-i3", answer))
    assert played() == ["i2-i3"]


def test_an_answer_comes_whatever_the_settings(turn_mail, game, post, ada):
    ada.patch("/me/notifications", {"mail": False, "quiet_from": "09:00", "quiet_until": "10:00"})
    ada.post(f"{game}/mute")
    send(reply(turn_mail, "i2-i5"))
    assert post.tags(ada) == ["Move not played"]


def test_a_reply_to_an_old_turn_does_not_play_into_a_new_one(turn_mail, game, play, played, post, ada):
    play(game, "i2-i3")
    send(reply(turn_mail, "i3-i2"))
    text = text_of(post.one(ada))
    assert "i3-i2 came too late: you had already played i2-i3 in that turn. It is the turn of ben" in text
    play(game, "f6-e5", "i8-i9")
    send(reply(turn_mail, "i3-i2"))
    answer = post.one(ada)
    assert "Your choices" in text_of(answer)
    assert len(played()) == 3
    send(reply(answer, "i3-i2"))
    assert played()[3:] == ["i3-i2"]


def test_a_reply_after_a_timeout_or_the_end_says_so(turn_mail, game, post, ada, ben):
    post.wait(days=3)
    post.take()
    send(reply(turn_mail, "i2-i3"))
    assert "your time had run out" in text_of(post.one(ada))
    ben.post(f"{game}/resign")
    post.take()
    send(reply(turn_mail, "i2-i3"))
    assert "The game is finished." in text_of(post.one(ada))


@pytest.mark.parametrize(
    "sender", ["ben@example.org", '"ada@example.org" <eve@example.org>', "a@b.c, ada@example.org"]
)
def test_another_sender_plays_nothing_and_only_the_player_is_told(sender, turn_mail, played, post):
    assert send(reply(turn_mail, "i2-i3", From=sender)) is Outcome.WRONG_SENDER
    (told,) = post.take()
    assert (told["To"], played()) == ("ada@example.org", [])
    assert "moves count only from ada@example.org" in text_of(told)


def test_an_altered_token_plays_nothing(turn_mail, played, post):
    seat, ply, proof = turn_mail["Reply-To"].split("-")
    for address in (f"{seat}-4-{proof}", f"{seat}-{ply}-{'a' * 16}@example.org", "play@example.org"):
        assert send(reply(turn_mail, "i2-i3", To=address)) is Outcome.NO_SUCH_ADDRESS
    assert (played(), post.take()) == ([], [])


def test_a_machine_plays_nothing_and_gets_no_answer(turn_mail, played, post):
    for headers in (
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
        {"Subject": "Automatic reply: your turn"},
        {"Subject": "Réponse automatique : your turn"},
        {"From": "MAILER-DAEMON@example.org"},
    ):
        assert send(reply(turn_mail, "i2-i3", **headers)) is Outcome.IGNORED, headers
    assert (played(), post.take()) == ([], [])
    assert send(reply(turn_mail, "i2-i3", Auto_Submitted="no")) is Outcome.PLAYED


def test_a_responder_that_does_not_own_up_is_not_answered_for_ever(turn_mail, post, ada, monkeypatch):
    monkeypatch.setattr(registry, "MOST_ANSWERS_A_DAY", 3)
    for _ in range(5):
        send(reply(turn_mail, "I am away"))
    assert len(post.take(ada)) == 3


def test_a_correction_and_words_sent_along_are_found_in_every_layout(turn_mail):
    def read(program, *lines):
        gap = "<br>" if "html" in program.__name__ or "picture" in program.__name__ else "\n"
        found = Incoming(program(gap.join(lines), turn_mail).as_bytes()).written()
        return grammar.read(found.words, signature=found.signature)

    for program in mail_programs.ALL:
        corrected = read(program, "i2-i3", "no, sorry, i2-i1")
        assert (corrected.move, corrected.hint) == (None, "no, sorry, i2-i1"), program
        played = read(program, "Hi all,", "i2-i3", "I am ill, please wait")
        assert (str(played.move), played.remark) == ("i2-i3", "I am ill, please wait"), program


def test_a_tagged_address_answers_from_the_plain_one(begin, post, ada):
    Player.objects.filter(pk=ada.player.pk).update(email="ada+triapon@example.org")
    game = begin()
    post.wait(minutes=1)
    (mail,) = post.take()
    for sender in ("adam@example.org", "ada@example.com", "triapon@example.org", "eve+ada@example.org"):
        assert send(reply(mail, "e3", From=sender)) is Outcome.WRONG_SENDER
    assert send(reply(mail, "e3", From="ada@example.org")) is Outcome.PLAYED
    assert ada.get(game)["moves"] == ["e3"]


def test_a_reply_that_cannot_be_opened_is_told_the_cause(turn_mail, played, post, ada):
    pgp = "-----BEGIN PGP MESSAGE-----\n\nhQEM+a1/e3\n-----END PGP MESSAGE-----\n"
    parts = "--b\nContent-Type: application/pgp-encrypted\n\nVersion: 1\n--b\nContent-Type: {}\n\n{}--b--\n"
    for kind, body, cause in (
        ("multipart/encrypted; boundary=b", parts.format("application/octet-stream", pgp), "is encrypted"),
        ("text/plain", pgp, "is encrypted"),
        ("application/pkcs7-mime; smime-type=enveloped-data", "MIAG", "is encrypted"),
        ("application/x-pkcs7-mime; smime-type=signed-data", "MIAG", "S/MIME signature"),
        ("application/ms-tnef", "eJ8+", "winmail.dat"),
        ("image/jpeg", "/9j/", "only attachments"),
    ):
        head = reply(turn_mail, "-").as_bytes().partition(b"Content-Type")[0]
        assert receive(head + f"Content-Type: {kind}\n\n{body}".encode()) is Outcome.ANSWERED
        text = text_of(post.one(ada))
        assert cause in text
        assert "There is no move" not in text
    signed = (
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\ni2-i3\n-----BEGIN PGP SIGNATURE-----\n\niQ+a1/"
    )
    send(reply(turn_mail, signed))
    assert played() == ["i2-i3"]


def test_only_a_trusted_server_s_dmarc_failure_refuses(pipe, turn_mail, played, post, ada, settings):
    def status(*results):
        fields = "".join(f"Authentication-Results: {each}\n" for each in results)
        return pipe(fields.encode() + reply(turn_mail, "board").as_bytes())[0]

    failure = "mx.example.org; spf=pass;\n dmarc=fail (p=none) header.from=example.org"
    assert status(failure) == 0
    settings.TRUSTED_MAIL_SERVER = "mx2.example.org, MX.example.org"
    assert status() == status("mx.example.org; dmarc=pass") == status("mx.example.org; dmarc=none") == 0
    assert status("mx.example.org.example.net; dmarc=fail") == 0
    assert status('mx.example.org; dmarc=pass (was; (a) dmarc=fail) reason="; dmarc=fail"') == 0
    post.take()
    assert status(failure, "mx.example.org; dmarc=pass") == status("mx.example.org; dkim=none", failure) == 77
    assert status('(ours) "mx.example.org" 1; DMARC = FAIL') == 77
    post.take()
    assert (
        send(reply(turn_mail, "i2-i3", Authentication_Results="mx.example.org; dmarc=fail")) is Outcome.FORGED
    )
    assert "failed the check of its sender" in text_of(post.one(ada))
    assert played() == []


def report(message_id, status):
    return (
        "From: Mail Delivery System <MAILER-DAEMON@example.net>\nTo: triapon@example.org\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nIt could not be delivered.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; example.net\n\nFinal-Recipient: rfc822; ada@example.org\nAction: failed\n"
        f"Status: {status}\nDiagnostic-Code: smtp; 550 {status} Not here\n\n"
        f"--b\nContent-Type: message/rfc822\n\nMessage-ID: {message_id}\n\ni2-i3\n--b--\n"
    ).encode()


def test_only_a_final_bounce_of_a_mail_of_ours_suspends(turn_mail, played, post, ada):
    ours = turn_mail["Message-ID"]
    guessed = f"{ours.partition('-')[0]}-{'0' * 20}@example.org>"
    for message_id, status in ((guessed, "5.1.1"), (ours, "4.4.1"), (ours, "5.7.1")):
        assert receive(report(message_id, status)) is Outcome.IGNORED
    assert ada.get("/me/notifications")["suspended"] is None
    receive(report(ours, "5.1.1"))
    assert ada.get("/me/notifications")["suspended"] == "550 5.1.1 Not here"
    assert (played(), post.take()) == ([], [])


def test_a_mail_that_would_be_slow_to_parse_is_refused(turn_mail, played):
    head = reply(turn_mail, "-").as_bytes().partition(b"Content-Type")[0]
    opening = 'Content-Type: multipart/mixed; boundary="b{0}"\n\n--b{0}\n'.format
    for body in ("".join(map(opening, range(11))), opening(0) + "\n--b0\n" * 2000, "\n" * 60_000):
        assert receive(head + body.encode() + b"\ni2-i3\n") is Outcome.UNREADABLE
    assert played() == []


def test_no_damage_to_a_mail_crashes_the_reader(turn_mail, played):
    raws = [
        program("Hmm", turn_mail).as_bytes() for program in (mail_programs.gmail, mail_programs.apple_mail)
    ]
    junk = st.binary(max_size=8) | st.sampled_from(
        [b"\n", b"\n\n", b"=?x?q?", b"(((", b"\0", b"*0*=", b"\xff"]
    )

    @settings(max_examples=150)
    @given(st.sampled_from(raws), st.lists(st.tuples(st.integers(0, 700), junk), max_size=6))
    def damage(raw, cuts):
        for at, piece in cuts:
            raw = raw[:at] + piece + raw[at + 1 :]
        assert receive(raw) is not Outcome.PLAYED

    damage()
    assert played() == []


@pytest.fixture
def pipe(monkeypatch):
    """Runs `triapon inbound`, and gives its exit status and how much it read."""

    def run(message, *arguments):
        raw = message.as_bytes(unixfrom=False) if isinstance(message, EmailMessage) else message
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream := io.BytesIO(raw)))
        try:
            call_command("inbound", *arguments)
        except CommandError as error:
            return error.returncode, stream.tell()
        return 0, stream.tell()

    return run


def test_the_pipe_s_exit_statuses(pipe, turn_mail, played, monkeypatch):
    def no_database(**arguments):
        raise OperationalError

    assert pipe(b"")[0] == pipe(reply(turn_mail, "i2-i3", To="play@example.org"))[0] == 67
    assert pipe(reply(turn_mail, "i2-i3", From="eve@example.org"))[0] == 77
    assert pipe(reply(turn_mail, "i2-i5"))[0] == pipe(reply(turn_mail, "-", Precedence="junk"))[0] == 0
    with monkeypatch.context() as patch:
        patch.setattr(moving, "submit_move", no_database)
        assert pipe(reply(turn_mail, "i2-i3"))[0] == 75
    assert played() == []
    envelope = b"From ada@example.org Mon Jan  4 09:31:00 2027\n"
    hidden = envelope + reply(turn_mail, "i2-i3", To="friends@example.org").as_bytes()
    assert pipe(hidden, "--recipient", turn_mail["Reply-To"])[0] == 0
    assert played() == ["i2-i3"]


def test_an_oversized_mail_is_refused_unread_and_the_player_told(pipe, turn_mail, played, post, ada):
    raw = reply(turn_mail, "i2-i3").as_bytes() + b"\n" * 3 * MAX_BYTES
    assert pipe(raw) == (65, MAX_BYTES + 1)
    assert played() == []
    assert "larger than 2 MB" in text_of(post.one(ada))
