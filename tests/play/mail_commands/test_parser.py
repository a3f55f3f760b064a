import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import MalformedMove, Move
from games.play.mail_commands.parser import find_move
from games.service.problems import Invalid


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("e3", "e3"),
        ("E3", "e3"),
        ("E3.", "e3"),
        ("e3?", "e3"),
        ("*e3-e4*", "e3-e4"),
        ("e3-e4 thanks!", "e3-e4"),
        ("E3 thanks!", "e3"),
        ("e3 - thanks", "e3"),
        ("e3-e4 xx", "e3-e4"),
        ("Thanks! E3–e4", "e3-e4"),
        ("E3 — E4 × G2", "e3-e4xg2"),
        ("e3e4xg2", "e3-e4xg2"),
        ("e3 to e4, taking g2", "e3-e4xg2"),
        ("e3 -> e4", "e3-e4"),
        ("e3-e4xg2@b1", "e3-e4xg2@b1"),
        ("ｅ３－ｅ４", "e3-e4"),
        ("\u200ee3\u00a0-\u00a0e4", "e3-e4"),
        ("Hi all,\nI'll play E3 this time.\nAda", "e3"),
        ("My move: e3", "e3"),
        ("Ich spiele e3", "e3"),
        ("Not bad! e3-e4", "e3-e4"),
        ("e3-e4, so that g2 is safe", "e3-e4"),
        ("e3\ne3", "e3"),
        ("e3\nThe flat has 40 m²", "e3"),
        ("e3\nAda Lovelace\nRoom B2, London E1 6AN\nb2@example.org https://example.org/a1", "e3"),
        ("e3\nAda Lovelace, E1 6AN", "e3"),
    ],
)
def test_a_move_as_people_write_it(words, move):
    assert find_move(words) == move


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "no move"),
        ("thanks, good game", "no move"),
        ("Thanks\nRoom B2", "no move"),
        ("e3 or e4", "names e3 and e4"),
        ("E3 or E4", "names e3 and e4"),
        ("e3-e4\nno, wait: e3-d2", "names e3-e4 and e3-d2"),
        ("e3\nActually E4", "names e3 and e4"),
        ("e3-e4xg2 or h5", "names e3-e4xg2 and h5"),
        ("not e3", "not clear"),
        ("Can I play e3-e4?", "not clear"),
        ("Nice one, your e3-e4", "not clear"),
        ("I am thinking about e3 until tomorrow", "not clear"),
        ("e3-", "not clear"),
        ("e9", "row e ends at e5"),
    ],
)
def test_doubt_plays_nothing(words, reason):
    with pytest.raises((Invalid, MalformedMove), match=reason):
        find_move(words)


@given(st.text("eE34g29x×-–@ .,?\n\0toｅ٣ß"))
def test_any_text_gives_a_move_or_a_reason(words):
    try:
        move = find_move(words)
    except (Invalid, MalformedMove) as error:
        move, reason = None, str(error)
    assert reason if move is None else str(Move.from_text(move)) == move
