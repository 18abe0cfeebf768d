"""The widget that steps through a learner's own function."""

import inspect
import linecache
import textwrap
from collections import Counter, defaultdict
from collections.abc import Hashable
from types import CodeType

from ...core.attributes import DONE, OPEN, UNSEEN, Attributes
from ...core.games.protocol import Path
from ...core.games.scores import show
from ...core.graphs.in_view import TreeInView
from ...core.picture.arrangement import arrange
from ...core.picture.frames import Frame
from ...core.picture.panels import StackFrame, code_panel, legend, stack_panel
from ...core.picture.picture import LEGEND
from ...core.picture.scene import Group, Scene
from ...core.picture.trees import draw_tree
from ...core.search.nodes import Node
from ...core.widget.player import Player
from ...core.words.names import color_of, marked, name_of, unmarked
from ...core.words.positions import clip
from .answers import fate, number_in, parts_of, quoted
from .boards import move_at
from .calling import best_moves, is_right
from .pictures import in_vain
from .recording import Recording
from .tracing import Invocation, Moment

NO_STEPS = "There are no steps: only a def of your own is shown, and no lambda or installed code."


class Replay(Player):
    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.recording = recording
        self.result = recording.trace.outcome.value
        wrong = self.buttons["cut"]
        waste = "played in vain" if recording.trace.options.is_game else "read in vain"
        wrong.description = waste if recording.wasted else "first wrong call"
        wrong.tooltip = "Go to where it first goes wrong (C)"
        wrong.disabled = not (recording.finding or recording.wasted)
        self.children = [self.view, self.bar("mv-bottom", *self.transport, self.present)]
        self.redraw()

    def redraw(self) -> None:
        playback = Playback(self.recording, *self.size)
        self.show(playback.frame, playback.last + 1, self.step)

    def __repr__(self) -> str:
        return "<replay of your function>"


def source_of(code: CodeType) -> str:
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    if not lines:
        return f"# The source of {code.co_name} is not available."
    return textwrap.dedent("".join(inspect.getblock(lines)).expandtabs(4)).rstrip()


def slot_of_score(visits: list[Invocation]) -> Hashable:
    """Where the score is in a result such as (move, score): the part that follows the truth."""
    fits = Counter[Hashable]()
    for visit in visits[:1000]:
        for slot, part in parts_of(visit.result).items():
            if visit.node and (number := number_in(part)) is not None:
                true = visit.node.score
                fits[slot] += (abs(number) == abs(true)) + (bool(number) == bool(true))
    return max(fits, key=fits.__getitem__, default=None)


class Playback:
    """A frame for each event of a recording, and a last one with the verdict."""

    def __init__(self, recording: Recording, width: float, height: float) -> None:
        self.recording, self.size = recording, (width, height)
        self.events, self.root = recording.trace.events, recording.run.root
        self.last = len(self.events)
        self.steps: dict[Invocation, list[int]] = defaultdict(list)
        for step, event in enumerate(self.events):
            self.steps[event.visit].append(step)
        self.visits: dict[Path, list[Invocation]] = defaultdict(list)
        self.constants: dict[CodeType, set[tuple[str, str]]] = {}
        for visit in self.steps:
            given = set(visit.arguments.items())
            self.constants[visit.code] = self.constants.get(visit.code, given) & given
            if visit.node:
                self.visits[visit.node.path].append(visit)
        self.in_vain = [self.steps[v][0] for path in recording.wasted for v in self.visits[path]]
        found = recording.finding and recording.finding.event
        wrong = [step for step, event in enumerate(self.events) if event is found]
        self.wrong_step = min(wrong or self.in_vain, default=self.last)
        self.slot = slot_of_score(recording.trace.visits)
        self.sources = {code: source_of(code) for code in self.constants}
        texts = [source.split("\n") for source in self.sources.values()] or [[""]]
        widest = max((line for lines in texts for line in lines), key=len)
        largest = "\n".join([widest] * max(map(len, texts)))
        self.tree = TreeInView(self.root)
        outline = self.tree.outline(width)
        self.layout, self.code, self.stack = arrange(outline, width, height - LEGEND, largest)

    def frame(self, step: int) -> Frame:
        (width, height), event = self.size, self.events[step] if step < self.last else None
        nodes = (visit.node for visit in event.visit.lineage if visit.node) if event else iter(())
        here = next(nodes, self.root)
        graph = self.tree.graph(self.layout.reach, lambda node: self.marks(node, here, step), here)
        groups = draw_tree(graph, self.layout, self.layout.opened(graph, here.path, here.path))
        groups += self.panels(event or self.events[-1], bool(event)) if self.events else []
        keys = [in_vain(self.recording)] if self.recording.wasted else []
        keys += [] if self.layout.is_whole else ["(n) nodes folded"]
        groups.append(legend("What your calls return", keys, width, height - 8))
        say, tally = unmarked(self.sentence(step), self.root), f"step {step:,} of {self.last:,}"
        return Frame(Scene(width, height, groups), say, step, tally, self.jumps(step))

    def panels(self, event: Moment, is_running: bool) -> list[Group]:
        """The code and the call stack. A phone has room for the code alone."""
        code, area = event.visit.code, self.code or self.stack
        lit = [event.line - code.co_firstlineno] if is_running else []
        frames: list[StackFrame] = []
        above = event if is_running else None
        while above:
            frames.insert(0, self.stack_frame(above, event))
            above = above.above
        groups = code_panel(self.sources[code], lit, area) if area else []
        return groups + (stack_panel(frames, self.stack) if self.code and self.stack else [])

    def stack_frame(self, event: Moment, now: Moment) -> StackFrame:
        """A call as it stands `now`, when a later one may have changed a board that they share.

        An argument that is the same in all calls, such as the scores, is left out of those between.
        """
        visit, node, name = event.visit, event.visit.node, event.visit.code.co_name
        is_first = not visit.caller or visit.caller.code != visit.code
        given = set() if is_first or event is now else self.constants[visit.code]
        shared = {now.ids[key]: text for key, text in now.variables.items()}
        held = {key: shared.get(event.ids[key], text) for key, text in event.variables.items()}
        shown = {key: text for key, text in held.items() if (key, text) not in given}
        if not node:
            return StackFrame(name, "ink", "", shown)
        return StackFrame(name_of(node), color_of(node), f": {name}" if is_first else "", shown)

    def marks(self, node: Node, here: Node, step: int) -> Attributes:
        recording, halo = self.recording, "glow" if node.path == here.path else ""
        blamed = recording.finding and step >= self.wrong_step and recording.finding.node
        if node.path in recording.wasted or (blamed and blamed.path == node.path):
            halo = "cut tint"
        begun = [visit for visit in self.visits.get(node.path, []) if self.steps[visit][0] <= step]
        if not begun:
            return Attributes(status=UNSEEN, halo=halo)
        if any(step < self.steps[visit][-1] or not visit.outcome for visit in begun):
            arrow = "down" if step == self.steps[begun[-1]][0] else ""
            return Attributes(status=OPEN, halo=halo, arrow=arrow)
        visit = max(begun, key=lambda visit: self.steps[visit][-1])
        score = number_in(parts_of(visit.result).get(self.slot, visit.result))
        value = "?" if score is None else show(score)
        if recording.trace.options.is_game and not node.parent:  # a player's root gives a move
            value = ""
        arrow = {0: "up", 1: "taken"}.get(step - self.steps[visit][-1], "")
        if arrow == "taken" and step < self.last and self.events[step].kind != "line":
            arrow = ""  # another value or call is on its way
        passing = value if arrow else ""
        return Attributes(status=DONE, value=value, halo=halo, arrow=arrow, passing=passing)

    def sentence(self, step: int) -> str:
        finding = self.recording.finding
        if step == self.last:
            return self.verdict()
        if finding and step == self.wrong_step:
            return finding.text
        kind, visit, line, variables, *_ = self.events[step]
        name, at = visit.code.co_name, f" at {marked(visit.node)}" if visit.node else ""
        if kind == "call":
            skipped = "" if visit.lines_left else " Its lines are left out of this long run."
            if step in self.in_vain:
                return f"Call {name}{at}. It is made in vain: alpha-beta skips it.{skipped}"
            return f"Call {name}{at}.{skipped}"
        if kind == "raise":
            return f"An error ends {name}{at}."
        if kind == "return":
            return f"{name} returns {clip(quoted(visit.result), 60)}{at}."
        own = self.steps[visit]
        before = self.events[own[own.index(step) - 1]].variables
        news = [f"{key} is now {now}. " for key, now in variables.items() if before.get(key) != now]
        source = linecache.getline(visit.code.co_filename, line).strip() or f"line {line}"
        return f"{''.join(news[:2])}Next: {clip(source, 100)}"

    def verdict(self) -> str:
        run, trace = self.recording.run, self.recording.trace
        options, said = trace.options, f"Your function {fate(trace.outcome)}"
        if trace.is_full:
            said = f"Later calls were too many to record. {said}"
        if not self.events:
            said = f"{NO_STEPS} {said}"
        if is_right(trace.outcome, run, options):
            return f"{said} That is {'a best move' if options.is_game else 'right'}."
        if not options.is_game:
            return f"{said} The value is {show(run.value)}."
        moves = [quoted(move_at(move, options)) for move in best_moves(run.call)]
        return f"{said} The best move is {' or '.join(moves)}."

    def jumps(self, step: int) -> dict[str, int]:
        """Where the buttons go: over to the end of a call that comes next, out past this one."""
        over = out = min(step + 1, self.last)
        if over < self.last and self.events[over].kind == "call":
            over = self.steps[self.events[over].visit][-1]
        if step < self.last:
            out = self.steps[self.events[step].visit][-1] + 1
        return {"over": over, "out": out, "cut": self.wrong_step}
