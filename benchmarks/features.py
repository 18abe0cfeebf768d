"""Every other feature through each interface, on a small and a large input, cold."""

from .cold import head, medians, ms, row

SETUP = """
import dataclasses, networkx, random, subprocess, sys, minimax_viz as mv
def scores(n): return random.Random(n).choices(range(-99, 100), k=n)
def command(*words):
    subprocess.check_output([sys.executable, "-m", "minimax_viz", *map(str, words)])
def minimax(node, is_max=True):
    if not isinstance(node, list): return node
    return (max if is_max else min)(minimax(child, not is_max) for child in node)
def outline(height, depth=0):
    if depth == height: return "  " * depth + str(random.randint(-99, 99))
    return "\\n".join(["  " * depth + "node", *(outline(height, depth + 1) for _ in "abc")])
@dataclasses.dataclass(frozen=True)
class Race:
    left: int
    to_move: int = 1
    def moves(self): return [n for n in (1, 2, 3) if n <= self.left]
    def play(self, n): return Race(self.left - n, -self.to_move)
    def score(self, player): return -1 if player == self.to_move else 1
def submissions(count):
    for n in range(count): open(f"{{n}}.py", "w").write("def minimax(tree): return 0")
    return [f"{{n}}.py" for n in range(count)]
def walk(tree):
    for node in networkx.dfs_postorder_nodes(tree):
        tree.nodes[node]["value"], tree.graph["current"] = 1, node
        yield tree
def frames(widget): return widget.view.frames.batch(range(200, 300))
[getattr(mv, name) for name in mv.__all__]
import minimax_viz.kits.export.mpl, minimax_viz.kits.export.gif  # with their libraries
x = {}
"""
WIDE, CHAIN = "mv.score_tree(scores(1000), branching=1000)", "'[' * 200 + '1' + ']' * 200"
TREES = {"6,561 leaves": "scores(6561)", "65,536 leaves": "scores(65536)"}
ODD = {"1,000 children": WIDE, "a chain of 200": CHAIN}
RUNS = {"8 leaves": "mv.search(scores(8))", "empty board": "mv.search(mv.TicTacToe())"}
SHORT = {"8 leaves": "mv.search(scores(8))", "27 leaves": "mv.search(scores(27))"}
FEATURES = {
    "mv.score_tree(x)": TREES,
    "mv.search(x).steps[0].sentence": TREES,
    "mv.search(text)": {name: f"text = str({source})" for name, source in TREES.items()},
    "mv.search(x, 'alphabeta', depth=d)": {
        f"Connect Four, depth {d}": f"mv.ConnectFour('43'); d = {d}" for d in (4, 7)
    },
    "mv.dry_run(x)": TREES,
    "mv.dry_run(x).step = 300": ODD,
    "frames(x)": {f"100 steps of {k}": f"mv.dry_run({v})" for k, v in TREES.items()},
    "x.editor.field.value = '1 ' * n": {
        f"{n:,} scores": f"mv.dry_run([1, 2]); n = {n}" for n in (8, 6561)
    },
    "x.graph()": {k: f"mv.search({v})" for k, v in TREES.items()},
    "mv.draw(x)": {f"{n:,} leaves": f"mv.score_tree(scores({n}))" for n in (8, 6561)},
    "mv.draw(walk(x))": {f"{2 * n - 1:,} steps": f"mv.score_tree(scores({n}))" for n in (8, 512)},
    "frames(drawing)": {
        f"100 steps of {n} leaves": f"drawing = mv.draw(walk(mv.score_tree(scores({n}))))"
        for n in (256, 729)
    },
    "mv.compare(x)": {"81 leaves": "scores(81)", "empty board": "mv.TicTacToe()"},
    "x.move(x.game.moves()[2])": {
        "play, tic-tac-toe": "mv.play()",
        "play, Connect Four": "mv.play(mv.ConnectFour())",
    },
    "mv.what_if(x, 'alphabeta', leaf=(1, 0, 0) + more)": {
        "27 leaves": "scores(27); more = ()",
        "6,561 leaves": "scores(6561); more = (0,) * 5",
    },
    "mv.search(x, 'alphabeta', levels='max chance min', bounds=(-99, 99))": TREES,
    "mv.search(x, 'alphabeta', order='right-to-left')": TREES,
    "mv.search(x).value": {
        "an outline of 6,561 leaves": "outline(8)",
        "an outline of 59,049": "outline(10)",
    },
    "mv.search(Race(x), 'alphabeta')": {"your own game, to 10": "10", "to 25": "25"},
    "mv.save(x, 'a.svg', show='answer')": {
        f"{n} leaves": f"mv.search(scores({n}), 'alphabeta')" for n in (8, 81)
    },
    "mv.practice(x, 'alphabeta')": {"8 leaves": "scores(8)", "243 leaves": "scores(243)"},
    "mv.exercises(30, seed=1, depth=x, min_cuts=2)": {"depth 3": "3", "depth 8": "8"},
    "assert mv.check(x)": {"a right tree function": "minimax"},
    "assert mv.check(lambda g: mv.best_move(g, depth=3), game=x, depth=3)": {
        "Nim, every position": "mv.Nim(1, 2, 3)",
        "Connect Four, a sample": "mv.ConnectFour()",
    },
    "mv.check(lambda g: g.moves()[0], game=x, depth=3, prunes=True).calls": {
        "a wrong player of Nim": "mv.Nim(1, 2, 3)",
        "of Connect Four": "mv.ConnectFour()",
    },
    "mv.replay(minimax, x)": {f"{n:,} leaves": f"scores({n})" for n in (8, 4096)},
    "mv.figure(x)": RUNS,
    **{f"mv.save(x, 'r.{kind}')": RUNS for kind in ("svg", "tex", "png")},
    **{f"mv.save(x, 'r.{kind}')": SHORT for kind in ("html", "pdf", "gif")},
    "mv.save(x, 'r.pdf', code=False)": SHORT,
    "mv.save(x, 'r.tex', steps='all', standalone=False)": SHORT,
    "mv.worksheet(x, 'q.pdf')": {
        "1 version": "mv.exercises(1, seed=1)",
        "30 versions": "mv.exercises(30, seed=1)",
    },
    "command('show', *x)": {"8 leaves": "scores(8)", "empty board": "['--board', '.' * 9]"},
    "command('check', *x, '--function', 'minimax')": {
        f"{n} files": f"submissions({n})" for n in (2, 30)
    },
    "command('quiz', '-n', x)": {"1 version": "1", "30 versions": "30"},
}


def main() -> None:
    head("Statement", "Small", "Time", "Large", "Time")
    row("`import minimax_viz`", "", ms(*medians(("", "import minimax_viz"), repeats=5)), "", "")
    for statement, inputs in FEATURES.items():
        times = medians(*((SETUP.format(x), statement) for x in inputs.values()), repeats=3)
        cells = [
            cell for name, time in zip(inputs, times, strict=True) for cell in (name, ms(time))
        ]
        row(f"`{statement}`", *cells, *[""] * (4 - len(cells)))
