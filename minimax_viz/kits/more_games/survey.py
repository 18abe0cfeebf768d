"""Playing through a learner's game before it is searched, to catch slips that span positions.

It tries all of a small game, and a seeded sample of a large one.
"""

import copy
import dis
import inspect
import random
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ...core.errors import MAX_LEVELS, Advice, InputError, brief
from ...core.games.protocol import CHANCE, Game, Move, Path
from ...core.games.scores import as_score, show
from .checks import (
    check_parts,
    checked_moves,
    checked_plays,
    has_identity,
    identity,
    score_of,
    where,
)
from .players import admit, distinct, first_player, roll_call

SURVEYED = 1500  # moves
REPLAYS = 30  # of a small game, to see that it goes the same way each time
ESTIMATED = 100  # positions


@dataclass(eq=False, slots=True)
class Reached:
    """A position of the sample, and how it was reached."""

    game: Game
    parent: "Reached | None" = None
    path: Path = ()
    mover: Any = CHANCE  # the last player to have moved, if one has
    moves: list[Move] | None = None  # None until it has been looked at
    is_repeat: bool = False  # of an equal position, which is looked at in its place


class Survey:
    """Refuses a game with a slip.

    `mid_game` is for a later position of a game that has passed, whose last moves may all be one
    player's.
    """

    def __init__(self, root: Game, side: Hashable, mid_game: bool) -> None:
        check_parts(root)
        self.root, self.name = root, type(root).__name__
        self.names: list[Any] = []
        generator = random.getstate()
        self.visits = self.sample()
        draws_at_random = random.getstate() != generator
        self.endings = [visit.game for visit in self.visits if visit.moves == []]
        self.max_player = first_player(root) if side is None else side
        # In the last moves of a game, a player is seen only as the one whose turn it would be.
        last = distinct(game.to_move for game in self.endings if game.to_move not in (CHANCE, None))
        self.movers = [name for name in self.names if name != CHANCE]
        players = self.movers if len(self.movers) == 2 else distinct(self.movers + last)
        self.others = [name for name in players if name != self.max_player]
        if not mid_game:
            if side is not None and (side == CHANCE or (self.movers and side not in players)):
                raise InputError(
                    f"side is {brief(side)}, but to_move gives {roll_call(players or [CHANCE])}.",
                    Advice("Name a player as {}.", "side"),
                )
            self.check_replays(effort=10 if draws_at_random else 1)
            if side is None or len(self.movers) > 1:
                self.check_turns()
        evens = self.compare("score", self.endings, score_of)
        self.even = evens.pop() if len(evens) == 1 else None  # a draw's score, if they show one

    def sample(self) -> list[Reached]:
        """Positions along seeded random games, so that every depth is reached."""
        rng, can_repeat = random.Random(0), has_identity(self.root)
        visits = [Reached(self.root)]
        todo = visits.copy()
        seen: dict[Hashable, Reached] = {}
        while todo and len(visits) <= SURVEYED:
            visit = todo.pop()
            game = visit.game
            moves = visit.moves = checked_moves(game)
            if moves and game.to_move not in self.names:
                admit(game, self.names)
            tried = rng.sample(moves, min(len(moves), SURVEYED)) if moves else moves
            mover, new = visit.mover if game.to_move == CHANCE else game.to_move, []
            for move, child in zip(tried, checked_plays(game, tried), strict=True):
                below = Reached(child, visit, (*visit.path, move), mover)
                if can_repeat:  # one roll of the dice may follow either player's move
                    key = identity(child), child.to_move == CHANCE and str(mover)
                    below.is_repeat = seen.setdefault(key, below) != below
                visits.append(below)
                if not below.is_repeat and len(below.path) <= MAX_LEVELS:
                    new.append(below)
            if new:
                todo += new
            elif todo:  # go on from anywhere
                todo.append(todo.pop(rng.randrange(len(todo))))
        return visits

    def check_replays(self, effort: int) -> None:
        """Refuse a game in which the same moves do not give the same positions each time."""
        known = [visit for visit in self.visits if visit.moves is not None or visit.is_repeat]
        views = [visit.game if visit.is_repeat else self.view_of(visit.game) for visit in known]
        for _ in range(effort * max(1, min(REPLAYS, SURVEYED // len(self.visits)))):
            again: dict[Reached, Game] = {}
            for visit, first in zip(known, views, strict=True):
                game = again[visit.parent].play(visit.path[-1]) if visit.parent else self.root
                again[visit] = game
                if (game if visit.is_repeat else self.view_of(game)) == first:
                    continue
                if copy.deepcopy(visit.moves) != visit.moves:
                    return  # its moves have no ==, so two plays cannot be compared
                when = f"after the moves {brief([*visit.path])}" if visit.path else "at the start"
                raise InputError(
                    f"{self.name} does not go the same way each time: {when}, "
                    f"{where(visit.game)}, the moves or the score can differ.",
                    "One move must give one position, so use nothing random in moves, play or "
                    "score. For dice, make to_move 'chance', and have moves() list the outcomes.",
                )

    def view_of(self, game: Game) -> object:
        """All that a search sees of one position."""
        moves = game.moves()
        if options := dict(moves) if isinstance(moves, Mapping) else set(moves):
            return game.to_move, options
        return score_of(game, self.max_player)

    def check_turns(self) -> None:
        """Refuse a player who never passes the turn, if only at the very end. A roll is no pass."""
        if self.endings and not any(score_of(game, self.max_player) for game in self.endings):
            return  # the value is 0, whoever moves
        for player in self.movers:
            after = [visit for visit in self.visits if visit.mover == player]
            if any(visit.game.to_move not in (player, CHANCE) for visit in after):
                continue
            own = [visit for visit in after if visit.game.to_move == player]
            if any(len(visit.moves or ()) > 1 for visit in own):
                alone = Advice(
                    "If it is a game for one player, declare that with {}.", "side", player
                )
                raise InputError(
                    f"{self.name}.to_move never changes once it is {brief(player)}"
                    f"{', but for chance' if CHANCE in self.names else ''}, in the games that "
                    f"begin {where(self.root)}. Have play() pass the turn to the other player. "
                    "If these are real extra turns, pass it when the game ends.",
                    *([alone] if len(self.movers) == 1 else []),
                )

    def check_estimates(self, limit: float) -> None:
        def estimate_of(game: Any, player: Hashable) -> float:
            return as_score(game.estimate(player), f"{self.name}.estimate({brief(player)})")

        inner = [v for v in self.visits if v.moves]
        inner.sort(key=lambda visit: abs(len(visit.path) - limit))
        games = [v.game for v in inner if len(v.path) == limit or v.game.to_move != CHANCE]
        games = games[:ESTIMATED]
        guesses = [estimate_of(game, self.max_player) for game in games]
        if guesses == [estimate_of(game, self.max_player) for game in games]:  # it is not random
            self.compare("estimate", games, estimate_of)

    def compare(self, method: str, games: list[Game], worth: Callable[..., float]) -> set[float]:
        """Hold MAX's numbers against the other player's. Gives each midpoint between the two."""
        me, evens = self.max_player, set()
        for other in self.others:
            # A name that only ends games, such as "over", may be no player.
            no_player = () if other in self.movers else (LookupError, AttributeError, TypeError)
            with suppress(*no_player):
                pairs = {(round(worth(g, me), 9), round(worth(g, other), 9)): g for g in games}
                self.check_opposed(method, other, pairs, games)
                evens |= {round(a + b, 8) / 2 if a != -b else 0 for a, b in pairs}
        return evens

    def check_opposed(
        self, method: str, other: Any, pairs: dict[tuple[float, float], Game], games: list[Game]
    ) -> None:
        """Refuse numbers by which what is better for one side is not worse for the other."""
        ranked = sorted(pairs, key=lambda pair: (pair[0], -pair[1]))
        clash = next(([low, high] for low, high in pairwise(ranked) if high[1] > low[1]), [])
        # One score for both, whoever moved last, is a draw's, or else is "for the side to move".
        mine, theirs = ranked[0] if len(ranked) == 1 else (0, 0)
        is_no_draw = method == "score" and (mine < 0 or ignores_its_player(self.root.score))
        if mine == theirs != 0 and is_no_draw and len({str(game.to_move) for game in games}) > 1:
            clash = ranked
        if not clash:
            return
        me = brief(self.max_player)
        found = ", and ".join(
            f"{show(a)} to {me} and {show(b)} to {brief(other)} {where(pairs[a, b])}"
            for a, b in clash
        )
        fix = "Return the player's points less the opponent's."
        if all(a == b for a, b in pairs):
            fix = "Use `player`: return the number for one side, and its negative for the other."
            if method == "score" and CHANCE not in self.names:
                fix += f" Or, if {me} or {brief(other)} stands for luck, name it 'chance'."
        raise InputError(
            f"{self.name}.{method}(player) gives {found}. Minimax needs what is better for one "
            "side to be worse for the other.",
            fix,
        )


def ignores_its_player(score: Callable[..., float]) -> bool:
    """Does the method's code never mention its argument?"""
    if not hasattr(score, "__code__"):
        return False
    player = next(iter(inspect.signature(score).parameters))
    used = (step.argval for step in dis.get_instructions(score))
    return not any(player in (name if isinstance(name, tuple) else [name]) for name in used)
