"""Stepping through a learner's own function."""

import inspect
import linecache
import textwrap
from collections import defaultdict

from ..checking.answers import number_in
from ..checking.report import IN_VAIN, Failure
from ..checking.tracing import MAX_EVENTS, Event, Visit
from ..drawing.frames import Frame
from ..drawing.layout import Layout
from ..drawing.looks import Look
from ..drawing.metrics import measure
from ..drawing.panels import LINE, legend, panel, panel_height
from ..drawing.scene import Scene, text_width
from ..drawing.trees import draw_tree
from ..games.protocol import Path
from ..games.scores import show
from ..searching.nodes import DONE, OPEN, UNSEEN, Node
from .player import Player

LEGEND = 20  # its height


class Replay(Player):
    def __init__(self, failure: Failure) -> None:
        super().__init__()
        self.failure = failure
        wrong = self.buttons["cut"]
        wrong.description, wrong.tooltip = "first wrong call", "Go to the first wrong call (C)"
        if failure.wasted:
            wrong.description, wrong.tooltip = "read in vain", "Go to the first such leaf (C)"
        wrong.disabled = not (failure.finding or failure.wasted)
        self.children = [
            self.view,
            self.bar("mv-bottom", *self.transport, self.present),
        ]
        self.redraw()

    def redraw(self) -> None:
        self.show(
            Playback(self.failure, *self.size).frame, len(self.failure.trace.events), self.step
        )

    def __repr__(self) -> str:
        return "<replay of your function>"


def source_of(event: Event) -> tuple[list[str], int]:
    """The lines of the function that an event is in, and the number of the first."""
    code = event.code
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    if not lines:
        return [f"(the source of {code.co_name} is not available)"], event.line
    text = textwrap.dedent("".join(inspect.getblock(lines)).expandtabs(4))
    return text.splitlines(), code.co_firstlineno


class Playback:
    """The frames of a trace: the learner's own lines beside the values that their calls return."""

    def __init__(self, failure: Failure, width: float, height: float) -> None:
        self.failure, self.width = failure, width
        height -= LEGEND
        self.events, root = failure.trace.events, failure.run.root
        self.sources = {e.code: source_of(e) for e in {e.code: e for e in self.events}.values()}
        lines = [line for source, _ in self.sources.values() for line in source]
        widest = max(text_width(line, font="mono") for line in lines) + 45
        self.panel = min(max(widest, 260), width * (0.75 if len(failure.run.leaves) < 4 else 0.6))
        self.rows = min(
            max(len(source) for source, _ in self.sources.values()), int((height - 8) / LINE)
        )
        room = width - self.panel - 6
        self.layout = Layout(root, measure(root, room, height), room, height)
        self.height = max(self.layout.used_height + 4, panel_height(self.rows)) + LEGEND
        self.visits: dict[Path, list[Visit]] = defaultdict(list)
        for visit in failure.trace.visits:
            if visit.node:
                self.visits[visit.node.path].append(visit)
        self.in_vain = {
            visit.start for path in failure.wasted for visit in self.visits.get(path, [])
        }
        self.last = len(self.events) - 1
        finding = failure.finding
        self.wrong_step = finding.step if finding else min(self.in_vain, default=self.last)

    def frame(self, index: int) -> Frame:
        event, here = self.events[index], self.node_at(index)
        source, first = self.sources[event.code]
        top = max(min(event.line - first - self.rows // 2, len(source) - self.rows), 0)
        lines = [f"{first + n:>3} {line}" for n, line in enumerate(source)][top : top + self.rows]
        lit = [n for n in range(len(lines)) if first + top + n == event.line]
        placed = self.layout.place(here, here)
        groups = draw_tree(self.layout, placed, lambda node: self.look(node, here, index))
        groups += panel(lines, lit, self.width - self.panel, 0, self.panel, "mono")
        keys = [IN_VAIN] if self.failure.wasted else []
        groups.append(legend("What your calls return", keys, False, self.width, self.height - 8))
        scene, tally = Scene(self.width, self.height, groups), f"step {index:,} of {self.last:,}"
        return Frame(scene, self.sentence(index), index, tally, self.jumps(index))

    def node_at(self, index: int) -> Node:
        """The node of the innermost call that has one."""
        visit = self.events[index].visit
        while visit and not visit.node:
            visit = visit.caller
        return visit.node if visit and visit.node else self.failure.run.root

    def look(self, node: Node, here: Node, index: int) -> Look:
        finding, halo = self.failure.finding, "glow" if node.path == here.path else ""
        if node.path in self.failure.wasted:
            halo = "cut tint"
        begun = [visit for visit in self.visits.get(node.path, []) if visit.start <= index]
        if not begun:
            return Look(UNSEEN, halo=halo)
        if finding and finding.visit in begun and index >= finding.step:
            halo = "cut tint"
        if any(visit.end is None or index < visit.end for visit in begun):
            return Look(OPEN, "…", halo=halo)
        result = max(begun, key=lambda visit: visit.end or 0).result
        if node.position and not node.parent:
            return Look(DONE, f"cell {self.failure.chosen or '?'}", halo=halo)
        number = number_in(result)
        return Look(DONE, "?" if number is None else show(number), halo=halo)

    def sentence(self, index: int) -> str:
        finding, say = self.failure.finding, self.events[index].say
        if finding and index == finding.step:
            return finding.text
        if index in self.in_vain:
            return f"{say} This leaf is read in vain: alpha-beta skips it."
        if index == self.last and self.failure.trace.is_cut_short:
            return f"The recording stops after {MAX_EVENTS:,} steps."
        return say

    def jumps(self, index: int) -> dict[str, int]:
        following = min(index + 1, self.last)
        visit, entered = self.events[index].visit, self.events[following].visit
        over = following
        if entered and entered.start == following:
            over = entered.end or self.last
        out = min(visit.end + 1, self.last) if visit and visit.end else self.last
        return {"over": over, "out": out, "cut": self.wrong_step}
