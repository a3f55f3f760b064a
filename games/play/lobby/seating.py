"""From a waiting game to a running one: joining, declining, bots that fill in, and expiry."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils.crypto import constant_time_compare

from games.play.analysis import fair_play
from games.play.events import Happening
from games.play.game import endings, partners, turns
from games.play.game.locked_game import Table, locked_table
from games.play.models import Game, Seat
from games.play.problems import GameNotActive, SeatTaken
from games.play.selectors import no_such_game
from games.players import moderation
from games.players.locks import lock_players
from games.players.models import Block, Player
from games.players.ratings import standing_of
from games.service.problems import Forbidden, Invalid

MAX_UNFINISHED_GAMES = 1000


def why_unrated(player: Player) -> str | None:
    if player.is_guest:
        return "a guest cannot play a rated game: sign up first"
    return f"{player.username} is a bot, and a game with a bot cannot be rated" if player.is_bot else None


def why_excluded(game: Game, player: Player) -> str | None:
    """Which of an open game's limits `player` does not meet."""
    standing = standing_of(player)
    rating = round(standing.rating)
    if game.min_rating is not None and rating < game.min_rating:
        return f"this game asks for a rating of at least {game.min_rating}, and yours is {rating}"
    if game.max_rating is not None and rating > game.max_rating:
        return f"this game asks for a rating of at most {game.max_rating}, and yours is {rating}"
    if standing.reliability < game.min_reliability:
        return f"this game asks for {game.min_reliability}% reliability, and yours is {standing.reliability}%"
    return None


def require_room(player: Player) -> None:
    playing = player.seats.filter(status=Seat.Status.PLAYING, game__status__in=Game.UNFINISHED)
    if playing.count() >= MAX_UNFINISHED_GAMES:
        raise Invalid(f"you have {MAX_UNFINISHED_GAMES} unfinished games, which is the limit")


def note_rating(seat: Seat) -> None:
    seat.rating = round(standing_of(seat.player).rating) if seat.player else None


@transaction.atomic
def join(*, game_id: str, player: Player, invitation: str = "") -> Table:
    """Accept a challenge or take an open seat. An invitation stands in for the game's limits.

    Raises NotFound, Forbidden, GameNotActive, SeatTaken or Invalid.
    """
    lock_players(player)
    with locked_table(game_id) as table:
        game, seat = table.game, table.find_seat(player)
        is_invited = bool(invitation) and constant_time_compare(invitation, game.invitation)
        if not is_invited and (invitation or (game.private and not seat)):
            raise no_such_game()
        if game.is_over:
            raise GameNotActive(f"the game is {game.status}")
        if seat and seat.status != Seat.Status.INVITED:
            return table
        seat = seat or _open_seat(table, player, is_invited=is_invited)
        _require_company(table, player)
        fair_play.check_seat(game, table.seats, player)
        require_room(player)
        seat.player, seat.status = player, Seat.Status.PLAYING
        note_rating(seat)
        start_if_full(table, seat)
    return table


def _open_seat(table: Table, player: Player, *, is_invited: bool) -> Seat:
    seat = next((seat for seat in table.seats if seat.status == Seat.Status.OPEN), None)
    if seat is None:
        raise SeatTaken("every seat in this game is taken")
    if table.game.rated and (reason := why_unrated(player)):
        raise Forbidden(reason)
    if not is_invited and (reason := why_excluded(table.game, player)):
        raise Forbidden(reason)
    return seat


def _require_company(table: Table, player: Player) -> None:
    """A block or a closed account clears its games one by one, and may not have reached this one yet."""
    if not all(each.is_active for each in table.people):
        raise GameNotActive("a player at this table has closed their account")
    if moderation.any_block_among({player, *table.people}):
        raise Forbidden("one of the players at this table does not want to play with another")


def withdraw(*, game_id: str, player: Player) -> Table:
    """Decline a challenge, cancel one's own game, or give back an open seat that one took.

    Raises NotFound, Forbidden or GameNotActive.
    """
    with locked_table(game_id) as table:
        seat = table.seat_of(player)
        if table.game.status != Game.Status.WAITING:
            raise GameNotActive(f"the game is {table.game.status}, not waiting")
        _stand_up(table, seat)
    return table


def _stand_up(table: Table, seat: Seat) -> None:
    if seat.was_named:
        call_off(table, seat)
    else:
        seat.player, seat.status, seat.rating = None, Seat.Status.OPEN, None
        start_if_full(table)


@moderation.on_block
def separate(player: Player, other: Player) -> None:
    """No waiting game keeps both."""
    shared = Game.objects.filter(status=Game.Status.WAITING, seats__player=player).filter(seats__player=other)
    for game_id in list(shared.values_list("pk", flat=True)):
        with locked_table(game_id) as table:
            _separate(table, player, other)


def _separate(table: Table, player: Player, other: Player) -> None:
    own, theirs = table.find_seat(player), table.find_seat(other)
    if own and theirs and table.game.status == Game.Status.WAITING:
        # Giving an open seat back spares the game. Else it looks like any refusal, and hides the block.
        _stand_up(table, theirs if own.was_named and not theirs.was_named else own)


def call_off(table: Table, seat: Seat) -> None:
    is_creator = seat.player_id == table.game.creator_id
    endings.abort(table, endings.Abort.CANCELLED if is_creator else endings.Abort.DECLINED, seat)


def fill_with_bots(game_id: str) -> None:
    with locked_table(game_id) as table:
        game = table.game
        # As in `_require_company`.
        for block in Block.objects.filter(player__in=table.people, blocked__in=table.people):
            _separate(table, block.player, block.blocked)
        for seat in table.seats:
            if game.status == Game.Status.WAITING and seat.player and not seat.player.is_active:
                _stand_up(table, seat)
        if game.fill_at and game.fill_at <= table.now:
            game.fill_at = None
            for seat in table.seats:
                if seat.status == Seat.Status.OPEN:
                    seat.status, seat.bot_level = Seat.Status.PLAYING, game.bot_level
            start_if_full(table)


def expire(game_id: str) -> None:
    with locked_table(game_id) as table:
        if table.game.expires_at and table.game.expires_at <= table.now:
            endings.abort(table, endings.Abort.EXPIRED)


def start_if_full(table: Table, last_to_join: Seat | None = None) -> None:
    game = table.game
    game.is_listed = not game.private and any(seat.status == Seat.Status.OPEN for seat in table.seats)
    if len(table.contenders) < 3:
        return
    present = last_to_join.player if last_to_join else None
    game.status, game.started_at, game.fill_at, game.expires_at = Game.Status.ACTIVE, table.now, None, None
    if game.random_seats:
        _shuffle(table.seats)
    for seat in table.seats:
        seat.time_left = timedelta(seconds=game.clock_seconds)
        if seat.player:
            # Fixed now, or a player could stretch a weekend by changing zones.
            seat.time_zone = seat.player.time_zone
        if seat.colour in table.history.out:
            seat.status, seat.left_at_ply = Seat.Status.ELIMINATED, 0
    partners.note_start([player.pk for player in table.people])
    table.tell([seat for seat in table.seats if seat.player != present], Happening.STARTED)
    turns.carry_on(table)


def _shuffle(seats: list[Seat]) -> None:
    sitters = [(seat.player, seat.bot_level, seat.was_named, seat.rating) for seat in seats]
    secrets.SystemRandom().shuffle(sitters)
    for seat, sitter in zip(seats, sitters, strict=True):
        seat.player, seat.bot_level, seat.was_named, seat.rating = sitter
