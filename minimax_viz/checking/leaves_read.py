"""Finding out which leaves a learner's function reads, without its help."""

from collections.abc import Callable, Iterator
from typing import Any

from .cases import Nested

USES = "lt gt le ge neg pos abs float int add radd sub rsub mul rmul truediv"


class Leaf(float):
    """A score that notes when it is compared or computed with."""

    number: int
    read: set[int]

    def __deepcopy__(self, _memo: object) -> "Leaf":
        return self


def noting(name: str) -> Callable[..., Any]:
    def method(*operands: object) -> Any:
        for operand in operands:
            if isinstance(operand, Leaf):
                operand.read.add(operand.number)
        return getattr(float, name)(*operands)

    return method


for use in USES.split():
    setattr(Leaf, f"__{use}__", noting(f"__{use}__"))


class Children(list[Any]):
    """A list that notes when a leaf is taken out, for code that insists on a plain number."""

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        return (
            Children(item)
            if isinstance(index, slice)
            else +item
            if isinstance(item, Leaf)
            else item
        )

    def __iter__(self) -> Iterator[Any]:
        return (self[n] for n in range(len(self)))


def watched(case: Nested, read: set[int], container: type[list[Any]]) -> Nested:
    """A copy of the input that adds each leaf's number, from the left, to `read`."""
    numbers = iter(range(10**9))

    def copy(node: Nested) -> Nested:
        if isinstance(node, list):
            return container([copy(child) for child in node])
        leaf = Leaf(node)
        leaf.number, leaf.read = next(numbers), read
        return leaf

    return copy(case)
