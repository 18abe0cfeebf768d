"""The code shown beside a dry run: real Python, with only the lines that the run can reach."""

from functools import cache
from typing import NamedTuple

from ..games.protocol import CHANCE
from ..searching.steps import Step

# Each line: the options that it needs, the tag of the step that lights it, and its text.
TEMPLATE = """\
plain        | enter    | def minimax(node):
prunes       | enter    | def alphabeta(node, α, β):
table plain  |          |   if node in table:
table prunes |          |   if table.settles(node, α, β):
table        | hit      |     return table[node]
table plain  |          |   keep = table.keeper(node)
table prunes |          |   keep = table.keeper(node, α, β)
             |          |   if not node.children:
             | leaf     |     return <node.score>
depth        |          |   if node.depth == limit:
depth        | estimate |     return <guess(node)>
chance       |          |   if node.chance:
chance       | chance   |     return <sum(p * minimax(c)
chance       |          |       for p, c in node.outcomes)>
             |          |   best = -inf if node.max else inf
             |          |   for child in node.children:
plain        | call     |     value = minimax(child)
prunes       | call     |     value = alphabeta(child, α, β)
             |          |     if node.max:
             | max      |       best = max(best, value)
prunes       | max      |       α = max(α, best)
             |          |     else:
             | min      |       best = min(best, value)
prunes       | min      |       β = min(β, best)
prunes ties  | cut      |     if α >= β: break
prunes apart | cut      |     if α > β: break
             | return   |   return <best>
"""


class Line(NamedTuple):
    tag: str
    text: str


@cache
def listing(prunes: bool, cut_on_equal: bool, depth: bool, table: bool, chance: bool) -> list[Line]:
    on = {"prunes" if prunes else "plain", "ties" if cut_on_equal else "apart"}
    on |= {name for name, flag in [("depth", depth), ("table", table), ("chance", chance)] if flag}
    before, after = ("keep(", ")") if table else ("", "")
    lines = []
    for row in TEMPLATE.splitlines():
        needs, tag, text = row.split("|")
        if on.issuperset(needs.split()):
            text = text[1:].replace("<", before)
            lines.append(Line(tag.strip(), text.removesuffix(">") + after * text.endswith(">")))
    return lines


def tag_of(step: Step) -> str:
    """The tag of the lines that a step runs."""
    node, call = step.node, step.node.call
    assert call
    if step.kind == "enter" and node.parent:
        return CHANCE if node.parent.player == CHANCE else "call"
    if step.kind in ("enter", "cut", "hit"):
        return step.kind
    if not call.children:
        return "estimate" if call.estimated else "leaf"
    return node.player if step.kind == "take" or node.player == CHANCE else "return"
