import csv
import io
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import SYMMETRIES, Position
from games.service.problems import Invalid
from puzzles.catalog import csv_io
from puzzles.models import Puzzle, Step
from tests.puzzles.examples import CAPTURE, FROM_THE_RULES, TWICE, WIN, add

HEADER = ["position", "kind", "count", "within"]
ROWS = [list(one[:4]) for one in FROM_THE_RULES]


def as_csv(rows, separator=",", end="\n", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return out.getvalue()


CLEAN = as_csv([HEADER, *ROWS])
SAVED = {
    "semicolons": as_csv([HEADER, *ROWS], ";", "\r\n").encode("utf-8-sig"),
    "unicode text": as_csv([HEADER, *ROWS], "\t", "\r\n").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "old mac": as_csv([HEADER, *ROWS], end="\r").encode(),
    "all quoted": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode(),
    "header case and order": as_csv(
        [[" Within", "COUNT", "Kind ", "Position"], *(r[::-1] for r in ROWS)]
    ).encode(),
    "title and blank rows": as_csv([["Rätsel, März"], [], HEADER, [""] * 4, *ROWS, [" "]], ";").encode(
        "cp1252"
    ),
    "separator line": ("sep=;\n" + as_csv([HEADER, *ROWS], ";")).encode(),
    "other columns": as_csv([["", *HEADER, "notes"], *(["", *row, "a\nb"] for row in ROWS)]).encode(),
    "no quotation marks": CLEAN.replace('"', "").encode(),
    "spaces": CLEAN.replace('",', '" , ').encode(),
    "decimals and capitals": as_csv(
        [HEADER, *([p.upper(), k.title(), f"{c},0", f"{w}.0"] for p, k, c, w in ROWS)]
    ).encode(),
    "exponents": as_csv([HEADER, *([p, k, f"{c}.00E+00", f"{w}E+00"] for p, k, c, w in ROWS)]).encode(),
    "two files joined": as_csv([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]).encode(),
}


@pytest.fixture
def run_import(db, tmp_path):
    def run(data):
        (path := tmp_path / "puzzles.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        call_command("puzzles", "import", str(path), stdout=(out := io.StringIO()))
        return out.getvalue().strip()

    return run


def export(*options):
    call_command("puzzles", "export", *options, stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("name", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(name):
    rows, faults = csv_io.read(SAVED[name])
    assert not faults
    assert [(str(row.position), row.goal) for row in rows] == [
        (one.position, one.goal) for one in FROM_THE_RULES
    ]


def test_imported_puzzles_are_proved_and_a_second_run_adds_nothing(run_import):
    assert run_import(CLEAN) == "Added 4 puzzles; 0 already here."
    exported = export()
    assert exported.startswith("id,position,kind,count,within,solution,rating,themes\n")
    keys = {row["position"]: row["solution"].split()[0] for row in csv.DictReader(io.StringIO(exported))}
    assert keys == {one.position: one.key for one in FROM_THE_RULES}
    assert Step.objects.count() == 4
    assert run_import(CLEAN) == run_import(exported) == "Added 0 puzzles; 4 already here."
    assert export() == exported


def test_symmetries_and_rotated_colours_are_one_puzzle(run_import):
    position, twins = Position.from_text(TWICE.position), []
    for _ in range(3):
        position = replace(
            position, marbles=position.marbles[-1:] + position.marbles[:-1], turn=position.turn.others[0]
        )
        twins += [[str(position.mapped(symmetry)), *TWICE[1:4]] for symmetry in SYMMETRIES]
    assert run_import(as_csv([HEADER, *twins])) == "Added 1 puzzle; 17 already here."


def test_every_bad_row_is_reported_by_line_and_nothing_changes(run_import):
    rows = [
        ["My puzzles"],
        HEADER,
        ROWS[0],
        [],
        [CAPTURE.position, "capture", 2, 2],
        ["nonsense\nover two lines", "win", "", 2],
        [WIN.position, "mate", "", 2],
        [WIN.position, "win", "", "2.5"],
        [WIN.position, "win"],
        [WIN.position.replace("r", ".").replace("standa.d", "standard"), "win", "", 1],
    ]
    with pytest.raises(CommandError) as refusal:
        run_import(as_csv(rows))
    first, *lines = str(refusal.value).splitlines()
    assert first == "nothing was imported: 6 bad rows"
    causes = {
        5: "is refuted by",
        6: "five parts",
        8: "'mate'",
        9: "'2.5'",
        10: "within is empty",
        11: "is over",
    }
    for line, (number, cause) in zip(lines, causes.items(), strict=True):
        assert line.startswith(f"line {number}: ")
        assert cause in line
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "needs a header row"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "needs a header row"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (b"position,kind\n", "lacks count, within"),
        (b"position,kind,count,within,Kind\n", "kind twice"),
        (b'position,kind,count,within\n"open,win,0,1\n', "line 2: this is not CSV"),
        (b"x" * (csv_io.MAX_BYTES + 1), "at most 5,000,000 bytes"),
        (b"position,kind,count,within\n" + b"x\n" * 10_001, "at most 10,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(run_import, data, cause):
    with pytest.raises(CommandError, match=cause):
        run_import(data)


def test_a_missing_file_and_a_proof_without_end_are_refused(run_import, monkeypatch):
    with pytest.raises(CommandError, match="No such file"):
        call_command("puzzles", "import", "/no/such.csv")
    monkeypatch.setattr("puzzles.proofs.solutions.MAX_NODES", 1000)
    with pytest.raises(CommandError, match="line 2: the proof needs more than 1,000 positions"):
        run_import(as_csv([HEADER, [TWICE.position, "defend", "", 8]]))


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", "＝1"])
def test_an_exported_title_is_no_formula_and_comes_back_as_it_was(db, title):
    add(CAPTURE)
    Puzzle.objects.update(title=title)
    exported = export("--titles")
    assert list(csv.reader(io.StringIO(exported)))[1][-1] == f"'{title}"
    assert csv_io.read(exported.encode())[0][0].title == title


def test_no_formula_hides_behind_a_semicolon(db):
    add(CAPTURE)
    Puzzle.objects.update(title="Tea;=1+1")
    assert export("--titles").endswith(",Tea;'=1+1\n")


@settings(max_examples=300)
@given(
    st.sampled_from(list(SAVED.values())),
    st.integers(0, 400),
    st.integers(0, 20),
    st.binary(max_size=8) | st.text('",;\t\r\n\0=e9.', max_size=8).map(str.encode),
)
def test_a_damaged_file_gives_sound_rows_or_says_what_is_wrong(data, at, lost, junk):
    try:
        rows, faults = csv_io.read(data[:at] + junk + data[at + lost :])
    except Invalid as problem:
        rows, faults = [], {1: problem.detail}
    assert all(faults.values())
    assert all(Position.from_text(str(row.position)) == row.position for row in rows)


@pytest.mark.parametrize("column", ["title", "id", "notes"])
def test_a_row_that_starts_with_a_hash_is_read_and_a_comment_is_named(column):
    rows = [[column, *HEADER], ["#1 First steps", *ROWS[0]], ["# from Ann", " March"], ["```", *ROWS[1]]]
    read, faults = csv_io.read(as_csv([*rows, ["#3", "./.", "win", "", 2]]).encode(), notes := {})
    assert [str(row.position) for row in read] == [ROWS[0][0], ROWS[1][0]]
    assert read[0].title == ("#1 First steps" if column == "title" else "")
    assert (list(faults), notes[3]) == ([5], "skipped as a comment")


def test_a_position_may_start_with_a_blocker_and_a_row_may_be_commented_out():
    blocked = "#" + CAPTURE.position[1:].replace("standard", "blockers")
    text = as_csv([HEADER, [blocked, *ROWS[0][1:]]]) + "# " + as_csv([ROWS[1]])
    rows, faults = csv_io.read(text.encode(), notes := {})
    assert ([str(row.position) for row in rows], faults) == ([blocked], {})
    assert notes == {3: "skipped as a comment"}


def test_no_puzzle_is_lost_above_the_header_or_inside_an_open_quotation():
    assert "above the header" in csv_io.read(as_csv([ROWS[0], HEADER, ROWS[1]]).encode())[1][1]
    rows = [[*HEADER, "notes"], [*ROWS[0], "<so"], ROWS[1], [*ROWS[2], "good>"]]
    text = as_csv(rows, ";").replace("<", '"').replace(">", '"')
    assert "runs on into the next puzzle" in csv_io.read(text.encode())[1][2]


def test_an_import_says_what_it_changed_or_left_out(db, tmp_path, client):
    title = "\x1b[32mA\x1b\x00 b\x7f\u202e\uffff\tc \U0001f469\u200d\U0001f3eb"
    rows = [[*HEADER, "title", "Author"], [*ROWS[0], title], [*ROWS[0], "Twin"]]
    (path := tmp_path / "puzzles.csv").write_text(as_csv(rows), encoding="utf-8")
    for last in ("left out, as it is the same puzzle as on line 2", "whose title stays as it is"):
        call_command("puzzles", "import", str(path), stdout=io.StringIO(), stderr=(said := io.StringIO()))
        assert said.getvalue().startswith("line 1: these columns are not read: 'author'\nline 2: control")
        assert said.getvalue().endswith(f"{last}\n")
    assert Puzzle.objects.get().title == "A b c \U0001f469\u200d\U0001f3eb"
    Puzzle.objects.update(title="Stored\x1b earlier")
    assert "Stored earlier" in client.get("/puzzles/feed.atom").text
