"""How each practice question is asked, and its hints."""

from ...core.attributes import bare_number
from ...core.games.protocol import CHANCE, MAX, MIN, about
from ...core.games.scores import odds_text, show
from ...core.search.nodes import Node
from ...core.search.options import RIGHT_TO_LEFT
from ...core.words.names import marked, opening, role, worded
from ...core.words.sentences import acting
from .questions import ALPHA, CUT, ENDS, MOVE, Question, WindowEnd
from .reasons import cut_rule, origin, returns, scoring, standing


def instructions(root: Node) -> str:
    """The task of an exam."""
    chooses = root.player != CHANCE
    if root.in_game:
        task = "Click the best move, type its value" if chooses else "Type the expected value"
        return f"{task} beside the root, then press check. {scoring(root)}"
    text = "Fill in each node's value"
    if root.problem.prunes:
        text += ", with its α and β as it finishes (inf is ∞), and click each edge that is cut"
    if root.problem.order == RIGHT_TO_LEFT:
        text = f"Search from right to left. {text}"
    return f"{text}. Then {'click the best move, and press' if chooses else 'press'} check."


def prompt(question: Question) -> str:
    node, field, me = question.node, question.field, marked(question.node)
    if field == MOVE:
        text = f"Click the best move for {role(node.player)}."
        return f"{text} {scoring(node)}" if node.in_game else text
    if field == CUT:
        return f"Does {marked(question.actor)} go on? Click {me} if so, or the edge to it to cut."
    if node.in_game:
        what = "the expected value" if node.player == CHANCE else "that move worth"
        return f"What is {what}? Type it in the box beside the root. {scoring(node)}"
    if end := ENDS.get(field):
        if not question.taken:
            return f"The search enters {me}. What is its {end.letter}? (Type inf for ∞.)"
        before = show(end.at(node, question.taken - 1))
        return f"{opening(me)}'s {end.letter} was {before}. What is it now?"
    if question.final:
        return f"{opening(me)} stops early. What does it return?"
    child = node.child(question.taken - 1)
    text = f"{marked(child)} returns {bare_number(child.result)}"
    if node.player == CHANCE:
        text += f", with probability {odds_text(node.odds[child.index])}."
        text += f" What is {me}'s sum of probability × value now?"
    else:
        text += f". What does {me} hold now?"
    if child.index:
        return f"{opening(me)} holds {worded(node.so_far(child.index))} so far. {text}"
    return text


def hints(question: Question) -> list[str]:
    """Two hints: first the rule, then the numbers that it applies to."""
    node, field, taken = question.actor, question.field, question.taken
    if field == CUT:
        rule = f"Like any node, {marked(node)} always reads its first child."
        return [cut_rule(node) if taken else rule, standing(node, taken)]
    if end := ENDS.get(field):
        values = f" {returns(node, taken)}" if taken and end.owner == node.player else ""
        return [bound_rule(node, end), origin(node, end) + values]
    if node.player == CHANCE and node.skipped and question.final:
        return [
            f"{acting(node)}. When cut, it returns the bound that cut it: its average, with the "
            "highest or the lowest score for each unread outcome.",
            standing(node, taken),
        ]
    takes = {MAX: "the highest", MIN: "the lowest", CHANCE: "the sum of probability × value"}
    rule = f"{acting(node)}: of what its children return, it takes {takes[node.player]}."
    if about(node.position).line:
        rule = "Look for a win now, then for a threat to block, then for two threats at once."
    if field == MOVE and not node.in_game and node.problem.prunes:
        rule += " A later child that only ties may have returned a bound, and be worse."
    return [rule, returns(node, taken)]


def bound_rule(node: Node, end: WindowEnd) -> str:
    letter = end.letter
    start = "A node starts with its parent's α and β."
    if node.parent is None:
        start = "The root starts with the widest window: α and β are as far apart as scores can be."
    elif node.parent.player == CHANCE:
        score = "highest" if end is ALPHA else "lowest"
        start = (
            f"Under a chance node, {letter} is the value that would make the average equal the "
            f"chance node's {letter}, with the {score} score for each later outcome. It stays "
            "within the scores' bounds, which are infinite unless they are given."
        )
    return f"Look at {marked(node)}'s {letter}. {start} Then MAX may raise α, and MIN may lower β."
