"""The chat of a game's three seats."""

from django.db import transaction
from django.db.models import QuerySet

from games.play.events import EventType
from games.play.game.locked_game import lock_game
from games.play.models import ChatMessage, Game
from games.play.selectors import require_seat
from games.players.locks import lock_players
from games.players.models import Block, Player
from games.service.limits import Limit
from games.service.problems import Forbidden
from games.text.refusals import staff as refusals

MAX_MESSAGE_LENGTH = 1000
MAX_CHALLENGE_LENGTH = 300
MESSAGES = Limit("chat messages", 30, 60)


def chat_of(*, game_id: str, player: Player) -> QuerySet[ChatMessage]:
    """Less what is hidden, and what those whom `player` blocks have said. Raises NotFound or Forbidden.

    Two who had no say in sitting together are spared each other's chat, whichever of them blocks.
    """
    require_seat(game_id, player)
    said = ChatMessage.objects.filter(game_id=game_id, is_hidden=False).select_related("author")
    said = said.exclude(game__is_arranged=True, author__in=player.blocked_by.values("player"))
    return said.exclude(author__in=player.blocks.values("blocked"))


def hidden_in(game_id: str) -> list[int]:
    """The ids of the messages that an open page has to drop."""
    return list(ChatMessage.objects.filter(game_id=game_id, is_hidden=True).values_list("pk", flat=True))


def store(game: Game, player: Player, text: str) -> ChatMessage:
    """Tells nobody. The caller holds the locks of `player` and `game`. Raises Forbidden or RateLimited."""
    if until := player.muted_now_until:
        raise Forbidden(refusals.MUTED(until=until))
    MESSAGES.spend(player.pk)
    return ChatMessage.objects.create(game=game, author=player, text=text, ply=game.ply)


@transaction.atomic
def say(*, game_id: str, player: Player, text: str) -> ChatMessage:
    """Raises NotFound, Forbidden or RateLimited."""
    lock_players(player)
    with lock_game(game_id) as locked:
        seat = locked.seat_of(player)
        message = store(locked.game, player, text)
        deaf = {player.pk, *Block.objects.filter(blocked=player).values_list("player_id", flat=True)}
        if locked.game.is_arranged:
            deaf.update(player.blocks.values_list("blocked_id", flat=True))
        listeners = [other for other in locked.seats if other.player_id not in deaf]
        locked.notify(listeners, EventType.CHAT, seat, message_id=message.pk)
    return message
