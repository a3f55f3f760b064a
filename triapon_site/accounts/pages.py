"""The pages behind the links about an address. A GET changes nothing, because mail scanners follow links."""

from django.contrib.auth import SESSION_KEY, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.players.languages import activate_for_link
from games.service.problems import Problem
from triapon_site.accounts import addresses, links, services
from triapon_site.web.errors import error_page


# The link itself is the proof, and `curl -X POST LINK` has to work.
@csrf_exempt
def verify(request: HttpRequest, token: str) -> HttpResponse:
    try:
        player = services.verify_address(token) if request.method == "POST" else links.player_to_verify(token)
    except Problem as problem:
        return error_page(request, problem)
    activate_for_link(request, player)
    values = {"address": player.email, "name": player.username}
    if request.method == "POST":
        page = {
            "heading": _("Address verified"),
            "text": _("Mail for %(name)s goes to %(address)s.") % values,
        }
    else:
        question = _("Should mail for %(name)s go to %(address)s?") % values
        page = {"heading": _("Verify your address"), "text": question, "button": _("Yes, this is my address")}
    return render(request, "message.html", page)


@csrf_exempt
def undo_address(request: HttpRequest, token: str) -> HttpResponse:
    try:
        former = links.change_to_undo(token)
        owner = addresses.undo_change(token) if request.method == "POST" else former.player
    except Problem as problem:
        return error_page(request, problem)
    activate_for_link(request, owner)
    is_done = request.method == "POST"
    if is_done and request.session.get(SESSION_KEY) == str(owner.pk):
        logout(request)
    values = {"owner": owner, "address": former.address, "is_done": is_done}
    return render(request, "web/accounts/undo_address.html", values)


urlpatterns = [
    path("verify/<token>", verify, name="verify"),
    path("undo-address/<token>", undo_address, name="undo-address"),
]
