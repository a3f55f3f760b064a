"""Getting into a game: against the bots, from the form, by an open seat or by invitation."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.engine import Position
from games.play import selectors
from games.play.api.lobby import ClockChoiceSerializer, NewGameSerializer, WishSerializer
from games.play.lobby import creation, matchmaking, seating
from games.play.lobby.options import DAY, DEFAULT_BOT_LEVEL, Clock, Options
from games.play.models import Game
from games.players.authentication import viewer
from games.service.problems import Invalid, Unauthenticated
from triapon_site.web import wording
from triapon_site.web.presenters import board
from triapon_site.web.presenters.game import GamePresenter
from triapon_site.web.views.accounts import player_or_guest
from triapon_site.web.views.decorators import REFUSALS, checked, explained, page

HOUR = 3600
CLOCK_CHOICES = (
    *(hours * HOUR for hours in (1, 2, 6, 12)),
    *(days * DAY for days in (1, 2, 3, 5, 7, 10, 14)),
)
# All three players' moves in an ordinary game, placing included.
TYPICAL_MOVES = 90

_SUGGESTED = {
    "kind_1": "link",
    "kind_2": f"bot:{DEFAULT_BOT_LEVEL}",
    "colour": "random",
    "kind": Game.Clock.FISCHER.value,
    "seconds": str(3 * DAY),
    "increment": str(DAY),
    "max": str(7 * DAY),
    "variant": "standard",
    "on_leave": Game.OnLeave.REMOVE.value,
    "bot_level": str(DEFAULT_BOT_LEVEL),
}


@page("POST")
def play_bots(request: HttpRequest) -> HttpResponse:
    """The visitor is Red, so their first move waits for nobody."""
    options = Options(clock=Clock(seconds=7 * DAY))
    table = creation.create_game(
        creator=player_or_guest(request), seats=["me", "bot:1", "bot:1"], options=options
    )
    return redirect(f"/games/{table.game.pk}")


def _clock(form: Mapping[str, Any]) -> dict[str, Any]:
    wanted = ("kind", "seconds", "increment", "max") if form.get("kind") == "fischer" else ("kind", "seconds")
    return {name: form[name] for name in wanted if form.get(name)}


def _seats(form: Mapping[str, Any]) -> list[str]:
    """The opponents follow the creator in the order of play."""
    seats = ["me"]
    for number in (1, 2):
        kind = form.get(f"kind_{number}", "open")
        seats.append({"link": "open", "name": form.get(f"name_{number}", "").strip()}.get(kind, kind))
    if not all(seats):
        raise Invalid(_("give the username of the player whom you want to challenge"))
    at = {"y": 1, "b": 2}.get(form.get("colour", ""), 0)
    return seats[-at:] + seats[:-at]


def _read(form: Mapping[str, Any]) -> tuple[list[str], Options]:
    kinds = {form.get("kind_1"), form.get("kind_2")}
    given = {name: value for name, value in form.items() if value != ""}
    given |= {"seats": _seats(form), "clock": _clock(form), "random_seats": form.get("colour") == "random"}
    if "link" in kinds and "open" not in kinds:
        # Or a stranger from the lobby could take the friend's seat.
        given["private"] = True
    if form.get("position"):
        given.pop("variant", None)
    options = checked(NewGameSerializer, given)
    return options.pop("seats"), Options(**options)


def _estimate(form: Mapping[str, Any]) -> str:
    reader = ClockChoiceSerializer(data=_clock(form))
    reader.is_valid(raise_exception=True)
    clock, moves = reader.validated_data, TYPICAL_MOVES // 3
    clock.columns()
    people = 1 + sum(not form.get(f"kind_{number}", "").startswith("bot:") for number in (1, 2))
    each = (
        clock.seconds * moves
        if clock.kind == Game.Clock.PER_MOVE
        else clock.seconds + clock.increment * moves
    )
    longest = each * people
    values = {
        "moves": moves,
        "longest": wording.span(longest - longest % DAY if longest > 2 * DAY else longest),
    }
    told = _(
        "A game runs to about %(moves)s moves each. If everyone uses all their time, that takes %(longest)s."
    )
    return told % values


@page()
def estimate(request: HttpRequest) -> HttpResponse:
    try:
        return JsonResponse({"text": _estimate(request.GET.dict())})
    except REFUSALS as error:
        return JsonResponse({"text": explained(error)[0]})


@page("GET", "POST")
def new_game(request: HttpRequest) -> HttpResponse:
    form: dict[str, Any] = dict(_SUGGESTED)
    error, status = "", 200
    if request.method == "POST":
        form = request.POST.dict()
        try:
            seats, options = _read(form)
            table = creation.create_game(creator=player_or_guest(request), seats=seats, options=options)
        except REFUSALS as refusal:
            error, status = explained(refusal)
        else:
            return redirect(f"/games/{table.game.pk}")
    elif text := request.GET.get("position"):
        start = Position.from_text(text)
        form |= {"position": str(start), "colour": start.turn.letter, "kind_1": form["kind_2"]}
    elif name := request.GET.get("challenge"):
        form |= {"kind_1": "name", "name_1": name}
    elif "open" in request.GET:
        form |= {"kind_1": "open", "kind_2": "open"}
    values = {
        "form": form,
        "opponents": [
            (number, form.get(f"kind_{number}"), form.get(f"name_{number}", "")) for number in (1, 2)
        ],
        "error": error,
        "estimate": "" if error else _estimate(form),
        "clock_choices": [(str(seconds), wording.span(seconds)) for seconds in CLOCK_CHOICES],
        "bots": wording.bot_choices(),
    }
    return render(request, "web/new_game.html", values, status=status)


@page("POST")
def find_game(request: HttpRequest) -> HttpResponse:
    form: dict[str, Any] = request.POST.dict()
    wish = checked(WishSerializer, form | {"clock": _clock(form) or None})
    if wish["rated"] and not viewer(request):
        raise Unauthenticated(_("a rated game needs an account"))
    table, _is_new = matchmaking.find_game(player=player_or_guest(request), **wish)
    return redirect(f"/games/{table.game.pk}")


def _take_seat(request: HttpRequest, game: Game, secret: str = "") -> HttpResponse:
    if game.rated and not viewer(request):
        raise Unauthenticated(_("a rated game needs an account"))
    seating.join(game_id=game.pk, player=player_or_guest(request), invitation=secret)
    return redirect(f"/games/{game.pk}")


@page("POST")
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    return _take_seat(request, selectors.visible_game(game_id, viewer(request)))


@page("GET", "POST")
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    game = selectors.invited_game(secret, viewer(request))
    if request.method == "POST":
        return _take_seat(request, game, secret)
    sheet = GamePresenter(game, viewer(request))
    if sheet.seat or not sheet.is_waiting:
        return redirect(f"/games/{game.pk}")
    heading = _("%(name)s invites you to a game") % {"name": game.creator.username}
    unfurl = board.unfurl(heading, _("A game of marbles for three"), game.start)
    return render(
        request, "web/invitation.html", {"sheet": sheet, "game": game, "heading": heading, "unfurl": unfurl}
    )
