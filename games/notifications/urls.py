"""The page behind an unsubscribe link. A GET changes nothing, because mail scanners follow links."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.notifications import kinds
from games.notifications.mail import unsubscribing
from games.players.languages import activate_for_link
from games.service.problems import NotFound


def _wording(scope: str) -> tuple[str, str, str]:
    """The question, the button, and what has been done."""
    if scope == unsubscribing.ALL:
        return _("Stop all mail?"), _("Unsubscribe"), _("You are unsubscribed")
    if scope == unsubscribing.DIGEST:
        return _("Stop the daily digest?"), _("Unsubscribe"), _("The daily digest is off")
    if scope == unsubscribing.PUZZLE:
        return _("Stop the daily puzzle by mail?"), _("Unsubscribe"), _("The daily puzzle mail is off")
    if kind := kinds.find(scope):
        values = {"kind": kind.label}
        return (
            _("Stop the mail “%(kind)s”?") % values,
            _("Unsubscribe"),
            _("The mail “%(kind)s” is off") % values,
        )
    return _("Mute this game?"), _("Mute it"), _("The game is muted")


# The link itself is the proof, and a mail provider's one-click POST (RFC 8058) has no CSRF token.
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        player, scope = unsubscribing.read_token(token)
    except NotFound as problem:
        raise Http404(problem.detail) from None
    activate_for_link(request, player)
    question, button, done = _wording(scope)
    text = _("This is for %(name)s, whose clocks keep running. It can be undone on the site at any time.")
    page = {"heading": question, "text": text % {"name": player.username}, "button": button}
    if request.method == "POST":
        unsubscribing.unsubscribe(player=player, scope=scope)
        page |= {"heading": done, "button": ""}
    return render(request, "message.html", page)


urlpatterns = [path("unsubscribe/<token>", unsubscribe, name="unsubscribe")]
