"""Words around the board: the table's chat, and each player's private note."""

from django.db import transaction
from django.db.models import QuerySet

from games.play.events import EventType
from games.play.game.locked_game import lock_game
from games.play.models import ChatMessage, Note
from games.play.selectors import require_seat
from games.players.locks import lock_players
from games.players.models import Block, Player
from games.service.limits import Limit

MAX_MESSAGE_LENGTH = 1000
MAX_NOTE_LENGTH = 10_000
MESSAGES = Limit("chat messages", 30, 60)


def chat_of(*, game_id: str, player: Player) -> QuerySet[ChatMessage]:
    """Less what those whom `player` blocks have said. Raises NotFound or Forbidden."""
    require_seat(game_id, player)
    said = ChatMessage.objects.filter(game_id=game_id).select_related("author")
    return said.exclude(author__in=player.blocks.values("blocked"))


@transaction.atomic
def say(*, game_id: str, player: Player, text: str) -> ChatMessage:
    """Raises NotFound, Forbidden or RateLimited."""
    lock_players(player)
    with lock_game(game_id) as locked:
        seat = locked.seat_of(player)
        MESSAGES.spend(player.pk)
        message = ChatMessage.objects.create(game=locked.game, author=player, text=text, ply=locked.game.ply)
        deaf = {player.pk, *Block.objects.filter(blocked=player).values_list("player_id", flat=True)}
        listeners = [other for other in locked.seats if other.player_id not in deaf]
        locked.notify(listeners, EventType.CHAT, seat, message_id=message.pk)
    return message


def note_of(*, game_id: str, player: Player) -> str:
    """Raises NotFound or Forbidden."""
    require_seat(game_id, player)
    return player.notes.filter(game_id=game_id).values_list("text", flat=True).first() or ""


@transaction.atomic
def save_note(*, game_id: str, player: Player, text: str) -> None:
    """Raises NotFound or Forbidden."""
    require_seat(game_id, player)
    lock_players(player)
    Note.objects.update_or_create(game_id=game_id, player=player, defaults={"text": text})
