"""One sentence for each step: who acts, the numbers, and the consequence."""

from math import inf

from ..attributes import EXACT, Value, bare_number
from ..games.protocol import CHANCE, MAX, about
from ..games.scores import count, odds_text, show
from ..games.tree import TreeNode
from ..search.nodes import Node
from ..search.steps import Event
from .listing import BOARD, FLAT, GENERAL, listing_for
from .names import (
    WORDS,
    Said,
    chain,
    edge_name,
    ending,
    marked,
    max_side,
    name_of,
    opening,
    options,
    role,
    side_of,
    unmarked,
    worded,
)
from .positions import clip, move_phrase


def sentence(event: Event) -> Said:
    node = event.node
    if event.kind == "enter":
        return unmarked(f"{arriving(node)} {introducing(node)}", node)
    if event.child:
        return unmarked(receiving(node, event.child), node)
    if event.kind == "cut":
        return cutting(node)
    return unmarked(returning(node) if node.parent else concluding(node), node)


def call_of(node: Node) -> tuple[str, str]:
    """The name and the arguments of an open call."""
    game, turn = node.game, node.player.upper()
    if isinstance(game, TreeNode) and not node.in_game:
        return clip(game.name, 7) or "leaf", f"depth {node.depth}, index {game.index}, {turn}"
    name = name_of(node).strip("“”") if node.parent else "root"
    side = f" ({clip(side_of(node), 8)})" if side_of(node) else ""
    if listing_for(node) == BOARD:  # lesson 2's function has no depth
        return name, f"is_max {node.player == MAX}{side}"
    return clip(name, 12), f"depth {node.depth}, {turn}{side}"


def acting(node: Node) -> str:
    """Who acts: 'B is MIN'. A game's node is named for the move before it, so it gets a side."""
    if side := side_of(node):
        return f"At {marked(node)}, {side} is {role(node.player)}"
    return f"{opening(marked(node))} is {role(node.player)}"


def quoted(value: Value) -> str:
    """A value as the subject of a sentence, or a term of a sum."""
    return worded(value) if value.bound == EXACT else f"“{worded(value)}”"


def arriving(node: Node) -> str:
    parent = node.parent
    if parent is None:
        return f"Start at {marked(node)}."
    if parent.position is not None and parent.player != CHANCE:
        move = move_phrase(parent.position, node.path[-1])
        return f"{side_of(parent)} tries {move}: enter {marked(node)}."
    called = marked(node).replace(f"{marked(parent)}'s ", "its ")
    move = f", by “{edge_name(node)}”" if edge_name(node) else ""
    return f"{opening(marked(parent))} calls {called}{move}."


def introducing(node: Node) -> str:
    assert node.call
    if node.is_hit:
        return "This position has come up before."
    if node.is_guess:
        return "That is the depth limit, so the search looks no further."
    if not node.call.children and node.in_game:
        return "The game is over there."
    if not node.call.children:
        return "The leaf has no children, only a score."
    among = options(node, len(node.moves))
    if node.player == CHANCE:
        text = f"{acting(node)}, and averages its {among}."
    elif len(node.moves) == 1:
        text = f"{acting(node)} and has {among}."
    else:
        goal = "highest" if node.player == MAX else "lowest"
        text = f"{acting(node)} and wants the {goal} value among its {among}."
    if not node.problem.prunes:
        return text
    window = f"α = {show(node.alpha)} and β = {show(node.beta)}"
    is_open = (node.alpha, node.beta) == (-inf, inf)
    if node.parent is None:
        return f"{text} {'Nothing is sure yet:' if is_open else 'The bounds give'} {window}."
    if node.parent.player != CHANCE:
        return f"{text} It inherits {window}."
    why = "any value could matter to" if is_open else "a value past them cannot help"
    return f"{text} It gets {window}: {why} the average above."


def receiving(node: Node, child: Node) -> str:
    me, offer, now = marked(node), quoted(child.result), node.so_far(child.index + 1)
    if node.player == CHANCE:
        share = f"{odds_text(node.odds[child.index])} × {offer}"
        return f"{acting(node)}: it adds {share}, so its sum is now {worded(now)}."
    if listing_for(node) != GENERAL:
        return f"{acting(node)}: {storing(node, child)}"
    if not child.index:
        verdict = f"is the first value it gets, so {me} now holds {worded(now)}"
    else:
        before, got = node.so_far(child.index), child.result
        if now.number != before.number and not got.assures(node.player):
            # Two bounds on one side: the numbers differ, but either child may be the better.
            held = bare_number(before)
            verdict = f"is a looser bound than its {held}, so {me} holds {worded(now)}"
        elif now.number != before.number:
            beats = "beats" if node.player == MAX else "is lower than"
            verdict = f"{beats} its best so far, {worded(before)}, so {me} now holds {worded(now)}"
        elif not before.assures(node.player):
            verdict = f"leaves its number as it was, so {me} holds {worded(now)}"
        elif got.number == before.number and got.bound == EXACT:
            verdict = f"only ties its best so far, so {me} keeps its earlier {worded(now)}"
        else:
            beats = "does not beat" if node.player == MAX else "is not lower than"
            verdict = f"{beats} its best so far, so {me} keeps {worded(now)}"
    return f"{acting(node)}: {offer} {verdict}.{narrowing(node, child.index)}"


def storing(node: Node, child: Node) -> str:
    """What lesson 1's or 2's function does with a value: it keeps them all, and then chooses."""
    got, now = worded(child.result), worded(node.so_far(child.index + 1))
    is_max = node.player == MAX
    if listing_for(node) == FLAT and not child.index:
        return f"its left value is {got}, and it has yet to get its right."
    if listing_for(node) == FLAT:
        choice = f"The {'higher' if is_max else 'lower'} of {worded(node.so_far(1))} and {got}"
        return f"its right value is {got}. {choice} is {now}."
    choice = f" The {'highest' if is_max else 'lowest'} of them is {now}." if child.index else ""
    return f"it adds {got} to its values, and undoes the move to cell {child.path[-1]}.{choice}"


def narrowing(node: Node, index: int) -> str:
    """What a child's value did to α or β."""
    problem = node.problem
    if not problem.prunes:
        return ""
    (old_alpha, old_beta), (alpha, beta) = node.window_after(index), node.window_after(index + 1)
    if alpha != old_alpha:
        text = f" α rises from {show(old_alpha)} to {show(alpha)}."
    elif beta != old_beta:
        text = f" β falls from {show(old_beta)} to {show(beta)}."
    else:
        text = f" α stays {show(alpha)}." if node.player == MAX else f" β stays {show(beta)}."
    is_last = index + 1 == len(node.moves)
    if is_last and problem.cuts(alpha, beta):
        return f"{text} That would cut, but nothing is left to skip."
    if alpha == beta and not problem.cut_on_equal and not is_last:
        return f"{text} α only equals β, and this rule does not cut on a tie."
    return text


def cutting(node: Node) -> Said:
    """The sentence of a node's cut, ready to show."""
    return unmarked(marked_cut(node), node)


def marked_cut(node: Node) -> str:
    assert node.call
    taken = len(node.call.children)
    if node.player == CHANCE:
        cause = f"{acting(node)}, and {best_case(node, taken)}."
    else:
        alpha, beta = node.window_after(taken)
        sign = "≥" if node.problem.cut_on_equal else ">"
        cause = f"α = {show(alpha)} {sign} β = {show(beta)}. {acting(node)} and already has "
        cause += f"{worded(node.so_far(taken))}."
    return f"Cut: {cause} {cut_reason(node)}: skip {marked(node)}'s other {skipped(node)}."


def terms(node: Node, taken: int) -> list[str]:
    """A chance node's sum, written out."""
    values = (bare_number(node.child(index).result) for index in range(taken))
    return [f"{odds_text(odds)} × {value}" for odds, value in zip(node.odds, values, strict=False)]


def best_case(node: Node, taken: int) -> str:
    """The sum that shows a chance node to be out of its window, whatever its other outcomes."""
    (low, high), average, so_far = node.problem.bounds, node.average(taken), node.so_far(taken)
    score, total = (high, average.most) if node.fails_low else (low, average.least)
    read = terms(node, taken) if taken < 4 else [bare_number(so_far)]
    added = " + ".join([*read, f"{odds_text(average.rest)} × {show(score)}"])
    equals = bare_number(node.result._replace(number=total))
    return f"even {show(score)} for the rest gives {WORDS[so_far.bound]}{added} = {equals}"


def cut_reason(node: Node) -> str:
    """Why nothing that a node has not read yet can matter."""
    assert node.call
    above, bound = node.supplier(), node.alpha if node.fails_low else node.beta
    if above is None and node.player == CHANCE:
        return "The rest cannot move that"
    if above is None:
        return "Nothing can be better for it"
    who, far = marked(above), "" if above.depth == node.depth - 1 else ", further up,"
    if above.player == CHANCE:
        needs = "more than {}" if node.fails_low else "less than {}"
        if not node.problem.cut_on_equal:
            needs = "{} or more" if node.fails_low else "{} or less"
        return f"The average at {who}{far} matters only if it gets {needs.format(show(bound))} here"
    has = worded(above.so_far(node.lineage[above.depth + 1].index))
    gain = "get" if above.player == MAX else "hold MAX to"
    never = "gains nothing by coming here" if node.call.value == bound else "will never come here"
    if side := side_of(above):
        return f"At {who}{far or ','} {side} can {gain} {has} elsewhere, so it {never}"
    return f"{opening(who)}{far} can {gain} {has} elsewhere, so it {never}"


def skipped(node: Node) -> str:
    """What a cut saves: '2 leaves', or 'child (4 leaves)'."""
    text = options(node, node.skipped).removeprefix("1 ")
    if node.skipped > 2000:
        return text
    sizes = [node.child(n).size for n in range(len(node.moves) - node.skipped, len(node.moves))]
    leaves = count(sum(size.leaves for size in sizes if size), "leaf", "leaves")
    if not node.in_game and all(size and not size.height for size in sizes):
        return leaves.removeprefix("1 ")
    return f"{text} ({leaves})" if all(sizes) else text


def returning(node: Node) -> str:
    assert node.parent and node.call
    me, result, position = marked(node), node.result, node.position
    back = f"returns {bare_number(result)} to {marked(node.parent)}"
    if node.is_hit:
        first = node.first_visit
        return (
            f"Table hit: this position was searched at step {first.start:,}, after "
            f"{chain(first.lineage[1:])}. It is worth {worded(result)}, so it {back}."
        )
    if node.is_guess:
        return f"The heuristic guesses {worded(result)}, which is not final. {me} {back}."
    if not node.call.children:
        if position is None:
            return f"The leaf's score is {worded(result)}, so it {back}."
        scores = f"that scores {worded(result)} for {max_side(node)}"
        return f"At {me}, {ending(position)}: {scores}. {me} {back}."
    if node.skipped:
        text = f"{me} stops early and {back}."
    elif node.player != CHANCE:
        text = f"{me} has tried every {'move' if node.in_game else 'child'} and {back}."
    else:
        expected = ": its expected value" if result.bound == EXACT else ""
        text = f"{me} has weighed every outcome and {back}{expected}."
    if result.bound != EXACT:
        value = "estimated" if result.estimated else "true"
        return f"{text} That is only a bound: its {value} value is {worded(result)}."
    return f"{text} That rests on estimates." if result.estimated else text


def concluding(root: Node) -> str:
    assert root.call
    result, position = root.result, root.position
    value = f"The optimal value is {worded(result)}."
    if result.estimated:
        ahead = count(int(root.depth_left), "move")
        value = f"Looking {ahead} ahead, the estimated value is {worded(result)}."
    if root.in_game or root.player != MAX:
        value = f"Values are for {max_side(root)}. {value}"
    if root.call.children:
        return f"{choosing(root)} {value}"
    if position is None or root.is_guess:
        return value
    return f"The game is over{f': {ending(position)}' if about(position).line else ''}. {value}"


def choosing(root: Node) -> str:
    if root.player == CHANCE:
        return f"{acting(root)}, so nobody chooses a move.{work_saved(root)}"
    line = root.best_line()
    if root.position is not None:
        who, shown = f"{role(root.player)} ({side_of(root)})", line[1:]
        move = move_phrase(root.position, line[1].path[-1])
    else:
        who, shown = role(root.player), line
        move = f"“{edge_name(line[1])}”" if edge_name(line[1]) else f"the one to {marked(line[1])}"
    onward = f", and the best line is {chain(shown)}" if len(line) > 2 else ""
    remark = passed_over(root, line[1]) or work_saved(root)
    return f"The best move for {who} is {move}{onward}.{remark}"


def wins_at_once(node: Node) -> bool:
    """Does the move to this node end the game, and in favour of the side that makes it?"""
    even, parent = node.problem.referee.even, node.parent
    if even is None or not parent or not node.call or node.moves or node.is_guess:
        return False
    return node.call.value > even if parent.player == MAX else node.call.value < even


def passed_over(root: Node, chosen: Node) -> str:
    """A word on a win now that only ties with the win that was chosen."""
    assert root.call and chosen.call
    if root.position is None or wins_at_once(chosen) or chosen.result.estimated:
        return ""
    for index, call in enumerate(root.call.children):
        if call.value == chosen.call.value and wins_at_once(child := root.child(index)):
            move = move_phrase(root.position, child.path[-1])
            move = move[0].upper() + move[1:]
            return f" {move} wins at once, but a later win scores just as much."
    return ""


def work_saved(root: Node) -> str:
    assert root.call
    problem = root.problem
    lacks_a_bound = inf in map(abs, problem.bounds)
    if problem.prunes and not root.call.cuts and root.record.has_chance and lacks_a_bound:
        return (
            " Nothing was cut. With both bounds on the scores, as in bounds=(low, high), a chance"
            " node could stop once its other outcomes cannot matter."
        )
    if not root.call.cuts or not root.size or root.depth_left < root.size.height:
        return ""
    return f" The search read {root.call.leaves:,} of {root.size.leaves:,} leaves."
