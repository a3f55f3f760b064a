"""A player's private note on a game."""

from django.db import transaction

from games.play.models import Note
from games.play.selectors import require_seat
from games.players.locks import lock_players
from games.players.models import Player

MAX_NOTE_LENGTH = 10_000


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
