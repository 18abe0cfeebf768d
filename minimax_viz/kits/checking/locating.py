"""Which node of the true tree each of a learner's calls is about, where that can be told."""

from collections.abc import Iterator
from typing import Any

from ...core.search.nodes import Node
from .options import Options
from .subjects import subject_at
from .tracing import Trace, Visit


def locate_all(trace: Trace) -> None:
    outermost = [visit for visit in trace.visits if not visit.caller]  # a lambda may make several
    locate_calls(outermost, trace.root, trace)
    for visit in trace.visits:  # a caller comes before the calls that it makes
        if visit.node and visit.children:
            locate_calls(visit.children, visit.node, trace)


def locate_calls(calls: list[Visit], here: Node, trace: Trace) -> None:
    """The calls that were made at one node. Each function's are taken apart from the others'."""
    for code in {visit.code for visit in calls}:
        made = [visit for visit in calls if visit.code == code]
        if trace.options.takes == "scores":
            by_turn(made, here)
            continue
        by_subject(made, here, trace.options)
        # Given its caller's position and a move, as in value(board, cell), a call is elsewhere.
        if code in trace.recurring and len({v.text for v in made if v.node is here}) > 1:
            for visit in made:
                visit.node = None


def by_subject(made: list[Visit], here: Node, options: Options) -> None:
    """A call is at the nearest node that has its subject. Equal subtrees are taken in turn."""
    near = [(node, subject_at(node, options)) for node in (here, *here.children())]
    taken = set()
    for visit in made:
        given = subjects_of(visit, options)
        nodes = [node for node, subject in near if subject in given] or [
            node for node in grandchildren(here) if subject_at(node, options) in given
        ]
        if nodes:
            visit.node = next((node for node in nodes if node.path not in taken), nodes[0])
            taken.add(visit.node.path)


def grandchildren(node: Node) -> Iterator[Node]:
    """One function may play a move and also go through the replies, or the rolls of the dice."""
    return (below for child in node.children() for below in child.children())


def subjects_of(visit: Visit, options: Options) -> list[Any]:
    """A leaf of a tree is one of the call's numbers: if its caller had a list there, that one."""
    if visit.subject is not None or options.is_game or not visit.caller:
        return [visit.subject, *visit.numbers.values()]
    lists = [name for name, text in visit.caller.arguments.items() if text.startswith(("[", "("))]
    leaves = [visit.numbers[name] for name in lists if name in visit.numbers]
    return leaves or list(visit.numbers.values())


def by_turn(made: list[Visit], here: Node) -> None:
    """On a flat list, a node's first call is at its first child and the second at the second."""
    first, caller = made[0], made[0].caller
    if first.subject is None or len(made) > 2:
        return
    is_wrapped = not caller or (not here.parent and caller.code != first.code)
    if len(made) == 1 and (is_wrapped or (caller and caller.arguments == first.arguments)):
        first.node = here
    else:
        for visit, child in zip(made, here.children(), strict=False):
            visit.node = child
