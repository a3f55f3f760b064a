"""What the API's own views and serializers refuse."""

from games.text import Wording

NO_REVIEW = Wording(
    "api.no_review",
    "nobody has asked for a review of this game: POST here to do so",
    for_players=Wording("api.no_review.players", "nobody has asked for a review of this game"),
)
NOT_A_TIME_OF_DAY = Wording("api.not_a_time_of_day", "Write a time of day, such as 22:30.")
