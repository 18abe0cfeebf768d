"""How nodes, moves and values are named, in sentences and in pictures."""

import re

from ..games.connect_four import ConnectFour
from ..games.nim import Nim
from ..games.protocol import CHANCE, Game, Move
from ..games.scores import count, show
from ..games.tictactoe import TicTacToe
from ..games.tree import TreeNode
from ..searching.engine import EXACT, LOWER, UPPER, Call
from ..searching.nodes import Node

SIGNS = {EXACT: "", LOWER: "≥", UPPER: "≤"}


def clip(text: str, length: int = 24) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def signed(call: Call) -> str:
    """A value with its marks: ≥ or ≤ for a bound, ≈ for an estimate."""
    return SIGNS[call.bound] + "≈" * call.estimated + show(call.value)


def spoken(call: Call) -> str:
    return {EXACT: "", LOWER: "at least ", UPPER: "at most "}[call.bound] + (
        "≈" * call.estimated + show(call.value)
    )


def window_text(alpha: float, beta: float) -> str:
    return f"α={show(alpha)} β={show(beta)}"


def role(player: str) -> str:
    return "a chance node" if player == CHANCE else player.upper()


def move_text(game: Game, move: Move) -> str:
    """A move as briefly as it can be said."""
    if isinstance(game, Nim):
        return f"take {move[1]}" + f" from heap {move[0]}" * (len(game.heaps) > 1)
    return clip(str(move), 16)


def move_phrase(game: Game, move: Move) -> str:
    if isinstance(game, TicTacToe):
        return f"cell {move}"
    return f"column {move}" if isinstance(game, ConnectFour) else f"“{move_text(game, move)}”"


def name(node: Node) -> str:
    """B or "the leaf" in a tree; in a game, the move that leads there, such as X5."""
    parent, game = node.parent, node.game
    if node.position is None:
        assert isinstance(game, TreeNode)
        if game.name or parent is None:
            return clip(game.name) or "the root"
        return f"{name(parent)}'s {ordinal(parent, node)} leaf"
    if parent is None or parent.position is None:
        return "the root"
    mover, move = parent.position, node.path[-1]
    if isinstance(mover, TicTacToe | ConnectFour):
        return f"{mover.to_move}{move}"
    first, lines = text_of(node.lineage[0].position or mover), text_of(node.position)
    if len(first) == len(lines) == 1 and len(first[0]) <= 14:  # one scheme for the whole game
        return f"[{clip(lines[0], 20)}]"
    return f"“{move_text(mover, move)}”"


def text_of(game: Game) -> list[str]:
    """How a game without a board of ours shows itself: up to four lines of its `str`."""
    if type(game).__str__ is object.__str__:
        if type(game).__repr__ is object.__repr__:
            return []
        return [re.sub(r"^[\w.<>]+\(|\)$|\w+=|'", "", repr(game))]  # a dataclass's fields
    lines = str(game).strip("\n").splitlines()
    return lines if len(lines) <= 4 else [*lines[:3], "…"]


def subject(node: Node) -> str:
    """The name, to open a sentence. A user's own name keeps its case."""
    text = name(node)
    return "The root" if text == "the root" else text


def ordinal(parent: Node, child: Node) -> str:
    number = child.index + 1
    if len(parent.moves) == 1:
        return "only"
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"


def chain(nodes: list[Node]) -> str:
    """A line of play, shortened in the middle if it is long."""
    names = [
        name(node) if node.position or node.moves or getattr(node.game, "name", "") else "leaf"
        for node in nodes
    ]
    if names[-1:] == ["leaf"] and nodes[-1].call:
        names[-1] = show(nodes[-1].call.value)
    while len(names) > 3 and len(" → ".join(names)) > 62:
        half = len(names) // 2
        names[half - 1 : half + 1] = ["…"]
    return " → ".join(names)


def options(node: Node, number: int) -> str:
    """So many children of a tree's node, or moves of a game's."""
    return count(number, "move") if node.position else count(number, "child", "children")


def ending(node: Node) -> str:
    """How a finished game ended."""
    game = node.position
    if not isinstance(game, TicTacToe | ConnectFour):
        return "the game is over"
    if not game.winning_line:
        return "the board is full, a draw"
    length = "three" if isinstance(game, TicTacToe) else "four"
    return f"{'O' if game.to_move == 'X' else 'X'} has {length} in a row"
