"""What a finished game has to teach: each player's chances, their mistakes, and the turning point."""

from dataclasses import dataclass, replace

from games.engine import COLOURS, History, Leave, Move
from games.search import kernel
from games.search.searcher import Limits, Root, Searcher, share_of

# For the whole game, so that a long one takes no longer than a short one.
TOTAL_NODES = 10_000_000
MOST_NODES_A_MOVE = 150_000
# The share of the point that a move has to give away to be noted.
_MISTAKE, _BLUNDER, _MISSED_CAPTURE = 0.1, 0.25, 0.03
# The part of a move's nodes that the chances before it get.
_FOR_CHANCES = 0.3
_ROUND = len(COLOURS)


@dataclass(frozen=True)
class Note:
    """A move that gave chances away.

    index: its place in `line`.
    colour: who played it, as `r`, `y` or `b`.
    kind: `missed_capture` (the better move captures and this one does not), `mistake` or `blunder`.
    played, better: the two moves as text.
    loss: the share of the point that it gave away, from 0 to 1.
    """

    index: int
    colour: str
    kind: str
    played: str
    better: str
    loss: float


@dataclass(frozen=True)
class TurningPoint:
    """The entry that did most to bring the result about.

    index: its place in `line`.
    colour: who moved, or left.
    move: the entry as text.
    favours: the colour whose chances it raised most.
    swing: by how much.
    """

    index: int
    colour: str
    move: str
    favours: str
    swing: float


@dataclass(frozen=True)
class Review:
    """`dataclasses.asdict` makes plain JSON of this.

    chances: one more than `line` has entries. `chances[i]` holds before `line[i]`, and the last after
        the game. Each gives the expected share of the point by colour letter; the three add up to 1.
    notes: the missed captures and mistakes, in the order of play.
    turning_point: None if no entry moved the chances towards the result.
    """

    chances: list[dict[str, float]]
    notes: list[Note]
    turning_point: TurningPoint | None


def review_line(line: list[tuple[History, Move | Leave]], final: History) -> Review:
    """Review the entries of `line`, each with the state before it, as in `Replay.line`."""
    searcher = Searcher(contempt=0)
    nodes = min(MOST_NODES_A_MOVE, TOTAL_NODES // (len(line) + 1))
    histories = [*(history for history, _ in line), final]
    chances = [_chances(searcher, history, round(nodes * _FOR_CHANCES)) for history in histories]
    notes = [
        note
        for index, (history, entry) in enumerate(line)
        if isinstance(entry, Move) and (note := _note(searcher, index, history, entry, nodes))
    ]
    return Review(chances, notes, _turning_point(line, chances))


def _chances(searcher: Searcher, history: History, nodes: int) -> dict[str, float]:
    if history.result:
        return {colour.letter: round(history.result.shares[colour], 3) for colour in COLOURS}
    found = searcher.search(Root.from_history(history), Limits(nodes))
    if history.position.turn not in history.contenders:
        # A caretaker plays as if it could win, so ask whoever moves next.
        return _chances(searcher, history.after(kernel.from_code(found.code)), nodes)
    shares = [found.shares[colour] + 1e-6 if colour in history.contenders else 0 for colour in COLOURS]
    return {colour.letter: round(shares[colour] / sum(shares), 3) for colour in COLOURS}


def _note(searcher: Searcher, index: int, history: History, played: Move, nodes: int) -> Note | None:
    # A bot shuns stepping to and fro, but that is no mistake in itself.
    root, code = replace(Root.from_history(history), stances=()), kernel.to_code(played)
    best = searcher.search(root, Limits(nodes))
    if best.code == code:
        return None
    # Each on its own and to one depth, so that the two scores can be compared.
    limits = Limits(nodes, depth=best.depth)
    ideal, actual = (
        share_of(searcher.search(root, limits, among=[move]).score) for move in (best.code, code)
    )
    loss, better = ideal - actual, kernel.from_code(best.code)
    if better.capture is not None and played.capture is None and loss >= _MISSED_CAPTURE:
        kind = "missed_capture"
    elif loss >= _MISTAKE:
        kind = "blunder" if loss >= _BLUNDER else "mistake"
    else:
        return None
    return Note(index, history.position.turn.letter, kind, str(played), str(better), round(loss, 3))


def _turning_point(
    line: list[tuple[History, Move | Leave]], chances: list[dict[str, float]]
) -> TurningPoint | None:
    """The largest lasting gain of a player who won or drew: not one that undoes a dip, or is soon undone."""
    top = max(chances[-1].values())
    gains = []
    for letter in (letter for letter, share in chances[-1].items() if share == top):
        course = [then[letter] for then in chances]
        for after in range(1, len(course)):
            if course[after] > course[after - 1]:
                lasting = min(course[after : after + _ROUND]) - max(course[max(after - _ROUND, 0) : after])
                gains.append((lasting, after - 1, letter))
    if not gains:
        return None
    _, index, letter = max(gains)
    history, entry = line[index]
    colour = entry.colour if isinstance(entry, Leave) else history.position.turn
    swing = round(chances[index + 1][letter] - chances[index][letter], 3)
    return TurningPoint(index, colour.letter, str(entry), letter, swing)
