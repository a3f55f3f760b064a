from games.service.problems import Conflict, Invalid


class NotYourTurn(Conflict):
    code = "not_your_turn"


class StalePly(Conflict):
    code = "stale_ply"


class GameNotActive(Conflict):
    code = "game_not_active"


class SeatTaken(Conflict):
    code = "seat_taken"


class IllegalPlan(Invalid):
    code = "illegal_move"


class ImpossibleStart(Invalid):
    code = "invalid_position"
