"""Rate limits that have been reached."""

from games.text import Plural, Sentence, Wording
from games.text.times import duration

# By `Limit.what`.
TOO_MANY = {
    "acts of a director": Wording("limit.acts_of_a_director", "too many acts of a director"),
    "announcements": Wording("limit.announcements", "too many announcements"),
    "changes of plan": Wording("limit.changes_of_plan", "too many changes of plan"),
    "chat messages": Wording("limit.chat_messages", "too many chat messages"),
    "downloads of your data": Wording("limit.downloads_of_your_data", "too many downloads of your data"),
    "failed sign-ins": Wording("limit.failed_sign_ins", "too many failed sign-ins"),
    "failed sign-ins from this address": Wording(
        "limit.failed_sign_ins_by_address", "too many failed sign-ins from this address"
    ),
    "games from the wooden board": Wording(
        "limit.games_from_the_wooden_board", "too many games from the wooden board"
    ),
    "hints": Wording("limit.hints", "too many hints"),
    "long exports": Wording("limit.long_exports", "too many long exports"),
    "invitations to a club": Wording("limit.invitations_to_a_club", "too many invitations to a club"),
    "new accounts from this address": Wording(
        "limit.new_accounts_by_address", "too many new accounts from this address"
    ),
    "new clubs": Wording("limit.new_clubs", "too many new clubs"),
    "new games": Wording("limit.new_games", "too many new games"),
    "new guests from this address": Wording(
        "limit.new_guests_by_address", "too many new guests from this address"
    ),
    "new streaks": Wording("limit.new_streaks", "too many new streaks"),
    "new tournaments": Wording("limit.new_tournaments", "too many new tournaments"),
    "offers and requests": Wording("limit.offers_and_requests", "too many offers and requests"),
    "pictures": Wording("limit.pictures", "too many pictures"),
    "puzzles for a club": Wording("limit.puzzles_for_a_club", "too many puzzles for a club"),
    "reports": Wording("limit.reports", "too many reports"),
    "requests": Wording("limit.requests", "too many requests"),
    "requests for mail": Wording("limit.requests_for_mail", "too many requests for mail"),
    "requests to join a club": Wording("limit.requests_to_join_a_club", "too many requests to join a club"),
    "reviews": Wording("limit.reviews", "too many reviews"),
    "test notices": Wording("limit.test_notices", "too many test notices"),
}
_TOO_MANY_OTHERS = Wording("limit.other", "too many %(what)s")
_TRY_AGAIN = Plural(
    "limit.try_again",
    "%(reason)s: try again in %(count)s second",
    "%(reason)s: try again in %(count)s seconds",
    for_players=Wording("limit.try_again.players", "%(reason)s: try again in %(wait)s"),
)


def reached(what: str, seconds: int) -> Sentence:
    reason = TOO_MANY.get(what, _TOO_MANY_OTHERS)(what=what)
    return _TRY_AGAIN(reason=reason, count=seconds, wait=duration(seconds))
