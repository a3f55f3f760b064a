"""Runs inside the site: makes its data, and times what has no route."""

import statistics
import time
import timeit
from datetime import timedelta

import psutil
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import connection, models, transaction
from django.utils import timezone

from benchmarks.search.engines import peak_megabytes
from games.notifications.delivery import dispatch, sending
from games.notifications.models import Notice
from games.play.clocks import deadlines
from games.play.game import moves
from games.play.lobby import creation, seating
from games.play.lobby.options import Options
from games.play.models import Game, Move, Seat
from games.play.notices import reminders
from games.players.accounts import create_account, set_password
from games.players.models import Player, Standing
from games.players.tokens import issue_token
from games.service.models import Heartbeat
from tests.support.vectors import vectors
from triapon_site import database, sweep

PLIES = 20
GAMES_A_PLAYER = 10


def people(count: int, prefix: str = "p") -> list[tuple[str, str]]:
    """Names and tokens of new players, who get mail."""
    made = [
        create_account(username=f"{prefix}{n}", password=None, email=f"{prefix}{n}@example.org")
        for n in range(count)
    ]
    Player.objects.filter(pk__in=[player.pk for player in made]).update(email_verified=True)
    return [(player.username, issue_token(player=player)[1]) for player in made]


def copy_rows(model: type[models.Model], where: str, count: int, **changes: str) -> None:
    """Insert `count` copies of some rows, numbered `n` from 1, with `changes` given in SQL."""
    fields = [f.column for f in model._meta.concrete_fields if f.column in changes or not f.primary_key]
    columns = ", ".join(f'"{column}"' for column in fields)
    values = ", ".join(changes.get(column, f't."{column}"') for column in fields)
    table = model._meta.db_table
    source = f"generate_series(1, {count}) n, {table} t"
    with transaction.atomic(), connection.cursor() as cursor:
        database.lift_limits()
        cursor.execute(f"INSERT INTO {table} ({columns}) SELECT {values} FROM {source} WHERE {where}")


def _model_game(names: list[str]) -> tuple[Game, list[Player]]:
    """A real game of 20 moves, in which the last of the three is to move."""
    trio = [Player.objects.get(username=name) for name in names]
    game = creation.create_game(
        creator=trio[0], seats=[player.username for player in trio], options=Options()
    ).game
    for player in trio[1:]:
        seating.join(game_id=game.pk, player=player)
    for ply, text in enumerate(vectors("games")[0]["moves"][:PLIES]):
        moves.submit_move(game_id=game.pk, player=trio[ply % 3], text=text)
    Game.objects.update(remind_at=timezone.now() + timedelta(days=1))
    return game, trio


def busy_players(count: int, games: int, password: str) -> list[tuple[str, str]]:
    """For each new player a token, and one of the `games` games that wait on them."""
    found = []
    for number in range(count):
        names, tokens = zip(*people(3, f"busy{number}-"), strict=True)
        game, trio = _model_game(list(names))
        set_password(player=trio[2], password=password)
        game_id = f"'{number}x' || lpad(n::text, 6, '0')"
        copy_rows(Game, f"t.id = '{game.pk}'", games - 1, id=game_id)
        for model in (Seat, Move):
            copy_rows(model, f"t.game_id = '{game.pk}'", games - 1, game_id=game_id)
        found.append((tokens[2], game.pk))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return found


def password_seconds(password: str) -> float:
    return statistics.median(timeit.repeat(lambda: make_password(password), number=1, repeat=5))


def crowd(games: int) -> None:
    """Copies of one game: half running, a fiftieth in the lobby, the rest finished."""
    game, trio = _model_game([name for name, _ in people(3, "model")])
    Standing.objects.create(player=trio[0], rated_games=5, score=0)
    players, first = 3 * games // GAMES_A_PLAYER, 1_000_000

    def sitter(index: str) -> str:
        return f"{first} + 1 + (3 * n + {index}) % {players}"

    def running(value: str) -> str:
        return f"CASE WHEN n % 2 = 0 THEN {value} END"

    game_id, lag = "substr(md5(n::text), 1, 3) || lpad(to_hex(n), 5, '0')", "n * interval '1 second'"
    copy_rows(
        Player,
        f"t.id = {trio[0].pk}",
        players,
        id=f"{first} + n",
        username="'crowd' || n",
        email="n || '@example.org'",
    )
    copy_rows(
        Standing, f"t.player_id = {trio[0].pk}", players, player_id=f"{first} + n", score="random() * 2000"
    )
    copy_rows(
        Game,
        f"t.id = '{game.pk}'",
        games,
        id=game_id,
        creator_id=sitter("0"),
        created_at=f"t.created_at - {lag}",
        status="CASE WHEN n % 2 = 0 THEN 'active' WHEN n % 50 = 1 THEN 'waiting' ELSE 'finished' END",
        reason="'win'",
        ranks="'123'",
        is_listed="n % 50 = 1",
        to_move_id=running(sitter("2")),
        deadline=running(f"t.deadline + {lag}"),
        remind_at=running(f"t.remind_at + {lag}"),
    )
    copy_rows(Seat, f"t.game_id = '{game.pk}'", games, game_id=game_id, player_id=sitter("t.index"))
    copy_rows(Move, f"t.game_id = '{game.pk}'", games, game_id=game_id)
    last = f"t.id = {Notice.objects.latest('pk').pk}"
    copy_rows(Notice, last, games, topic=game_id, player_id=sitter("2"), is_new="false", in_inbox="true")
    Notice.objects.filter(is_new=True).delete()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def idle_sweep_seconds(count: int) -> float:
    # No sweep has run while the site was filled, which would count as an outage.
    Heartbeat.objects.update(alive_at=timezone.now(), was_interrupted=False)
    times = []
    for _ in range(count):
        start = time.perf_counter()
        sweep.run()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def turn_mail_seconds(count: int) -> float:
    """A worker's time for one turn: planning its reminders, fanning it out, and writing its mail."""
    games, earlier = (
        list(Game.objects.filter(status="active", ply=PLIES)[:count]),
        timezone.now() - timedelta(hours=1),
    )
    Notice.objects.filter(is_new=True).delete()
    data = {"ply": PLIES, "clock": 86400}
    turns = (
        Notice(player=game.to_move, kind="turn", topic=game.pk, data=data, created_at=earlier)
        for game in games
    )
    Notice.objects.bulk_create(turns)
    Game.objects.filter(pk__in=[game.pk for game in games]).update(remind_at=timezone.now())
    Heartbeat.objects.update(alive_at=None)
    start = time.perf_counter()
    reminders.post_due()
    dispatch.dispatch_all()
    sending.send_due()
    seconds = time.perf_counter() - start
    assert len(list(settings.MAIL_DIR.iterdir())) >= count
    return seconds / count


def outage_seconds(count: int) -> float:
    """The time to restart one clock, in an outage that began before only the `count` latest deadlines."""
    running = Game.objects.filter(deadline__isnull=False)
    since = running.order_by("-deadline").values_list("deadline", flat=True)[count]
    assert since is not None
    began, start = timezone.now(), time.perf_counter()
    deadlines.give_time_back(since)
    seconds = time.perf_counter() - start
    assert running.filter(turn_started_at__gte=began).count() == count
    return seconds / count


def time_out(count: int) -> dict[str, float]:
    """Let `count` running games fall due at one moment, and sweep them twice."""
    due = Game.objects.filter(status="active", ply=PLIES).order_by("pk").values("pk")[:count]
    Game.objects.filter(pk__in=due).update(deadline=timezone.now())
    Heartbeat.objects.update(web_at=None)
    timeouts = Move.objects.filter(source=Move.Source.CLOCK)
    before, start = timeouts.count(), time.perf_counter()
    deadlines.time_out_overdue()
    seconds = time.perf_counter() - start
    deadlines.time_out_overdue()
    # Not `ru_maxrss`, which starts at the parent's peak.
    peak = peak_megabytes(psutil.Process())
    return {"seconds": seconds, "handled": timeouts.count() - before, "megabytes": peak}
