"""What the engine refuses. An error's one argument is its `messages.Message`, written for a player."""


class RulesError(ValueError):
    """Anything that the notation or the rules do not allow."""


class MalformedMove(RulesError):
    """Text that is no move in any position."""


class IllegalMove(RulesError):
    """A move that cannot be played in this position."""


class InvalidPosition(RulesError):
    """Text that is no position, or a position that cannot be."""


class InvalidRecord(RulesError):
    """A game record that cannot be read or replayed."""


def quoted(text: str) -> str:
    """Somebody's input, made short and printable enough to stand in a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:30])
    return f"'{shown}…'" if len(text) > 30 else f"'{shown}'"
