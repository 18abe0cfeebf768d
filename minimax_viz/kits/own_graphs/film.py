"""The frames of a learner's own search, for the widget and for `save`."""

from functools import lru_cache, partial
from typing import Any

import networkx as nx

from ...core.attributes import BLANK, EXACT, OPEN, PRUNED, Graph
from ...core.picture.frames import Frame
from ...core.picture.picture import Picture
from ...core.picture.scene import Point, Scene
from ..export.films import Film, Print
from ..export.papers import whole_scene
from .graphs import contents_of, picture_graph, players_of, states_in
from .snapshots import Snapshot


class GraphFilm(Film):
    def __init__(self, snapshots: list[Snapshot]) -> None:
        self.snapshots, self.total = snapshots, len(snapshots)
        self.title = str(snapshots[0].about.get("title", ""))
        inner, leaves = states_in(snapshots)
        self.players, nodes = players_of(inner), inner + leaves
        self.graph = lru_cache(maxsize=4)(self.graph_at)
        self.outline = self.graph_at(max(range(self.total), key=lambda n: len(snapshots[n].nodes)))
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

    def graph_at(self, step: int) -> Graph:
        return picture_graph(self.snapshots[step], self.players)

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
        graph, is_whole = self.graph(step), picture.layout.is_whole
        folded = "(n) nodes folded: click one" if clickable else "(n) nodes folded"
        keys = self.keys if is_whole else [*self.keys, folded]
        graph.graph.update(keys=keys, selected=selected)
        if self.total == 1:  # no later step will fill the lower rows, so open a branch
            top = graph.graph.get("current", graph.graph["root"])
            graph.graph["focus"] = next(nx.dfs_postorder_nodes(graph, top))
        for node in graph.nodes.values():
            node.pop("hint", None)
            if clickable and not is_whole:
                node["hint"] = node["name"]
        tally = f"step {step:,} of {self.total - 1:,}" if self.total > 1 else ""
        return Frame(picture.scene(graph), self.sentence(step), step, tally, self.jumps(step))

    def jumps(self, step: int) -> dict[str, int]:
        """Over passes the steps below the current node, and out goes on to one above it."""
        path, last = self.snapshots[step].path, self.total - 1
        later = [(n, self.snapshots[n].path) for n in range(step + 1, self.total)]
        over = (n for n, other in later if not path or other[:-1][: len(path)] != path)
        out = (n for n, other in later if other and other == path[:-1][: len(other)])
        cut = (n for n in self.cuts if n > step)
        return {"over": next(over, last), "out": next(out, last), "cut": next(cut, last)}

    def whole(self, with_answer: bool) -> Scene:
        """The last graph, never folded. A question keeps only the tree and its leaves."""
        graph = self.graph_at(-1)
        graph.graph.update(contents=self.outline.graph["contents"], current=graph.graph["root"])
        for node in graph.nodes.values():
            node["halo"] = ""
            if not with_answer:
                node.update(status=BLANK, cut=False)
                for answer in ("value", "alpha") if node["children"] else ():
                    node.pop(answer, None)
        return whole_scene(graph, self.title)
