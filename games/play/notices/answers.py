"""The mail that answers a reply: what was done, a question, the board, the player's games, or help."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine import Move
from games.notifications import reply_commands
from games.notifications.content import Letter, Line, Section, Summary, link, open_site
from games.notifications.inbound import tokens
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.play.notices import digest_sections, links, reply_tokens
from games.play.notices.letters import game_letter, picture_after
from games.play.notices.perspective import Perspective
from games.play.notices.questions import Action, Question
from games.play.notices.texts import Message
from games.players.models import Player
from games.text import from_json, paragraph
from games.text.seats import seat_with_colour


class Show(StrEnum):
    BOARD = "board"
    GAMES = "games"
    HELP = "help"


def about_game(
    notice: Notice,
    view: Perspective,
    heading: str,
    paragraphs: Sequence[str],
    *,
    with_board: bool,
    sections: Sequence[Section] = (),
) -> Letter:
    """It puts the notice's question if that still holds, and else says whose turn it is."""
    game, question = view.game, Question.from_notice(notice)
    if not (question and question.holds(game)):
        letter = game_letter(
            view,
            Message(heading, [*paragraphs, *_turn(view)]),
            with_board=with_board or view.is_my_turn,
            takes_move=view.is_my_turn,
            sections=sections,
            answers=notice.data["answers"],
        )
        return replace(letter, reply_to=reply_tokens.address_for(notice, view.seat, game.ply))
    is_move = question.action is Action.MOVE
    how = _("Reply yes, or tap the link below.") if is_move else _("Reply yes or no.")
    asking = paragraph(str(question), how, _("This is the board after it.") if is_move else None)
    letter = game_letter(
        view,
        Message(str(question), [*paragraphs, view.clock() if view.is_my_turn else "", str(asking)]),
        with_board=not is_move and question.action is not Action.CHAT,
        answers=notice.data["answers"],
    )
    if is_move:
        letter = replace(
            letter,
            picture=picture_after(view, Move.from_text(question.text)),
            button=_("Play %(move)s") % {"move": question.text},
            url=links.move_link(view.seat, game.ply, move=question.text),
            appendix=sections,
        )
    address = reply_tokens.question_address(notice, view.seat, question.ply)
    return replace(letter, reply_to=address, commands=_yes_or_no(question), links=(), closing="")


def _turn(view: Perspective) -> list[str]:
    if view.is_my_turn:
        return [*view.news(), str(paragraph(_("It is your turn."), view.clock()))]
    if not view.is_playing:
        return []
    mover = view.seats[view.position.turn]
    return [_("It is the turn of %(who)s.") % {"who": seat_with_colour(mover.name, mover.colour)}]


def _yes_or_no(question: Question) -> Section:
    is_offer = question.action in (Action.ACCEPT_DRAW, Action.ACCEPT_TAKEBACK)
    lines = [
        Line(pgettext("reply command", "yes"), _("Do it")),
        Line(pgettext("reply command", "no"), _("Decline") if is_offer else _("Leave it")),
    ]
    if question.action is Action.MOVE:
        lines.append(Line(_("another move"), _("Play that instead")))
    return Section(_("You can reply"), lines)


def _general_commands() -> list[Line]:
    return [
        reply_commands.games(),
        reply_commands.vacation(),
        reply_commands.back(),
        reply_commands.all_commands(),
    ]


def _tournament_commands() -> Section:
    lines = [
        Line(pgettext("reply command", "standings"), _("Who leads")),
        Line(pgettext("reply command", "withdraw"), _("Leave the tournament; we ask first")),
    ]
    return Section(_("In a tournament"), lines)


def _game_commands() -> Section:
    lines = [
        Line("e3, e3-e4, e3-e4xg2", _("Place, step, or step and capture")),
        Line(
            pgettext("reply command", "e3, else f3, else d2"),
            _("In each turn, place on the first of these that is free"),
        ),
        Line(pgettext("reply command", "accept, decline"), _("Answer a challenge or an offer")),
        Line(pgettext("reply command", "yes, no"), _("Answer a question of ours")),
        Line(
            pgettext("reply command", "say Hello"),
            _("Write to the chat. A reply to a chat mail is always chat"),
        ),
        Line(pgettext("reply command", "draw"), _("Offer a draw, or agree to one")),
        Line(pgettext("reply command", "resign"), _("Leave the game; we ask first")),
        Line(pgettext("reply command", "rematch"), _("Play the same two again")),
        Line(pgettext("reply command", "board"), _("See the position")),
    ]
    return Section(_("In reply to a mail about a game"), lines)


def _games(player: Player) -> list[Section]:
    today = timezone.localdate()
    sources = (digest_sections.your_turn, digest_sections.challenges, digest_sections.their_turn)
    return [section for source in sources if (section := source(player, today))]


def _paragraphs(notice: Notice) -> list[str]:
    return [from_json(each).for_players() for each in notice.data["texts"]]


def _write(notices: Sequence[Notice]) -> Letter | None:
    (notice,) = notices
    show, paragraphs = notice.data.get("show"), _paragraphs(notice)
    heading, sections = _("Your reply"), list[Section]()
    if show == Show.BOARD:
        heading = _("The board")
    elif show == Show.HELP:
        anywhere = Section(_("In reply to any mail"), _general_commands())
        heading, sections = _("What a reply can do"), [_game_commands(), anywhere, _tournament_commands()]
        paragraphs.append(_("Put one of these on the first line, in English, German, French or Italian."))
    elif show == Show.GAMES:
        heading, sections = _("Your games"), _games(notice.player)
        paragraphs += [] if sections else [_("You have no game in progress.")]
    code, *numbers = notice.data.get("address") or [tokens.GENERAL]
    if notice.topic and (view := Perspective.from_notice(notice)):
        if show not in (Show.HELP, Show.GAMES):
            return about_game(notice, view, heading, paragraphs, with_board=show == Show.BOARD)
        message, answers = Message(heading, paragraphs), notice.data["answers"]
        letter = game_letter(view, message, with_board=False, sections=sections, answers=answers)
        # It shows no board, so a move in reply to it is for the turn that its reader has seen.
        address = tokens.reply_address(notice.player, reply_tokens.GAME, *numbers[:2])
        return replace(letter, reply_to=address, commands=None if show == Show.HELP else letter.commands)
    return Letter(
        f"[{heading}] {settings.SITE_NAME}",
        heading,
        paragraphs,
        sections=sections,
        button=open_site(),
        url=link("/"),
        about=_("your reply"),
        reply_to=tokens.reply_address(notice.player, code, *numbers),
        answers=notice.data["answers"],
        commands=None if show == Show.HELP else reply_commands.offered(*_general_commands()),
    )


def _write_to_invitee(notices: Sequence[Notice]) -> Letter | None:
    (notice,) = notices
    code, *numbers = notice.data["address"]
    return Letter(
        f"[{_('Your reply')}] {settings.SITE_NAME}",
        _("Your reply"),
        _paragraphs(notice),
        about=_("your reply"),
        reply_to=tokens.reply_address(notice.player, code, *numbers),
        answers=notice.data["answers"],
    )


def _summarise(notice: Notice) -> Summary:
    return Summary(_("Your reply"), " ".join(_paragraphs(notice)), "/")


KIND = Kind("reply_answer", _summarise, _write, channels=[Channel.MAIL])
# Their address is not verified before they accept, but they have just written from it.
TO_INVITEE = Kind(
    "invitee_answer", _summarise, _write_to_invitee, channels=[Channel.MAIL], is_account_mail=True
)
