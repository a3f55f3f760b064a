"""Games for players who have agreed to be seated by somebody else. They count against nobody's limits."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.notifications import outbox
from games.notifications.models import Notice, Reason
from games.play.events import EventType
from games.play.game import turns
from games.play.game.locked_game import LockedGame
from games.play.lobby import seating
from games.play.lobby.options import Options
from games.play.models import Game, Move, Seat
from games.players.models import Player

# A number is the level of a bot.
Sitter = Player | int


@transaction.atomic
def start_games(
    tables: Sequence[Sequence[Sitter]], options: Options, *, allows_vacations: bool, untold: Collection[int]
) -> list[Game]:
    """Each table is red, yellow and blue, with at least one player. It takes a fixed number of queries.

    The caller mails each player all their games at once. Only the ids in `untold` get turn mails.
    """
    # Nobody else can see these rows yet, so they need no lock.
    begun = [_begin(table, options, allows_vacations) for table in tables]
    games = Game.objects.bulk_create(locked.game for locked in begun)
    Seat.objects.bulk_create(seat for locked in begun for seat in locked.seats)
    Move.objects.bulk_create(move for locked in begun for move in locked.played)
    outbox.post([_first_turn(game, untold) for game in games if game.to_move_id])
    return games


def _begin(table: Sequence[Sitter], options: Options, allows_vacations: bool) -> LockedGame:
    game = Game(
        **options.columns() | {"on_leave": Game.OnLeave.CARETAKER},
        creator=next(sitter for sitter in table if isinstance(sitter, Player)),
        is_arranged=True,
        allows_vacations=allows_vacations,
        status=Game.Status.ACTIVE,
        started_at=timezone.now(),
        version=1,
    )
    locked = LockedGame(game, [_seat(game, index, sitter) for index, sitter in enumerate(table)])
    turns.start_next_turn(locked)
    return locked


def _seat(game: Game, index: int, sitter: Sitter) -> Seat:
    clock = timedelta(seconds=game.clock_seconds)
    seat = Seat(game=game, index=index, status=Seat.Status.PLAYING, time_left=clock)
    if isinstance(sitter, Player):
        seat.player, seat.time_zone = sitter, sitter.time_zone
        seating.note_rating(seat)
    else:
        seat.bot_level = sitter
    return seat


def _first_turn(game: Game, untold: Collection[int]) -> Notice:
    data = {"ply": game.ply, "clock": game.clock_seconds}
    notice = Notice(player=game.to_move, kind=EventType.TURN.value, topic=game.pk, data=data)
    if game.to_move_id not in untold:
        notice.no_mail = Reason.REPLACED
    return notice
