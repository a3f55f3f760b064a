"""What a profile shows of a player's results."""

from datetime import timedelta

from django.urls import reverse

from games.play.archive import sitters, statistics
from games.players.models import Player
from games.service.problems import Invalid, NotFound, Unauthenticated


def statistics_values(player: Player, reader: Player | None, against: str) -> dict[str, object]:
    """The player stands beside whoever `against` names, or else beside the reader."""
    found = statistics.statistics_of(player, reader)
    values = {
        "statistics": found,
        "pace": timedelta(seconds=found.seconds_a_move or 0),
        "search_url": reverse("search", query={"player": player.username}),
    }
    if name := against.strip()[:100] or (reader.username if reader and reader != player else ""):
        try:
            values["pair"] = statistics.head_to_head(player, sitters.find([name], reader)[0], reader)
        except (Invalid, NotFound, Unauthenticated) as problem:
            values["against_problem"] = problem.for_players()
    return values
