"""A reply to a mail about a game, beside that game as it stands now."""

from dataclasses import dataclass

from games.play.game.state import GameState
from games.play.mail_commands import answering
from games.play.mail_commands.registry import Reply
from games.play.models import Game, Seat
from games.play.notices.questions import Action, Question
from games.players.models import Player
from games.text import Text
from games.text import replies as texts

# As much of a remark as an answer repeats.
_SHOWN = 300


@dataclass
class GameReply:
    reply: Reply
    state: GameState
    seat: Seat
    # When the mail that is answered was written.
    ply: int
    # What came with the move or the command, and is not passed on unasked.
    remark: str

    @property
    def player(self) -> Player:
        return self.reply.player

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def is_same_turn(self) -> bool:
        """Whether it is the player's turn, and the one that the mail showed."""
        return self.game.ply == self.ply and self.game.to_move_id == self.player.pk

    @property
    def is_recent(self) -> bool:
        """Whether less than a round has been played since the mail, and none of the others changed much."""
        rows = list(self.game.move_rows.filter(ply__gte=self.ply)[:3])
        # A capture, a leaving or a takeback.
        upsets = [row for row in rows if row.letter != self.seat.colour.letter and set(row.text) & set("x:")]
        return len(rows) < len(self.state.contenders) and not upsets

    def ask(self, action: Action, *reasons: Text, text: str = "", offer: int = 0) -> None:
        question = Question(action, self.game.ply, text, offer, self.remark)
        answering.tell(self.reply, *reasons, question=question)

    def confirm(self, *done: Text, is_needed: bool = True) -> None:
        """Say what was done if that `is_needed`, or if there is a remark to ask about."""
        if self.remark:
            shown = self.remark if len(self.remark) <= _SHOWN else f"{self.remark[:_SHOWN]}…"
            # With the old ply, a move in reply to it cannot land in a later turn.
            question = Question(Action.CHAT, self.ply, self.remark)
            answering.tell(self.reply, *done, texts.NOT_PASSED_ON(words=shown), question=question)
        elif is_needed:
            answering.tell(self.reply, *done)
