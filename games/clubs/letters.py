"""The kinds of notice about a club, in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django_stubs_ext import StrOrPromise

from games.clubs import notices, selectors
from games.clubs.invitations import accepting, sending
from games.clubs.models import Announcement, BoardGame, Club, Invitation, Membership
from games.clubs.notices import Event
from games.engine import COLOURS
from games.notifications import reply_commands
from games.notifications.content import Letter, Line, Section, Summary, link
from games.notifications.inbound import tokens
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.play.notices import reply_tokens
from games.play.notices.invitations import refusal_path
from games.players.models import Player
from games.text import as_label, results
from games.text.seats import colour_name
from games.text.times import moment, written

# The number of each is that of the membership, and of the board game.
MEMBERSHIP_CODE, BOARD_GAME_CODE = "m", "b"


@dataclass(frozen=True)
class News:
    """One notice, for every channel. `reply` is the code and the number of its reply address."""

    club: Club
    heading: str
    text: str
    path: str
    button: str
    sections: Sequence[Section] = ()
    reply: tuple[str, int] | None = None
    commands: Sequence[Line] = ()

    def summary(self) -> Summary:
        title = _("%(heading)s: %(club)s") % {"heading": self.heading, "club": self.club.name}
        return Summary(title, Truncator(self.text).chars(300), self.path, facts={"club": self.club.slug})

    def letter(self, reader: Player) -> Letter:
        return Letter(
            subject=f"[{self.heading}] {self.club.name}",
            about=self.club.name,
            heading=self.heading,
            paragraphs=[each for each in self.text.splitlines() if each.strip()],
            sections=self.sections,
            button=self.button,
            url=link(self.path),
            reply_to=tokens.reply_address(reader, *self.reply) if self.reply else "",
            commands=reply_commands.offered(*self.commands),
        )


Reader = Callable[[Sequence[Notice]], Sequence[News | None]]


def kind_from(name: str, label: StrOrPromise, read: Reader, **options: Any) -> Kind:
    """`read` takes a fixed number of queries, and gives None for a notice that is no longer true."""

    def for_inbox(batch: Sequence[Notice]) -> list[Summary | None]:
        return [news.summary() if news else None for news in read(batch)]

    def write(batch: Sequence[Notice]) -> Letter | None:
        (news,) = read(batch[:1])
        return news.letter(batch[0].player) if news else None

    def summarise(notice: Notice) -> Summary | None:
        return for_inbox([notice])[0]

    return Kind(
        name, summarise, write, label, for_inbox=for_inbox, has_own_unsubscribe=bool(label), **options
    )


def ids_in(batch: Sequence[Notice], key: str) -> set[Any]:
    return {each.data[key] for each in batch if key in each.data}


def memberships_of(batch: Sequence[Notice]) -> set[tuple[int, int]]:
    """The ids of each reader and their clubs. Whoever has left a club is told no more of it."""
    own = Membership.objects.filter(
        player__in={each.player_id for each in batch}, state=Membership.State.ACTIVE
    )
    return set(own.values_list("player", "club"))


def accept_or_decline(accept: str, decline: str) -> list[Line]:
    return [
        Line(pgettext("reply command", "accept"), accept),
        Line(pgettext("reply command", "decline"), decline),
    ]


def _announcements(batch: Sequence[Notice]) -> list[News | None]:
    found = Announcement.objects.select_related("club", "author").in_bulk(ids_in(batch, "announcement"))
    belongs = memberships_of(batch)

    def news(notice: Notice) -> News | None:
        said = found.get(notice.data["announcement"])
        if said is None or (notice.player_id, said.club_id) not in belongs:
            return None
        heading = _("From %(name)s") % {"name": said.author.both_names}
        return News(said.club, heading, said.text, said.club.path, _("Open the club"))

    return list(map(news, batch))


def _memberships(batch: Sequence[Notice]) -> list[News | None]:
    found = Membership.objects.select_related("club", "player").in_bulk(ids_in(batch, "membership"))
    return [
        _membership(Event(each.data["event"]), row) if (row := found.get(each.data["membership"])) else None
        for each in batch
    ]


def _membership(event: Event, membership: Membership) -> News | None:
    club = membership.club
    values = {"club": club.name, "name": membership.player.both_names}
    match event, membership.state:
        case Event.ASKED, Membership.State.ASKED:
            text = _("%(name)s would like to join %(club)s.") % values
            return News(club, _("Request to join"), text, f"{club.path}/members", _("See the request"))
        case Event.INVITED, Membership.State.INVITED:
            text = _("You are invited to join the club %(club)s.") % values
            news = News(club, _("Invitation"), text, club.path, _("See the invitation"))
            commands = accept_or_decline(_("Join the club"), _("Do not join"))
            return replace(news, reply=(MEMBERSHIP_CODE, membership.pk), commands=commands)
        case Event.JOINED, Membership.State.ACTIVE:
            text = _("You are now a member of %(club)s.") % values
            return News(club, _("Welcome"), text, club.path, _("Open the club"))
        case Event.REMOVED, Membership.State.REMOVED:
            text = _("An organiser has decided that you are not to be a member of %(club)s.") % values
            return News(club, _("Not a member"), text, reverse("clubs"), _("See other clubs"))
    return None


def _welcomes(batch: Sequence[Notice]) -> list[News | None]:
    """The answer to an invitation that was accepted by reply."""
    found = Club.objects.in_bulk(ids_in(batch, "club"))

    def news(notice: Notice) -> News:
        club, player = found[notice.data["club"]], notice.player
        text = _("You are now a member of %(club)s, with the username %(name)s.")
        text %= {"club": club.name, "name": player.username}
        if player.has_usable_password():
            return News(club, _("Welcome"), text, club.path, _("Open the club"))
        more = _("You can play by replying to our mails. To sign in on the site, choose a password first.")
        return News(club, _("Welcome"), f"{text}\n{more}", reverse("forgot-password"), _("Choose a password"))

    return list(map(news, batch))


def _board_games(batch: Sequence[Notice]) -> list[News | None]:
    found = selectors.with_people(BoardGame.objects.all()).in_bulk(ids_in(batch, "board_game"))
    clubs, removers = Club.objects.in_bulk(ids_in(batch, "club")), Player.objects.in_bulk(ids_in(batch, "by"))
    belongs = memberships_of(batch)

    def news(notice: Notice) -> News | None:
        data = notice.data
        if "by" in data:
            return _removal(clubs[data["club"]], removers[data["by"]], date.fromisoformat(data["played_on"]))
        report = found.get(data["board_game"])
        return _report(report) if report and (notice.player_id, report.club_id) in belongs else None

    return list(map(news, batch))


def _report(report: BoardGame) -> News:
    club, values = (
        report.club,
        {"name": report.reporter.both_names, "date": written(report.played_on, "date")},
    )
    text = _("%(name)s has entered a game that you played on the wooden board on %(date)s.") % values
    lines = [
        Line(f"{as_label(results.place(int(rank)))} {player.both_names}", str(colour_name(colour)))
        for rank, colour, player in sorted(zip(report.ranks, COLOURS, report.players, strict=True))
    ]
    path, sections = f"{club.path}/board-games/{report.pk}", [Section(_("Result"), lines)]
    news = News(club, _("Your game is stored"), text, path, _("Open the game"), sections)
    if report.is_confirmed:
        return news
    commands = accept_or_decline(_("Confirm it, so that it counts for the club"), _("It is wrong: remove it"))
    return replace(news, heading=_("Is this right?"), reply=(BOARD_GAME_CODE, report.pk), commands=commands)


def _removal(club: Club, remover: Player, played_on: date) -> News:
    text = _("%(name)s has removed the game of %(date)s that you entered.")
    text %= {"name": remover.both_names, "date": written(played_on, "date")}
    return News(club, _("Game removed"), text, f"{club.path}/board-games", _("Open the club"))


def _invitation(notice: Notice) -> Invitation | None:
    return sending.standing().filter(guest=notice.player).first()


def _summarise_invitation(notice: Notice) -> Summary | None:
    return Summary(_("Invitation"), "", reverse("clubs")) if _invitation(notice) else None


def _write_invitation(batch: Sequence[Notice]) -> Letter | None:
    guest, invitation = batch[0].player, _invitation(batch[0])
    if invitation is None or invitation.sender is None:
        return None
    club = invitation.club
    until = moment(invitation.created_at + Invitation.LIFE, guest.zone)
    values = {"name": invitation.sender.both_names, "club": club.name, "until": until}
    public = _("If you have no account yet, accepting makes one, which others see as %(name)s.")
    return Letter(
        subject=_("Invitation to the club %(club)s") % values,
        about=club.name,
        heading=_("Join %(club)s?") % values,
        # Not the club's description, with which a stranger could mail any text to anybody.
        paragraphs=[
            _("%(name)s has found you on the member list of %(club)s, and invites you.") % values,
            _("Triapon is a game of marbles for three. You move whenever it suits you, also by mail."),
            *([public % {"name": guest.display_name}] if guest.display_name else []),
        ],
        button=_("See the invitation"),
        url=link(accepting.path_of(accepting.secret_of(invitation))),
        links=[Line(_("Learn the game in five minutes"), path="/learn")],
        closing=_("Unless you accept, this is the only mail, and we forget your address on %(until)s.")
        % values,
        reply_to=tokens.reply_address(guest, reply_tokens.CLUB_INVITATION, invitation.pk),
        commands=reply_commands.offered(*accept_or_decline(_("Join the club"), _("Do not join"))),
        unsubscribe=Line(_("Never invite me again"), path=refusal_path(guest.email)),
    )


KINDS = (
    kind_from(notices.NEWS, gettext_lazy("A club’s announcement"), _announcements),
    kind_from(notices.MEMBERSHIP, gettext_lazy("Invitations and requests to join a club"), _memberships),
    kind_from(notices.BOARD_GAME, gettext_lazy("A game from the wooden board"), _board_games),
    kind_from(notices.WELCOME, "", _welcomes, channels=[Channel.MAIL]),
    Kind(
        notices.INVITATION,
        _summarise_invitation,
        _write_invitation,
        channels=[Channel.MAIL],
        is_account_mail=True,
    ),
)
