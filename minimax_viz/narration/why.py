"""The answer to "why?" at any node."""

from ..games.protocol import CHANCE, MAX
from ..games.scores import odds_text, show
from ..searching.engine import EXACT
from ..searching.nodes import DONE, OPEN, PRUNED, Node
from .names import chain, name, options, role, spoken, subject
from .sentences import cutting, returning


def why(node: Node, step: int) -> str:
    status, me = node.status(step), subject(node)
    if status == DONE:
        return f"{origin(node)} {verdict(node, step)}".strip()
    if status == PRUNED:
        above = next(s for s in reversed(node.lineage) if s.call)
        if above.skipped:
            return f"{me} was skipped at step {above.end - 1:,}. {cutting(above)}"
        return f"{me} was skipped at step {above.end:,}: the table already held {name(above)}."
    if status == OPEN:
        left = len(node.moves) - node.taken(step)
        if not left or step == node.end - 1:
            return f"{me} is still open. It returns at the next step."
        held = node.value(step)
        so_far = "no value yet" if held is None else f"{show(held)} so far"
        return f"{me} is still open, with {so_far} and {options(node, left)} to go."
    if node.depth_left < 0:
        return f"{me} lies past the depth limit, so the search never sees it."
    return f"The search has not reached {name(node)} yet."


def origin(node: Node) -> str:
    """Where a finished node's value came from."""
    call, me = node.call, subject(node)
    assert call
    if call.seen_at is not None:
        return returning(node, call)
    if not call.children:
        return f"{me} {'is estimated at' if call.estimated else 'scores'} {show(call.value)}."
    if node.player == CHANCE:
        terms = [
            f"{odds_text(p)} × {show(c.value)}"
            for p, c in zip(node.odds[:5], call.children, strict=False)
        ]
        more = " + …" if len(call.children) > 5 else ""
        return f"{me} is worth {spoken(call)}: {' + '.join(terms)}{more}."
    line = node.best_line()
    return f"{me} is worth {spoken(call)}. That comes from {name(line[-1])}, along {chain(line)}."


def verdict(node: Node, step: int) -> str:
    """What its parent makes of it."""
    parent, call = node.parent, node.call
    assert call
    if parent is None or parent.player == CHANCE or step <= node.end:
        return ""
    taken = parent.taken(step)
    best = parent.holds(taken)
    assert best is not None
    first = parent.ledger.best.index(best, 1) - 1
    chooser = f"{subject(parent)}, as {role(parent.player)},"
    if first == node.index:
        return (
            f"{chooser} {'chooses it' if parent.status(step) == DONE else 'likes it best so far'}."
        )
    rival = name(parent.child(first))
    if call.value == best and call.bound == EXACT:
        return f"It ties with {rival}, which was searched first and so is chosen."
    better = f"{'gets' if parent.player == MAX else 'holds MAX to'} {show(best)} with {rival}"
    if len(node.moves) > 1 and call.children and node.player not in (parent.player, CHANCE):
        effect = "no better, given" if call.value == best else "refuted by"
        reply = name(node.child(call.best_index))
        return f"{chooser} {better}: the move to {name(node)} is {effect} the reply {reply}."
    return f"{chooser} {better} instead."
