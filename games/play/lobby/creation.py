"""Making a game: from three named seats, or as a rematch."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.errors import quoted
from games.play.analysis import fair_play
from games.play.chat import chat_messages
from games.play.events import EventType
from games.play.game.locked_game import LockedGame, lock_game
from games.play.game.state import GameState
from games.play.lobby import by_address, seating
from games.play.lobby.options import Options
from games.play.models import Game, Seat
from games.play.problems import GameNotActive
from games.play.selectors import visible_game
from games.players import moderation
from games.players.locks import lock_players
from games.players.models import Player
from games.search.levels import LEVELS
from games.service.ids import new_id
from games.service.limits import Limit
from games.service.problems import Forbidden, Invalid
from games.text.refusals import lobby as refusals

WAITING_LIFE = timedelta(days=7)
NEW_GAMES = Limit("new games", 300, 3600)

_BOTS = {f"bot:{level}": level for level in LEVELS}


def _read_seat(text: str, creator: Player, options: Options) -> Seat:
    word = "".join(text.lower().split())
    if word in ("open", "invite"):
        return Seat(status=Seat.Status.OPEN, is_reserved=word == "invite")
    if word in _BOTS:
        return Seat(status=Seat.Status.PLAYING, bot_level=_BOTS[word])
    if by_address.is_address(text):
        guest = by_address.new_guest(text, creator, rated=options.rated)
        return Seat(status=Seat.Status.INVITED, player=guest, was_named=True)
    if word.startswith("bot:"):
        raise Invalid(refusals.NO_SUCH_BOT(text=quoted(text), most=max(LEVELS)))
    if word in ("me", creator.username.lower()):
        return Seat(status=Seat.Status.PLAYING, player=creator, was_named=True)
    return Seat(status=Seat.Status.INVITED, player=find_opponent(text), was_named=True)


def find_opponent(name: str) -> Player:
    """Raises Invalid."""
    if player := Player.objects.named(name).filter(is_active=True).first():
        return player
    raise Invalid(refusals.NO_SUCH_PLAYER(text=quoted(name)))


def require_one_seat_each(people: Sequence[Player]) -> None:
    if len({player.pk for player in people}) < len(people):
        raise Invalid(refusals.ONE_SEAT_EACH)


def require_ratable(people: Sequence[Player], *, has_bot: bool) -> None:
    if has_bot:
        raise Invalid(refusals.RATED_WITH_BOT)
    if reason := next(filter(None, map(seating.why_unrated, people)), None):
        raise Invalid(reason)


def require_eligible(people: Sequence[Player], options: Options, *, has_bot: bool) -> None:
    """People and programs are rated apart. Raises Invalid."""
    if options.programs:
        if reason := next(filter(None, map(seating.why_no_program, people)), None):
            raise Invalid(reason)
    elif options.rated:
        require_ratable(people, has_bot=has_bot)


def _read_seats(names: Sequence[str], creator: Player, options: Options) -> list[Seat]:
    if len(names) != 3:
        raise Invalid(refusals.THREE_SEATS)
    seats = [_read_seat(name, creator, options) for name in names]
    people = [seat.player for seat in seats if seat.player]
    if creator not in people:
        raise Invalid(refusals.OWN_SEAT)
    require_one_seat_each(people)
    require_eligible(people, options, has_bot=any(seat.bot_level for seat in seats))
    lock_players(creator, people)
    if moderation.any_block_among(people):
        raise Forbidden(refusals.BLOCKED)
    return seats


@transaction.atomic
def create_game(
    *, creator: Player, seats: Sequence[str], options: Options, is_rematch: bool = False, message: str = ""
) -> LockedGame:
    """`message` begins the chat. Raises Invalid, InvalidPosition, Forbidden or RateLimited."""
    # On one line, it cannot pass for a paragraph of the site's own in a mail.
    options, message = options.for_creator(creator), " ".join(message.split())
    game, now = Game(creator=creator, **options.columns()), timezone.now()
    chairs = _read_seats(seats, creator, options)
    seating.require_room(creator)
    game.expires_at = now + WAITING_LIFE
    if any(seat.status == Seat.Status.OPEN for seat in chairs):
        game.invitation = game.pk + new_id(14)
        if options.bot_after is not None:
            game.fill_at = now + timedelta(seconds=options.bot_after)
            game.expires_at = game.fill_at + WAITING_LIFE
    fair_play.check_seat(game, chairs, creator)
    NEW_GAMES.spend(creator.pk)
    game.save(force_insert=True)
    for index, seat in enumerate(chairs):
        seat.game, seat.index = game, index
        seating.note_rating(seat)
    Seat.objects.bulk_create(chairs)
    with lock_game(game.pk) as locked:
        invited = [seat for seat in locked.seats if seat.status == Seat.Status.INVITED]
        said = {"message_id": chat_messages.store(locked.game, creator, message).pk} if message else {}
        locked.notify(invited, EventType.CHALLENGE, locked.seat_of(creator), is_rematch=is_rematch, **said)
        seating.start_if_full(locked, locked.seat_of(creator))
    return locked


@transaction.atomic
def rematch(*, game_id: str, player: Player) -> tuple[LockedGame, bool]:
    """The same three, each a seat earlier, and whether the game is new: whoever asks second accepts.

    Raises as `create_game`, or NotFound or GameNotActive.
    """
    # Players are locked before games. The seats of a game that is over no longer change.
    seen = GameState(visible_game(game_id, player))
    seen.seat_of(player)
    if not seen.game.is_over:
        raise GameNotActive(refusals.REMATCH_TOO_SOON)
    lock_players(player, [each for each in seen.people if each.is_active])
    with lock_game(game_id) as old:
        if old.game.rematch and old.game.rematch.status != Game.Status.ABORTED:
            return seating.join(game_id=old.game.rematch.pk, player=player), False
        if not all(each.is_active for each in old.people):
            raise Invalid(refusals.ACCOUNT_CLOSED)
        moved_up = (*old.seats[1:], old.seats[0])
        names = [seat.name or ("invite" if seat.is_reserved else "open") for seat in moved_up]
        locked = create_game(
            creator=player, seats=names, options=Options.from_game(old.game), is_rematch=True
        )
        old.game.rematch = locked.game
    return locked, True
