"""What a service can refuse. `code` is for programs and never changes; the sentence is for people."""

from games.text import Text, as_sentence


class Problem(Exception):
    status = 400
    code = "invalid"

    def __init__(self, detail: Text, **extra: object) -> None:
        super().__init__(detail)
        self.sentence = as_sentence(detail)
        self.extra = extra

    @property
    def detail(self) -> str:
        """What the API says, in the language that is active now."""
        return str(self.sentence)

    def for_players(self) -> str:
        """What a page or a mail says."""
        return self.sentence.for_players()

    def __str__(self) -> str:
        return self.detail


class Invalid(Problem):
    pass


class Unauthenticated(Problem):
    status, code = 401, "unauthenticated"


class Forbidden(Problem):
    status, code = 403, "forbidden"


class NotFound(Problem):
    status, code = 404, "not_found"


class MethodNotAllowed(Problem):
    status, code = 405, "method_not_allowed"


class TooSlow(Problem):
    status, code = 408, "too_slow"


class Conflict(Problem):
    status, code = 409, "conflict"


class LengthRequired(Problem):
    status, code = 411, "length_required"


class TooLarge(Problem):
    status, code = 413, "too_large"


class AddressTooLong(TooLarge):
    status = 414


class HeadersTooLarge(TooLarge):
    status = 431


class KeyReused(Problem):
    status, code = 422, "key_reused"


class RetryLater(Problem):
    def __init__(self, detail: Text, *, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class InProgress(RetryLater):
    status, code = 409, "in_progress"


class RateLimited(RetryLater):
    status, code = 429, "rate_limited"


class Unavailable(RetryLater):
    status, code = 503, "unavailable"


class ServerError(Problem):
    status, code = 500, "server_error"
