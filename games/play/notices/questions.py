"""What we ask before we act. A question is stored in the notice that asks it, until it is answered."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from games.notifications.models import Notice
from games.play.models import Game


class Action(StrEnum):
    MOVE = "move"
    PLACEMENTS = "placements"
    OFFER_DRAW = "offer_draw"
    ACCEPT_DRAW = "accept_draw"
    ACCEPT_TAKEBACK = "accept_takeback"
    RESIGN = "resign"
    CHAT = "chat"


@dataclass(frozen=True)
class Question:
    action: Action
    ply: int
    # The move, the holes of a list, or the words for the chat.
    text: str = ""
    # Which draw offer or takeback request.
    offer: int = 0
    # Words that came with the move, to be asked about next.
    remark: str = ""

    @classmethod
    def from_notice(cls, notice: Notice) -> "Question | None":
        stored = notice.data.get("question")
        return cls(**stored | {"action": Action(stored["action"])}) if stored else None

    def to_json(self) -> dict[str, object]:
        return asdict(self)

    def holds(self, game: Game) -> bool:
        return self.action is Action.CHAT or (game.ply == self.ply and game.status == Game.Status.ACTIVE)

    def __str__(self) -> str:
        return {
            Action.MOVE: _("Play %(move)s?") % {"move": self.text},
            Action.PLACEMENTS: _("Place on %(holes)s, in that order?")
            % {"holes": ", ".join(self.text.split())},
            Action.OFFER_DRAW: _("Offer a draw?"),
            Action.ACCEPT_DRAW: _("Accept the draw?"),
            Action.ACCEPT_TAKEBACK: _("Allow the takeback?"),
            Action.RESIGN: _("Resign this game?"),
            Action.CHAT: _("Post your words to the chat?"),
        }[self.action]


def close(notice: Notice) -> None:
    notice.data.pop("question", None)
    notice.save(update_fields=["data"])
