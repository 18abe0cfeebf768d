"""Fuzz the two readers: any text must give a result or an InputError, and a tree must read back."""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["minimax_viz"]):
    import minimax_viz as mv
    from minimax_viz.kits.notations import from_graph  # noqa: F401 (imported here to be instrumented)
    from minimax_viz.kits.notations.trees import make_tree
    from minimax_viz.kits.notations.writing import copy_of


def read(data: bytes) -> None:
    text = data.decode(errors="ignore")
    with suppress(mv.InputError):
        assert len(mv.TicTacToe(text).board) == 9
    try:
        tree = make_tree(text, unknown=True)
        copy = copy_of(tree)
    except mv.InputError:
        return
    assert copy_of(make_tree(copy, usual_levels=("min", "chance"))) == copy


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
