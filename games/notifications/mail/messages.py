"""A letter as a mail: headers, a plain part, and an HTML part with its picture."""

from email.mime.image import MIMEImage
from email.policy import compat32
from email.utils import formataddr, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives, SafeMIMEMultipart
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.notifications.content import Letter, link
from games.notifications.mail import plain
from games.notifications.mail.mailboxes import ascii_address, ascii_domain
from games.notifications.mail.unsubscribing import Links


def site_names() -> tuple[str, str]:
    """Replies still come to mails that were sent before the site was given a name."""
    return settings.SITE_NAME, "Triapon"


def openings() -> tuple[str, ...]:
    """A mail that can be answered starts so and ends with `ending`, which gives away an unmarked quote."""
    return tuple(f"{name} /" for name in site_names())


def ending(address: str, site: str) -> str:
    return _("Sent by %(site)s to %(address)s") % {"site": site, "address": address}


class _Message(EmailMultiAlternatives):
    picture: MIMEImage | None = None

    def message(self) -> Any:
        message: Any = super().message()
        if self.picture:
            text, html = message.get_payload()
            related = SafeMIMEMultipart("related", _subparts=[html, self.picture], type="text/html")
            message.set_payload([text, related])
        # Folding would move a long link or id to a line of its own, where some readers miss it.
        message.policy = compat32.clone(max_line_length=900)
        return message


def message_id(name: str) -> str:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<{name}@{ascii_domain(domain)}>"


def encode_addresses(message: EmailMessage) -> None:
    """Django would encode the domains by IDNA 2003, in envelope and headers. Raises ValueError."""
    message.to = [ascii_address(each) for each in message.to]
    message.reply_to = [ascii_address(each) for each in message.reply_to]
    name, sender = parseaddr(message.from_email)
    if not sender.isascii():
        message.from_email = formataddr((name, ascii_address(sender)))


def build(
    letter: Letter, *, to: str, name: str, thread: str = "", links: Links | None = None
) -> EmailMultiAlternatives:
    """`name` makes the Message-ID. Mails with one `thread` refer to one root, which is never sent."""
    if letter.unsubscribe:
        url = link(letter.unsubscribe.path)
        links = Links(url, [(letter.unsubscribe.text, url)])
    headers = {
        "Message-ID": message_id(name),
        "Auto-Submitted": "auto-replied" if letter.answers else "auto-generated",
        # Exchange looks at this, and not at Auto-Submitted.
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if parents := [each for each in (thread and message_id(f"thread.{thread}"), letter.answers) if each]:
        headers |= {"In-Reply-To": parents[-1], "References": " ".join(parents)}
    if links:
        headers["List-Unsubscribe"] = f"<{links.unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    footer = [*links.footer, (ending(to, settings.SITE_NAME), "")] if links else []
    opening = f"{openings()[0]} {letter.about}" if letter.about else settings.SITE_NAME
    message = _Message(
        subject=" ".join(letter.subject.split()),
        body=plain.render(letter, opening, footer),
        to=[to],
        reply_to=[letter.reply_to] if letter.reply_to else None,
        headers=headers,
    )
    picture_id = message_id(f"picture.{name}")
    values = {"letter": letter, "opening": opening, "footer": footer, "picture_id": picture_id.strip("<>")}
    html = render_to_string("mail/letter.html", values | {"base_url": settings.BASE_URL})
    message.attach_alternative(html, "text/html")
    if letter.picture:
        message.picture = MIMEImage(letter.picture.png, "png")
        message.picture["Content-ID"] = picture_id
        message.picture.add_header("Content-Disposition", "inline", filename="board.png")
    return message
