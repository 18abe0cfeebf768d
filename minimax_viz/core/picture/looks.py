"""How a node is to appear. Each state differs by shape or mark as well as by colour."""

from typing import NamedTuple

from ..attributes import UNSEEN

BLANK = "blank"  # a status for print and practice: clear to see, with nothing known


class Field(NamedTuple):
    """A box for an answer, beside a node."""

    key: str
    label: str
    text: str = ""
    color: str = "ink"
    glow: bool = False
    editable: bool = False


class Look(NamedTuple):
    """How one node appears."""

    status: str = UNSEEN
    value: str = ""
    bound: bool = False
    note: str = ""  # a word in place of the size, such as "hit"
    window: str = ""  # α and β
    halo: str = ""  # a colour behind it
    arrow: str = ""  # on the edge from its parent: "down", "up", or "taken" once the parent has it
    passing: str = ""  # the value that goes up that edge
    beaten: str = ""  # the value that it held until now, to be struck out
    best: bool = False  # on the best line
    cut: bool = False  # the edge from its parent is crossed out
    changed: bool = False
    hidden: bool = False  # a leaf that shows ? for its score
    score: str = ""  # what a leaf shows in place of its score
    clickable: bool = False
    editable: bool = False
    tab: bool = False
    cuttable: bool = False
    edge_hint: str = ""  # if the edge from its parent can be clicked to ask about it, the label
    edge_halo: bool = False  # that edge is the one asked about
    fields: tuple[Field, ...] = ()
