"""A game has two players, and "chance". One of the two is MAX."""

from collections.abc import Iterable
from enum import Enum
from typing import Any

from ...core.errors import MAX_LEVELS, Advice, InputError, brief
from ...core.games.protocol import CHANCE, Game
from ...core.games.scores import listed
from .checks import checked_moves, checked_plays, has_identity, identity, where

FOLLOWED = 20_000  # outcomes of chance, in looking for the first player to move


def distinct(names: Iterable[Any]) -> list[Any]:
    """Each name once. A player need not be hashable."""
    found: list[Any] = []
    for name in names:
        if name not in found:
            found.append(name)
    return found


def roll_call(names: Iterable[Any]) -> str:
    return listed(sorted(map(brief, names)))


def admit(game: Game, names: list[Any]) -> None:
    """Add whoever moves here to the names met so far."""
    name = game.to_move

    def slip(effect: str, fix: str) -> InputError:
        found = f"{type(game).__name__}.to_move is {brief(name)} {where(game)}"
        return InputError(f"{found}, which {effect}.", fix)

    for known in [CHANCE, *names]:
        if isinstance(name, str | Enum) and name != known and spelling(name) == spelling(known):
            raise slip(
                "would be searched as a player of its own",
                f"If it means {brief(known)}, write exactly that. If not, choose another name.",
            )
    names.append(name)
    if len(players := [known for known in names if known != CHANCE]) > 2:
        fix = "A game has two. If one of these stands for luck, name it 'chance'."
        if not isinstance(name, str | int | Enum | None):
            fix += " A copy of a player is a new one unless it is equal, so use names such as 'A'."
        raise slip(f"makes three players: {roll_call(players)}", fix)


def spelling(name: object) -> str:
    word = str(name.name if isinstance(name, Enum) else name).strip().lower()
    return CHANCE if word in ("dice", "die") else word


def soonest(root: Game) -> list[Any]:
    """The players who can move after the fewest turns of chance."""
    if root.to_move != CHANCE:
        return [root.to_move]
    level, followed, names = [root], 0, []
    for _ in range(MAX_LEVELS):
        level = [child for game in level for child in checked_plays(game, checked_moves(game))]
        if has_identity(root):
            level = list({identity(game): game for game in level}.values())
        names = distinct(g.to_move for g in level if g.to_move != CHANCE and checked_moves(g))
        followed += len(level)
        if names or not level or followed > FOLLOWED:
            break
    return names


def first_player(root: Game) -> Any:
    names = soonest(root)
    if len(names) == 1:
        return names[0]
    cause = f"{roll_call(names)} can each move first" if names else "no player is seen to move"
    raise InputError(
        f"Whose value is wanted? From the position {where(root)}, {cause}.",
        Advice("Name MAX, as in {}.", "side", min(names, key=brief, default="A")),
    )
