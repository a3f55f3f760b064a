from dataclasses import replace
from random import Random

import pytest

from games.engine import (
    Cause,
    Colour,
    History,
    IllegalMove,
    InvalidRecord,
    Leave,
    Position,
    Replay,
    Takeback,
    Tiebreak,
)
from games.engine.record import Record, choose_record, read_line, split_records, write_record
from tests.support.games import APART

WON = "1. e3 a1 i9\n2. resign:b c2 d4 resign:r"
ANNOTATED = """[Event "Cup [A] \\"final\\""]
[Variant "standard"]
[Result "*"]

{Before.}
1. d2! {A (good) start; see [Red "x"].} g4 ({Or} 1... g5?! b1 (1... b2 2. c1) 2. c3) (1... g6) 1... b1 $14
2. e3
"""


def moves(text):
    return " ".join(str(entry) for _, entry in Record.from_text(text).replay.line)


@pytest.mark.parametrize(
    "text",
    [
        "1. d2 ! g4 (1... g5) b1 $1 2. e3",
        "1.d2!? g4(1...g5$2 b2(c3))1...b1 2.e3 *",
        "1. d2 (1. d3) 1. ... g4 (1. g5) 1… b1‼ 2. e3",
        "1. d2 2. g4 (2. g5 3. b2) 3. b1 4. e3",
        "1) d2, g4, b1\n2) e3",
        "1 d2 g4 b1 2 e3 3",
        "1. d2 1. g4 1. b1 2. e3",
        "1. d2 {x} 1. g4 (1. g5 b2 c3) b1 2. e3",
        "d2 g4 b1 2. e3",
        '{"quoted" comment} d2 g4 b1 e3',
        '{\n[Variant "nine"]\n[Caretaker "resign:r after 1"]\n} d2 g4 b1 e3',
        '; [Ending "x"] {\n% (\nd2 g4 b1 e3\n[Result "*"]',
        "1. d2 g4 b2 2. e4 takeback:b 1... b1 2. e3",
        "1. d2 g4 b2 2. e4 takeback:b b1 3. e3",
    ],
)
def test_annotations_and_numbers_leave_the_moves_as_they_are(text):
    assert moves(text) == "d2 g4 b1 e3"


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ('[Event "Cup [A] final"]', "Cup [A] final"),
        ("[event “Cup [A]” ] [Site x]", "Cup [A]"),
        ('[Event "The "big" one; {1}"]', 'The "big" one; {1}'),
        ('[Event "C:\\"]', "C:\\"),
        ("[Event Cup]", "Cup"),
        ('[Event "a\x1b\ud800b"]', "a b"),
    ],
)
def test_a_header_holds_any_text_and_writes_it_back(header, value):
    record = Record.from_text(f"{header}\ne3")
    assert record.headers["Event"] == Record.from_text(record.to_text()).headers["Event"] == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e3 a1\n2. b1 c1 c2", "line 2: '2.' stands before Blue's move of round 1"),
        ("1. e3\n2. b1 c1 c2", "line 2: '2.' stands before Yellow's move of round 1"),
        ("1. e3 a1 i9 i8\n2. b1 c1", "line 2: '2.' stands before Yellow's move of round 2"),
        ("1. e3 a1 i9\n3. b1 c1 c2", "line 2: '3.' stands before Red's move of round 2"),
        ("2. e3 a1 i9", "before Red's move of round 1"),
        ("1... a1 i9", "before Red's move of round 1"),
        ("1. e3 2. a1 4. i9", "'4.' stands before move 3"),
        ("1. e3 a1 (2... b1)", "before Yellow's move of round 1"),
        (f'[Position "{APART}"]\n7. a1-b1 g2-g1\n8. b1-a1', "line 3: '8.' stands before Blue's"),
        ("1. e3 a1 i9\n\n1. b1 c1 c2", "line 3: the numbers start again"),
        ("1. e3\n\n1. b1 c1 c2", "line 3: the numbers start again"),
        ("1. e3 a1\n\n1. b1 c1 c2\n2. d1", "line 3: the numbers start again"),
        ("e3 a1 i9 *\nb1 c1", "line 2: a second game"),
        ('[Red "ada"]\ne3 a1 i9\n[Blue "ben"]\nb1', "line 3: a second game"),
        ('[Red "ada"]\n[red "ben"]\ne3', "line 2: a second Red header"),
        (f'[Result "1-2-3"]\n{WON}', "line 1: the result is given as '1-2-3', but .* 2-1-3"),
        (f'[Result "Red wins"]\n{WON}', "line 1: the result"),
        (f"{WON} 3-1-2", "line 2: the result"),
        ('[Result "1-2-3"][Reason "agreement"] e3', "1-1-1"),
        ("e3 a1 (e3)", r"move 2 of a variation \('e3'\): e3 holds"),
        ("e3 a1 (b1 takeback:y)", "cannot be played"),
        ("(e3) a1", "has to follow"),
        ("e3\n(a1 b1", "line 2: a variation opens"),
        ("e3 a1) b1", "closes no variation"),
        ("e3 " + "(a1 " * 41, "at most 40 deep"),
        ("e3 " + "(a1)" * 3000, "at most 3000 moves"),
        ('[Red "ada"\ne3', "line 1: .* is no header"),
    ],
    ids=lambda value: value[:30],
)
def test_what_would_be_misread_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidRecord, match=cause):
        Record.from_text(text)


def test_a_result_that_agrees_or_was_corrected_passes():
    for result in ("2-1-3", "2 – 1 – 3", "*", "?"):
        assert Record.from_text(f'[Result "{result}"]\n{WON}').replay.history.result.ranks == (2, 1, 3)
    result = Record.from_text(WON).replay.history.result
    corrected = replace(result, ranks=(1, 2, 3), decided_by=Tiebreak.DIRECTOR)
    text = write_record(
        headers={}, start=Position.start(), moves=moves(WON).split(), handovers=[], result=corrected
    )
    assert Record.from_text(Record.from_text(text).to_text()).headers["Result"] == "1-2-3"


def test_comments_glyphs_and_variations_go_out_as_they_came():
    record = Record.from_text(ANNOTATED)
    assert record.to_text() == ANNOTATED
    first, second, *_ = record.line.nodes
    assert (record.line.comment, first.glyphs) == ("Before.", [1])
    assert [[str(node.entry) for node in each.nodes] for each in second.variations] == [
        ["g5", "b1", "c3"],
        ["g6"],
    ]
    assert "{a (b)} (1. e4 {odd})" in Record.from_text("e4 {odd} takeback:r e3 ; a {b}").to_text()


def test_whatever_is_written_is_read_with_leavings_takebacks_and_caretakers():
    rng = Random(1)
    for _ in range(150):
        start = rng.choice([Position.start(), Position.from_text(APART.replace(" r ", " y "))])
        replay, texts, handovers = Replay(start), [], []
        while len(texts) < 14 and not replay.history.result:
            colour = rng.choice(replay.history.contenders)
            leave, luck = Leave(Cause.RESIGN, colour), rng.random()
            if luck < 0.03:
                handovers.append((len(texts), leave))
                replay.history = replay.history.handed_over(colour)
                continue
            entry = leave if luck < 0.1 else Takeback(colour) if luck < 0.3 else None
            entry = entry or rng.choice(replay.history.legal_moves)
            try:
                replay.push(entry)
            except IllegalMove:
                continue
            texts.append(str(entry))
        result = replay.history.result
        read = Record.from_text(
            write_record(headers={}, start=start, moves=texts, handovers=handovers, result=result)
        )
        again = Record.from_text(read.to_text())
        assert read.replay.line == again.replay.line == replay.line
        assert again.replay.history == replay.history


def test_a_file_is_split_into_games_and_a_bad_one_spoils_no_other():
    text = (
        f'[Red "a"]\n\n\n[Red "b"]\n\n1. e3 e3 {{\n\n{{Next:}}\n{ANNOTATED}\n[Red "d"]\n\n{WON} 2-1-3\n1. a1'
    )
    games = split_records(text.replace("\n", "\r\n"))
    assert [game.headers.get("Red") for game in games] == ["a", "b", None, "d", None]
    assert choose_record(games, 3).line.comment == "Next: Before."
    assert [len(choose_record(games, number).replay.line) for number in (1, 3, 4, 5)] == [0, 4, 7, 1]
    for number, cause in ((2, "line 6: a comment"), (None, "one of the 5"), (6, "no game 6")):
        with pytest.raises(InvalidRecord, match=cause):
            choose_record(games, number)
    assert len(split_records(ANNOTATED + '{\n\n[Event "x"]\n} a1')) == 1


@pytest.mark.parametrize(
    ("notes", "merged"),
    [
        ("e3 {x} a1 (a1 b1)", "1. e3 {x} a1 (1... a1 b1) 1... i9"),
        ("e3 b1 c1", "1. e3 a1 (1... b1 c1) 1... i9"),
        ("e3 a1 i9 b1", "1. e3 a1 i9 (1... i9 2. b1)"),
    ],
)
def test_annotations_never_change_a_games_moves(notes, merged):
    game = Record.from_text("e3 a1 i9")
    game.line.annotate_with(read_line(notes, History.from_position(Position.start()))[1])
    assert game.to_text().splitlines()[-1] == merged
    assert game.line.nodes[-1].colour is Colour.BLUE
