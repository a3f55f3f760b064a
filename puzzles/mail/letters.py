"""The mails of a puzzle. Each notice holds the moves so far, so that board and reply address agree."""

from collections.abc import Mapping, Sequence

from games.drawing import board_text
from games.engine import Move, Position
from games.engine.moves import generate
from games.notifications import outbox
from games.notifications.content import Letter, Picture, Summary, link
from games.notifications.inbound import tokens
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.text import Text, as_sentence, from_json, puzzle_mail, to_json
from games.text.moves import position_words
from puzzles.catalog import daily
from puzzles.models import MailedPuzzle

# The address's numbers: the mailed puzzle, the moves played, and the move asked about (from 1; 0 for none).
REPLY_CODE = "p"


def post(
    mailed: MailedPuzzle,
    kind: Kind,
    heading: Text,
    *paragraphs: Text | None,
    question: Move | None = None,
    answers: str = "",
    more: Mapping[str, object] | None = None,
) -> None:
    """A reply of `yes` to this mail plays `question`. `more` is data for the kind's own use."""
    data = {
        "mailed": mailed.pk,
        "played": mailed.played,
        "is_over": mailed.is_over,
        "heading": to_json(as_sentence(heading)),
        "paragraphs": [to_json(as_sentence(each)) for each in paragraphs if each],
        "question": str(question) if question is not None else "",
        "answers": answers,
        **(more or {}),
    }
    outbox.post([Notice(player=mailed.player, kind=kind.name, data=data)])


def mailed_in(notice: Notice) -> MailedPuzzle | None:
    return notice.player.mailed_puzzles.select_related("puzzle").filter(pk=notice.data["mailed"]).first()


def choices(position: Position) -> list[Move]:
    """In the order by which a reply address names one."""
    return sorted(generate(position), key=str)


def _path(mailed: MailedPuzzle) -> str:
    return daily.path_of(mailed.day) if mailed.day else mailed.puzzle.get_absolute_url()


def summarise(notice: Notice) -> Summary | None:
    if not (mailed := mailed_in(notice)):
        return None
    return Summary(str(from_json(mailed.title)), str(from_json(notice.data["heading"])), _path(mailed))


def write(notices: Sequence[Notice]) -> Letter | None:
    (notice,), data = notices, notices[0].data
    if not (mailed := mailed_in(notice)):
        return None
    line, start = [Move.from_text(text) for text in data["played"].split()], mailed.puzzle.start()
    position = start.after(*line).position
    question = choices(position).index(Move.from_text(data["question"])) + 1 if data["question"] else 0
    reply_to = tokens.reply_address(notice.player, REPLY_CODE, mailed.pk, len(line), question)
    marks = line[-1:] if data["is_over"] else line[1 - len(start.position.survivors) :]
    heading, title = str(from_json(data["heading"])), str(from_json(mailed.title))
    return Letter(
        subject=f"[{heading}] {title}",
        about=title,
        heading=heading,
        paragraphs=[from_json(each).for_players() for each in data["paragraphs"]],
        picture=_picture(position, marks),
        button=str(puzzle_mail.OPEN),
        url=link(_path(mailed)),
        closing=str(puzzle_mail.HOW_TO_REPLY) if reply_to and not data["is_over"] else "",
        reply_to=reply_to,
        answers=data["answers"],
    )


def _picture(position: Position, marks: Sequence[Move]) -> Picture:
    # Only the worker that writes mail needs Pillow.
    from games.drawing.named import named_board_png

    png = named_board_png(position, marks=marks)
    return Picture(png, board_text(position, marks=marks), str(position_words(position)))


ANSWER = Kind("puzzle_answer", summarise, write, channels=[Channel.MAIL])
