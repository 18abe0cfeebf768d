"""`search`, and the run that it returns."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

from .errors import Advice, InputError, TooLarge, brief
from .games.protocol import CHANCE, Move, Path
from .games.scores import count, show
from .narration.why import why
from .reading.sources import Source
from .searching.candidates import Candidate, candidates
from .searching.engine import Search
from .searching.nodes import Node, Record, span
from .searching.ordering import Order
from .searching.problem import Evaluate, Problem, make_problem
from .searching.steps import Lazy, Step, all_paths, nth_path, step_at

if TYPE_CHECKING:
    import networkx as nx

MAX_STEPS = 10**15  # a browser counts exactly up to 2**53


def step_among(total: int, step: object) -> int:
    if not isinstance(step, Integral) or not -total <= int(step) < total:
        raise InputError(f"There is no step {brief(step)}: this run has 0 to {total - 1:,}.")
    return int(step) % total


class Run:
    """A finished search, with every step of it at hand."""

    def __init__(self, problem: Problem) -> None:
        solver = Search(problem)
        call = solver.solve(problem.root, problem.depth)
        solver.known.clear()
        if span(call) > MAX_STEPS:
            raise TooLarge(
                "This run has over 10^15 steps.",
                Advice("Set {}.", "depth"),
                Advice("Or use {}.", "table", True),
            )
        self.problem = problem
        self.root = root = Node(Record(solver), problem.root, call)
        self.value: float = call.value
        chooses = call.children and root.player != CHANCE
        self.best_move: Move | None = call.moves[call.best_index] if chooses else None
        self.cuts: int = call.cuts
        self.steps: Sequence[Step] = Lazy(span(call), lambda n: step_at(root, n))
        self.visited: Sequence[Path] = Lazy(
            call.nodes, lambda n: nth_path(root, n, False), lambda: all_paths(call, False)
        )
        self.leaves: Sequence[Path] = Lazy(
            call.leaves, lambda n: nth_path(root, n, True), lambda: all_paths(call, True)
        )

    def step_number(self, step: object) -> int:
        """A step as a user gives it: None is the last, and negatives count from the end."""
        return step_among(len(self.steps), -1 if step is None else step)

    def graph(self, step: int | None = None) -> "nx.DiGraph[Any]":
        """The explicit tree, annotated as of a step; by default the last."""
        from .graphs import explicit_graph

        return explicit_graph(self.root, self.step_number(step))

    def why(self, path: Sequence[Move] = (), step: int | None = None) -> str:
        """Why the node at the end of a path has its value, or was skipped."""
        node = self.root.descend(tuple(path))
        if node.depth < len(path):
            raise InputError(f"The path {brief(path)} leaves the tree after {node.depth} moves.")
        return why(node, self.step_number(step))

    @cached_property
    def candidates(self) -> list[Candidate]:
        return candidates(self.root)

    def __repr__(self) -> str:
        work = f"{count(len(self.visited), 'node')}, {count(len(self.steps), 'step')}"
        return f"<{self.problem.method}: value {show(self.value)}, move {self.best_move}, {work}>"


def search(
    source: Source,
    algorithm: str = "minimax",
    *,
    cut_on_equal: bool = True,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    order: Order = None,
    table: bool = False,
) -> Run:
    """Search a game, a graph or a score tree with "minimax" or "alphabeta".

    cut_on_equal: alpha-beta cuts when α ≥ β; if False, only when α > β.
    depth, evaluate: stop after so many moves, and take `evaluate(position)` as MAX's value there.
    order: a list of moves, a key function of a move, "best" or "worst".
    table: look repeated positions up in a transposition table.
    """
    return Run(
        make_problem(
            source,
            algorithm,
            cut_on_equal=cut_on_equal,
            depth=depth,
            evaluate=evaluate,
            order=order,
            table=table,
        )
    )


def run_of(thing: object) -> Run:
    """A run as it is, the run of a dry run, or else the minimax search of a source."""
    run = getattr(thing, "run", thing)
    return run if isinstance(run, Run) else search(thing)
