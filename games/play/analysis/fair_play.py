"""Keeps the site's own search from advising a player in their running rated games."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from django.db.models import QuerySet

from games.engine import HOLES, SYMMETRIES, Position
from games.play.models import Game, Seat
from games.players.models import Player
from games.service.problems import Forbidden
from games.text.refusals import advice as refusals

# Two positions are alike if they are about a round apart: so many marbles moved, so many more or fewer.
MOST_MOVED = 3
MOST_EXTRA = 4
# With fewer marbles in common, only the very same position counts.
LEAST_SHARED = 5
LEAST_SHARED_WHILE_PLACING = 6
OPENING_MARBLES = 9


def may_advise(position: Position, player: Player | None) -> bool:
    return player is None or not _any_alike([position], _running([player]))


def check_hint(position: Position, player: Player) -> None:
    """Raises Forbidden."""
    if not may_advise(position, player):
        raise Forbidden(refusals.HINT_IN_RATED_GAME)


def check_seat(game: Game, seats: Sequence[Seat], player: Player) -> None:
    """Whether `player` may sit down in a game that has not begun. Raises Forbidden."""
    may_have_bot = (
        any(seat.bot_level for seat in seats) or game.fill_at or game.on_leave == Game.OnLeave.CARETAKER
    )
    if may_have_bot and _any_alike(_given_start(game), _running([player])):
        raise Forbidden(refusals.BOT_IN_RATED_POSITION)


def check_review(game: Game, player: Player | None) -> None:
    """Raises Forbidden."""
    if player is None or game.rated or game.ended_at is None:
        return
    # A game that was over before a rated one began is no copy of it.
    if running := list(_running([player]).filter(started_at__lte=game.ended_at)):
        replay = game.replay()
        reached = [*(before.position for before, _ in replay.line), replay.history.position]
        if _any_alike([*_given_start(game), *filter(_is_past_opening, reached)], running):
            raise Forbidden(refusals.REVIEW_OF_RATED_POSITION)


def would_advise(position: Position, players: Iterable[Player]) -> bool:
    """Whether a bot's move in `position`, however play got there, would be a hint for one of `players`."""
    return _is_past_opening(position) and _any_alike([position], _running(players))


def _running(players: Iterable[Player]) -> QuerySet[Game, str]:
    games = Game.objects.filter(seats__player__in=players, status=Game.Status.ACTIVE, rated=True)
    return games.values_list("position", flat=True)


def _given_start(game: Game) -> list[Position]:
    start = Position.from_text(game.start)
    return [start] if any(start.marbles) and not game.is_quick else []


def _is_past_opening(position: Position) -> bool:
    return not position.is_placing or sum(map(len, position.marbles)) >= OPENING_MARBLES


def _bits(marbles: Iterable[Iterable[int]]) -> int:
    return sum(1 << colour * len(HOLES) + hole for colour, holes in enumerate(marbles) for hole in holes)


def _any_alike(positions: Sequence[Position], running: Iterable[str]) -> bool:
    """Only marbles count, mirrored and recoloured in every way. The rest can be changed at little cost."""
    games = [Position.from_text(text) for text in running] if positions else []
    if not games:
        return False
    disguises = {
        _bits(marbles)
        for position in positions
        for symmetry in SYMMETRIES
        for marbles in permutations(position.mapped(symmetry).marbles)
    }
    boards = {(_bits(game.marbles), game.is_placing) for game in games}
    return any(_is_alike(one, board, is_placing) for board, is_placing in boards for one in disguises)


def _is_alike(one: int, other: int, is_placing: bool) -> bool:
    shared = (one & other).bit_count()
    if shared < (LEAST_SHARED_WHILE_PLACING if is_placing else LEAST_SHARED):
        return one == other
    fewer, more = sorted((one.bit_count(), other.bit_count()))
    # The fewer marbles there are, the more games resemble each other by chance.
    may_move, may_add = (shared // 8, MOST_EXTRA) if is_placing else ((shared - 1) // 3, shared // 4)
    return fewer - shared <= min(may_move, MOST_MOVED) and more - fewer <= min(may_add, MOST_EXTRA)
