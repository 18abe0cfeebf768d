"""Finding steps, and the nodes in the order searched, by walking down the counts."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar, overload

from ..games.protocol import Path
from ..narration.sentences import frame_of, sentence
from .engine import Call
from .nodes import Spot

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One step of a run. `kind` is "enter", "take", "cut", "hit" or "return"."""

    index: int
    kind: str
    spot: Spot  # the node that acts
    child: Spot | None = None  # the child whose value it takes

    @property
    def path(self) -> Path:
        return self.spot.path

    @property
    def sentence(self) -> str:
        return sentence(self.kind, self.spot, self.child)

    @property
    def stack(self) -> list[str]:
        """The open calls with their arguments, from the root down."""
        return [frame_of(spot) for spot in self.spot.lineage]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return self.index

    def __repr__(self) -> str:
        return f"<step {self.index}: {self.sentence}>"


def step_at(root: Spot, index: int) -> Step:
    spot = root
    while spot.start < index < spot.end:
        number = bisect_right(spot.ledger.steps, index - spot.start) - 1
        if number == len(spot.ledger.steps) - 1:
            return Step(index, "cut", spot)
        child = spot.child(number)
        if index > child.end:
            return Step(index, "take", spot, child)
        spot = child
    if index == spot.start:
        return Step(index, "enter", spot)
    return Step(index, "hit" if spot.call and spot.call.seen_at is not None else "return", spot)


def nth_path(root: Spot, index: int, leaves: bool) -> Path:
    """The path of the nth node entered, or of the nth leaf read."""
    spot = root
    while spot.call and spot.call.children and (leaves or index):
        before = spot.ledger.leaves if leaves else spot.ledger.nodes
        number = bisect_right(before, index) - 1
        spot, index = spot.child(number), index - before[number]
    return spot.path


def all_paths(root: Call, leaves: bool) -> Iterator[Path]:
    todo: list[tuple[Call, Path]] = [(root, ())]
    while todo:
        call, path = todo.pop()
        if not leaves or (call.leaves and not call.children):
            yield path
        todo += [(c, (*path, m)) for c, m in zip(call.children, call.moves, strict=False)][::-1]


def next_cut(spot: Spot, after: int) -> int | None:
    """The first cut that comes after a step."""
    if not spot.call or not spot.call.cuts or spot.end <= after:
        return None
    for number in range(spot.taken(after), len(spot.call.children)):
        if spot.call.children[number].cuts and (cut := next_cut(spot.child(number), after)):
            return cut
    return spot.end - 1 if spot.skipped and spot.end - 1 > after else None


def jumps(root: Spot, step: Step) -> dict[str, int]:
    """Where "step over", "step out" and "next cut" go from a step."""
    spot, last = step.spot, root.end
    after = step_at(root, min(step.index + 1, last))
    if step.kind == "enter" and spot.parent:
        over = spot.end
    else:
        over = after.spot.end if after.kind == "enter" else after.index
    cut = next_cut(root, step.index)
    return {"over": over, "out": min(spot.end + 1, last), "cut": cut or last}


def overview(root: Spot, most: int) -> list[int]:
    """The steps of as many of the top levels as fit in `most`, stepping over all below them."""
    steps, level = [root.start, root.end], [root]
    while level:
        inner = [(spot, len(spot.call.children)) for spot in level if spot.call]
        if len(steps) + sum(3 * count + bool(spot.skipped) for spot, count in inner) > most:
            break
        steps += [spot.end - 1 for spot in level if spot.skipped]
        level = [spot.child(n) for spot, count in inner for n in range(count)]
        steps += [step for spot in level for step in (spot.start, spot.end, spot.end + 1)]
    return sorted(steps)


class Lazy(Sequence[T]):
    """A read-only list whose items are made when they are asked for."""

    def __init__(
        self, length: int, item: Callable[[int], T], items: Callable[[], Iterator[T]] | None = None
    ) -> None:
        self.length, self.item, self.items = length, item, items

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self.item(n) for n in range(self.length)[index]]
        return self.item(range(self.length)[index])

    def __iter__(self) -> Iterator[T]:
        return self.items() if self.items else map(self.item, range(self.length))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self)) if self.length <= 50 else f"<{self.length:,} items: {self[0]} …>"
