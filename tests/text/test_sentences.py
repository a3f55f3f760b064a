import json
import pickle
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.engine import (
    Colour,
    Ending,
    History,
    Position,
    Reason,
    Replay,
    Result,
    RulesError,
    parse_move,
    read_entry,
)
from games.service.problems import Invalid
from games.text import (
    Wording,
    all_of,
    as_sentence,
    from_json,
    moves,
    options,
    paragraph,
    results,
    standing,
    to_json,
)
from games.text.refusals import limits, requests
from games.text.seats import seat_with_colour
from games.text.times import duration
from tests.support.games import APART
from tests.text.pseudo import faults

RED, YELLOW, BLUE = Colour
NAMES = ["ada", "ben", None]


@pytest.mark.parametrize(
    ("sentence", "english"),
    [
        (duration(0), "0 seconds"),
        (duration(90), "1 minute 30 seconds"),
        (duration(timedelta(days=2, minutes=5)), "2 days"),
        (options.clock("fischer", 3 * 86400), "3 days in all"),
        (options.clock("fischer", 86400, 3600), "1 day + 1 hour a move"),
        (all_of([RED, YELLOW, BLUE]), "Red, Yellow and Blue"),
        (paragraph("100%.", None, "<b>"), "100%. <b>"),
        (
            moves.narrate_entry(read_entry("resign:r"), seat_with_colour("bot:1", RED)),
            "Bot 1 (Red) resigned.",
        ),
        (
            moves.narrate_entry(read_entry("d3-e3xg2@a1"), None, victim=RED),
            "You moved d3 to e3 and captured Red’s g2. A blocker went on a1.",
        ),
        (results.outcome(Result.from_order(Reason.WIN, (RED, YELLOW)), NAMES), "You won!"),
        (
            results.outcome(Result.from_captures(Reason.QUIET, (), ()), NAMES, Ending.CAPTURES),
            "Drawn: 30 moves without a capture.",
        ),
        (
            results.outcome(Result.from_captures(Reason.END_DATE, (), (YELLOW,)), NAMES),
            "The game reached its end date. ben won on captures.",
        ),
        (
            standing.ranking(History(Position.start(), out=(YELLOW,), capturers=(RED, YELLOW, BLUE))),
            "Captures: Blue 1, Red 1. Between equals, whoever captured last is ahead.",
        ),
        (standing.forecast(BLUE, None), "With best play, Blue wins on captures."),
        (limits.reached("hints", 1), "too many hints: try again in 1 second"),
    ],
)
def test_a_sentence_reads_the_same_after_it_was_stored(sentence, english):
    assert str(sentence) == str(from_json(json.loads(json.dumps(to_json(sentence))))) == english


def test_a_stored_moment_is_shown_in_the_readers_zone():
    stored = to_json(all_of([datetime(2027, 1, 4, 9, 30, tzinfo=UTC)]))
    with timezone.override("Europe/Zurich"):
        assert str(from_json(stored)) == "Monday 4 January, 10:30 (Europe/Zurich)"


def test_plain_strings_and_forgotten_codes_still_show():
    assert str(from_json("Red played 100%")) == "Red played 100%"
    assert str(from_json({"code": "gone", "values": {}})) == "This message can no longer be shown."


def test_a_missing_value_and_a_repeated_code_fail_at_once():
    with pytest.raises(TypeError, match="needs most"):
        requests.TOO_DEEP()
    with pytest.raises(ValueError, match="two sentences"):
        Wording(requests.TOO_DEEP.code, "other words")


def test_a_problem_is_rendered_when_it_is_read(request):
    problem = Invalid(limits.reached("hints", 7200))
    assert problem.detail == str(problem) == "too many hints: try again in 7200 seconds"
    assert problem.for_players() == "Too many hints: try again in 2 hours."
    request.getfixturevalue("pseudo_language")
    assert faults(problem.detail) == []


@pytest.mark.parametrize("move", ["g2-g1", "a1-e1", "a1-c1", "d3-e3", "d3-e3xa1", "d3-e3xb1", "a1", "a9"])
def test_the_engines_reasons_are_translated_with_those_inside_them(move, request):
    with pytest.raises(RulesError) as raised:
        parse_move(Position.from_text(APART), move)
    with pytest.raises(RulesError) as nested:
        Replay.from_moves(Position.from_text(APART), [move])
    sentence = from_json(to_json(as_sentence(pickle.loads(pickle.dumps(nested.value)))))
    assert str(sentence) == f"move 1: {raised.value}"
    request.getfixturevalue("pseudo_language")
    assert faults(str(sentence)) == []
