import email
import email.policy
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.utils import timezone

from games.notifications.delivery import dispatch
from games.notifications.models import Delivery, Notice
from games.play.notices import reminders
from tests.support.mail_reading import START
from tests.support.servers import Smtp


class Post:
    """The clock, the worker and the mail that it sends."""

    def __init__(self, worker, traveller):
        self.worker, self.traveller = worker, traveller
        self.smtp = None

    def wait(self, **length):
        """Let time pass, and sweep. Bots do not move."""
        self.worker.run("default")
        self.until(timezone.now() + timedelta(**length))

    def until(self, moment):
        self.traveller.move_to(moment)
        self.worker.sweep("default")

    def take(self, client=None):
        """The mails since the last call, to anyone or to one player."""
        self.worker.run("default")
        if self.smtp:
            found, self.smtp.messages[:] = list(self.smtp.messages), []
        else:
            raws, mail.outbox[:] = [each.message().as_bytes() for each in mail.outbox], []
            found = [email.message_from_bytes(raw, policy=email.policy.default) for raw in raws]
        return [each for each in found if client is None or each["To"] == client.player.email]

    def tags(self, client=None):
        """What stands in brackets in their subjects."""
        return sorted(each["Subject"][1:].partition("]")[0] for each in self.take(client))

    def one(self, client):
        (found,) = self.take(client)
        return found


@pytest.fixture
def post(worker, settings):
    settings.REPLY_ADDRESS = "play@example.org"
    with time_machine.travel(START, tick=False) as traveller:
        yield Post(worker, traveller)


@pytest.fixture
def smtp(post, settings):
    """From here on, mail goes through a real server."""
    with Smtp() as post.smtp:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", post.smtp.port
        yield post.smtp


@pytest.fixture
def begin(post, ada, ben, cleo):
    """Starts a game of ada, ben and cleo, and gives its path. Only ada's turn mail is still to come."""

    def start(**terms):
        path = f"/games/{ada.post('/games', {'seats': ['ada', 'ben', 'cleo'], **terms}, expect=201)['id']}"
        for guest in (ben, cleo):
            guest.post(f"{path}/join")
        # What a sweep would do, without the cost of mail that few tests read.
        Notice.objects.filter(kind="challenge").delete()
        reminders.post_due()
        dispatch.dispatch_all()
        Delivery.objects.filter(notice__kind="started").delete()
        post.worker.lose_everything()
        return path

    return start


@pytest.fixture
def play(ada, ben, cleo):
    """Plays moves for whoever is to move."""

    def moves(path, *texts):
        for text in texts:
            mover = {"r": ada, "y": ben, "b": cleo}[ada.get(path)["turn"]]
            mover.post(f"{path}/moves", {"move": text}, expect=201)

    return moves
