"""`dry_run`: the core's widget, with the kits' services. Each is imported when it is first used."""

from importlib.util import find_spec
from typing import Any

from .core.games.building import Cycle
from .core.games.tictactoe import TicTacToe
from .core.games.tree import Tree
from .core.picture.picture import Footer
from .core.progress import bulk
from .core.search.nodes import Node
from .core.widget.dry_run import DryRun, Services
from .core.widget.editors import BoardEditor, Editor, TreeEditor
from .core.widget.history import Record
from .sources import Source, search


def read_tree(text: str, usual_levels: Cycle) -> Tree:
    from .kits.notations.trees import make_tree

    return make_tree(text, usual_levels=usual_levels)


def read_score(text: str) -> float:
    from .kits.notations import tokens

    return tokens.read_score(text, "The new score")


def revive(widget: DryRun, record: Record) -> None:
    from .kits.reviving import records

    records.revive(widget, record)


def editor_for(source: object) -> type[Editor]:
    if isinstance(source, Tree):
        return TreeEditor if source.root.position is None else Editor
    if type(source) is TicTacToe:
        return BoardEditor
    from .kits.more_games.editor import NimEditor
    from .kits.more_games.nim import Nim

    return NimEditor if type(source) is Nim else Editor


def cards(root: Node, width: float) -> Footer:
    from .kits.cards.drawing import Cards

    return Cards(root, width)


def what_if(widget: DryRun) -> None:
    from .kits.what_if.widget import WhatIf

    leaf = widget.selected
    if leaf is None or leaf.moves:
        widget.tell("Click a leaf first. Its score will be the unknown, x.", "note")
    elif widget.hide.value:
        widget.tell("That would show every leaf. Turn hide off first.", "note")
    else:
        widget.give_way(WhatIf(widget.run.problem, leaf.path, leaf.game.score("max")))


HAS_KITS = bool(find_spec(".kits", __package__))  # with none, a board is shown with no cards
SERVICES = Services(read_tree, read_score, revive, editor_for, cards if HAS_KITS else None, what_if)


@bulk()
def dry_run(
    source: Source, algorithm: str = "minimax", *, hide_leaves: bool = False, **options: Any
) -> DryRun:
    """A widget that steps through the search. It takes the options of `search`."""
    return DryRun(search(source, algorithm, **options), SERVICES, bool(hide_leaves))
