import string
import textwrap
from random import Random

from games.notifications.inbound.quoting import own_words


def test_no_piece_of_a_badly_wrapped_link_counts_as_the_senders_words():
    rng = Random(1)
    for _ in range(1000):
        token = "".join(rng.choices(string.ascii_letters + string.digits + "_---", k=43))
        label = "Stop mail like this, about this game"[: rng.randint(10, 36)]
        line = f"> {label}: http://testserver/unsubscribe/638-all.{token}"
        quote = textwrap.fill(line, 66, break_long_words=False)
        assert own_words(f"e3\n\n> Your turn\n{quote}\n> The end") == "e3", quote


def test_a_link_of_the_senders_own_stays():
    assert own_words("e3 https://example.org/a-\nb") == "e3 https://example.org/a-\nb"
