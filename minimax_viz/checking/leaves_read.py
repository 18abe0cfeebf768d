"""Finding out which leaves a learner's function reads, without its help."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from ..games.protocol import Path
from .trees import Nested

USES = "lt gt le ge neg pos abs float int add radd sub rsub mul rmul truediv"
COPIES = itertools.count(1)


class Leaf(float):
    """A score that notes when it is compared or computed with."""

    path: Path
    read: set[Path]

    def __deepcopy__(self, _memo: object) -> "Leaf":
        return self

    def __hash__(self) -> int:  # so that a cache cannot answer with an equal leaf from elsewhere
        return id(self)


def noting(name: str) -> Callable[..., Any]:
    def method(*operands: object) -> Any:
        for operand in operands:
            if isinstance(operand, Leaf):
                operand.read.add(operand.path)
        return getattr(float, name)(*operands)

    return method


for use in USES.split():
    setattr(Leaf, f"__{use}__", noting(f"__{use}__"))


class Children(list[Any]):
    """A list that notes when a leaf is taken out, for code that insists on a plain number."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if isinstance(index, slice):
            return Children(item)
        return float(item) if isinstance(item, Leaf) else item

    def __iter__(self) -> Iterator[Any]:
        return (self[n] for n in range(len(self)))


def watched(tree: Nested, read: set[Path], container: type[list[Any]], flat: bool) -> Nested:
    """A copy of the tree, or a flat list of its leaves, that adds a leaf's path to `read`.

    Every score is raised by the same tiny amount, a new one each time. That keeps their order and
    their ties, and no cache has met them before.
    """
    shift, leaves = next(COPIES) / 2**36, []

    def copy(node: Nested, path: Path) -> Nested:
        if isinstance(node, list):
            return container([copy(child, (*path, n)) for n, child in enumerate(node)])
        leaf = Leaf(node + shift)
        leaf.path, leaf.read = path, read
        leaves.append(leaf)
        return leaf

    nested = copy(tree, ())
    return container(leaves) if flat else nested
