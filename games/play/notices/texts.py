"""What each event says, as a heading and its paragraphs. `catalogue` says when it is still true."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Reason, Tiebreak
from games.play.notices.perspective import Perspective, options_of
from games.text import Sentence, all_of, from_json, moves, paragraph, results, staff, standing
from games.text.seats import colour_name, seat_name, seat_with_colour
from games.text.times import duration, moment

Data = Mapping[str, Any]


class Message(NamedTuple):
    heading: str
    paragraphs: list[str]


def _actor(view: Perspective, data: Data) -> Sentence:
    seat = view.seat_by(data["colour"])
    return seat_with_colour(seat.name, seat.colour)


def turn(view: Perspective, data: Data) -> Message:
    news = view.news() or [_("You have the first move.")]
    return Message(_("Your turn"), [*news, view.clock(), *view.standing()])


def reminder(view: Perspective, data: Data) -> Message:
    if view.game.deadline is None:
        return turn(view, data)
    urging = paragraph(_("It is still your turn."), view.clock())
    return Message(_("Time is running out"), [str(urging), *view.news(), *view.standing()])


def challenge(view: Perspective, data: Data) -> Message:
    game = view.game
    creator = next((seat.name for seat in view.seats if seat.player_id == game.creator_id), None)
    if data["is_rematch"]:
        invitation = _("%(name)s challenges you to a rematch.")
    else:
        invitation = _("%(name)s challenges you to a game.")
    lines = [
        str(
            paragraph(invitation % {"name": creator or game.creator.username}, options_of(game).for_players())
        )
    ]
    if view.challenge_message:
        lines.append(_("Their message: “%(text)s”") % {"text": view.challenge_message})
    if game.expires_at:
        lines.append(_answer_by(view))
    return Message(_("Challenge"), lines)


def invitation(view: Perspective) -> Message:
    """For somebody who may never have heard of the game."""
    game = view.game
    lines = [
        _("%(name)s invites you to a game of Triapon.") % {"name": game.creator.both_names},
        _(
            "It is a game of marbles for three. You move whenever it suits you, "
            "from the mail that tells you of your turn, and need no account."
        ),
        options_of(game).for_players(),
        _answer_by(view),
    ]
    return Message(_("Invitation"), list(filter(None, lines)))


def _answer_by(view: Perspective) -> str:
    until = view.game.expires_at
    return _("Accept or decline by %(until)s.") % {"until": moment(until, view.player.zone)} if until else ""


def started(view: Perspective, data: Data) -> Message:
    colour = _("You play %(colour)s.") % {"colour": colour_name(view.seat.colour)}
    return Message(_("Game started"), [str(paragraph(colour, options_of(view.game).for_players()))])


def draw_offered(view: Perspective, data: Data) -> Message:
    names = [seat_with_colour(seat.name, seat.colour) for seat in view.seats if seat.agrees_to_draw]
    offer = ngettext("%(names)s offers a draw.", "%(names)s offer a draw.", len(names))
    return Message(
        _("Draw offered"),
        [
            offer % {"names": all_of(names)},
            _("The offer stands until a capture, a refusal or its withdrawal."),
            *view.standing(),
        ],
    )


def draw_declined(view: Perspective, data: Data) -> Message:
    return Message(_("Draw declined"), [_("%(who)s plays on.") % {"who": _actor(view, data)}])


def takeback_asked(view: Perspective, data: Data) -> Message:
    text = _("%(who)s would like to take a move back.") % {"who": _actor(view, data)}
    return Message(_("Takeback asked"), [text])


def takeback_declined(view: Perspective, data: Data) -> Message:
    text = _("%(who)s says that your move stands.") % {"who": _actor(view, data)}
    return Message(_("Takeback declined"), [text])


def taken_back(view: Perspective, data: Data) -> Message:
    return Message(_("Move taken back"), [str(moves.TOOK_BACK(_actor(view, data)))])


def time_given(view: Perspective, data: Data) -> Message:
    text = _("%(who)s gave you %(time)s.") % {"who": _actor(view, data), "time": duration(data["seconds"])}
    return Message(_("More time"), [text])


def player_left(view: Perspective, data: Data) -> Message:
    who = _actor(view, data)
    text = paragraph(
        staff.SEAT_BANNED(who=who) if data.get("is_banned") else results.went_out(who, data["status"]),
        _("A bot takes the seat over.") if data["is_caretaken"] else _("Their marbles have left the board."),
        None if view.game.is_over else _("The game goes on."),
    )
    return Message(_("A player left"), [str(text)])


def out(view: Perspective, data: Data) -> Message:
    sequel = None if view.game.is_over else _("The other two play on, and you will be told how it ends.")
    return Message(_("You are out"), [str(paragraph(results.went_out(None, data["status"]), sequel))])


def finished(view: Perspective, data: Data) -> Message:
    result, own = view.game.result, view.seat
    assert result is not None
    by_rank = sorted(view.seats, key=lambda seat: result.ranks[seat.index])
    places = [
        paragraph(
            results.went_out(view.who(seat), seat.status),
            results.came(view.who(seat), result.ranks[seat.index]),
        )
        for seat in (by_rank[1:] if result.reason is Reason.WIN else by_rank)
    ]
    history = view.game.present()
    outcome = paragraph(
        results.outcome(result, [view.who(seat) for seat in view.seats], history.ending),
        standing.ranking(history, view.names) if result.decided_by is Tiebreak.CAPTURES else None,
    )
    lines = [str(outcome), str(paragraph(*places))]
    if own.rating is not None and own.rating_change is not None:
        change = {
            "old": own.rating,
            "new": own.rating + own.rating_change,
            "change": f"{own.rating_change:+d}",
        }
        lines.append(_("Your rating went from %(old)s to %(new)s (%(change)s).") % change)
    return Message(_("Game over"), lines)


def aborted(view: Perspective, data: Data) -> Message:
    seat = view.seat_by(data["colour"]) if "colour" in data else None
    if seat is None or seat.name is None:
        text = results.aborted(data["reason"])
    else:
        text = results.aborted_by(None if seat is view.seat else seat_name(seat.name), data["reason"])
    return Message(_("Game aborted"), [str(text)])


def plan_fired(view: Perspective, data: Data) -> Message:
    text = _("%(move)s was played for you, as you had asked.") % {"move": data["move"]}
    return Message(_("Played for you"), [text])


def plan_lapsed(view: Perspective, data: Data) -> Message:
    reason = from_json(data["reason"]).render(for_players=True)
    return Message(_("Plan lapsed"), [_("Your plan no longer applies: %(reason)s.") % {"reason": reason}])


def vacation_started(view: Perspective, data: Data) -> Message:
    until = moment(view.player.away_until or datetime.fromisoformat(data["until"]), view.player.zone)
    text = _("Your time was running out, so your vacation has begun. Your clocks are paused until %(until)s.")
    advice = _("Make a move, or end it in your settings, to keep what is left of it.")
    return Message(_("Vacation started"), [text % {"until": until}, advice])
