"""The notations of courses and of other programs: read, or refused by name."""

import json
from pathlib import Path

import networkx as nx
import pytest

import minimax_viz as mv
from minimax_viz.cli import main
from minimax_viz.kits.notations.trees import make_tree
from minimax_viz.kits.notations.writing import copy_of

from ...oracle import by_path, nested

CASES = json.loads((Path(__file__).parents[2] / "cases/notations.json").read_text(encoding="utf-8"))
TEST = '''class: "GraphGameTreeTest"
alg: "{alg}"
depth: "{depth}"

# Two roads, each with an evaluation on the way.
diagram: """
      top
     /   \\
  6 p     q 1
"""
num_agents: "{agents}"

start_state: "top"
win_states: "e f g h"
lose_states: "b"

successors: """
top Left p
top Right q
p Up a
p Down b
q Up c
q Down d
a On e
b On f
c On g
d On h
"""

evaluation: """
p 6.0
q 1.0
a 2.0
b 4.0
c 3.0
d 9.0
e 8.0
f -50.0
g 0.0
h 7.0
"""
'''


def cs188(alg="MinimaxAgent", depth=1, agents=2):
    return TEST.format(alg=alg, depth=depth, agents=agents)


@pytest.mark.parametrize("case", CASES["trees"], ids=lambda case: ascii(case["input"][:40]))
def test_sample_trees(case):
    try:
        value = mv.search(case["input"]).value
    except mv.InputError as error:
        assert case.get("or_refused") or case["refused"] in str(error)
    else:
        assert value == case["value"]


@pytest.mark.parametrize("case", CASES["boards"], ids=ascii)
def test_sample_boards(case):
    assert mv.TicTacToe(case["input"]).board == case["board"]


@pytest.mark.parametrize(
    ("options", "value", "move"),
    [
        ({}, 3, "Right"),  # max(min(2, 4), min(3, 9))
        ({"depth": 2}, 4, "Left"),  # b is lost, so f is never reached: max(min(8, 4), min(0, 7))
        ({"agents": 1}, 6, "Left"),
        ({"agents": 3}, 4, "Left"),
        ({"alg": "AlphaBetaAgent"}, 3, "Right"),
        ({"alg": "ExpectimaxAgent"}, 6, "Right"),  # (2 + 4) / 2 or (3 + 9) / 2
        ({"alg": "ExpectimaxAgent", "depth": 2}, 6, "Left"),  # (8 + 4) / 2 or (0 + 7) / 2
    ],
)
def test_a_cs188_test_keeps_its_depth_agents_and_moves(options, value, move):
    for text in (cs188(**options), copy_of(make_tree(cs188(**options)))):
        run = mv.search(text)
        assert (run.value, run.best_move) == (value, move)


def test_a_cs188_file(tmp_path, capsys):
    file = tmp_path / "roads.test"
    file.write_text(cs188(agents=3), encoding="utf-8", newline="\r\n")
    nodes = by_path(mv.read_tree(file))
    line = [nodes[("Right", "Down", "On")[:n]] for n in range(4)]
    assert [node["name"] for node in line] == ["top", "q", "d", "h"]
    assert [node["player"] for node in line[:3]] == ["max", "min", "min"]
    assert main(["show", str(file)]) == 0
    assert capsys.readouterr().out.endswith("The optimal value is 4.\n")


@pytest.mark.parametrize(
    ("typed", "copy"),
    [
        ("(A (B 3 5) (C 2))", '{"A": max["B": [3, 5], "C": 2]}'),
        ("(min (max 3 5) 2)", "min[[3, 5], 2]"),
        ([("w", 1), ("x", 2)], 'max["w": 1, "x": 2]'),
        ("A (MIN)\n\tB\n\t\td = 3\n\tc 2", '{"A": min["B": ["d": 3], "c": 2]}'),
        ("- A\n  - Left one\n    - -3\n  - 2", '{"A": max["Left one": [-3], 2]}'),
        ("A\n  leaf 1: 3\n  leaf 2 (5)", '{"A": max["leaf 1": 3, "leaf 2": 5]}'),
        ("[[D: 3, E: 5], [F: 2, G: 9]]", 'max[["D": 3, "E": 5], ["F": 2, "G": 9]]'),
        ("A\n├── B\n│   └── 3\n└── 2", '{"A": max["B": [3], 2]}'),
        ("Quiz\nB\n  3\n  5\nC\n  2", 'max["B": [3, 5], "C": [2]]'),
        ("b=3\nr: b c\nc: 1 2", '{"r": max["b": 3, "c": [1, 2]]}'),
        ("r: b c\nb: 3\nc: 1", '{"r": max["b": 3, "c": 1]}'),
        ({"tree": {"children": [3, 5]}}, '{"tree": max[3, 5]}'),
        ("('A', None,\n  ('B', None, ('d', 3)),\n  ('c', 2))", '{"A": max["B": ["d": 3], "c": 2]}'),
        ("max(\n  min(3, 5),\n  min(max(1, 2), 9))", "max[[3, 5], [[1, 2], 9]]"),
        ({"name": "MIN", "children": [3, 5]}, '{"MIN": min[3, 5]}'),
        (("chance", (0.9, 2), (0.1, 30)), "chance[0.9: 2, 0.1: 30]"),
        ("(chance (0.9 2) (0.1 30))", "chance[0.9: 2, 0.1: 30]"),
        ("chance[(0.9, 2), (0.1, 30)]", "chance[0.9: 2, 0.1: 30]"),
        ("chance[[0.9, 2], [0.1, 30]]", "chance[[0.9, 2], [0.1, 30]]"),
        ("Branching factor: 4\n3 5 2 9", "max[3, 5, 2, 9]"),
        (
            {"type": "chance", "children": [{"probability": p, "value": 2} for p in (0.9, 0.1)]},
            "chance[0.9: 2, 0.1: 2]",
        ),
    ],
    ids=ascii,
)
def test_names_and_players_are_kept(typed, copy):
    assert copy_of(make_tree(typed)) == copy


def test_a_score_for_each_player_points_to_its_lesson():
    graph = nx.DiGraph([("A", "b")])
    graph.nodes["b"]["score"] = (1, 2, 6)
    nested_tuples = [[(1, 2, 6), (4, 2, 3)], [(6, 1, 2), (7, 4, 1)]]
    for source in (nested_tuples, str(nested_tuples), graph, {"children": [{"value": [1, 2, 6]}]}):
        with pytest.raises(mv.InputError, match=r"1, 2, 6.*lesson 11 \(11-beyond-minimax.ipynb\)"):
            mv.search(source)


def test_an_inner_record_s_value_is_its_estimate():
    tree = {"children": [{"value": 7, "children": [1, 2]}, {"value": 5, "children": [3, 4]}]}
    assert (mv.search(tree).value, mv.search(tree, depth=1).value) == (3, 7)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("digraph T {\n r -> p\n}", r"DOT.*\[\[3, 5\], \[2, 9\]\]"),
        ("  A\n / \\\n3   5", "slashes"),
        ("A -> B\nA -> C", "edges"),
        ("1 -> 2\n1 -> 3", "edges"),
        ("<node><leaf v='3'/></node>", "XML"),
        ("\\begin{forest}[A [3] [5]]\\end{forest}", "LaTeX"),
        ("name: A\nchildren:\n  - value: 3\n  - value: 5", "YAML"),
        (("A", 7, ("b", 1), ("c", 2)), "own value or a leaf"),
        (["A", 7, ["B", ("d", 1), ("e", 2)], ["C", ("f", 3)]], "own value or a leaf"),
        (("A", 7, [("b", 1), ("c", 2)]), "own value or a leaf"),
        (["Points", "3", "5", "2", "9"], "Score 1 is 'Points'"),
        (["3O", 5, 2, 9], "Score 1 is '3O'"),
        ({"children": [{"id": 1, "value": 3}, {"id": 2}]}, "item 2 at depth 1 is empty"),
        ([{"id": 1, "value": 3}, {"id": 2}], "item 2 at depth 1 is empty"),
        ({"children": [{"val": 3}, {"val": 5}]}, "field 'val'"),
        ({"tree": {"A": {"B": [3, 5], "C": [2, 9]}}}, "'tree' may be a setting"),
        ("Not MIN first\n3 5 2 9", "may say who moves"),
        (cs188().replace("a 2.0", "a 2.0\na 7.0"), "'a' has two evaluations"),
        ("A\n  B\n    3\n   5", "Line 4.*in line with"),
        ("A\n  B 3\n    3\n    5", "Line 2.*children too"),
        ("A\n  B\n  C\n    2", "Line 2, column 3: 'B'"),
        ("r: [p, q]\np=1", "Line 1, column 8: 'q'"),
        ("r: [p, q]\np=1\nq=8\ndepth=1", "2 roots"),
        ("r: [p]\np=1\np=2", "same name"),
        (cs188().replace("a 2.0\n", ""), "stops at 'a'"),
        (cs188().replace("p Down", "p Up"), "moves of p"),
        (cs188().replace("a On e", "a e"), "state move state"),
        (cs188(alg="ReflexAgent"), "ExpectimaxAgent"),
        ('class: "PacmanGameTreeTest"\nseed: "0"', "GraphGameTreeTest"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_refusal_says_what_it_found(typed, cause):
    with pytest.raises(mv.InputError, match=cause):
        mv.score_tree(typed)


@pytest.mark.parametrize(
    ("typed", "tree"),
    [
        ("[4 9 7 0; 1 5 8 6]", [[4, 9, 7, 0], [1, 5, 8, 6]]),
        ("m = [4, 9; 7, 0; 1, 5; 8, 6];", [[4, 9], [7, 0], [1, 5], [8, 6]]),
        ("[4 9 7 0;\n 1 5 8 6;]", [[4, 9, 7, 0], [1, 5, 8, 6]]),
        ("(4 9 7 0 | 1 5 8 6)", [[4, 9, 7, 0], [1, 5, 8, 6]]),
        ("{4 9 7 0, 1 5 8 6}", [[4, 9, 7, 0], [1, 5, 8, 6]]),
        ("[4 9, 7 0; 1 5, 8 6]", [[[4, 9], [7, 0]], [[1, 5], [8, 6]]]),
        ("[[4 9; 7 0], 1]", [[[4, 9], [7, 0]], 1]),
        ("B: 4 9; 7 0\nC: 1", [[[4, 9], [7, 0]], 1]),
        ("4 9 | 7 0 | 1 5", [[4, 9], [7, 0], [1, 5]]),
        ("• 4 9 7\n• 0 1 5", [[4, 9, 7], [0, 1, 5]]),
        ("4 9 | 7 0 | 1 5 | 8 6", [[[4, 9], [7, 0]], [[1, 5], [8, 6]]]),
        ("4 9; 7 0\n1 5; 8 6", [[[4, 9], [7, 0]], [[1, 5], [8, 6]]]),
        ("4 9 7 0\n1 5 8 6", [[[4, 9], [7, 0]], [[1, 5], [8, 6]]]),
        ("4, 9, 7 0, 1, 5, 8 and 6", [[[4, 9], [7, 0]], [[1, 5], [8, 6]]]),
        ("[4; 9; 7; 0]", [[4, 9], [7, 0]]),
        ("Move,Reply,Score\nup,a,4\nup,b,9\ndown,a,7\ndown,b,0", [[4, 9], [7, 0]]),
        ("Move,Reply,Score\nup,a,4\n,b,9\ndown,a,7\n,b,0", [[4, 9], [7, 0]]),
        ("End,Score\nX wins,1\nX wins,2\nX wins,1\ndraw,0", [[1, 2], [1, 0]]),
        ("Score,Mood\n4,hard\n9,easy\n7,hard\n0,hard", [[4, 9], [7, 0]]),
        ("Notes,Score\nok,4\nok,9\nok,7\nbad,0", [[4, 9], [7, 0]]),
        ("Kind,Score\nend,4\nend,9\nend,7\nend,0", [[4, 9], [7, 0]]),
    ],
    ids=ascii,
)
def test_groups_are_used(typed, tree):
    assert nested(mv.score_tree(typed)) == tree


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4,9,7,0; 1,5,8,6", "Is each group a node"),
        ("4 9 7 0, 1 5 8 6", "Is each group a node"),
        ("4 9 7 0\t1 5 8 6", "Is each group a node"),
        ("1. 4 9 7 0\n2. 1 5 8 6", "Is each group a node"),
        ("4,9,7,0 1,5,8,6", "is each group a node, or is a comma missing"),
        ("[4,9,7,0 1,5,8,6 3,3,2,1 7,0,0,4]", "is each group a node, or is a comma missing"),
        ("[4 9 7; 0]", "groups of unequal size"),
        ("4, 9 | 7 | 0", "groups of unequal size"),
        ("4 9 7, 0 1, 5 8 6", "groups of unequal size"),
        ("{B: 4 9; C: 7 0}", "only some of these have a name"),
        ("Move;Score\nup;4\ndown;9\ndown;7\ndown;0", "'Move' groups rows"),
        ("Move;Score\nup;4\ndown;9\nup;7\ndown;0", "'Move' groups rows"),
        ("Move;Score\nup;4\n;9\n;7\ndown;0", "'Move' groups rows"),
        ("Score;Move\n4;up\n9;up\n7;up\n0;down", "'Move' groups rows"),
        ("Move,Score\n" + "up,1\n" * 4 + "down,2\n" * 4, "'Move' groups rows"),
        ("Move,Score\n" + "".join(f"{move},1\n" for move in "aabbccdd"), "'Move' groups rows"),
    ],
    ids=ascii,
)
def test_groups_that_leave_a_doubt_are_refused(typed, cause):
    with pytest.raises(mv.InputError, match=cause):
        mv.score_tree(typed)
