"""`play`: a game against the computer, which can show why it moved."""

import random
from typing import Any, NamedTuple

import ipywidgets as ipw

from ..drawing.frames import Frame
from ..drawing.play_area import move_id, play_scene
from ..errors import MAX_LEVELS, InputError, TooLarge
from ..games.connect_four import ConnectFour
from ..games.protocol import CHANCE, Game, Move, odds_of
from ..games.scores import show
from ..games.tictactoe import TicTacToe
from ..narration.names import move_phrase
from ..run import search
from ..searching.answers import best_move, move_values
from ..searching.options import Evaluate, make_problem
from .explaining import Explaining

CONNECT_FOUR_DEPTH = 5


class Turn(NamedTuple):
    game: Game  # the position before the move
    move: Move


class Play(Explaining):
    """`.game` is the position now, and `.move(m)` makes the user's move."""

    def __init__(self, game: Game, fast: bool, options: dict[str, Any]) -> None:
        super().__init__()
        self.start, self.options = game, options
        self.game = game
        self.turns: list[Turn] = []
        self.values: dict[Move, float] = {}
        self.first = make_problem(game, **options).max_player
        sides = ["You move first", "Computer moves first"]
        if isinstance(game, TicTacToe | ConnectFour):
            discs = {"X": " (solid)", "O": " (hollow)"} if isinstance(game, ConnectFour) else {}
            sides = [
                f"You play {side}{discs.get(side, '')}"
                for side in ("XO" if game.to_move == "X" else "OX")
            ]
        self.side = self.menu("Your side", sides, self.restart)
        self.undo_button = self.button("undo", "Take back your last move", self.undo)
        self.why_button = self.button("why this move?", "The computer's last search", self.explain)
        self.hints = self.box("show values", False)
        self.fast = self.box("prefer fast wins", fast)
        controls = [
            self.side,
            self.button("new game", "Start again", self.restart),
            self.undo_button,
        ]
        controls += [self.hints, *[self.fast] * isinstance(game, TicTacToe), self.why_button]
        self.page = [self.bar("mv-top", *controls, self.stop_button, self.message), self.view]
        self.children = self.page
        self.redraw()
        self.restart()

    def box(self, text: str, ticked: bool) -> Any:
        box = self.control(ipw.Checkbox, description=text, value=ticked, indent=False)
        box.observe(self.handler(self.refresh), "value")
        return box

    def is_yours(self, game: Game) -> bool:
        return game.to_move != CHANCE and (game.to_move == self.first) == (self.side.index == 0)

    def scored(self, game: Game) -> Game:
        return game.as_root(self.fast.value) if isinstance(game, TicTacToe) else game

    def advance(self, game: Game, turns: list[Turn]) -> None:
        """Let the computer and chance move until it is the user's turn."""

        def compute() -> tuple[Game, list[Turn], dict[Move, float]]:
            now, played = game, list(turns)
            while (moves := list(now.moves())) and not self.is_yours(now):
                if len(played) - len(turns) > MAX_LEVELS:
                    raise TooLarge("The turn never comes back to you. Check the game's to_move.")
                if now.to_move == CHANCE:
                    (move,) = random.choices(moves, odds_of(now, moves))
                else:
                    move = best_move(self.scored(now), **self.options)
                played.append(Turn(now, move))
                now = now.play(move)
            values = move_values(self.scored(now), **self.options) if self.hints.value else {}
            return now, played, values

        def apply(result: tuple[Game, list[Turn], dict[Move, float]]) -> None:
            self.game, self.turns, self.values = result
            self.redraw()

        self.work(compute, apply)

    def move(self, move: Move) -> None:
        self.advance(self.game.play(move), [*self.turns, Turn(self.game, move)])

    def clicked(self, hit: str) -> None:
        legal = {move_id(self.game, n, m): m for n, m in enumerate(self.game.moves())}
        if hit in legal and not self.worker and self.is_yours(self.game):
            self.move(legal[hit])

    def restart(self) -> None:
        self.advance(self.start, [])

    def refresh(self) -> None:
        self.advance(self.game, self.turns)

    def undo(self) -> None:
        if yours := [n for n, turn in enumerate(self.turns) if self.is_yours(turn.game)]:
            self.advance(self.turns[yours[-1]].game, self.turns[: yours[-1]])

    @property
    def last_reply(self) -> Turn | None:
        replies = (t for t in reversed(self.turns) if t.game.to_move != CHANCE)
        return next((turn for turn in replies if not self.is_yours(turn.game)), None)

    def explain(self) -> None:
        if turn := self.last_reply:
            algorithm = "alphabeta" if isinstance(turn.game, ConnectFour) else "minimax"
            self.work(
                lambda: search(self.scored(turn.game), algorithm, **self.options),
                lambda run: self.explain_with(run, self.options, -1),
            )

    def sentence(self) -> str:
        said: list[str] = []
        for turn in reversed(self.turns):
            if self.is_yours(turn.game):
                break
            who = "Chance gave" if turn.game.to_move == CHANCE else "The computer played"
            said.insert(0, f"{who} {move_phrase(turn.game, turn.move)}.")
        if list(self.game.moves()):
            hint = " Each number is what the move is worth to you." if self.values else ""
            return " ".join([*said, f"Your move.{hint}"])
        mine = self.game.score(self.first) * (1 if self.side.index == 0 else -1)
        return " ".join([*said, "You win!" if mine > 0 else "You lose." if mine < 0 else "A draw."])

    def redraw(self) -> None:
        mark = "≈" * (self.options["depth"] is not None)
        values = {move: mark + show(value) for move, value in self.values.items()}
        last = self.turns[-1].move if self.turns else None
        frame = Frame(play_scene(self.game, last, values, self.size[0]), self.sentence())
        self.view.show(lambda _: frame)
        self.undo_button.disabled = not any(self.is_yours(turn.game) for turn in self.turns)
        self.why_button.disabled = self.last_reply is None

    def __repr__(self) -> str:
        return f"<play: {self.game!r}>"


def play(
    game: Game | None = None, *, depth: int | None = None, evaluate: Evaluate | None = None
) -> Play:
    """A widget to play the computer at a game; by default tic-tac-toe, with fast wins preferred."""
    game = TicTacToe(prefer_fast_wins=True) if game is None else game
    if isinstance(game, ConnectFour) and depth is None:
        depth = CONNECT_FOUR_DEPTH
    options: dict[str, Any] = {"depth": depth, "evaluate": evaluate}
    if make_problem(game, **options).is_tree:
        raise InputError("play() takes a game, such as TicTacToe(). For a tree, use dry_run().")
    if depth == 0:
        raise InputError("The computer needs depth=1 or more to choose a move.")
    return Play(game, getattr(game, "prefer_fast_wins", False), options)
