"""The options of `check`, which say how a function is called and what it is asked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...core.errors import Advice, InputError, brief, one_of, whole_number
from ...core.games.protocol import looks_like_game

MAX_HEIGHT = 10
PARAMETERS = {
    "tree": ["nested_lists"],
    "scores": ["flat_list"],
    "board": ["nine_cells", "to_move"],
    "grid": ["three_rows"],
    "game": ["position"],
}
ONLY_FOR = {
    "prunes": ("tree", "scores"),
    "decimals": ("tree", "scores"),
    "height": ("scores",),
    "marks": ("board", "grid"),
    "starts": ("board", "grid"),
    "plays": ("board", "grid"),
    "fast_wins": ("board", "grid"),
    "game": ("game",),
    "depth": ("game",),
}


class Options(NamedTuple):
    takes: str
    prunes: bool = False
    decimals: bool = True
    height: int | None = None
    marks: Sequence[Any] = "XO."  # the function's own X, O and empty
    starts: str = "either"
    plays: str = "either"
    fast_wins: bool = False
    game: Any = None
    depth: int | None = None

    @property
    def is_game(self) -> bool:
        return self.takes not in ("tree", "scores")

    @property
    def is_board(self) -> bool:
        return self.takes in ("board", "grid")

    def usual_for(self, takes: str) -> "Options":
        """These options, or the usual ones if the function is to take something else."""
        if takes == self.takes:
            return self
        return USUAL_GRID if takes == "grid" else Options(takes)

    @property
    def hides_the_turn(self) -> bool:
        """A grid comes with no side to move, and with as many X as O it could be either."""
        return self.takes == "grid" and self.starts == self.plays == "either"


USUAL_GRID = Options("grid", marks=("X", "O", None), starts="X")


def read_options(takes: object = "tree", **given: Any) -> Options:
    """The options as a user gives them, checked, with the defaults filled in."""
    kind = one_of("takes", takes, *PARAMETERS)
    if unknown := given.keys() - ONLY_FOR.keys():
        raise InputError(f"There is no option {min(unknown)}=. There are {', '.join(ONLY_FOR)}.")
    unset = {"decimals": True, "prunes": False, "fast_wins": False}
    given = {name: v for name, v in given.items() if v is not None and v is not unset.get(name)}
    if kind == "tree" and "game" in given:
        kind = "game"
    for name in given:
        if kind not in ONLY_FOR[name]:
            other = ("game", None) if ONLY_FOR[name] == ("game",) else ("takes", ONLY_FOR[name][0])
            noun = kind if kind == "scores" else f"a {kind}"
            raise InputError(
                Advice(f"{{}} does not apply to a function that takes {noun}.", name),
                Advice("Leave it out, or use {}.", *other) if name != "game" else "Leave one out.",
            )
    if kind == "game" and not looks_like_game(given.get("game")):
        raise InputError(f"game is {brief(given.get('game'))}. Give a position, such as Nim(7).")
    if "depth" in given:
        given["depth"] = whole_number("depth", given["depth"], 1)
    if "height" in given:
        given["height"] = whole_number("height", given["height"], 1)
        if given["height"] > MAX_HEIGHT:
            raise InputError(f"height is {given['height']}, but {MAX_HEIGHT} is the most.")
    if "marks" in given:
        given["marks"] = read_marks(given["marks"])
    for name in given.keys() & {"starts", "plays"}:
        given[name] = one_of(name, given[name], "X", "O", "either")
    options = Options("tree").usual_for(kind)._replace(**given)
    if options.hides_the_turn:
        raise InputError(
            "A grid does not tell whose turn it is, if either side may have begun.",
            Advice("Name one side with {}", "starts"),
            Advice("or {}.", "plays"),
        )
    return options


def read_marks(marks: object) -> Sequence[Any]:
    if isinstance(marks, Sequence) and len(marks) == 3:
        x, o, empty = marks
        if x != o and empty not in (x, o):
            return marks if isinstance(marks, str) else tuple(marks)
    raise InputError(
        f"marks is {brief(marks)}, but it must be three different marks: your function's X, O "
        "and empty cell, such as xo_ or 1, -1, 0."
    )
