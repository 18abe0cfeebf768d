"""The moves at the root, each with its outcome and the best reply to it."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..errors import TooLarge
from ..games.protocol import CHANCE, MAX, Game, Move
from .engine import EXACT, Call, Search
from .nodes import Node

BUDGET = 20_000  # positions to spend on turning bounds into values


class Candidate(NamedTuple):
    node: Node
    call: Call  # exact, unless that would take too long to find
    outcome: str  # "win", "draw", "loss", or "" if the search cannot tell
    reply: Move | None
    is_best: bool


def candidates(root: Node) -> list[Candidate]:
    """A bound says too little about a move, so such a move is searched again in full."""
    assert root.call
    problem = root.record.problem
    again = Search(replace(problem, table=False), BUDGET)
    found = []
    for node in root.children() if root.call.children else ():
        call = node.call
        if call is None or call.bound != EXACT or call.seen_at is not None:
            with suppress(TooLarge):
                call = again.solve(node.game, node.depth_left)
        if call is None:
            continue
        exact = call.bound == EXACT
        reply = (
            call.moves[call.best_index]
            if exact and call.children and node.player != CHANCE
            else None
        )
        known = exact and (not call.estimated or forced(node, node.game, call))
        outcome = ("loss", "draw", "win")[(call.value >= 0) + (call.value > 0)] if known else ""
        found.append(Candidate(node, call, outcome, reply, exact and call.value == root.call.value))
    return found


def forced(node: Node, game: Game, call: Call) -> bool:
    """Does the side that is ahead reach a won game whatever the other does, with no estimate?"""
    if not call.children or not call.value:
        return bool(call.value) and not call.estimated
    player = node.record.problem.player(game)
    results = (
        child.value * call.value > 0 and forced(node, game.play(move), child)
        for move, child in zip(call.moves, call.children, strict=False)
    )
    if player != CHANCE and (player == MAX) == (call.value > 0):
        return any(results)
    return len(call.children) == len(call.moves) and all(results)
