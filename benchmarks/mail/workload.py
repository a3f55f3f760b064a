"""Games in the middle of play, and the things that are timed. Each returns how many it has done."""

import random
from collections.abc import Callable

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.mail import get_connection, send_mail
from django.core.management import call_command
from django.test import RequestFactory

from games.drawing.named import named_board_png
from games.engine import Move, Position, play_unchecked
from games.engine.moves import generate
from games.notifications.delivery import dispatch, sending
from games.notifications.models import Delivery, Notice
from games.play.models import Game
from games.play.moves import submit_move
from games.players.accounts import create_account
from games.players.tokens import issue_token
from games.service import queueing
from tests.support.clients import Client

GAMES = 12


def is_server_up() -> bool:
    return bool(get_connection(fail_silently=True).open())


def _new_player(name: str) -> Client:
    player = create_account(username=name, password="a long pass phrase", email=f"{name}@example.org")
    player.email_verified = True
    player.save()
    return Client(player)


class Workload:
    LABELS = {
        "plain": "A plain one-line Django mail",
        "read": "A game read through the API",
        "burst": "A turn mail in a burst",
        "alone": "A turn mail alone",
        "picture": "Its picture",
    }

    def __init__(self) -> None:
        settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
        settings.ALLOWED_HOSTS.append("testserver")
        call_command("migrate", verbosity=0)
        # This process is the worker.
        queueing.publish = lambda *arguments: None
        self._rng, self._site, self._games, self._turns = random.Random(1), WSGIHandler(), [], []
        for number in range(GAMES):
            table = [_new_player(f"{name}{number}") for name in ("ada", "ben", "cleo")]
            options = {"seats": [each.name for each in table], "position": str(self._middle_game())}
            game = table[0].post("/games", options, expect=201)["id"]
            for each in table[1:]:
                each.post(f"/games/{game}/join")
            self._games.append((game, issue_token(player=table[0].player)[1]))
        for _ in range(3):
            self._move()

    def _random_move(self, position: Position) -> Move:
        return self._rng.choice(sorted(generate(position), key=str))

    def _middle_game(self) -> Position:
        position = Position.start()
        while position.is_placing:
            position = play_unchecked(position, self._random_move(position))
        return position

    def measures(self) -> dict[str, tuple[Callable[[], None], Callable[[], int]]]:
        """By name, what prepares a measure, and what is timed."""
        return {
            "plain": (lambda: None, self._plain),
            "read": (lambda: None, self._read),
            "burst": (self._release_all, self._burst),
            "picture": (lambda: None, self._pictures),
            "alone": (self._release_none, self._alone),
        }

    def _move(self) -> None:
        """One move in each game. Only the notices of the turns that follow are left."""
        Notice.objects.filter(is_new=True).delete()
        self._positions = []
        for game in Game.objects.select_related("to_move").order_by("created_at"):
            self._positions.append(position := Position.from_text(game.position))
            submit_move(game_id=game.pk, player=game.to_move, text=str(self._random_move(position)))
        Notice.objects.filter(is_new=True).exclude(kind="turn").delete()

    def _release_all(self) -> None:
        self._move()
        self._turns = list(Notice.objects.filter(is_new=True).values_list("pk", flat=True))
        assert len(self._turns) == GAMES

    def _release_none(self) -> None:
        self._release_all()
        Notice.objects.filter(is_new=True).update(is_new=False)

    def _plain(self) -> int:
        return sum(
            send_mail("Your turn", "It is your turn.", None, ["ada@example.org"]) for _ in range(GAMES)
        )

    def _read(self) -> int:
        def check(status: str, headers: object) -> None:
            assert status == "200 OK", status

        for game, token in self._games:
            request = {"PATH_INFO": f"/api/v1/games/{game}", "HTTP_AUTHORIZATION": f"Bearer {token}"}
            self._site(RequestFactory()._base_environ(**request), check).close()
        return GAMES

    def _pictures(self) -> int:
        return len([named_board_png(position) for position in self._positions])

    def _burst(self) -> int:
        dispatch.dispatch_all()
        sending.send_due()
        return self._count_sent()

    def _alone(self) -> int:
        """Each has a round of the worker and a connection to itself."""
        for pk in self._turns:
            Notice.objects.filter(pk=pk).update(is_new=True)
            dispatch.dispatch_all()
            sending.send_due()
        return self._count_sent()

    def _count_sent(self) -> int:
        assert Delivery.objects.filter(notice__in=self._turns, state=Delivery.State.SENT).count() == GAMES
        return GAMES
