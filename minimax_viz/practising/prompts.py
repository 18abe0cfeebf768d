"""How each practice question is asked, and its hints."""

from ..games.protocol import CHANCE, MAX
from ..games.scores import show
from ..narration.names import name_of, opening, role, worded
from .grading import BETA, CUT, LETTERS, MOVE, VALUE, Question, window_before


def prompt(question: Question) -> str:
    node, field = question.node, question.field
    if field == MOVE:
        return f"Click the best move for {role(node.player)}."
    if field == CUT:
        assert node.parent
        parent, me = name_of(node.parent), name_of(node)
        return f"Does {parent} go on? Click {me} if so, or the edge to it to cut."
    if node.in_game:
        return "What is that move worth? Type it in the box beside the root."
    if not question.taken:
        return f"The search enters {name_of(node)}. What is its {LETTERS[field]}? (Type inf for ∞.)"
    if field != VALUE:
        return f"And what is {name_of(node)}'s {LETTERS[field]} now?"
    child = node.child(question.taken - 1)
    assert child.call
    return f"{name_of(child)} returns {show(child.call.value)}. What does {name_of(node)} hold now?"


def hints(question: Question) -> list[str]:
    """First the rule, then the numbers that it applies to."""
    node, field = question.node, question.field
    if field == CUT:
        parent = node.parent
        assert parent
        alpha, beta = window_before(node)
        sign = "≥" if node.problem.cut_on_equal else ">"
        return [
            f"{opening(name_of(parent))} skips the rest of its children as soon as its α {sign} β.",
            f"Before {name_of(node)}, {name_of(parent)} has "
            f"α = {show(alpha)} and β = {show(beta)}.",
        ]
    assert node.call
    children = [node.child(n).result for n in range(question.taken or len(node.call.children))]
    values = ", ".join(map(worded, children[:12])) + ", …" * (len(children) > 12)
    if field in LETTERS:
        letter, source = LETTERS[field], node.parent
        start = show(node.window_after(0)[field == BETA])
        rule = "A node starts with its parent's α and β. Then MAX may raise α, and MIN may lower β."
        origin = (
            f"{name_of(source)} hands down {letter} = {start}"
            if source
            else f"{letter} starts at {start}"
        )
        return [rule, f"Here {origin}." + f" Its children return {values}." * bool(question.taken)]
    takes = {MAX: "the highest", CHANCE: "the weighted average"}.get(node.player, "the lowest")
    rule = f"{name_of(node)} is {role(node.player)}: it takes {takes} of what its children return."
    if node.in_game:
        rule = (
            "Look for a win now, then for a reply that you must stop, then for two threats at once."
        )
    return [rule, f"From the left, its children return {values}."]
