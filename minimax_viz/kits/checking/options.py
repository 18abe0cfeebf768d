"""The options of `check`, which say how a function is called and what it is asked."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...core.errors import Advice, InputError, brief, one_of, whole_number
from ...core.games.protocol import A_GAME_NEEDS, looks_like_game
from ..more_games.checks import check_parts

MAX_HEIGHT = 10
CALLS = {  # for each `takes`, the arguments, and the answer that is wanted
    "tree": (["nested_lists"], "one number: the value, with MAX first"),
    "scores": (["flat_list"], "one number: the value, with MAX first"),
    "board": (["nine_cells", "to_move"], "one number: a best cell, from 1 to 9"),
    "grid": (["three_rows"], "a pair: a best (row, column), from 0"),
    "game": (["position"], "a best move, as moves() has it"),
}
ONLY_FOR = {
    "prunes": ("tree", "scores", "game"),
    "decimals": ("tree", "scores"),
    "height": ("scores",),
    "marks": ("board", "grid"),
    "starts": ("board", "grid"),
    "plays": ("board", "grid", "game"),
    "fast_wins": ("board", "grid"),
    "game": ("game",),
    "depth": ("game",),
    "estimate": ("game",),
}


class CheckOptions(NamedTuple):
    takes: str
    prunes: bool = False
    decimals: bool = True
    height: int | None = None
    marks: Sequence[Any] = "XO."  # the function's own X, O and empty
    starts: str = "either"
    plays: Any = "either"
    fast_wins: bool = False
    game: Any = None
    depth: int | None = None
    estimate: Callable[[Any, Any], float] | None = None

    @property
    def is_game(self) -> bool:
        return self.takes not in ("tree", "scores")

    @property
    def is_board(self) -> bool:
        return self.takes in ("board", "grid")


def read_options(takes: object = "tree", **given: Any) -> CheckOptions:
    """The options as a user gives them, checked, with the defaults filled in."""
    kind = one_of("takes", takes, *CALLS)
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
    if kind == "game":
        check_game(given)
    if "depth" in given:
        given["depth"] = whole_number("depth", given["depth"], 1)
    if "height" in given:
        given["height"] = whole_number("height", given["height"], 1)
        if given["height"] > MAX_HEIGHT:
            raise InputError(f"height is {given['height']}, but {MAX_HEIGHT} is the most.")
    if "marks" in given:
        given["marks"] = read_marks(given["marks"])
    for name in given.keys() & {"starts", "plays"} if kind != "game" else ():
        given[name] = one_of(name, given[name], "X", "O", "either")
    usual: dict[str, Any] = {"marks": ("X", "O", None), "starts": "X"} if kind == "grid" else {}
    options = CheckOptions(kind, **(usual | given))
    if kind == "grid" and options.starts == options.plays == "either":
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


def check_game(given: dict[str, Any]) -> None:
    if not looks_like_game(game := given.get("game")):
        raise InputError(f"game is {brief(game)}. Give a position, such as Nim(7).", A_GAME_NEEDS)
    check_parts(game)
    if "estimate" in given and (not callable(given["estimate"]) or misfit(given["estimate"], 2)):
        raise InputError("estimate must be a function of two arguments: (position, player).")
    if "estimate" in given and "depth" not in given:
        raise InputError("estimate= is used only where a depth limit stops the search. Set depth=.")


def misfit(function: Callable[..., object], arguments: int) -> str:
    """Why the function cannot be called with so many arguments, if it cannot."""
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError as error:
        return str(error)
    except ValueError:  # some built-in functions have no signature
        pass
    return ""
