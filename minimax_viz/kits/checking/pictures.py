"""The trees that a report and a replay draw."""

from ...core.attributes import DONE, Attributes, label
from ...core.games.scores import count
from ...core.graphs.in_view import TreeInView
from ...core.picture.layout import Layout
from ...core.picture.metrics import measure
from ...core.picture.panels import legend
from ...core.picture.scene import Group, Scene, paragraph
from ...core.picture.trees import draw_tree
from ...core.search.nodes import Node
from ...core.words.names import side_of
from .answers import quoted
from .boards import move_at
from .calling import moves_named
from .recording import Recording

WIDTH, HEIGHT = 700, 330
MOST_MOVES = 60


def failure_scene(failure: Recording) -> Scene:
    """The input with its true values, from its root down to a mark where the function erred."""
    root, trace, finding = failure.run.root, failure.trace, failure.finding
    marked, key = list(failure.wasted), in_vain(failure)
    if not marked and trace.options.is_game:
        marked = [(move,) for move in moves_named(trace.outcome, root.moves, trace.options)]
        key = "marked: your answer"
    elif not marked and finding and finding.node:
        marked, key = [finding.node.path], "marked: the call that is quoted"

    def marks(node: Node) -> Attributes:
        halo = "cut tint" if node.path in marked else ""
        return Attributes(status=DONE, value=label(node.result), halo=halo)

    tree = TreeInView(root)
    outline = tree.outline(WIDTH)
    layout = Layout(outline, measure(outline, WIDTH, HEIGHT), WIDTH, HEIGHT)
    focus = root.descend(marked[0][: layout.rows - 1]) if marked else root
    graph = tree.graph(layout.reach, marks, root, focus)
    placed = layout.opened(graph, focus.path, root.path)
    keys = [key] if any(place.key in marked for place in placed) else []
    keys += ["(n) nodes folded"] if any(place.folded for place in placed) else []
    height = max(place.y for place in placed) + layout.metrics.band / 2 + 28
    groups = [*draw_tree(graph, layout, placed), legend("The true values", keys, WIDTH, height - 8)]
    if root.in_game:
        lines = paragraph(worth_of_moves(failure), WIDTH - 6, 13)
        groups.append(Group(3, height + 2, lines))
        height += lines[-1].y + 14
    return Scene(WIDTH, height, groups)


def worth_of_moves(failure: Recording) -> str:
    """Each move as the function is to give it, the best first. The tree may lack room for some."""
    root, options = failure.run.root, failure.trace.options
    best_first = sorted(root.children(), key=lambda child: -child.score)
    worths = [
        f"{label(child.result)} for move {quoted(move_at(child.path[0], options))}"
        for child in best_first[:MOST_MOVES]
    ]
    more = f"; and {count(rest, 'more move')}" if (rest := len(best_first) - len(worths)) else ""
    return f"What each move is worth to {side_of(root)}: {'; '.join(worths)}{more}."


def in_vain(recording: Recording) -> str:
    """The legend of the mark on what alpha-beta skips."""
    what = "a move played" if recording.trace.options.is_game else "a leaf read"
    return f"marked: {what} in vain"
