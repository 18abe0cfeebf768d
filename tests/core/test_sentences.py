"""Every claim in every step and every "why", read back and held against plain minimax."""

import re
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.core.run_picture import RunPicture
from minimax_viz.core.words.names import edge_name
from minimax_viz.core.words.sentences import sentence
from minimax_viz.core.words.why import why
from minimax_viz.kits.cards.candidates import candidates
from minimax_viz.kits.cards.drawing import Cards

from .. import oracle
from ..oracle import by_path, number, trees
from .test_what_learners_read import texts

NUMBER = r"-?(?:∞|\d+(?:[./]\d+)?)"
PARTS = {
    "N": r"(?:[A-Z]'s (?:\d+\w\w|only) leaf|[A-Z]\b)",  # a node
    "#": NUMBER,
    "V": rf"“?(?:at least |at most )?{NUMBER}”?",  # a value, which may be a bound
    "P": "MAX|MIN|a chance node",
    "SUM": r"(?:[-\d./]+ [×+] )+[-\d./]*\d",
    "LINE": rf"(?:[A-Z] → )+(?:[A-Z]|{NUMBER})",
}
WORDINGS = []


def reads(pattern):
    """Make a method of `Reader` the check of one wording. It gets the parts, in order."""
    pattern = pattern.replace(".", r"\.")
    for key, part in PARTS.items():
        pattern = pattern.replace(f"<{key}>", f"({part})")
    return lambda check: WORDINGS.append((re.compile(pattern + " ?"), check)) or check


def nested(scores):
    pairs = [scores[n : n + 2] for n in range(0, len(scores), 2)]
    return scores[0] if len(scores) == 1 else nested(pairs)


def holds(said, truth):
    value = number(re.search(NUMBER, said)[0])
    slack = 6e-4 * abs(value) if "." in said else 1e-12
    if "at least" in said:
        assert truth >= value - slack, said
    elif "at most" in said:
        assert truth <= value + slack, said
    else:
        assert truth == value or abs(truth - value) <= slack, said


class Reader:
    """Reads a text from end to end, and checks each claim. Words that it does not know fail."""

    def __init__(self, tree, levels, on_equal, bounds=None):
        self.tree, self.levels, self.on_equal = tree, levels, on_equal
        self.bounds = bounds or (-inf, inf)
        algorithm = "minimax" if on_equal is None else "alphabeta"
        self.run = run = mv.search(
            tree, algorithm, levels=levels, cut_on_equal=on_equal is not False, bounds=bounds
        )
        self.paths = {node["name"]: path for path, node in by_path(run.graph()).items()}
        self.steps, self.windows, self.log = list(run.steps), {}, None
        self.leaves = list(run.leaves)
        if on_equal is None:
            assert self.leaves == oracle.leaf_paths(tree)
        elif bounds and inf not in map(abs, bounds):
            assert self.leaves == oracle.star_reads(tree, levels, bounds, on_equal)
        elif not bounds and "chance" not in levels:
            assert self.leaves == oracle.leaves_read(tree, levels[0] == "max", on_equal)
            self.log = oracle.moments(tree, True, on_equal, levels[0] == "max")

    def read_everything(self):
        paths = list(self.paths.values())
        for step in self.steps:
            self.read(step.sentence, step.path, step.index)
            is_last = step.index == len(self.steps) - 1
            for path in paths if is_last else [p for p in paths if step.path in (p, p[:-1])]:
                self.read(self.run.why(path, step.index), path, step.index)

    def read(self, text, path, step):
        self.text, self.here, self.step, rest = text, path, step, text
        while rest:
            known = [(match, check) for form, check in WORDINGS if (match := form.match(rest))]
            assert known, f"unknown wording: {rest!r}, in {text!r}"
            match, check = known[0]
            check(self, *match.groups())
            rest = rest[match.end() :]

    # What is true, by the oracle.

    def path(self, name):
        if "'s " not in name:
            return self.paths[name]
        return (*self.paths[name[0]], int((re.findall(r"\d+", name) or [1])[0]) - 1)

    def true(self, path):
        return oracle.exact(oracle.at(self.tree, path), self.levels, len(path))

    def player(self, path):
        return self.levels[len(path) % len(self.levels)]

    def children(self, path):
        node = oracle.at(self.tree, path)
        return [self.true((*path, n)) for n in range(len(node))] if isinstance(node, list) else []

    def so_far(self, path, taken):
        values = self.children(path)[:taken]
        if self.player(path) == "chance":
            return sum(values) / len(self.children(path))
        return max(values) if self.player(path) == "max" else min(values)

    def taken(self, path):
        return sum(s.kind == "take" and s.path == path for s in self.steps[: self.step + 1])

    def has_had(self, kind, path):
        return any((s.kind, s.path) == (kind, path) for s in self.steps[: self.step + 1])

    def prefers(self, parent, one, other):
        """Is the first value at least as good as the second, for the parent?"""
        return one >= other if self.player(parent) == "max" else one <= other

    @property
    def is_max(self):
        return self.player(self.here) == "max"

    @property
    def held(self):
        """What the node in question held before its last value, that value, and what it holds."""
        taken = self.taken(self.here)
        before = self.so_far(self.here, taken - 1) if taken > 1 else None
        return before, self.children(self.here)[taken - 1], self.so_far(self.here, taken)

    def is_here(self, *names, role=None):
        assert all(self.path(name) == self.here for name in names)
        assert role is None or self.player(self.here) in role.lower()

    def is_parent(self, name, role=None):
        assert self.here and self.path(name) == self.here[:-1]
        assert role is None or self.player(self.here[:-1]) == role.lower()

    def is_best_line(self, line):
        *inner, last = line.split(" → ")
        paths = [self.paths[name] for name in inner] + [self.paths.get(last)] * (last in self.paths)
        assert paths[0] == self.here and all(b[:-1] == a for a, b in pairwise(paths))
        if "at " not in self.text:
            assert {self.true(path) for path in paths} == {self.true(self.here)}
            assert last in self.paths or number(last) == self.true(self.here)

    def window(self, alpha, beta):
        """Hold α and β to the oracle's, and keep them for what is said of them next."""
        window = self.windows[self.here] = number(alpha), number(beta)
        assert not self.log or window == self.log[self.step][2:4]
        return window

    # A call.

    @reads("Start at <N>.")
    def starts(self, name):
        assert self.path(name) == self.here == ()

    @reads(r"<N> calls (?:<N>|its (\w+) leaf).")
    def calls(self, parent, child, place):
        self.is_parent(parent)
        self.is_here(child or f"{parent}'s {place} leaf")
        assert (place == "only") == (not child and len(self.children(self.here[:-1])) == 1)

    @reads("The leaf has no children, only a score.")
    def is_leaf(self):
        assert not self.children(self.here)

    @reads("<N> is a chance node, and averages its <#> outcomes?.")
    def averages(self, name, count):
        self.is_here(name)
        assert (self.player(self.here), int(count)) == ("chance", len(self.children(self.here)))

    @reads(
        "<N> is <P> and (?:has 1 child|wants the (highest|lowest) value among its <#> children)."
    )
    def wants(self, name, role, goal, count):
        self.is_here(name, role=role)
        assert int(count or 1) == len(self.children(self.here))
        assert not goal or (goal == "highest") == self.is_max

    @reads("(Nothing is sure yet:|The bounds give) α = <#> and β = <#>.")
    def opens(self, cause, *window):
        assert self.window(*window) == self.bounds and self.here == ()
        assert (cause == "The bounds give") == (self.bounds != (-inf, inf))

    @reads("It inherits α = <#> and β = <#>.")
    def inherits(self, *window):
        assert self.player(self.here[:-1]) != "chance"
        assert self.window(*window) == self.windows[self.here[:-1]]

    @reads("It gets α = <#> and β = <#>: a value past them cannot help the average above.")
    def gets(self, *window):
        assert self.player(self.here[:-1]) == "chance" and self.window(*window) != (-inf, inf)

    @reads("It gets α = -∞ and β = ∞: any value could matter to the average above.")
    def gets_anything(self):
        assert self.player(self.here[:-1]) == "chance" and self.window("-∞", "∞")

    # Taking a value.

    @reads("<N> is a chance node: it adds <#> × <V>, so its sum is now <V>.")
    def adds(self, name, odds, got, now):
        self.is_here(name, role="chance")
        holds(odds, 1 / len(self.children(self.here)))
        holds(got, self.held[1])
        holds(now, self.held[2])

    @reads("<N> is <P>: its left value is <#>, and it has yet to get its right.")
    def left(self, name, role, got):
        self.is_here(name, role=role)
        assert self.held[:2] == (None, number(got)) and len(self.children(self.here)) == 2

    @reads("<N> is <P>: its right value is <#>. The (higher|lower) of <#> and <#> is <#>.")
    def right(self, name, role, got, choice, *numbers):
        self.is_here(name, role=role)
        assert tuple(map(number, numbers)) == self.held and got == numbers[1]
        assert (choice == "higher") == self.is_max

    @reads("<N> is <P>: <V>")
    def offered(self, name, role, got):
        self.is_here(name, role=role)
        holds(got, self.held[1])

    @reads("is the first value it gets,")
    def first(self):
        assert self.held[0] is None

    @reads("(beats|is lower than) its best so far, <V>,")
    def improves(self, verb, before):
        holds(before, self.held[0])
        assert self.held[0] != self.held[2] and (verb == "beats") == self.is_max

    @reads("(does not beat|is not lower than|only ties) its best so far,")
    def falls_short(self, verb):
        before, got, now = self.held
        assert before == now
        assert got == now if verb == "only ties" else (verb == "does not beat") == self.is_max

    @reads("(?:is a looser bound than its <#>|leaves its number as it was),")
    def is_unsure(self, before):
        side = "at most" if self.is_max else "at least"
        assert not before or f"“{side}" in self.text
        holds(
            f"{side} {before or re.findall(f'holds [a-z ]*({NUMBER})', self.text)[0]}", self.held[0]
        )

    @reads("so <N> (now holds|holds|keeps its earlier|keeps) <V>.")
    def keeps(self, name, verb, now):
        self.is_here(name)
        holds(now, self.held[2])
        assert verb == "holds" or (verb == "now holds") == (self.held[0] != self.held[2])

    @reads("(α rises|β falls) from <#> to <#>.")
    def narrows(self, change, old, new):
        window, side = list(self.windows[self.here]), change == "β falls"
        assert self.is_max != side and window[side] == number(old)
        assert number(new) < number(old) if side else number(new) > number(old)
        window[side] = number(new)
        self.windows[self.here] = tuple(window)
        assert not self.log or tuple(window) == self.log[self.step][2:4]

    @reads("([αβ]) stays <#>.")
    def stays(self, letter, value):
        window = self.log[self.step][2:4] if self.log else self.windows[self.here]
        assert (letter == "α") == self.is_max and window[letter == "β"] == number(value)

    @reads("That would cut, but nothing is left to skip.")
    def would_cut(self):
        alpha, beta = self.windows[self.here]
        assert alpha > beta or (alpha == beta and self.on_equal)
        assert self.taken(self.here) == len(self.children(self.here))

    @reads("α only equals β, and this rule does not cut on a tie.")
    def ties(self):
        assert self.on_equal is False and len(set(self.windows[self.here])) == 1

    # A cut.

    @reads("Cut: α = <#> ([≥>]) β = <#>. <N> is <P> and already has <V>.")
    def cuts(self, alpha, sign, beta, name, role, has):
        self.is_here(name, role=role)
        assert (number(alpha), number(beta)) == self.windows[self.here]
        assert number(alpha) > number(beta) or (alpha == beta and self.on_equal)
        assert (sign == "≥") == self.on_equal
        holds(has, self.held[2])

    @reads("Cut: <N> is a chance node, and")
    def cuts_chance(self, name):
        self.is_here(name, role="chance")

    @reads("even <#> for the rest gives (?:at least |at most )?<SUM> = <#>.")
    def best_case(self, score, terms, total):
        factors = [list(map(number, term.split(" × "))) for term in terms.split(" + ")]
        assert number(score) == factors[-1][1] and number(score) in self.bounds
        holds(total, sum(f[0] * f[-1] ** (len(f) - 1) for f in factors))
        side = "most" if number(score) == self.bounds[1] else "least"
        holds(f"at {side} {total}", self.true(self.here))

    @reads(
        "<N>(, further up,)? can (get|hold MAX to) <V> elsewhere, "
        "so it (gains nothing by coming|will never come) here:"
    )
    def has_better(self, name, far, gain, said, never):
        above, path = self.path(name), self.here
        assert path[: len(above)] == above and bool(far) == (len(path) - len(above) > 1)
        assert (gain == "get") == (self.player(above) == "max")
        assert ("at most" if gain == "get" else "at least") not in said
        elsewhere = self.so_far(above, path[len(above)])
        holds(said, elsewhere)
        assert self.prefers(above, elsewhere, self.true(path))
        assert never != "will never come" or elsewhere != self.true(path)

    @reads(
        "The average at <N>(, further up,)? matters only if it gets "
        "(?:(more|less) than <#>|<#> or (more|less)) here:"
    )
    def average_needs(self, name, far, strictly, bound, or_equal, side):
        above = self.path(name)
        assert self.player(above) == "chance" and bool(far) == (len(self.here) - len(above) > 1)
        assert bool(strictly) == self.on_equal
        opposite = "most" if (strictly or side) == "more" else "least"
        holds(f"at {opposite} {bound or or_equal}", self.true(self.here))

    @reads("(The rest cannot move that|Nothing can be better for it):")
    def at_the_bound(self, claim):
        assert (claim.startswith("The rest")) == (self.player(self.here) == "chance")
        assert self.player(self.here) == "chance" or self.true(self.here) in self.bounds

    @reads(r"skip <N>'s other (\d* ?)(leaf|leaves|child|children|outcomes?)(?: \((\d+) lea\w+\))?.")
    def skips(self, name, count, kind, leaves):
        self.is_here(name)
        rest = oracle.at(self.tree, self.here)[self.taken(self.here) :]
        assert int(count or 1) == len(rest) and kind.startswith("lea") == (not leaves)
        assert int(leaves or count or 1) == len(oracle.leaf_paths(rest))

    # A return.

    @reads("The leaf's score is <#>, so it returns <#> to <N>.")
    def scores(self, score, returned, parent):
        self.is_parent(parent)
        assert number(score) == number(returned) == oracle.at(self.tree, self.here)

    @reads(
        "<N> (stops early|has tried every child|has weighed every outcome) and returns <#> to <N>"
        "(: its expected value)?.(?: That is only a bound: its true value is (at \\w+) <#>.)?"
    )
    def returns(self, name, how, value, parent, expected, side, bound):
        self.is_here(name)
        self.is_parent(parent)
        assert (how == "stops early") == (self.taken(self.here) < len(self.children(self.here)))
        assert how == "stops early" or ("weighed" in how) == (self.player(self.here) == "chance")
        assert bound in (None, value) and bool(expected) == ("weighed" in how and not side)
        holds(f"{side} {value}", self.true(self.here))

    @reads("The best move for <P> is the one to <N>(?:, and the best line is <LINE>)?.")
    def best_move(self, role, name, line):
        assert self.player(()) == role.lower()
        assert self.path(name) == (self.children(()).index(self.true(())),)
        if line:
            self.is_best_line(line)

    @reads("<N> is a chance node, so nobody chooses a move.")
    def nobody_chooses(self, name):
        self.is_here(name, role="chance")

    @reads("The search read <#> of <#> leaves.")
    def saves(self, read, total):
        assert int(read) == len(self.leaves) < int(total) == len(oracle.leaf_paths(self.tree))

    @reads(
        r"Nothing was cut. With both bounds on the scores, as in bounds=\(low, high\), a chance "
        "node could stop once its other outcomes cannot matter."
    )
    def wants_bounds(self):
        assert self.leaves == oracle.leaf_paths(self.tree) and "chance" in self.levels
        assert inf in map(abs, self.bounds) and self.on_equal is not None

    @reads("(Values are for MAX. )?The optimal value is <#>.")
    def concludes(self, whose, value):
        assert bool(whose) == (self.levels[0] != "max")
        holds(value, self.true(()))

    # Why.

    @reads("The search has not reached <N> yet.")
    def unseen(self, name):
        assert not self.has_had("enter", self.path(name))

    @reads("<N> is still open. It returns at the next step.")
    def about_to_return(self, name):
        after = self.steps[self.step + 1]
        assert (after.kind, after.path) == ("return", self.path(name))

    @reads(r"<N> is still open, with (?:<V> so far|no value yet) and <#> \w+ to go.")
    def is_open(self, name, has, left):
        self.is_here(name)
        assert int(left) == len(self.children(self.here)) - self.taken(self.here) > 0
        assert bool(has) == bool(self.taken(self.here))
        if has:
            holds(has, self.held[2])

    @reads("<N> was skipped at step <#>.")
    def skipped(self, name, step):
        self.is_here(name)
        cut = self.steps[int(step)]
        assert cut.kind == "cut" and not self.has_had("enter", self.here[: len(cut.path) + 1])
        assert cut.path == self.here[: len(cut.path)]
        self.here, self.step = cut.path, cut.index  # the rest is that step's sentence

    @reads("<N> (?:is worth|scores) <V>(?:.|: <SUM>.|: (?:<SUM> \\+ ….)?)")
    def is_worth(self, name, value, terms, first_terms):
        self.is_here(name)
        holds(value, self.true(self.here))
        values = re.findall(f"× ({NUMBER})", terms or first_terms or "")
        for term, child in zip(values, self.children(self.here), strict=False):
            holds(f"{' '.join(value.split()[:-1])} {term}", child)

    @reads("That comes from <N>, along <LINE>.")
    def comes_from(self, name, line):
        self.is_best_line(line)
        assert self.has_had("return", self.path(name))
        assert self.path(name)[:-1] == self.path(line.split(" → ")[-2])

    @reads(
        "<N>, as <P>, (chooses it|prefers it for now"
        "|has found it good enough, and need not learn if another is better)."
    )
    def chooses(self, name, role, verdict):
        self.is_parent(name, role)
        parent, mine = self.here[:-1], self.true(self.here)
        assert mine == self.so_far(parent, self.taken(parent))
        assert (verdict == "prefers it for now") != self.has_had("return", parent)
        assert verdict != "chooses it" or mine == self.true(parent)

    @reads("It ties with <N>, which was searched first and so is kept.")
    def comes_second(self, name):
        assert self.true(self.path(name)) == self.true(self.here) and self.path(name) < self.here

    @reads(
        "<N>, as <P>, (gets|holds MAX to) <V> with <N>"
        "(?: instead|: the move to <N> is (refuted by|no better, given) the reply <N>)."
    )
    def passes_over(self, name, role, gain, said, other, me, effect, reply):
        self.is_parent(name, role)
        parent, rival = self.here[:-1], self.true(self.path(other))
        holds(said, rival)
        assert self.prefers(parent, rival, self.true(self.here)) and (gain == "gets") == (
            role == "MAX"
        )
        if reply:
            self.is_here(me)
            assert self.path(reply)[:-1] == self.here
            assert self.prefers(parent, rival, self.true(self.path(reply)))
            assert effect != "refuted by" or rival != self.true(self.path(reply))

    @reads(
        "None of <N>'s <#> children searched is (high|low) enough to matter, "
        "so the search has not learned which of them is best."
    )
    def none_matters(self, name, count, enough):
        self.is_parent(name, "max" if enough == "high" else "min")
        assert int(count) == self.taken(self.here[:-1]) > 1


RULES = st.sampled_from([None, True, True, False])  # minimax, or whether alpha-beta cuts on ties
DEEP = [5, 6, 4, 7, 8, 9, 2, 1, 5, 0, 4, 8, 6, 2, 9, 4]


@pytest.mark.parametrize("levels", ["max min", "min max"])
@pytest.mark.parametrize("on_equal", [None, True, False])
@pytest.mark.parametrize("tree", [nested(DEEP), [[3, 12, 8], [2, [4], 6], 3, [14, 3, 2]]])
def test_every_claim_is_true(tree, levels, on_equal):
    Reader(tree, levels.split(), on_equal).read_everything()


@pytest.mark.parametrize("bounds", [None, (-3, 3), (-3, inf)])
@pytest.mark.parametrize("on_equal", [True, False])
def test_every_claim_about_chance_is_true(on_equal, bounds):
    tree = [[[1, 2], [3, 1]], [[-3, 0], [2, -1], 1], [[3, 3], [-2, 3]], [[-1, 2], 0]]
    for levels in ("max chance min", "min chance max", "chance max min"):
        Reader(tree, levels.split(), on_equal, bounds).read_everything()


@pytest.mark.slow
@settings(max_examples=120)
@example(nested([5, 6, 4, 7, 8, 9, 2, 1, 3, 9, 4, 1, 6, 2, 9, 4]), "max min", True)
@given(
    trees() | st.lists(st.integers(0, 5), min_size=16, max_size=16).map(nested),
    st.sampled_from(["max min", "min max"]),
    RULES,
)
def test_every_claim_is_true_of_any_tree(tree, levels, on_equal):
    Reader(tree, levels.split(), on_equal).read_everything()


@pytest.mark.slow
@settings(max_examples=160)
@given(
    trees(st.integers(-3, 3)) | st.lists(st.integers(-3, 3), min_size=16, max_size=16).map(nested),
    st.sampled_from(
        ["max chance", "max chance min", "min chance max chance", "chance min max", "max min"]
    ),
    RULES,
    st.sampled_from([(-3, 3), (-3, 3), (-3, inf), (-inf, 3), None]),
)
def test_every_claim_is_true_of_any_tree_with_chance(tree, levels, on_equal, bounds):
    Reader(tree, levels.split(), on_equal, bounds).read_everything()


@pytest.mark.parametrize(
    ("old", "new"),
    [("is not lower than", "is lower than"), ("keeps", "holds on to"), ("3.", "3. So there.")],
)
def test_the_reader_fails_on_words_that_it_does_not_know(old, new):
    reader = Reader([[3, 12, 8], [2, 4, 6]], ["max", "min"], None)
    step = next(step for step in reader.steps if "is not lower than" in step.sentence)
    reader.read(step.sentence, step.path, step.index)
    with pytest.raises(AssertionError, match="unknown wording"):
        reader.read(step.sentence.replace(old, new), step.path, step.index)


def test_names_are_set_apart_in_their_players_colour():
    run = mv.search(mv.EXAMPLES["deep cutoff"], "alphabeta")
    said = sentence(next(step for step in run.steps if step.kind == "cut"))
    assert [part for part in said.runs if part[1]] == [("I", "min"), ("D", "max"), ("I", "min")]
    assert "".join(text for text, _ in said.runs) == said
    assert [text for text, color in why(run.root.descend((0, 0, 0, 1)), 0).runs if color] == ["H"]
    assert type(run.steps[3].sentence) is type(run.why()) is type(run.steps[3].stack[0]) is str
    odd = mv.search({"a": {"a\x1fmax\x1f<b>": [1, 2], "is": 0}})  # a name is never read as a mark
    assert [part for part in sentence(odd.steps[1]).runs if part[1]][:2] == [
        ("a", "max"),
        ("a max <b>", "min"),
    ]


def test_with_no_bounds_and_no_cut_the_last_sentence_says_what_bounds_would_allow():
    tree = [7, mv.chance((0.5, 1), (0.5, 9))]
    assert "bounds=(low, high)" in mv.search(tree, "alphabeta").steps[-1].sentence
    assert "bounds=" in mv.search(tree, "alphabeta", bounds=(0, inf)).steps[-1].sentence
    bounded = mv.search(tree, "alphabeta", bounds=(1, 9))
    assert "The search read 2 of 3 leaves" in bounded.steps[-1].sentence
    for run in (bounded, mv.search(tree), mv.search([[1, 2], [4, 3]], "alphabeta")):
        assert "bounds" not in run.steps[-1].sentence


@pytest.mark.parametrize(("side", "role", "value"), [("X", "MAX", 10), ("O", "MIN", -10)])
def test_the_last_sentence_says_whose_value_it_gives(side, role, value):
    assert mv.search(mv.TicTacToe("XOX/OOX/..."), side=side).steps[-1].sentence == (
        f"The best move for {role} (X) is cell 9. "
        f"Values are for MAX ({side}). The optimal value is {value}."
    )
    toss = mv.search(Toss("chance"), side="B").steps[-1].sentence
    assert toss.endswith("nobody chooses a move. Values are for MAX (B). The optimal value is 0.")


def test_the_supplier_of_a_bound_is_the_node_that_set_it():
    run = mv.search("5 6 4 7 8 9 2 1 5 0 4 8 6 2 9 4", "alphabeta")
    assert "A, further up, can get 5 elsewhere" in run.steps[49].sentence
    groups = RunPicture(run, clickable=True).scene(49).groups
    (halo,) = (g for g in groups if getattr(g.shapes[0], "fill", "") == "cut tint")
    assert [g.hit.id for g in groups if g.hit and g[:2] == halo[:2]] == ["n"]


def test_chance_is_exact():
    run = mv.search([[1, 2, -3], [-1, 0, 1]], levels=("max", "chance"))
    assert (run.value, run.best_move) == (0, 0)
    assert run.why((0,)).startswith("B is worth 0: 1/3 × 1 + 1/3 × 2 + 1/3 × -3.")
    assert mv.search([0.3, mv.chance((0.5, 0.2), (0.5, 0.4))]).best_move == 0
    assert mv.search("[chance(1/3: 1, 2/3: 3), 2]").steps[-1].sentence.endswith("value is 7/3.")


def test_a_chance_cut_gives_its_sum():
    run = mv.search([7, mv.chance((0.5, 1), (0.5, 9))], "alphabeta", bounds=(0, 10))
    assert next(step.sentence for step in run.steps if step.kind == "cut") == (
        "Cut: B is a chance node, and even 10 for the rest gives 0.5 × 1 + 0.5 × 10 = 5.5. "
        "A can get 7 elsewhere, so it will never come here: skip B's other leaf."
    )
    with pytest.raises(mv.InputError, match=r"11, but .* from 0 to 10"):  # though it is never read
        mv.search([7, [1, 11]], "alphabeta", bounds=(0, 10))


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_whatever_rests_on_a_guess_has_its_mark(algorithm):
    run = mv.search(mv.TicTacToe("X...O...."), algorithm, depth=2)  # no game ends so soon
    picture = RunPicture(run, panels=False)
    for step in run.steps:
        said = re.sub(r"[αβ] [^.]*|step \d+|cell \d|[XO]\d|\d+ (moves?|of|lea)", "", step.sentence)
        assert not re.search(r"(?<![≈\d-])-?\d", said), step.sentence
        shown = [t for t in texts(picture.scene(step.index)) if re.fullmatch(r"[≥≤]?-?\d+…?", t)]
        assert not shown or step.index == len(run.steps) - 1  # there, cards name cells


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_a_forced_win_is_no_estimate(algorithm):
    run = mv.search(mv.ConnectFour("121212"), algorithm, depth=3)
    assert run.steps[-1].sentence.endswith("The optimal value is 993.")
    assert [(c.outcome, c.node.result.estimated) for c in candidates(run.root)][::2] == [
        ("win", False), ("loss", False), ("loss", False), ("loss", False)
    ]  # fmt: skip
    assert (
        "estimated value is ≈"
        in mv.search(mv.ConnectFour("1212"), algorithm, depth=3).steps[-1].sentence
    )


@dataclass(frozen=True)
class Toss:
    """Stop at 0, or toss a fair coin for 1 or -1."""

    to_move: str = "A"
    result: int | None = None

    def moves(self):
        return (
            []
            if self.result is not None
            else [1, -1]
            if self.to_move == "chance"
            else ["stop", "toss"]
        )

    def play(self, move):
        return Toss("chance") if move == "toss" else Toss("B", 0 if move == "stop" else move)

    def score(self, player):
        return self.result if player == "A" else -self.result


def test_an_expected_zero_is_no_draw():
    assert [(c.node.call.value, c.outcome) for c in candidates(mv.search(Toss()).root)] == [
        (0, "draw"),
        (0, ""),
    ]


def test_one_name_is_one_node():
    why = mv.search(mv.ConnectFour("44"), depth=3).why
    pattern = r"([XO]\d[^,.]*), as MIN.* the reply ([XO]\d[^.]*)\."
    found = [re.search(pattern, why((a, b))) for a in range(1, 8) for b in range(1, 8)]
    pairs = {match.groups() for match in found if match}
    assert ("X4 (move 1)", "X4 (move 3)") in pairs and all(one != other for one, other in pairs)
    twins = mv.search({"top": {"a": {"a": [1, 2]}, "b": 0}})
    assert "a (depth 1) calls a (depth 2)" in twins.steps[2].sentence
    alike = mv.search(Alike((1, 2))).why((2,))
    assert "[same] (move 1, 2nd) scores 0" in alike and "ties with [same] (move 1, 1st)" in alike


def test_the_stack_and_the_sentence_name_each_kind_of_node():
    boards = mv.search(mv.game_tree(mv.TicTacToe("XOX/OOX/..."))).steps[1]
    assert boards.stack == ["root: depth 0, MAX (X)", "X7: depth 1, MIN (O)"]
    named = mv.search({"kitchen": {"hallways": [1, 2], "b": 0}}).steps[1]
    assert named.stack == ["kitchen: depth 0, index 0, MAX", "hallwa…: depth 1, index 0, MIN"]
    moves = mv.search('["left" -> [1, 2], "right" -> 0]')
    assert moves.steps[1].sentence.startswith("A calls B, by “left”. B is MIN")
    assert edge_name(moves.root) == ""
    same = mv.search(OneMove((1, "1")))
    assert same.steps[1].sentence.startswith("A tries “1 #1”")


def test_a_finished_board_says_whose_value_it_gives():
    assert mv.search(mv.TicTacToe("XXX/OO./...")).steps[-1].sentence == (
        "The game is over: X has three in a row. Values are for MAX (O). The optimal value is -10."
    )
    assert mv.search(OneMove(())).steps[-1].sentence.startswith("The game is over. Values are")
    run = mv.search(mv.TicTacToe("XOX/OOX/..."))
    assert "scores -10 for MAX (X)" in run.why((7, 8))


def test_a_win_now_is_told_from_a_win_later():
    run = mv.search(mv.TicTacToe("XOX.O.X.."))
    assert "Cell 8 wins at once, but a later win scores just as much" in run.steps[-1].sentence
    assert "Only O8 wins at once" in run.why((8,))
    fast = mv.search(mv.TicTacToe("XOX.O.X..", prefer_fast_wins=True))
    assert "wins at once" not in fast.steps[-1].sentence + fast.why((4,))


class Move(NamedTuple):
    start: tuple
    end: tuple


@dataclass(frozen=True)
class OneMove:
    choices: tuple
    to_move: str = "A"

    def moves(self):
        return self.choices

    def play(self, move):
        return OneMove((), "B")

    def score(self, player):
        return 0

    def __str__(self):
        return "two\nlines"


class Alike(OneMove):
    def play(self, move):
        return Alike((), "B")

    def __str__(self):
        return "same"


@pytest.mark.parametrize(
    "game",
    [
        OneMove(tuple(Move((2, 1), (3, n)) for n in range(4))),
        OneMove(
            tuple(f"move the white knight from the corner to square {n}" for n in (10, 11, 12))
        ),
        OneMove(tuple(f"{a} and a long way in between, and then {b}" for a in "pq" for b in "rs")),
        OneMove((1, "1")),
        mv.Nim(2, 2, 2),
    ],
)
def test_moves_can_always_be_told_apart(game):
    run = mv.search(game)
    tries = {
        step.sentence.split(":")[0]
        for step in run.steps
        if step.kind == "enter" and len(step.path) == 1
    }
    groups = RunPicture(run, cards=Cards).scene(len(run.steps) - 1).groups
    cards = [g.shapes[1].text for g in groups if g.hit and g.hit.id.startswith("card")]
    assert (
        len(tries)
        == len({re.sub(" (best|ties)$", "", card) for card in cards})
        == len(game.moves())
    )
