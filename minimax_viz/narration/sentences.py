"""One sentence for each step: who acts, the numbers, and the consequence."""

from ..games.connect_four import ConnectFour
from ..games.protocol import CHANCE, MAX
from ..games.scores import count, odds_text, show
from ..games.tictactoe import TicTacToe
from ..games.tree import TreeNode
from ..searching.engine import EXACT, Call
from ..searching.nodes import Node
from .names import chain, clip, ending, move_phrase, name, options, role, spoken, subject


def sentence(kind: str, node: Node, child: Node | None) -> str:
    call = node.call
    assert call
    if kind == "enter":
        return entering(node, call)
    if kind == "take":
        assert child
        return taking(node, child)
    if kind == "cut":
        return cutting(node)
    return returning(node, call) if node.parent else concluding(node, call)


def frame_of(node: Node) -> str:
    """One line of the call stack."""
    game, turn = node.game, node.player.upper()
    if isinstance(game, TreeNode) and not game.position:
        return f"{clip(game.name, 7) or 'leaf'}: depth {node.depth}, index {game.index}, {turn}"
    label = name(node).strip("“”") if node.parent else "root"
    return f"{clip(label, 10)}: depth {node.depth}, {turn}{side(node)}"


def side(node: Node) -> str:
    game = node.position
    return f" ({clip(str(game.to_move), 8)})" if game and node.player != CHANCE else ""


def acting(node: Node) -> str:
    """'B is MIN'. A game's node is named for the move before it, so say who moves now."""
    if node.position:
        return f"At {name(node)}, {clip(str(node.position.to_move))} is {role(node.player)}"
    return f"{subject(node)} is {role(node.player)}"


def entering(node: Node, call: Call) -> str:
    parent, me = node.parent, name(node)
    if parent is None:
        opening = f"Start at {me}."
    elif parent.position and parent.player != CHANCE:
        mover = clip(str(parent.position.to_move))
        opening = f"{mover} tries {move_phrase(parent.position, node.path[-1])}: enter {me}."
    else:
        own = me.replace(f"{name(parent)}'s ", "its ")
        opening = f"{subject(parent)} calls {own}."
    if call.seen_at is not None:
        return f"{opening} This position has come up before."
    if call.estimated and not call.children:
        return f"{opening} That is the depth limit, so the search looks no further."
    if not call.children:
        return (
            f"{opening} The game is over there."
            if node.position
            else f"{opening} A leaf has no children, only a score."
        )
    among = options(node, len(call.moves))
    if node.player == CHANCE:
        return (
            f"{opening} It is a chance node, and averages its {count(len(call.moves), 'outcome')}."
        )
    goal = "highest" if node.player == MAX else "lowest"
    wish = f"wants the {goal} value among its {among}" if len(call.moves) > 1 else f"has {among}"
    text = f"{opening} {acting(node)} and {wish}."
    if not node.record.problem.prunes:
        return text
    window = f"α = {show(node.alpha)} and β = {show(node.beta)}"
    return f"{text} It inherits {window}." if parent else f"{text} Nothing is sure yet: {window}."


def taking(node: Node, child: Node) -> str:
    assert child.call
    me, got = name(node), child.call.value
    before, after = node.holds(child.index), node.holds(child.index + 1)
    assert after is not None
    if node.player == CHANCE:
        share = f"{odds_text(node.odds[child.index])} × {show(got)}"
        return (
            f"{subject(node)} is a chance node: it adds {share}, so its sum is now {show(after)}."
        )
    offer = show(got) if child.call.bound == EXACT else f"“{spoken(child.call)}”"
    if before is None:
        verdict = f"{offer} is the first value it gets, so {me} now holds {show(got)}"
    elif after != before:
        beats = "beats" if node.player == MAX else "is lower than"
        verdict = f"{offer} {beats} its best so far, {show(before)}, so {me} now holds {show(got)}"
    elif got == before and child.call.bound == EXACT:
        verdict = f"{offer} only ties its best so far, so {me} keeps its earlier {show(before)}"
    else:
        beats = "does not beat" if node.player == MAX else "is not lower than"
        verdict = f"{offer} {beats} its best so far, so {me} keeps {show(before)}"
    return f"{acting(node)}: {verdict}.{narrowing(node, child.index)}"


def narrowing(node: Node, index: int) -> str:
    """What a child's value did to α or β."""
    problem = node.record.problem
    if not problem.prunes:
        return ""
    own = node.player != MAX
    window = node.window_after(index + 1)
    old, new = node.window_after(index)[own], window[own]
    if old == new:
        text = f" {'αβ'[own]} stays {show(old)}."
    else:
        text = f" {('α rises', 'β falls')[own]} from {show(old)} to {show(new)}."
    is_last = index + 1 == len(node.moves)
    if window[0] == window[1] and not problem.cut_on_equal and not is_last:
        return f"{text} α only equals β, and this rule does not cut on a tie."
    if window[0] >= window[1] and is_last and (problem.cut_on_equal or window[0] > window[1]):
        return f"{text} That would cut, but nothing is left to skip."
    return text


def cutting(node: Node) -> str:
    call = node.call
    assert call
    me, (alpha, beta) = name(node), node.window(node.end)
    opening = f"{acting(node)} and already has {show(call.value)}."
    if above := node.supplier():
        bound = show(beta if node.player == MAX else alpha)
        gain = "hold MAX to" if node.player == MAX else "get"
        never = "gains nothing by coming here" if alpha == beta else "will never come here"
        far = "" if node.parent and above.depth == node.depth - 1 else ", further up,"
        who = f"{subject(above)}{far}"
        if above.position:
            who = f"At {name(above)}{far or ','} {clip(str(above.position.to_move))}"
        reason = f"{who} can {gain} {bound} elsewhere, so it {never}"
    else:
        reason = "Nothing can be better for it"
    sign = "≥" if node.record.problem.cut_on_equal else ">"
    return (
        f"Cut: α = {show(alpha)} {sign} β = {show(beta)}. {opening} {reason}: "
        f"skip {me}'s other {skipped(node, call)}."
    )


def skipped(node: Node, call: Call) -> str:
    """What a cut saves: '2 leaves', or 'child (4 leaves)'."""
    if node.skipped > 2000:
        return options(node, node.skipped)
    sizes = [node.child(n).size for n in range(len(call.children), len(call.moves))]
    leaves = sum(size.leaves for size in sizes if size)
    if node.position is None and all(size and not size.height for size in sizes):
        return count(leaves, "leaf", "leaves").removeprefix("1 ")
    text = options(node, node.skipped).removeprefix("1 ")
    return f"{text} ({count(leaves, 'leaf', 'leaves')})" if all(sizes) else text


def returning(node: Node, call: Call) -> str:
    assert node.parent
    me, back = subject(node), f"returns {show(call.value)} to {name(node.parent)}"
    if call.seen_at is not None:
        first = node.lineage[0].descend(call.seen_at)
        return (
            f"Table hit: this position was searched at step {first.start:,}, after "
            f"{chain(first.lineage[1:])}. It is worth {spoken(call)}, so {name(node)} {back}."
        )
    if not call.children:
        if call.estimated:
            return f"The heuristic guesses {show(call.value)}, which is not final. {me} {back}."
        if node.position:
            return f"At {name(node)}, {ending(node)}: that scores {show(call.value)}. {me} {back}."
        return f"The leaf's score is {show(call.value)}, so it {back}."
    if node.player == CHANCE:
        return f"{me} has weighed every outcome and {back}: its expected value."
    done = (
        "stops early" if node.skipped else f"has tried every {'move' if node.position else 'child'}"
    )
    text = f"{me} {done} and {back}."
    if call.bound != EXACT:
        return f"{text} That is only a bound: its true value is {spoken(call)}."
    return f"{text} That rests on estimates." if call.estimated else text


def concluding(root: Node, call: Call) -> str:
    value = show(call.value)
    if call.estimated:
        text = (
            f"Looking {count(int(root.depth_left), 'move')} ahead, the estimated value is {value}."
        )
    else:
        text = f"The optimal value is {value}."
    if not call.children:
        is_board = isinstance(root.position, TicTacToe | ConnectFour)
        over = f"The game is over: {ending(root)}. " if is_board else "The game is over. "
        return over + text if root.position and not call.estimated else text
    if root.player == CHANCE:
        return f"{subject(root)} is a chance node, so nobody chooses a move. {text}"
    line = root.best_line()
    if root.position:
        move, shown = move_phrase(root.position, line[1].path[-1]), line[1:]
    else:
        move, shown = f"the one to {name(line[1])}", line
    who = f"{role(root.player)}{side(root)}"
    onward = f", and the best line is {chain(shown)}" if len(line) > 2 else ""
    return f"The best move for {who} is {move}{onward}.{saving(root, call)} {text}"


def saving(root: Node, call: Call) -> str:
    if not call.cuts or not root.size or root.depth_left < root.size.height:
        return ""
    return f" The search read {call.leaves:,} of {root.size.leaves:,} leaves."
