"""What a token may do. A session, and a token that names no scopes, may do everything."""

import re
from functools import cache
from typing import NamedTuple

from games.players.models import Token

READ, PLAY, PUZZLES, ORGANISE, ACCOUNT = ALL = tuple(Token.Scope.values)


class Access(NamedTuple):
    """Any one of the scopes is enough."""

    to_read: tuple[str, ...]
    to_write: tuple[str, ...]


def _area(*scopes: str) -> Access:
    return Access((READ, *scopes), scopes)


# The first pattern that matches a whole route counts. `*` stands for any of the route's parameters.
_ROUTES = {
    r"schema|docs|positions|records": Access(ALL, ALL),
    r"(games|lobby|invitations|hints|events)(/.*)?": _area(PLAY),
    r"puzzles/.*": _area(PUZZLES),
    r"(clubs|tournaments)/\*/(join|withdraw|leave)": _area(PLAY, ORGANISE),
    r"clubs/\*/board-games(/.*)?": _area(PLAY, ORGANISE),
    r"(clubs|tournaments)(/.*)?": Access((READ, PLAY, ORGANISE), (ORGANISE,)),
    r"players(/\*(/ratings|/stats|/bots)?)?|leaderboard(/levels)?": Access(
        (READ, PLAY, ORGANISE, ACCOUNT), (ACCOUNT,)
    ),
    r"staff/.*": Access((ORGANISE,), (ORGANISE,)),
    r"me/(vacation|inbox|inbox/read|following(/games)?)|players/\*/follow": _area(PLAY, ACCOUNT),
    r"me|me/(blocks|notifications(/.*)?)|players/\*/block|reports|push/key": _area(ACCOUNT),
    # These show secrets, so `read` is not enough even to look.
    r"me/(export|calendar|password|verification|(webhooks|push)(/\*)?)": Access((ACCOUNT,), (ACCOUNT,)),
    r"tokens(/\*)?|password-resets|banned/(export|delete)": Access((ACCOUNT,), (ACCOUNT,)),
}


@cache
def scopes_for(method: str, route: str) -> tuple[str, ...]:
    """`route` is Django's, as in `api/v1/games/<str:id>`. One that is not listed has no scope."""
    plain = re.sub(r"<[^>]+>", "*", route.removeprefix("api/v1/"))
    for pattern, access in _ROUTES.items():
        if re.fullmatch(pattern, plain):
            return access.to_read if method in ("GET", "HEAD", "OPTIONS") else access.to_write
    return ()
