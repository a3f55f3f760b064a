"""What each happening says, as a heading and its sentences; or None, once it is no longer true."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from games.engine import Reason
from games.play.models import Game, Seat
from games.play.notices import wording
from games.play.notices.perspective import Perspective

Data = Mapping[str, Any]


class Text(NamedTuple):
    heading: str
    paragraphs: list[str]


def _actor(scene: Perspective, data: Data) -> str:
    return scene.name(scene.seat_by(data["colour"]))


def turn(scene: Perspective, data: Data) -> Text | None:
    if not scene.is_my_turn or scene.game.ply != data["ply"]:
        return None
    return Text("Your turn", [*(scene.news() or ["You have the first move."]), scene.clock()])


def reminder(scene: Perspective, data: Data) -> Text | None:
    deadline = scene.game.deadline
    if turn(scene, data) is None or deadline is None or deadline <= timezone.now() or scene.player.away_until:
        return None
    return Text("Time is running out", [f"It is still your turn. {scene.clock()}", *scene.news()])


def challenge(scene: Perspective, data: Data) -> Text | None:
    game = scene.game
    if game.status != Game.Status.WAITING or scene.seat.status != Seat.Status.INVITED:
        return None
    what = "a rematch" if data["is_rematch"] else "a game"
    lines = [f"{data['by']} challenges you to {what}. {wording.terms(game)}."]
    if game.expires_at:
        lines.append(f"Accept or decline by {wording.moment(game.expires_at, scene.player.zone)}.")
    return Text("Challenge", lines)


def started(scene: Perspective, data: Data) -> Text | None:
    if not scene.is_playing:
        return None
    return Text("Game started", [f"You play {scene.seat.colour.label}. {wording.terms(scene.game)}."])


def draw_offered(scene: Perspective, data: Data) -> Text | None:
    agreeing = [scene.name(seat) for seat in scene.seats if seat.agrees_to_draw]
    if not scene.is_playing or scene.seat.agrees_to_draw or not agreeing:
        return None
    offer = f"{wording.listed(agreeing)} {'offer' if agreeing[1:] else 'offers'} a draw."
    return Text("Draw offered", [offer, "The offer stands until a capture, a refusal or its withdrawal."])


def draw_declined(scene: Perspective, data: Data) -> Text | None:
    if not scene.is_playing or scene.seat.agrees_to_draw:
        return None
    return Text("Draw declined", [f"{_actor(scene, data)} plays on."])


def takeback_asked(scene: Perspective, data: Data) -> Text | None:
    if not scene.is_playing or scene.game.takeback_for != data["colour"] or scene.seat.agrees_to_takeback:
        return None
    return Text("Takeback asked", [f"{_actor(scene, data)} would like to take a move back."])


def _while_playing(scene: Perspective, heading: str, text: str) -> Text | None:
    return Text(heading, [text]) if scene.is_playing else None


def takeback_declined(scene: Perspective, data: Data) -> Text | None:
    return _while_playing(scene, "Takeback declined", f"{_actor(scene, data)} says that your move stands.")


def taken_back(scene: Perspective, data: Data) -> Text | None:
    return _while_playing(scene, "Move taken back", f"{_actor(scene, data)} took a move back.")


def time_given(scene: Perspective, data: Data) -> Text | None:
    gift = wording.span(timedelta(seconds=data["seconds"]))
    return _while_playing(scene, "More time", f"{_actor(scene, data)} gave you {gift}.")


_HOW_OUT = {"eliminated": "went down to two marbles", "resigned": "resigned", "timed_out": "ran out of time"}


def player_left(scene: Perspective, data: Data) -> Text | None:
    sequel = "A bot takes the seat over." if data["is_caretaken"] else "Their marbles have left the board."
    text = f"{_actor(scene, data)} {_HOW_OUT[data['status']]}. {sequel} The game goes on."
    return _while_playing(scene, "A player left", text)


def out(scene: Perspective, data: Data) -> Text | None:
    sequel = "" if scene.game.is_over else " The other two play on, and you will be told how it ends."
    return Text("You are out", [f"You {_HOW_OUT[data['status']]}.{sequel}"])


_DRAWN = {
    Reason.QUIET: "Drawn: too many moves went by without a capture.",
    Reason.REPETITION: "Drawn: the same position came up three times.",
    Reason.AGREEMENT: "Drawn by agreement.",
}
_PLACES = {1: "first", 2: "second", 3: "third"}


def finished(scene: Perspective, data: Data) -> Text | None:
    result, own = scene.game.result, scene.seat
    assert result is not None
    by_rank = sorted(scene.seats, key=lambda seat: result.ranks[seat.index])
    lines = [_DRAWN.get(result.reason) or f"{scene.name(by_rank[0])} won."]
    places = []
    for seat in by_rank:
        how = f", and {_HOW_OUT[seat.status]}" if seat.status in _HOW_OUT else ""
        places.append(f"{scene.name(seat)} came {_PLACES[result.ranks[seat.index]]}{how}.")
    lines.append(" ".join(places if result.reason in _DRAWN else places[1:]))
    if own.rating is not None and own.rating_change is not None:
        after = own.rating + own.rating_change
        lines.append(f"Your rating went from {own.rating} to {after} ({own.rating_change:+d}).")
    return Text("Game over", lines)


_WHY_ABORTED = {
    "cancelled": "{by} cancelled the game.",
    "declined": "{by} declined the challenge.",
    "expired": "Not everyone joined in time.",
    "resigned": "{by} resigned before all three had moved. No rating changes.",
    "timed_out": "{by} ran out of time before all three had moved. No rating changes.",
}


def aborted(scene: Perspective, data: Data) -> Text | None:
    by = "You" if data.get("by") == scene.player.username else data.get("by") or "A player"
    return Text("Game aborted", [_WHY_ABORTED[data["reason"]].format(by=by)])


def plan_fired(scene: Perspective, data: Data) -> Text | None:
    return Text("Played for you", [f"{data['move']} was played for you, as you had asked."])


def plan_lapsed(scene: Perspective, data: Data) -> Text | None:
    return _while_playing(scene, "Plan lapsed", f"Your plan no longer applies: {data['reason']}.")


def vacation_started(scene: Perspective, data: Data) -> Text | None:
    if scene.player.away_until is None:
        return None
    until = wording.moment(datetime.fromisoformat(data["until"]), scene.player.zone)
    text = f"Your time was running out, so your vacation has begun. Your clocks are paused until {until}."
    return Text(
        "Vacation started", [text, "Make a move, or end it in your settings, to keep what is left of it."]
    )
