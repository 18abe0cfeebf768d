"""Which node of the true tree each of a learner's calls is about, where that can be told."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from ...core.search.nodes import Node
from .options import CheckOptions
from .subjects import nested, subject_at
from .tracing import Invocation, Trace
from .trees import leaves_of, subtrees_of


def locate_all(trace: Trace) -> None:
    if trace.options.takes == "tree":
        subtrees = subtrees_of(nested(trace.root))
        for code in {visit.code for visit in trace.visits}:
            choose_subject([visit for visit in trace.visits if visit.code == code], subtrees)
    outermost = [visit for visit in trace.visits if not visit.caller]  # a lambda may make several
    locate_calls(outermost, trace.root, trace)
    for visit in trace.visits:  # a caller comes before the calls that it makes
        if visit.node and visit.children:
            locate_calls(visit.children, visit.node, trace)


def choose_subject(calls: list[Invocation], subtrees: list[Any]) -> None:
    """Pick one function's subject: the variable that most often holds a part of the tree.

    If that is never a list, yet the function recurs, it is only some number, such as a depth.
    """
    held = [(k, v) for visit in calls[:200] for k, v in visit.subject.items() if v in subtrees]
    lists = {name for name, value in held if isinstance(value, list)}
    recurs = any(visit.caller and visit.caller.code == visit.code for visit in calls)
    votes = Counter(name for name, _ in held if name in lists or not (lists or recurs))
    name = max(votes, key=votes.__getitem__, default="")
    for visit in calls:
        visit.subject = visit.subject.get(name)
        visit.numbers.pop(name, None)


def locate_calls(calls: list[Invocation], here: Node, trace: Trace) -> None:
    """Place the calls that were made at one node, each function's apart from the others'."""
    for code in {visit.code for visit in calls}:
        made = [visit for visit in calls if visit.code == code]
        if trace.options.takes == "scores":
            by_index(made, here)
            continue
        by_subject(made, here, trace.options)
        # Given its caller's position and a move, as in value(board, cell), a call is elsewhere.
        alike = {v.text for v in (*made, *made[0].lineage) if v.node is here and v.code == code}
        if code in trace.recurring and len(alike) > 1:
            for visit in made:
                visit.node = None


def by_subject(made: list[Invocation], here: Node, options: CheckOptions) -> None:
    """Place each call at the nearest node with its subject. Equal subtrees are taken in turn."""
    near = [(node, subject_at(node, options)) for node in (here, *here.children())]
    taken = set()
    for visit in made:
        nodes = [node for node, subject in near if subject == visit.subject] or [
            node for node in grandchildren(here) if subject_at(node, options) == visit.subject
        ]
        if nodes:
            visit.node = next((node for node in nodes if node.path not in taken), nodes[0])
            taken.add(visit.node.path)


def grandchildren(node: Node) -> Iterator[Node]:
    """The nodes two moves on. One function may play a move and also go through the replies."""
    return (below for child in node.children() for below in child.children())


def by_index(made: list[Invocation], here: Node) -> None:
    """Place calls on a flat list at a node's children, if one variable has their indexes."""
    first, caller = made[0], made[0].caller
    if not first.subject or len(made) > 2:
        return
    pairs = list(zip(made, here.children(), strict=False))
    witnesses = [*pairs, (caller or first, here)] if len(made) == 1 else pairs
    is_passed_on = len(made) == 1 and (not caller or caller.arguments == first.arguments)
    known = [(visit.subject, indexes_of(node)) for visit, node in witnesses]
    for name, way in product(first.subject, range(5)) if pairs and not is_passed_on else ():
        if all(held.get(name) == indexes[way] for held, indexes in known):
            for visit, child in pairs:
                visit.node = child
            return
    is_wrapped = len(made) == 1 and caller and not here.parent and caller.code != first.code
    first.node = here if is_passed_on or is_wrapped else None


def indexes_of(node: Node) -> list[Any]:
    """A node's index in its row, in a heap from 1 or 0, and of its first leaf; and its scores."""
    place = sum(above.index << node.depth - above.depth for above in node.lineage)
    scores, row = [score for _, score in leaves_of(nested(node))], 2**node.depth
    return [place, row + place, row + place - 1, place * len(scores), scores]
