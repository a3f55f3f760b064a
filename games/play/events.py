"""What can happen in a game that somebody should hear of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.players.models import Player


class EventType(StrEnum):
    """Each is noted with its `data`. `colour` is the letter of the seat that caused it."""

    CHALLENGE = "challenge"  # colour, is_rematch, and the message_id of any chat that goes with it
    STARTED = "started"
    TURN = "turn"  # ply
    DRAW_OFFERED = "draw_offered"  # colour
    DRAW_DECLINED = "draw_declined"  # colour, ply
    TAKEBACK_ASKED = "takeback_asked"  # colour
    TAKEBACK_DECLINED = "takeback_declined"  # colour, ply
    TAKEN_BACK = "taken_back"  # colour
    TIME_GIVEN = "time_given"  # colour, seconds
    PLAYER_LEFT = "player_left"  # colour, status, is_caretaken, and is_banned if so
    OUT = "out"  # status; to the player who is eliminated or timed out while the game goes on
    FINISHED = "finished"  # ratings, if any, are already on the seats
    ABORTED = "aborted"  # reason; also a challenge that was declined or cancelled, or has expired
    PLAN_FIRED = "plan_fired"  # move
    PLAN_LAPSED = "plan_lapsed"  # reason, ply
    VACATION_STARTED = "vacation_started"  # until; it started by itself, to spare a timeout
    VACATION_ENDING = "vacation_ending"  # until; about no one game
    VACATION_ENDED = "vacation_ended"  # ended_by; about no one game
    CHAT = "chat"  # colour, message_id


@dataclass(frozen=True)
class Event:
    kind: EventType
    to: Player
    data: Mapping[str, object] = field(default_factory=dict)
