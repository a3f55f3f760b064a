"""A stored game as a record, and a file that somebody hands in as text."""

import codecs

from django.conf import settings

from games.engine import Position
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
        headers=headers, start=start, moves=game.moves, handovers=game.handovers(), result=game.result
    )


def decode_file(data: bytes) -> str:
    """As editors save text: UTF-8, UTF-16 or Windows' own Western encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
