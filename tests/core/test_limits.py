"""The stated limits, each in a process with a cap on memory and on processor time."""

import subprocess
import sys

import pytest

import minimax_viz as mv

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux"),
]

PROGRAM = """
import math, resource, time, minimax_viz as mv
mv.score_tree([1, 2])
def chain(n): return [chain(n - 1)] if n else 1
{setup}
def cap(kind, soft): resource.setrlimit(kind, (soft, resource.getrlimit(kind)[1]))
cap(resource.RLIMIT_DATA, 2**30)
cap(resource.RLIMIT_CPU, math.ceil(time.process_time() + {seconds}))
try:
    print({call})
except mv.InputError as error:
    print(error)
"""
SLOW_GAME = """
class Slow:
    to_move = 1
    def __init__(self, n=0): self.n = n
    def moves(self): time.sleep(0.001); return range(9) if self.n < 30 else []
    def play(self, move): return Slow(self.n + 1)
    def score(self, player): return 0
"""


def capped(setup, call, seconds):
    program = PROGRAM.format(setup=setup, call=call, seconds=seconds)
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr[-500:]
    return done


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("x = list(range(2**20))", "1,000,000 nodes"),
        ("x = list(range(2**19))", "1,000,000 nodes"),
        ("x = range(10**30)", "1,000,000 nodes"),
        ("import itertools; x = itertools.count()", "1,000,000 nodes"),
        ("x = [1, 1]\nfor _ in range(60): x = [x, x]", "1,000,000 nodes"),
        ("x = '1 ' * 2**21", "1,000,000 nodes"),
        ("x = '1,' * 2**19", "1,000,000 nodes"),
        ("x = '1\\n' * 2**21", "1,000,000 nodes"),
        ("x = '[' + '[1,2],' * 400_000 + ']'", "1,000,000 nodes"),
        ("x = chain(201)", "200 levels"),
        ("x = '[' * 10**6", "200 levels"),
        ("x = '1 ' * 2_600_000", "5 MB"),
        ("x = [1]; x.append(x)", "contains itself"),
        ("x = {'a': 1}; x['b'] = x; x['c'] = x", "contains itself"),
        ("x = 'a' * 4_000_000", "not a number"),
        ("x = ' ' * 4_000_000", "no scores"),
        ("x = '1' * 4_000_000 + ',1'", "not a number"),
        ("x = '\"' + '\\\\\"' * 400_000 + ':'", "empty score"),
        ("x = 'Quiz\\nint s[] = {' + '1,' * 2**21 + '};'", "1,000,000 nodes"),
        ("x = '[]' * 100_000", "empty"),
        ("x = 'r: [a0]\\n' + ''.join(f'a{n}=1\\n' for n in range(20_000))", "20000 roots"),
        ("x = [[0] * 1000] * 1000", "1,000,000 nodes"),
        (
            """x = 'depth: "999"\\nnum_agents: "2"\\nstart_state: "a"\\nevaluation: "a 1"\\n'
x += 'successors: "a up a"'""",
            "200 levels",
        ),
    ],
)
def test_quick_refusals(setup, cause):
    assert cause in capped(setup, "mv.score_tree(x)", 2).stdout


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("", "mv.search(mv.ConnectFour())"),
        ("", "mv.best_move(mv.ConnectFour())"),
        ("", "mv.game_tree(mv.ConnectFour())"),
        ("", "mv.search(mv.Nim(5000))"),
        ("", "mv.search(mv.Nim(150, take=3))"),
        (SLOW_GAME, "mv.search(Slow())"),
    ],
)
def test_a_game_too_large_stops_and_suggests_depth(setup, call):
    assert "depth=" in capped(setup, call, 15).stdout


def test_long_work_shows_progress():
    assert (
        "Searching: "
        in capped(SLOW_GAME.replace("30", "3").replace("9", "12"), "mv.search(Slow())", 15).stderr
    )


def test_the_largest_trees_are_searched():
    assert "797,161 nodes" in capped("x = list(range(3**12))", "mv.search(x)", 30).stdout
    assert (
        mv.search("[" * 200 + "7" + "]" * 200, "alphabeta", order="best")
        .graph()
        .nodes["A"]["value"]
        == 7
    )
