"""Says what a move does, and what is wrong with another.

Each claim is read off the engine or the solved duel. What rests on a search's line says so, or is a reply
that can be played at once.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from games.engine import NAMES, Colour, History, Hole, Move, Position, Reason, names
from games.engine.board import NEIGHBOURS
from games.engine.triads import TRIADS, Run, completing_holes, new_runs
from games.search import endgame
from games.text import Sentence, advice, all_of, paragraph, standing


def threats(position: Position, colour: Colour) -> dict[Move, Run]:
    """The steps with which `colour` could make a Triad, were it their turn and the placing over."""
    own = position.marbles[colour]
    return {
        Move(origin, to): runs[0]
        for to in sorted(completing_holes(own) & position.empty)
        for origin in sorted(own if position.is_flying(colour) else own.intersection(NEIGHBOURS[to]))
        if (runs := new_runs(own - {origin}, to))
    }


def _protected(position: Position, colour: Colour) -> frozenset[Hole]:
    return position.marbles[colour].difference(position.vulnerable)


class Course:
    """A move and the line after it, as its player sees them. Raises MalformedMove or IllegalMove."""

    def __init__(self, before: History, line: Sequence[str]) -> None:
        self.before, self.me = before, before.position.turn
        self.steps: list[tuple[History, Move]] = []
        self.end = before
        for text in line:
            if not self.end.result:
                self.steps.append((self.end, self.end.resolve(Move.from_text(text))))
                self.end = self.end.after(self.steps[-1][1])
        self.move = self.steps[0][1]
        self.after = before.after(self.move)

    @property
    def wins(self) -> bool:
        return self.end.result is not None and self.end.result.winners == [self.me]

    @cached_property
    def forecast(self) -> endgame.Forecast | None:
        return endgame.forecast(self.after)

    @cached_property
    def captures(self) -> list[tuple[int, Colour, Colour | None]]:
        """Each one's place in the line, who made it, and who lost the marble."""
        return [
            (at, before.position.turn, before.position.owner(move.capture))
            for at, (before, move) in enumerate(self.steps)
            if move.capture is not None
        ]

    @property
    def gains(self) -> list[int]:
        return [at for at, taker, _ in self.captures if taker is self.me]

    @property
    def losses(self) -> list[int]:
        return [at for at, _, victim in self.captures if victim is self.me]

    @property
    def rivals_gains(self) -> list[int]:
        return [at for at, taker, _ in self.captures if taker is not self.me]

    def is_reply(self, at: int) -> bool:
        """Whether that step comes before the player's next turn."""
        return all(before.position.turn is not self.me for before, _ in self.steps[1 : at + 1])

    @cached_property
    def own_threats(self) -> dict[Move, Run]:
        return threats(self.after.position, self.me)

    @cached_property
    def new_threats(self) -> list[Move]:
        old = threats(self.before.position, self.me)
        return [step for step in self.own_threats if step not in old]

    def rivals_threats(self, history: History) -> list[tuple[Colour, Move]]:
        return [(rival, step) for rival in self.me.others for step in threats(history.position, rival)]

    @cached_property
    def stopped_threats(self) -> list[tuple[Colour, Move]]:
        """Not those that another marble can still carry out."""
        left = {(rival, step.to) for rival, step in self.rivals_threats(self.after)}
        return [each for each in self.rivals_threats(self.before) if (each[0], each[1].to) not in left]

    def open_triads(self, colour: Colour) -> list[Run]:
        """Those through the move's hole in which nothing but `colour`'s marbles stood."""
        position = self.before.position
        free = position.empty | position.marbles[colour]
        return [triad for triad in TRIADS if self.move.to in triad.holes and free.issuperset(triad.holes)]


def merit(course: Course) -> Sentence:
    """What the move is for."""
    if decisive := _decisive(course):
        return decisive
    if course.move.capture is not None:
        return _capture(course)
    found = [*list(_points(course))[:2], _prospect(course)]
    return paragraph(*found) if any(found) else _small_merit(course)


def _decisive(course: Course) -> Sentence | None:
    me, result, forecast = course.me, course.after.result, course.forecast
    if result and result.winners == [me]:
        return advice.WINS() if result.reason is Reason.WIN else advice.WINS_ON_CAPTURES(who=me)
    if forecast and forecast.winner is me and forecast.moves:
        return advice.WINS_DUEL(who=me, count=forecast.moves)
    if (outlook := endgame.forecast(course.before)) and outlook.winner not in (me, None):
        return advice.LOST_DUEL(who=me)
    if forecast and forecast.winner in (me, None):
        return advice.KEEPS_LEAD(who=me) if forecast.winner is me else advice.HOLDS_DUEL()
    return advice.ONLY_MOVE() if len(course.before.legal_moves) == 1 else None


def _capture(course: Course) -> Sentence:
    me, move, (_, _, victim) = course.me, course.move, course.captures[0]
    assert move.to is not None
    assert move.capture is not None
    triad = str(new_runs(course.before.position.marbles[me] - {move.origin}, move.to)[0])
    if victim not in course.after.position.survivors:
        return advice.KNOCKS_OUT(triad=triad, victim=victim)
    deed = advice.CAPTURES(triad=triad, victim=victim, hole=NAMES[move.capture])
    for rival, step in course.stopped_threats:
        return paragraph(deed, advice.DISARMS(rival=rival, step=str(step)))
    takes_lead = standing.leader(course.after) is me and standing.leader(course.before) is not me
    return paragraph(deed, advice.TAKES_LEAD(who=me) if takes_lead else None)


def _points(course: Course) -> Iterator[Sentence]:
    me = course.me
    for rival, step in course.stopped_threats[:1]:
        yield advice.BLOCKS(rival=rival, step=str(step))
    if made := course.new_threats:
        if others := [step for step in made if step.to != made[0].to]:
            yield advice.THREATENS_TWICE(step=str(made[0]), other=str(others[0]))
        else:
            yield advice.THREATENS(step=str(made[0]), triad=str(course.own_threats[made[0]]))
    if saved := _protected(course.after.position, me) - _protected(course.before.position, me):
        yield advice.PROTECTS(holes=all_of(names(saved)))


def _prospect(course: Course) -> Sentence | None:
    if course.wins:
        return advice.WINS_LATER(who=course.me)
    if course.gains:
        return advice.CAPTURES_LATER(who=course.me, move=str(course.steps[course.gains[0]][1]))
    return None


def _small_merit(course: Course) -> Sentence:
    me, before, after = course.me, course.before.position, course.after.position
    if (
        not course.after.result
        and standing.leader(course.after) is me
        and standing.is_near_stop(course.after)
    ):
        return advice.RUNS_CLOCK(who=me, count=course.after.quiet_moves_left)
    for rival in me.others:
        for triad in course.open_triads(rival):
            if len(before.marbles[rival].intersection(triad.holes)) == 2:
                return advice.DENIES(rival=rival, triad=str(triad))
    for triad in (ours := course.open_triads(me)):
        if len(fellows := after.marbles[me].intersection(triad.holes) - {course.move.to}) == 1:
            return advice.LINES_UP(hole=names(fellows)[0], triad=str(triad))
    return advice.CENTRAL(count=len(ours)) if before.is_placing and ours else advice.QUIET()


def fault(played: Course, better: Course) -> Sentence:
    """What `played` allowed or missed, and `better` did not. The gravest comes first."""
    return plain_fault(played, better) or advice.SLOWER(move=str(played.move))


def plain_fault(played: Course, better: Course) -> Sentence | None:
    return _fatal(played, better) or _material(played, better) or _positional(played, better)


def _fatal(played: Course, better: Course) -> Sentence | None:
    me, move, result = played.me, str(played.move), played.end.result
    if played.forecast and played.forecast.winner not in (me, None) and played.forecast.moves:
        return advice.LOSES_DUEL(move=move, rival=played.forecast.winner, count=played.forecast.moves)
    if (
        played.forecast
        and played.forecast.winner is not me
        and better.forecast
        and better.forecast.winner is me
    ):
        return advice.SPOILS_DUEL(move=move)
    if me not in played.end.position.survivors and me in better.end.position.survivors:
        before, reply = played.steps[at := played.losses[-1]]
        wording = advice.ALLOWS_KNOCKOUT if played.is_reply(at) else advice.LEADS_TO_KNOCKOUT
        return wording(move=move, rival=before.position.turn, who=me, reply=str(reply))
    if better.wins and not played.wins and better.after.result:
        return advice.MISSES_WIN(move=move)
    stops_at_once = played.is_reply(len(played.steps) - 1) and not played.wins
    if result and result.reason is not Reason.WIN and stops_at_once and result != better.end.result:
        if len(result.winners) == 1:
            return advice.STOPS_BEHIND(move=move, rival=result.winners[0])
        return advice.STOPS_DRAWN(move=move)
    return None


def _material(played: Course, better: Course) -> Sentence | None:
    move = str(played.move)
    if better.move.capture is not None and played.move.capture is None:
        return advice.MISSES_CAPTURE(move=move)
    for ours, theirs in ((played.losses, better.losses), (played.rivals_gains, better.rivals_gains)):
        if len(ours) > len(theirs):
            # A step that is played in both lines is not what the move allowed.
            anyway = {better.steps[at][1].step for at in theirs}
            at = next((at for at in ours if played.steps[at][1].step not in anyway), ours[-1])
            before, reply = played.steps[at]
            assert reply.capture is not None
            wording = advice.ALLOWS_CAPTURE if played.is_reply(at) else advice.LEADS_TO_CAPTURE
            victim, hole = before.position.owner(reply.capture), NAMES[reply.capture]
            return wording(move=move, rival=before.position.turn, victim=victim, hole=hole, reply=str(reply))
    if played.move.step == better.move.step:
        is_same_target = played.move.capture == better.move.capture
        return (advice.WRONG_BLOCKER if is_same_target else advice.WRONG_TARGET)(move=move)
    if len(better.gains) > len(played.gains):
        return (advice.MISSES_LATER_CAPTURE if played.move.capture is None else advice.WEAKER_CAPTURE)(
            move=move
        )
    return None


def _positional(played: Course, better: Course) -> Sentence | None:
    me, move, before = played.me, str(played.move), played.before
    anyway = {(rival, step.to) for rival, step in better.rivals_threats(better.after)}
    for rival, step in played.rivals_threats(played.after):
        if (rival, step.to) not in anyway:
            wording = advice.LEAVES_TRIAD if step in threats(before.position, rival) else advice.OPENS_TRIAD
            return wording(move=move, rival=rival, step=str(step))
    for step in threats(before.position, me):
        if step in better.own_threats and step not in played.own_threats and step != played.move.step:
            return advice.GIVES_UP_THREAT(move=move, step=str(step))
    if better.new_threats and not played.new_threats:
        return advice.MISSES_THREAT(move=move)
    after = played.after.position
    if exposed := _protected(better.after.position, me) & after.marbles[me] - _protected(after, me):
        return advice.UNPROTECTS(move=move, holes=all_of(names(exposed)))
    count, other = len(played.open_triads(me)), len(better.open_triads(me))
    if before.position.is_placing and count < other:
        return advice.FEWER_TRIADS(move=move, count=count, other=other)
    return None
