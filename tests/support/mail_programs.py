"""Replies in the shapes that mail programs give them. Each takes the sender's words and our mail."""

import re
import textwrap
from email.message import EmailMessage
from email.utils import make_msgid

WHEN = "Mon, 4 Jan 2027 at 09:31"


def _plain(mail):
    return mail.get_body("plain").get_content().replace("\r\n", "\n")


def _html(mail):
    return re.search(r"<body.*?>(.*)</body>", mail.get_body("html").get_content(), re.DOTALL)[1]


def _marked(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def _outlook_header(mail, fields=("From", "Sent", "To", "Subject")):
    values = (mail["From"], WHEN, mail["To"], mail["Subject"])
    return "".join(f"{field}: {value}\n" for field, value in zip(fields, values, strict=True))


def reply(mail, plain=None, html=None, *, charset="utf-8", cte="quoted-printable", **headers):
    message = EmailMessage()
    usual = {"From": f"Ada <{mail['To']}>", "To": mail["Reply-To"], "Subject": f"Re: {mail['Subject']}"}
    usual |= {"Message-ID": make_msgid(domain="example.org"), "In-Reply-To": mail["Message-ID"]}
    for name, value in (usual | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        message[name] = value
    message.set_content(plain or html or "", "plain" if plain else "html", charset=charset, cte=cte)
    if plain and html:
        message.add_alternative(html, "html", charset=charset, cte=cte)
    return message


def send(message):
    """Straight to the reader, as it comes off the wire."""
    # The fault run's command uses this module without Django.
    from games.play.mail_commands.replies import receive

    return receive(message.as_bytes(policy=message.policy.clone(linesep="\r\n")))


def gmail(words, mail):
    plain = f"{words}\n\nOn {WHEN}, Triapon <\n{mail['Reply-To']}> wrote:\n\n{_marked(_plain(mail))}"
    return reply(mail, plain, gmail_html_only(words, mail).get_content())


def gmail_html_only(words, mail):
    signature = '<div class="gmail_signature"><div>Ada</div><div>b2</div></div>'
    quote = (
        f'<div class="gmail_attr">On {WHEN}, Triapon wrote:<br></div><blockquote>{_html(mail)}</blockquote>'
    )
    return reply(
        mail, html=f'<div dir="ltr">{words}{signature}</div><br><div class="gmail_quote">{quote}</div>'
    )


def outlook(words, mail):
    plain = f"{words}\n\nGet Outlook for iOS\n{'_' * 32}\n{_outlook_header(mail)}\n{_plain(mail)}"
    return reply(mail, plain, charset="windows-1252")


def outlook_in_german(words, mail):
    header = _outlook_header(mail, ("Von", "Gesendet", "An", "Betreff"))
    plain = f"{words}\n\nViele Grüße\nAda, Raum b2\n\n{header}\n{_plain(mail)}"
    return reply(mail, plain, charset="iso-8859-15" if words.isascii() else "windows-1252", cte="8bit")


def outlook_below_the_quote(words, mail):
    return reply(mail, f"-----Original Message-----\n{_outlook_header(mail)}\n{_plain(mail)}\n{words}\n")


def outlook_html_only(words, mail):
    head = "<head><style>h1 {color: #e3e4e5} h2 {margin: 0}</style></head><!--[if mso]>a1<![endif]-->"
    own = f"<p class=MsoNormal><span>{words[:1]}</span><span>{words[1:]}<o:p></o:p></span></p><p>&nbsp;</p>"
    header = _outlook_header(mail).replace("<", "&lt;").replace("\n", "<br>")
    return reply(mail, html=f'<html>{head}<body>{own}<hr><div id="divRplyFwdMsg">{header}</div>{_html(mail)}')


def apple_mail(words, mail):
    quote = _marked(f"On {WHEN}, {mail['From']} wrote:\n\n\ufeff{_plain(mail)}")
    return reply(mail, f"{words}\n\nSent from my iPhone\n\n{quote}", cte="base64")


def apple_mail_with_the_picture(words, mail):
    message = reply(mail, html=f'<body>{words}<br><blockquote type="cite">{_html(mail)}</blockquote></body>')
    message.add_related(b"e3 or e4", "image", "png", cid="<board@example.org>")
    message.add_attachment("a1", filename="notes.txt")
    return message


def thunderbird_below_the_quote(words, mail):
    plain = f"Am 04.01.27 um 09:31 schrieb Triapon:\n{_marked(_plain(mail))}\n{words}\n\n-- \nAda\nb2\n"
    return reply(mail, plain, cte="8bit")


def between_the_lines(words, mail):
    above, below = _plain(mail).split("Move by")
    return reply(mail, f"{_marked(above)}{words}\n{_marked('Move by' + below)}")


def samsung(words, mail):
    quote = " ".join(f"{_outlook_header(mail)}{_plain(mail)}".split())
    plain = f"{words}Sent from my Galaxy-------- Original message --------{quote}"
    return reply(mail, plain, cte="base64")


def japanese(words, mail):
    plain = f"{words}\n\n2027年1月4日(月) 9:31 Triapon <{mail['Reply-To']}>:\n{_marked(_plain(mail))}"
    return reply(mail, plain.replace("–", "−"), charset="iso-2022-jp", cte="7bit")


def utf_16(words, mail):
    message = reply(mail, "-")
    message.set_content(f"{words}\r\n\r\n{_marked(_plain(mail))}".encode("utf-16"), "text", "plain")
    message.set_param("charset", "utf-16")
    return message


def bare_quote(words, mail):
    return reply(mail, f"{words}\n\n{_plain(mail)}")


def badly_wrapped(words, mail):
    lines = (textwrap.fill(line, 66, break_long_words=False) for line in _marked(_plain(mail)).splitlines())
    return reply(mail, f"{words}\n\n" + "\n".join(lines))


ALL = [
    gmail,
    gmail_html_only,
    outlook,
    outlook_in_german,
    outlook_below_the_quote,
    outlook_html_only,
    apple_mail,
    apple_mail_with_the_picture,
    thunderbird_below_the_quote,
    between_the_lines,
    samsung,
    japanese,
    utf_16,
    bare_quote,
    badly_wrapped,
]
