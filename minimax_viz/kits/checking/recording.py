"""A learner's function on one input: the steps of its search, and the first to go wrong."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from math import inf
from statistics import fmean
from types import CodeType
from typing import Any, NamedTuple

from ...core.games.protocol import Path
from ...core.games.tictactoe import TicTacToe
from ...core.run import Run
from ...sources import search
from .answers import parts_of, scores_in
from .blame import Finding, Judge, error_in, misstep_in
from .boards import probe_like
from .calling import Learner, is_right
from .guard import SECONDS_A_NODE
from .locating import locate_all
from .options import CheckOptions
from .tracing import Invocation, Trace

SLOWDOWN = 3  # of a function that is being recorded


class Recording(NamedTuple):
    run: Run  # the true search of the input
    trace: Trace
    finding: Finding | None = None
    wasted: Sequence[Path] = ()  # what alpha-beta skips, and the function did not


def record(learner: Learner, run: Run, wanted: Collection[Hashable] = ()) -> Recording:
    """Trace the function on an input. If its answer is wrong, look for the cause in its calls."""
    options, trace = learner.options, traced(learner, run, wanted)
    is_wrong, traces = not is_right(trace.outcome, run, options), [trace]
    if is_wrong and options.takes != "game" and not learner.guard.has_stopped:
        traces.append(traced(learner, probe(options, run.root.game)))
    searchers, finding = searchers_in(traces), None
    trace.keep(searchers or trace.recurring or {v.code for v in trace.visits if moves_down(v)})
    if is_wrong:
        wrong_call = Judge(traces, searchers).first_wrong_call()
        finding = wrong_call or misstep_in(trace) or error_in(trace)
    if finding and not wanted and not finding.event.visit.lines_left:
        again = record(learner, run, {visit.key for visit in finding.event.visit.lineage})
        if again.finding and again.finding.text == finding.text:
            return again
    return Recording(run, trace, finding)


def traced(learner: Learner, run: Run, wanted: Collection[Hashable] = ()) -> Trace:
    trace = Trace(run, learner, wanted)
    trace.record(SLOWDOWN * SECONDS_A_NODE * run.call.nodes)
    locate_all(trace)
    return trace


def probe(options: CheckOptions, game: Any = None) -> Run:
    """The search of an input that is large enough to show which functions search, and how."""
    if options.is_game:
        position = probe_like(game.board, game.to_move)
        return search(TicTacToe(position.board, to_move=position.to_move))
    return search([41 + n * 7 % 50 for n in range(2 ** (options.height or 4))])


def searchers_in(traces: list[Trace]) -> set[CodeType]:
    """The functions that make up the search: they recur, and most of their calls give scores.

    That leaves out a constructor, and a helper that builds, copies, prints or measures a tree.
    """
    recurring = {code for trace in traces for code in trace.recurring}
    calls = [(v, t) for t in traces for v in t.visits if v.code in recurring and v.outcome]
    shapes = {type(v.result) for v, _ in calls if not any(c.code in recurring for c in v.children)}
    for visit, trace in calls:  # a search gives a score, or a score with a move, as its leaves do
        result = visit.result
        is_shaped = scores_in(result) and (type(result) in shapes or not parts_of(result))
        if not is_shaped and result is not None and visit.node is not trace.root:
            recurring.discard(visit.code)
    is_located = any(visit.node for visit, _ in calls)
    votes: dict[tuple[CodeType, Trace], list[bool]] = defaultdict(list)
    for visit, trace in calls:
        if visit.node or not is_located:
            votes[visit.code, trace].append(gives_a_score(visit, trace))
    shares = {code: fmean(given) for (code, _), given in votes.items()}  # a probe's come last
    scorers = {code for code in shares if shares[code] >= 0.5}
    callers = {visit.caller.code for visit, _ in calls if visit.caller and visit.code in scorers}
    return recurring & (scorers | callers)


def gives_a_score(visit: Invocation, trace: Trace) -> bool:
    numbers = {side * number for number in scores_in(visit.result) for side in (1, -1)}
    if trace.options.is_board:
        return bool(numbers)
    true = {inf, *trace.root.record.scores, *([visit.node.score] if visit.node else [])}
    return bool(numbers & true)


def moves_down(visit: Invocation) -> bool:
    """On an input too small for any function to recur, is this call part of the search?"""
    above = visit.caller and visit.caller.node
    is_below = visit.node and visit.node.parent and visit.node is not above
    return bool(is_below and scores_in(visit.result))
