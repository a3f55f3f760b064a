"""An address as it goes over the wire."""

import re

import idna

UNUSABLE = "the address cannot be used"

# Mail programs and Django decode `=?utf-8?q?ben?=`, and the mail would go to somebody else.
_ENCODED_WORD = re.compile(r"=\?.*\?=", re.DOTALL)


def ascii_domain(domain: str) -> str:
    """By IDNA 2008. Python's own codec turns `straße.de` into `strasse.de`. Raises ValueError."""
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()


def ascii_address(address: str) -> str:
    """Raises ValueError if mail to `address` cannot be sent, or might reach another mailbox."""
    local, _, domain = address.rpartition("@")
    if _ENCODED_WORD.search(address.replace("\\", "").replace('"', "")):
        raise ValueError("it holds an encoded word (=?…?=)")
    if not (local and domain and local.isascii() and address.isprintable()):
        raise ValueError("it needs a name in printable ASCII, an @ and a domain")
    try:
        return f"{local}@{ascii_domain(domain)}"
    except ValueError as error:
        raise ValueError(f"its domain is not valid ({error})") from None


def untagged(address: str) -> str:
    """`ben@example.org` for `ben+triapon@example.org` (RFC 5233)."""
    return re.sub(r"(?<=[^@])\+[^@]*(?=@[^@]*$)", "", address, count=1)


def is_same(first: str, second: str) -> bool:
    """Whether both name one mailbox, in whichever case and form of the domain."""
    try:
        return ascii_address(first).lower() == ascii_address(second).lower()
    except ValueError:
        return False
