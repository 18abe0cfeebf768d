"""The search against published answers and an independent minimax."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from types import SimpleNamespace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.core.search.steps import jumps
from minimax_viz.core.words.listing import Listing
from minimax_viz.kits.cards.candidates import candidates
from minimax_viz.kits.practice.exercises import cuts_in, is_deep

from .. import oracle
from ..oracle import EIGHT, KNOWN, by_path, trees

COUNTS = KNOWN["counts"][0]


@pytest.mark.parametrize("case", KNOWN["trees"], ids=lambda case: case["name"])
def test_known_trees(case):
    tree, leaves = case["tree"], oracle.leaf_paths(case["tree"])
    assert list(mv.search(tree).leaves) == leaves
    for key, rule in (("skipped", True), ("skipped_strict", False)):
        run = mv.search(tree, "alphabeta", cut_on_equal=rule)
        assert (run.value, run.best_move) == (case["value"], case["best_move"])
        assert [n for n, path in enumerate(leaves) if path not in run.leaves] == case[key]
    assert sum(map(is_deep, cuts_in(mv.search(tree, "alphabeta").root))) == case["deep_cuts"]


@pytest.mark.parametrize("case", KNOWN["boards"], ids=lambda case: case["name"])
def test_known_boards(case):
    game = mv.TicTacToe(case["board"], to_move=case["to_move"])
    assert mv.move_values(game) == {int(k): v for k, v in case["move_values"].items()}
    assert mv.search(game, "alphabeta", table=True).best_move == case["best_move"]
    assert mv.best_move(game) == case["best_move"]
    if "best_move_fast" in case:
        fast = mv.TicTacToe(case["board"], to_move=case["to_move"], prefer_fast_wins=True)
        assert mv.best_move(fast) == mv.search(fast).best_move == case["best_move_fast"]


def test_published_counts():
    game = mv.TicTacToe()
    run = mv.search(game)
    assert (len(run.visited), len(run.leaves)) == (COUNTS["nodes"], COUNTS["games"])

    def results(call, known={}):  # noqa: B006
        if call not in known:
            known[call] = sum(map(results, call.children), Counter()) or Counter([call.value])
        return known[call]

    assert results(run.root.call) == {
        10: COUNTS["x_wins"],
        -10: COUNTS["o_wins"],
        0: COUNTS["draws"],
    }
    assert len(mv.search(game, "alphabeta").visited) == COUNTS["alphabeta_nodes"]
    ordered = mv.search(game, "alphabeta", order=[5, 1, 3, 7, 9, 2, 4, 6, 8])
    assert len(ordered.visited) == COUNTS["alphabeta_nodes_centre_corners_edges"]


@pytest.mark.slow
@pytest.mark.parametrize("starter", "XO")
def test_every_position(starter):
    positions = oracle.positions(starter)
    assert len(positions) == COUNTS["positions"]
    for board, side in positions:
        for made in (None, 0):
            game = mv.TicTacToe(board, to_move=side, prefer_fast_wins=made == 0)
            values = oracle.move_values(board, side, made)
            best = max(values, key=values.get, default=None)
            assert mv.move_values(game) == values
            assert mv.best_move(game) == best
            run = mv.search(game, "alphabeta", table=made is None)
            assert (run.value, run.best_move) == (oracle.board_value(board, side, made), best)


def test_fast_wins_count_from_the_root_of_each_search():
    game = mv.TicTacToe(prefer_fast_wins=True)
    for move in (1, 4, 2, 5):
        game = game.play(move)
    assert mv.search(game).value == 9


@given(trees(), st.booleans(), st.booleans())
def test_alphabeta_is_true_to_the_leaves_it_reads(tree, is_max, on_equal):
    graph = mv.score_tree(tree, first="max" if is_max else "min")
    run = mv.search(graph, "alphabeta", cut_on_equal=on_equal)
    values = [oracle.minimax(child, not is_max) for child in tree]
    assert run.value == oracle.minimax(tree, is_max) == mv.search(graph).value
    assert run.best_move == values.index(run.value)
    read = oracle.leaves_read(tree, is_max, on_equal)
    assert list(run.leaves) == read == run.leaves[:]
    assert list(run.visited) == sorted({p[:n] for p in read for n in range(len(p) + 1)})
    assert list(run.visited) == run.visited[:]
    for path, node in by_path(run.graph()).items():
        if path not in run.visited:
            assert (node["status"], node["value"]) == ("pruned", None)
            continue
        low, high = oracle.value_range(tree, read, path, is_max)
        assert (node["bound"] == "exact") == (low == high)
        assert node["value"] == (high if node["bound"] == "upper" else low)


@pytest.mark.slow
@given(trees(), st.sampled_from(["minimax", "alphabeta"]))
def test_each_step_moves_one_thing_forward(tree, algorithm):
    run = mv.search(tree, algorithm)
    rank, last = {"unseen": 0, "open": 1, "done": 2, "pruned": 2}, None
    for step in run.steps:
        now = by_path(run.graph(step.index))
        stack = [step.path[:n] for n in range(len(step.path) + (step.kind != "return"))]
        assert [path for path, node in now.items() if node["status"] == "open"] == stack
        assert len(step.stack) == len(step.path) + 1
        if step.kind == "take":
            taken = [now[(*step.path, n)]["value"] for n in range(step.child.index + 1)]
            assert now[step.path]["value"] == (min if len(step.path) % 2 else max)(taken)
        assert last is None or all(rank[now[p]["status"]] >= rank[last[p]["status"]] for p in now)
        assert step.sentence.endswith(".")
        assert all(run.why(path, step.index).endswith(".") for path in list(now)[:4])
        last = now


def test_the_eight_scores_step_by_step():
    run = mv.search(EIGHT)
    assert len(run.steps) == 44
    assert run.steps[29].sentence == "F is MAX: its right value is 7. The higher of 5 and 7 is 7."
    assert run.steps[29].stack[-1] == "F: depth 2, index 2, MAX"
    assert run.steps[-1].sentence.endswith("The optimal value is 1.")
    assert jumps(run.root, run.steps[1]) == {"over": 20, "out": 21, "cut": 43}


def test_a_cut_and_its_reasons():
    run = mv.search(mv.EXAMPLES["first cut"], "alphabeta")
    cut = run.steps[jumps(run.root, run.steps[0])["cut"]]
    assert cut.kind == "cut"
    assert cut.sentence == (
        "Cut: α = 3 ≥ β = 2. C is MIN and already has 2. A can get 3 elsewhere, "
        "so it will never come here: skip C's other 2 leaves."
    )
    assert f"skipped at step {cut.index}" in run.why((1, 2))
    assert "comes from B's 1st leaf" in run.why(())
    assert "refuted by the reply C's 1st leaf" in run.why((1,))


def test_candidates_never_offer_a_bound_as_a_tie():
    run = mv.search(mv.TicTacToe("X........"), "alphabeta")
    assert {c.node.path[0]: c.node.call.value for c in candidates(run.root)} == oracle.move_values(
        "X........", "O"
    )
    assert [(c.node.path, c.outcome) for c in candidates(run.root) if c.is_best] == [((5,), "draw")]
    outcomes = [c.outcome for c in candidates(mv.search(mv.ConnectFour("445566"), depth=2).root)]
    assert outcomes == ["", "", "win", "", "", "", "win"]


@pytest.mark.parametrize(("b", "d"), [(2, 3), (2, 6), (3, 4), (4, 3), (5, 2)])
def test_best_order_reads_the_fewest_leaves(b, d):
    scores = random.Random(b * d).sample(range(1000), b**d)
    tree = mv.score_tree(scores, branching=b)
    best, worst = (mv.search(tree, "alphabeta", order=order) for order in ("best", "worst"))
    assert len(best.leaves) == b ** math.ceil(d / 2) + b ** (d // 2) - 1
    assert len(worst.leaves) > len(best.leaves)
    assert best.value == worst.value == mv.search(tree).value
    assert oracle.nested(best.graph()) == oracle.nested(tree)


def test_among_equal_moves_the_first_searched_wins():
    game = mv.TicTacToe()
    assert mv.search(game, "alphabeta", order=[9]).best_move == 9
    assert mv.search(game, "alphabeta", order=lambda move: abs(move - 5)).best_move == 5
    assert mv.search(game, "alphabeta", order=lambda position, move: -move).best_move == 9


def test_depth_limits_estimate():
    run = mv.search(mv.TicTacToe(), depth=1)
    assert (run.value, run.best_move, len(run.leaves)) == (4, 5, 9)
    assert mv.search(mv.TicTacToe(), depth=2).value == 1  # Nilsson's open-lines example
    assert by_path(run.graph())[(5,)]["estimated"]
    assert "optimal" not in run.steps[-1].sentence
    assert mv.search(EIGHT, depth=1, evaluate=lambda node: sum(node.scores)).value == 6
    assert mv.search(mv.ConnectFour("121212"), "alphabeta", depth=3).best_move == 1
    assert mv.best_move(mv.ConnectFour("12121"), depth=4) == 1


def test_connect_four_against_a_plain_grid():
    rng = random.Random(4)
    for _ in range(150):
        game, grid = mv.ConnectFour(), {}
        while game.moves():
            column, side = rng.choice(game.moves()), game.to_move
            grid[column, sum(c == column for c, _ in grid)] = side
            game = game.play(column)
            won = any(
                all(grid.get((c + n * dc, r + n * dr)) == side for n in range(4))
                for c, r in grid
                for dc, dr in ((0, 1), (1, 0), (1, 1), (1, -1))
            )
            assert (game.score(side) > 0) == won
        assert won or len(grid) == 42
        assert game.board == "".join(
            grid.get((c, r), ".") for r in range(5, -1, -1) for c in range(1, 8)
        )
        assert [game.board[n - 1] for n in game.winning_line] == [side] * 4 * won


@given(st.lists(st.integers(0, 4), min_size=1, max_size=3), st.booleans(), st.booleans())
def test_nim_follows_boutons_theorem(heaps, table, on_equal):
    total = 0
    for heap in heaps:
        total ^= heap
    run = mv.search(mv.Nim(heaps), "alphabeta", table=table, cut_on_equal=on_equal)
    assert run.value == (1 if total else -1)


@pytest.mark.parametrize("rule", [True, False])
def test_a_table_keeps_bounds_as_bounds(rule):
    run = mv.search(mv.TicTacToe("X...O...X"), "alphabeta", table=True, cut_on_equal=rule)
    for path, node in by_path(run.graph()).items():
        if node["status"] == "done":
            game = node["position"]
            true = oracle.board_value(game.board, game.to_move) * (-1) ** len(path)
            value = node["value"]
            assert {"exact": true == value, "lower": true >= value, "upper": true <= value}[
                node["bound"]
            ]
    hit = next(step for step in run.steps if step.kind == "hit")
    first = hit.node.first_visit
    assert first.game == hit.node.game
    assert f"searched at step {first.start}" in hit.sentence


def test_chance_and_levels():
    assert mv.search(mv.score_tree([[3, 5], [2, 9]], levels=("max", "chance"))).value == 5.5
    assert mv.search([mv.chance((0.9, [2, 3]), (0.1, 30)), 4]).value == pytest.approx(4.8)
    assert mv.search("[chance(1/3: 3, 2/3: 3), 3]").best_move == 0
    assert mv.search(mv.score_tree(EIGHT, levels=("max", "min", "min"))).value == -3
    with pytest.raises(mv.InputError, match=r"add up to 0\.9"):
        mv.search(mv.chance((0.5, 1), (0.4, 2)))


@pytest.mark.parametrize(
    ("tree", "bounds", "value", "skipped"),
    [
        ("max(5, chance(2, min(1, 9)))", None, 5, (1, 1, 1)),
        ("min(3, chance(8, 7))", (0, math.inf), 3, (1, 1)),
        ("max(5, chance(-8, 7))", (-math.inf, 10), 5, (1, 1)),
    ],
)
def test_chance_is_cut_with_infinite_bounds(tree, bounds, value, skipped):
    run = mv.search(tree, "alphabeta", bounds=bounds)
    assert run.value == value
    assert set(mv.search(tree).leaves) - set(run.leaves) == {skipped}


CYCLES = [("max", "chance", "min"), ("chance", "max", "min"), ("min", "chance", "chance", "max")]


@given(
    trees(st.integers(-3, 3)),
    st.sampled_from(CYCLES),
    st.sampled_from([(-math.inf, math.inf), (-3, math.inf), (-math.inf, 3)]),
    st.booleans(),
)
def test_infinite_bounds_cut_what_very_wide_ones_do(tree, levels, bounds, on_equal):
    run = mv.search(tree, "alphabeta", levels=levels, bounds=bounds, cut_on_equal=on_equal)
    wide = max(bounds[0], -(10**30)), min(bounds[1], 10**30)
    assert run.value == float(oracle.exact(tree, levels))
    assert list(run.leaves) == oracle.star_reads(tree, levels, wide, on_equal)


@given(trees(st.integers(-2, 2) | st.just(math.inf)), st.sampled_from(CYCLES), st.booleans())
def test_an_infinite_outcome_under_chance(tree, levels, on_equal):
    for bounds in (None, (-2, math.inf)):
        run = mv.search(tree, "alphabeta", levels=levels, bounds=bounds, cut_on_equal=on_equal)
        assert run.value == float(oracle.exact(tree, levels))


def test_an_order_can_name_nodes():
    tree = {"top": {"L": {"a": 3, "b": 5}, "R": {"c": 9, "d": 2}}}
    assert list(mv.search(tree, order=["R", "d"]).leaves) == [(1, 1), (1, 0), (0, 0), (0, 1)]
    assert mv.search(EIGHT, order=["C", "G"]).leaves[0] == (1, 1, 0)
    with pytest.raises(mv.InputError, match="order lists 'r', which is no move or node here"):
        mv.search(tree, order=["L", "r"])


@pytest.mark.parametrize("function", [mv.best_move, mv.move_values, mv.game_tree])
def test_an_option_that_would_not_be_used_is_refused(function):
    with pytest.raises(TypeError, match="order"):
        function(mv.Nim(1, 2), order="best")


def test_side_names_max():
    game = mv.TicTacToe("XOX/OOX/...")
    assert mv.move_values(game, side="O") == {7: 10, 8: 0, 9: -10}
    run = mv.search(game, "alphabeta", side="o")
    assert (run.value, run.best_move, by_path(run.graph())[()]["player"]) == (-10, 9, "min")
    assert mv.search(mv.Nim(1, 2), side="B").value == -1
    assert mv.search(mv.TicTacToe(), depth=1, side="O").value == -4
    assert mv.search(mv.game_tree(game, side="O")).value == -10
    with pytest.raises(mv.InputError, match="side must be 'X' or 'O', not 'A'"):
        mv.search(game, side="A")
    with pytest.raises(mv.InputError, match=r"side= is for games.*first='min'"):
        mv.search(EIGHT, side="min")


@dataclass(frozen=True)
class Gamble:
    """Keep 3, or toss a bent coin for 10 or nothing."""

    to_move: str = "me"
    won: int | None = None

    def moves(self):
        if self.won is not None:
            return []
        return {10: 0.4, 0: 0.6} if self.to_move == "chance" else ["keep", "toss"]

    def play(self, move):
        return Gamble("chance") if move == "toss" else Gamble("you", 3 if move == "keep" else move)

    def score(self, player):
        return self.won if player == "me" else -self.won


def test_a_learners_own_game():
    assert mv.move_values(Gamble()) == {"keep": 3, "toss": 4}
    assert mv.best_move(Gamble()) == "toss"
    assert {row.value for row in mv.compare(Gamble()).rows} == {4}
    with pytest.raises(mv.InputError, match="has no to_move"):
        mv.search(SimpleNamespace(moves=list, play=id, score=id))


def test_a_game_tree_is_a_source():
    game = mv.TicTacToe("XO./.X./..O")
    graph = mv.game_tree(game)
    assert nx.is_arborescence(graph)
    assert mv.search(graph, "alphabeta").visited == mv.search(game, "alphabeta").visited
    assert len(mv.game_tree(mv.ConnectFour(), depth=2)) == 57


def test_a_learners_own_graph():
    graph = nx.DiGraph([("top", "l"), ("top", "r"), ("l", "x"), ("l", "y"), ("r", "y"), ("r", 0)])
    nx.set_node_attributes(graph, {"x": 1, "y": 5, 0: 4}, "score")
    run = mv.search(graph)
    assert (run.value, run.best_move, len(run.visited)) == (4, 1, 7)
    assert run.graph().nodes["r"]["value"] == 4
    assert len(mv.search(graph, table=True).leaves) == 3
    for edge, named in [
        (("x", "top"), "'top' →"),
        (("stray", "l"), "'stray'"),
        (("r", "z"), "'z'"),
    ]:
        with pytest.raises(mv.InputError, match=named):
            mv.search(nx.compose(graph, nx.DiGraph([edge])))


@pytest.mark.parametrize(
    "options",
    [{"algorithm": "mcts"}, {"depth": -1}, {"depth": 1}, {"order": "nice"}, {"order": ["a"]},
     {"evaluate": abs}, {"table": "no"}, {"depth": 1, "evaluate": lambda node: None}],
)  # fmt: skip
def test_bad_options(options):
    with pytest.raises(mv.InputError):
        mv.search(EIGHT, **options)


class Table(dict):
    """The table that the listing speaks of."""

    def __init__(self, on_equal):
        self.bounds, self.on_equal = {}, on_equal

    def keeper(self, node, alpha=-math.inf, beta=math.inf):
        def keep(value):
            is_inside = alpha < value < beta or not node.children
            self[node] = value
            self.bounds[node] = "exact" if is_inside else "lower" if value >= beta else "upper"
            return value

        return keep

    def settles(self, node, alpha, beta):
        if node not in self:
            return False
        low, high = (self[node], beta) if self.bounds[node] == "lower" else (alpha, self[node])
        return self.bounds[node] == "exact" or low > high or (low == high and self.on_equal)


class Shown:
    """A node as the listing sees it."""

    def __init__(self, node):
        self.node, self.depth = node, node.depth
        self.max, self.chance = node.player == "max", node.player == "chance"

    children = property(
        lambda n: (
            [Shown(c) for c in sorted(n.node.children(), key=lambda c: c.place)]
            or list(n.node.game.moves())
        )
    )
    outcomes = property(lambda n: [*zip(n.node.odds, n.children, strict=True)])
    score = property(lambda n: n.node.game.score(n.node.problem.max_player))

    def __hash__(self):
        return hash(self.node.game)

    def __eq__(self, other):
        return self.node.game == other.node.game


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (KNOWN["trees"][1]["tree"], {}),
        (EIGHT, {"algorithm": "alphabeta", "order": "right-to-left"}),
        (KNOWN["trees"][6]["tree"], {"algorithm": "alphabeta"}),
        (KNOWN["trees"][6]["tree"], {"algorithm": "alphabeta", "cut_on_equal": False}),
        (mv.TicTacToe("XO..X...O"), {"algorithm": "alphabeta", "table": True}),
        (mv.TicTacToe("XO..X...O"), {"depth": 3, "table": True}),
        ([mv.chance((0.5, [1, 2]), (0.5, 4)), 1], {}),
        ([5, mv.chance((0.5, 2), (0.5, [1, 9]))], {"algorithm": "alphabeta"}),
        *(
            (
                random.Random(seed).choices(range(11), k=81),
                {"algorithm": "alphabeta", "levels": "max chance min chance", "bounds": bounds}
                | {"cut_on_equal": seed % 2 == 0, "order": [None, "right-to-left"][seed // 2]},
            )
            for seed in range(4)
            for bounds in [(0, 10), (0, math.inf)]
        ),
    ],
)
def test_the_listing_is_real_python_that_makes_the_same_calls(source, options):
    run = mv.search(source, **options)
    problem, calls = run.problem, []
    listing = Listing(run.root)
    space = {"inf": math.inf, "limit": problem.limit, "table": Table(problem.cut_on_equal)}
    space["guess"] = lambda node: problem.evaluate(node.node.game)
    space["low"], space["high"] = problem.bounds
    exec(listing.source, space)
    name = "alphabeta" if problem.prunes else "minimax"
    function = space[name]
    space[name] = lambda node, *window: calls.append(node.node.path) or function(node, *window)
    window = problem.bounds if problem.prunes else ()
    assert float(space[name](Shown(run.root), *window)) == run.value
    assert calls == list(run.visited)
    assert all(map(listing.lit, run.steps))


def test_compare_counts_the_algorithms_as_taught():
    table = mv.compare(mv.TicTacToe())
    nodes = {row.variant: row.nodes for row in table.rows}
    assert (nodes["minimax"], nodes["alpha-beta"]) == (549_946, 18_297)
    assert {row.value for row in table.rows} == {0}
    assert {f"{n:,}" for n in nodes.values()} <= {text.get_text() for text in table.figure.texts}
    html = mv.compare(EIGHT, {"<b>$_$": {}})._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;$_$" in html


def test_each_row_of_a_comparison_is_what_it_is_named():
    game = mv.TicTacToe()
    nodes = {row.variant: row.nodes for row in mv.compare(game, algorithm="alphabeta").rows}
    assert nodes["alpha-beta"] == COUNTS["alphabeta_nodes"]
    assert not any("minimax" in name for name in nodes)
    assert "≈1" in repr(mv.compare(game, depth=2)) and "depth 2" in repr(mv.compare(game, depth=2))
    dice = [7, mv.chance((0.5, 1), (0.5, 4))]
    assert [row.leaves for row in mv.compare(dice).rows][:2] == [3, 3]
    assert [row.leaves for row in mv.compare(dice, bounds=(0, 10)).rows][:2] == [3, 2]
