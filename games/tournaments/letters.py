"""The kinds of notice about a tournament, in words. They share one thread of mail."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext
from django_stubs_ext import StrOrPromise

from games.notifications import reply_commands
from games.notifications.content import Letter, Line, Section, Summary, link
from games.notifications.inbound import tokens
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.play.game.points import POINT
from games.play.notices import links, reply_tokens
from games.play.notices.letters import game_letter
from games.play.notices.links import Action
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Message
from games.players.models import Player
from games.text import all_of, from_json, paragraph
from games.text.seats import colour_name, seat_name
from games.text.times import moment
from games.tournaments import descriptions, notices, selectors
from games.tournaments.models import Act, Entry, Table, Tournament
from games.tournaments.standings import BYE, Row, standings

# The number of both is the entry. A question's has its notice too.
REPLY_CODE, QUESTION_CODE = "e", "eq"
LEADERS_SHOWN = 10


class News(NamedTuple):
    """A notice, with what it refers to."""

    notice: Notice
    tournament: Tournament
    act: Act | None

    @property
    def player(self) -> Player:
        return self.notice.player

    @property
    def entry(self) -> Entry | None:
        return self.tournament.entries.filter(player=self.player).first()


def _read(batch: Sequence[Notice]) -> list[News | None]:
    tournaments = Tournament.objects.select_related("director", "club")
    found = tournaments.in_bulk(set(map(notices.tournament_id_of, batch)))
    acts = selectors.acts().in_bulk({each.data["act"] for each in batch if "act" in each.data})
    return [
        News(each, tournament, acts.get(each.data.get("act")))
        if (tournament := found.get(notices.tournament_id_of(each)))
        else None
        for each in batch
    ]


def _gist(news: News) -> tuple[str, str]:
    """A heading and a sentence, without a query."""
    tournament, data = news.tournament, news.notice.data
    if news.act:
        is_off = news.act.kind == Act.Kind.CANCELLED
        return _("Cancelled") if is_off else _("From the director"), str(descriptions.describe(news.act))
    if news.notice.kind == notices.FINISH:
        return _("Final standings"), _("The tournament is over.")
    if news.notice.kind == notices.ANSWER:
        return _("Your reply"), from_json(data["text"]).for_players() if "text" in data else ""
    if tournament.is_swiss:
        values = {"round": data["round"], "rounds": tournament.rounds}
        return _("Round %(round)s") % values, _("Round %(round)s of %(rounds)s has begun.") % values
    return _("Your games have begun"), _("All games of the tournament are played at the same time.")


def _summary(news: News) -> Summary:
    tournament, (heading, text) = news.tournament, _gist(news)
    title = _("%(heading)s: %(tournament)s") % {"heading": heading, "tournament": tournament.title}
    facts = {"tournament": tournament.pk, "status": tournament.status, "round": tournament.round}
    return Summary(title, text, tournament.path, facts=facts)


def _for_inbox(batch: Sequence[Notice]) -> list[Summary | None]:
    return [_summary(news) if news else None for news in _read(batch)]


def _letter(news: News, *paragraphs: str, sections: Sequence[Section] = ()) -> Letter:
    tournament, entry, (heading, text) = news.tournament, news.entry, _gist(news)
    return Letter(
        # Mail programs thread by subject too, but leave out a tag in brackets (RFC 5256).
        subject=f"[{heading}] {tournament.title}",
        about=tournament.title,
        heading=heading,
        paragraphs=[each for each in (text, *paragraphs) if each],
        sections=sections,
        button=_("Open the tournament"),
        url=link(tournament.path),
        reply_to=tokens.reply_address(news.player, REPLY_CODE, entry.pk) if entry else "",
        commands=reply_commands.offered(*_commands(tournament)) if entry else None,
    )


def _commands(tournament: Tournament) -> list[Line]:
    lines = [Line(pgettext("reply command", "standings"), _("See the tournament's standings"))]
    if not tournament.is_over:
        lines.append(Line(pgettext("reply command", "withdraw"), _("Leave the tournament; we ask first")))
    return [*lines, reply_commands.all_commands()]


def _own_games(tournament: Tournament, entry: Entry) -> list[Perspective]:
    """Those of the present round."""
    tables = selectors.tables(tournament).filter(Table.seating(entry), round=tournament.round)
    return [
        Perspective(table.game, list(table.game.seats.all()), seat, seat.player)
        for table in tables.order_by("number")
        for seat in table.game.seats.all()
        if seat.player and seat.player_id == entry.player_id
    ]


def _game_line(view: Perspective, *, is_shown: bool) -> Line:
    text = _("As %(colour)s, with %(names)s") % {
        "colour": colour_name(view.seat.colour),
        "names": view.opponents,
    }
    if not view.is_my_turn:
        return Line(text, path=view.path)
    # The mail has only one address to reply to.
    address = "" if is_shown else reply_tokens.reply_address(view.seat, view.game.ply)
    by_mail = address and _("You can mail your move to %(address)s") % {"address": address}
    detail = paragraph(_("It is your turn."), view.clock(), by_mail)
    return Line(text, str(detail), links.grant(view, Action.MOVE).url.removeprefix(link("")))


def _terms(news: News) -> str:
    tournament, ending = news.tournament, ""
    if end := tournament.round_ends_at:
        ending = _("Games that still run on %(end)s are decided on captures.")
        ending %= {"end": moment(end, news.player.zone)}
    no_vacations = "" if tournament.allows_vacations else _("A vacation does not stop these clocks.")
    return str(paragraph(descriptions.games_of(tournament).for_players(), ending, no_vacations))


def _round_letter(news: News) -> Letter | None:
    tournament, entry = news.tournament, news.entry
    if entry is None:
        return None
    if tournament.round in entry.byes:
        bye = _("You have a bye in this round, which scores %(points)s.")
        return _letter(news, bye % {"points": descriptions.points(BYE / POINT)})
    games = _own_games(tournament, entry)
    shown = next((view for view in games if view.is_my_turn), None)
    lines = [_game_line(view, is_shown=view is shown) for view in games]
    letter = _letter(
        news, _terms(news), sections=[Section(ngettext("Your game", "Your games", len(games)), lines)]
    )
    if shown is None:
        return letter
    # It stands in for this game's first turn mail.
    turn = game_letter(
        shown,
        Message(
            letter.heading,
            [*letter.paragraphs, _("You are to move against %(names)s.") % {"names": shown.opponents}],
        ),
        with_board=True,
        takes_move=True,
        sections=letter.sections,
        commands=_commands(tournament),
    )
    return replace(turn, subject=letter.subject, about=letter.about, links=_to_tournament(tournament))


def _to_tournament(tournament: Tournament) -> list[Line]:
    return [Line(_("Open the tournament"), path=tournament.path)]


def _name(entry: Entry) -> str:
    return entry.player.both_names if entry.player else str(seat_name(entry.name))


def _standings_section(rows: Sequence[Row], player: Player) -> Section:
    shown = [row for at, row in enumerate(rows) if at < LEADERS_SHOWN or row.entry.player_id == player.pk]
    detail = _("Points: %(points)s. Captures: %(captures)s.")
    lines = [
        Line(
            f"{row.place}. {_name(row.entry)}",
            detail % {"points": descriptions.points(row.points), "captures": row.captures},
        )
        for row in shown
    ]
    return Section(_("Standings"), lines)


def _finish_letter(news: News) -> Letter:
    rows = standings(news.tournament)
    winners = [_name(row.entry) for row in rows if row.place == 1]
    said = []
    if len(winners) <= LEADERS_SHOWN:
        won = ngettext("%(names)s has won.", "%(names)s share the first place.", len(winners))
        said.append(won % {"names": all_of(winners)})
    own = _("Your place is %(place)s of %(players)s.")
    places = (row.place for row in rows if row.entry.player_id == news.player.pk)
    said += [own % {"place": place, "players": len(rows)} for place in places]
    return _letter(news, str(paragraph(*said)), sections=[_standings_section(rows, news.player)])


def _act_letter(news: News) -> Letter:
    tournament, act = news.tournament, news.act
    letter = _letter(news, _terms(news) if act and act.kind == Act.Kind.EXTENDED else "")
    if act and act.game_id:
        url = link(f"/games/{act.game_id}")
        return replace(letter, button=_("Open the game"), url=url, links=_to_tournament(tournament))
    return letter


def _answer_letter(news: News) -> Letter:
    data, entry = news.notice.data, news.entry
    sections = [] if "text" in data else [_standings_section(standings(news.tournament), news.player)]
    letter = replace(_letter(news, sections=sections), answers=data["answers"])
    if data.get("is_question") and entry:
        address = tokens.reply_address(news.player, QUESTION_CODE, entry.pk, news.notice.pk)
        return replace(letter, reply_to=address, commands=None)
    return letter


def _is_current(news: News) -> bool:
    tournament = news.tournament
    if news.notice.kind != notices.ROUND:
        return True
    return not tournament.is_over and tournament.round == news.notice.data["round"]


def _kind(name: str, label: StrOrPromise, compose: Callable[[News], Letter | None], **options: Any) -> Kind:
    def summarise(notice: Notice) -> Summary | None:
        (news,) = _read([notice])
        return _summary(news) if news and _is_current(news) else None

    def write(batch: Sequence[Notice]) -> Letter | None:
        (news,) = _read(batch[:1])
        return compose(news) if news and _is_current(news) else None

    return Kind(name, summarise, write, label, for_inbox=_for_inbox, offers_mute=False, **options)


KINDS = (
    _kind(notices.ROUND, gettext_lazy("A tournament's round begins"), _round_letter, waits_for_address=True),
    _kind(notices.FINISH, gettext_lazy("A tournament is over"), _finish_letter),
    _kind(notices.ACT, gettext_lazy("A tournament's director steps in"), _act_letter),
    _kind(notices.ANSWER, "", _answer_letter, channels=[Channel.MAIL]),
)
