"""From the attributes that a learner has set to those that the picture reads."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from ...core.attributes import BLANK, DONE, OPEN, PRUNED, SIGNS, UNSEEN, Attributes
from ...core.errors import InputError, one_of
from ...core.games.protocol import PLAYERS, about, player_name
from ...core.games.scores import as_score, odds_text, show
from ...core.picture.nodes import value_text
from ...core.words.positions import clip

Data = dict[Any, Any]
LONGEST = 30  # characters of a value


def text_for(value: Any) -> str:
    """A value as it is shown: a number, a tuple of them, or any text."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, tuple | list):
        return clip(f"({', '.join(map(text_for, value[:LONGEST]))})", LONGEST)
    if isinstance(value, Real) and not isinstance(value, int):
        return show(float(value))
    return clip(str(value), LONGEST)


def node_attributes(key: Any, data: Data) -> Attributes:
    """What the picture shows of a node. A leaf's box has its value, or else its score."""
    given = {name: value for name, value in data.items() if value is not None}
    name, player = clip(str(given.get("name", key))), clip(player_name(given.get("player", "")))
    status = given.get("status", DONE if "value" in given else BLANK)
    node = Attributes(
        name=name,
        named=bool(name),
        player=player.lower() if player.lower() in PLAYERS else player,
        status=status,
        estimated=bool(given.get("estimated")),
    )
    if "status" in given:
        node["status"] = one_of(f"The status of {key!r}", status, UNSEEN, OPEN, DONE, PRUNED)
    if "bound" in given:
        node["bound"] = one_of(f"The bound of {key!r}", given["bound"], *SIGNS)
    if "alpha" in given or "beta" in given:
        if "alpha" not in given or "beta" not in given:
            raise InputError(f"{key!r} has only one of alpha and beta. Give it both, or neither.")
        node["alpha"] = as_score(given["alpha"], f"The alpha of {key!r}")
        node["beta"] = as_score(given["beta"], f"The beta of {key!r}")
    if "score" in given:
        node["score"] = text_for(given["score"])
    if "value" in given:
        node["value"] = text_for(given["value"])
    elif "estimate" in given:
        node["value"], node["estimated"] = text_for(given["estimate"]), True
    position = given.get("position")
    if isinstance(position, str) or hasattr(position, "moves"):  # and not a place to draw it at
        node["position"] = given["position"]
    return node


def as_leaf(node: Attributes) -> Attributes:
    """The attributes of a node that turns out to have no children."""
    leaf, score, value = node.copy(), node.get("score"), node.get("value")
    leaf.pop("alpha", None)
    if "position" in node:
        leaf["value"] = value or score
        is_game = not isinstance(node["position"], str)
        leaf["goes_on"] = leaf["at_limit"] = is_game and bool(list(node["position"].moves()))
        return leaf
    leaf["score"] = value_text(node | {"status": DONE}) or score or ""
    if value and score and value != score:
        leaf["name"], leaf["named"] = f"score {score}", True
    return leaf


def edge_attributes(edges: Iterable[tuple[Any, Data, Attributes]]) -> list[Data]:
    """Those of the edges from one node, each given with the key and the attributes of its child."""
    found = []
    for key, data, child in edges:
        move, edge = data.get("move"), Data()
        if isinstance(odds := data.get("probability"), Real):
            edge["probability"] = float(odds)
        elif odds is not None:
            raise InputError(f"The probability of {key!r} is {odds!r}. Give a number, such as 1/2.")
        if not about(child.get("position")).grid:
            edge["name"] = "" if move is None else clip(str(move))
        elif is_on_board(move, child["position"]):
            edge["move"] = move
        found.append(edge)
    only_count = [edge.get("name") for edge in found] == [str(n) for n in range(len(found))]
    for edge in found:
        if only_count:
            del edge["name"]
        elif edge.get("name") and "probability" in edge:
            edge["name"] += f" ({odds_text(edge['probability'])})"
    return found


def is_on_board(move: object, game: Any) -> bool:
    """Is there a mark in the cell, or a disc in the column, that the move names?"""
    stride = game.about.grid[0] if game.about.drops else len(game.board)
    return type(move) is int and 0 < move <= stride and {*game.board[move - 1 :: stride]} != {"."}
