"""Which nodes an edit has changed."""

from difflib import SequenceMatcher

from ...core.games.protocol import Path
from ...core.games.tree import TreeNode
from ...core.search.nodes import Node


class Changes:
    def __init__(self, old_root: Node) -> None:
        self.old: dict[Path, Node | None] = {(): old_root}

    def counterpart(self, node: Node) -> Node | None:
        """The node that it was before the edit."""
        if node.path not in self.old:
            assert node.parent
            above = self.counterpart(node.parent)
            move = above and old_moves(node.parent, above).get(node.path[-1])
            self.old[node.path] = above.descend((move,)) if above and move is not None else None
        return self.old[node.path]

    def is_new(self, node: Node, is_done: bool) -> bool:
        """Has a leaf's score changed, or another node's final value, in number or in kind?"""
        old = self.counterpart(node)
        if old is None:
            return not node.in_game and (is_done or not node.moves)
        if node.in_game or node.moves:
            return is_done and (old.call is None or old.result != node.result)
        return bool(old.moves) or old.game.score("max") != node.game.score("max")


def old_moves(new: Node, old: Node) -> dict[object, object]:
    """Each move's earlier self. Where children came or went, those with the same scores pair up."""
    trees = [n.game for n in (new, old) if isinstance(n.game, TreeNode) and not n.game.labels]
    if len(trees) < 2 or len(new.moves) == len(old.moves):
        return {move: move for move in old.moves}
    now, before = ([tuple(child.scores) for child in tree.children] for tree in trees)
    pairs: dict[object, object] = {}
    for _, first, last, start, stop in SequenceMatcher(None, now, before, False).get_opcodes():
        pairs.update(zip(range(first, last), range(start, stop), strict=False))
    return pairs
