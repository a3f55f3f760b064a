from random import Random

from games.engine import Ending, History, Move, Position
from games.engine.record import Record
from games.engine.record.tree import Tree, previous
from games.engine.record.writing import compact_text
from tests.support.games import APART


def tree_of(text, *, is_fixed=False):
    record = Record.from_text(text)
    return Tree(record.replay.first, record.line, is_fixed)


def play(tree, path, moves):
    return tree.play(path, [Move.from_text(move) for move in moves.split()])


def test_a_move_follows_a_line_or_begins_a_variation():
    tree = tree_of("e3 a1 (b1) i9")
    assert [play(tree, (1,), move) for move in ("a1", "b1", "c1")] == [(2,), (2, 1, 1), (2, 2, 1)]
    assert play(tree, (3,), "d1 d2") == (4,)
    assert play(tree, (1,), "a1 i8") == (2, 3, 1)
    assert compact_text(tree.main) == "e3 a1 (b1) (c1) (a1 i8) i9 d1 d2"
    assert [previous(path) for path in ((2, 3, 2), (2, 3, 1), (1,))] == [(2, 3, 1), (1,), (0,)]


def test_a_games_moves_are_never_changed():
    tree = tree_of("e3 a1 (b1)", is_fixed=True)
    assert [play(tree, (2,), move) for move in ("c1", "c2")] == [(2, 2, 2), (2, 2, 2, 1, 1)]
    assert (tree.cut((1,)), tree.promote((2, 1, 1))) == ((1,), (2, 1, 1))
    assert compact_text(tree.main) == "e3 a1 (b1) (a1 c1 (c2))"


def test_cutting_and_promoting_lose_no_other_line():
    tree = tree_of("e3 a1 (b1 b2) ({Or} c1 c2) i9")
    assert tree.promote((2, 2, 2)) == (3,)
    assert compact_text(tree.main) == "e3 c1 {Or} (a1 i9) (b1 b2) c2"
    assert tree.cut((2,)) == (1,)
    assert compact_text(tree.main) == "e3 a1 (b1 b2) i9"
    assert [tree.nearest(path) for path in ((9,), (2, 1, 7), (2, 5, 1), (0, 1, 1))] == [
        (3,),
        (2, 1, 2),
        (2,),
        (0,),
    ]
    assert tree.cut((2, 1, 1)) == (1,)
    assert compact_text(tree.main) == "e3 a1 i9"


def test_any_tree_is_read_as_it_was_written():
    rng = Random(2)
    for turn in "ryb" * 15:
        first = History.from_position(Position.from_text(APART.replace(" r ", f" {turn} ")), Ending.CAPTURES)
        record = Record.from_text("", first=first)
        tree, paths = Tree(first, record.line), [(0,)]
        for _ in range(14):
            path, luck = tree.nearest(rng.choice(paths[-4:])), rng.random()
            if luck < 0.2:
                paths.append((tree.cut if luck < 0.1 else tree.promote)(path))
            elif luck < 0.3:
                tree.comment(path, "a {b} (c); 1. d")
            elif moves := tree.history(path).legal_moves:
                paths.append(tree.play(path, [rng.choice(moves)]))
        assert Record.from_text(record.to_text()).line == tree.main
        assert Record.from_text(compact_text(tree.main), first=first).line == tree.main
