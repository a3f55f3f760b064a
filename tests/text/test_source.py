"""What can be seen in the source: a refusal that no test happens to provoke is translatable too."""

import ast
import re
from io import BytesIO
from pathlib import Path

from babel.messages.extract import extract

import games
from games.text import from_json
from games.text.refusals.limits import TOO_MANY
from games.text.sentences import DECLARED
from triapon_site.translations.extraction import KEYWORDS

ROOT = Path(games.__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text()
    for package in ("games", "puzzles", "triapon_site")
    for path in (ROOT / package).rglob("*.py")
}
# What only an operator reads: the admin, commands, monitoring, and what is asked of the search.
FOR_OPERATORS = re.compile(
    r"/admin\b|/management/|/operations/|games/search/"
    r"|puzzles/(catalog/(csv_io|importing|daily)|proofs/subprocess|mining)"
)
WORDINGS = {name: KEYWORDS[name] for name in ("Wording", "Phrase", "Plural")}


def refusal_classes():
    found = {"Problem", "RulesError", "ValidationError"}
    classes = re.findall(r"^class (\w+)\((?:\w+\.)?(\w+)\)", "\n".join(SOURCES.values()), re.MULTILINE)
    while more := {name for name, base in classes if base in found} - found:
        found |= more
    return found


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def is_literal(node):
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            return True
        case ast.IfExp(_, one, other) | ast.BinOp(one, _, other) | ast.BoolOp(_, [one, *_, other]):
            return is_literal(one) or is_literal(other)
        case ast.Call(ast.Attribute(text, "format" | "join")):
            return is_literal(text)
    return False


def literal_refusals(source, classes):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call.lineno for call in calls if name_of(call) in classes and any(map(is_literal, call.args))]


def test_a_literal_refusal_is_found():
    source = 'Conflict(AWAY(name="a"))\nproblems.StalePly("no")\nIllegalMove(why or f"not {move}")'
    assert literal_refusals(source, refusal_classes()) == [2, 3]


def test_no_refusal_is_a_literal():
    classes = refusal_classes()
    found = [
        f"{path}:{line}"
        for path, source in SOURCES.items()
        if not FOR_OPERATORS.search(path)
        for line in literal_refusals(source, classes)
    ]
    assert not found, " ".join(found)


def test_every_limit_has_its_sentence():
    assert set(re.findall(r'\bLimit\("([^"]+)"', "\n".join(SOURCES.values()))) == set(TOO_MANY)


def test_extraction_finds_every_wording_once():
    from_json({"code": "none", "values": {}})
    found = [
        (code, english if isinstance(english, str) else english[0])
        for source in SOURCES.values()
        if any(f"{keyword}(" in source for keyword in WORDINGS)
        for _, english, _, code in extract("python", BytesIO(source.encode()), WORDINGS)
    ]
    declared = {(code, wording.english) for code, wording in DECLARED.items()}
    assert {code for code, _ in declared - set(found)} == {"verbatim", "list.sentences", "list.lines"}
    assert len(dict(found)) == len(found)
