"""Trees and boards as people type, paste and save them."""

import ast
import io
from math import inf
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import minimax_viz as mv
from minimax_viz.cli import main

from ...oracle import EIGHT, TYPED, by_path, nested

FOUR = [[3, 5], [2, 9]]
REFUSALS = (Path(__file__).parents[2] / "cases/refusals.txt").read_text(encoding="utf-8")


MIN_FIRST = ["MIN first", "Root: MIN", "MIN goes first", "Min player plays first", "MIN to move"]
MIN_FIRST += ["Minimizer starts", "MIN at the root", "MIN's turn", "First player: MIN"]


def numbers(tree):
    return [numbers(child) for child in tree] if isinstance(tree, list) else float(tree)


@pytest.mark.parametrize("case", TYPED["trees"], ids=lambda case: ascii(case["input"]))
def test_sample_trees(case):
    if "tree" in case:
        assert nested(mv.score_tree(case["input"])) == numbers(case["tree"])
    else:
        with pytest.raises(mv.InputError) as error:
            mv.score_tree(case["input"])
        assert case["error_has"].lower() in str(error.value).lower()


@pytest.mark.parametrize("case", TYPED["boards"], ids=lambda case: ascii(case["input"]))
def test_sample_boards(case):
    if "board" in case:
        game = mv.TicTacToe(case["input"])
        assert (game.board, game.to_move) == (case["board"], case["to_move"])
    else:
        with pytest.raises(mv.InputError) as error:
            mv.TicTacToe(case["input"])
        assert case["error_has"].lower() in str(error.value).lower()


@pytest.mark.parametrize(
    "typed",
    [
        "int[] scores = new int[]{3, 5, 2, 9};",
        "int scores[4] = {3, 5, 2, 9}; // leaves",
        "int scores[2][2] = {{3, 5}, {2, 9}};",
        "std::vector<int> v{3, 5, 2, 9};",
        "vector<int> v({3, 5, 2, 9});",
        "List<Integer> s = Arrays.asList(3, 5, 2, 9);",
        "List<Integer> s = new ArrayList<>(List.of(3, 5, 2, 9));",
        "const s = [3, 5, 2, 9];",
        "let s = vec![3, 5, 2, 9];",
        "s <- c(3, 5, 2, 9)",
        "scores: list[int] = [3, 5, 2, 9]",
        "np.array([3, 5, 2, 9], dtype=np.int64)",
        "array([[3, 5],\n       [2, 9]])",
        "[[3 5]\n [2 9]]",
        "[3. 5. 2. 9.]",
        "[np.int64(3), np.int64(5), np.int64(2), np.int64(9)]",
        "minimax([3, 5, 2, 9])",
        "print(minimax([3, 5, 2, 9]))",
        "minimax(0, True, [3, 5, 2, 9])",
        "best = minimax(0, 0, true, [[3, 5], [2, 9]]);",
        "Leaf;Score\na;3,0\nb;5,0\nc;2,0\nd;9,0",
        "Scores,,,\n3,5,2,9",
        "$3 $5 $2 $9",
        "float s[] = {3.0f, 5.0f, 2.0f, 9.0f};",
        ">>> [3, 5, 2, 9]",
        "In [12]: t = [[3, 5],\n    ...:      [2, 9]]",
        "```python\n[3, 5, 2, 9]\n```",
        "`3 5 2 9`",
        '"3, 5, 2, 9"',
        "['3', '5', '2', '9']",
        '"3","5","2","9"',
        "“3 5 2 9”",
        "3 /* a, 1 */ 5 2 9",
        "# 4 leaves\n3 5 2 9",
        "Scores: 3 5 2 9",
        "The leaves are 3, 5, 2, and 9.",
        "Q1. 3 5 2 9",
        "Data: 3,\n5,\n2,\n9",
        "(a) 3 5 2 9",
        "s := []int{3, 5, 2, 9}",
        r"$\{3, 5, 2, 9\}$",
        "Leaves: [3, 5, 2, 9]",
        "Input : scores = {3, 5, 2, 9}",
        "scores,3,5,2,9",
        "3 | 5 | 2 | 9",
        "3\u00a05\u00a02\u00a09",
        "| a | b | c | d |\n|---|---|---|---|\n| 3 | 5 | 2 | 9 |",
        "3，5，2，9",
        "3\r5\r2\r9",
        "3, 5,\n2, 9",
        "3 5\n2 9",
        "a,b,c,d\n3,5,2,9",
        "sep=;\n3;5;2;9",
        ",3\n,5\n,2\n,9",
        "Quiz 3,,\n,,\n3,,\n5,,\n,,\n2,,\n9,,\n",
        "Week 2 (2026-01-09)\nScore\n3\n5\n2\n9",
        "Quiz 3\n3\n5\n2\n9",
        "Exercise 5.2: alpha-beta\n3 5 2 9",
        "[3,5] [2,9]",
        "[3,5],[2,9]",
        "max(min(3, 5), min(2, 9))",
        "{'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}",
        "{A: {B: [3, 5], C: [2, 9]}}",
        "3,0;5,0;2;9",
        "Leaf,Score\n1,3\n2,5\n3,2\n4,9",
        'Quiz;\nValue;Note\n3,0;"a; b"\n5;\n;\n2;x\n9;y\n',
        "３．０ 5 2 9",
        "B: 3 5\nC: 2, 9",
        "1. 3\n2. 5\n3. 2\n4. 9",
        "• 3\n• 5\n• 2\n• 9",
        "[1] 3 5\n[3] 2 9",
        "std::array<int, 4> a{{3,5,2,9}};",
        "Binary tree, depth 2\n3 5 2 9",
        "Aufgabe 2\n\n3\n5\n2\n9",
        "3,5,\n2,9,",
        "A:\t\n3\t5\n2\t9",
        "Depth: 2\n3 5 2 9",
        "Min-max quiz\n3 5 2 9",
        "Score\n  3\n  5\n  2\n  9",
        "Points\n   3\n 5.0\n   2\n   9",
        "\t3\t5\t2\t9",
        "3,,5\n2,,9",
        ",Score\n0,3\n1,5\n2,2\n3,9",
        "| Leaf | Score |\n|---|---|\n| a | 3 |\n| b | 5 |\n| c | 2 |\n| d | 9 |",
        "Leaves (left to right): 3, 5, 2, 9",
        (3, 5, 2, 9),
        np.array([3, 5, 2, 9]),
        np.array(FOUR),
        iter([3, 5, 2, 9]),
        ["3", "5", "2", "9"],
        [(3, 5), np.array([2.0, 9.0])],
        {"B": [3, 5], "C": [2, 9]},
        {"A": ["B", "C"], "B": ["d", "e"], "C": [2, 9], "d": 3, "e": 5},
    ],
    ids=ascii,
)
def test_spellings_of_one_tree(typed):
    assert nested(mv.score_tree(typed)) == FOUR


@pytest.mark.parametrize(
    ("typed", "tree"),
    [
        ("1,5\n2,5\n-3\n4", [[1.5, 2.5], [-3, 4]]),
        ('"1,5","2,5",-3,4', [[1.5, 2.5], [-3, 4]]),
        ("1,5\t2,5\t-3\t4", [[1.5, 2.5], [-3, 4]]),
        ("0,05; 1,25", [0.05, 1.25]),
        ("1,100,2,200", [[1, 100], [2, 200]]),
        ("[float('inf'), -float('inf'), -math.inf, Integer.MAX_VALUE]", [[inf, -inf], [-inf, inf]]),
        ("B: 5,9\nC: 3", [[5, 9], 3]),
        ("3,5,-2,9", [[3, 5], [-2, 9]]),
        ("1e-2 -1E+2", [0.01, -100]),
        ("3 12 8 | 2 4 6 | 14 5 2", [[3, 12, 8], [2, 4, 6], [14, 5, 2]]),
        (range(4), [[0, 1], [2, 3]]),
        ("max(1, 2, 3, 4)", [1, 2, 3, 4]),
    ],
    ids=ascii,
)
def test_other_numbers(typed, tree):
    assert nested(mv.score_tree(typed)) == tree


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3, 5, x, 9\n1, 2, 3, 4", "Line 1, column 7: 'x'"),
        ("x\n3\n5\n2\n9", "'x'"),
        ("3x\n3\n5\n2\n9", "'3x'"),
        ("l0\n3\n5\n2\n9", "'l0'"),
        ("nan\n3\n5\n2\n9", "'nan'"),
        ("three 5 2 9\n1 2 3 4", "'three'"),
        ("abc, 5\n2, 9", "'abc'"),
        ("3 5 2 9 oops\n1 2", "oops"),
        ("3\n5\n#N/A\n2\n9", "#N/A"),
        ("3,5\n2,9", "comma"),
        ("1,000; 2,000", "thousands"),
        ("1,500; 2,500", "thousands"),
        ("[3,5;2,9]", "comma"),
        ("1,5, 2,5", "comma"),
        (",5,2,9", "empty"),
        ("3,5,2,,", "empty"),
        ("3\t5\t\t9", "empty"),
        ("3 - 5 2", "sign"),
        ("3-5 2", "'3-5'"),
        ("1 3\n2 5\n3 2\n4 9", "row numbers"),
        ("[3, 5)", "] is due"),
        ("3 5]", "closes nothing"),
        ("range(8)", "not run"),
        ("sorted([3, 5])", "not run"),
        ("[1, abs(-2)]", "not run"),
        ("score_tree([3, 5], first='min')", "'='"),
        ("{'a': 1, 'a': 2}", "same name"),
        ("1e999 2", "1e999"),
        ("1 2 3 ... 8", r"'\.\.\.'"),
        ("3, (5), 2, 9", "negative"),
        ("minimax(2, True, [3, 5])", "list without the rest"),
        ("minimax(0, True, [3, 5], 1)", "list without the rest"),
        ("MIN first\nminimax(0, True, [3, 5])", "list without the rest"),
        ("Node;Leaves\nB;3 5\nC;2 9", "'3 5' is not a number"),
        ("Leaf,Score\na,lost\nbb,3\ncc,5", "'lost'"),
        ("3\t5\n2\t", "cell 2 is empty"),
        ("int n = 4;\nint s[] = {3, 5, 2, 9};", "no other settings"),
        ("int s[8] = {3, 5, 2, 9};", "said to be 8, but is 4"),
        ("Binary tree\n3 5 2", "a binary tree needs 2 or 4"),
        ("Depth 3\n3 5 2 9", "said to be 3, but is 2"),
        ("depth: 2\n3 5 2", "said to be 2, but is 1"),
        ("MIN first\nmax[3, 5]", "said to be min, but is max"),
        ("Expectimax\n3 5 2 9", "said to be expectimax"),
        ("Year: 2026\n3\n5\n2", "may hold a score"),
        ("Quiz 3: 2026\n3\n5\n2", "title, or a score"),
        ("Points\n  3\n  5\n  2\n  9", "a title, or a node"),
        ("[[3, 5], [2, 9]] 7", "outside the list"),
        ("2\n[3, 5, 2, 9]", "outside the list"),
        ("1. 3\n2. 5\n4. 2\n5. 9", "a label"),
        ("a,b,c,d\n3,5,2,", "empty"),
        ("3,5,\n2,9,1\n4,4,4", "cell 3 is empty"),
        ("Score,Player\n3,MIN\n5,MIN", "'Player' would be left out"),
        ("Score,Weight\n3,7\n5,2", "'Weight' would be left out"),
        ('"1,5","1.200",3,4', "'1.200'.*thousands"),
        ("Leaf;Score\na;1,5\nb;1.200", "Line 3, column 3: '1.200'"),
        ("1.200,5;3", "thousands"),
        ('5.5\n"1,200"', "'1,200' may have a mark for thousands"),
        ("Score 3\n5\n2\n9", "empty line below"),
        ("1,5; 2.5", "'2.5' has a point"),
        ("3\n(5)\n2\n9", "negative"),
        ("int(3.7) 2", "not a number"),
        ("[[3, 5], [l0, 9]]", "Column 11: 'l0'"),
        ("[y, 5, 2, 9]", "'y'"),
        ([[3, 5], ["y", 9]], "'y'"),
        (["Score", 3, 5, 2, 9], "'Score'"),
        ("3, 5, 10//2, 9", "10//2"),
        ("1. 3 5 2", "a label"),
        ("3 5 2 9 | 1 2 0 4", "each group"),
        ("Probability,Payoff\n0.9,2\n0.1,30", "Probability"),
        ("8\n3 5 2 9 12 5 23 23", "a count"),
        ("0,1,2,3\n3,5,2,9", "column numbers"),
        ("1 000; 2 000", "one score or two"),
        ("1\u202f250\n750\n-500", "one score or two"),
        ("B: 3 5 C: 2 9", "only some"),
        ("p=3, q=5", r"Name its leaves as in \[\[D: 3, E: 5\], \[F: 2, G: 9\]\]"),
        ({"value": 0, "children": [1, 2], "alpha": 3}, "field 'alpha'"),
        ({0: [1, 2], 1: 3, 2: 5}, "node numbers, or scores"),
        ("XO./.X./..O", "TicTacToe"),
        ("scores.csv", "read_tree"),
        ("s = [1, 2]\nis_max = False", "is_max|'='"),
        ("about 3\n5\n2\n9", "'about'"),
        ("{A: [B], 1, B: 2}", "'B'"),
        ("Leaf,Score\n1,3\n2,\n3,2", "Line 3.* an empty"),
        ("Week 1\n1 2 3 4 5", "as the title"),
        (list(range(7)), "7 scores.*4 or 8.*3 or 9"),
        ({3, 5}, "set"),
        ([1, None], "None"),
        ([True, False], "True"),
        ([1, float("nan")], "nan"),
        ([[1], [float("nan")]], "nan"),
        ([], "empty"),
        (None, "None"),
        ([10**400, 1], "too large"),
        ({0.5: 1, 0.4: 2}, "probabilities"),
    ],
    ids=ascii,
)
def test_what_is_wrong_or_ambiguous_is_named(typed, cause):
    with pytest.raises(mv.InputError, match=cause):
        mv.score_tree(typed)


NUMBERS = {
    inf: "inf +inf Infinity ∞ \\infty math.inf np.inf float('inf') float(\"Infinity\") INT_MAX "
    "Integer.MAX_VALUE int.MaxValue Double.MAX_VALUE Double.POSITIVE_INFINITY -INT_MIN",
    -inf: "-inf −∞ -math.inf float('-inf') -float('inf') INT_MIN -INT_MAX Integer.MIN_VALUE "
    "int.MinValue Long.MIN_VALUE Double.NEGATIVE_INFINITY Number.NEGATIVE_INFINITY",
    -3: "-3 −3 –3 —3 ‐3 ‑3 ‒3 ﹣3 －3 -3. -3.0 -3f -3d -3L -3e0 -6/2 -300% np.int64(-3) -int(3)",
    3: "3 +3 ＋3 ３ 03 $3 `3` '3' \"3\" “3” ‘3’ .3e1 30E-1 3．0 float(3) numpy.float64(3.0)",
    0.333: ".333 33.3% 333/1000 3.33e-1",
}


@pytest.mark.parametrize(
    ("typed", "number"), [(typed, n) for n, texts in NUMBERS.items() for typed in texts.split()]
)
def test_spellings_of_a_number(typed, number):
    assert nested(mv.score_tree(f"[{typed}, 1]")) == [number, 1]


@pytest.mark.parametrize("typed", ["Double.MIN_VALUE", "1/0", "3ff", "--3", "0x10", "int(2.5)"])
def test_what_only_looks_like_a_number_is_refused(typed):
    """Java's Double.MIN_VALUE is the least number above 0."""
    with pytest.raises(mv.InputError, match="not a number"):
        mv.score_tree(f"[1, {typed}]")


CALLS = """list listOf tuple seq c of List.of vector vec! array arrayOf np.asarray pd.Series
    torch.tensor print mv.score_tree mv.dry_run mv.search Tree scores leaves values minimax
    alphabeta alpha_beta ArrayList<Integer>"""
NO_LABELS = "Probability Parent Child Player Depth Level Branch Group MIN MAX Chance"
TOTALS = "Total Sum Mean Average"


@pytest.mark.parametrize("call", CALLS.split())
def test_calls_that_only_hold_a_list(call):
    assert nested(mv.score_tree(f"{call}([3, 5, 2, 9])")) == FOUR


@pytest.mark.parametrize(
    "head", ["Score", "Value", "Utility", "Payoff", "Utilities", "leaf_score", "Terminal values"]
)
def test_headings_of_the_scores(head):
    assert nested(mv.score_tree(f"Leaf,{head}\na,3\nb,5")) == [3, 5]


@pytest.mark.parametrize("word", NO_LABELS.split() + TOTALS.split())
def test_words_in_a_table_that_are_more_than_labels(word):
    with pytest.raises(mv.InputError, match=r"left out|not a leaf"):
        mv.score_tree(f"Leaf,Score\na,3\n{word},5")


@pytest.mark.parametrize("entry", REFUSALS.strip().split("\n\n")[1:], ids=lambda e: ascii(e[:40]))
def test_each_refusal_in_full(entry):
    call, message = entry.split("\n")
    function, source = call.split(" ", 1)
    with pytest.raises(mv.InputError) as error:
        getattr(mv, function)(ast.literal_eval(source))
    assert str(error.value) == message


def graph_with(player="max", **edge):
    graph = nx.DiGraph([("A", "b", edge), ("A", "c", edge)])
    nx.set_node_attributes(graph, {"A": {"player": player}, "b": {"score": 1}, "c": {"score": 2}})
    return graph


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (nx.Graph([(1, 2)]), {}, "Give a networkx.DiGraph, with one edge from each parent to each"),
        (nx.DiGraph(), {}, "The graph is empty. Add nodes, and give each leaf a score."),
        (nx.DiGraph([(1, 2)]), {}, "The leaf 2 has no score. Set graph.nodes[2]['score']."),
        (graph_with(p=0.5), {}, "Node 'A' has probabilities, so set its player to 'chance'."),
        (graph_with("you"), {}, "The player of node 'A' must be 'max' or 'min' or 'chance', not"),
        ("max[1]", {"first": "min"}, "first='min', but the tree says max at its root. Drop one"),
        ([1, 2], {"levels": []}, "levels must be a cycle such as ('max', 'chance'), not []."),
        ([1, 2], {"first": "min", "levels": "max"}, "first='min', but levels begins with 'max'."),
    ],
)
def test_refusals_of_graphs_and_options(source, options, message):
    with pytest.raises(mv.InputError) as error:
        mv.score_tree(source, **options)
    assert str(error.value).startswith(message)


def test_shape_options():
    assert nested(mv.score_tree(range(4), branching=4)) == [0, 1, 2, 3]
    assert mv.search(mv.score_tree(FOUR, first="min")).value == 5  # MAX first gets 3
    assert [n["player"] for n in by_path(mv.score_tree("1 2", first="MIN")).values()] == [
        "min",
        "max",
        "max",
    ]
    with pytest.raises(mv.InputError, match=r"8 scores.*4 or 16"):
        mv.score_tree(EIGHT, branching=4)


@pytest.mark.parametrize(
    "typed",
    [
        "MIN: 3 5 2 9",
        "Quiz 1, MIN moves first\n3 5 2 9",
        *(f"{words}\n3 5 2 9" for words in MIN_FIRST),
        "The root is a MIN node\n3 5 2 9",
        "MIN to play\nB: 3 5\nC: 2 9",
        "minimax(0, False, [3, 5, 2, 9])",
        "A minimizes\n  B: 3 5\n  C: 2 9",
        {"MIN": FOUR},
        ["min", *FOUR],
    ],
)
def test_a_label_can_say_that_min_is_first(typed):
    assert mv.search(typed).value == 5


def test_shape_options_apply_to_a_graph_and_in_a_dry_run():
    assert mv.search(mv.score_tree(mv.score_tree(FOUR), first="min")).value == 5
    assert mv.search(mv.score_tree(mv.score_tree(FOUR), levels=("max", "chance"))).value == 5.5
    widget = mv.dry_run(FOUR, first="min")
    assert widget.run.value == 5
    widget.close()


def test_spellings_of_chance():
    graph = mv.score_tree([2, 30], levels=["chance"])
    for edge, weight in zip(graph.edges.values(), (9, 1), strict=True):
        del edge["probability"]
        edge["weight"] = weight
    pairs = [(0.9, 2), (0.1, 30)]
    for source in (
        graph,
        mv.chance(pairs),
        f"mv.chance{tuple(pairs)}",
        f"chance({pairs})",
        "chance(90%: 2, 10%: 30)",
    ):
        assert mv.search(source).value == 4.8


TITLES = [
    "Max's second try",
    "Problem 4 (25 points)",
    "Q3 [5 marks] Games",
    "Exercise 2(b)",
    "(c) Game trees",
    "1. Adversarial search",
    "Week 3 (Jan 5, 2026)",
    "5.2 Optimal decisions",
    "Aufgabe 2",
    "A 15 min quiz on max/min trees",
    "Last chance",
    "Binary search comes next",
    "Height and depth of children",
    "The opponent moves first",
]


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("body", ["\n3 5 2 9", "\n3\n5\n2\n9", "\n\n[[3, 5], [2, 9]]"])
def test_a_title_is_passed_over(title, body):
    graph = mv.score_tree(title + body)
    assert (nested(graph), graph.graph["title"], mv.search(graph).value) == (FOUR, title, 3)


@pytest.mark.parametrize(
    "typed",
    ["Name: Max\nMarks: 10\n3 5 2 9", "Max's turn: 3 5 2 9", "Problem 4 (25 points): 3 5 2 9"],
)
def test_a_title_with_a_colon(typed):
    assert nested(mv.score_tree(typed)) == FOUR


@pytest.mark.parametrize(
    "title", ["MAX first, then MIN", "Min opens", "Quiz 3 MIN begins", "You are the minimiser"]
)
def test_a_title_that_names_min_in_another_way_is_refused(title):
    with pytest.raises(mv.InputError, match=r"may say who moves.*put # before it"):
        mv.score_tree(f"{title}\n3 5 2 9")
    assert mv.search(f"# {title}\n3 5 2 9").value == 3
    assert mv.search("MIN first\n3 5 2 9").value == 5


def test_a_title_is_shown():
    run = mv.search("Quiz 3 leaves\n\n3, 5, 2, 9")
    assert "Quiz 3 leaves" in [text.get_text() for text in mv.figure(run).texts]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", ["3,5,2,9\n", "Quiz;;;\n;;;\n3;5;2;9\n", '"Score"\n3\n5\n\n2\n9'])
def test_files(tmp_path, text, mark, end):
    (tmp_path / "t.csv").write_bytes((mark + text.replace("\n", end)).encode())
    assert nested(mv.read_tree(tmp_path / "t.csv")) == FOUR


def test_standard_input_is_read_as_a_file_is(monkeypatch, capsys):
    saved = io.BytesIO("\ufeff3\r\n5\r\n−2\r\n9\r\n".encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(saved, encoding="cp1252"))
    assert main(["show", "-"]) == 0
    assert capsys.readouterr().out.endswith("The optimal value is 3.\n")


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "wide.txt").write_text("3 5 2 9", encoding="utf-16")
    for name, cause in (("wide.txt", "UTF-8"), ("absent.txt", "Cannot read"), ("", "Cannot read")):
        with pytest.raises(mv.InputError, match=cause):
            mv.read_tree(tmp_path / name)


@pytest.mark.parametrize(
    "typed",
    [
        "XO.|.X.|..O",
        "XO.,.X.,..O",
        "X O .\r\n. X .\r\n. . O\r\n",
        "\nXO.\n.X.\n..O\n",
        "    X O -\n    - X -\n    - - O",
        "XO \n X \n  O",
        "X\tO\t\n\tX\t\n\t\tO",
        "X,O,\n,X,\n,,O",
        "X|O| \n-----\n |X| \n-----\n | |O",
        " X | O |\n---+---+---\n   | X |\n---+---+---\n   |   | O",
        "┌───┬───┬───┐\n│ X │ O │   │\n├───┼───┼───┤\n"
        "│   │ X │   │\n├───┼───┼───┤\n│   │   │ O │\n└───┴───┴───┘",
        "_X_|_O_|___\n___|_X_|___\n   |   | O",
        "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
        "XO0 0X0 00O",
        "XO++X+++O",
        "| X || O ||   |\n|   || X ||   |\n|   ||   || O |",
        "120010002",
        "board = [['X','O',' '],[' ','X',' '],[' ',' ','O']]",
        "[['X', 'O', None], [None, 'X', None], [None, None, 'O']]",
        "char board[3][3] = {{'x','o','_'},{'_','x','_'},{'_','_','o'}};",
        "[[1, -1, 0], [0, 1, 0], [0, 0, -1]]",
        '"XO./.X./..O"',
        '["XO.", ".X.", "..O"]',
        "[X, O, _, _, X, _, _, _, O]",
        "X,O,,,X,,,,O",
        np.array([[1, -1, 0], [0, 1, 0], [0, 0, -1]], float),
        tuple("XO  X   O"),
    ],
    ids=ascii,
)
def test_spellings_of_one_board(typed):
    assert mv.TicTacToe(typed).board == "XO..X...O"


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("X--\n---\n--O", "X.......O"),
        ("---/-X-/---", "....X...."),
        (" " * 9, "." * 9),
        ("123456789", "." * 9),
        ("X00000000", "X........"),
        ("X0XX0X0X0", "XOXXOXOXO"),
        ("   |   |\n---+---+---\n   | X |\n---+---+---\n   |   |", "....X...."),
        ("| X | - | - |\n| - | - | - |\n| - | - | O |", "X.......O"),
        ("X  \n   \n  O", "X.......O"),
        ("___\n_X_\n___\n", "....X...."),
        ("1........", "X........"),
        ("012345678", "." * 9),
        *((f"{x}{o}.......", "XO.......") for x, o in zip("×✕✖✗✘❌х", "○◯⭕оοoO", strict=True)),
        *((["X", *[empty] * 8], "X........") for empty in "._-+~#*?·•□⬜–—−be "),
        *((["X", *[word] * 8], "X........") for word in ["None", "null", "nil", "empty", "blank"]),
    ],
    ids=ascii,
)
def test_empty_rows_and_digits(typed, board):
    assert mv.TicTacToe(typed).board == board


@pytest.mark.parametrize(
    ("typed", "to_move", "cause"),
    [
        ("XO../X./..O", None, "row 1 has 4"),
        ("XO..X...O # O to move", None, "to_move='O'"),
        ("[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]\nturn: O", None, "'turn' is outside"),
        ("XO0/.X./...", None, "Cell 3 is 0"),
        ("XXX/OO./OO.", None, "moved since"),
        ("X........", "X", "cannot be X's turn"),
        ("XXX/OO./O..", "X", "moved last"),
        (".........", "Z", "'X' or 'O'"),
        (5, None, "text or a list"),
    ],
)
def test_boards_that_cannot_be(typed, to_move, cause):
    with pytest.raises(mv.InputError, match=cause):
        mv.TicTacToe(typed, to_move=to_move)
