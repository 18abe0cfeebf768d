"""The second stage: from tokens to the lists, tuples and dicts that Python would give."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...core.errors import MAX_LEVELS, brief, check_size
from ...core.games.protocol import CHANCE, PLAYERS
from .branches import Branch, is_outcome, with_player
from .tokens import NUMBER, WORD, Token

ATOMS = (NUMBER, WORD)
GAPS = " ,\t;|"  # what may stand between two scores, from the weakest to the strongest
CLOSER = {"(": ")", "[": "]", "{": "}"}
MOST_BRACKETS = 2 * MAX_LEVELS + 4  # a record opens two at each level
PARTLY_NAMED = "only some of these have a name. Bracket the scores of each, as in B: [3, 5]."
OUTSIDE = "{} is outside the list. Add a comma, or take it out."
WRAPPERS = re.compile(  # calls that only hold a tree
    r"(?i)(\w+\.)*(\w*list(of)?|\w*array(of)?|of|c|seq|tuple|vec!?|vector|series|tensor|print"
    r"|score_tree|dry_run|search|tree|scores|leaves|values|minimax|alpha_?beta)(<.*>)?"
)


class Word(str):
    """A word that knows where it was typed. Whether it is a name, the next stage decides."""

    token: Token


def parse(tokens: list[Token]) -> object:
    """The value of some tokens. Several items with no brackets around them are a list."""
    start = replace(tokens[0], kind=",")
    group, _ = read_group((token for token in tokens if token.kind != "\t"), start, 0)
    if None in group.keys:
        raise start.error(PARTLY_NAMED)
    if group.keys:
        return as_dict(group, start)
    return group.items[0] if len(group.items) == 1 else group.items


def atom(token: Token) -> object:
    if token.kind == NUMBER or (token.text in ("None", "null") and not token.is_quoted):
        return token.number
    word = Word(token.text)
    word.token = token
    return word


def key_of(token: Token) -> object:
    return token.number if token.kind == NUMBER and not token.is_quoted else token.text


def read_group(tokens: Iterator[Token], opener: Token, depth: int) -> tuple[Branch, Token]:
    """The items up to the bracket that closes `opener`, and that bracket. Depth 0 has none."""
    if depth > MOST_BRACKETS:
        check_size(0, depth)
    items: list[Any] = []
    keys, moves, marks = {}, {}, {}  # what stands before an item, by the item's place
    last, closer = opener, CLOSER.get(opener.kind)
    for token in tokens:
        kind, after_atom = token.kind, last.kind in ATOMS
        if kind in ATOMS:
            if last.kind in ")]}" and (last.end == token.start or not depth):
                raise token.error(OUTSIDE.format(brief(token.text)))
            items.append(atom(token))
        elif kind in ",;|":
            if not after_atom and last.kind not in ")]}":
                raise token.error("a score is empty. Fill it in, or drop a comma.")
            marks[len(items)] = kind
        elif kind in CLOSER:
            inner, end = read_group(tokens, token, depth + 1)
            if last.kind == WORD and last.end == token.start:
                items[-1] = called(last, token, inner)
            else:
                items.append(bracketed(token, inner, closer))
                if after_atom and not depth:
                    raise last.error(OUTSIDE.format(brief(last.text)))
            token = end
        elif kind == ":" and after_atom and len(items) - 1 not in keys:
            items.pop()
            keys[len(items)] = key_of(last)
        elif kind == "->" and after_atom and closer == "]":
            items.pop()
            if len(items) in keys or len(items) in moves:
                raise token.error("a move comes first, and once: ['left' -> B: 3].")
            moves[len(items)] = key_of(last)
        elif kind == closer:
            break
        elif kind in ")]}":
            cause = f"stands where {closer} is due" if closer else "closes nothing. Take it out"
            raise token.error(f"this {kind} {cause}.")
        else:
            raise token.error(
                f"{kind!r} does not belong. Give one tree, with no other settings. "
                "Name its leaves as in [[D: 3, E: 5], [F: 2, G: 9]]."
            )
        last = token
    else:  # the text has run out
        if depth:
            raise opener.error(f"this {opener.kind} is never closed. Add {closer}.")
    if len(items) in keys or len(items) in moves:
        raise last.error("the last name has an empty score. Write it as A: 3.")
    places = range(len(items))
    group = Branch(grouped(items, [marks.get(n, " ") for n in places[1:]], opener))
    if keys:
        group.keys = [keys.get(n) for n in places]
    if moves:
        group.labels = [moves.get(n, n) for n in places]
    if group.items is not items and not group.is_bare:
        raise opener.error(PARTLY_NAMED)
    return group, token


def grouped(items: list[Any], gaps: list[str], start: Token) -> list[Any]:
    """The items, in groups where the gaps between them differ: 3 5; 2 9 is two nodes."""
    if len(set(gaps)) < 2:
        return items
    mark = max(gaps, key=GAPS.index)
    firsts = [0, *(place for place, gap in enumerate(gaps, 1) if gap == mark)]
    if mark in ",\t" and len(items) < 2 * len(firsts):
        runs = set("".join(gaps).split(" "))
        if len(runs) == 1 and len(runs.pop()) > 2:  # 3,12,8,1 2,4,6,7
            raise start.error("is each group a node, or is a comma missing? Bracket each node.")
        return items  # only a comma that was left out, as in 3, 5 2, 9
    width = firsts[1]
    if [*firsts, len(items)] != list(range(0, len(items) + 1, width)):
        raise start.error("the marks make groups of unequal size. Bracket each node: [3 5] [2].")
    return [grouped(items[n : n + width], gaps[n : n + width - 1], start) for n in firsts]


def as_dict(group: Branch, start: Token) -> object:
    """The items by their keys, if each has a key of its own. Probabilities may repeat."""
    if len(set(group.keys) - {None}) == len(group.items):
        return dict(zip(group.keys, group.items, strict=True))
    names = [key for key in group.keys if isinstance(key, str)]
    if len(set(names)) < len(names):
        raise start.error("two children have the same name. Change one.")
    return group


def bracketed(opener: Token, group: Branch, outer: str | None) -> object:
    """The value of plain brackets. `outer` is the bracket that will close around them."""
    if not group.is_bare:
        return as_dict(group, opener) if opener.kind == "{" else group
    if opener.kind != "(":
        return group.items
    if len(group.items) == 1 and isinstance(score := group.items[0], int | float) and outer != ")":
        raise opener.error(
            f"({score}) may be a negative score or a node with one child. "
            f"Write -{abs(score)} or [{score}]."
        )
    return tuple(group.items)


def called(call: Token, opener: Token, group: Branch) -> object:
    """The value of max[…], chance(…), np.array(…) and the like."""
    items, player = group.items, call.text.lower().removeprefix("mv.")
    is_call = opener.kind == "(" and not group.keys
    if player in PLAYERS:
        if not group.is_bare or not (is_call or tuple in map(type, items)):
            return replace(group, player=player)  # in chance[[0.5, 3]], 0.5 is a score
        is_one_list = is_call and len(items) == 1 and isinstance(items[0], list | tuple)
        if is_one_list and not (player == CHANCE and is_outcome(items[0])):
            items = list(items[0])  # max([3, 5])
        return with_player(player, items)
    if not WRAPPERS.fullmatch(call.text):
        raise call.error(
            f"{brief(call.text)} is not a score, and code is not run. "
            "Write the scores out, and a name as B: [3, 5]."
        )
    trees = [item for item in items if isinstance(item, list | tuple | dict | Branch)]
    if is_call and len(trees) == 1:
        if len(items) > 1:
            raise call.error(f"code is not run. Give the list without the rest of {call.text}(…).")
        return trees[0]
    return items if group.is_bare else group
