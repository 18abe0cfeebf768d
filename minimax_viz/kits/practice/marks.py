"""The picture of an attempt: the tree with the learner's answers, and what can be clicked."""

from ...core.attributes import BLANK, PRUNED, Attributes, Value, label
from ...core.games.protocol import CHANCE
from ...core.graphs.in_view import TreeInView
from ...core.picture.layout import Placed
from ...core.picture.panels import legend
from ...core.picture.scene import Group, Scene
from ...core.picture.trees import draw_tree
from ...core.search.nodes import Node
from ...core.words.names import name_of
from .blanks import AnswerBox, blank_layout, draw_boxes, fields_at
from .grading import Attempt
from .questions import CUT, MOVE, VALUE, untouched


class AttemptPicture:
    """The `scene` of an attempt, with the paths of the nodes that are `in_view` and `folded`."""

    def __init__(
        self, root: Node, attempt: Attempt, opened: Node, size: tuple[float, float]
    ) -> None:
        self.root, self.attempt = root, attempt
        self.asking = attempt.question if attempt.predicting else None
        tree, (width, height) = TreeInView(root), size
        layout = self.layout = blank_layout(tree, width, height + 10)
        focus, anchor = opened, root if root.in_game else opened
        while focus.moves and not (root.in_game or attempt.predicting):
            focus = focus.child(0)  # an exam is done from the leaves up, so some are in view
        graph = tree.graph(layout.reach, self.marks, focus, anchor)
        placed = layout.opened(graph, focus.path, anchor.path)
        if anchor.parent and placed[0].key == anchor.path:
            placed = layout.opened(graph, focus.path, anchor.parent.path)  # show the edge to it
        self.in_view = {place.key for place in placed if not place.stands_for}
        self.folded = {place.key for place in placed if place.folded and not root.in_game}
        for path in self.folded:
            graph.nodes[path].update(hint=name_of(root.descend(path)), tab=True)
        groups, height = draw_tree(graph, layout, placed, self.boxes), layout.used_height + 22
        groups.append(legend(root.problem.method, [], width, height - 8))
        self.scene = Scene(width, height, groups)

    def is_crossed_out(self, node: Node) -> bool:
        return self.attempt.answers.get((node.path, CUT)) == Value(1)

    def can_choose(self, node: Node) -> bool:
        """Would it be an answer for the best move now?"""
        if node.depth != 1 or self.root.player == CHANCE:
            return False
        return not self.attempt.predicting or bool(self.asking and self.asking.field == MOVE)

    def marks(self, node: Node) -> Attributes:
        attempt, asking, edge = self.attempt, self.asking, (node.path, CUT)
        data = Attributes(status=BLANK, cut=self.is_crossed_out(node))
        if attempt.predicting and not node.in_game:
            step = asking.step if asking else self.root.end
            if asking and asking.field in (CUT, MOVE):
                step -= 1  # that step's lines would give the answer away
            data = Attributes(status=node.status(step), cut=node.is_cut(step))
        elif any(map(self.is_crossed_out, node.lineage)):
            data["status"] = PRUNED
        data["best"] = node.depth == 1 and attempt.answers.get(((), MOVE)) == Value(node.index)
        data["boxed"] = node.in_game or bool(node.moves)
        is_deciding = bool(asking and asking.key == edge)
        data["halo"] = "glow" if is_deciding else ""
        if attempt.mistake and attempt.mistake.question.key == edge:
            data["halo"] = "cut tint"
        if is_deciding or self.can_choose(node):
            data["hint"], data["tab"] = name_of(node), True
        if is_deciding or (node.problem.prunes and not node.in_game and not attempt.predicting):
            action = "Restore" if data["cut"] else "Cut"
            data["cuttable"], data["edge_hint"] = True, f"{action} the edge to {name_of(node)}"
        return data

    def boxes(self, place: Placed) -> list[Group]:
        node = self.root.descend(place.key)
        fields = fields_at(node) if node.moves and not (node.in_game and node.parent) else []
        return list(draw_boxes(place, [self.box(node, f) for f in fields], self.layout.metrics))

    def box(self, node: Node, field: str) -> AnswerBox:
        """A box with its answer. One that is being asked about still shows what it held."""
        attempt, asking, key = self.attempt, self.asking, (node.path, field)
        value, is_asked = attempt.answers.get(key), bool(asking and asking.key == key)
        color = "ink" if value or is_asked else "muted"
        if value is None and not (attempt.predicting and node.parent):
            value = untouched(node, field)
        if is_asked and value:
            value, color = value._replace(so_far=field == VALUE), "muted"
        elif attempt.mistake and attempt.mistake.question.key == key:
            color = "cut"
        text = label(value) if value else ""
        is_open = is_asked or not attempt.predicting
        hint = f"{field} of {name_of(node)}: {text or 'empty'}" if is_open else ""
        return AnswerBox(field, text, color, is_asked, hint)
