"""Getting into a game: against the bots, from the form, by an open seat or by invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.engine.position import MARBLES_EACH
from games.play import selectors
from games.play.lobby import creation, matchmaking, seating
from games.play.lobby.options import DAY, Clock, Options
from games.play.models import Game
from games.players.authentication import viewer
from games.search.openings import Opening
from games.service.problems import Unauthenticated
from games.text import paragraph
from games.text.refusals import pages as refusals
from games.text.refusals.lobby import invitation_closed
from games.text.times import duration
from triapon_site.accounts import admission
from triapon_site.web.forms.board import PositionForm
from triapon_site.web.forms.lobby import FindGameForm
from triapon_site.web.forms.new_game import SUGGESTED, NewGameForm
from triapon_site.web.forms.rules import BotGameForm
from triapon_site.web.presenters import board
from triapon_site.web.presenters.game import GamePresenter
from triapon_site.web.views.accounts import player_or_guest
from triapon_site.web.views.decorators import page
from triapon_site.web.views.lists import render_lobby

# One player's moves in an ordinary game, placing included.
TYPICAL_MOVES = 30


@page("POST")
def play_bots(request: HttpRequest) -> HttpResponse:
    """The visitor is Red, so their first move waits for nobody."""
    form = BotGameForm(request.POST)
    if not form.is_valid():
        bots = {"kind_1": "bot:1", "kind_2": "bot:1", "colour": "r"}
        return _render_new_game(request, NewGameForm(SUGGESTED | bots | request.POST.dict()))
    options = Options(clock=Clock(seconds=7 * DAY), **form.rules)
    bot = f"bot:{form.cleaned_data['level'] or 1}"
    created = creation.create_game(creator=player_or_guest(request), seats=["me", bot, bot], options=options)
    return redirect("game", created.game.pk)


def _estimate(form: NewGameForm) -> str:
    """How long a game with the bound form's clock can take. Empty if that clock is refused."""
    if form.clock_errors:
        return ""
    clock, people = form.clock, 3 - form.bot_count
    moves = TYPICAL_MOVES - (MARBLES_EACH if form.rules["opening"] == Opening.QUICK else 0)
    longest = clock.longest(moves) * people
    values = {
        "moves": moves,
        "longest": duration(longest - longest % DAY if longest > 10 * DAY else longest),
    }
    text = _(
        "A game runs to about %(moves)s moves each. If everyone uses all their time, that takes %(longest)s."
    )
    if form.cleaned_data["weekend_pause"]:
        return str(paragraph(text % values, _("Weekends come on top of that.")))
    return text % values


@page()
def estimate(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.GET)
    return JsonResponse({"text": _estimate(form) or " ".join(form.clock_errors)})


def _prefilled(request: HttpRequest) -> NewGameForm:
    """The form with what the link asks for: a position, a player to challenge, or open seats."""
    initial = dict(SUGGESTED)
    if text := request.GET.get("position"):
        given = PositionForm(request.GET)
        if not given.is_valid():
            return NewGameForm(initial | {"position": text}, creator=viewer(request))
        start = given.history_or_start().position
        if request.GET.get("ending"):
            initial["ending"] = request.GET["ending"]
        initial |= {"position": str(start), "colour": start.turn.letter, "kind_1": initial["kind_2"]}
    elif name := request.GET.get("challenge"):
        initial |= {"kind_1": "name", "name_1": name}
    elif "open" in request.GET:
        initial |= {"kind_1": "open", "kind_2": "open"}
    return NewGameForm(initial=initial, creator=viewer(request))


@page("GET", "POST")
def new_game(request: HttpRequest) -> HttpResponse:
    is_posted = request.method == "POST"
    form = NewGameForm(request.POST, creator=viewer(request)) if is_posted else _prefilled(request)
    if is_posted and form.is_valid():
        with form.catch_refusal():
            creator = player_or_guest(request)
            created = creation.create_game(
                creator=creator, seats=form.seats(), options=form.options(), message=form.message_text
            )
            return redirect("game", created.game.pk)
    return _render_new_game(request, form)


def _render_new_game(request: HttpRequest, form: NewGameForm) -> HttpResponse:
    values = {"form": form, "estimate": _estimate(form if form.is_bound else NewGameForm(form.initial))}
    return render(request, "web/new_game.html", values, status=form.status)


@page("POST")
def find_game(request: HttpRequest) -> HttpResponse:
    form = FindGameForm(request.POST)
    if form.is_valid():
        if form.cleaned_data["rated"] and not viewer(request):
            raise Unauthenticated(refusals.RATED_NEEDS_ACCOUNT)
        with form.catch_refusal():
            found, _is_new = matchmaking.find_game(player=player_or_guest(request), **form.cleaned_data)
            return redirect("game", found.game.pk)
    return render_lobby(request, form)


def _take_seat(request: HttpRequest, game: Game, secret: str = "") -> HttpResponse:
    if game.status != Game.Status.WAITING:
        return _show_closed(request, game)
    if viewer(request) is None:
        if game.for_programs:
            raise Unauthenticated(refusals.PROGRAMS_NEED_ACCOUNT)
        if game.rated:
            raise Unauthenticated(refusals.RATED_NEEDS_ACCOUNT)
        # No guest is made for a seat that is gone.
        seating.free_seat(list(game.seats.all()), is_invited=bool(secret))
    seating.join(game_id=game.pk, player=player_or_guest(request), invitation=secret)
    return redirect("game", game.pk)


def _show_closed(request: HttpRequest, game: Game) -> HttpResponse:
    """Whoever came too late for a seat is told why they only watch."""
    if not GamePresenter(game, viewer(request)).seat:
        messages.warning(request, invitation_closed(game.status, game.reason)().for_players())
    return redirect("game", game.pk)


@page("POST")
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    return _take_seat(request, selectors.visible_game(game_id, viewer(request)))


@page("GET", "POST")
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    game = selectors.invited_game(secret, viewer(request))
    admission.remember(request, secret)
    if request.method == "POST":
        return _take_seat(request, game, secret)
    if game.status != Game.Status.WAITING:
        return _show_closed(request, game)
    presenter = GamePresenter(game, viewer(request))
    if presenter.seat:
        return redirect("game", game.pk)
    heading = _("%(name)s invites you to a game") % {"name": game.creator.both_names}
    link_preview = board.link_preview(heading, _("A game of marbles for three"), game.start)
    return render(
        request,
        "web/invitation.html",
        {"presenter": presenter, "game": game, "heading": heading, "link_preview": link_preview},
    )
