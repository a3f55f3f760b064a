"""What offers of a draw and requests for a takeback have in common."""

from enum import StrEnum


class Intent(StrEnum):
    """Without one, a player agrees to what stands, and asks if nothing does."""

    ASK = "ask"
    ACCEPT = "accept"
