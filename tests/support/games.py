"""Games played through the API, and positions to start them from."""

from games.engine import Position, Variant, read_hole
from games.engine.board import Colour
from tests.support.vectors import vectors


def position(red, yellow, blue, *, turn="r", quiet=0, blockers="", variant="standard"):
    """A position after the placing, from each colour's holes."""
    *marbles, fixed = (frozenset(map(read_hole, holes.split())) for holes in (red, yellow, blue, blockers))
    made = Position(tuple(marbles), fixed, Colour.from_letter(turn), (0, 0, 0), quiet, Variant(variant))
    return str(Position.from_text(str(made)))


# Four marbles each, far apart. Red's d3-e3 makes a Triad; everybody can shuffle as in ROUND and BACK.
APART = position("a1 d3 e1 e2", "g2 h3 i1 i2", "g6 h6 i8 i9")
ROUND = ("a1-b1", "g2-g1", "g6-g7")
BACK = ("b1-a1", "g1-g2", "g7-g6")
OPENING = ("a1", "e3", "i9")
# From APART: Red captures, and then all three shuffle until the position has come up three times.
CAPTURE = "d3-e3xi1"
SHUFFLE = ("g2-g1", "g6-g7", "a1-b1", "g1-g2", "g7-g6", "b1-a1") * 2
# Red flies to g3, and knocks Yellow out. After a slow move, Yellow does as much to Red.
MISSED_WIN = position("g1 g2 i8", "a1 b1 d4", "")


def won_duel():
    """Three against three that the mover wins in seven plies, and how the analysis board says so."""
    duel = next(each for each in vectors("duels") if each["verdict"] == "win 7")["position"]
    return duel, f"{Position.from_text(duel).turn.name.title()} wins in 4."


class Match:
    """One game among test clients. A seat is a client, or text such as `bot:1`."""

    def __init__(self, *seats, join=True, **options):
        self.clients = {seat.name: seat for seat in seats if not isinstance(seat, str)}
        self.creator, *invited = self.clients.values()
        names = [getattr(seat, "name", seat) for seat in seats]
        self.id = self.creator.post("/games", {"seats": names, **options}, expect=201)["id"]
        self.url = f"/games/{self.id}"
        for client in invited if join else ():
            client.post(f"{self.url}/join")

    @property
    def state(self):
        return self.creator.get(self.url)

    @property
    def statuses(self):
        return [seat["status"] for seat in self.state["seats"]]

    def play(self, *moves):
        """Each move is made by whoever is to move."""
        game = self.state
        for move in moves:
            mover = self.clients[game["seats"]["ryb".index(game["turn"])]["player"]]
            game = mover.post(f"{self.url}/moves", {"move": move, "ply": game["ply"]}, expect=201)
        return game
