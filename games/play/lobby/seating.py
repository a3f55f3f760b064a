"""From a waiting game to a running one: joining, declining, bots that fill in, and expiry."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.play.analysis import fair_play
from games.play.events import EventType
from games.play.game import endings, partners, turns
from games.play.game.locked_game import LockedGame, lock_game
from games.play.models import Game, Seat
from games.play.problems import GameNotActive, SeatTaken
from games.play.selectors import no_such_game
from games.players import moderation
from games.players.locks import lock_players
from games.players.models import Block, Player
from games.players.ratings import standing_of
from games.service import sweep
from games.service.problems import Forbidden, Invalid
from games.text import Text
from games.text.refusals import lobby as refusals
from games.text.refusals.games import IS_OVER

MAX_UNFINISHED_GAMES = 1000


def why_unrated(player: Player) -> Text | None:
    if player.is_guest:
        return refusals.RATED_GUEST
    return refusals.RATED_BOT_ACCOUNT(name=player.username) if player.is_bot else None


def why_no_program(player: Player) -> Text | None:
    return None if player.is_bot else refusals.PROGRAMS_ONLY(name=player.username)


def why_excluded(game: Game, player: Player) -> Text | None:
    """Which of an open game's limits `player` does not meet."""
    standing = standing_of(player)
    rating = round(standing.rating)
    if game.min_rating is not None and rating < game.min_rating:
        return refusals.RATING_TOO_LOW(least=game.min_rating, rating=rating)
    if game.max_rating is not None and rating > game.max_rating:
        return refusals.RATING_TOO_HIGH(most=game.max_rating, rating=rating)
    if standing.reliability < game.min_reliability:
        return refusals.UNRELIABLE(least=game.min_reliability, own=standing.reliability)
    return None


def require_room(player: Player) -> None:
    playing = player.seats.filter(
        status=Seat.Status.PLAYING, game__status__in=Game.UNFINISHED, game__is_arranged=False
    )
    if playing.count() >= MAX_UNFINISHED_GAMES:
        raise Invalid(refusals.TOO_MANY_GAMES(most=MAX_UNFINISHED_GAMES))


def lobby_seats(seats: Sequence[Seat]) -> list[Seat]:
    """The open seats that need no invitation."""
    return [seat for seat in seats if seat.status == Seat.Status.OPEN and not seat.is_reserved]


def may_invite(own: Seat, seats: Sequence[Seat]) -> bool:
    """Whoever came from the lobby is not shown the link to a seat that is kept for a friend."""
    return own.was_named or own.is_reserved or not any(seat.is_reserved for seat in seats)


def free_seat(seats: Sequence[Seat], *, is_invited: bool) -> Seat:
    """The seat for whoever comes next. Raises SeatTaken."""
    free = [seat for seat in seats if seat.status == Seat.Status.OPEN]
    if not free:
        raise SeatTaken(refusals.FULL)
    if is_invited:
        return max(free, key=lambda seat: seat.is_reserved)
    if not (free := lobby_seats(seats)):
        raise SeatTaken(refusals.SEAT_RESERVED)
    return free[0]


def note_rating(seat: Seat) -> None:
    seat.rating = round(standing_of(seat.player).rating) if seat.player else None


@transaction.atomic
def join(*, game_id: str, player: Player, invitation: str = "") -> LockedGame:
    """Accept a challenge or take an open seat. An invitation stands in for the game's limits.

    Raises NotFound, Forbidden, GameNotActive, SeatTaken or Invalid.
    """
    lock_players(player)
    with lock_game(game_id) as locked:
        game, seat = locked.game, locked.find_seat(player)
        is_invited = bool(invitation) and constant_time_compare(invitation, game.invitation)
        if not is_invited and (invitation or (game.private and not seat)):
            raise no_such_game()
        if game.is_over:
            raise GameNotActive(IS_OVER[game.status])
        if seat and seat.status != Seat.Status.INVITED:
            return locked
        seat = seat or _open_seat(locked, player, is_invited=is_invited)
        _require_company(locked, player)
        fair_play.check_seat(game, locked.seats, player)
        require_room(player)
        seat.player, seat.status = player, Seat.Status.PLAYING
        note_rating(seat)
        start_if_full(locked, seat)
    return locked


def _open_seat(locked: LockedGame, player: Player, *, is_invited: bool) -> Seat:
    seat = free_seat(locked.seats, is_invited=is_invited)
    if locked.game.for_programs:
        if reason := why_no_program(player):
            raise Forbidden(reason)
    elif locked.game.rated and (reason := why_unrated(player)):
        raise Forbidden(reason)
    if not is_invited and (reason := why_excluded(locked.game, player)):
        raise Forbidden(reason)
    return seat


def _require_company(locked: LockedGame, player: Player) -> None:
    """A block or a closed account clears its games one by one, and may not have reached this one yet."""
    if not all(each.is_active for each in locked.people):
        raise GameNotActive(refusals.SEATED_ACCOUNT_CLOSED)
    if moderation.any_block_among({player, *locked.people}):
        raise Forbidden(refusals.BLOCKED_AT_TABLE)


def withdraw(*, game_id: str, player: Player) -> LockedGame:
    """Decline a challenge, cancel one's own game, or give back an open seat that one took.

    Raises NotFound, Forbidden or GameNotActive.
    """
    with lock_game(game_id) as locked:
        seat = locked.seat_of(player)
        if locked.game.status != Game.Status.WAITING:
            raise GameNotActive(refusals.NOT_WAITING[locked.game.status])
        _stand_up(locked, seat)
    return locked


def _stand_up(locked: LockedGame, seat: Seat) -> None:
    if seat.was_named:
        endings.call_off(locked, seat)
    else:
        seat.player, seat.status, seat.rating = None, Seat.Status.OPEN, None
        start_if_full(locked)


@moderation.on_block
def separate(player: Player, other: Player) -> None:
    """No waiting game keeps both."""
    shared = Game.objects.filter(status=Game.Status.WAITING, seats__player=player).filter(seats__player=other)
    for game_id in list(shared.values_list("pk", flat=True)):
        with lock_game(game_id) as locked:
            _separate(locked, player, other)


def _separate(locked: LockedGame, player: Player, other: Player) -> None:
    own, theirs = locked.find_seat(player), locked.find_seat(other)
    if own and theirs and locked.game.status == Game.Status.WAITING:
        # Giving an open seat back spares the game. Else it looks like any refusal, and hides the block.
        _stand_up(locked, theirs if own.was_named and not theirs.was_named else own)


def fill_with_bots(game_id: str) -> None:
    with lock_game(game_id) as locked:
        game = locked.game
        # As in `_require_company`.
        for block in Block.objects.filter(player__in=locked.people, blocked__in=locked.people):
            _separate(locked, block.player, block.blocked)
        for seat in locked.seats:
            if game.status == Game.Status.WAITING and seat.player and not seat.player.is_active:
                _stand_up(locked, seat)
        if game.fill_at and game.fill_at <= locked.now:
            game.fill_at = None
            for seat in locked.seats:
                if seat.status == Seat.Status.OPEN:
                    seat.status, seat.bot_level = Seat.Status.PLAYING, game.bot_level
            start_if_full(locked)


def expire(game_id: str) -> None:
    with lock_game(game_id) as locked:
        if locked.game.expires_at and locked.game.expires_at <= locked.now:
            endings.abort(locked, endings.Abort.EXPIRED)


def start_if_full(locked: LockedGame, last_to_join: Seat | None = None) -> None:
    game = locked.game
    game.is_listed = not game.private and bool(lobby_seats(locked.seats))
    if len(locked.contenders) < 3:
        return
    present = last_to_join.player if last_to_join else None
    game.status, game.started_at, game.fill_at, game.expires_at = Game.Status.ACTIVE, locked.now, None, None
    if game.random_seats:
        _shuffle(locked.seats)
    for seat in locked.seats:
        seat.time_left = timedelta(seconds=game.clock_seconds)
        if seat.player:
            # Fixed now, or a player could stretch a weekend by changing zones.
            seat.time_zone = seat.player.time_zone
        if seat.colour in locked.history.out:
            seat.status, seat.left_at_ply = Seat.Status.ELIMINATED, 0
    partners.note_start([player.pk for player in locked.people])
    locked.notify([seat for seat in locked.seats if seat.player != present], EventType.STARTED)
    turns.start_next_turn(locked)


def _shuffle(seats: list[Seat]) -> None:
    sitters = [(each.player, each.bot_level, each.was_named, each.is_reserved, each.rating) for each in seats]
    secrets.SystemRandom().shuffle(sitters)
    for seat, sitter in zip(seats, sitters, strict=True):
        seat.player, seat.bot_level, seat.was_named, seat.is_reserved, seat.rating = sitter


def settle_due() -> None:
    sweep.for_each(Game.objects.filter(fill_at__lte=timezone.now()), "fill_at", fill_with_bots)
    sweep.for_each(Game.objects.filter(expires_at__lte=timezone.now()), "expires_at", expire)
