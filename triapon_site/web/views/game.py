"""One game: its page, the changes that the page polls for, and the forms that need no script."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games.play import selectors
from games.play.chat import chat_messages
from games.play.game import moves
from games.play.models import Game
from games.play.plans import following
from games.players.authentication import signed_in, viewer
from triapon_site.web.forms.board import GameMoveForm, MoveForm, ShownForm
from triapon_site.web.presenters import board
from triapon_site.web.presenters import changes as page_changes
from triapon_site.web.presenters.game import GamePresenter
from triapon_site.web.views.decorators import page, wants_json
from triapon_site.web.views.pagination import paginate

# The addresses that the page's scripts use, by their routes' names.
_SCRIPT_ROUTES = {
    "page": "game",
    "changes": "game-changes",
    "game": "api-game",
    "moves": "api-game-moves",
    "note": "api-game-note",
    "plan": "api-game-plan",
}


def _script_urls(game_id: str) -> dict[str, str]:
    return {key: reverse(route, args=[game_id]) for key, route in _SCRIPT_ROUTES.items()}


def presenter_of(request: HttpRequest, game_id: str) -> GamePresenter:
    """Raises NotFound."""
    return GamePresenter(selectors.visible_game(game_id, viewer(request)), viewer(request))


def _state(presenter: GamePresenter) -> dict[str, object]:
    game = presenter.game
    return {
        "id": game.pk,
        "version": game.version,
        "ply": game.ply,
        "start": game.start,
        "start_past": board.past_of(presenter.start),
        "status": game.status,
        "reader": presenter.reader.pk if presenter.reader else None,
        "seat": presenter.seat.colour.letter if presenter.seat else None,
        "title": presenter.title,
        "may_type": presenter.may_type,
        "others_wait": bool(presenter.others_waiting),
        "is_next_due": presenter.is_next_due,
        "awaits_rematch": bool(game.rematch and game.rematch.status == Game.Status.WAITING),
        "is_my_turn": presenter.is_my_turn,
        "is_bots_turn": presenter.is_active and bool(presenter.state.mover.bot_level),
        "recent": len(presenter.recent),
        "prompt": presenter.prompt,
        "tone": presenter.tone,
    }


def _sign_in_to_move(request: HttpRequest, game_id: str) -> HttpResponse:
    """Afterwards the move stands in its box again."""
    messages.warning(
        request, _("You are signed out, so your move was not played. Sign in, and play it again.")
    )
    return redirect_to_login(
        reverse("game", args=[game_id], query={"move": request.POST.get("move", "")[:64]})
    )


@page("GET", "POST")
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    form = GameMoveForm(request.POST if request.method == "POST" else None, initial=request.GET.dict())
    if form.is_bound:
        if (player := viewer(request)) is None:
            return _sign_in_to_move(request, game_id)
        if form.is_valid():
            text, ply = form.cleaned_data["move"], form.cleaned_data["ply"]
            with form.catch_refusal("move"):
                moves.submit_move(game_id=game_id, player=player, text=text, seen_ply=ply)
                return redirect("game", game_id)
    presenter = presenter_of(request, game_id)
    parts = page_changes.parts(request, presenter)
    next_game = reverse("next-game", query={"after": presenter.game.pk})
    public = GamePresenter(presenter.game, None)
    values = {
        "presenter": presenter,
        "game": presenter.game,
        "board_state": presenter.board_state,
        "parts": parts,
        "chat_messages": presenter.chat(),
        "state": _state(presenter) | {"digests": list(page_changes.digests(parts).values())},
        "prompt": presenter.prompt,
        "tone": presenter.tone,
        "narration": " ".join(step.narration for step in presenter.recent),
        "move_form": form,
        "urls": _script_urls(presenter.game.pk),
        "onward": {"href": next_game, "label": _("Next game"), "hidden": not presenter.is_next_due},
        "link_preview": board.link_preview(
            presenter.title,
            f"{public.prompt} {presenter.clock.for_players()}",
            presenter.position,
            presenter.marks,
        ),
    }
    return render(request, "web/game/page.html", values, status=form.status)


@page()
def changes(request: HttpRequest, game_id: str) -> HttpResponse:
    """204 while the game is at `?version=`, which takes one look at its row. Else what the page lacks."""
    version = selectors.version_of(game_id, viewer(request))
    if version is not None and str(version) == request.GET.get("version"):
        return HttpResponse(status=204)
    presenter, shown = presenter_of(request, game_id), ShownForm(request.GET)
    ply = shown.value("ply", presenter.game.ply - len(presenter.recent))
    news = {
        "boardState": presenter.board_state,
        "moves": page_changes.moves_since(presenter, ply),
        "chat": [
            render_to_string("web/parts/chat_message.html", {"message": message, "me": presenter.reader})
            for message in presenter.chat(after=shown.value("chat", 0))
        ],
        "hidden_chat": chat_messages.hidden_in(game_id) if shown.value("chat", 0) and presenter.seat else [],
    }
    parts = page_changes.changed_parts(request, presenter, shown.value("parts", "").split())
    return JsonResponse(_state(presenter) | news | parts)


@page()
def chat(request: HttpRequest, game_id: str) -> HttpResponse:
    """All of it, where the game's page shows only the end."""
    found, more = paginate(
        request, chat_messages.chat_of(game_id=game_id, player=signed_in(request)), ("id",), size=200
    )
    return render(
        request, "web/game/chat_history.html", {"chat_messages": found, "more": more, "game_id": game_id}
    )


@page()
def plan(request: HttpRequest, game_id: str) -> HttpResponse:
    player, presenter = signed_in(request), presenter_of(request, game_id)
    seat = presenter.state.seat_of(player)
    if wants_json(request):
        # The editor catches up with the moves that were made while it was open.
        presenter.state.contender(player)
    if not presenter.is_in:
        messages.warning(request, _("Moves can be planned only while you are playing."))
        return redirect("game", game_id)
    board_state = board.board_state_in_game(presenter.state.history, presenter.marks)
    is_placing = presenter.position.hands[seat.colour] > 0
    if wants_json(request):
        since = presenter.game.moves[ShownForm(request.GET).value("ply", presenter.game.ply) :]
        news = {"boardState": board_state, "since": since, "is_placing": is_placing}
        return JsonResponse(_state(presenter) | news)
    values = {
        "presenter": presenter,
        "game": presenter.game,
        "board_state": board_state,
        "move_form": MoveForm(),
        "urls": _script_urls(presenter.game.pk),
        "is_placing": is_placing,
        "state": _state(presenter) | {"plan": following.plan_of(seat)},
    }
    return render(request, "web/game/plan.html", values)
