"""Reading a tree as people type or paste it: from text to scores in nested lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..errors import (
    MAX_LEVELS,
    MAX_NODES,
    MAX_TEXT,
    Advice,
    InputError,
    TooLarge,
    brief,
    check_size,
)
from ..games.protocol import CHANCE, MAX, MIN
from ..games.tree import Branch, chance
from ..progress import tracked
from .number_text import read_number
from .pasted import QUOTED, tidy
from .places import at

TOKEN = re.compile(
    rf"""(?P<word>[^\s,;|:=()\[\]{{}}"']+(?:\ %)?)(?P<call>[(\[{{])?
      | (?P<comma>[,;|]) | (?P<open>[(\[{{]) | (?P<close>[)\]}}]) | (?P<colon>:)
      | (?P<quoted>{QUOTED}) | (?P<stray>\S)""",
    re.VERBOSE,
)
CLOSER = {"(": ")", "[": "]", "{": "}"}
LISTS = re.compile(  # calls that only wrap their arguments
    r"(?i)(\w+\.)*(\w*list(of)?|\w*array(of)?|of|c|seq|tuple|vec!?|vector|series|tensor"
    r"|print|score_tree|dry_run|search|tree|scores|leaves|values)"
)
SEARCHES = re.compile(r"(?i).*(minimax|minmax|negamax|alpha_?beta|solve|best).*")


USE_WHAT_IF = Advice("To try every score for x, use {}.", "what_if()")


def read_score(text: str, where: str) -> float:
    """One score, as typed into one box or cell."""
    plain = re.sub(r"^([^,]*\d),(\d{1,2}|\d{4,})$", r"\1.\2", text.strip())
    if (number := read_number(plain)) is None:
        what = brief(text) if plain else "empty"
        raise InputError(f"{where} is {what}, not a number. Give a score such as 3, -1.5 or inf.")
    return number


@dataclass(slots=True)
class Group:
    """An open bracket, and what has been read inside it."""

    bracket: str
    call: str
    start: int
    items: list[object] = field(default_factory=list)
    keys: dict[int, object] = field(default_factory=dict)
    after_comma: bool = True


class Word(str):
    """A word where a score should be: an error, unless it proves to be a node's name."""

    start = 0


def read_text(text: str, unknown: bool) -> tuple[object, str]:
    """The scores that the text holds, flat or nested, and its title."""
    if len(text) > MAX_TEXT:
        raise TooLarge("This text is over 5 MB, the limit. Give a part of it.")
    text, title = tidy(text)
    if len(text) > MAX_NODES:  # count first, so that a refusal is quick
        words = len(re.sub(r"[,;|()\[\]{}]", " ", text).split()) - text.count(":")
        brackets = sum(map(text.count, CLOSER))
        check_size(words + brackets - 1 if brackets > 2 else flat_nodes(words))
    return Parser(text, unknown).parse(), title


def flat_nodes(scores: int) -> int:
    """The fewest nodes that a flat list of this length can make."""
    return 2 * scores - 1 if scores.bit_count() == 1 and scores > 2**19 else scores + 1


def is_outcome(item: object) -> bool:
    """Is it a pair of a probability and what follows, as in chance((0.9, 2), (0.1, 30))?"""
    return isinstance(item, list) and len(item) == 2 and type(item[0]) is float and 0 < item[0] <= 1


class Parser:
    def __init__(self, text: str, unknown: bool) -> None:
        self.text, self.unknown = text, unknown
        self.stack = [Group("", "", 0)]
        self.words: list[Word] = []
        self.names: set[object] = set()

    def fail(self, position: int, cause: str) -> InputError:
        return InputError(f"{at(self.text, position)}: {cause}")

    def tokens(self) -> Iterator[re.Match[str]]:
        return tracked(TOKEN.finditer(self.text), "Reading the text: {:,} items", 20_000)

    def parse(self) -> object:
        for token in self.tokens():
            kind, group = token.lastgroup, self.stack[-1]
            if kind == "word" or kind == "quoted":
                group.items.append(self.atom(token))
                group.after_comma = False
            elif kind == "comma":
                if group.after_comma:
                    raise self.fail(token.start(), "a score is empty. Fill it in, or drop a comma.")
                group.after_comma = True
            elif kind == "open" or kind == "call":
                self.open(token)
            elif kind == "close":
                self.close(token)
            elif kind == "colon" and not group.after_comma and self.can_name(group):
                name = group.items.pop()
                group.keys[len(group.items)] = name
                group.after_comma = True
                self.names.add(name)
                if self.words and self.words[-1] is name:
                    self.words.pop()
            elif token[0] == "=":
                raise self.fail(token.start(), "found '='. Paste one list, with no other settings.")
            else:
                raise self.fail(token.start(), f"{token[0]!r} does not belong. Take it out.")
        return self.finish()

    @staticmethod
    def can_name(group: Group) -> bool:
        last = len(group.items) - 1
        return last not in group.keys and not isinstance(group.items[last], list | Branch)

    def atom(self, token: re.Match[str]) -> object:
        text = token[0]
        if token.lastgroup == "quoted":
            text = re.sub(r"\\(.)", r"\1", text[1:-1])
            if self.text[token.end() : token.end() + 20].lstrip().startswith(":"):
                return text
            number = read_number(text.strip())
        else:
            number = read_number(text)
        if number is not None:
            return number
        word = Word(text)
        word.start = token.start()
        self.words.append(word)
        return word

    def open(self, token: re.Match[str]) -> None:
        call = token["word"] or ""
        if call and (number := read_number(call)) is not None:  # [1[2 3]]
            self.stack[-1].items.append(number)
            call = ""
        self.stack.append(Group(token[0][-1], call, token.end() - 1))
        if len(self.stack) > 2 * MAX_LEVELS + 4:
            check_size(0, len(self.stack))

    def close(self, token: re.Match[str]) -> None:
        group = self.stack.pop()
        if not group.bracket:
            raise self.fail(token.start(), f"this {token[0]} closes nothing. Take it out.")
        if token[0] != CLOSER[group.bracket]:
            raise self.fail(
                token.start(), f"found {token[0]} where {CLOSER[group.bracket]} is due."
            )
        if not group.items:
            raise self.fail(group.start, "these brackets are empty. Put in a score, or drop them.")
        self.stack[-1].items.append(self.value_of(group))
        self.stack[-1].after_comma = False

    def value_of(self, group: Group) -> object:
        items, call = group.items, group.call.lower()
        if len(items) in group.keys:
            raise self.fail(group.start, "the last name has an empty score. Write it as A: 3.")
        keys = [group.keys.get(n) for n in range(len(items))] if group.keys else []
        names = [key for key in keys if isinstance(key, str)]
        if group.bracket == "{" and len(set(names)) < len(names):
            raise self.fail(group.start, "two children have the same name. Change one.")
        lists = [item for item in items if isinstance(item, list | Branch)]
        if (player := call.removeprefix("mv.")) in (MAX, MIN, CHANCE):
            is_call = group.bracket == "(" and not keys
            if is_call and len(items) == 1 and isinstance(items[0], list):
                items = (
                    items if player == CHANCE and is_outcome(items[0]) else items[0]
                )  # max([3, 5])
            if is_call and player == CHANCE and all(map(is_outcome, items)):
                return chance(*items)
            return Branch(items, keys, player)
        if not group.bracket and len(group.keys) not in (0, len(items)):
            raise self.fail(0, "only some of these have a name. Bracket each name's: B: [3, 5].")
        if len(lists) == 1 and SEARCHES.fullmatch(call):
            if any(isinstance(item, Word) and item.lower() == "false" for item in items):
                raise self.fail(
                    group.start, "does False mean MIN first? Paste the list, and set first=."
                )
            self.words = [word for word in self.words if not any(word is x for x in items)]
            return lists[0]  # minimax(0, True, [3, 5, 2, 9], h)
        if call and not LISTS.fullmatch(call):
            raise self.fail(
                group.start - len(call),
                f"{brief(group.call)} is not a score, and code is not run. "
                "Write the scores out, and a name as B: [3, 5].",
            )
        if call and group.bracket == "(" and len(items) == 1 and lists and not keys:
            return items[0]
        return Branch(items, keys) if keys else items

    def finish(self) -> object:
        top = self.stack[-1]
        if top.bracket:
            raise self.fail(
                top.start, f"this {top.bracket} is never closed. Add {CLOSER[top.bracket]}."
            )
        for word in self.words:
            if word not in self.names and not (self.unknown and word in ("x", "X")):
                what = "an empty score" if not word.strip() else brief(str(word))
                error = self.fail(word.start, f"{what} is not a number. Write one: 3, -1.5 or inf.")
                raise InputError(*error.args, USE_WHAT_IF) if word in ("x", "X") else error
        if not top.items:
            raise InputError("Found no scores. Type some, such as 3 5 2 9.")
        return top.items[0] if len(top.items) == 1 and not top.keys else self.value_of(top)
