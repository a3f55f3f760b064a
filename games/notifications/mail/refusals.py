"""Whose fault a mail server's refusal is. Status codes are those of RFC 3463."""

import re
from enum import Enum, auto


class Cause(Enum):
    ADDRESS_GONE = auto()
    # The recipient's side cannot take it now: a full mailbox, greylisting, a server that is away.
    RECIPIENT = auto()
    OURS = auto()
    UNKNOWN = auto()


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_STATUS = re.compile(r"(?<![\w.])([45])\.([0-9]{1,3}\.[0-9]{1,3})(?!\.?\w)")
_CODE = re.compile(r"\s*([245])[0-9]{2}\b")
# Addresses and links are no part of the verdict: spam@example.org may well be unknown.
_NAMES = re.compile(r"[^\s<]*@[^\s>]*|https?://\S*|\b(?:[\w-]+\.)+[a-z]{2,}\b", re.IGNORECASE)

# No such mailbox or domain, bad syntax, moved away, a domain that takes no mail.
_GONE_STATUSES = {"1.1", "1.2", "1.3", "1.6", "1.10"}
# These leave it to the words. Exchange says 5.5.0 of an unknown user, and qmail 5.3.0.
_VAGUE_STATUSES = {"0.0", "1.0", "2.0", "2.1", "3.0", "4.4", "5.0"}
_OUR_STATUSES = {"1.7", "1.8", "1.90", "4.5", "2.252"}

_WHO = r"(?:user|recipient|mailbox|account|address|addressee)"
_GONE = _words(
    rf"\b(?:no such|unknown|invalid|non-?existent|not a valid) (?:local |e-?mail |virtual )?{_WHO}",
    rf"\b{_WHO}(?: name)?(?: that you tried to reach)?\W+(?:is |was |has been )?"
    r"(?:unknown|not found|not known|(?:does not|doesn't|no longer) exists?|disabled|deactivated)",
    r"\bmailbox (?:is )?unavailable|\bno mailbox here\b",
    r"\bunroute?able address|\bdoesn't have an? .{0,20}account",
)
# Alone, these are also said of the sender's account by a provider that has closed it.
_NAMES_RECIPIENT = _words(r"user unknown|unknown user|no such user|recipient|tried to reach")
_DOUBT = _words(r"temporar|try (?:again )?later|policy|denied|not (?:allowed|permitted)")
_FULL = _words(
    r"\b(?:mail|in)box\b.{0,30}\b(?:full|quota|storage|size limit)|over ?quota|out of storage",
    r"\brecipient.{0,30}\b(?:quota|storage)|receiving mail (?:at a rate|too quickly)|gr[ae]y-?list",
)
_OURS = _words(
    r"\bsend(?:er|ing|as)|\bfrom\W{0,2}(?:address|header|domain|field)|\bmail from\b|\breturn.path",
    r"\brelay(?:ing)?\b(?! recipient table)|authenticat|authori[sz]|credentials|\bverified\b|\bsandbox",
    r"\byour (?:account|domain|ip|server|host)|\bclient host|\bquota\b|\blimit|too many|\bcredits\b",
    r"submission",
    r"\bblock(?:ed|.?list)|black.?list|\bbanned\b|\bspam|reputation|\b(?:spf|dkim|dmarc|rbl|dnsbl|helo|ptr)\b",
)


def cause_of(reply: str, *, status: str = "", is_about_recipient: bool = True) -> Cause:
    """`status` is a bounce's Status field. A reply to DATA need not be about the recipient, as others are.

    `550 5.1.1 No such user` is ADDRESS_GONE, and `550 5.4.5 Daily sending limit exceeded` is OURS.
    """
    reply = reply[:1000]
    found = _STATUS.findall(f"{status} {reply}")
    statuses, words = {detail for _, detail in found}, _NAMES.sub(" ", reply)
    classes = {each for each, _ in found} | ({code[1]} if (code := _CODE.match(reply)) else set())
    if ("2.2" in statuses and not re.search("send|submission", words, re.IGNORECASE)) or _FULL.search(words):
        return Cause.RECIPIENT
    if statuses & _OUR_STATUSES or _OURS.search(words):
        return Cause.OURS
    has_status = bool(statuses & _GONE_STATUSES)
    has_words = bool(_GONE.search(words)) and statuses <= _VAGUE_STATUSES
    if not is_about_recipient:
        # There, "invalid address" may be our From or Reply-To.
        has_status = "1.1" in statuses
        has_words = has_words and bool(_NAMES_RECIPIENT.search(words))
    if has_status or has_words:
        is_sure = classes == {"5"} and statuses <= _GONE_STATUSES | _VAGUE_STATUSES
        is_sure = is_sure and not _DOUBT.search(words)
        return Cause.ADDRESS_GONE if is_sure else Cause.RECIPIENT
    is_theirs = any(each.startswith(("1.", "2.")) for each in statuses) or "mailbox" in words.lower()
    return Cause.RECIPIENT if is_about_recipient and is_theirs else Cause.UNKNOWN
