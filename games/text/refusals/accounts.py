"""One's own account: its name, password, tokens and address, and the links in its mails."""

from games.text import Wording

USERNAME_MALFORMED = Wording(
    "username.malformed",
    "a username is up to 30 letters, digits, dots, hyphens or underscores, without accents",
)
USERNAME_RESERVED = Wording("username.reserved", "the name %(name)s is reserved: choose another")
USERNAME_TAKEN = Wording("username.taken", "the name %(name)s is taken: choose another")
JUST_SIGNED_UP = Wording("account.just_signed_up", "you have just signed up, as %(name)s")
CLOSED = Wording("account.closed", "this account is closed")
CLOSED_OR_SIGNED_OUT = Wording(
    "account.closed_or_signed_out", "this account is closed, or you have been signed out"
)
UNKNOWN_TIME_ZONE = Wording(
    "time_zone.unknown", "%(text)s is not a time zone: write one such as Europe/Zurich"
)
UNKNOWN_LANGUAGE = Wording("language.unknown", "%(text)s is not a language of this site: write %(codes)s")
DISPLAY_NAME_INVISIBLE = Wording(
    "display_name.invisible",
    "a display name cannot hold %(code)s, which is invisible or changes the direction of text",
)
DISPLAY_NAME_TOO_LONG = Wording("display_name.too_long", "a display name has at most %(most)s characters")
DISPLAY_NAME_NO_LETTER = Wording("display_name.no_letter", "a display name needs a letter or a digit")
BY_INVITATION = Wording(
    "sign_up.by_invitation", "this site is by invitation: sign in, or ask a member for a link"
)
INVITATION_DEAD = Wording(
    "sign_up.invitation_dead", "this invitation is incomplete or no longer works: ask for another"
)

SIGN_IN_FIRST = Wording("account.sign_in_first", "sign in first")
WRONG_CREDENTIALS = Wording("account.wrong_credentials", "the username or the password is wrong")
SHARED_ADDRESS = Wording(
    "account.shared_address", "several accounts have this address and password: sign in with your username"
)
WRONG_PASSWORD = Wording("password.wrong", "this needs your present password, and that is not it")
PASSWORD_TOO_LONG = Wording("password.too_long", "a password has at most %(most)s characters")
PASSWORD_WEAK = Wording("password.weak", "%(reasons)s")
NO_SUCH_TOKEN = Wording("token.not_yours", "you have no such token")
TOKEN_REVOKED = Wording(
    "token.revoked",
    "this token is unknown or revoked: get another from POST /api/v1/tokens",
    for_players=Wording(
        "token.revoked.players", "this token is unknown or revoked: make another in your settings"
    ),
)

EMAIL_MISSING = Wording("email.missing", "set an email address first")
EMAIL_TOO_LONG = Wording("email.too_long", "an email address has at most %(most)s characters")
EMAIL_MALFORMED = Wording("email.malformed", "%(text)s is not an email address")
EMAIL_ENCODED = Wording(
    "email.encoded",
    "%(text)s is not an email address: mail programs would decode what follows =? into another address",
)
EMAIL_ODD_NAME = Wording(
    "email.odd_name",
    "%(text)s is not an email address: "
    "before the @, write only plain letters, digits and signs such as . + - _",
)
EMAIL_NO_DOMAIN = Wording(
    "email.no_domain", "%(text)s is not an email address: after the @, write the name of a domain"
)

VERIFICATION_EXPIRED = Wording(
    "link.verification_expired",
    "this link is incomplete or over a week old: ask for another in your settings",
)
VERIFICATION_OUTDATED = Wording(
    "link.verification_outdated", "this link is for an address that the account no longer has"
)
UNDO_INCOMPLETE = Wording("link.undo_incomplete", "this link is incomplete: copy all of it from the mail")
UNDO_EXPIRED = Wording(
    "link.undo_expired", "this link has been used, is over a week old, or no longer applies"
)
RESET_EXPIRED = Wording("link.reset_expired", "this link has been used or is over a day old: ask for another")
