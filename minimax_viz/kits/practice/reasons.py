"""Why each answer is what it is: the rule, with the numbers."""

from math import inf, isinf

from ...core.attributes import EXACT, Value, bare_number, label
from ...core.games.protocol import CHANCE, MAX, is_built_in
from ...core.games.scores import count, odds_text, show
from ...core.search.nodes import Node
from ...core.search.options import RIGHT_TO_LEFT
from ...core.words.names import chain, marked, max_side, opening, worded
from ...core.words.positions import move_phrase
from ...core.words.sentences import acting, best_case, terms
from .questions import ALPHA, CUT, ENDS, MOVE, VALUE, Question, WindowEnd, in_full

LISTED = 9  # values in one sentence


def why_not(question: Question, given: Value) -> str:
    """What is wrong with an answer, and the reason for the right one."""
    node, field, me = question.node, question.field, marked(question.node)
    if question.meant(given.number) is not None:
        return f"The number in {label(given)} is right, but not its sign. {for_a_sign(question)}"
    if field == CUT:
        verdict = "must not be cut" if given.number else "should be cut"
        return f"The edge to {me} {verdict}. {for_a_cut(question)}"
    if field == MOVE:
        return for_a_move(node, node.child(int(given.number)))
    if field == VALUE:
        return f"{label(given)} is not right for {me}. {for_a_value(question)}"
    verdict = f"{opening(me)}'s {ENDS[field].letter} is not {show(given.number)}."
    return f"{verdict} {for_a_bound(question)}"


def number_at(node: Node, number: float) -> str:
    """A number that is worked out at a node, marked as an estimate if the node's value is one."""
    return bare_number(node.result._replace(number=number))


def returns(node: Node, taken: int) -> str:
    """What a node's first children return. A game's moves are each searched in full."""
    if node.in_game:
        verb, values = "are worth", [worded(in_full(child).result) for child in node.children()]
    else:
        verb, values = "return", [bare_number(node.child(n).result) for n in range(taken)]
        if taken == 1:
            return f"{marked(node.child(0))} returns {values[0]}."
    side = "right" if node.problem.order == RIGHT_TO_LEFT else "left"
    kind = "outcomes" if node.player == CHANCE else "moves" if node.in_game else "children"
    some = f"first {len(values)} " if len(values) < len(node.moves) else ""
    if len(values) > LISTED + 1:
        values[LISTED:] = [f"and {len(values) - LISTED} more"]
    return f"From the {side}, {marked(node)}'s {some}{kind} {verb} {', '.join(values)}."


def scoring(root: Node) -> str:
    """What a game's values mean."""
    text = f"Values are for {max_side(root)}."
    if is_built_in(root.position):
        text += f" {root.position.scoring()}"
    if root.problem.limit != inf:
        text += f" After {count(int(root.problem.limit), 'move')}, the heuristic guesses."
    return text


def written_sum(node: Node, taken: int) -> list[str]:
    """The terms of a chance node's sum so far. The first of many are added up."""
    if taken <= 4:
        return terms(node, taken)
    return [bare_number(node.so_far(taken - 1)), terms(node, taken)[-1]]


def out_of_window(node: Node, taken: int) -> str:
    """The sum that cuts a chance node, against the bound that it cannot pass."""
    ties = node.problem.cut_on_equal
    if node.fails_low:
        against = f"{'not above' if ties else 'below'} its α = {show(node.alpha)}"
    else:
        against = f"{'not below' if ties else 'above'} its β = {show(node.beta)}"
    return f"{best_case(node, taken)}, {against}"


def for_a_value(question: Question) -> str:
    node, taken = question.node, question.taken
    held = number_at(node, node.so_far(taken).number)
    if node.player == CHANCE and node.skipped and question.final:
        text = f"It is cut, and returns a bound: {out_of_window(node, taken)}."
    elif node.player == CHANCE:
        written = " + ".join(written_sum(node, taken))
        text = f"{acting(node)}, so it adds up probability × value: {written} = {held}."
    elif node.in_game:
        line = chain(node.best_line()[1:])
        return f"Best play begins {line}, and is worth {worded(node.result)}. {scoring(node)}"
    elif taken == 1:
        text = f"{returns(node, 1)} That is the only value it has got, so it holds {held}."
    elif question.final:
        goal = "highest" if node.player == MAX else "lowest"
        text = f"{returns(node, taken)} {acting(node)}, so it takes the {goal}: {held}."
    else:
        goal = "higher" if node.player == MAX else "lower"
        before, new = bare_number(node.so_far(taken - 1)), bare_number(node.child(taken - 1).result)
        text = f"{acting(node)}, so of its best so far, {before}, and the new {new}, "
        text += f"it keeps the {goal}: {held}."
    soft, *others = question.accepted
    if others and others[0] != soft:
        text += f" Fail-hard code returns {show(others[0])}, which is also right."
    return text


def for_a_sign(question: Question) -> str:
    """What is known of a node's true value."""
    node, taken = question.node, question.taken
    if question.has_more_to_come:
        return f"{acting(node)}, and holds {worded(node.so_far(taken))} so far, with more to come."
    exactly = "exactly " if node.result.bound == EXACT else ""
    return f"The leaves read show that {marked(node)} is worth {exactly}{worded(node.result)}."


def origin(node: Node, end: WindowEnd) -> str:
    """Where the α or β that a node starts with comes from."""
    parent, me, number = node.parent, opening(marked(node)), end.at(node)
    bound, extreme = f"{end.letter} = {show(number)}", "lowest" if end is ALPHA else "highest"
    if parent is None and isinf(number):
        return f"{me} starts with {bound}."
    if parent is None:
        return f"{me} starts with {bound}, the {extreme} score there can be."
    if parent.player != CHANCE:
        return f"{me} inherits {bound} from {marked(parent)}."
    average, goal = f"{marked(parent)}'s average", show(end.at(parent))
    if number == end.of(node.problem.bounds):
        far, past = ("low", "below") if end is ALPHA else ("high", "above")
        return f"{me} gets {bound}: no score is {far} enough to force {average} {past} {goal}."
    written = written_sum(parent, node.index)
    written.append(f"{odds_text(parent.odds[node.index])} × {show(number)}")
    text = f"{me} gets {bound}, which would bring {average} just to its {end.letter}"
    if rest := parent.average(node.index + 1).rest:
        others = show(end.other.of(node.problem.bounds))
        written.append(f"{odds_text(rest)} × {others}")
        text += f", with {others} for the rest"
    return f"{text}: {' + '.join(written)} = {goal}."


def for_a_bound(question: Question) -> str:
    node, end, taken = question.node, ENDS[question.field], question.taken
    if not taken:
        return origin(node, end)
    if end.owner != node.player:
        keeps = f"{acting(node)}, so it never moves {end.letter}, and only values come up."
        return f"{origin(node, end)} {keeps}"
    if question.final:
        before, facts = end.at(node), f"{origin(node, end)} {returns(node, taken)}"
    else:
        before, child = end.at(node, taken - 1), node.child(taken - 1)
        facts = f"It was {show(before)}, and {marked(child)} returns {bare_number(child.result)}."
    moves, now = "rises" if end is ALPHA else "falls", end.at(node, taken)
    change = f"only ever {moves}: it stays" if now == before else f"{moves} to"
    return f"{facts} {acting(node)}, so {end.letter} {change} {show(now)}."


def standing(node: Node, taken: int) -> str:
    """The numbers that decide whether a node goes on."""
    alpha, beta = node.window_after(taken)
    text = f"{opening(marked(node))} has α = {show(alpha)} and β = {show(beta)}"
    if node.player == CHANCE:
        average = node.average(taken)
        least, most = number_at(node, average.least), number_at(node, average.most)
        text += f", and its average can still be from {least} to {most}"
    return f"{text}, after {marked(node.child(taken - 1))}." if taken else f"{text}."


def cut_rule(node: Node) -> str:
    me, ties = opening(marked(node)), node.problem.cut_on_equal
    if node.player == CHANCE:
        test = "≤ α or ≥ β" if ties else "< α or > β"
        return f"{me} is cut only once its average is sure to be {test}."
    return f"{me} skips its other children when α {'≥' if ties else '>'} β, and only then."


def for_a_cut(question: Question) -> str:
    node, taken = question.actor, question.taken
    if not taken:
        return f"A node tests for a cut only after it has read a child. {standing(node, 0)}"
    text = f"{standing(node, taken)} {cut_rule(node)}"
    if question.node.call:
        return text
    if node.player == CHANCE:
        cause = out_of_window(node, taken)
        return f"At {marked(node)}, {cause}. So it skips all its other outcomes."
    if above := node.supplier():
        letter = "α" if node.fails_low else "β"
        return f"{text} That {letter} comes from {marked(above)}."
    return text


def for_a_move(root: Node, chosen: Node) -> str:
    full, best, it = in_full(chosen), worded(root.result), marked(chosen)
    value = worded(full.result)
    if root.position is not None:
        text = f"The best move is not {move_phrase(root.position, chosen.path[-1])}."
        if full.call and full.call.children and full.player not in (root.player, CHANCE):
            value += f" after the reply {marked(full.best_child())}"
        return f"{text} It is worth {value}, and another move is worth {best}. {scoring(root)}"
    goal = "highest" if root.player == MAX else "lowest"
    text = f"The best move is not the one to {it}. {acting(root)} and wants the {goal} value: "
    text += f"{marked(root.best_child())} gives {best}."
    if not chosen.call:
        return f"{text} {it} was skipped, and is worth {value}."
    if chosen.result.number == full.result.number:
        return f"{text} {it} gives {value}."
    return f"{text} {it} is only known to be {worded(chosen.result)}, and is really worth {value}."
