"""`dry_run`: the core's widget, joined to the kits that serve it."""

from importlib.util import find_spec
from typing import Any

from .core.picture.picture import Footer
from .core.progress import bulk
from .core.search.nodes import Node
from .core.widget.dry_run import DryRun, Services
from .core.widget.editor import Editor
from .sources import Source, search


def editor(widget: DryRun) -> Editor:
    from .kits.editing.editors import editor_for

    return editor_for(widget)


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


# The core also runs alone, if the folder of kits is taken away.
SERVICES = Services(editor, cards, what_if) if find_spec(".kits", __package__) else Services()


@bulk()
def dry_run(
    source: Source, algorithm: str = "minimax", *, hide_leaves: bool = False, **options: Any
) -> DryRun:
    """A widget that steps through the search. It takes the options of `search`."""
    return DryRun(search(source, algorithm, **options), SERVICES, bool(hide_leaves))
