"""The moves at the root in a row of cards, at the end of a game's run."""

import math
from typing import NamedTuple

from ..attributes import Graph
from ..games.protocol import Game, Move, about
from .boards import extent, position_shapes
from .scene import SMALL, Box, Group, Hit, Shape, Text, shortened, text_width


class Card(NamedTuple):
    id: str
    place: int
    position: Game | None  # after the move
    move: Move
    name: str
    value: str
    outcome: str  # "win", "draw", "loss" or ""
    sequel: str
    is_best: bool
    is_chosen: bool  # of the best ones, is it the one that the search plays?
    again: bool  # did its value take a second search?


class Cards:
    def __init__(self, outline: Graph, width: float) -> None:
        root = outline.nodes[outline.graph["root"]]
        self.game, self.count = root["position"], root["children"]
        self.icon, text = (0.0, 0.0), text_width("loss -10")
        if about(self.game).grid:
            for cell in (7,) if about(self.game).drops else (13, 11, 9):
                self.icon = extent(self.game, cell)
                if self.count * (self.icon[0] + text + 8) <= width:
                    break
        else:
            text = max(104, *(text_width(f"reply {name}") + 4 for name in outline.graph["choices"]))
        narrowest = self.icon[0] + text + 8
        self.slot = max(narrowest, min(width / self.count, 170))
        self.across = max(int(width / self.slot + 0.001), 1)
        self.rows = min(math.ceil(self.count / self.across), 3 if width < 500 else 2)
        self.height = 20 + 52 * self.rows

    def draw(self, cards: list[Card], y: float) -> list[Group]:
        best_first = sorted(cards, key=lambda card: not card.is_best)
        shown = sorted(best_first[: self.rows * self.across], key=lambda card: card.place)
        heading = "Each move at the root"
        if any(card.again for card in shown):
            heading += ", searched in full"
        if len(shown) < self.count:
            heading += f" ({len(shown)} of {self.count})"
        groups = [Group(1, y + 11, (Text(0, 0, heading, SMALL, "muted"),))]
        for number, card in enumerate(shown):
            row, column = divmod(number, self.across)
            x, middle = column * self.slot, y + 45 + 52 * row
            groups.append(self.face(card, x, middle))
            if about(self.game).grid:
                w, h = self.icon
                inside = position_shapes(card.position, card.move, self.icon, False)
                frame = Box(-w / 2, -h / 2, w, h, "muted", 1, False, "paper")
                groups.append(Group(x + 4 + w / 2, middle, (frame, *inside)))
        return groups

    def face(self, card: Card, x: float, y: float) -> Group:
        left = self.icon[0] + 7
        room, value = self.slot - left + 2, f"{card.outcome} {card.value}".strip()
        if card.outcome and text_width(value) > room:
            value = card.outcome
        lines = [f"{card.name}: best" if card.is_best else card.name, value, card.sequel]
        fill = "good tint" if card.is_best and card.outcome != "loss" else "panel"
        stroke, pen = "good" if card.is_best else "", 2 if card.is_chosen else 1
        box = Box(1, -24, self.slot - 3, 48, stroke, pen, not card.is_chosen, fill)
        shapes: list[Shape] = [box]
        for line, down, color in zip(lines, (-15, 0, 15), ("ink", "ink", "muted"), strict=True):
            if line:
                shapes.append(Text(left, down, shortened(line, room), SMALL, color))
        return Group(x, y, tuple(shapes), Hit(f"card {card.id}", ", ".join(lines), box))
