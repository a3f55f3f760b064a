"""A position described for the board's modules: what to draw, what may be played, and why not.

The modules know no rule. Everything that they offer or refuse is looked up here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.drawing import layout, pieces
from games.engine import (
    COLOURS,
    NAMES,
    PASS,
    Cause,
    Colour,
    History,
    Hole,
    Leave,
    Move,
    Position,
    Replay,
    Variant,
    names,
)
from games.engine.moves import after_step, makes_triad, steps, targets
from games.engine.position import MARBLES_EACH
from games.engine.referee import why_spared
from games.text import as_sentence, paragraph, results, standing
from games.text.moves import narrate, position_words
from games.text.seats import colour_name

BoardState = dict[str, Any]


@dataclass(frozen=True)
class ListedMove:
    """An entry of a game, with the game before and after it."""

    before: History
    entry: Move | Leave
    after: History

    @property
    def colour(self) -> Colour:
        return self.entry.colour if isinstance(self.entry, Leave) else self.before.position.turn

    @property
    def narration(self) -> str:
        return str(narrate(self.before.position, self.entry, self.after.position))

    @property
    def past(self) -> str:
        return past_of(self.before)

    @property
    def label(self) -> str:
        """In a list of moves: a move's notation, or a word for leaving."""
        if isinstance(self.entry, Leave):
            return _("Resigned") if self.entry.cause is Cause.RESIGN else _("Timed out")
        return str(self.entry)

    @property
    def is_leave(self) -> bool:
        return isinstance(self.entry, Leave)

    @property
    def is_capture(self) -> bool:
        return isinstance(self.entry, Move) and self.entry.capture is not None

    @property
    def marks(self) -> list[Move]:
        return [self.entry] if isinstance(self.entry, Move) else []

    @property
    def cleared(self) -> dict[Hole, Colour]:
        """The last two marbles of the player whom this move put out."""
        before, capture = self.before.position, self.entry.capture if isinstance(self.entry, Move) else None
        victim = None if capture is None else before.owner(capture)
        if victim is None or victim in self.after.position.survivors:
            return {}
        return {hole: victim for hole in before.marbles[victim] if hole != capture}


def steps_of(replay: Replay) -> list[ListedMove]:
    reached = [before for before, _ in replay.line] + [replay.history]
    return [ListedMove(reached[at], entry, reached[at + 1]) for at, (_, entry) in enumerate(replay.line)]


def past_fields(history: History) -> dict[str, str]:
    """What a position does not say of its game, as `LineForm` reads it."""
    return {
        "ending": history.ending.value,
        "capturers": "".join(colour.letter for colour in history.capturers),
        "out": "".join(colour.letter for colour in history.out),
    }


def past_of(history: History) -> str:
    return urlencode({name: value for name, value in past_fields(history).items() if value})


def board_state(position: Position, marks: Sequence[Move] = (), *, playable: bool = True) -> BoardState:
    """Of a position alone, as in a puzzle or a lesson."""
    stones = {NAMES[hole]: colour.letter for colour in COLOURS for hole in position.marbles[colour]}
    return {
        "position": str(position),
        "turn": None if position.is_over else position.turn.letter,
        "stones": stones | dict.fromkeys(names(position.blockers), "x"),
        "prompt": prompt(History.from_position(position)),
        "words": str(position_words(position)),
        # The drawing holds numbers and hole names alone, never a user's text.
        "marks": mark_safe(pieces.last_moves(position, marks)),
        "named": [NAMES[hole] for move in marks for hole in move if hole is not None],
        "marbles": mark_safe(pieces.marbles(position)),
        "triads": mark_safe(pieces.triads(position.marbles)),
        "tallies": {colour.letter: tally(position, colour) for colour in COLOURS},
        "choices": _choices(position) if playable and not position.is_over else None,
    }


def board_state_in_game(
    history: History, marks: Sequence[Move] = (), *, playable: bool = True, repeats: int = 0
) -> BoardState:
    """Also with the captures and the game's ending. `past` has no repetitions: `repeats` counts them."""
    history = replace(history, earlier=(history.position,) * repeats)
    position, is_running = history.position, history.result is None
    leader = standing.leader(history) if is_running else None
    return board_state(position, marks, playable=playable and is_running) | {
        "past": past_of(history),
        "turn": position.turn.letter if is_running else None,
        "prompt": prompt(history),
        "tallies": {
            colour.letter: tally(position, colour, history.captures[colour], leads=colour is leader)
            for colour in COLOURS
        },
        "repeated": str(standing.REPEATED) if repeats and is_running else "",
        "quiet_limit": history.ending.quiet_limit,
        "standing": _standing(history) if is_running and not position.is_placing else None,
    }


def _standing(history: History) -> dict[str, object]:
    return {
        "captures": str(standing.captures(history)),
        "if_stopped": str(standing.if_stopped(history)),
        "quiet": str(standing.quiet_moves_left(history)),
        "quiet_moves_left": history.quiet_moves_left,
        "is_near_stop": standing.is_near_stop(history),
    }


def happened(step: ListedMove) -> BoardState:
    """To add to the board state after `step`, so that the board can slide the marble and announce it."""
    return {
        "move": str(step.entry),
        "label": step.label,
        "mover": step.colour.letter,
        "narration": step.narration,
        "cleared": cleared_marbles([step]),
    }


def cleared_marbles(steps: Sequence[ListedMove]) -> SafeString:
    """Drawn faintly where they stood, or they would seem to have vanished."""
    return format_html_join(
        "",
        '<use href="#marble-{}" x="{}" y="{}"/>',
        ((colour.letter, *layout.CENTRES[hole]) for step in steps for hole, colour in step.cleared.items()),
    )


def tally(position: Position, colour: Colour, captures: int | None = None, *, leads: bool = False) -> str:
    on_board, in_hand = len(position.marbles[colour]), position.hands[colour]
    lost = MARBLES_EACH - on_board - in_hand
    counts = {
        "pips": ["held"] * on_board + ["hand"] * in_hand + ["lost"] * lost,
        "on_board": on_board,
        "in_hand": in_hand,
        "lost": lost,
        "is_flying": position.is_flying(colour),
        "captures": captures,
        "leads": leads,
    }
    return render_to_string("web/parts/tally.html", counts)


def _choices(position: Position) -> dict[str, Any]:
    if position.is_placing:
        return {"place": names(position.empty)}
    reach: dict[str, list[str]] = {}
    triads = {}
    for origin, to in steps(position):
        reach.setdefault(NAMES[origin], []).append(NAMES[to])
        if makes_triad(position, origin, to):
            triads[str(Move(origin, to))] = _capture(position, origin, to)
    if not reach:
        return {"pass": str(PASS)}
    return {"reach": reach, "triads": triads, "drops": position.variant is Variant.BLOCKERS}


def _capture(position: Position, origin: Hole, to: Hole) -> dict[str, Any]:
    standing, takeable = after_step(position, origin, to), targets(position, origin, to)
    others = position.blockers.union(*standing).difference(takeable) if takeable else frozenset()
    spared = {
        NAMES[hole]: as_sentence(why_spared(position, origin, to, hole)).for_players() for hole in others
    }
    return {"targets": names(takeable), "spared": spared, "lines": pieces.triads(standing)}


def prompt(history: History) -> str:
    """Whose move it is, or how the game ended."""
    if result := history.result:
        outcome = results.outcome(result, [colour_name(colour) for colour in COLOURS], history.ending)
        return str(paragraph(outcome, standing.ranking(history) if result.decided_by else None))
    return _("%(who)s to move.") % {"who": colour_name(history.position.turn)}


def rounds(steps: Sequence[ListedMove]) -> list[list[ListedMove]]:
    """The rows of a move list, in which each colour has its column."""
    rows: list[list[ListedMove]] = []
    for step in steps:
        if not rows or step.colour <= rows[-1][-1].colour:
            rows.append([])
        rows[-1].append(step)
    return rows


def link_preview(
    title: str, text: str, position: Position | str, marks: Sequence[Move] = ()
) -> dict[str, str]:
    """What a link shows in a chat. The picture's address holds the position, so no cache can go stale."""
    query = {"position": str(position), "marks": " ".join(map(str, marks))}
    return {"title": title, "text": text, "image": reverse("board-picture", query=query)}
