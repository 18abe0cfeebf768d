"""Pictures of a learner's function going wrong."""

import inspect
import linecache
import textwrap
from bisect import bisect_right
from collections import defaultdict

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
from .report import Failure
from .tracing import MAX_EVENTS, Event, Visit, is_number


def failure_scene(failure: Failure, actual: object) -> Scene:
    """The input with its true values, and a mark where the function first parted from them."""
    root, finding = failure.run.root, failure.finding
    layout = Layout(root, measure(root, 700, 330), 700, 330)
    leaves = failure.run.leaves
    marked = [leaves[number] for number in sorted(failure.wasted)]
    key = "marked: read, but should be skipped"
    if not marked:
        key = "marked: the first call to go wrong" if finding else "marked: your answer"
        wrong = finding.visit.node.path if finding else (actual,) if root.position else ()
        marked = [wrong]
    focus = root.descend(marked[0])

    def look(node: Node) -> Look:
        assert node.call
        return Look(DONE, show(node.call.value), halo="cut tint" * (node.path in marked))

    height = layout.used_height + 24
    groups = draw_tree(layout, layout.place(focus, focus), look)
    return Scene(700, height, [*groups, legend("The true values", [key], False, 700, height - 8)])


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
        self.height = max(self.layout.used_height + 4, panel_height(self.rows))
        self.visits: dict[Path, list[Visit]] = defaultdict(list)
        for visit in failure.trace.visits:
            if not visit.stray:
                self.visits[visit.node.path].append(visit)

    def frame(self, index: int) -> Frame:
        event, finding = self.events[index], self.failure.finding
        here = event.visit.node if event.visit else self.failure.run.root

        def look(node: Node) -> Look:
            visits = self.visits.get(node.path, [])
            begun = bisect_right(visits, index, key=lambda visit: visit.start)
            if not begun:
                return Look(UNSEEN)
            visit, halo = visits[begun - 1], "glow" * (node.path == here.path)
            if visit.end is None or index < visit.end:
                return Look(OPEN, "…", halo=halo)
            wrong = finding is not None and finding.visit is visit
            value = show(visit.result) if is_number(visit.result) else "?"
            if node.position and not node.parent:
                return Look(DONE, f"cell {value}", halo=halo)
            return Look(DONE, value, halo="cut tint" if wrong else halo)

        source, first = self.sources[event.code]
        top = max(min(event.line - first - self.rows // 2, len(source) - self.rows), 0)
        lines = [f"{first + n:>3} {line}" for n, line in enumerate(source)][top : top + self.rows]
        lit = [n for n in range(len(lines)) if first + top + n == event.line]
        groups = draw_tree(self.layout, self.layout.place(here, here), look)
        groups += panel(lines, lit, self.width - self.panel, 0, self.panel, "mono")
        last, say = len(self.events) - 1, event.say
        if finding and index == self.wrong_step:
            say = f"The first call to go wrong: {finding.text}"
        elif index == last and len(self.events) >= MAX_EVENTS:
            say = f"The recording stops after {MAX_EVENTS:,} steps."
        visit = event.visit
        out = min((visit.end or last) + 1, last) if visit else last
        following = self.events[min(index + 1, last)].visit
        entering = following and following.start == index + 1
        over = following.end or last if following and entering else min(index + 1, last)
        go = {"over": over, "out": out, "cut": self.wrong_step}
        return Frame(
            Scene(self.width, self.height, groups), say, index, f"step {index:,} of {last:,}", go
        )

    @property
    def wrong_step(self) -> int:
        visit = self.failure.finding.visit if self.failure.finding else None
        if visit is None:
            return len(self.events) - 1
        return visit.start if visit.stray or visit.end is None else visit.end
