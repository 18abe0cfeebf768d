"""How a game's positions and moves are written."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from ..games.protocol import BuiltIn, Game, Move, about

MOVE_LENGTH = 20
MOST_ROWS = 8  # of a position


def clip(text: str, length: int = 24) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def fields_in(text: str, with_names: bool = False) -> str:
    """The fields in a repr: of Move(start=2, end=3), '2, 3', or with names 'start=2, end=3'."""
    if not re.match(r"[\w.<>]+\(", text):
        return text
    fields = re.sub(r"^[\w.<>]+\(|\)$|'", "", text)
    return fields if with_names else re.sub(r"\w+=", "", fields)


def told_apart(texts: Sequence[str], length: int) -> list[str]:
    """Short forms that all differ: their starts, what follows a shared start, or numbers."""
    prefix = commonprefix(texts)  # noqa: RUF071 (these are not paths)
    shared = len(re.sub(r"\w+$", "", prefix))  # keep words and numbers whole
    for forms in (texts, [f"…{text[shared:]}" for text in texts]):
        short = [clip(form, length) for form in forms]
        if len(set(short)) == len(short):
            return short
    return [f"{clip(text, length - 4)} #{number}" for number, text in enumerate(texts, 1)]


def move_text(game: Game, move: Move) -> str:
    """A move as briefly as it can be said, and never the same as another of that position."""
    if isinstance(game, BuiltIn):
        return game.move_text(move)
    moves = list(game.moves())
    texts = [" ".join(str(other).split()) for other in moves]
    if max(map(len, texts)) > MOVE_LENGTH:
        texts = [fields_in(text) for text in texts]
    return told_apart(texts, MOVE_LENGTH)[moves.index(move)]


def move_phrase(game: Game, move: Move) -> str:
    word = about(game).move
    return f"{word} {move}" if word else f"“{move_text(game, move)}”"


def text_of(game: Game, with_names: bool = False) -> list[str]:
    """How a game without a board of ours shows itself: its `str`, or else its fields."""
    if type(game).__str__ is object.__str__:
        has_repr = type(game).__repr__ is not object.__repr__
        return [fields_in(repr(game), with_names)] if has_repr else []
    lines = str(game).strip("\n").splitlines()
    return lines if len(lines) <= MOST_ROWS else [*lines[: MOST_ROWS - 1], "…"]
