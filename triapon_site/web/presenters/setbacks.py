"""What has not gone a player's way since their last move: a plan that lapsed, a request that was refused."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine import Colour
from games.notifications.models import Notice
from games.play.events import EventType
from games.play.models import Move, Seat
from games.play.plans import following
from games.text import Sentence, from_json
from games.text.refusals.plans import LAPSED_TAKEBACK

_KINDS = (EventType.PLAN_LAPSED, EventType.DRAW_DECLINED, EventType.TAKEBACK_DECLINED)


def setbacks_of(seat: Seat, names: Sequence[Sentence]) -> list[str]:
    """The latest of each kind. The game keeps none of them, so they come from the player's notices."""
    game = seat.game
    own = game.move_rows.filter(letter=seat.colour.letter, source=Move.Source.PLAYER)
    last_move = own.order_by("-ply").values_list("ply", flat=True).first()
    since = Notice.objects.filter(
        player=seat.player,
        topic=game.pk,
        kind__in=_KINDS,
        data__ply__gt=-1 if last_move is None else last_move,
    )
    latest = {notice.kind: notice.data for notice in since.order_by("id")}
    said = []
    if lapse := latest.get(EventType.PLAN_LAPSED):
        reason = from_json(lapse["reason"])
        # Only a takeback takes the placing list too, so after anything else a list is no new plan.
        is_replaced = (
            seat.plan if reason.code == LAPSED_TAKEBACK.code else following.plan_of(seat)["conditions"]
        )
        # One planned move can follow the lapse at once. A second shows that the player has a plan that works.
        planned = game.move_rows.filter(
            letter=seat.colour.letter, source=Move.Source.PLAN, ply__gte=lapse["ply"]
        )
        if not is_replaced and planned.count() < 2:
            text = _("Your plan no longer applies: %(reason)s.")
            said.append(text % {"reason": reason.render(for_players=True)})
    if (draw := latest.get(EventType.DRAW_DECLINED)) and game.draw_declined_by:
        said.append(_("%(name)s declined a draw.") % {"name": names[Colour.from_letter(draw["colour"])]})
    if (takeback := latest.get(EventType.TAKEBACK_DECLINED)) and not game.takeback_for:
        name = names[Colour.from_letter(takeback["colour"])]
        said.append(_("%(who)s says that your move stands.") % {"who": name})
    return said
