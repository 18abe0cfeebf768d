"""Finding steps, and the nodes in the order searched, by walking down the counts."""

from bisect import bisect_right
from dataclasses import dataclass

from ..games.protocol import Path
from .nodes import Node


@dataclass(eq=False, repr=False)
class Event:
    """What happens at one step. `kind` is "enter", "take", "cut", "hit" or "return"."""

    index: int
    kind: str
    node: Node  # the node that acts
    child: Node | None = None  # the child whose value it takes

    @property
    def path(self) -> Path:
        return self.node.path

    @property
    def is_last(self) -> bool:
        return self.kind == "return" and not self.node.parent


def event_at(root: Node, index: int) -> Event:
    node = root
    while node.start < index < node.end:
        number = bisect_right(node.totals.steps, index - node.start) - 1
        if number == len(node.totals.steps) - 1:
            return Event(index, "cut", node)
        child = node.child(number)
        if index > child.end:
            return Event(index, "take", node, child)
        node = child
    if index == node.start:
        return Event(index, "enter", node)
    return Event(index, "hit" if node.is_hit else "return", node)


def nth_path(root: Node, index: int, leaves: bool) -> Path:
    """The path of the nth node entered, or of the nth leaf read."""
    node = root
    while node.call and node.call.children and (leaves or index):
        before = node.totals.leaves if leaves else node.totals.nodes
        number = bisect_right(before, index) - 1
        node, index = node.child(number), index - before[number]
    return node.path


def next_cut(node: Node, after: int) -> int | None:
    """The first cut that comes after a step."""
    if not node.call or not node.call.cuts or node.end <= after:
        return None
    for number in range(node.taken(after), len(node.call.children)):
        if node.call.children[number].cuts and (cut := next_cut(node.child(number), after)):
            return cut
    return node.end - 1 if node.skipped and node.end - 1 > after else None


def jumps(root: Node, step: Event) -> dict[str, int]:
    """Where "step over", "step out" and "next cut" go from a step."""
    node, last = step.node, root.end
    after = event_at(root, min(step.index + 1, last))
    if step.kind == "enter" and node.parent:
        over = node.end
    else:
        over = after.node.end if after.kind == "enter" else after.index
    cut = next_cut(root, step.index)
    return {"over": over, "out": min(node.end + 1, last), "cut": cut or last}
