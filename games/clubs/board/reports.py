"""Entering a game from the wooden board, and confirming or removing it."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Q
from django.utils import timezone

from games.clubs import notices, selectors
from games.clubs.board import records
from games.clubs.board.records import Ranks
from games.clubs.locks import lock_club
from games.clubs.models import BoardGame, Club
from games.engine import COLOURS
from games.engine.errors import quoted
from games.engine.record import Record
from games.play.models import Game
from games.players.models import Player
from games.players.names import folded
from games.service.limits import Limit
from games.service.problems import Conflict, Forbidden, Invalid
from games.text.refusals import clubs as refusals

FIRST_YEAR = 1999
REPORTS = Limit("games from the wooden board", 100, 86400)


def report_game(
    *,
    slug: str,
    reporter: Player,
    names: Sequence[str] = ("", "", ""),
    played_on: date | None = None,
    ranks: Ranks | None = None,
    record_text: str = "",
) -> BoardGame:
    """What is left out is taken from the record's headers.

    Raises NotFound, Forbidden, Invalid, InvalidRecord, Conflict or RateLimited.
    """
    club = selectors.members_club(slug, reporter)
    report = BoardGame(club=club, reporter=reporter)
    if ranks and any(rank != 1 + sum(other < rank for other in ranks) for rank in ranks):
        raise Invalid(refusals.IMPOSSIBLE_PLACES)
    if record_text.strip():
        record = Record.from_text(record_text)
        report.record, ranks = records.completed(record, ranks or records.stated_ranks(record))
        played_on = played_on or records.stated_date(record)
        names = [names[colour] or record.headers.get(colour.label, "") for colour in COLOURS]
    if not ranks:
        raise Invalid(refusals.NO_RESULT)
    report.ranks, report.played_on = "".join(map(str, ranks)), _checked_date(played_on, reporter)
    report.red, report.yellow, report.blue = _members_named(club, names)
    with lock_club(slug, reporter, selectors.members_club) as club:
        _require_concerned(club, report, reporter)
        _require_new(report)
        REPORTS.spend(reporter.pk)
        report.save()
        notices.post(notices.BOARD_GAME, set(report.player_ids) - {reporter.pk}, board_game=report.pk)
    return report


def _checked_date(day: date | None, reporter: Player) -> date:
    if day is None:
        raise Invalid(refusals.NO_DATE)
    if day > timezone.localdate(timezone=reporter.zone):
        raise Invalid(refusals.DATE_AHEAD)
    if day.year < FIRST_YEAR:
        raise Invalid(refusals.DATE_TOO_EARLY(year=FIRST_YEAR))
    return day


def _members_named(club: Club, names: Sequence[str]) -> list[Player]:
    """By username, or else by display name, as a record on paper has them."""
    wanted = [folded(name).removeprefix("@") for name in names]
    rows = selectors.members(club).filter(Q(lower__in=wanted) | Q(player__search_name__in=wanted))
    known, found = [row.player for row in rows], []
    for colour, name, key in zip(COLOURS, names, wanted, strict=True):
        if not key:
            raise Invalid(refusals.NAME_PLAYER(colour=colour))
        fitting = [each for each in known if each.username.lower() == key]
        fitting = fitting or [each for each in known if each.search_name == key]
        if len(fitting) != 1:
            raise Invalid(
                (refusals.AMBIGUOUS_NAME if fitting else refusals.NO_SUCH_MEMBER)(name=quoted(name))
            )
        found += fitting
    if len(set(found)) < len(COLOURS):
        raise Invalid(refusals.THREE_PLAYERS)
    return found


def _require_new(report: BoardGame) -> None:
    """Two of a table may both enter it. But a second game of an evening can well end like the first."""
    same = {name: getattr(report, name) for name in ("club", "played_on", "ranks", *BoardGame.COLOURS)}
    for other in BoardGame.objects.filter(**same):
        if report.record and other.record == report.record:
            raise Conflict(refusals.IS_STORED)
        if not other.is_confirmed and other.reporter_id != report.reporter_id:
            raise Conflict(refusals.IS_WAITING)


def _is_organiser(club: Club) -> bool:
    return selectors.own_role(club) == selectors.Role.ORGANISER


def _is_concerned(club: Club, report: BoardGame, player: Player) -> bool:
    return _is_organiser(club) or (bool(selectors.own_role(club)) and player.pk in report.player_ids)


def _require_concerned(club: Club, report: BoardGame, player: Player) -> None:
    if not _is_concerned(club, report, player):
        raise Forbidden(refusals.NOT_YOURS)


def _is_own_word(report: BoardGame, player: Player) -> bool:
    """An organiser who did not play may confirm what they have entered."""
    return player.pk == report.reporter_id and player.pk in report.player_ids


def may_confirm(club: Club, report: BoardGame, player: Player) -> bool:
    """Here and below, `club` is described for `player`."""
    return (
        not report.is_confirmed and _is_concerned(club, report, player) and not _is_own_word(report, player)
    )


def may_remove(club: Club, report: BoardGame, player: Player) -> bool:
    return _is_organiser(club) if report.is_confirmed else _is_concerned(club, report, player)


def confirm(*, slug: str, player: Player, number: int) -> BoardGame:
    """Raises NotFound or Forbidden."""
    with lock_club(slug, player, selectors.members_club) as club:
        report = selectors.board_game(club, number)
        _require_concerned(club, report, player)
        if not report.is_confirmed:
            if _is_own_word(report, player):
                raise Forbidden(refusals.OWN_REPORT)
            report.confirmer, report.game = player, records.store_game(report) if report.record else None
            report.save()
        return report


def remove(*, slug: str, player: Player, number: int) -> None:
    """Whoever entered it is told. Raises NotFound or Forbidden."""
    with lock_club(slug, player, selectors.members_club) as club:
        report = selectors.board_game(club, number)
        _require_concerned(club, report, player)
        if not may_remove(club, report, player):
            raise Forbidden(refusals.IS_CONFIRMED)
        removal = {"club": club.pk, "by": player.pk, "played_on": report.played_on.isoformat()}
        notices.post(notices.BOARD_GAME, {report.reporter_id} - {player.pk}, **removal)
        report.delete()
        if report.game_id:
            Game.objects.filter(pk=report.game_id).delete()
