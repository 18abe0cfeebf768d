"""How a step of a run annotates the nodes in view, with marks that show what the step does."""

from collections import defaultdict

from ..attributes import DONE, OPEN, Attributes, bare_number
from ..games.protocol import CHANCE, Path
from ..search.nodes import Node
from ..search.steps import Event
from .whole import annotations


def as_of(node: Node, step: int) -> Attributes:
    """What a picture shows of a node at a step. Only a node that is at work has its α and β."""
    data = annotations(node, step)
    if "alpha" in data and not (data["status"] == OPEN and node.call and node.call.children):
        del data["alpha"], data["beta"]
    if node.is_hit and data["status"] == DONE:
        data["note"] = "hit"
    data["cut"] = node.is_cut(step)
    return data


def focus(step: Event) -> Node:
    """The deepest node to open: the child last searched stays open until the next call."""
    node = step.node
    if step.is_last:
        return node.best_line()[-1]
    if step.kind in ("cut", "return") and node.call and node.call.children:
        return node.child(len(node.call.children) - 1)
    return step.child or node


def marks_of(step: Event, selected: Node | None) -> dict[Path, Attributes]:
    node, child = step.node, step.child
    marks = defaultdict[Path, Attributes](Attributes, {node.path: {"halo": "glow"}})
    if step.kind == "enter":
        marks[node.path]["arrow"] = "down"
    elif child:
        marks[child.path] = {"arrow": "taken", "passing": bare_number(child.result)}
        if child.index and node.player != CHANCE:
            before, now = node.so_far(child.index), node.so_far(child.index + 1)
            marks[node.path]["beaten"] = bare_number(before) if before.number != now.number else ""
    elif step.kind != "cut":
        marks[node.path] |= {"arrow": "up", "passing": bare_number(node.result)}
    elif supplier := node.supplier():
        marks[supplier.path]["halo"] = "cut tint"
    for below in node.best_line()[1:] if step.is_last else ():
        marks[below.path]["best"] = True
    if selected:
        marks[selected.path]["halo"] = "good tint"
    return marks
