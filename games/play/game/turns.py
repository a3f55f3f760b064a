"""How a game goes from one turn to the next, whoever or whatever makes the move."""

from dataclasses import replace
from itertools import islice

from games.engine import PASS, Colour, Entry, History, Leave, Move
from games.engine.moves import generate
from games.play.bots import scheduling
from games.play.clocks import timekeeping
from games.play.events import Happening
from games.play.game import endings
from games.play.game.locked_game import Table
from games.play.models import Move as MoveRow
from games.play.models import Seat
from games.play.plans import following

Source = MoveRow.Source


def play(table: Table, move: Move, source: Source) -> None:
    """Play a legal move for the seat to move, and whatever follows from it by itself."""
    _make(table, move, source)
    carry_on(table)


def carry_on(table: Table) -> None:
    """With the clock stopped: play the moves that need nobody, then end the game or begin a turn."""
    while not table.history.result and (automatic := _automatic_move(table)):
        _make(table, *automatic)
    if result := table.history.result:
        endings.finish(table, result)
        return
    timekeeping.start(table)
    if table.mover.bot_level:
        scheduling.wake_bot(table)
    else:
        table.tell([table.mover], Happening.TURN, ply=table.game.ply)


def _automatic_move(table: Table) -> tuple[Move, Source] | None:
    seat = table.mover
    if planned := following.planned_move(table):
        return planned, Source.PLAN
    first, *more = islice(generate(table.position), 2)
    if first == PASS:
        return first, Source.FORCED
    if not more and seat.player and seat.player.auto_only_move and not seat.bot_level:
        table.tell([seat], Happening.PLAN_FIRED, move=str(first))
        return first, Source.FORCED
    return None


def _make(table: Table, move: Move, source: Source) -> None:
    seat = table.mover
    increment = timekeeping.stop_for_move(table)
    seat.has_moved = True
    following.follow(table, move)
    advance(table, move, seat.colour, source)
    if increment is not None:
        row = table.played[-1]
        row.time_left, row.increment = seat.time_left - increment, increment
    if move.capture is not None:
        clear_draw_offers(table)
    # Whoever moves on has refused a takeback. A bot always agrees, so its move refuses nothing.
    if source in (Source.PLAYER, Source.PLAN):
        clear_takeback(table)
    for loser in table.contenders:
        if loser.colour in table.history.out:
            go_out(table, loser, Seat.Status.ELIMINATED)


def advance(table: Table, entry: Move | Leave, colour: Colour, source: Source) -> None:
    before, game = table.position, table.game
    after = table.history.after(entry)
    keys = [*game.earlier.splitlines(), before.repetition_key] if after.position.quiet else []
    # Of the earlier positions, only those equal to this one bear on the result.
    repeats = (after.position,) * keys.count(after.position.repetition_key)
    write_down(table, entry, colour, source, replace(after, earlier=repeats), keys)


def write_down(
    table: Table, entry: Entry, colour: Colour, source: Source, after: History, earlier: list[str]
) -> None:
    game = table.game
    row = MoveRow(game=game, ply=game.ply, letter=colour.letter, text=str(entry), source=source, at=table.now)
    table.played.append(row)
    table.history = after
    game.position, game.earlier = str(after.position), "\n".join(earlier)
    game.move_text = f"{game.move_text} {entry}".lstrip()
    game.ply += 1


def go_out(table: Table, seat: Seat, status: Seat.Status) -> None:
    """Once out, a seat has no vote, plan, clock or reminders. `table.history` already has it as out."""
    seat.status, seat.left_at_ply = status, table.game.ply
    seat.agrees_to_draw, seat.plan = False, None
    table.game.out += seat.colour.letter
    clear_takeback(table)
    if table.history.result:
        return
    if status != Seat.Status.RESIGNED:
        table.tell([seat], Happening.OUT, status=status)
    table.tell(table.contenders, Happening.PLAYER_LEFT, seat, status=status, is_caretaken=seat.is_caretaken)


def clear_draw_offers(table: Table, declined_by: Seat | None = None) -> None:
    table.game.draw_declined_by = declined_by.colour.letter if declined_by else ""
    for seat in table.seats:
        seat.agrees_to_draw = False


def clear_takeback(table: Table) -> None:
    table.game.takeback_for = ""
    for seat in table.seats:
        seat.agrees_to_takeback = False
