"""The answer to "why?" at any node."""

from ..games.protocol import CHANCE, MAX
from ..games.scores import odds_text, show
from ..searching.engine import EXACT
from ..searching.nodes import DONE, OPEN, PRUNED, Spot
from .names import chain, name, options, role, spoken, subject
from .sentences import cutting, returning


def why(spot: Spot, step: int) -> str:
    status, me = spot.status(step), subject(spot)
    if status == DONE:
        return f"{origin(spot)} {verdict(spot, step)}".strip()
    if status == PRUNED:
        above = next(s for s in reversed(spot.lineage) if s.call)
        if above.skipped:
            return f"{me} was skipped at step {above.end - 1:,}. {cutting(above)}"
        return f"{me} was skipped at step {above.end:,}: the table already held {name(above)}."
    if status == OPEN:
        left = len(spot.moves) - spot.taken(step)
        if not left or step == spot.end - 1:
            return f"{me} is still open. It returns at the next step."
        held = spot.value(step)
        so_far = "no value yet" if held is None else f"{show(held)} so far"
        return f"{me} is still open, with {so_far} and {options(spot, left)} to go."
    if spot.depth_left < 0:
        return f"{me} lies past the depth limit, so the search never sees it."
    return f"The search has not reached {name(spot)} yet."


def origin(spot: Spot) -> str:
    """Where a finished node's value came from."""
    call, me = spot.call, subject(spot)
    assert call
    if call.seen_at is not None:
        return returning(spot, call)
    if not call.children:
        return f"{me} {'is estimated at' if call.estimated else 'scores'} {show(call.value)}."
    if spot.player == CHANCE:
        terms = [
            f"{odds_text(p)} × {show(c.value)}"
            for p, c in zip(spot.odds[:5], call.children, strict=False)
        ]
        more = " + …" if len(call.children) > 5 else ""
        return f"{me} is worth {spoken(call)}: {' + '.join(terms)}{more}."
    line = spot.best_line()
    return f"{me} is worth {spoken(call)}. That comes from {name(line[-1])}, along {chain(line)}."


def verdict(spot: Spot, step: int) -> str:
    """What its parent makes of it."""
    parent, call = spot.parent, spot.call
    assert call
    if parent is None or parent.player == CHANCE or step <= spot.end:
        return ""
    taken = parent.taken(step)
    best = parent.holds(taken)
    assert best is not None
    first = parent.ledger.best.index(best, 1) - 1
    chooser = f"{subject(parent)}, as {role(parent.player)},"
    if first == spot.index:
        return (
            f"{chooser} {'chooses it' if parent.status(step) == DONE else 'likes it best so far'}."
        )
    rival = name(parent.child(first))
    if call.value == best and call.bound == EXACT:
        return f"It ties with {rival}, which was searched first and so is chosen."
    better = f"{'gets' if parent.player == MAX else 'holds MAX to'} {show(best)} with {rival}"
    if len(spot.moves) > 1 and call.children and spot.player not in (parent.player, CHANCE):
        effect = "no better, given" if call.value == best else "refuted by"
        reply = name(spot.child(call.best))
        return f"{chooser} {better}: the move to {name(spot)} is {effect} the reply {reply}."
    return f"{chooser} {better} instead."
