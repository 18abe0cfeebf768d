"""What a game tree's graph says of each node. A search writes this, and the picture reads it."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypedDict

from .games.protocol import MAX, Game
from .games.scores import show
from .games.tree import Size

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[Any, Any, Any]"
UNSEEN, OPEN, DONE, PRUNED = "unseen", "open", "done", "pruned"
BLANK = "blank"  # a status for print and practice: clear to see, with nothing known
EXACT, LOWER, UPPER = "exact", "lower", "upper"
SIGNS = {EXACT: "", LOWER: "≥", UPPER: "≤"}
ESTIMATE_SIGNS = {EXACT: "≈", LOWER: "≳", UPPER: "≲"}


class Attributes(TypedDict, total=False):
    """A node's attributes. An edge has a `move`, and may have a `probability` and a `name`."""

    # What it is.
    player: str
    name: str
    named: bool  # by the user, so that a leaf shows its name too
    position: Game
    score: float | str
    estimate: float
    # Where it stands in the whole tree, of which the graph may hold only a part.
    id: str  # what a click on it reports
    place: int  # among its siblings, from the left
    children: int
    size: Size | None  # of its subtree, unless that is too large to count
    at_limit: bool  # does the depth limit stop the search here?
    goes_on: bool  # has it moves that a growing tree has not added yet?
    # What the search has made of it.
    status: str
    value: float | str | None
    bound: str | None
    estimated: bool
    alpha: float
    beta: float
    # Marks on it.
    color: str  # if not its player's
    halo: str  # a colour behind it
    note: str  # a word in place of its size, such as "hit"
    beaten: str  # the value that it held until now, to be struck out
    changed: bool
    cover: str  # what a leaf shows in place of its score
    boxed: bool  # are there boxes for answers in its value's place?
    hint: str  # if it can be clicked, what a screen reader calls it
    edit: str  # if it can be typed into, the text to start from
    tab: bool  # does the Tab key stop here?
    # Marks on the edge from its parent.
    arrow: str  # "down", "up", or "taken" once the parent has the value
    passing: str  # the value that goes up
    best: bool
    cut: bool
    edge_halo: bool
    edge_hint: str
    cuttable: bool


class Contents(NamedTuple):
    """All that a tree may show at any step, so that room is kept for it and nothing jumps."""

    levels: int
    values: Collection[str]
    scores: Collection[str] = ()
    inner_names: Collection[str] = ()
    leaf_names: Collection[str] = ()
    edge_names: Collection[str] = ()
    players: Collection[str] = ()  # their own names, beside MAX and MIN
    windows: Collection[tuple[str, str]] = ()  # α and β, if neighbours may show theirs at once
    positions: Sequence[Game] = ()  # a sample, from the root's on
    siblings: int = 0  # the most moves that one of those has
    has_chance: bool = False
    has_windows: bool = False  # α and β


class Value(NamedTuple):
    number: float
    bound: str = EXACT  # LOWER is "at least", and UPPER "at most"
    estimated: bool = False  # does it rest on the heuristic?
    so_far: bool = False  # is it only of the children that an open node has taken?

    def assures(self, player: str) -> bool:
        """Can the player count on this number or better?"""
        return self.bound in (EXACT, LOWER if player == MAX else UPPER)


def bare_number(value: Value) -> str:
    """Only the number that is passed around, with no word of any bound."""
    return ("≈" if value.estimated else "") + written(value.number)


def label(value: Value) -> str:
    """A value in a picture. An open node may yet pass any bound on what it has so far."""
    if value.so_far:
        return f"{bare_number(value)}…"
    return (ESTIMATE_SIGNS if value.estimated else SIGNS)[value.bound] + written(value.number)


def written(value: float | str) -> str:
    return value if isinstance(value, str) else show(value)
