"""`draw` shows a graph just as it is annotated, and steps through a learner's own search."""

import itertools
import re
import shutil
import subprocess

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

import minimax_viz as mv
from minimax_viz.core.picture.scene import Lines

from ...conftest import missing
from ...core.test_browser import at_step, present, press, says
from ...core.test_pictures import assert_legible, labels
from ...core.test_what_learners_read import texts
from ...lab import show
from ...oracle import EIGHT, trees


def scene_of(drawing):
    return drawing.view.frame_on_show.scene


def with_leaves(*values):
    """A root, R, with these values on its leaves."""
    graph = nx.DiGraph([("R", n) for n in range(len(values))])
    for n, value in enumerate(values):
        graph.nodes[n].update(value=value, name="")
    return graph


def post_order(tree):
    for node in nx.dfs_postorder_nodes(tree, "A"):
        data, values = tree.nodes[node], [tree.nodes[child]["value"] for child in tree[node]]
        data["value"] = {"max": max, "min": min}[data["player"]](values or [data["score"]])
        tree.graph.update(current=node, sentence=f"{node} is worth {data['value']}.")
        yield tree


def test_edges_are_enough_and_nothing_is_made_up():
    scene = scene_of(mv.draw(nx.DiGraph([("A", "B"), ("A", "C"), ("B", "D")])))
    at = {text.text: (left, y) for text, left, _, y in labels(scene) if text.text}
    assert sorted(at) == list("ABCD")
    assert at["B"][0] < at["C"][0] and at["A"][1] < at["B"][1] < at["D"][1]


def test_a_wrong_value_is_shown_and_not_put_right():
    graph = mv.score_tree([3, 5])
    graph.nodes["A"]["value"], graph.nodes["A1"]["value"] = 77, -5
    before = repr(graph.nodes(data=True))
    assert set(filter(None, texts(scene_of(mv.draw(graph))))) == {
        *("MAX", "A", "77", "3", "-5", "score 5")
    }
    assert repr(graph.nodes(data=True)) == before


@settings(max_examples=40)
@given(trees(st.integers(-9, 9)), st.data())
def test_a_runs_graph_is_drawn_as_it_says(tree, data):
    run = mv.search(tree, "alphabeta")
    graph = run.graph(data.draw(st.integers(0, len(run.steps) - 1)))
    drawing = mv.draw(graph)
    drawing.resized(4000, 2000)
    scene, nodes = scene_of(drawing), graph.nodes
    assert_legible(scene)
    expected = [str(nodes[key]["score"]) for key in graph if not graph[key]]
    for node in (nodes[key] for key in graph if graph[key] and nodes[key]["value"] is not None):
        sign = {"lower": "≥", "upper": "≤"}.get(node["bound"], "")
        expected.append(f"{sign}{node['value']}{'…' if node['status'] == 'open' else ''}")
    assert sorted(t for t in texts(scene) if re.fullmatch(r"[≥≤]?-?\d+…?", t)) == sorted(expected)
    crosses = [s for g in scene.groups for s in g.shapes if type(s) is Lines and s.stroke == "cut"]
    statuses = [(nodes[a]["status"], nodes[b]["status"]) for a, b in graph.edges]
    assert len(crosses) == sum(above != below == "pruned" for above, below in statuses)
    drawing.close()


def test_tuples_text_and_any_player():
    graph = with_leaves((1, 7, 2), [0.5, -1], "<b>won</b>", np.array([3, 4]), np.float64(2.5), 0)
    graph.nodes["R"].update(player="Ann", value="3/4")
    scene = scene_of(mv.draw(graph))
    assert_legible(scene)
    assert {"(1, 7, 2)", "(0.5, -1)", "<b>won</b>", "(3, 4)", "2.5", "0", "Ann", "3/4"} <= {
        *texts(scene)
    }


def test_a_leaf_keeps_the_sign_of_a_bound_or_an_estimate():
    graph = with_leaves(4, 3)
    graph.nodes[0]["estimated"], graph.nodes[1]["bound"] = True, "upper"
    assert {"≈4", "≤3"} <= set(texts(scene_of(mv.draw(graph))))


def test_a_tall_graph_with_no_steps_opens_its_deepest_branch():
    centipede = nx.DiGraph(edge for n in range(20) for edge in [(n, f"t{n}"), (n, n + 1)])
    assert {"t0", "t4"} <= set(texts(scene_of(mv.draw(centipede))))


def test_players_who_share_a_level_are_each_named():
    graph = nx.DiGraph([(0, 1), (0, 2), (1, 3), (2, 4)])
    nx.set_node_attributes(graph, {1: "Ann", 2: "Bob"}, "player")
    assert {"1 Ann", "2 Bob"} <= set(texts(scene_of(mv.draw(graph))))


def test_each_step_keeps_the_graph_as_it_then_was():
    drawing = mv.draw(post_order(mv.score_tree(EIGHT)))
    said, sizes = [], set()
    for step in range(15):
        drawing.step = step
        frame, graph = drawing.view.frame_on_show, drawing.graph
        assert len(nx.get_node_attributes(graph, "value")) == step + 1
        said += [frame.say] if graph[graph.graph["current"]] else []
        sizes.add(frame.scene[:2])
    worth = zip("DEBFGCA", [1, 2, 1, 7, -2, -2, 1], strict=True)
    assert said == [f"{name} is worth {value}." for name, value in worth] and len(sizes) == 1
    with pytest.raises(mv.InputError, match="0 to 14"):
        drawing.step = 15


@pytest.mark.parametrize("tally", [[0, 0], np.zeros(2, int)])
def test_a_value_that_is_changed_in_place(tally):
    def rounds(graph):
        for _ in range(3):
            tally[1] += 1
            yield graph

    frames = mv.draw(rounds(with_leaves(tally))).view.frames
    assert all(f"(0, {n + 1})" in texts(frames.frame(n).scene) for n in range(3))


def test_the_current_node_glows_and_the_jumps_go_by_it():
    def walk(tree, node):
        tree.graph["current"] = node
        yield tree
        for child in tree[node]:
            if child == "C1":
                tree.nodes[child]["status"] = "pruned"
            else:
                yield from walk(tree, child)
            tree.graph["current"] = node
            yield tree

    frames = mv.draw(walk(mv.score_tree([3, 5, 2, 9]), "A")).view.frames
    # A B B0 B B1 B A C C0 C C A
    assert frames.frame(1).go == {"over": 3, "out": 6, "cut": 10}
    assert frames.frame(2).go == {"over": 3, "out": 3, "cut": 10}
    groups = frames.frame(4).scene.groups
    (glow,) = (g for g in groups if getattr(g.shapes[0], "fill", "") == "glow")
    (five,) = (g for g in groups if getattr(g.shapes[-1], "text", "") == "5")
    assert (glow.x, glow.y) == (five.x, five.y)


def test_a_tree_that_grows_keeps_its_frame():
    def growing():
        graph, game = nx.DiGraph(), mv.TicTacToe("XOX/OO./X..")
        graph.add_node((), position=game)
        yield graph
        for move in game.moves():
            graph.add_node((move,), position=game.play(move), value="0/1")
            graph.add_edge((), (move,), move=move)
            yield graph

    scenes = [mv.draw(growing()).view.frames.frame(n).scene for n in range(4)]
    assert [texts(scene).count("0/1") for scene in scenes] == [0, 1, 2, 3]
    assert len({scene[:2] for scene in scenes}) == 1


def test_only_a_finished_game_looks_finished():
    graph, game = nx.DiGraph([("root", 8), ("root", 9)]), mv.TicTacToe("XOX/OOX/...")
    for cell in (8, 9):
        graph.nodes[cell].update(position=game.play(cell), player="min", value=cell)
    boards = {g.shapes[-1].text: g.shapes[0] for g in scene_of(mv.draw(graph)).groups[-3:-1]}
    assert (boards["8"].stroke, boards["9"].stroke) == ("min", "ink")


def test_a_large_tree_folds_and_a_click_opens_it():
    drawing = mv.draw(mv.score_tree(range(1000, 1729)))
    for name in ("D", "M", "AN", "DQ"):
        assert "1728" not in texts(scene_of(drawing))
        assert_legible(scene_of(drawing))
        hits = [g.hit for g in scene_of(drawing).groups if g.hit]
        drawing.clicked(next(hit.id for hit in hits if hit.label.startswith(f"{name},")))
    assert "1728" in texts(scene_of(drawing))


def annotated(**attributes):
    graph = nx.DiGraph([(1, 2)])
    graph.nodes[1].update(attributes)
    return graph


@pytest.mark.parametrize(
    ("graphs", "words"),
    [
        (nx.DiGraph([(1, 2), (1, 3), (2, 4), (3, 4)]), r"no tree: 4 has the parents \[2, 3\]"),
        (nx.DiGraph([(1, 2), (3, 4)]), r"no tree: \[1, 3\] have no parent"),
        (nx.DiGraph([(1, 2), (2, 1)]), r"no tree: \[1, 2\] make a cycle"),
        (nx.DiGraph([(0, 1), (2, 2)]), r"no tree: \[2\] make a cycle"),
        (nx.path_graph(202, nx.DiGraph), "more than 200 levels"),
        (nx.path_graph(3), "DiGraph"),
        (nx.DiGraph(), "empty"),
        (iter([]), "only once"),
        (post_order, "Call it"),
        ([3, 5], "Step 0 is 3, not a graph"),
        (7, "takes a networkx.DiGraph"),
        (itertools.repeat(nx.DiGraph([(1, 2)])), "Stopped after 10,000 steps"),
        (nx.DiGraph([(1, 2)], current=3), "is 3, which is not a node"),
        (annotated(status="visited"), "status of 1 must be 'unseen' or"),
        (annotated(alpha=3), "only one of alpha and beta"),
    ],
)
def test_refusals(graphs, words):
    with pytest.raises(mv.InputError, match=words):
        mv.draw(graphs)


def test_the_deepest_tree_that_is_allowed():
    assert "0" in texts(scene_of(mv.draw(nx.path_graph(201, nx.DiGraph))))


def test_exports(tmp_path):
    drawing = mv.draw(post_order(mv.score_tree(EIGHT)))
    pages = PdfReader(mv.save(drawing, tmp_path / "steps.pdf")).pages
    assert len(pages) == 15 and "D is worth 1." in pages[2].extract_text()
    assert "A is worth 1." in mv.save(drawing, tmp_path / "last.svg").read_text()
    assert "D is worth 1." in [text.get_text() for text in mv.figure(drawing, 2).texts]
    for options in ({"hide_leaves": True}, {"steps": "overview"}):
        with pytest.raises(mv.InputError):
            mv.save(drawing, tmp_path / "no.pdf", **options)


@pytest.mark.slow
def test_a_teacher_prints_payoff_pairs(tmp_path):
    if not shutil.which("pdflatex"):
        missing("pdflatex")
    graph = nx.balanced_tree(2, 4, create_using=nx.DiGraph)
    nx.set_node_attributes(graph, {n: (n, 1) for n in graph}, "value")
    for kind, first in (("question", 15), ("answer", 0)):
        file = mv.save(mv.draw(graph), tmp_path / f"{kind}.tex", show=kind)
        subprocess.run(["pdflatex", "-halt-on-error", file], cwd=tmp_path, check=True, input="")
        text = PdfReader(file.with_suffix(".pdf")).pages[0].extract_text()
        assert sorted(map(int, re.findall(r"\((\d+), *1\)", text))) == list(range(first, 31))


@pytest.mark.slow
def test_in_jupyterlab_it_has_the_dry_runs_keys(page, server):
    code = """import minimax_viz as mv
def steps(tree):
    for node in tree:
        tree.graph.update(current=node, sentence=f"At <i>{node}</i>.")
        yield tree
mv.draw(steps(mv.score_tree([3, 5, 2, 9])))"""
    server.open(page, server.write(code))
    root = show(page, 0)
    press(page, "ArrowRight")
    says(root, "At <i>B</i>.")
    press(page, "o")
    at_step(root, 4)
    present(root)
    press(page, "End")
    says(root, "At <i>C1</i>.")
