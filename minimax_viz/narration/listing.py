"""The code shown beside a dry run: real Python, with only the lines that the run can reach."""

from math import inf
from typing import NamedTuple

from ..games.protocol import CHANCE, MAX, MIN
from ..games.tree import Tree, TreeNode
from ..searching.nodes import Node
from ..searching.options import RIGHT_TO_LEFT
from ..searching.steps import Event

# Each line: the options that it needs, the tags of the steps that light it, and its text.
# With a table, what is between ‹ and › is kept on its way out.
GENERAL = """\
plain          | enter     | def minimax(node):
prunes         | enter     | def alphabeta(node, α, β):
table plain    |           |   if node in table:
table prunes   |           |   if table.settles(node, α, β):
table          | hit       |     return table[node]
table plain    |           |   keep = table.keeper(node)
table prunes   |           |   keep = table.keeper(node, α, β)
               |           |   if not node.children:
               | leaf      |     return ‹node.score›
depth          |           |   if node.depth == limit:
depth          | estimate  |     return ‹guess(node)›
chance         |           |   if node.chance:
chance plain   | chance    |     return ‹sum(p * minimax(c)
chance plain   | chance    |       for p, c in node.outcomes)›
chance prunes  | chance    |     return ‹mean(node, α, β)›
               |           |   best = -inf if node.max else inf
forward        |           |   for child in node.children:
backward       |           |   for child in reversed(
backward       |           |       node.children):
plain          | call      |     value = minimax(child)
prunes         | call      |     value = alphabeta(child, α, β)
               |           |     if node.max:
               | max       |       best = max(best, value)
prunes         | max       |       α = max(α, best)
               |           |     else:
               | min       |       best = min(best, value)
prunes         | min       |       β = min(β, best)
prunes ties    | cut       |     if α >= β: break
prunes apart   | cut       |     if α > β: break
               | return    |   return ‹best›
"""
# The function of lesson 1, for the trees that it can search.
FLAT = """\
| enter   | def minimax(depth, is_max, scores,
| enter   |             index, height):
|         |   if depth == height:
| leaf    |     return scores[index]
| left    |   left = minimax(depth + 1,
| left    |     not is_max, scores,
| left    |     2 * index, height)
| right   |   right = minimax(depth + 1,
| right   |     not is_max, scores,
| right   |     2 * index + 1, height)
| max min |   return (
| max     |     max(left, right) if is_max
| min     |     else min(left, right))
"""


class Line(NamedTuple):
    tags: list[str]
    text: str


class Listing:
    """The lines for a run, or for the same run with or without pruning."""

    def __init__(self, root: Node, prunes: bool) -> None:
        problem = root.problem
        is_plain = not prunes and not problem.table and problem.limit == inf and not problem.order
        self.is_flat = is_plain and is_binary(problem.source)
        flags = {
            "prunes" if prunes else "plain": True,
            "ties" if problem.cut_on_equal else "apart": True,
            "backward" if problem.order == RIGHT_TO_LEFT else "forward": True,
            "depth": problem.limit != inf,
            "table": problem.table,
            "chance": root.record.has_chance,
        }
        before, after = ("keep(", ")") if problem.table else ("", "")
        self.lines = []
        for row in (FLAT if self.is_flat else GENERAL).splitlines():
            needs, tags, text = row.split("|")
            if all(flags.get(need) for need in needs.split()):
                text = text[1:].replace("‹", before).replace("›", after)
                self.lines.append(Line(tags.split(), text))

    def lit(self, event: Event) -> list[int]:
        """The lines that a step runs."""
        tag = flat_tag(event) if self.is_flat else general_tag(event)
        return [number for number, line in enumerate(self.lines) if tag in line.tags]


def is_binary(source: object) -> bool:
    """Is it a full binary tree of scores, in which MAX and MIN take turns?"""
    if not isinstance(source, Tree) or source.shared or source.root.position is not None:
        return False
    size = source.root.size
    if size.leaves != 2**size.height or size.nodes != 2 * size.leaves - 1:
        return False
    level: list[TreeNode] = [source.root]
    player = MIN if source.root.to_move == MIN else MAX
    for _ in range(size.height):
        if any(node.to_move != player or len(node.children) != 2 for node in level):
            return False
        level, player = [c for node in level for c in node.children], MAX if player == MIN else MIN
    return size.height > 0


def flat_tag(event: Event) -> str:
    node = event.node
    if event.kind == "return":
        return node.player if node.moves else "leaf"
    called = event.child or node
    if called.parent is None:
        return "enter"
    return "right" if called.index else "left"


def general_tag(event: Event) -> str:
    node = event.node
    if event.kind == "enter":
        if node.parent is None:
            return "enter"
        return CHANCE if node.parent.player == CHANCE else "call"
    if event.kind == "hit":
        return "hit"
    if node.is_guess:
        return "estimate"
    if not node.moves:
        return "leaf"
    return node.player if event.kind == "take" or node.player == CHANCE else event.kind
