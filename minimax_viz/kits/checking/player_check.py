"""Checking a learner's player: of tic-tac-toe in its own marks, or of any game."""

from typing import Any

from ...core.errors import Advice
from ...core.games.scores import count
from ...core.progress import tracked
from ...core.run import Run
from ..more_games.checks import fingerprint, where
from ..more_games.watching import course_of
from .answers import fate, quoted
from .board_mistakes import board_mistake, named
from .boards import Position, board_in, cell_in, move_at, positions, sample
from .calling import Learner, moves_named, problem_at
from .games import Case, game_cases, judged_by
from .guard import Outcome
from .observing import observed
from .recording import Recording, record
from .report import KnownMistake, Report, Sentences
from .skips import MoveWatcher, Watched
from .tree_mistakes import WASTED_READS


class PlayerCheck:
    def __init__(self, learner: Learner) -> None:
        self.learner, self.options = learner, learner.options
        self.answers: list[tuple[Any, Outcome]] = []  # on each position so far
        self.watcher = MoveWatcher(learner)
        if self.options.is_board:
            asked = [position for position in positions() if position.is_asked(self.options)]
            self.cases = [Case(p, p.best(self.options.fast_wins), p.nodes) for p in asked]
        else:
            self.cases, self.choice = game_cases(self.options)

    def run(self) -> Report:
        options = self.options
        order = "boards, the fullest" if options.is_board else "positions, the smallest"
        for case in tracked(self.cases, f"Tried {{:,}} of {len(self.cases):,} {order} first…"):
            outcome = (self.watcher if options.prunes else self.learner).ask(
                case.position, case.nodes
            )
            self.answers.append((case.position, outcome))
            if not moves_named(outcome, case.best, options):
                return self.wrong_move(case, outcome)
        if options.is_board:
            return Report(True, len(self.cases)).explained(self.slow_win())
        remarks = [self.choice, *judged_by(options)]
        watched = self.watcher.judged() if options.prunes else []
        if any(case.wasted for case in watched):
            return self.wasted_moves(watched)
        if options.prunes and not watched:
            remarks.append("Alpha-beta skips nothing on those watched, so pruning was not tested.")
        return Report(True, len(self.cases)).explained(remarks)

    def slow_win(self) -> Sentences:
        """A remark on a right player of tic-tac-toe that passes over an immediate win."""
        for position, outcome in self.answers:
            at_once = len(position.values)  # a win is worth 1 more than the cells that it leaves
            wins = [cell for cell, value in position.values.items() if value == at_once]
            if wins and not cell_in(outcome.value, wins, self.options):
                best = " or ".join(str(move_at(win, self.options)) for win in wins)
                return [
                    f"It passes over an immediate win: on {position}, cell {best} wins at once, "
                    f"but it plays {quoted(outcome.value)}, which wins later.",
                    "To take the quickest win, score a win less the deeper it lies.",
                    Advice("{} asks for that.", "fast_wins", True),
                ]
        return []

    def failed(self, case: Case, outcome: Outcome) -> Report:
        """The facts of a failure, in the function's own shape and marks."""
        options, position, tried = self.options, case.position, len(self.answers)
        if not options.is_board:
            return Report(False, tried, position, position.to_move, case.best, outcome.value)
        board, best = self.learner.arguments(position)[0], [move_at(c, options) for c in case.best]
        to_move = options.marks["XO".index(position.to_move)]
        return Report(False, tried, board, to_move, best, outcome.value)

    def place(self, position: Any) -> str:
        if self.options.is_board:
            return f"On {position}"
        ahead = f", looking {count(depth, 'move')} ahead" if (depth := self.options.depth) else ""
        return f"With {position.to_move} to move {where(position)}{ahead}"

    def wrong_move(self, case: Case, outcome: Outcome) -> Report:
        options, position, report = self.options, case.position, self.failed(case, outcome)
        word, best = (
            "cell" if options.is_board else "move",
            " or ".join(map(quoted, report.expected)),
        )
        said = [
            f"{self.place(position)}, the best {word} is {best}, but your function {fate(outcome)}"
        ]
        if options.is_board and (cell := cell_in(outcome.value, position.best(), options)):
            said += [
                "That wins too, but later." if position.values[cell] > 0 else "That loses sooner."
            ]
        seen, recording = observed(self.learner, outcome, Run(problem_at(position, options)))
        mistake = None if outcome.error else self.mistake(recording)
        return report.diagnosed([*said, *judged_by(options), *seen], recording, mistake)

    def mistake(self, recording: Recording) -> KnownMistake | None:
        """Hold the models against every answer so far, and a sample of emptier boards."""
        if is_left_changed(recording):
            return named("a move not undone")
        if not self.options.is_board:
            return None
        answers: dict[Position, Outcome] = dict(self.answers[::-1])
        free = max(6, len(self.answers[-1][0].values))
        others = sample([case.position for case in self.cases], free, most=250)

        def answer(position: Position) -> Outcome:
            if position not in answers:
                answers[position] = self.learner.ask(position, position.nodes)
            return answers[position]

        return board_mistake([*answers, *others], answer, self.options)

    def wasted_moves(self, watched: list[Watched]) -> Report:
        number, _, wasted = next(one for one in watched if one.wasted)
        case, (_, outcome) = self.cases[number], self.answers[number]
        *before, move = map(quoted, wasted[0])
        opening = (
            f"{self.place(case.position)}, your move is right, but the search plays {move} after "
            f"{' then '.join(before)}. In the order of moves(), alpha-beta skips that under either "
            "tie rule."
        )
        run = Run(problem_at(case.position, self.options))
        recording = record(self.learner, run)._replace(wasted=wasted)
        is_plain = all(len(one.wasted) == one.skipped for one in watched)
        advice = WASTED_READS["no pruning"].replace("leaf", "move")
        mistake = KnownMistake("no pruning", advice) if is_plain else None
        said = [opening, *judged_by(self.options)]
        return self.failed(case, outcome).diagnosed(said, recording, mistake)


def is_left_changed(recording: Recording) -> bool:
    """Did the function change its position, by more than the move that it may have made there?"""
    trace, root = recording.trace, recording.run.root
    after: Any = trace.given[0]
    games: list[Any] = [node.game for node in (root, *root.children())]
    if trace.options.is_board:
        return board_in(after, trace.options) not in [None, *(game.board for game in games)]
    is_known = fingerprint(after) in map(fingerprint, games)
    return not is_known and course_of(after, 0) != course_of(root.game, 0)  # a cache may change
