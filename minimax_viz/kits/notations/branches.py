"""A node as it was written, before it is built."""

from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from ...core.errors import InputError
from ...core.games.protocol import CHANCE, Move


@dataclass(slots=True)
class Branch:
    """A node as it was written, where a plain list cannot say enough."""

    items: list[Any]
    keys: list[object] = field(default_factory=list)  # each item's name or probability, or None
    player: str | None = None
    name: str = ""
    value: object = None  # a leaf's score, or an inner node's estimate
    labels: list[Move] = field(default_factory=list)  # the name of the move to each item

    @property
    def is_bare(self) -> bool:
        """Have its items neither keys nor named moves?"""
        return not (self.keys or self.labels)


def chance(*outcomes: Any) -> Branch:
    """A chance node with given probabilities: `chance((0.9, 2), (0.1, [3, 5]))`."""
    if len(outcomes) == 1 and isinstance(outcomes[0], list | tuple) and outcomes[0]:
        outcomes = outcomes if isinstance(outcomes[0][0], Real) else tuple(outcomes[0])
    if not all(
        isinstance(o, tuple | list) and len(o) == 2 and isinstance(o[0], Real) for o in outcomes
    ):
        raise InputError(
            "Give chance() pairs of probability and outcome: chance((0.9, 2), (0.1, 5))."
        )
    return Branch([item for _, item in outcomes], [p for p, _ in outcomes], CHANCE)


def with_player(player: str, items: list[Any]) -> Branch:
    if player == CHANCE and items and all(map(is_outcome, items)):
        return chance(items)
    return Branch(items, player=player)


def is_outcome(item: object) -> bool:
    """Is it a pair of a probability and what follows, as in chance((0.9, 2), (0.1, 30))?"""
    pair = item if isinstance(item, list | tuple) else ()
    return len(pair) == 2 and type(pair[0]) is float and 0 <= pair[0] <= 1
