import pytest
from django.core.mail import EmailMessage

from games.notifications.channels import ChannelDown, Refused, mail
from games.notifications.mail import connections
from tests.support.servers import Smtp


class Counting(Smtp):
    """Notes each mail's session, and ends a session after `most` mails."""

    def __init__(self):
        super().__init__()
        self.sessions, self.quits, self.most, self.ending = [], 0, 100, None

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self.sessions.count(session) >= self.most:
            if not self.ending:
                server.transport.close()
            return self.ending or "421 Gone"
        envelope.mail_from = address
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.sessions.append(session)
        return await super().handle_DATA(server, session, envelope)

    async def handle_QUIT(self, server, session, envelope):
        self.quits += 1
        return "221 Bye"


@pytest.fixture
def server(settings):
    with Counting() as started:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", started.port
        yield started


def send(*names):
    for name in names:
        mail.send(EmailMessage("Hello", "Hello", to=[f"{name}@example.org"]))


def test_mails_share_a_connection_which_is_closed_after_the_last(server):
    with connections.kept_open():
        send("ada", "ben", "cleo")
        assert server.quits == 0
    assert (len(set(server.sessions)), server.quits) == (1, 1)
    send("dan")
    assert (len(set(server.sessions)), server.quits) == (2, 2)


@pytest.mark.parametrize("ending", [None, "421 4.7.0 Too many messages", "452 Too many in this session"])
def test_a_session_that_the_server_ends_costs_no_mail_and_doubles_none(server, ending):
    server.most, server.ending = 2, ending
    with connections.kept_open():
        send(*"abcde")
    assert [each["To"][0] for each in server.messages] == list("abcde")
    assert len(set(server.sessions)) == 3


def test_a_refusal_is_for_its_mail_alone_and_a_server_that_is_gone_is_down(server):
    server.refuse = lambda address: "550 5.1.1 No such user" if address.startswith("ben") else None
    with connections.kept_open():
        send("ada")
        with pytest.raises(Refused):
            send("ben")
        send("cleo")
        server.most, server.ending = 0, "421 Going down"
        with pytest.raises(ChannelDown):
            send("dan")
    assert [each["To"] for each in server.messages] == ["ada@example.org", "cleo@example.org"]
