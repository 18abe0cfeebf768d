"""`play`: a game against the computer, which can show why it moved."""

import random
from collections.abc import Hashable
from math import inf
from typing import Any

import ipywidgets as ipw

from ...core.attributes import Value, label
from ...core.errors import MAX_LEVELS, MAX_NODES, InputError, TooLarge
from ...core.games.protocol import CHANCE, Game, Move, about, is_built_in, odds_of, player_name
from ...core.games.tictactoe import TicTacToe
from ...core.picture.frames import Frame
from ...core.run import Run
from ...core.search.options import Evaluate, Problem
from ...core.search.record import Sizes
from ...core.widget.dry_run import DryRun
from ...core.widget.history import Record
from ...core.widget.panel import Panel
from ...dry_runs import SERVICES
from ...sources import make_problem
from ..editing.python_line import giving_the_line
from ..more_games.checks import check_position
from .area import move_id, moves_by_id, play_scene
from .moves import valued_moves
from .words import Turn, replies, verdict


class Play(Panel):
    """`.game` is the position now, and `.move(m)` makes the user's move."""

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self.problem, self.game = problem, problem.root
        self.turns: list[Turn] = []
        self.values: dict[Move, Value] = {}
        game, first = problem.root, problem.max_player
        self.subject = repr(game) if is_built_in(game) else type(game).__name__
        sides = ["You move first", "Computer moves first"]
        if about(game).grid:
            marks = {"X": "X (solid)", "O": "O (hollow)"} if about(game).drops else {}
            order = "XO" if first == "X" else "OX"
            sides = [f"You play {marks.get(side, side)}" for side in order]
        elif problem.options["side"] is not None:
            sides = [f"{who} {player_name(first)}" for who in ("You play", "Computer plays")]
        self.side = self.menu("Your side", sides, self.restart)
        self.why_button = self.button(
            "why this move?", "The computer's last search", self.invite, "mv-outlined"
        )
        self.hints = self.box("show values", False)
        controls = [self.side, self.button("new game", "Start again", self.restart)]
        controls += [self.undo_button, self.redo_button, self.hints]
        if isinstance(game, TicTacToe):
            self.fast = self.box("prefer fast wins", game.allows_fast_wins)
            controls.append(self.fast)
        self.children = [self.bar("mv-top", *controls, self.why_button), self.view]
        self.redraw()
        with self.guarded():
            self.restart()

    def box(self, text: str, ticked: bool) -> Any:
        return self.chooser(
            ipw.Checkbox, self.refresh, description=text, value=ticked, indent=False
        )

    @property
    def you_start(self) -> bool:
        return bool(self.side.index == 0)

    def is_yours(self, game: Game) -> bool:
        is_first = game.to_move == self.problem.max_player
        return game.to_move != CHANCE and is_first == self.you_start

    def problem_at(self, game: Game, fast: bool | None = None) -> Problem:
        """The search from a position. `evaluate` speaks for MAX of the whole game."""
        evaluate = given = self.problem.options["evaluate"]
        if given and game.to_move != self.problem.max_player:
            total = 2 * (self.problem.referee.even or 0)

            def evaluate(position: Game) -> float:
                return float(total - given(position))

        if isinstance(game, TicTacToe):
            game = game.as_root(self.fast.value if fast is None else fast)
        return self.problem.on(game, evaluate=evaluate, side=None, mid_game=True)

    def think(self, game: Game, fast: bool | None = None) -> Run:
        """Plain minimax where that is small enough to follow, and else with every saving."""
        problem = self.problem_at(game, fast)
        size = Sizes(problem).whole if not about(game).good_order else None
        if size and size.nodes <= MAX_NODES:
            return Run(problem)
        table, order = problem.repeats and problem.limit == inf, about(game).good_order
        return Run(problem.on(problem.root, "alphabeta", order=order, table=table, mid_game=True))

    def advance(self, game: Game, turns: list[Turn]) -> None:
        """Let the computer and chance move until it is the user's turn."""
        played = list(turns)
        while (moves := list(game.moves())) and not self.is_yours(game):
            if len(played) - len(turns) > MAX_LEVELS:
                raise TooLarge("The turn never comes back to you. Check the game's to_move.")
            if game.to_move == CHANCE:
                turn = Turn(game, random.choices(moves, odds_of(game, moves))[0])
            else:
                run = self.think(game)
                turn = Turn(game, run.best_move, run)
            played.append(turn)
            game = game.play(turn.move)
        if not is_built_in(game):
            check_position(game, self.problem.max_player)
        values = {}
        if self.hints.value and moves:
            try:
                with giving_the_line("play", self.problem.source, self.problem.options):
                    values = valued_moves(self.problem_at(game))
            except TooLarge as error:  # the move is made all the same
                self.tell(f"No values can be shown. {error}", "note")
        is_same = played == self.turns
        self.game, self.turns, self.values = game, played, values
        self.redraw(is_same)

    def go_on(self, game: Game, turns: list[Turn]) -> None:
        """Advance from a position, in a way that can be undone."""
        with giving_the_line("play", self.problem.source, self.problem.options):
            self.advance(game, turns)
        self.remember({"side": self.side.index, "turns": self.turns})

    @property
    def record(self) -> Record:
        moves = [move_id(game, list(game.moves()).index(m), m) for game, m, _ in self.turns]
        was_fast = self.last_search and "fast wins" in self.last_search.problem.settings
        return super().record | {"side": self.side.index, "moves": moves, "was fast": was_fast}

    def restore(self, record: Record) -> None:
        """The history holds the turns themselves, with the searches that chose them."""
        self.put(self.side, self.side.options[record.get("side", 0)])
        turns = record["turns"] if "turns" in record else self.turns_of(record)
        self.advance(turns[-1].game.play(turns[-1].move) if turns else self.problem.root, turns)

    def turns_of(self, record: Record) -> list[Turn]:
        """Make the moves again, and the computer's last search if it gives the same move."""
        game, turns = self.problem.root, []
        for hit in record["moves"]:
            turns.append(Turn(game, moves_by_id(game)[hit]))
            game = game.play(turns[-1].move)
        for n, (game, move, _) in reversed(list(enumerate(turns))):
            if game.to_move != CHANCE and not self.is_yours(game):
                run = self.think(game, record.get("was fast"))
                turns[n] = Turn(game, move, run if run.best_move == move else None)
                break
        return turns

    def move(self, move: Move) -> None:
        self.go_on(self.game.play(move), [*self.turns, Turn(self.game, move)])

    def clicked(self, hit: str) -> None:
        legal = moves_by_id(self.game)
        if hit in legal and self.is_yours(self.game):
            self.move(legal[hit])

    def refresh(self) -> None:
        self.advance(self.game, self.turns)

    def restart(self) -> None:
        self.go_on(self.problem.root, [])

    def sync_controls(self) -> None:
        if self.history.past:
            self.put(self.side, self.side.options[self.history.past[-1]["side"]])

    @property
    def last_search(self) -> Run | None:
        return next((turn.run for turn in reversed(self.turns) if turn.run), None)

    def invite(self) -> None:
        if run := self.last_search:
            self.give_way(DryRun(run, SERVICES, step=-1))

    def sentence(self) -> str:
        said = replies(self.turns, self.is_yours)
        if not list(self.game.moves()):
            said.append(verdict(self.problem, self.turns, self.game, self.you_start))
        elif not self.is_yours(self.game):
            said.append("It is not your turn yet.")
        else:
            said.append("Your move.")
        if self.values:
            said.append("Each number is what the move is worth to you.")
        return " ".join(said)

    def redraw(self, same_position: bool = True) -> None:
        values = {move: label(value) for move, value in self.values.items()}
        last = self.turns[-1].move if self.turns else None
        in_controls = "fast wins", " is MAX"
        settings = [words for words in self.problem.settings if not words.endswith(in_controls)]
        scene = play_scene(self.game, last, values, self.size[0])
        frame = Frame(scene, self.sentence(), tally="\n".join(settings))
        self.view.show(lambda _: frame, same_targets=same_position)
        self.why_button.disabled = self.last_search is None

    def __repr__(self) -> str:
        return f"<play: {self.game!r}>"


def play(
    game: Game | None = None,
    *,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    side: Hashable = None,
) -> Play:
    """A widget to play the computer at a game; by default tic-tac-toe.

    side: the player that you start as; by default the one to move in `game`.
    evaluate: a position's value for that player, as in `search(game)`.
    """
    game = TicTacToe(prefer_fast_wins=True) if game is None else game
    depth = about(game).depth if depth is None else depth
    problem = make_problem(game, depth=depth, evaluate=evaluate, side=side)
    if problem.is_tree:
        raise InputError("play() takes a game, such as TicTacToe(). For a tree, use dry_run().")
    if depth == 0:
        raise InputError("The computer needs depth=1 or more to choose a move.")
    return Play(problem)
