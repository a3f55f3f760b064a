import pytest

from games.notifications.inbound.incoming import Incoming


@pytest.mark.parametrize(
    ("label", "real"),
    [
        ("utf-8", "utf-8"),
        ("utf-16", "utf-16"),
        ("windows-1252", "cp1252"),
        ("iso-8859-1", "cp1252"),
        ("iso-8859-1", "utf-8"),
        ("windows-1252", "utf-8"),
        ("us-ascii", "utf-8"),
        ("utf-8", "cp1252"),
        ("punycode", "utf-8"),
        ("", "cp1252"),
    ],
)
def test_a_body_is_read_under_the_labels_that_mail_programs_give_it(label, real):
    head = f'Content-Type: text/plain; charset="{label}"\r\n\r\n'.encode()
    assert Incoming(head + "e3–e4×g2".encode(real)).own_words() == "e3–e4×g2"
