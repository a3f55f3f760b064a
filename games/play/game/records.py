"""A stored game as a record, and a file that somebody hands in as text."""

import json

from bs4.dammit import UnicodeDammit
from django.conf import settings

from games.engine import Ending, Position
from games.engine.record import write_record
from games.play.models import Game


def record_of(game: Game) -> str:
    headers = {
        "Site": f"{settings.BASE_URL}/games/{game.pk}",
        "Date": f"{game.started_at or game.created_at:%Y.%m.%d}",
        **{seat.colour.label: seat.name or "open" for seat in game.seats.all()},
        "Rated": "yes" if game.rated else "no",
        "Status": game.status,
        "Rules": str(game.rules_version),
    }
    start = Position.from_text(game.start)
    return write_record(
        headers=headers,
        start=start,
        moves=game.moves,
        handovers=game.handovers(),
        result=game.result,
        ending=Ending(game.ending),
    )


def decode_file(data: bytes) -> str:
    """As editors save text: UTF-8, UTF-16 or Windows' own Western encoding."""
    return (
        UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"]).unicode_markup
        or ""
    )
