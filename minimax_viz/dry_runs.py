"""`dry_run`: the core's widget, with the kits' services. Each is imported when it is first used."""

from typing import Any

from .core.games.building import Cycle
from .core.games.protocol import Path
from .core.games.tree import Tree
from .core.picture.picture import Footer
from .core.progress import bulk
from .core.search.nodes import Node
from .core.search.options import Problem
from .core.widget.dry_run import DryRun, Services
from .core.widget.editors import Editor
from .core.widget.panel import Panel
from .sources import Source, search


def read_tree(text: str, usual_levels: Cycle) -> Tree:
    from .kits.notations.trees import make_tree

    return make_tree(text, usual_levels=usual_levels)


def read_score(text: str) -> float:
    from .kits.notations import tokens

    return tokens.read_score(text, "The new score")


def editor_for(game: object) -> type[Editor]:
    from .kits.more_games.editor import NimEditor
    from .kits.more_games.nim import Nim

    return NimEditor if type(game) is Nim else Editor


def cards(root: Node, width: float) -> Footer:
    from .kits.cards.drawing import Cards

    return Cards(root, width)


def what_if(problem: Problem, leaf: Path, score: float) -> Panel:
    from .kits.what_if.widget import WhatIf

    return WhatIf(problem, leaf, score)


SERVICES = Services(read_tree, read_score, editor_for, cards, what_if)


@bulk()
def dry_run(
    source: Source, algorithm: str = "minimax", *, hide_leaves: bool = False, **options: Any
) -> DryRun:
    """A widget that steps through the search. It takes the options of `search`."""
    return DryRun(search(source, algorithm, **options), SERVICES, bool(hide_leaves))
