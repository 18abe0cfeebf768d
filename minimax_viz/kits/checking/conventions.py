"""A function that fails may have been written for other options, so those are tried as well."""

import inspect
from collections.abc import Iterator
from itertools import islice, product
from math import inf
from typing import Any

from ...core.errors import Advice
from .board_check import BoardCheck
from .boards import cell_in, positions, sample
from .calling import Function, Learner
from .options import PARAMETERS, Options
from .report import Sentences
from .tree_check import TreeCheck

TREE_INPUTS = [("tree", None), *(("scores", height) for height in (None, 1, 2, 3, 4, 5, 6))]
COMMON_MARKS: list[Any] = [
    *(both + empty for both in ("XO", "xo") for empty in "._ -"),
    *((*both, empty) for both in ("XO", "xo") for empty in (None, "", 0)),
    (1, -1, 0),
    (1, 2, 0),
]
ARGUMENTS: dict[str, Function] = {  # that a lambda may supply, given its own
    "tree": lambda tree: tree,
    "0": lambda _: 0,
    "True": lambda _: True,
    "len(tree).bit_length() - 1": lambda tree: len(tree).bit_length() - 1,
    "99": lambda _: 99,
    "float('-inf')": lambda _: -inf,
    "float('inf')": lambda _: inf,
}
BY_NAME = {"alpha": ["float('-inf')"], "beta": ["float('inf')"], "is_max": ["True"]}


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
    old, new = given.usual_for(options.takes)._asdict() | {"takes": given.takes}, options._asdict()
    names = [name for name in new if new[name] != old[name]]
    return [Advice("{}" + (ending if n == names[-1] else ","), n, new[n]) for n in names]


def other_sides(options: Options) -> list[Options]:
    """Each choice of who starts and who plays: the fewest changes first, then the widest."""
    choices = [options._replace(starts=s, plays=p) for p, s in product(("either", *"XO"), repeat=2)]
    return sorted(
        (choice for choice in choices if not choice.hides_the_turn),
        key=lambda choice: (choice.starts != options.starts) + (choice.plays != options.plays),
    )


def own_sides(check: BoardCheck) -> Sentences:
    """Who must start or move for a player to be right on every board, if that is all it takes."""
    for options in other_sides(check.options):
        other = BoardCheck(check.learner._replace(options=options), check.outcomes)
        if not check.learner.guard.has_stopped and not other.first_failure():
            sides = {"began": options.starts, "is to move": options.plays}
            where = " and ".join(f"{s} {verb}" for verb, s in sides.items() if s != "either")
            return [
                f"It is right on all {len(other.positions):,} boards where {where}.",
                "If it is meant only for those, check it with",
                *advice_for(options, check.options, "."),
            ]
    return []


def right_trees(learner: Learner) -> Options | None:
    """The kind of tree input on which every value is right, if there is one."""
    given = learner.options
    for takes, height in TREE_INPUTS:
        options = given.usual_for(takes)._replace(decimals=given.decimals, height=height)
        if TreeCheck(learner._replace(options=options)).gives_right_values():
            return None if height == 1 else options  # right on short lists only is just wrong
    return None


def own_trees(learner: Learner) -> Sentences:
    """The tree input that a search understands, if it is not the one given."""
    given = learner.options
    options = None if misfit(learner.function, "tree") else right_trees(learner)
    if not options or (options.takes == given.takes and options.height in (None, given.height)):
        return []  # if it failed once and not again, the input is not the cause
    advice = advice_for(options, given, ": then all its values are right.")
    return ["It seems to expect another input. Check it with", *advice]


def wrapper(learner: Learner) -> Sentences:
    """A lambda that supplies a search's other arguments, if one is found that gets every value."""
    parameters = inspect.signature(learner.function).parameters.values()
    guesses = [BY_NAME.get(p.name, list(ARGUMENTS)[:5]) for p in parameters if p.default is p.empty]
    calls = (texts for texts in product(*guesses[:8]) if texts.count("tree") == 1)
    for texts in islice(calls, 500):

        def wrapped(tree: object, texts: tuple[str, ...] = texts) -> object:
            return learner.function(*(ARGUMENTS[text](tree) for text in texts))

        if options := right_trees(learner._replace(function=wrapped)):
            advice = advice_for(options, learner.options, ".")
            given = ", ".join(texts).replace("tree", options.takes)
            opening = ["Check it with"] if advice else []
            return [
                *opening,
                *advice,
                "All its values are right with",
                f"lambda {options.takes}: {learner.name}({given}).",
            ]
    return []


def own_boards(learner: Learner) -> Sentences:
    """The shape and marks that a player understands, if they are not those given."""
    function, given, guard = learner
    # Many a player has no move when all lose.
    small = [p for p in sample(positions(), most_free=4, most=30) if max(p.values.values()) >= 0]

    def gives(move: str, options: Options) -> Iterator[bool]:
        other = learner._replace(options=options)
        for position in (position for position in small if position.is_asked(options)):
            cells = position.best() if move == "best" else position.values
            yield not guard.has_stopped and bool(cell_in(other.ask(position).value, cells, options))

    shapes = [given.usual_for(takes) for takes in ("board", "grid") if not misfit(function, takes)]
    ways = [shape._replace(marks=m) for shape in shapes for m in (shape.marks, *COMMON_MARKS)]
    legal = [way for way in ways if all(gives("legal", way))]
    right = (sides for way in legal for sides in other_sides(way) if all(gives("best", sides)))
    move, found = "best", next(right, None)
    if not found:  # it has a mistake as well, so only never moving shows a wrong input
        if not legal or (given in shapes and any(gives("legal", given))):
            return []
        move, found = "legal", max(legal, key=lambda way: sum(gives("best", way)))
    if (found.takes, found.marks) == (given.takes, given.marks):
        return []
    return [
        f"It seems to expect another {'shape' if found.takes != given.takes else 'set of marks'}.",
        "Check it with",
        *advice_for(found, given, f": then it gives a {move} move on a sample of small boards."),
    ]
