import os
import subprocess
import sys
from pathlib import Path

from games.engine import History, Position
from games.search import bot

CALLER = """
from numba import int64
from games.search.kernel import compiled
from callee import step

@compiled(int64(int64))
def climb(rungs):
    return step() + climb(rungs - 1) if rungs else 0
"""
CALLEE = """
from games.search.kernel import inlined

@inlined
def step():
    return {}
"""


def run(code, **environment):
    root = Path(__file__).parents[2]
    command = [sys.executable, "-B", "-c", code]
    return subprocess.check_output(command, cwd=root, env=os.environ | environment, text=True).split()


def test_web_processes_have_what_they_need_without_the_compiler():
    code = """
import random, sys, games.search.levels, games.search.bot
from games.search import endgame, openings, prospects
from games.engine import History, Position
games.search.bot.choose_move(History.from_position(Position.start()), 1, random.Random())
openings.Opening.QUICK.start(Position.start().variant, random.Random())
duel = Position.from_text('r/rr/bbb/..../...../....../......./......../......... r 0,0,0 0 standard')
assert endgame.lookup(duel) and prospects.expected_shares(History.from_position(Position.start()))
print(*{name.partition('.')[0] for name in sys.modules})"""
    assert not {"numba", "llvmlite", "numpy", "django"} & set(run(code))


def test_a_second_start_compiles_nothing_and_plays_the_same():
    bot.warm_up()
    code = """
from numba.core import event
from games.engine import History, Position
from games.search import bot
with event.install_recorder("numba:run_pass") as passes:
    bot.warm_up()
    advice = bot.best_move(History(Position.start(), (Position.start(),)), nodes=20_000)
print(len(passes.buffer), advice.move, advice.score)"""
    advice = bot.best_move(History.from_position(Position.start()), nodes=20_000)
    assert run(code) == ["0", str(advice.move), str(advice.score)]


def test_the_cache_notices_a_change_to_a_function_called_from_another_file(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    code = "from caller import climb; print(climb(3), len(climb.stats.cache_hits))"
    environment = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert run(code, **environment) == ["3", "0"]
    assert run(code, **environment) == ["3", "1"]
    (tmp_path / "callee.py").write_text(CALLEE.format(2))
    assert run(code, **environment) == ["6", "0"]
