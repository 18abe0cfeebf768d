"""What stands around the tree: the code, the call stack, the candidate moves and the legend."""

import math
from collections.abc import Collection, Sequence

from ..games.scores import show
from ..narration.names import move_text, signed
from ..searching.candidates import Candidate
from .boards import Board, extent, position_shapes
from .nodes import change_mark
from .scene import SMALL, Box, Group, Hit, Lines, Shape, Text, shortened, text_width
from .trees import route

LINE = 15


def panel_height(lines: int) -> float:
    return LINE * lines + 8


def panel(
    lines: Sequence[str], lit: Collection[int], x: float, y: float, width: float, font: str
) -> list[Group]:
    """Lines of text on a ground, with some of them lit and pointed at."""
    groups = [Group(x, y, (Box(0, 0, width, panel_height(len(lines)), "", fill="panel"),))]
    for number in lit:
        pointer = Lines((((2, 4), (8, 7.5), (2, 11)),), "", fill="ink")
        groups.append(
            Group(x, y + 4 + LINE * number, (Box(0, 0, width, LINE, "", fill="glow"), pointer))
        )
    for number, line in enumerate(lines):
        text = Text(11, LINE / 2, shortened(line, width - 12, SMALL, font), font=font)
        groups.append(Group(x, y + 4 + LINE * number, (text,)))
    return groups


def stack_panel(frames: list[str], x: float, y: float, width: float, height: float) -> list[Group]:
    room = int((height - 8) / LINE) - 1
    if room < 1:
        return []
    if len(frames) > room:
        kept = max(room - 1, 1)
        frames = [f"… {len(frames) - kept} calls above", *frames[-kept:]][-room:]
    return panel(["Call stack", *frames], [len(frames)], x, y, width, "plain")


def legend(method: str, keys: list[str], changed: bool, width: float, y: float) -> Group:
    """The rule in force, and as many of the marks' meanings as fit."""
    shapes: list[Shape] = [Text(1, 0, shortened(method, width), SMALL)]
    x = text_width(method) + 18
    for key in ["changed"] * changed + keys:
        if x + text_width(key) + 14 * (key == "changed") > width:
            continue
        if key == "changed":
            shapes.append(change_mark(x + 5, 0))
            x += 14
        shapes.append(Text(x, 0, key, SMALL, "muted"))
        x += text_width(key) + 12
    return Group(0, y, tuple(shapes))


class Strip:
    """The candidate moves in a row, at the end of a game's run."""

    def __init__(self, game: object, moves: int, width: float) -> None:
        self.moves, self.width = moves, width
        text = max(
            text_width("loss -10"), text_width("reply 8") if isinstance(game, Board) else 104
        )
        self.icon = (0.0, 0.0)
        if isinstance(game, Board):
            for cell in (13, 11, 9) if extent(game, 1) == (3, 3) else (7,):
                self.icon = extent(game, cell)
                if moves * (self.icon[0] + text + 8) <= width:
                    break
        self.slot = min(max(self.icon[0] + text + 8, width / moves), 170)
        self.across = max(int(width / self.slot + 0.001), 1)
        self.rows = min(math.ceil(moves / self.across), 3 if width < 500 else 2)
        self.height = 20 + 52 * self.rows

    def draw(self, candidates: list[Candidate], y: float) -> list[Group]:
        room = self.rows * self.across
        shown = sorted(
            sorted(candidates, key=lambda c: not c.is_best)[:room], key=lambda c: c.node.index
        )
        again = any(c.call is not c.node.call for c in shown)
        heading = "Each move at the root" + ", searched in full" * again
        if len(shown) < self.moves:
            heading += f" ({len(shown)} of {self.moves})"
        groups = [Group(1, y + 11, (Text(0, 0, heading, SMALL, "muted"),))]
        for number, candidate in enumerate(shown):
            row, column = divmod(number, self.across)
            groups.append(self.card(candidate, column * self.slot, y + 45 + 52 * row))
            if isinstance(board := candidate.node.position, Board):
                w, h = self.icon
                inside = position_shapes(board, candidate.node.path[-1], self.icon, False)
                frame = Box(-w / 2, -h / 2, w, h, "muted", 1, False, "paper")
                groups.append(Group(groups[-1].x + 4 + w / 2, groups[-1].y, (frame, *inside)))
        return groups

    def card(self, candidate: Candidate, x: float, y: float) -> Group:
        node, call = candidate.node, candidate.call
        root = node.lineage[0]
        assert root.call and root.position and node.position
        chosen = candidate.is_best and node.index == root.call.best_index
        rank = " best" if chosen else " ties" if candidate.is_best else ""
        value = f"{candidate.outcome} {show(call.value)}" if candidate.outcome else signed(call)
        reply = (
            "" if candidate.reply is None else f"reply {move_text(node.position, candidate.reply)}"
        )
        box = Box(1, -24, self.slot - 3, 48, "good" if rank else "", 2 if chosen else 1, not chosen)
        shapes: list[Shape] = [
            box._replace(fill="good tint" if rank and candidate.outcome != "loss" else "panel")
        ]
        left = self.icon[0] + 7
        lines = [move_text(root.position, node.path[-1]) + rank, value, reply]
        for number, line in enumerate(lines):
            fits = number != 1 or text_width(line) <= self.slot - left + 2
            text = shortened(line if fits else candidate.outcome or line, self.slot - left + 2)
            shapes += [
                Text(left, 15 * number - 15, text, SMALL, "muted" if number == 2 else "ink")
            ] * bool(line)
        return Group(x, y, tuple(shapes), Hit(f"card {route(node)}", ", ".join(lines), box))
