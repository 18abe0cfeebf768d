"""A source and the options of a search, checked."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from ..errors import Advice, InputError, brief, one_of, whole_number
from ..games.protocol import (
    CHANCE,
    MAX,
    MIN,
    BuiltIn,
    Game,
    Move,
    Moves,
    Referee,
    is_built_in,
    player_name,
)
from ..games.scores import as_score, show
from ..games.tree import Tree

Evaluate = Callable[[Any], float]
Order = str | Iterable[Move] | Callable[..., Any] | None
Sorter = Callable[[Any, Moves, int], Moves]  # of a position, its moves and its depth
RIGHT_TO_LEFT = "right-to-left"


class Options(NamedTuple):
    """The options of a search, as a user gives them. `search` says what each means."""

    cut_on_equal: bool = True
    depth: int | None = None
    evaluate: Evaluate | None = None
    order: Order = None
    table: bool = False
    bounds: tuple[float, float] | None = None
    side: Hashable = None


class Aids(NamedTuple):
    """What a search is handed, for a game that is not one of ours and for `order=`."""

    survey: Callable[[Game, Options, bool], Referee]
    checked_order: Callable[[Order, Any], Order]
    sorter_for: Callable[[Any], Sorter]  # of a Search


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    source: Tree | Game
    options: Mapping[str, Any]  # as the user gave them, to search another source in the same way
    root: Game
    max_player: Hashable  # the `to_move` of MAX
    prunes: bool
    cut_on_equal: bool
    limit: float  # of the depth
    evaluate: Evaluate
    order: Order
    table: bool
    bounds: tuple[float, float]  # of every score
    repeats: bool  # can one position come up twice, and be recognised?
    referee: Referee
    aids: Aids

    @property
    def is_tree(self) -> bool:
        return isinstance(self.source, Tree)

    @property
    def algorithm(self) -> str:
        return "alphabeta" if self.prunes else "minimax"

    @property
    def window(self) -> tuple[float, float]:
        """The root's α and β."""
        return self.bounds if self.prunes else (-inf, inf)

    @property
    def past_the_limit(self) -> tuple[float, float]:
        """How low and how high a game can end, if it is not over at the depth limit."""
        most = self.root.highest_score(self.limit + 1) if is_built_in(self.root) else inf
        return max(self.bounds[0], -most), min(self.bounds[1], most)

    @property
    def method(self) -> str:
        """The algorithm and each option in force, in words."""
        words = ["minimax"]
        if self.prunes:
            words = ["alpha-beta", "cut if α ≥ β" if self.cut_on_equal else "cut only if α > β"]
        return ", ".join(words + self.settings)

    @property
    def settings(self) -> list[str]:
        """In words, the options that either algorithm can have."""
        words = self.root.rules() if isinstance(self.root, BuiltIn) else []
        if self.options["side"] is not None:
            words.append(f"{player_name(self.max_player)} is MAX")
        if self.bounds != (-inf, inf):
            words.append(f"scores {self.range_of_scores}")
        if self.limit != inf:
            words.append(f"depth {self.limit}")
        if self.options["evaluate"]:
            words.append("your heuristic")
        if self.order == RIGHT_TO_LEFT:
            words.append("right to left")
        elif self.order is not None:
            words.append(f"{self.order} order" if isinstance(self.order, str) else "reordered")
        if self.table:
            words.append("table")
        return words

    @property
    def range_of_scores(self) -> str:
        low, high = self.bounds
        if high == inf:
            return f"at least {show(low)}"
        return f"at most {show(high)}" if low == -inf else f"from {show(low)} to {show(high)}"

    def player(self, game: Game) -> str:
        if game.to_move == CHANCE:
            return CHANCE
        return MAX if game.to_move == self.max_player else MIN

    def cuts(self, alpha: float, beta: float) -> bool:
        """Has this window closed, by the tie rule in force?"""
        return alpha >= beta if self.cut_on_equal else alpha > beta

    def check_score(self, score: float, what: str) -> None:
        low, high = self.bounds
        if not low <= score <= high:
            raise InputError(
                f"{what} is {show(score)}, but the bounds say that every score is "
                f"{self.range_of_scores}.",
                Advice("Change the score, or widen {}.", "bounds"),
            )

    def on(self, source: Tree | Game, algorithm: str | None = None, **changes: Any) -> "Problem":
        """The same search of another source, or with other options."""
        return pose(source, algorithm or self.algorithm, self.aids, **{**self.options, **changes})


def pose(
    source: Any, algorithm: str, aids: Aids, *, mid_game: bool = False, **options: Any
) -> Problem:
    """The problem of a tree or a game. `mid_game` says that the game has been checked whole."""
    given = Options(**options)
    prunes = one_of("algorithm", algorithm, "minimax", "alphabeta") == "alphabeta"
    for name in ("cut_on_equal", "table"):
        if options.get(name, True) not in (True, False):
            raise InputError(f"{name} must be True or False, not {brief(options[name])}.")
    if given.evaluate is not None and not callable(given.evaluate):
        raise InputError(f"evaluate must be a function of a position, not {brief(given.evaluate)}.")
    if given.evaluate is not None and given.depth is None:
        raise InputError("evaluate= is used only where a depth limit stops the search. Set depth=.")
    limit = inf if given.depth is None else whole_number("depth", given.depth, 0)

    source = source.as_root() if isinstance(source, BuiltIn) else source
    referee = referee_of(source, given, mid_game, aids)
    heuristic = given.evaluate or default_heuristic(referee.max_player)
    if (referee.repeats or isinstance(source, Tree)) and (
        given.evaluate or not is_built_in(source)
    ):
        heuristic = remembered(heuristic, referee.identify)
    order = None if given.order is None else aids.checked_order(given.order, source)
    problem = Problem(
        source=source,
        options=given._replace(order=order)._asdict(),
        root=source.root if isinstance(source, Tree) else source,
        max_player=referee.max_player,
        prunes=prunes,
        cut_on_equal=bool(given.cut_on_equal),
        limit=limit,
        evaluate=heuristic,
        order=order,
        table=bool(given.table),
        bounds=checked_bounds(given.bounds),
        repeats=referee.repeats,
        referee=referee,
        aids=aids,
    )
    if given.bounds is not None and isinstance(source, Tree):  # a cut must not hide a stray score
        for node in source.nodes():
            if node.value is not None:
                problem.check_score(node.value, "A score")
    return problem


def referee_of(source: Any, given: Options, mid_game: bool, aids: Aids) -> Referee:
    if isinstance(source, Tree):
        if given.side is not None:
            raise InputError(
                "side= is for games. A tree's scores are MAX's.",
                Advice("To have MIN move first, use {}.", "first", MIN),
            )
        return Referee(MAX, 0 if is_built_in(source.root.position) else None, source.shared, id)
    if is_built_in(source):
        side = source.to_move if given.side is None else given.side
        return Referee(one_of("side", side, *source.players), 0, True, type(source).identity)
    return aids.survey(source, given, mid_game)


def default_heuristic(max_player: Hashable) -> Evaluate:
    def evaluate(game: Any) -> Any:
        if not hasattr(game, "estimate"):
            raise InputError(
                f"The depth limit needs a guess at a position's value. Give {type(game).__name__} "
                "an estimate(player) method.",
                Advice("Or pass {}.", "evaluate"),
            )
        return game.estimate(max_player)

    return evaluate


def remembered(evaluate: Evaluate, identify: Callable[[Any], Hashable]) -> Evaluate:
    """The heuristic with one guess for each position, even if it is random."""
    guesses: dict[Hashable, float] = {}

    def guess(game: Game) -> float:
        key = identify(game)
        if key not in guesses:
            guesses[key] = as_score(evaluate(game), "The estimate")
        return guesses[key]

    return guess


def checked_bounds(bounds: Any) -> tuple[float, float]:
    if bounds is None:
        return -inf, inf
    if isinstance(bounds, tuple | list) and len(bounds) == 2:
        low, high = (as_score(bound, "A bound") for bound in bounds)
        if low < high:
            return low, high
    raise InputError(
        f"The bounds are {brief(bounds)}, but must be two scores, the lower first.",
        Advice("Write them as in {}.", "bounds", (0, 10)),
    )
