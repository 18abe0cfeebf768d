"""Checking a learner's player of any game: on every position, or on a sample."""

import random
from collections.abc import Hashable
from typing import Any, NamedTuple

from ...core.errors import MAX_LEVELS, InputError
from ...core.games.protocol import CHANCE, Game, Move
from ...core.games.scores import count
from ...core.progress import tracked
from ...core.run import Run
from ...core.search.options import Problem
from ...core.search.search import Search
from ...sources import make_problem
from ..more_games.checks import check_parts, where
from ..more_games.players import soonest
from .answers import fate, quoted
from .calling import Learner, best_moves, moves_named
from .report import Report, about_the_call

SMALL_GAME = 10_000  # unfinished positions
FEWEST, MOST = 20, 200  # positions in a sample
NODES = 400_000  # below all the positions of a sample, if there is a depth limit
WHOLE = "It was tried on every position of this game in which a player moves."
SAMPLE = "It was tried on a seeded sample, as this game has too many positions to try them all."


class Case(NamedTuple):
    game: Any
    best: list[Move]
    nodes: int  # that a plain search of it enters


def key_of(game: Game, problem: Problem) -> Hashable:
    """Where equal positions cannot be recognised, each counts as a new one."""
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


def game_cases(problem: Problem) -> tuple[list[Case], bool]:
    """The cases, the smallest first, and whether they are all that the game has."""
    searches = {problem.max_player: Search(problem)}
    nodes = searches[problem.max_player].solve(problem.root).nodes
    size = min(max(NODES // nodes, FEWEST), MOST) if problem.options["depth"] else MOST
    every, cases = every_position(problem), []
    for game in tracked(every or some_positions(problem, size), "Solved {:,} positions…"):
        if game.to_move != CHANCE and tuple(game.moves()):
            if game.to_move not in searches:
                searches[game.to_move] = Search(problem.on(game, mid_game=True, side=game.to_move))
            call = searches[game.to_move].solve(game)
            cases.append(Case(game, best_moves(call), call.nodes))
    if not cases:
        raise InputError("No player has a move in this game. Give a position that is not over.")
    return sorted(cases, key=lambda case: case.nodes), every is not None


def check_game(learner: Learner) -> Report:
    options = learner.options
    check_parts(options.game)
    side = next(iter(soonest(options.game)), None)  # each player is MAX in turn, so any may begin
    problem = make_problem(options.game, "minimax", depth=options.depth, side=side)
    cases, is_whole = game_cases(problem)
    template = f"Tried {{:,}} of {len(cases):,} positions, the smallest first…"
    for tried, (game, best, nodes) in enumerate(tracked(cases, template), 1):
        outcome = learner.ask(game, nodes)
        if not moves_named(outcome, best, options):
            ahead = f", looking {count(options.depth, 'move')} ahead" if options.depth else ""
            opening = (
                f"With {game.to_move} to move {where(game)}{ahead}, the best move is "
                f"{' or '.join(map(quoted, best))}, but your function {fate(outcome)}"
            )
            run = Run(problem.on(game, mid_game=True, side=game.to_move))
            calls, recording = about_the_call(learner, outcome, run)
            report = Report(False, tried, game, game.to_move, best, outcome.value)
            return report.explained([opening, *calls], recording)
    return Report(True, len(cases)).explained([WHOLE if is_whole else SAMPLE])
