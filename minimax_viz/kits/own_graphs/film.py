"""The frames of a learner's own search, for the widget and for `save`."""

from functools import partial
from typing import Any

import networkx as nx

from ...core.attributes import BLANK, EXACT, OPEN, PRUNED, Graph
from ...core.picture.frames import Frame
from ...core.picture.picture import Picture
from ...core.picture.scene import Point, Scene
from ..export.films import Film, Print
from ..export.papers import whole_scene
from .graphs import contents_of, near, picture_graph, players_of, skeleton_of, states_in
from .snapshots import Snapshot


class GraphFilm(Film):
    def __init__(self, snapshots: list[Snapshot]) -> None:
        self.snapshots, self.total = snapshots, len(snapshots)
        self.paths = [snapshot.path for snapshot in snapshots]
        self.title = str(snapshots[0].about.get("title", ""))
        inner, leaves = states_in(snapshots)
        self.players, nodes = players_of(inner), inner + leaves
        self.built: tuple[object, Graph] | None = None  # the last skeleton, and the edges it is of
        self.outline = self.whole_graph(max(snapshots, key=lambda snapshot: len(snapshot.nodes)))
        self.outline.graph["contents"] = contents_of(snapshots, inner, leaves, self.outline)
        pruned = [sum(n.shown["status"] == PRUNED for n in s.nodes.values()) for s in snapshots]
        self.cuts = [step for step in range(1, self.total) if pruned[step] > pruned[step - 1]]
        self.has_cuts = bool(self.cuts)
        keys = {
            "≈ estimate": any(node["estimated"] for node in nodes),
            "≥ ≤ bound": any(node.get("bound", EXACT) != EXACT for node in nodes),
            "× cut": any(pruned),
            "n… value so far": any(node["status"] == OPEN and "value" in node for node in inner),
        }
        self.keys = [key for key, applies in keys.items() if applies]

    def skeleton(self, snapshot: Snapshot) -> Graph:
        if self.built is None or self.built[0] is not snapshot.edges:
            self.built = snapshot.edges, skeleton_of(snapshot)
        return self.built[1]

    def whole_graph(self, snapshot: Snapshot) -> Graph:
        skeleton = self.skeleton(snapshot)
        return picture_graph(snapshot, skeleton, nx.dfs_preorder_nodes(skeleton), self.players)

    def graph(self, step: int, across: int, selected: Any) -> Graph:
        """The nodes in view at a step, if a row holds so many."""
        snapshot = self.snapshots[step]
        skeleton = self.skeleton(snapshot)
        current = focus = snapshot.path[-1] if snapshot.path else snapshot.root
        while self.total == 1 and skeleton[focus]:  # no later step will fill the lower rows
            focus = max(skeleton[focus], key=lambda key: skeleton.nodes[key]["size"].height)
        ends = [focus] if selected is None else [focus, selected]
        keys = (key for end in ends for key in near(skeleton, end, across))
        graph = picture_graph(snapshot, skeleton, keys, self.players)
        graph.graph.update(current=current, focus=focus, selected=selected)
        if snapshot.path:
            graph.nodes[current]["halo"] = "glow"
        return graph

    def sentence(self, step: int) -> str:
        return str(self.snapshots[step].about.get("sentence") or "")

    def at(self, size: Point, panels: bool, with_title: bool = True, fills: bool = False) -> Print:
        self.outline.graph["title"] = self.title if with_title else ""
        picture = Picture(self.outline, size, fills=fills)
        return Print(picture, partial(self.frame, picture))

    def frame(
        self, picture: Picture, step: int, selected: Any = None, clickable: bool = False
    ) -> Frame:
        """The picture of a step, in which the node `selected` is unfolded."""
        graph = self.graph(step, picture.layout.reach[0], selected)
        graph.graph["keys"] = self.keys
        if not picture.layout.is_whole:
            folded = "(n) nodes folded: click one" if clickable else "(n) nodes folded"
            graph.graph["keys"] = [*self.keys, folded]
            for node in graph.nodes.values() if clickable else ():
                node["hint"] = node["name"]
        tally = f"step {step:,} of {self.total - 1:,}" if self.total > 1 else ""
        return Frame(picture.scene(graph), self.sentence(step), step, tally, self.jumps(step))

    def jumps(self, step: int) -> dict[str, int]:
        """Over passes the steps below the current node, and out goes on to one above it."""
        path, last = self.paths[step], self.total - 1
        later, paths = range(step + 1, self.total), self.paths
        over = (n for n in later if not path or path[-1] not in paths[n][:-1])
        out = (n for n in later if paths[n] and paths[n][-1] in path[:-1])
        cut = (n for n in self.cuts if n > step)
        return {"over": next(over, last), "out": next(out, last), "cut": next(cut, last)}

    def whole(self, with_answer: bool) -> Scene:
        """The last graph, never folded. A question keeps only the tree and its leaves."""
        graph = self.whole_graph(self.snapshots[-1])
        graph.graph["contents"] = self.outline.graph["contents"]
        for node in () if with_answer else graph.nodes.values():
            node.update(status=BLANK, cut=False)
            for answer in ("value", "alpha") if node["children"] else ():
                node.pop(answer, None)
        return whole_scene(graph, self.title)
