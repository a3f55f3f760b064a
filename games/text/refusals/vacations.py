"""Why a vacation is refused."""

from games.text.sentences import Wording

NONE_LEFT = Wording(
    "vacation.none_left", "you have under an hour of vacation left; it grows by a day every %(days)s days"
)
END_HAS_PASSED = Wording(
    "vacation.end_has_passed",
    "until: that moment has passed",
    for_players=Wording("vacation.end_has_passed.players", "that moment has passed"),
)
LASTS_LONGER = Wording(
    "vacation.lasts_longer", "their own vacation stops their clocks for longer, until %(until)s"
)
