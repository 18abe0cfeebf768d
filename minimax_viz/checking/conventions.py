"""Finding the options that a function was written for, when it fails under those given."""

import inspect
from collections.abc import Iterator
from itertools import product
from typing import Any

from ..errors import Advice
from .board_check import BoardCheck
from .guard import Guard
from .options import Options, usual_options
from .report import Function, Sentences
from .tree_check import TreeCheck

SIDES = ("either", "X", "O")
COMMON_MARKS: list[Any] = [
    *(both + empty for both in ("XO", "xo") for empty in "._ -"),
    *((*both, empty) for both in ("XO", "xo") for empty in (None, "", 0)),
    (1, -1, 0),
    (1, 2, 0),
]
PARAMETERS = {
    "tree": ["nested_lists"],
    "scores": ["flat_list"],
    "board": ["nine_cells", "to_move"],
    "grid": ["three_rows"],
}


def misfit(function: Function, takes: str) -> str:
    """Why the function cannot be called in this way, if it cannot."""
    try:
        inspect.signature(function).bind(*PARAMETERS[takes])
    except TypeError as error:
        return str(error)
    except ValueError:  # some built-in functions have no signature
        pass
    return ""


def advice_for(options: Options, given: Options, ending: str) -> list[Advice]:
    """The options that differ from those given, as the rest of a sentence."""
    if options.takes != given.takes:
        before = usual_options(options.takes)._replace(takes=given.takes)
    else:
        before = given
    names = [
        name
        for name in ("takes", "marks", "starts", "plays", "height")
        if getattr(options, name) != getattr(before, name)
    ]
    sentences = ["{},"] * (len(names) - 1) + ["{}" + ending]
    return [Advice(s, n, getattr(options, n)) for s, n in zip(sentences, names, strict=True)]


def other_sides(options: Options) -> list[Options]:
    """Each choice of who starts and who plays: the fewest changes first, then the widest."""
    choices = [options._replace(starts=s, plays=p) for p, s in product(SIDES, SIDES)]
    return sorted(
        (choice for choice in choices if not choice.hides_the_turn),
        key=lambda choice: (choice.starts != options.starts) + (choice.plays != options.plays),
    )


def own_sides(check: BoardCheck) -> Sentences:
    """Who must start or move for a player to be right on every board, if that is all it takes."""
    failed = [position for position in check.outcomes if not check.is_right(position)]
    for options in other_sides(check.options):
        if any(position.is_asked(options) for position in failed):
            continue
        other = BoardCheck(check.function, options, check.guard)
        other.outcomes = check.outcomes
        if check.guard.has_stopped or other.first_failure():
            continue
        here, whenever = [], []
        if options.starts not in ("either", failed[0].starter):
            here.append(f"{failed[0].starter} began")
        if options.plays not in ("either", failed[0].to_move):
            here.append(f"{failed[0].to_move} is to move")
        if options.starts != "either":
            whenever.append(f"{options.starts} began")
        if options.plays != "either":
            whenever.append(f"{options.plays} is to move")
        return [
            f"In this game {' and '.join(here)}. Your function is right on all "
            f"{len(other.positions):,} boards where {' and '.join(whenever)}.",
            "If it is meant only for those, check it with",
            *advice_for(options, check.options, "."),
        ]
    return []


def other_trees(function: Function, given: Options, guard: Guard) -> Iterator[Options]:
    """The kinds of tree input on which every value is right."""
    choices = [Options("tree"), Options("scores")]
    if given.takes != "scores" or not given.height:
        choices += [Options("scores", height=height) for height in (3, 4, 2, 5, 6)]
    for options in choices:
        if not misfit(function, options.takes) and (
            TreeCheck(function, options, guard).gives_right_values()
        ):
            yield options


def understanding(function: Function, options: Options, guard: Guard) -> float | None:
    """The share of a few small boards that it gets right, or None if it gives an illegal move."""
    check, right = BoardCheck(function, options, guard), []
    for position in check.sample(most_free=4, most=15):
        if max(position.values.values()) >= 0:  # many a player has no move when all lose
            if guard.has_stopped or check.cell(position) is None:
                return None
            right.append(check.cell(position) in position.best())
    return sum(right) / len(right)


def other_boards(function: Function, given: Options, guard: Guard) -> Sentences:
    """The shape and marks that a player understands, if they are not those given."""
    shares = {}
    for takes in ("board", "grid"):
        usual = given if takes == given.takes else usual_options(takes)
        for marks in [usual.marks, *COMMON_MARKS] if not misfit(function, takes) else ():
            options = usual._replace(marks=marks if isinstance(marks, str) else tuple(marks))
            if understanding(function, options, guard) is not None:
                for sides in other_sides(options):
                    shares[sides] = understanding(function, sides, guard) or 0
    if not shares:
        return []
    as_given = [
        share
        for options, share in shares.items()
        if (options.takes, list(options.marks)) == (given.takes, list(given.marks))
    ]
    best = max(shares, key=lambda options: shares[options])
    if as_given and (shares[best] < 1 or max(as_given) == 1):
        return []
    if shares[best] < 1:
        usual = given if best.takes == given.takes else usual_options(best.takes)
        best = best._replace(starts=usual.starts, plays=usual.plays)
    does = "a best move" if shares[best] == 1 else "a legal move"
    return [
        f"It seems to expect another {'shape' if best.takes != given.takes else 'set of marks'}.",
        "Check it with",
        *advice_for(best, given, f": then it gives {does} on a sample of small boards."),
    ]


def other_input(function: Function, given: Options, guard: Guard) -> Sentences:
    """What the function takes, if that is not what it was handed."""
    for options in other_trees(function, given, guard):
        if (options.takes, options.height) == (given.takes, given.height):
            return []
        return [
            "It seems to expect another input. Check it with",
            *advice_for(options, given, ": then all its values are right."),
        ]
    return other_boards(function, given, guard)
