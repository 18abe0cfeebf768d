"""A learner's calls on one input, as a table: what each returned, and beside that the truth."""

from typing import NamedTuple

from ...core.games.protocol import CHANCE
from ...core.games.scores import count, show
from ...core.search.nodes import Node
from ...core.words.names import side_of
from ...core.words.positions import clip
from .answers import quoted
from .blame import winner_at
from .options import CheckOptions
from .recording import Recording
from .tracing import Invocation

MOST_ROWS = 16


class CallRow(NamedTuple):
    call: str  # indented under its caller
    returned: str
    truth: str


HEADING = CallRow("Your calls", "returned", "In truth")


def call_table(recording: Recording) -> list[CallRow]:
    """The outermost calls, and those around the one that is pointed at. The rest are counted."""
    _, trace, finding, wasted = recording
    in_vain = (visit for visit in trace.visits if visit.node and visit.node.path in wasted)
    notes = dict.fromkeys(in_vain, " ← alpha-beta skips it")
    if finding:
        notes[finding.event.visit] = " ← quoted above"
    first = next(iter(notes), None)
    near = {*first.lineage, *first.children, *(first.caller or first).children} if first else set()
    levels: dict[Invocation, int] = {}
    for visit in trace.visits:
        levels[visit] = levels[visit.caller] + 1 if visit.caller else 0
    shown = sorted(levels, key=lambda v: (v not in near, v is not first and levels[v]))[:MOST_ROWS]
    rows = []
    for visit in sorted(shown, key=trace.visits.index):
        truth = truth_at(visit.node, trace.options) if visit.node else ""
        result = clip(quoted(visit.result), 40) if visit.outcome else "(did not return)"
        indent = "  " * min(levels[visit], MOST_ROWS)
        rows.append(CallRow(indent + visit.text, result, truth + notes.get(visit, "")))
    if left_out := len(levels) - len(shown):
        rows.append(CallRow(f"… and {count(left_out, 'more call')}", "", ""))
    return rows


def truth_at(node: Node, options: CheckOptions) -> str:
    """Who moves at a node, and what it is worth."""
    mover = "chance" if node.player == CHANCE else side_of(node) or node.player.upper()
    if options.is_board and not node.moves:
        return f"{winner_at(node)} has won" if node.score else "drawn"
    if options.is_board:
        moves = f" in {count(len(node.best_line()) - 1, 'move')}" if options.fast_wins else ""
        return f"{mover} to move, " + (f"{winner_at(node)} wins{moves}" if node.score else "a draw")
    end = "depth limit" if node.is_guess else "game over" if node.in_game else "a leaf"
    to_whom = f" to {side_of(node.lineage[0])}" if node.in_game else ""
    return f"{f'{mover} to move' if node.moves else end}, worth {show(node.score)}{to_whom}"


def as_text(rows: list[CallRow]) -> str:
    rows = [HEADING, *rows]
    left, middle = (max(len(row[column]) for row in rows) for column in (0, 1))
    return "\n".join(f"{a:<{left}}  {b:<{middle}}  {c}".rstrip() for a, b, c in rows)
