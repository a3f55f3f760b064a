"""Requests that cannot be read, or cannot be served."""

from games.text import Wording

NOT_FOUND = Wording("request.not_found", "there is nothing at this address")
TOO_LARGE = Wording("request.too_large", "the request is too large")
DATABASE_DOWN = Wording("request.database_down", "the database is not answering: repeat the request")
UNREADABLE = Wording("request.unreadable", "the request cannot be read")
FORBIDDEN = Wording("request.forbidden", "this is not yours to see or do")
SERVER_ERROR = Wording("request.server_error", "something went wrong on our side, and has been logged")
BODY_TOO_LARGE = Wording("request.body_too_large", "a request body has at most %(most)s bytes")
TOO_DEEP = Wording("request.too_deep", "JSON may nest %(most)s deep at most")
NOT_JSON = Wording("request.not_json", "the body is not JSON: %(reason)s")
NUMBER_TOO_LARGE = Wording("request.number_too_large", "a number in the body is too large")
NOT_AN_OBJECT = Wording("request.not_an_object", "the body must be a JSON object, in braces")
NOT_A_NUMBER = Wording("request.not_a_number", "%(name)s is not a number that JSON allows")
UNSTORABLE_TEXT = Wording(
    "request.unstorable_text", "text may hold neither a NUL character nor half of a surrogate pair"
)
LIST_TOO_LONG = Wording("request.list_too_long", "a list has at most %(most)s entries")
ADDRESS_TOO_LONG = Wording("request.address_too_long", "an address has at most %(most)s bytes")
HEADERS_TOO_LARGE = Wording("request.headers_too_large", "a request's headers have at most %(most)s bytes")
UPLOAD_TOO_LARGE = Wording(
    "request.upload_too_large",
    "a request body, with any file in it, has at most %(most)s bytes (%(kilobytes)s KB)",
)
BAD_LENGTH = Wording("request.bad_length", "Content-Length must be a number of bytes")
UPLOAD_NOT_STORED = Wording("request.upload_not_stored", "the upload cannot be stored: %(reason)s")
TOO_SLOW = Wording("request.too_slow", "the request's body did not arrive in time: send it again")
LENGTH_REQUIRED = Wording(
    "request.length_required", "this server cannot read a chunked body: send Content-Length"
)
BAD_CHUNKS = Wording("request.bad_chunks", "the request's body was cut short, or its chunks are malformed")
CUT_SHORT = Wording("request.cut_short", "the request's body was cut short")
BAD_CONTENT_TYPE = Wording("request.bad_content_type", "the Content-Type header cannot be read")
FORM_CHARSET = Wording("request.form_charset", "a form must be sent in UTF-8, not %(charset)s")
FORM_UNREADABLE = Wording("request.form_unreadable", "the form cannot be read: %(reason)s")
SIGN_IN = Wording(
    "request.sign_in",
    "sign in, or send the header Authorization: Bearer TOKEN",
    for_players=Wording("request.sign_in.players", "sign in first"),
)
FOREIGN_CURSOR = Wording(
    "request.foreign_cursor",
    "this cursor is not from this list: follow `next` as it is given",
    for_players=Wording(
        "request.foreign_cursor.players", "this link to more of the list is broken: start from its first page"
    ),
)
UNSTORABLE_FORM = Wording(
    "request.unstorable_form", "a form may hold neither a NUL character nor half of a surrogate pair"
)
UNSTORABLE_HEADER = Wording(
    "request.unstorable_header", "a header may hold neither a NUL character nor half of a surrogate pair"
)
UNSTORABLE_ADDRESS = Wording(
    "request.unstorable_address", "an address may hold neither a NUL character nor half of a surrogate pair"
)
SUSPICIOUS = Wording("request.suspicious", "%(reason)s", for_players=UNREADABLE)
FORM_EXPIRED = Wording(
    "request.form_expired", "this form has expired: go back, reload the page and try again"
)
IN_FIELD = Wording(
    "request.in_field", "%(field)s: %(reason)s", for_players=Wording("request.in_field.players", "%(reason)s")
)
CHOOSE = Wording("request.choose", "Choose one of %(choices)s.")
UNKNOWN_FIELD = Wording("request.unknown_field", "This route takes no such field.")
UNKNOWN_FIELDS = Wording(
    "request.unknown_fields", "the body has fields that this route does not take: %(names)s"
)
UNKNOWN_PARAMETER = Wording("request.unknown_parameter", "This route takes no such parameter, or only one.")
UNKNOWN_PARAMETERS = Wording(
    "request.unknown_parameters", "the address has parameters that would be ignored: %(names)s"
)
KEY_TOO_LONG = Wording("request.key_too_long", "an Idempotency-Key has at most %(most)s characters")
KEY_REUSED = Wording(
    "request.key_reused", "this Idempotency-Key was used for another request: make a new one"
)
IN_PROGRESS = Wording(
    "request.in_progress", "this was sent before, and is still under way: try again in a moment"
)
OUTCOME_UNKNOWN = Wording(
    "request.outcome_unknown",
    "the first request with this Idempotency-Key was cut off: if it did not act, use a new key",
    for_players=Wording(
        "request.outcome_unknown.players",
        "this was sent before, and was cut off: open the page anew to see whether it worked",
    ),
)
