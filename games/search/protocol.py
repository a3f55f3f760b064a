"""The line protocol of `triapon engine`: one line in, one line out. docs/bots.md describes it."""

import io
import re
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TextIO

from games.engine import Ending, History, Position, Replay, RulesError
from games.engine.errors import quoted
from games.search import bot, endgame

MAX_LINE_LENGTH = 100_000
MAX_SECONDS = 3600
MAX_PERFT_DEPTH = 12
# Minutes of counting. Without a limit, one line could keep the engine from ever answering another.
MAX_PERFT_LEAVES = 10**11
_USAGE = (
    "write 'perft DEPTH POSITION', 'go SECONDS POSITION [; EARLIER]...', "
    "'think SECONDS ENDING POSITION [moves MOVE...]' or 'endgame POSITION'"
)


class BadRequest(ValueError):
    """A line that cannot be answered."""


def serve(lines: Iterable[str], out: TextIO) -> None:
    # Before the first line is read, so that no request's time goes on loading.
    bot.warm_up()
    for line in lines:
        try:
            answer = _answer(line)
        except (BadRequest, RulesError) as error:
            answer = f"error {error}"
        print(answer, file=out, flush=True)


def _answer(line: str) -> str:
    if len(line) > MAX_LINE_LENGTH:
        raise BadRequest(f"a line has at most {MAX_LINE_LENGTH} characters")
    request, amount, rest = [*line.lstrip("\ufeff").split(maxsplit=2), "", "", ""][:3]
    match request.lower():
        case "perft":
            return _perft(amount, rest)
        case "go":
            return _search(amount, rest, _history_of_go)
        case "think":
            return _search(amount, rest, _history_of_think)
        case "endgame":
            return _endgame(f"{amount} {rest}".strip())
    raise BadRequest(f"{quoted(request)} is not a request: {_USAGE}")


def _perft(amount: str, text: str) -> str:
    from games.search.kernel.perft import perft

    if not re.fullmatch(r"[0-9]{1,2}", amount) or int(amount) > MAX_PERFT_DEPTH:
        raise BadRequest(f"the depth is a whole number from 0 to {MAX_PERFT_DEPTH}, not {quoted(amount)}")
    depth, position = int(amount), Position.from_text(text)
    # The first plies show how quickly the tree grows.
    if depth > 4 and perft(position, 4) ** (depth / 4) > MAX_PERFT_LEAVES:
        raise BadRequest(f"depth {depth} would count over {MAX_PERFT_LEAVES:,} leaves: ask for less")
    started = time.perf_counter()
    leaves = perft(position, depth)
    return f"{leaves} seconds {time.perf_counter() - started:.6f}"


def _endgame(text: str) -> str:
    position = Position.from_text(text)
    if not endgame.is_duel(position):
        raise BadRequest("only three marbles against three, in the standard variant, are solved")
    if (verdict := endgame.lookup(position)) is None:
        raise BadRequest("the endgame table is damaged and is being made again: ask later")
    return str(verdict)


def _search(amount: str, text: str, read: Callable[[str], History]) -> str:
    started = time.monotonic()
    try:
        seconds = float(amount)
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= MAX_SECONDS:
        raise BadRequest(f"the time is a number of seconds from 0 to {MAX_SECONDS}, not {quoted(amount)}")
    history = read(text)
    advice = bot.best_move(history, seconds=max(seconds - (time.monotonic() - started), 0))
    return f"{advice.move} depth {advice.depth} score {advice.score} nodes {advice.nodes}"


def _history_of_think(text: str) -> History:
    ending, *words = text.lower().split() or [""]
    if ending not in tuple(Ending):
        raise BadRequest(f"the ending is draw or captures, not {quoted(ending)}")
    cut = words.index("moves") if "moves" in words else len(words)
    start = Position.from_text(" ".join(words[:cut]))
    return Replay.from_moves(start, words[cut + 1 :], ending=Ending(ending)).history


def _history_of_go(text: str) -> History:
    now, *others = text.split(";")
    position = Position.from_text(now)
    earlier = tuple(Position.from_text(other) for other in others if other.strip())
    # A position from before a placement or a capture cannot come again.
    earlier = tuple(then for then in earlier if _stock(then) == _stock(position))
    return replace(History.from_position(position), earlier=earlier)


def _stock(position: Position) -> tuple[object, ...]:
    return position.hands, position.blockers, *map(len, position.marbles)


if __name__ == "__main__":
    serve(io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8", errors="replace"), sys.stdout)
