"""Telling which node of the true tree each recorded call is about. If in doubt, none."""

from collections.abc import Callable
from typing import Any

from ..searching.nodes import Node
from .answers import number_in
from .boards import board_in, free_cells, marked
from .options import Options
from .tracing import Trace, Visit
from .trees import Nested, copy_of

# Given a call, the node of its caller, and all the calls that the caller made: its own node.
Locate = Callable[[Visit, Node, list[Visit]], Node | None]


def locate_all(trace: Trace, root: Node, locate: Locate) -> None:
    """Set each visit's node. The function itself is at the root."""
    outermost = [visit for visit in trace.visits if not visit.caller]  # a lambda may make several
    for visit in trace.visits:  # a caller comes before the calls that it makes
        caller = visit.caller
        if caller is None and visit.code is trace.entry:
            visit.node = root
        elif caller is None:
            visit.node = locate(visit, root, outermost)
        elif caller.node:
            visit.node = locate(visit, caller.node, caller.children)


def subtree_among(arguments: list[Any]) -> Nested:
    lists = [value for value in arguments if isinstance(value, list | tuple) and value]
    return copy_of(lists[0]) if lists and is_tree(lists[0]) else None


def is_tree(value: Any, levels: int = 8) -> bool:
    if isinstance(value, list | tuple):
        return levels > 0 and all(is_tree(child, levels - 1) for child in value)
    return number_in(value) is not None


def subtree_at(node: Node) -> Nested:
    assert node.call
    return [subtree_at(child) for child in node.children()] if node.moves else node.call.value


def locate_in_tree(visit: Visit, here: Node, made: list[Visit]) -> Node | None:
    """A call is known by the list or the score that it is given."""
    given = visit.numbers if visit.subject is None else [visit.subject]
    taken = [earlier.node.path for earlier in made if earlier.node]
    nodes = [here, *(child for child in here.children() if child.path not in taken)]
    return next((node for node in nodes if subtree_at(node) in given), None)


def locate_in_scores(visit: Visit, here: Node, made: list[Visit]) -> Node | None:
    """A call on a flat list is known by its turn, if its caller makes one for each child."""
    caller = visit.caller
    if len(made) == len(here.moves):
        return here.child(made.index(visit))
    if len(made) > 1:
        return None
    if here.parent is None and (caller is None or caller.code is not visit.code):
        return here  # the search proper, called by a wrapper
    if caller and (caller.subject, caller.numbers) == (visit.subject, visit.numbers):
        return here
    return here.child(0) if here.moves else None  # the other child was cut


def board_among(arguments: list[Any], options: Options) -> str | None:
    """The board that is one of the arguments, or an attribute of one, such as `self.board`."""
    attributes = [v for owner in arguments for v in getattr(owner, "__dict__", {}).values()]
    return next(filter(None, (board_in(v, options) for v in arguments + attributes)), None)


def locate_on_board(visit: Visit, here: Node, _: list[Visit]) -> Node | None:
    """A call is known by the one mark that its board adds to its caller's."""
    game: Any = here.game
    if visit.subject == game.board:
        return here
    for cell in free_cells(game.board) if here.moves else ():
        if visit.subject == marked(game.board, cell, game.to_move):
            return here.descend((cell,))
    return None
