"""A widget's record as an address, and back.

What a teacher might write by hand has a name of its own. The rest is JSON, in `state`.
"""

import json
from functools import lru_cache
from typing import Any

from minimax_viz.core.games.protocol import TURNS
from minimax_viz.core.games.tree import Tree
from minimax_viz.core.search.options import Problem
from minimax_viz.core.widget.dry_run import DryRun
from minimax_viz.core.widget.history import Record
from minimax_viz.kits.editing.python_line import TEXT_NODES, kept_source
from minimax_viz.kits.notations.writing import copy_of, write_tree
from minimax_viz.kits.practice.widget import MODES, Practice

from .address import SHAPE, Address, as_count, is_unknown, source_of

PROGRESS = {"step", "x", "state"}
SOURCE = {"tree", "board", "title", "to_move", *SHAPE}
NAMED = {
    "algorithm",
    "cut_on_equal",
    "hide",
    "step",
    "x",
    "mode",
    "round",
    "edited",
}  # or not needed
USUAL = {"code": True, "edge": "n"}  # any other part of a record is usually empty


def address_of(widget: Any, given: Address) -> Address:
    """The address of what a widget now shows. `given` is the one that it was made from."""
    record, problem = widget.record, widget.run.problem
    replaced = {"cut_on_equal", *PROGRESS}
    address = {name: text for name, text in given.items() if name not in replaced}
    is_edited = isinstance(widget, DryRun) and problem.source != widget.original.source
    if is_edited or record.get("before") or record.get("round"):
        options = {name: text for name, text in address.items() if name not in SOURCE}
        address = written(problem.source) | options
    address |= method_of(problem)
    if isinstance(widget, Practice):
        address["practice"] = MODES[record["mode"]]
    elif isinstance(widget, DryRun):
        address.pop("hide_leaves", None)
        address |= {"hide_leaves": "true"} if record["hide"] else {}
        if record["source"] == kept_in(tuple(address.items())):
            del record["source"]
        address |= {"step": str(record["step"])} if record["step"] else {}
    else:
        address["x"] = record["x"]
    state = {
        name: value
        for name, value in record.items()
        if name not in NAMED and (value != USUAL[name] if name in USUAL else value)
    }
    return address | ({"state": json.dumps(state, separators=(",", ":"))} if state else {})


@lru_cache(maxsize=1)  # each step asks again, and a large tree is slow to read
def kept_in(address: tuple[tuple[str, str], ...]) -> Record | None:
    return kept_source(source_of(dict(address)), TEXT_NODES)


def record_in(address: Address) -> Record:
    record: Record = json.loads(address.get("state", "{}"))
    step = {"step": as_count("step", address["step"])} if "step" in address else {}
    x = {"x": address["x"]} if "x" in address else {}
    return record | step | x | {"edited": "source" in record or "answers" in record}


@lru_cache(maxsize=1)
def written(source: Any) -> Address:
    if not isinstance(source, Tree):
        return {"board": str(source), "to_move": source.to_move}
    has_moves = any(node.labels for node in source.nodes())
    title = {"title": source.title} if source.title else {}
    return {"tree": copy_of(source) if has_moves else write_tree(source)} | title


def method_of(problem: Problem) -> Address:
    ties = {} if problem.cut_on_equal else {"cut_on_equal": "false"}
    return {"algorithm": problem.algorithm} | ties


def address_for(text: str, problem: Problem) -> Address | None:
    """The address of text that needs another kind of widget than this problem's."""
    address, old = {"tree": text} | method_of(problem), problem.source
    source = source_of(address)
    if is_unknown(source) and isinstance(old, Tree) and old.levels != TURNS:
        address["levels"] = ",".join(old.levels)
    return address if is_unknown(source) or type(source) is not type(old) else None
