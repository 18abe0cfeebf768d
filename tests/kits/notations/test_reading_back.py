"""Any tree, in any form, reads back the same; and nothing that is added goes unnoticed."""

import contextlib
import itertools
import json
import pprint
import re
from math import inf
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import minimax_viz as mv
from minimax_viz.kits.notations.branches import Branch
from minimax_viz.kits.notations.trees import make_tree
from minimax_viz.kits.notations.writing import copy_of, write_tree

from ...oracle import leaf_paths, nested, trees

COPIES = json.loads((Path(__file__).parents[2] / "cases/copies_1.json").read_text(encoding="utf-8"))
scores = st.integers(-(10**20), 10**20) | st.floats(allow_nan=False)
names = st.text(
    st.characters(exclude_categories=["C", "Zl", "Zp", "Zs"]) | st.just(" "), min_size=1, max_size=8
)


def described(inner):
    def branch(pairs, player):
        total = sum(range(len(pairs) + 1))
        keys = [n / total if player == "chance" else pair[0] for n, pair in enumerate(pairs, 1)]
        return Branch([item for _, item in pairs], keys, player)

    pairs = st.lists(st.tuples(st.none() | names, inner), min_size=1, max_size=4)
    return st.builds(branch, pairs, st.sampled_from([None, "max", "min", "chance"]))


def facts(node):
    player, name = node.to_move if node.children else None, node.name if node.named else None
    score = str(node.value) if node.value in (inf, -inf) else node.value
    return [player, score, name, node.odds, [facts(child) for child in node.children]]


def with_names(tree, numbers):
    """(name, score) or (name, children), all the way down."""
    name = f"n{next(numbers)}"
    return name, [with_names(child, numbers) for child in tree] if isinstance(tree, list) else tree


def fold(tree, leaf, inner):
    """Rebuild a tree from leaf(name, score) and inner(name, children)."""

    def go(name, item):
        if isinstance(item, list):
            return inner(name, [go(*child) for child in item])
        return leaf(name, item)

    return go(*with_names(tree, itertools.count()))


def rows_of(tree):
    """Each node, top down, as its name with its score or its children's names."""
    return fold(
        tree,
        lambda name, score: [(name, score)],
        lambda name, kids: [(name, [kid[0][0] for kid in kids]), *itertools.chain(*kids)],
    )


def as_links(tree):
    return "\n".join(
        f"{name}: [{', '.join(item)}]" if isinstance(item, list) else f"{name}={item}"
        for name, item in rows_of(tree)
    )


def as_outline(tree, indent, leaf):
    def inner(name, kids):
        return [name, *(indent + line for kid in kids for line in kid)]

    return "\n".join(fold(tree, lambda *pair: [leaf.format(*pair)], inner))


def as_cs188(tree):
    inner = [(name, item) for name, item in rows_of(tree) if isinstance(item, list)]
    leaves = [(name, item) for name, item in rows_of(tree) if not isinstance(item, list)]
    edges = "".join(f"{name} to_{child} {child}\n" for name, kids in inner for child in kids)
    values = "".join(f"{name} {score}\n" for name, score in leaves)
    return (
        f'depth: "{max(map(len, leaf_paths(tree)))}"\nnum_agents: "2"\nstart_state: "n0"\n'
        f'win_states: "{" ".join(name for name, _ in leaves)}"\n'
        f'successors: """\n{edges}"""\nevaluation: """\n{values}"""\n'
    )


def pair(*items):
    return items


VALUES = {
    "lists": lambda tree: tree,
    "dicts": lambda tree: dict([fold(tree, pair, lambda name, kids: (name, dict(kids)))]),
    "links": lambda tree: dict(rows_of(tree)),
    "records": lambda tree: fold(
        tree,
        lambda name, score: {"name": name, "value": score},
        lambda name, kids: {"name": name, "value": None, "children": kids},
    ),
    "bare records": lambda tree: fold(
        tree, lambda _, score: {"score": score}, lambda _, kids: {"children": kids}
    ),
    "named lists": lambda tree: fold(tree, pair, lambda name, kids: [name, *kids]),
    "named tuples": lambda tree: fold(tree, pair, lambda name, kids: (name, None, *kids)),
    "names with children": lambda tree: fold(tree, pair, pair),
    "named leaves": lambda tree: fold(tree, pair, lambda _, kids: kids),
}
TEXTS = {
    **{f"Python {name}": lambda tree, form=form: repr(form(tree)) for name, form in VALUES.items()},
    **{
        f"JSON {name}": lambda tree, form=form: json.dumps(form(tree), indent=1)
        for name, form in VALUES.items()
    },
    **{
        f"indented {name}": lambda tree, form=form: pprint.pformat(
            form(tree), width=24, sort_dicts=False
        )
        for name, form in VALUES.items()
    },
    "C": lambda tree: f"int s[] = {repr(tree).replace('[', '{').replace(']', '}')};",
    "Lisp": lambda tree: repr(tree).replace("[", "(").replace("]", ")").replace(",", ""),
    "call": lambda tree: f"scores = np.array({tree})",
    "link lines": as_links,
    "outline": lambda tree: as_outline(tree, "  ", "{1}"),
    "outline with tabs": lambda tree: as_outline(tree, "\t", "{0}: {1}"),
    "CS188": as_cs188,
}
FLAT = {
    "spaces": " ".join,
    "commas": ", ".join,
    "CSV": ",".join,
    "semicolons": lambda cells: ";".join(cells).replace(".", ","),
    "tabs": "\t".join,
    "column": "\n".join,
    "brackets": lambda cells: f"double s[{len(cells)}] = {{{', '.join(cells)}}};",
    "numbered": lambda cells: "\n".join(f"{n}. {cell}" for n, cell in enumerate(cells, 1)),
    "table": lambda cells: "\n".join(
        map("{0[0]},{0[1]}".format, [("Leaf", "Score"), *enumerate(cells)])
    ),
}
flat_lists = st.sampled_from([2, 3, 4, 8, 9]).flatmap(
    lambda n: st.lists(
        st.integers(-99, 99) | st.sampled_from([0.5, -2.25]), min_size=n, max_size=n, unique=True
    )
)


@settings(max_examples=40)
@given(trees(scores))
def test_any_tree_reads_back_from_every_form(tree):
    for name, form in (VALUES | TEXTS).items():
        assert nested(mv.score_tree(form(tree))) == tree, name


@settings(max_examples=60)
@given(flat_lists, st.sampled_from(["", "Quiz 3\n", "# 7 of them\n\n"]))
def test_any_flat_list_reads_back_from_every_form(leaves, above):
    for name, form in FLAT.items():
        assert make_tree(above + form(list(map(str, leaves)))).root.scores == leaves, name


def with_stray_number(text, number):
    """The text with the number put in at each place that is not within a word or a number."""
    places = (gap.start() for gap in re.finditer(r"(?<![\w.-])|(?![\w.])", text))
    return [f"{text[:at]}{gap}{number}{gap}{text[at:]}" for at in places for gap in " \n"]


@pytest.mark.slow
@settings(max_examples=4, phases=[Phase.generate])
@given(trees().filter(lambda tree: len(leaf_paths(tree)) < 5), flat_lists, st.integers(0, 12))
def test_a_stray_number_changes_the_tree_or_is_refused(tree, leaves, number):
    texts = [form(tree) for form in TEXTS.values()]
    for text in texts + [form(list(map(str, leaves))) for form in FLAT.values()]:
        clean = make_tree(text)
        for changed in with_stray_number(text, number):
            with contextlib.suppress(mv.InputError):
                read = make_tree(changed)
                assert (copy_of(read), read.title) != (copy_of(clean), clean.title), changed


@pytest.mark.parametrize(("text", "tree"), COPIES["copies"], ids=range(len(COPIES["copies"])))
def test_what_version_1_copied_still_opens(text, tree):
    assert facts(make_tree(text).root) == tree
    assert write_tree(make_tree(text)) == text  # a worksheet's version label is a hash of this


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.recursive(scores, described, max_leaves=10) | trees(scores),
    st.sampled_from(["max min", "min max", "max chance min"]),
)
def test_any_tree_reads_back_from_its_copy(source, levels):
    tree = make_tree(source, levels=levels)
    assert facts(make_tree(write_tree(tree)).root) == facts(tree.root)
    for usual in (tree.levels, ("min", "chance")):
        for text in (write_tree(tree, usual), copy_of(tree)):
            assert facts(make_tree(text, usual_levels=usual).root) == facts(tree.root)


@pytest.mark.parametrize(
    "typed",
    [
        "3 5 x 9",
        "3\n5\nX\n9",
        [3, 5, "x", 9],
        [[3, 5], ["x", 9]],
        "[[3, 5], {a: X, b: 9}]",
        "A\n B\n  3\n  5\n C\n  x\n  9",
        "A: [B, C]\nB: 3 5\nC: [d, e]\nd=x\ne=9",
        [["B", 3, 5], ["C", ("d", "x"), ("e", 9)]],
        {"children": [[3, 5], {"children": [{"value": "x"}, {"value": 9}]}]},
    ],
    ids=ascii,
)
def test_an_unknown_leaf(typed):
    tree = make_tree(typed, unknown=True)
    assert (tree.unknown, tree.root.scores) == ((1, 0), [3, 5, 0, 9])
    with pytest.raises(mv.InputError, match="what_if"):
        make_tree(typed)


def test_only_one_leaf_is_unknown():
    assert make_tree("3 5", unknown=True).unknown is None
    assert make_tree("x 5", unknown=True).unknown == (0,)
    with pytest.raises(mv.InputError, match="2 leaves are x"):
        make_tree("x 5 x 9", unknown=True)


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("3 5 2 9", ("min", "chance")),
        ("MAX first: 3 5 2 9", ("max", "min")),
        ("max[[3, 5], [2, 9]]", ("max", "min")),
        ('{"A": min[[3, 5], [2, 9]]}', ("min", "max")),
    ],
)
def test_the_usual_levels_give_way_to_what_the_text_says(typed, levels):
    tree = make_tree(typed, usual_levels=("min", "chance"))
    assert (tree.root.to_move, tree.root.children[0].to_move) == levels == tree.levels
    assert "3 5 2 9" in write_tree(tree, levels) or tree.root.named


PIECES = [*"0123456789,,;  \n\t[](){}:.-−\"'#/|=XOxo_%\\", "inf", "max", "chance", "nan", "int "]
PIECES += ["A", "\n  ", "->", "children", "Score", "None", "MIN first"]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_tree_or_an_input_error(text):
    with contextlib.suppress(mv.InputError):
        assert mv.search(text).value == mv.search(mv.score_tree(text)).value
    with contextlib.suppress(mv.InputError):
        assert len(mv.TicTacToe(text).board) == 9
