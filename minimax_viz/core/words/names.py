"""How nodes, moves and values are named, in sentences and in pictures."""

from ..attributes import EXACT, LOWER, UPPER, Value, bare_number
from ..games.protocol import CHANCE, MAX, Game, about, player_name
from ..games.scores import count, show
from ..games.tree import TreeNode
from ..search.nodes import Node, follow, route
from .positions import clip, move_text, text_of

WORDS = {EXACT: "", LOWER: "at least ", UPPER: "at most "}
MARK = "\x1f"  # around a node's id. It counts as white space, so `clip` leaves none in a name
IN_LINE = "→"  # in a line of play, where a node's place is plain to see


class Said(str):
    """A text that knows its nodes' names: `runs` has each part, with a name's colour or ""."""

    runs: list[tuple[str, str]]


def worded(value: Value) -> str:
    """A value in a sentence, such as "at most ≈4"."""
    return WORDS[value.bound] + bare_number(value)


def role(player: str) -> str:
    return "a chance node" if player == CHANCE else player.upper()


def edge_name(node: Node) -> str:
    """The name of the move to a score tree's node, if its moves are not just 0, 1, 2…"""
    above = node.parent.game if node.parent and not node.in_game else None
    return move_text(above, node.path[-1]) if isinstance(above, TreeNode) and above.labels else ""


def is_nameless(node: Node) -> bool:
    return isinstance(node.game, TreeNode) and not node.in_game and not node.game.name


def name_of(node: Node) -> str:
    """A node's name: B or "B's 2nd leaf" in a tree; in a game, the move to it, such as X5."""
    parent, game, position = node.parent, node.game, node.position
    if position is None:
        assert isinstance(game, TreeNode)
        if game.name or parent is None:
            return clip(game.name) or "the root"
        return f"{name_of(parent)}'s {ordinal(node)} leaf"
    if parent is None or parent.position is None:
        return "the root"
    mover, move = parent.position, node.path[-1]
    if about(mover).grid:
        return f"{mover.to_move}{move}"
    start = node.lineage[0].position
    first, lines = text_of(mover if start is None else start), text_of(position)
    if len(first) == len(lines) == 1 and len(first[0]) <= 14:  # one scheme for the whole game
        return f"[{clip(lines[0], 20)}]"
    return f"“{move_text(mover, move)}”"


def ordinal(node: Node) -> str:
    """Its place from the left."""
    assert node.parent
    number = node.place + 1
    if len(node.parent.moves) == 1:
        return "only"
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"


def color_of(node: Node) -> str:
    return node.player if node.moves or node.is_guess else "ink"


def marked(node: Node, *, in_line: bool = False) -> str:
    """What stands for a node in a text, until `unmarked` puts its name there."""
    if node.parent and is_nameless(node):
        return f"{marked(node.parent)}'s {ordinal(node)} leaf"
    if name_of(node) == "the root":
        return "the root"
    return f"{MARK}{IN_LINE if in_line else ''}{route(node)}{MARK}"


def unmarked(text: str, tree: Node) -> Said:
    """The text to show, with the names of the nodes that it marks. `tree` is any node of theirs."""
    first, *parts = text.split(MARK)
    nodes = {mark: follow(tree.lineage[0], mark) for mark in parts[::2]}
    named = [node for mark, node in nodes.items() if not mark.startswith(IN_LINE)]
    runs = [(first, "")]
    for mark, after in zip(parts[::2], parts[1::2], strict=True):
        node = nodes[mark]
        where = whereabouts(node, named) if node in named else ""
        runs += [(name_of(node), color_of(node)), (where + after, "")]
    said = Said("".join(part for part, _ in runs))
    said.runs = runs
    return said


def whereabouts(node: Node, named: list[Node]) -> str:
    """Where a node is, such as " (move 2)", if the text has another by the same name."""
    depths = [other.depth for other in named if name_of(other) == name_of(node)]
    level = f"{'move' if node.in_game else 'depth'} {node.depth}"
    if depths.count(node.depth) > 1:
        return f" ({level}, {ordinal(node)})"
    return f" ({level})" if len(depths) > 1 else ""


def opening(name: str) -> str:
    """A name, to open a sentence. A user's own name keeps its case."""
    return "The root" if name == "the root" else name


def chain(nodes: list[Node]) -> str:
    """A line of play, shortened in the middle if it is long. A leaf with no name is its score."""
    links: list[Node | str] = [show(n.score) if is_nameless(n) else n for n in nodes]
    if nodes and nodes[-1].is_hit and nodes[-1].moves:
        links.append("on as in the table")
    names = [link if isinstance(link, str) else name_of(link) for link in links]
    while len(names) > 3 and len(" → ".join(names)) > 62:
        middle = slice(len(names) // 2 - 1, len(names) // 2 + 1)
        names[middle] = links[middle] = ["…"]
    return " → ".join(n if isinstance(n, str) else marked(n, in_line=True) for n in links)


def options(node: Node, number: int) -> str:
    """So many outcomes of chance, children of a tree's node, or moves of a game's."""
    if node.player == CHANCE:
        return count(number, "outcome")
    return count(number, "move") if node.in_game else count(number, "child", "children")


def side_of(node: Node) -> str:
    """Who moves at a game's node, such as X; or nothing."""
    position = node.position
    return "" if position is None or node.player == CHANCE else clip(player_name(position.to_move))


def max_side(node: Node) -> str:
    """Whose values these are: MAX, with the name that a game has for it."""
    root = node.lineage[0]
    if not node.problem.is_tree:
        return f"MAX ({clip(player_name(node.problem.max_player))})"
    return f"MAX ({side_of(root)})" if side_of(root) and root.player == MAX else "MAX"


def ending(position: Game) -> str:
    """How a finished game ended."""
    line = about(position).line
    if not line:
        return "the game is over"
    if not getattr(position, "winning_line", ()):
        return "the board is full, a draw"
    return f"{'O' if position.to_move == 'X' else 'X'} has {line}"
