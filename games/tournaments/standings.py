"""The standings, worked out from the games whenever they are read, so that they are never behind."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from games.engine import Colour
from games.play.game.points import PLACES, POINT, sixths_for
from games.play.models import Seat
from games.tournaments.models import Entry, Table, Tournament

BYE = sum(PLACES) // 3


@dataclass(frozen=True)
class Outcome:
    """One game of one entrant. `table` holds the ids of the entries, and `ranks` is empty until it ends."""

    game_id: str
    round: int
    table: tuple[int, ...]
    colour: Colour
    ranks: tuple[int, ...]
    captures: int
    has_timed_out: bool

    @property
    def rank(self) -> int | None:
        return self.ranks[self.colour] if self.ranks else None

    @property
    def points(self) -> float | None:
        return sixths_for(self.ranks, self.colour) / POINT if self.ranks else None

    @property
    def opponents(self) -> list[int]:
        return [entry_id for colour, entry_id in enumerate(self.table) if colour != self.colour]


@dataclass
class Row:
    entry: Entry
    outcomes: list[Outcome] = field(default_factory=list)
    place: int = 1
    games: int = 0
    sixths: int = 0
    captures: int = 0
    opponents_sixths: int = 0

    @property
    def points(self) -> float:
        return self.sixths / POINT

    @property
    def opponents_points(self) -> float:
        return self.opponents_sixths / POINT

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.sixths, self.captures, self.opponents_sixths

    @property
    def is_paired_again(self) -> bool:
        entry = self.entry
        if entry.status != Entry.Status.PLAYING or (entry.player and not entry.player.is_active):
            return False
        return not any(outcome.has_timed_out for outcome in self.outcomes)


def standings(tournament: Tournament) -> list[Row]:
    """Best first, in three queries. Those who are level in everything share a place."""
    # Tables first: an entry that is seated stays, so each of theirs is then found.
    outcomes = _outcomes(tournament)
    entries = tournament.entries.exclude(status=Entry.Status.RESERVE).select_related("player__standing")
    rows = {entry.pk: Row(entry, sixths=BYE * len(entry.byes)) for entry in entries.order_by("pk")}
    finished = [outcome for outcome in outcomes if outcome.ranks]
    for outcome in outcomes:
        rows[outcome.table[outcome.colour]].outcomes.append(outcome)
    for outcome in finished:
        row = rows[outcome.table[outcome.colour]]
        row.games += 1
        row.sixths += sixths_for(outcome.ranks, outcome.colour)
        row.captures += outcome.captures
    for outcome in finished:
        met = sum(rows[entry_id].sixths for entry_id in outcome.opponents)
        rows[outcome.table[outcome.colour]].opponents_sixths += met
    shown = (row for row in rows.values() if row.outcomes or row.entry.status != Entry.Status.REPLACED)
    ranked: list[Row] = []
    for _, level in groupby(sorted(shown, key=lambda row: row.merit, reverse=True), lambda row: row.merit):
        place = len(ranked) + 1
        for row in level:
            row.place = place
            ranked.append(row)
    return ranked


def _outcomes(tournament: Tournament) -> list[Outcome]:
    tables = tournament.tables.order_by("round", "number")
    played = list(tables.values_list("game", "round", "game__ranks", "game__capturers", *Table.COLOURS))
    left = Seat.objects.filter(
        game__in=tournament.tables.values("game"), status__in=(Seat.Status.RESIGNED, Seat.Status.TIMED_OUT)
    )
    leavers = {(seat.game_id, seat.index): seat for seat in left}
    outcomes = []
    for game_id, number, digits, capturers, *entry_ids in played:
        table, ranks = tuple(entry_ids), tuple(map(int, digits))
        for colour in Colour:
            seat, captures = leavers.get((game_id, colour)), capturers.count(colour.letter)
            # What a caretaker captures is not the player's.
            if seat and seat.own_captures is not None:
                captures = seat.own_captures
            has_timed_out = seat is not None and seat.status == Seat.Status.TIMED_OUT
            outcomes.append(Outcome(game_id, number, table, colour, ranks, captures, has_timed_out))
    return outcomes


def store_places(rows: Sequence[Row]) -> None:
    """Of a finished tournament, so that a profile finds its player's wins."""
    for row in rows:
        row.entry.place = row.place
    Entry.objects.bulk_update([row.entry for row in rows], ["place"])
