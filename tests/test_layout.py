"""A small core, with kits around it: who may import whom."""

import ast
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import networkx as nx

PACKAGE = Path(__file__).parents[1] / "minimax_viz"
FILES = {".".join(f.relative_to(PACKAGE).with_suffix("").parts): f for f in PACKAGE.rglob("*.py")}
CODE = {name: ast.parse(file.read_text(encoding="utf-8")) for name, file in FILES.items()}


def imports():
    """An edge from each module to each one of ours that it imports, at any time."""
    graph = nx.DiGraph()
    graph.add_nodes_from(CODE)
    for name, code in CODE.items():
        for node in ast.walk(code):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = ".".join(filter(None, [*name.split(".")[: -node.level], node.module]))
                named = [base, *(f"{base}.{alias.name}".lstrip(".") for alias in node.names)]
                found = [other for other in named if other in CODE]
                graph.add_edges_from((name, to) for to in found or [f"{base}.__init__".lstrip(".")])
            elif isinstance(node, ast.Import | ast.ImportFrom):
                assert "minimax_viz" not in ast.unparse(node), name
    return graph


def reached_from(folder):
    graph = imports()
    inside = [name for name in graph if name.startswith(folder)]
    assert len(inside) > 5
    return {other for name in inside for other in nx.descendants(graph, name)}


def python(program, folder=None):
    return subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True).split()


def test_the_core_imports_nothing_outside_it():
    assert {name.split(".")[0] for name in reached_from("core.")} == {"core"}


def test_the_picture_imports_no_search():
    searching = "core.search", "core.run", "core.graphs", "core.widget"
    assert not [name for name in reached_from("core.picture.") if name.startswith(searching)]


def test_no_imports_run_in_a_circle():
    assert list(nx.simple_cycles(imports())) == []


def test_no_two_kits_import_each_other():
    edges = ([name.split(".") for name in edge] for edge in imports().edges)
    kits = nx.DiGraph((a[1], b[1]) for a, b in edges if a[0] == b[0] == "kits" and a[1] != b[1])
    assert kits and list(nx.simple_cycles(kits)) == []


def test_a_search_imports_no_heavy_library():
    loaded = python("import sys, minimax_viz as mv; mv.search('1, 2'); print(*sys.modules)")
    assert not {"networkx", "matplotlib", "ipywidgets", "numpy"} & set(loaded)


def test_the_core_alone_steps_and_edits_the_eight_scores_and_a_board(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=shutil.ignore_patterns("kits"))
    program = """
import minimax_viz as mv

scores = mv.dry_run([1, 1, 2, -3, 5, 7, -2, -4], "alphabeta")
scores.buttons["next"].click()
scores.typed("n.1.1.0", "6")
print(scores.step, scores.run.value, scores.graph.nodes["B"]["status"])
scores.editor.field.value = "3 5 2 9"
print(scores.run.value, scores.text == "[[3, 5], [2, 9]]")
scores.editor.field.value = "three"
print("as lists" in scores.message, "mv-still" in scores.picture_output()["text/html"])
board = mv.dry_run(mv.TicTacToe("XOX/OOX/..."))
board.step = -1
board.editor.field.value = "XOX/OO./X.."
print(board.run.best_move, board.step == len(board.run.steps) - 1)
"""
    assert python(program, tmp_path) == ["1", "6", "open", "3", "True", "True", "True", "6", "True"]


def test_a_class_name_has_one_meaning():
    names = Counter(n.name for code in CODE.values() for n in code.body if type(n) is ast.ClassDef)
    assert [name for name, uses in names.items() if uses > 1] == []


def test_the_core_is_small():
    core = (file for name, file in FILES.items() if name.startswith("core."))
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in core) <= 6000
