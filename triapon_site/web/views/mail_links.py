"""The pages behind a mail's links. The link is the only proof, and a GET changes nothing.

They are rendered without the request, so that they neither show nor use a session that the browser holds.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.engine import Move
from games.play import link_actions
from games.play.lobby import by_address
from games.play.models import Game
from games.play.notices import invitations, letters, links, texts
from games.play.notices.links import Action, Grant
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Message
from games.players.languages import activate_for_link
from games.service.problems import NotFound
from games.text.moves import narrate_entry
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.board import MoveForm
from triapon_site.web.preferences import display_settings_of
from triapon_site.web.presenters import board
from triapon_site.web.views.decorators import page

View = Callable[[HttpRequest, str], HttpResponse]

_SECRET_ADDRESS = {"Referrer-Policy": "no-referrer", "Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


class AnswerForm(Form):
    answer = forms.ChoiceField(choices=[("accept", ""), ("decline", "")], widget=forms.HiddenInput)
    # How many moves the page showed, so that nobody agrees in a position that they have not seen.
    ply = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)


def _behind_link(view: View) -> Callable[..., HttpResponseBase]:
    @page("GET", "POST")
    def answered(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except NotFound:
            text = _("It may have been cut short, or the address of its account has changed.")
            return _render(request, Message(_("This link does not work"), [text]), status=404)

    # No cookie counts here, and a page that sends no Referer could not pass the check.
    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        response = answered(request, token=token)
        for name, value in _SECRET_ADDRESS.items():
            response[name] = value
        return response

    return guarded


def _render(
    request: HttpRequest, message: Message, *, template: str = "message", status: int = 200, **values: Any
) -> HttpResponse:
    values |= {
        "heading": message.heading,
        "paragraphs": list(filter(None, message.paragraphs)),
        "look": display_settings_of(request, None),
        # Not checked here, but a second tap of a button is told by it.
        "csrf_token": get_token(request),
    }
    return HttpResponse(render_to_string(f"web/mail_links/{template}.html", values), status=status)


@_behind_link
def act(request: HttpRequest, token: str) -> HttpResponse:
    grant = links.read(token)
    activate_for_link(request, grant.player)
    with timezone.override(grant.player.zone):
        if (view := grant.view()) is None:
            return _ended(request, grant)
        return _move(request, grant, view) if grant.action is Action.MOVE else _offer(request, grant, view)


def _ended(request: HttpRequest, grant: Grant) -> HttpResponse:
    """It shows nothing of the game, to which the link no longer gives any right."""
    if grant.action is Action.MOVE:
        heading = _("This turn is over")
        text = _("Your move has been made, or the game has gone on. Your next turn’s mail has a new link.")
    else:
        heading, text = _("This offer is over"), _("It has been answered or withdrawn, or it has run out.")
    return _render(request, Message(heading, [text]), status=410, game_id=grant.game_id)


def _move(request: HttpRequest, grant: Grant, view: Perspective) -> HttpResponse:
    is_posted = request.method == "POST"
    form = MoveForm(request.POST if is_posted else request.GET if "move" in request.GET else None)
    history = view.game.present()
    if form.is_valid():
        with form.catch_refusal("move"):
            move = history.resolve(Move.from_text(form.cleaned_data["move"]))
            after = board.board_state(history.after(move).position, [move], playable=False)
            if is_posted:
                link_actions.move(grant, str(move))
                return _render(request, _played(grant, move), view=view, board_state=after)
            question = Message(_("Play %(move)s?") % {"move": move}, [view.clock()])
            return _render(
                request,
                question,
                template="confirm",
                view=view,
                board_state=after,
                move=str(move),
                token=grant.token,
            )
    return _render(
        request,
        texts.turn(view, {}),
        template="move",
        status=form.status,
        view=view,
        token=grant.token,
        board_state=board.board_state_in_game(history, view.marks),
        prompt=letters.situation(view),
        tone="turn",
        move_form=form,
    )


def _played(grant: Grant, move: Move) -> Message:
    is_over = Game.objects.filter(pk=grant.game_id, status=Game.Status.FINISHED).exists()
    sequel = _("The game is over.") if is_over else _("Your next turn’s mail has a new link.")
    return Message(_("Your move is made"), [str(narrate_entry(move, None)), sequel])


def _offer(request: HttpRequest, grant: Grant, view: Perspective) -> HttpResponse:
    form = AnswerForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        accepts = form.cleaned_data["answer"] == "accept"
        with form.catch_refusal():
            after = link_actions.answer(grant, accepts=accepts, seen_ply=form.cleaned_data["ply"])
            return _render(request, _answered(grant.action, after, accepts=accepts), view=after)
    is_invitation = grant.action is Action.CHALLENGE and invitations.is_stranger(view.player)
    is_first_to_ask = grant.action is Action.REMATCH and not view.game.rematch_id
    return _render(
        request,
        texts.invitation(view) if is_invitation else _question(grant.action, view),
        template="offer",
        status=form.status,
        view=view,
        form=form,
        board_state=board.board_state(view.position, view.marks, playable=False) if view.is_playing else None,
        accept=_("Ask for a rematch") if is_first_to_ask else _("Accept"),
        can_decline=not is_first_to_ask,
        refusal_path=invitations.refusal_path(view.player.email) if is_invitation else "",
    )


def _question(action: Action, view: Perspective) -> Message:
    if action is Action.DRAW:
        return texts.draw_offered(view, {})
    if action is Action.TAKEBACK:
        return texts.takeback_asked(view, {"colour": view.game.takeback_for})
    if action is Action.CHALLENGE:
        return texts.challenge(view, {"is_rematch": False})
    if view.game.rematch_id and (rematch := Perspective.of(view.game.rematch_id, view.player)):
        return texts.challenge(rematch, {"is_rematch": True})
    return Message(_("Rematch"), [_("Play %(names)s again, on the same terms.") % {"names": view.opponents}])


def _answered(action: Action, after: Perspective, *, accepts: bool) -> Message:
    if not accepts:
        return Message(_("You have declined"), [_("The game goes on.") if after.is_playing else ""])
    if action is Action.DRAW:
        text = _("The game is over.") if after.game.is_over else _("Not everyone has agreed yet.")
    elif action is Action.TAKEBACK:
        text = _("Not everyone has agreed yet.") if after.game.takeback_for else _("The move is taken back.")
    elif after.is_playing:
        text = _("The game has begun. A mail tells you when it is your turn.")
    else:
        text = _("The game begins once everyone has a seat. A mail tells you when.")
    is_asker = action is Action.REMATCH and after.game.creator_id == after.player.pk
    return Message(_("You have asked for a rematch") if is_asker else _("You have accepted"), [text])


@_behind_link
def refuse(request: HttpRequest, token: str) -> HttpResponse:
    """Also takes a mail provider's one-click POST (RFC 8058)."""
    digest = invitations.read_refusal(token)
    if request.method == "POST":
        by_address.refuse_for_good(digest)
        text = _("Nobody can send an invitation to your address from this site again.")
        return _render(request, Message(_("No more invitations"), [text]))
    text = _("Nobody will be able to invite your address again, and an open invitation is declined.")
    question = Message(_("Refuse all invitations?"), [text])
    return _render(request, question, template="offer", accept=_("Never invite me again"))
