"""Email addresses: which are accepted, and which of them reach the same mailbox."""

import re

import idna
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.engine.errors import quoted
from games.service.problems import Invalid
from games.text.refusals import accounts as refusals

MAX_LENGTH = 254

# Django's validator also lets through escapes, control characters and a second @ between quotes.
_PLAIN_NAME = re.compile(r"""("?)[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+\1""")


def read_email(text: str) -> str:
    """An address, or nothing. Raises Invalid."""
    if not (text := text.strip()):
        return ""
    name, _, domain = text.rpartition("@")
    address = f"{name}@{domain.lower()}"
    if len(address) > MAX_LENGTH:
        raise Invalid(refusals.EMAIL_TOO_LONG(most=MAX_LENGTH))
    try:
        validate_email(address)
        _ascii_domain(domain)
    except (ValidationError, UnicodeError):
        raise Invalid(refusals.EMAIL_MALFORMED(text=quoted(text))) from None
    if "=?" in address:
        raise Invalid(refusals.EMAIL_ENCODED(text=quoted(text)))
    if not _PLAIN_NAME.fullmatch(name):
        raise Invalid(refusals.EMAIL_ODD_NAME(text=quoted(text)))
    if domain.startswith("["):
        raise Invalid(refusals.EMAIL_NO_DOMAIN(text=quoted(text)))
    return address


def canonical(address: str) -> str:
    """One spelling for an accepted address, whatever its case, its quotes and the form of its domain."""
    name, _, domain = address.rpartition("@")
    return "@".join((name.strip('"'), _ascii_domain(domain))).lower()


def mailbox(address: str) -> str:
    """`a.da+1@example.org` and `ada+2@example.org` reach one person at many providers."""
    name, _, domain = canonical(address).rpartition("@")
    # Mail servers still route `ada%host@` and `host!ada@` to ada.
    name = name.partition("+")[0].partition("%")[0].rpartition("!")[2].replace(".", "")
    return f"{name}@{domain.replace('googlemail.', 'gmail.')}"


def _ascii_domain(domain: str) -> str:
    """Raises UnicodeError."""
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
