"""The moves at the root in a row of cards."""

import math
from functools import cached_property

from ...core.attributes import EXACT, label
from ...core.games.protocol import CHANCE, about
from ...core.picture.boards import extent, position_shapes
from ...core.picture.scene import SMALL, Box, Group, Hit, Shape, Text, shortened, text_width
from ...core.search.nodes import Node, route
from ...core.words.positions import move_text
from ...core.words.sentences import wins_at_once
from .candidates import Candidate, candidates


class Cards:
    def __init__(self, root: Node, width: float) -> None:
        game, count = root.position, len(root.moves)
        assert game is not None
        self.root, self.game = root, game
        self.icon, text = (0.0, 0.0), text_width("loss -10")
        if about(game).grid:
            for cell in (7,) if about(game).drops else (13, 11, 9):
                self.icon = extent(game, cell)
                if count * (self.icon[0] + text + 8) <= width:
                    break
        else:
            names = (move_text(game, move) for move in root.moves[-40:])
            text = max(104, *(text_width(f"reply {name}") + 4 for name in names))
        narrowest = self.icon[0] + text + 8
        self.slot = max(narrowest, min(width / count, 170))
        self.across = max(int(width / self.slot + 0.001), 1)
        self.rows = min(math.ceil(count / self.across), 3 if width < 500 else 2)
        self.height = 20 + 52 * self.rows

    @cached_property
    def candidates(self) -> list[Candidate]:
        return candidates(self.root)

    def draw(self, y: float) -> list[Group]:
        best_first = sorted(self.candidates, key=lambda candidate: not candidate.is_best)
        shown = sorted(best_first[: self.rows * self.across], key=lambda c: c.node.place)
        heading = "Each move at the root"
        if any(candidate.again for candidate in shown):
            heading += ", searched in full"
        if len(shown) < len(self.root.moves):
            heading += f" ({len(shown)} of {len(self.root.moves)})"
        groups = [Group(1, y + 11, (Text(0, 0, heading, SMALL, "muted"),))]
        for number, candidate in enumerate(shown):
            row, column = divmod(number, self.across)
            card = self.card(candidate, column * self.slot, y + 45 + 52 * row)
            groups.append(card)
            if about(self.game).grid:
                (w, h), node = self.icon, candidate.node
                inside = position_shapes(node.position, node.path[-1], self.icon, False)
                frame = Box(-w / 2, -h / 2, w, h, "muted", 1, False, "paper")
                groups.append(Group(card.x + 4 + w / 2, card.y, (frame, *inside)))
        return groups

    def card(self, candidate: Candidate, x: float, y: float) -> Group:
        node, left = candidate.node, self.icon[0] + 7
        room = self.slot - left + 2
        chosen = candidate.is_best and node.index == self.root.best_child().index
        move, value = move_text(self.game, node.path[-1]), label(node.result)
        if candidate.outcome:
            value = f"{candidate.outcome} {value}"
            value = value if text_width(value) <= room else candidate.outcome
        if candidate.is_best:
            move += ": best"
        lines = [move, value, sequel(node)]
        fill = "good tint" if candidate.is_best and candidate.outcome != "loss" else "panel"
        stroke = "good" if candidate.is_best else ""
        box = Box(1, -24, self.slot - 3, 48, stroke, 2 if chosen else 1, not chosen, fill)
        shapes: list[Shape] = [box]
        for line, down, color in zip(lines, (-15, 0, 15), ("ink", "ink", "muted"), strict=True):
            if line:
                shapes.append(Text(left, down, shortened(line, room), SMALL, color))
        return Group(x, y, tuple(shapes), Hit(f"card {route(node)}", ", ".join(lines), box))


def sequel(node: Node) -> str:
    """The best reply to a move, if it is known."""
    assert node.call
    if wins_at_once(node):
        return "at once"
    if node.position is None or not node.call.children or node.player == CHANCE:
        return ""
    if node.result.bound != EXACT:
        return ""
    return f"reply {move_text(node.position, node.best_child().path[-1])}"
