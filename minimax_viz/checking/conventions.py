"""Finding the options that a function was written for, when it fails under those given."""

import inspect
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


def own_trees(function: Function, guard: Guard) -> Options | None:
    """The kind of tree input on which every value is right, if there is one."""

    def is_right(options: Options) -> bool:
        return TreeCheck(function, options, guard).gives_right_values()

    if misfit(function, "tree"):
        return None
    for options in (Options("tree"), Options("scores")):
        if is_right(options):
            return options
    # One that is also right on shorter lists is not made for one height: it fails on long ones.
    heights = [h for h in range(1, 7) if is_right(Options("scores", height=h))]
    return Options("scores", height=heights[0]) if heights and heights[0] > 1 else None


def understanding(function: Function, options: Options, guard: Guard) -> float | None:
    """The share of a few small boards that it gets right, or None if it gives an illegal move."""
    check, right = BoardCheck(function, options, guard), []
    for position in check.sample(most_free=4, most=15):
        if max(position.values.values()) >= 0:  # many a player has no move when all lose
            if guard.has_stopped or check.cell(position) is None:
                return None
            right.append(check.cell(position) in position.best())
    return sum(right) / len(right)


def ever_moves(function: Function, options: Options, guard: Guard) -> bool:
    check = BoardCheck(function, options, guard)
    return any(guard.has_stopped or check.cell(p) for p in check.sample(most_free=4, most=15))


def own_boards(function: Function, given: Options, guard: Guard) -> list[tuple[Options, float]]:
    """The shapes, marks and sides with which a player gives legal moves, and its share of best."""
    shares = []
    for takes in ("board", "grid"):
        if misfit(function, takes):
            continue
        usual = given if takes == given.takes else usual_options(takes)
        for marks in [usual.marks, *COMMON_MARKS]:
            options = usual._replace(marks=marks)
            if understanding(function, options, guard) is not None:
                for sides in other_sides(options):
                    shares.append((sides, understanding(function, sides, guard) or 0))
    return shares


def other_boards(function: Function, given: Options, guard: Guard) -> Sentences:
    """The shape and marks that a player understands, if they are not those given."""
    shares = own_boards(function, given, guard)
    if not shares:
        return []
    best, share = max(shares, key=lambda pair: pair[1])  # of equals, the nearest to those given
    if (best.takes, best.marks) == (given.takes, given.marks):
        return []
    does = "a best move"
    if share < 1:  # it has a mistake as well, so only never moving shows a wrong input
        if given.is_game and ever_moves(function, given, guard):
            return []
        usual = given if best.takes == given.takes else usual_options(best.takes)
        best, does = best._replace(starts=usual.starts, plays=usual.plays), "a legal move"
    return [
        f"It seems to expect another {'shape' if best.takes != given.takes else 'set of marks'}.",
        "Check it with",
        *advice_for(best, given, f": then it gives {does} on a sample of small boards."),
    ]


def other_input(function: Function, given: Options, guard: Guard) -> Sentences:
    """What the function takes, if that is not what it was handed."""
    if options := own_trees(function, guard):
        if options.takes == given.takes and options.height in (None, given.height):
            return []  # it failed once and not again, so the input is not the cause
        return [
            "It seems to expect another input. Check it with",
            *advice_for(options, given, ": then all its values are right."),
        ]
    return other_boards(function, given, guard)
