"""A page of a worksheet, blank or with its answers."""

import math

from ...core.attributes import BLANK, PRUNED, Attributes, Graph, label
from ...core.errors import TooLarge
from ...core.games.protocol import CHANCE, is_built_in
from ...core.games.scores import count, show
from ...core.graphs.in_view import TreeInView
from ...core.picture.layout import Placed
from ...core.picture.scene import Group, Scene, Text, mapped, moved, paragraph, shortened
from ...core.picture.trees import draw_tree
from ...core.run import Run
from ...core.search.nodes import Node
from ...core.search.options import RIGHT_TO_LEFT
from ...core.words.names import max_side, role, side_of
from ...core.words.sentences import cutting
from ..cards.candidates import candidates
from ..export.papers import WINDOWS, given, window_of
from .blanks import AnswerBox, blank_layout, draw_boxes, fields_at
from .exercises import cuts_in

PAPERS = {"A4": (1122.52, 793.7), "Letter": (1056, 816)}  # landscape, at 96 pixels an inch
MARGIN, HEADER, FOOTER = 44, 60, 118  # the instructions come between the header and the tree


def rules(run: Run) -> list[str]:
    """The algorithm and each option, as a student needs them."""
    problem, game = run.problem, run.root.position
    order = "right to left" if problem.order == RIGHT_TO_LEFT else "left to right"
    said = [f"Algorithm: {'alpha-beta' if problem.prunes else 'minimax'}, {order}."]
    if problem.prunes:
        ties = "cut when α ≥ β, ties included" if problem.cut_on_equal else "cut only when α > β"
        said.append(f"Tie rule: {ties}.")
    if problem.bounds != (-math.inf, math.inf):
        said.append(f"Every score is {problem.range_of_scores}.")
        if problem.prunes:
            alpha, beta = map(show, problem.bounds)
            said.append(f"The root starts with α = {alpha} and β = {beta}.")
    if is_built_in(game) and game.rules():
        said.append(f"Rules: {', '.join(game.rules())}.")
    if problem.table:
        said.append("Use a transposition table.")
    if problem.limit != math.inf:
        heuristic = "the heuristic that you were given" if run.root.in_game else "its estimate (≈)"
        if is_built_in(game) and problem.options["evaluate"] is None:
            heuristic = game.heuristic()
        look = f"Look {count(int(problem.limit), 'move')} ahead from the top"
        said.append(f"{look}, and value an unfinished game by {heuristic}.")
    return [*said, "Among equal moves, the first searched is best."]


def task(run: Run, windows: str) -> list[str]:
    root, game = run.root, run.root.position
    if game is not None:
        said = [f"{side_of(root)} moves and is {role(root.player)}."] if side_of(root) else []
        said.append(f"Values are for {max_side(root)}.")
        said.append(game.scoring() if is_built_in(game) else f"Game: {type(game).__name__}.")
        said.append("Write each move's own value, and never just a bound.")
    elif run.problem.prunes:
        said = [
            f"Write each node's value in its box, with its α and β {WINDOWS[windows]}.",
            "Where a value falls outside the window, either that value (fail-soft) or the α or β",
            "that it passed (fail-hard) is accepted. Cross out each edge that is cut.",
        ]
    else:
        said = ["Write each node's value in its box."]
    return said if root.player == CHANCE else [*said, "Circle the best move."]


class Sheet:
    """One tree's page, at the largest zoom that shows all of it. `number` is for an error."""

    def __init__(self, run: Run, number: int, paper: str, windows: str) -> None:
        self.run, self.windows, self.size, root = run, windows, PAPERS[paper], run.root
        self.width, self.height = (side - 2 * MARGIN for side in self.size)
        self.instructions = paragraph(" ".join(rules(run) + task(run, windows)), self.width, 14)
        self.top = HEADER + 19 * len(self.instructions) + 8
        self.moves = candidates(root) if root.in_game else []
        room, self.tree = self.height - self.top - FOOTER, TreeInView(root)
        for zoom in (1.6, 1.4, 1.2, 1):
            self.zoom, self.layout = zoom, blank_layout(self.tree, self.width / zoom, room / zoom)
            _, placed = self.placed(is_key=False)
            if not any(p.stands_for or (p.folded and not root.in_game) for p in placed):
                return
        raise TooLarge(f"Tree {number} does not fit on a page with its boxes. Use up to 27 leaves.")

    def placed(self, is_key: bool) -> tuple[Graph, list[Placed]]:
        """The annotated tree, and its nodes that are on the page: of a game, only the moves."""
        root = self.run.root
        graph = self.tree.graph(self.layout.reach, lambda node: self.marks(node, is_key), root)
        return graph, [p for p in self.layout.place(graph) if len(p.key) < 2 or not root.in_game]

    def marks(self, node: Node, is_key: bool) -> Attributes:
        has_cuts, end = is_key and not node.in_game, self.run.root.end
        is_asked = node.in_game or bool(node.moves and node.depth_left > 0)
        return Attributes(
            status=PRUNED if has_cuts and node.status(end) == PRUNED else BLANK,
            value=None if is_asked else given(node),
            best=is_key and node.path == (self.run.best_move,),
            cut=has_cuts and node.is_cut(end),
            boxed=is_asked,
        )

    def boxes(self, place: Placed, is_key: bool) -> list[Group]:
        node, answers = self.run.root.descend(place.key), {}
        if node.in_game:  # each move's exact value, whatever the algorithm skipped
            node = next((c.node for c in self.moves if c.node.path == node.path), node)
        if is_key and node.call:
            alpha, beta = window_of(node, self.windows)
            answers = {"value": label(node.result), "alpha": show(alpha), "beta": show(beta)}
        boxes = [AnswerBox(field, answers.get(field, "")) for field in fields_at(node)]
        return list(draw_boxes(place, boxes, self.layout.metrics)) if place.node["boxed"] else []

    def working(self, room: float) -> tuple[Text, ...]:
        """The key's result, and the reasons for as many cuts as there is room for."""
        cuts = [] if self.run.root.in_game else map(cutting, cuts_in(self.run.root))
        texts, most = [self.run.steps[-1].sentence, *cuts], int(room / 17) + 1
        lines = [line for text in texts for line in paragraph(text, self.width, 12)]
        if len(lines) > most:
            lines[most - 1 :] = paragraph("The other cuts are marked above.", self.width, 12)
        return tuple(line._replace(y=17 * number) for number, line in enumerate(lines))

    def scene(self, heading: str, version: str, is_key: bool) -> Scene:
        bottom = self.top + self.layout.used_height * self.zoom + 20
        name = "Name: " + "_" * 32
        footer: tuple[Text, ...] = (Text(0, 20, "Value: ____________ Best move: ____________", 15),)
        if is_key:
            name, footer = "Answer key", self.working(self.height - bottom)
            if self.run.problem.prunes and not self.run.root.in_game:
                name += ", with fail-soft values"
        header = (
            Text(0, 8, shortened(heading, self.width - 330, 20, "bold"), 20, font="bold"),
            Text(self.width, 8, version, 15, anchor="end", font="bold"),
            Text(0, 38, name, 15),
        )
        graph, placed = self.placed(is_key)
        tree = draw_tree(graph, self.layout, placed, lambda place: self.boxes(place, is_key))
        groups = [Group(0, 0, header), Group(0, 52, self.instructions)]
        groups += moved([zoomed(group, self.zoom) for group in tree], 0, self.top)
        return Scene(*self.size, moved([*groups, Group(0, bottom, footer)], MARGIN, MARGIN))


def zoomed(group: Group, zoom: float) -> Group:
    return Group(group.x * zoom, group.y * zoom, tuple(mapped(s, zoom) for s in group.shapes))
