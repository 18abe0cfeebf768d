"""The answer to "why?" at any node."""

from ..attributes import DONE, EXACT, OPEN, PRUNED
from ..games.protocol import CHANCE, MAX
from ..search.nodes import Node
from .names import Said, chain, marked, max_side, opening, options, role, unmarked, worded
from .sentences import best_case, marked_cut, returning, terms, wins_at_once


def why(node: Node, step: int) -> Said:
    return unmarked(reason(node, step), node)


def reason(node: Node, step: int) -> str:
    status, me = node.status(step), opening(marked(node))
    if status == DONE:
        return f"{origin(node)} {verdict(node, step)}".rstrip(" ")
    if status == PRUNED:
        above = next(ancestor for ancestor in reversed(node.lineage) if ancestor.call)
        if above.skipped:
            return f"{me} was skipped at step {above.end - 1:,}. {marked_cut(above)}"
        return f"{me} was skipped at step {above.end:,}: the table already held {marked(above)}."
    if status == OPEN:
        left = len(node.moves) - node.taken(step)
        if not left or step == node.end - 1:
            return f"{me} is still open. It returns at the next step."
        held = node.value(step)
        so_far = "no value yet" if held is None else f"{worded(held)} so far"
        return f"{me} is still open, with {so_far} and {options(node, left)} to go."
    if node.depth_left < 0:
        return f"{me} lies past the depth limit, so the search never sees it."
    return f"The search has not reached {marked(node)} yet."


def origin(node: Node) -> str:
    """Where a finished node's value came from."""
    assert node.call
    me, value, taken = opening(marked(node)), worded(node.result), len(node.call.children)
    if node.is_hit:
        return returning(node)
    if node.is_guess:
        return f"{me} is estimated at {value}."
    if not taken:
        return f"{me} scores {value}{f' for {max_side(node)}' if node.in_game else ''}."
    if node.player == CHANCE and node.skipped:
        return f"{me} is worth {value}: {best_case(node, taken)}."
    if node.player == CHANCE:
        shown = terms(node, taken) if taken <= 6 else [*terms(node, 5), "…"]
        return f"{me} is worth {value}: {' + '.join(shown)}."
    line = node.best_line()
    if node.in_game:
        return f"{me} is worth {value}. That comes from playing on with {chain(line[1:])}."
    return f"{me} is worth {value}. That comes from {marked(line[-1])}, along {chain(line)}."


def verdict(node: Node, step: int) -> str:
    """What its parent makes of it. One child is called better than another only if that is sure."""
    parent = node.parent
    if parent is None or parent.player == CHANCE or step <= node.end:
        return ""
    taken = parent.taken(step)
    best = parent.best_child(taken)
    chooser = f"{opening(marked(parent))}, as {role(parent.player)},"
    if not best.result.assures(parent.player):
        if taken == 1:
            return ""
        enough = "high" if parent.player == MAX else "low"
        return (
            f"None of {marked(parent)}'s {options(parent, taken)} searched is {enough} enough to "
            "matter, so the search has not learned which of them is best."
        )
    if best.path == node.path:
        if parent.status(step) != DONE:
            return f"{chooser} prefers it for now."
        if parent.result.bound == EXACT:
            return f"{chooser} chooses it."
        return f"{chooser} has found it good enough, and need not learn if another is better."
    rival, tied = marked(best), node.result.number == best.result.number
    if tied and node.result.bound == best.result.bound == EXACT:
        tie = f"It ties with {rival}, which was searched first and so is kept."
        return tie + timing(node, best)
    gains = "gets" if parent.player == MAX else "holds MAX to"
    better = f"{gains} {worded(best.result)} with {rival}"
    assert node.call
    if len(node.moves) > 1 and node.call.children and node.player not in (parent.player, CHANCE):
        effect = "no better, given" if tied else "refuted by"
        reply = marked(node.best_child())
        return f"{chooser} {better}: the move to {marked(node)} is {effect} the reply {reply}."
    return f"{chooser} {better} instead."


def timing(one: Node, other: Node) -> str:
    """Why a win now ties with a win later."""
    if wins_at_once(one) == wins_at_once(other) or one.result.estimated or other.result.estimated:
        return ""
    quick = one if wins_at_once(one) else other
    return f" Only {marked(quick)} wins at once, but the scores say who wins, and not how soon."
