"""The positions of any game that a player is tried on: all of them, or a seeded sample."""

import random
from collections.abc import Hashable
from typing import Any, NamedTuple

from ...core.errors import MAX_LEVELS, Advice, InputError, brief
from ...core.games.protocol import CHANCE, Game, Move
from ...core.progress import tracked
from ...core.search.options import Problem
from ...core.search.search import Search
from ...sources import make_problem
from ..more_games.players import distinct, roll_call, soonest
from .calling import best_moves, problem_at
from .options import CheckOptions
from .report import Sentences

SMALL_GAME = 10_000  # unfinished positions
FEWEST, MOST = 20, 200  # positions in a sample
NODES = 400_000  # below all the positions of a sample, if there is a depth limit


class Case(NamedTuple):
    position: Any
    best: list[Move]
    nodes: int  # that a plain search of it enters


def key_of(game: Game, problem: Problem) -> Hashable:
    """What tells a position from others. With no ==, each counts as a new one."""
    return problem.referee.identify(game) if problem.repeats else id(game)


def every_position(problem: Problem) -> list[Game] | None:
    """Each unfinished position, or None if the game is not small."""
    games, seen = [problem.root], {key_of(problem.root, problem)}
    for game in games:
        for after in map(game.play, game.moves()):
            if tuple(after.moves()) and (key := key_of(after, problem)) not in seen:
                games.append(after)
                seen.add(key)
        if len(games) > SMALL_GAME:
            return None
    return games


def some_positions(problem: Problem, size: int) -> list[Game]:
    """The first position, and a sample of those met in seeded random games."""
    rng, met = random.Random(0), dict[Hashable, Game]()
    for _ in range(size):
        game = problem.root
        for _ in range(MAX_LEVELS):
            if not (moves := list(game.moves())):
                break
            if game.to_move != CHANCE:
                met[key_of(game, problem)] = game
            game = game.play(rng.choice(moves))
    games = list(met.values())
    return games[:1] + rng.sample(games[1:], min(size, len(games) or 1) - 1)


def game_cases(options: CheckOptions) -> tuple[list[Case], str]:
    """The cases, the smallest first, and a sentence on how they were chosen."""
    estimate, depth = options.estimate, options.depth
    side = next(iter(soonest(options.game)), None)  # each player is MAX in turn, so any may begin
    evaluate = (lambda position: estimate(position, side)) if estimate else None
    problem = make_problem(options.game, depth=depth, evaluate=evaluate, side=side)
    searches = {problem.max_player: Search(problem)}
    nodes = searches[problem.max_player].solve(problem.root).nodes
    size = min(max(NODES // nodes, FEWEST), MOST) if depth else MOST
    games = (every := every_position(problem)) or some_positions(problem, size)
    games = [game for game in games if game.to_move != CHANCE and tuple(game.moves())]
    if not (players := distinct(game.to_move for game in games)):
        raise InputError("No player has a move in this game. Give a position that is not over.")
    if options.plays != "either" and options.plays not in players:
        gives = roll_call(players)
        raise InputError(f"plays is {brief(options.plays)}, but to_move gives {gives}.")
    cases = []
    for game in tracked(games, "Solved {:,} positions…"):
        if options.plays in ("either", game.to_move):
            if game.to_move not in searches:
                searches[game.to_move] = Search(problem_at(game, options))
            call = searches[game.to_move].solve(game)
            cases.append(Case(game, best_moves(call), call.nodes))
    movers = distinct(case.position.to_move for case in cases)
    which = "every position" if every else "a seeded sample of the many positions"
    who = "a player" if len(movers) > 1 else brief(movers[0])
    cases.sort(key=lambda case: case.nodes)
    return cases, f"It was tried on {which} of this game in which {who} moves."


def judged_by(options: CheckOptions) -> Sentences:
    """Which heuristic says what is best, if there is a depth limit."""
    if not options.depth:
        return []
    name = getattr(options.estimate, "__name__", "estimate").replace("<lambda>", "lambda")
    judge = f"{name}(position, player)"
    if options.estimate is None:
        judge = f"{type(options.game).__name__}.estimate(player)"
    other = Advice("For another heuristic, set {}.", "estimate")
    return [f"At the depth limit, positions were judged by {judge}.", other]
