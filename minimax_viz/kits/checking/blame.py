"""The first of a learner's calls to go wrong. It says nothing if in doubt."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import takewhile
from math import inf, isclose
from types import CodeType
from typing import NamedTuple

from ...core.games.protocol import CHANCE, MAX, MIN, Path
from ...core.games.scores import show
from ...core.games.tictactoe import OTHER
from ...core.search.nodes import Node
from ...core.words.names import side_of
from .answers import number_in, parts_of, quoted, scores_in
from .boards import sign
from .calling import moves_named
from .options import Options
from .tracing import Event, Trace, Visit

WINDOWS = [("alpha", "beta"), ("α", "β"), ("a", "b"), ("lo", "hi"), ("low", "high")]
FIRST = "The first call to go wrong:"
AT_THE_ROOT = "Every call below the root was right, so the choice at the root is wrong."
FROM_A_BOUND = "It took that from {}, which gave only a bound. Are the α and β of that call right?"
ONLY_A_BOUND = "That move's result was only a bound, so a tie with it does not make it as good."


class Finding(NamedTuple):
    node: Node | None
    event: Event  # at which it shows
    text: str


class Reading(NamedTuple):
    """One way to take the results of a learner's calls."""

    slot: Hashable  # where the score is, in a result such as (score, move)
    signs: tuple[int, int]  # by which it is MAX's value, on MAX's turn and on MIN's
    only_sign: bool  # a tic-tac-toe player has its own number for a win

    def is_bound(self, visit: Visit) -> bool:
        """Is it right only for its α and β?"""
        return self.is_right(visit) and not self.is_right(replace(visit, numbers={}))

    def score(self, visit: Visit) -> float | None:
        return number_in(parts_of(visit.result).get(self.slot, visit.result))

    def is_right(self, visit: Visit) -> bool:
        """Is its result the true value, or a bound on it that lies outside α…β?"""
        score, node = self.score(visit), visit.node
        if score is None or node is None:
            return False
        alpha, beta = window_of(visit) or (-inf, inf)
        said, value = (sign(score), sign(node.score)) if self.only_sign else (score, node.score)
        at_max, at_min = self.signs
        signs = {MAX: [at_max], MIN: [at_min], CHANCE: [at_max, at_min]}[node.player]
        return any(
            isclose(said, truth, abs_tol=1e-9)
            or (score <= alpha if truth < said else score >= beta)
            for truth in (side * value for side in signs)
        )


def window_of(visit: Visit) -> tuple[float, float] | None:
    numbers = visit.numbers
    return next(((numbers[a], numbers[b]) for a, b in WINDOWS if {a, b} <= numbers.keys()), None)


def best_readings(visits: list[Visit], options: Options) -> list[Reading]:
    """Those that make most calls right. Negamax turns MIN's sign; a player scores for any side."""
    signs = [(1, 1), (1, -1)] + ([(-1, -1), (-1, 1)] if options.is_game else [])
    slots = dict.fromkeys(slot for visit in visits[:20] for slot in parts_of(visit.result))
    readings = [Reading(slot, pair, options.is_board) for slot in slots or [None] for pair in signs]
    fits = [sum(map(reading.is_right, visits)) for reading in readings]
    if 2 * max(fits) < len(visits):  # too few to tell, and a tree's scores are MAX's
        return readings if options.is_game else readings[:1]
    return [reading for reading, fit in zip(readings, fits, strict=True) if fit == max(fits)]


class Judge(NamedTuple):
    """The calls of a function, held against the true tree."""

    trace: Trace
    searchers: set[CodeType]
    reading: Reading
    calls: list[Visit]  # of the searchers, on this input and on another

    def knows_scores(self) -> bool:
        """Is 0 a draw for the function, and a loss the negative of a win?"""
        if not self.reading.only_sign:
            return not self.trace.root.problem.referee.even
        scores = [self.reading.score(visit) or 0 for visit in self.calls]
        return min(scores, default=0) < 0 < max(scores, default=0)

    def first_wrong_call(self) -> Finding | None:
        knows_scores = self.knows_scores()
        for event in self.trace.events:
            visit, node = event.visit, event.visit.node
            is_recurring = event.kind == "call" and visit.code in self.trace.recurring
            if is_recurring and (line := event.above) and (slip := misstep(visit, line.visit)):
                return Finding(line.visit.node, line, f"{FIRST} {line.visit.text} {slip}")
            if event.kind != "return" or visit.code not in self.searchers:
                continue
            if visit.result is None:
                return Finding(node, event, f"{FIRST} {visit.text} returned nothing.")
            if not node or not knows_scores:
                return None
            if node.parent and not self.reading.is_right(visit):
                if may_be_right(visit, node, self.trace.options):
                    return None
                return Finding(node, event, self.wrong_value(visit, node) + wrong_turn(visit, node))
        return self.wrong_root()

    def wrong_root(self) -> Finding | None:
        """Every call below the root was right. Did the root have all that it needed?"""
        trace, root = self.trace, self.trace.root
        calls = [(v, v.node) for v in trace.visits if v.code in self.searchers and v.node]
        has_all = len({node.path for _, node in calls if node.depth == 1}) == len(root.moves)
        if trace.options.is_game:
            chosen = chosen_in(trace)
            # Where wins score alike, it is the scores that hide a quicker one.
            outcome = sign if self.reading.only_sign else float
            is_worse = chosen and outcome(root.descend(chosen).score) < outcome(root.score)
            is_bound = any(self.reading.is_bound(v) for v, node in calls if node.path == chosen)
            text = f"{AT_THE_ROOT} {ONLY_A_BOUND}" if is_bound else AT_THE_ROOT
            return Finding(root, trace.events[-1], text) if has_all and is_worse else None
        at_root = [visit for visit, node in calls if node is root]
        answer = number_in(trace.outcome.value)
        if answer is None or answer == root.score or any(map(self.reading.is_right, at_root)):
            return None  # or else what called the search spoiled its value
        for event in trace.events:
            visit = event.visit
            is_answer = event.kind == "return" and number_in(visit.result) == answer
            if is_answer and visit.node is root and (has_all or at_root):
                text = self.wrong_value(visit, root)
                for below in filter(self.reading.is_bound, visit.children):
                    if self.reading.score(below) in (answer, -answer):
                        return Finding(root, event, f"{text} {FROM_A_BOUND.format(below.text)}")
                return Finding(root, event, f"{text} {AT_THE_ROOT}" if has_all else text)
        return None

    def wrong_value(self, visit: Visit, node: Node) -> str:
        worth = f"that node is worth {show(node.score)}"
        if self.reading.only_sign:
            side = str(node.problem.max_player)
            winner = side if node.score > 0 else OTHER[side]
            worth = f"{winner} wins from there" if node.score else "that position is a draw"
        elif self.reading.score(visit) == node.score:
            worth = f"with the signs that your other calls use it is {show(-node.score)}"
        elif node.in_game or self.reading.signs != (1, 1):
            worth += f" to {side_of(self.trace.root) or 'MAX'}"
        return f"{FIRST} {visit.text} returned {quoted(visit.result)}, but {worth}."


def chosen_in(trace: Trace) -> Path:
    """The move that a player gave, if it is legal."""
    moves = trace.root.moves if trace.options.is_game else ()
    return tuple(moves_named(trace.outcome, moves, trace.options))


def error_in(trace: Trace) -> Finding | None:
    """The innermost call that an error ended."""
    ended = takewhile(lambda event: not event.visit.outcome, reversed(trace.events))
    raises = [event for event in ended if event.kind == "raise"]
    if not raises or not isinstance(trace.outcome.error, Exception):
        return None
    first = raises[-1]
    return Finding(first.visit.node, first, f"The error arose in {first.visit.text}.")


def misstep(visit: Visit, caller: Visit) -> str:
    """Was a call in a game made where no move leads?"""
    here = caller.node
    if visit.node or visit.subject in (None, caller.subject) or not here or not here.in_game:
        return ""
    if not here.moves:
        end = "it is at the depth limit" if tuple(here.game.moves()) else "that game is over"
        return f"searched on, but {end}."
    if isinstance(visit.subject, str) and isinstance(caller.subject, str):
        kept = zip(caller.subject, visit.subject, strict=False)
        if all(before in (".", now) for before, now in kept):
            return f"called {visit.text}, but no legal move leads to that board."
    return ""


def may_be_right(visit: Visit, node: Node, options: Options) -> bool:
    """It may have been given a wrong index, or α and β under names that are not known here."""
    if options.takes == "game" and node.score in scores_in(visit.result):
        return True  # one small position does not show that it is negamax
    if not node.moves:
        return options.takes == "scores"
    made = len({child.node.path for child in visit.children if child.node} - {node.path})
    may_prune = visit.numbers or {"alpha", "beta"} & set(visit.code.co_names)
    is_bound = made < len(node.moves) or number_in(visit.result) in visit.numbers.values()
    return bool(made and may_prune and is_bound and not window_of(visit))


def wrong_turn(visit: Visit, node: Node) -> str:
    """A call is also wrong if it is told the wrong turn, by an argument such as `is_max`."""
    caller = visit.caller
    if not caller or not caller.node or CHANCE in (node.player, caller.node.player):
        return ""
    for name, text in visit.arguments.items():
        # Its caller shows which value stands for which player. In a tree, True is MAX.
        if name in caller.arguments:
            is_wrong = (caller.arguments[name] == text) != (node.player == caller.node.player)
        else:
            is_wrong = not node.in_game and (text == "True") != (node.player == MAX)
        if is_wrong and node.moves and text in ("True", "False") and "max" in name.lower():
            turn = side_of(node) or node.player.upper()
            return f" It is {turn}'s turn there, yet {caller.text} passed it {name}={text}."
    return ""
