"""Whole runs, word for word: each step with its line of code and its frame, and each "why"."""

from dataclasses import dataclass

import pytest

import minimax_viz as mv
from minimax_viz.core.run_picture import RunPicture

from ..conftest import holds_transcript
from ..oracle import EIGHT, by_path
from .test_what_learners_read import frames, lit_lines


@dataclass(frozen=True)
class Gamble:
    """Ann takes 2 or tosses a coin for 1 or 5. Bob may then charge her 1."""

    to_move: str = "Ann"
    pot: int = 0
    is_over: bool = False

    def moves(self):
        choices = {"Ann": ["keep", "toss"], "chance": [1, 5], "Bob": ["charge", "pass"]}
        return [] if self.is_over else choices[self.to_move]

    def play(self, move):
        if self.to_move == "Bob":
            return Gamble("Ann", self.pot - (move == "charge"), True)
        return Gamble("chance") if move == "toss" else Gamble("Bob", 2 if move == "keep" else move)

    def score(self, player):
        return self.pot if player == "Ann" else -self.pot

    def __str__(self):
        return f"pot\n{self.pot}"


AB = {"algorithm": "alphabeta"}
RUNS = {
    "eight-scores": (EIGHT, {}),
    "uneven": ([[3, 12, 3], [4], 5], {"first": "min"}),
    "cuts": ([[3, 12], [[[2, 9], [1, 5]], 7], [3, 1], [8, [9, 4], 2]], AB),
    "chance": ([7, mv.chance((0.5, [3, 9]), (0.25, 8), (0.25, 1))], AB | {"bounds": (0, 10)}),
    "three-cells": (mv.TicTacToe("XOX/OOX/..."), {}),
    "depth-limit": (mv.TicTacToe("XOX/.O./.X."), AB | {"depth": 2}),
    "table": (mv.Nim(1, 2), AB | {"table": True}),
    "own-game": (Gamble(), AB),
}


def transcript(name):
    source, options = RUNS[name]
    run, lines = mv.search(source, **options), []
    picture = RunPicture(run, (2000, 1000))
    for step in run.steps:
        scene = picture.scene(step.index)
        lines.append(f"{step.index}. {step.sentence}")
        lines.append(f"      {' ; '.join(lit_lines(scene))}  |  {frames(scene)[-1]}")
    for step in (len(run.steps) // 2, len(run.steps) - 1):
        lines.append(f"\nWhy, at step {step}:")
        lines += [run.why(path, step) for path in by_path(run.graph())]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", RUNS)
def test_a_run_is_told_as_its_transcript_has_it(name):
    holds_transcript(f"steps-{name}", transcript(name))
