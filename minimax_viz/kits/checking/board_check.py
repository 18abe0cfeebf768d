"""Checking a learner's tic-tac-toe player."""

from ...core.errors import Advice
from ...core.games.tictactoe import TicTacToe
from ...core.progress import tracked
from ...sources import search
from .answers import fate, one_number_wanted
from .board_mistakes import board_mistake, named
from .boards import Position, board_in, cell_in, move_at, move_in, positions, probe_like, sample
from .calling import Learner
from .guard import Outcome
from .report import Mistake, Report, about_the_call

Outcomes = dict[Position, Outcome]


class BoardCheck:
    def __init__(self, learner: Learner, outcomes: Outcomes | None = None) -> None:
        self.learner, self.options = learner, learner.options
        self.positions = [position for position in positions() if position.is_asked(self.options)]
        self.outcomes = dict(outcomes or {})

    def run(self) -> Report:
        if failed := self.first_failure():
            return self.wrong_move(failed)
        return Report(True, len(self.positions)).explained(self.remark())

    def first_failure(self) -> Position | None:
        template = f"Tried {{:,}} of {len(self.positions):,} boards, the fullest first…"
        return next((p for p in tracked(self.positions, template) if not self.is_right(p)), None)

    def ask(self, position: Position) -> Outcome:
        """What the function does on a position. It is called once for each."""
        outcome = self.outcomes.get(position)
        if outcome is None:
            outcome = self.outcomes[position] = self.learner.ask(position, position.nodes)
        return outcome

    def cell(self, position: Position) -> int | None:
        return cell_in(self.ask(position).value, position.values, self.options)

    def is_right(self, position: Position) -> bool:
        return self.cell(position) in position.best(self.options.fast_wins)

    def remark(self) -> list[str | Advice]:
        for position in self.positions:
            at_once = len(position.values)  # a win is worth 1 more than the cells that it leaves
            wins = [cell for cell, value in position.values.items() if value == at_once]
            if wins and (cell := self.cell(position)) and cell not in wins:
                best = " or ".join(str(move_at(win, self.options)) for win in wins)
                return [
                    f"It passes over an immediate win: on {position}, cell {best} wins at once, "
                    f"but it plays {move_at(cell, self.options)}, which wins later.",
                    "To take the quickest win, score a win less the deeper it lies.",
                    Advice("{} asks for that.", "fast_wins", True),
                ]
        return []

    def wrong_move(self, position: Position) -> Report:
        options, outcome, tried = self.options, self.ask(position), len(self.outcomes)
        expected = [move_at(cell, options) for cell in position.best(options.fast_wins)]
        game = TicTacToe(position.board, to_move=position.to_move).as_root(options.fast_wins)
        calls, recording = about_the_call(self.learner, outcome, search(game))
        best = " or ".join(map(str, expected))
        sentences = [f"On {position}, the best cell is {best}, but your function {fate(outcome)}"]
        cell, answer = self.cell(position), outcome.value
        if cell is not None and cell in position.best():
            is_won = position.values[cell] > 0
            sentences.append("That wins too, but later." if is_won else "That loses sooner.")
        elif options.takes == "board":
            sentences += one_number_wanted(answer)
        elif answer is not None and not move_in(answer, options):
            sentences.append("A pair is wanted: (row, column).")
        board = self.learner.arguments(position)[0]
        to_move = options.marks["XO".index(position.to_move)]
        report = Report(False, tried, board, to_move, expected, answer)
        return report.explained(sentences + calls, recording, self.mistake(position))

    def mistake(self, failed: Position) -> Mistake | None:
        """Hold the models against every answer so far, and a sample of emptier boards."""
        answers, others = {}, sample(self.positions, max(6, len(failed.values)), most=250)
        for position in [failed, *self.outcomes, *others]:
            if self.learner.guard.has_stopped:
                return None
            answers[position] = self.ask(position).value  # None if it raised
        mistake = board_mistake(answers, self.options)
        return mistake or (named("a move not undone") if self.leaves_marks(failed) else None)

    def leaves_marks(self, failed: Position) -> bool:
        """Does it change a board in more than the one cell that it may have played in?"""
        position = probe_like(failed.board, failed.to_move)
        given = self.learner.arguments(position)
        self.learner.guard.attempt(self.learner.function, *given)
        after = board_in(given[0], self.options) or position.board
        return position.board.count(".") - after.count(".") > 1
