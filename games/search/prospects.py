"""Each player's prospects at a glance, for a bot's answer to a draw offer. It needs no compiler or numpy."""

from dataclasses import replace

from games.engine import COLOURS, Colour, History, IllegalMove, messages
from games.engine.beginner import threats
from games.search import endgame
from games.search.plain_evaluation import evaluate

# A bot takes a draw unless it expects this much more of the point from playing on.
_DRAW_MARGIN = 0.04
# With blockers or many targets a capture has hundreds of forms, which differ little.
_MOST_CAPTURES = 8


def accepts_draw(history: History, colour: Colour) -> bool:
    """Whether a bot in that seat agrees to a draw. Raises IllegalMove if the game is over."""
    if history.result:
        raise IllegalMove(messages.GAME_OVER())
    return expected_shares(history)[colour] <= 1 / len(history.contenders) + _DRAW_MARGIN


def expected_shares(history: History) -> tuple[float, ...]:
    """Of the point, by colour; they add up to 1. It looks no further ahead than the mover's captures."""
    position = history.position
    if history.result or position.turn not in history.contenders or endgame.is_duel(position):
        return _at_a_glance(history)
    captures = {move.capture: move for move in history.legal_moves if move.capture is not None}
    outlooks = [_at_a_glance(history.after(move)) for move in list(captures.values())[:_MOST_CAPTURES]]
    outlooks.append(
        history.result_if_stopped.shares if history.quiet_moves_left == 1 else _at_a_glance(history)
    )
    return max(outlooks, key=lambda shares: shares[position.turn])


def _at_a_glance(history: History) -> tuple[float, ...]:
    if forecast := endgame.forecast(history):
        if forecast.winner is not None:
            return tuple(float(colour is forecast.winner) for colour in COLOURS)
        return history.result_if_stopped.shares
    if history.result or _runs_out(history):
        return history.result_if_stopped.shares
    # The captures of a seat that ranks as out are no lead.
    capturers = tuple(colour for colour in history.capturers if colour in history.contenders)
    guesses = evaluate(replace(history, capturers=capturers))
    shares = [guesses[colour] + 1e-9 if colour in history.contenders else 0 for colour in COLOURS]
    return tuple(share / sum(shares) for share in shares)


def _runs_out(history: History) -> bool:
    """The quiet moves end within this round, and nobody who has yet to move threatens a capture."""
    position, left = history.position, history.quiet_moves_left
    movers = [colour for colour in (position.turn, *position.turn.others) if colour in position.survivors]
    return (
        left <= len(movers)
        and not position.is_placing
        and not any(threats(position, each) for each in movers[:left])
    )
