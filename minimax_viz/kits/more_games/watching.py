"""Telling whether a move changes the position that it is played on, and undoing that."""

import copy
from collections.abc import Iterable, MutableMapping, MutableSequence, MutableSet
from enum import Enum
from types import ModuleType
from typing import Any

from ...core.errors import MAX_LEVELS
from ...core.games.protocol import Game, Move

WATCHED = 40  # lists, dicts and objects of one position
PLAIN = {int, float, str, bool, bytes, type(None)}
UNCHANGING = tuple, frozenset
CONTAINERS = list, dict, MutableSequence, MutableSet, MutableMapping


def fields_of(thing: object) -> dict[str, Any]:
    """An object's attributes, whether it keeps them in a dict or in slots."""
    state: Any = object.__getstate__(thing)
    return {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}


class Watch:
    """A note of what a position's lists, dicts and objects hold."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.held: list[tuple[Any, Any]] = []
        parts: list[Any] = [game]
        seen = {id(game)}
        for part in parts:
            inside: Iterable[Any] = ()
            if isinstance(part, UNCHANGING):
                inside = part
            elif isinstance(part, CONTAINERS):
                self.held.append((part, copy.copy(part)))
                inside = part.values() if hasattr(part, "values") else part
            elif hasattr(part, "tobytes") and hasattr(part, "__setitem__"):  # a NumPy array
                self.held.append((part, copy.copy(part)))
            elif part is game or not (callable(part) or isinstance(part, Enum | ModuleType)):
                self.held.append((part, Fields(fields_of(part))))
                inside = self.held[-1][1].values()
            for item in inside if len(parts) < WATCHED else ():
                if type(item) not in PLAIN and id(item) not in seen:
                    seen.add(id(item))
                    parts.append(item)

    def undo_changes(self) -> bool:
        """Put back all that has changed. Was there anything?"""
        return sum(put_back(part, held) for part, held in self.held) > 0

    def change_matters(self, move: Move) -> bool:
        """Does the game go on differently after a move was tried? A cache or a count may change."""
        for pick in (0, -1):
            before = course_of(self.game, pick)
            self.undo_changes()
            self.game.play(move)
            after = course_of(self.game, pick)
            self.undo_changes()
            if before != after:
                return True
        return False


class Fields(dict[str, Any]):
    """What an object held, as against a dict."""


def put_back(part: Any, held: Any) -> bool:
    """Make one part as it was. Had it changed?"""
    if isinstance(held, Fields):
        now = fields_of(part)
        changed = [name for name in held if now.get(name) is not held[name]]
        for name in changed:
            object.__setattr__(part, name, held[name])
        return bool(changed)
    if not isinstance(part, CONTAINERS):
        if part.tobytes() == held.tobytes():
            return False
        part[:] = held
        return True
    if part == held:
        return False
    part.clear()
    if isinstance(part, MutableSequence):
        part.extend(held)
    else:
        part |= held
    return True


def course_of(game: Game, pick: int) -> list[object]:
    """All that a search would see, if each side always took its first move, or its last."""
    seen: list[object] = []
    player = game.to_move
    try:
        for _ in range(MAX_LEVELS):
            moves = list(game.moves())
            seen.append((game.to_move, moves))
            if not moves:
                return [*seen, game.score(player)]
            game = game.play(moves[pick])
    except Exception as error:  # a spoiled position may do anything
        seen.append(type(error))
    return seen
