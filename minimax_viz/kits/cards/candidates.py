"""The true value of each move at the root."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ...core.attributes import EXACT
from ...core.errors import TooLarge
from ...core.search.nodes import Node
from ...core.search.record import Record
from ...core.search.search import Search

BUDGET = 20_000  # positions that a picture may spend on turning bounds into values


def searched_again(node: Node, search: Search) -> Node:
    """The same node with its own window wide open, so that its value is exact."""
    call = search.solve(node.game, node.depth)
    again = Node(Record(search, call), node.game, call, node.parent)
    again.path, again.index = node.path, node.index
    return again


class Candidate(NamedTuple):
    node: Node  # its value is exact, unless that would take too long to find
    again: bool  # did that take a second search?
    outcome: str  # "win", "draw", "loss", or "" if the search cannot tell
    is_best: bool


def candidates(root: Node) -> list[Candidate]:
    """The moves at the root. A bound says too little, so such a move is searched again in full."""
    assert root.call
    problem, found = root.problem, []
    search = Search(replace(problem, table=False), BUDGET)
    # A second search must meet the same guesses, and only a known position's can be remembered.
    repeatable = problem.limit == inf or problem.repeats or problem.is_tree
    for first in root.children() if root.call.children else ():
        node = first
        if repeatable and (node.call is None or node.result.bound != EXACT or node.is_hit):
            with suppress(TooLarge):
                node = searched_again(node, search)
        if node.call:
            is_best = node.result.bound == EXACT and node.call.value == root.call.value
            found.append(Candidate(node, node is not first, outcome_of(node), is_best))
    return found


def outcome_of(node: Node) -> str:
    """How the game ends for MAX with best play, if that is sure. An average is no outcome."""
    assert node.call
    even = node.problem.referee.even
    if even is None or (node.record.has_chance and node.moves) or node.result.bound != EXACT:
        return ""
    low = high = node.call.value
    if node.result.estimated:
        low, high = node.record.values.sure.of(node.call)
    if low > even:
        return "win"
    if high < even:
        return "loss"
    return "draw" if low == high else ""
