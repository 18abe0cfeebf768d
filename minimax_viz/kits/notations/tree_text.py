"""Reading a whole text: its title and declaration, and then the notation that the rest is in."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from ...core.errors import MAX_TEXT, InputError, TooLarge, brief, check_size
from ...core.games.protocol import MAX, MIN
from .brackets import MOST_BRACKETS
from .cs188 import IS_TEST, read_test
from .lines import cells_of, heading_of, read_list, read_outline, read_table, starts_outline
from .tokens import NUMBER, WORD, Line, is_empty, split_after, text_of, tokenize
from .writing import SCORES, STARTS

MOST_TITLES = 20  # lines
DECLARATION = re.compile(
    r"""(?x) [A-Za-z_](?:[\w\ \t<>.*&:,]|\[[\w\ ,;|\[]{0,40}\]+){0,200}+(?:=|(?<=<)-)
           | (?:std::)?(?:vector|array)<[\w\ <>:,]{1,80}>\ *\w+\ *(?=\(?\{)"""
)
LABEL = re.compile(  # "Leaves (left to right):", "The scores are", "scores,", "Q1." or "(a)"
    rf"""(?ix) [^\W\d](?:[^:\[\](){{}}"',;]|\b'\b|\([^()]*\)){{0,80}}:
             | "?(?:the\ )?{SCORES}(?:\ are)?"?[,;\t\ ] | (?:q\d{{1,2}}[.)]|\(?[a-h]\))\ """
)
CALL = re.compile(r"minimax\(((?:0, *){1,2}([Tt]rue|[Ff]alse), *)\[")  # depth, index, is it MAX?
CODE = re.compile(r"[=\[{]|->|<-|^\(|\w\(|\(\s*[-+.\d]+[ ,]")
ASIDE = re.compile(  # brackets and numbers in a title: (10 points), [5 marks], 2(b), 5.2 Minimax
    r" \((?=[^()]*[^\W\d]{3})[^()]*\)|(?<!:) \[\d+ [^\W\d]+\]|(?<![^\W\d])\([a-z]\)"
    r"|^\d[\d.]* (?=[A-Z])"
)
SLIP = re.compile(  # more likely a mistyped score than a title
    r"(?i)nan|n/?a|none|null|nil|true|false|#.*|inf.{0,3}|[olis]{1,2}\d*|.|[-+.]?\d[\d.]*\w?"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|minus|about|around|approx\w*\.?"
)
NAMED_SCORE = re.compile(rf"(?i)(?:.*\D:|{SCORES}|leaf|win|los[se]|draw)\W+[\d.]+")  # win 10
SETTINGS = {  # what a title can say; the group that matches is the value
    "first player": re.compile(
        rf"{STARTS.pattern}|\b(max|min)\w*(?:'s| is)? (?:to play|turn|(?:at )?the root)\b"
        r"|\b(?:root|first|to move|player)(?: node| player)?(?: is a?|:) *(max|min)(?:imi\w+)?\b"
    ),
    "branching": re.compile(
        r"(?i)\b(?:branching(?: factor)?\W*(\d{1,6})\b|(ternary|binary(?= tree)))"
    ),
    "depth": re.compile(r"(?i)\b(?:depth|height)\W*(\d{1,6})\b"),
    "kind of tree": re.compile(r"(?i)\b(expecti)\w*"),
}
VALUES = {"binary": 2, "ternary": 3, "expecti": "expectimax"}
NAMES_MIN = re.compile(  # but not "min-max", "max/min" or "a 10 min quiz"
    r"(?i)(?<!max[-/])(?!(?<=\d )(?-i:min\b))\bmin(?:imi[sz]\w+)?\b(?!\W?max)"
)
OTHER_FORMS = {
    "Graphviz's DOT": r"\b(di)?graph\b[^{\n]{0,80}\s?\{",
    "a list of edges": r"(?m)^ *+\w+ *+--?> *+\w+",
    "XML": r"</\w+>|/>",
    "LaTeX": r"\\(begin|node|Tree)\b",
    "a tree drawn with slashes": r"(?m)^(?=.*\\)[ /\\|_-]+$",
    "Newick, with values on its inner nodes": r"\)[\w.-]++[,);]",
    "YAML": r"(?m)^ *+(- )?children: *$",
}


@dataclass
class Draft:
    """A tree as plain lists and dicts, and what its text says about it."""

    top: object = None
    title: str = ""
    levels: tuple[str, ...] | None = None
    said: dict[str, Any] = field(default_factory=dict)  # settings, such as {"depth": 3}

    def add_title(self, line: Line) -> None:
        title = text_of(line).strip(' \t,;:|"')
        self.title = f"{self.title} · {title}" if self.title else title
        self.take_settings(title, line)

    def take_settings(self, words: str, line: Line) -> None:
        """Note what the words say of the players and the shape. MIN is never passed over."""
        for name, setting in SETTINGS.items():
            if name not in self.said and (match := setting.search(words)):
                value = next(filter(None, match.groups())).lower()
                self.said[name] = int(value) if value.isdecimal() else VALUES.get(value, value)
                words = words.replace(match[0], " ", 1)
        if player := NAMES_MIN.search(words):
            raise line[0].error(
                f"{brief(player[0])} may say who moves. Say it as 'MIN first', or in brackets: "
                "min[[3, 5], [2, 9]]. If it is only a note, put # before it."
            )


def read_text(text: str) -> Draft:
    if len(text) > MAX_TEXT:
        raise TooLarge("This text is over 5 MB, the limit. Give a part of it.")
    if "\0" in text:
        raise InputError("This is not plain text. Save it as 'CSV UTF-8' or UTF-8 text.")
    text = re.sub(r"\r\n?|[\u2028\u2029\x0b\x0c\x85]", "\n", text.removeprefix("\ufeff"))
    if IS_TEST.search(text):
        top, agents = read_test(text)
        return Draft(top, levels=agents, said={"first player": MAX})
    if len(text) > 100_000:
        check_count(text)
    draft = Draft()
    lines = without_titles(tokenize(text, 0, len(text)), draft)
    if len(lines) > 1 and (heading := heading_of(lines[0])):
        draft.top = read_table(lines[1:], *heading)
        return draft
    lines = without_declaration(lines, draft) if lines else lines
    if len(lines) == 1 and len(lines[0]) == 1 and lines[0][0].is_quoted:  # "3 5 2 9"
        lines = tokenize(text, lines[0][0].start + 1, lines[0][0].end - 1)
    if not lines:
        raise InputError("Found no scores. Type some, such as 3 5 2 9.")
    lines[0] = without_arguments(lines[0], draft)
    draft.top = read_outline(lines) if starts_outline(lines) else read_list(lines)
    return draft


def check_count(text: str) -> None:
    """Refuse a tree that is far too large, without the time that it takes to read it."""
    words = re.match(r"(?s).*[^\W\d]", text)  # after the last letter there are only scores
    tail = text[words.end() :] if words else text
    marks = ",;|()[]{}" if tail.count(",") > sum(map(tail.count, ";\t\n")) else ";|()[]{}"
    scores = len(tail.translate(dict.fromkeys(map(ord, marks), " ")).split()) - tail.count(":")
    opened, closed = (sum(map(tail.count, marks)) for marks in ("([{", ")]}"))
    is_binary = not words and opened < 2 and scores.bit_count() == 1
    check_size(2 * scores - 1 if is_binary else scores + opened)
    if opened - closed > MOST_BRACKETS:
        check_size(0, opened - closed)


def without_titles(lines: list[Line], draft: Draft) -> list[Line]:
    """The lines below any titles."""
    names = {line[0].text for line in lines[1:] if len(line) > 1 and line[1].kind in ":="}
    for _ in range(min(len(lines) - 1, MOST_TITLES)):
        line, *rest = lines
        is_body = heading_of(line) or starts_outline(lines) or line[-1].text in names
        if is_body or not is_title(line, rest):
            break
        if line[0].source.count("\n", line[-1].end, rest[0][0].start) == 1:
            check_apart(line, rest)
        draft.add_title(line)
        lines = rest
    return lines


def is_title(line: Line, rest: list[Line]) -> bool:
    """Is the line words, rather than code, or scores with a typing mistake?"""
    text, items = text_of(line), [token for token in line if token.kind in (NUMBER, WORD)]
    if len(text) > 1000 or CODE.search(bare := ASIDE.sub("", text)):
        return False
    numbers = sum(token.kind == NUMBER for row in tokenize(bare, 0, len(bare)) for token in row)
    words = [t.text for t in items if t.kind == WORD and re.search(r"[^\W\d]", t.text)]
    if all(map(SLIP.fullmatch, words)):
        return len(words) == len(items) > 1  # a b c d is a heading, and a 5 is not
    if re.search(r':[-+\d\s.,;"]*\d[\s,;"]*$', text) and not re.search(r"\d:\d\d", text):
        # "Marks: 10" is a title, but not above "Left: 2", nor with a comma that leads on.
        is_among_names = any(token.kind in ":=" for row in rest for token in row)
        is_score = is_among_names or line[-1].kind != NUMBER or re.match(rf"(?i){SCORES}\b", text)
        return numbers == 1 and (has_setting(text) or not is_score)
    if numbers and len(items) == sum(map(bool, cells_of(line))):
        return False  # abc, 5
    others = len(items) - numbers
    return numbers < others or (numbers == others and items[0].kind == WORD)


def has_setting(words: str) -> bool:
    return any(setting.search(words) for setting in SETTINGS.values())


def check_apart(title: Line, rest: list[Line]) -> None:
    """Refuse words right above the scores that may belong with them."""
    fix = "If it is a title, leave an empty line below it."
    text, is_above_column = text_of(title), [token.kind for token in rest[0]] == [NUMBER]
    if is_above_column and NAMED_SCORE.fullmatch(text) and not has_setting(text):
        raise title[0].error(f"{brief(text)} may hold a score. Give the score alone. {fix}")
    if any(t.kind == NUMBER for t in title) or any(t.kind in "([{:=" for t in rest[0]):
        return
    heads, *rows = (cells_of(line) for line in [title, *rest[:2]])
    if len(rows) == 1 and len(rows[0]) == len(heads) and all(heads) and not all(rows[0]):
        raise rest[0][0].error("a cell below the heading is empty. Fill it in.")
    if len(heads) == len(rows[0]) == 1:  # columns that only spaces separate
        heads, *rows = ([[token] for token in line] for line in [title, *rest[:2]])
    if len(rows) == 2 and sum(map(bool, heads)) > 1 and all(len(r) == len(heads) for r in rows):
        raise title[0].error(
            "this heads a table with no column called Score. Head the scores Score, with commas "
            f"or tabs between columns, or bracket each node's leaves: [[3, 5], [2, 9]]. {fix}"
        )


def without_declaration(lines: list[Line], draft: Draft) -> list[Line]:
    """The lines after `int scores[4] =`, or after a label such as `Leaves:`."""
    line, text = lines[0], text_of(lines[0])
    marks = [token.kind for row in lines for token in row if token.kind in ":="]
    is_link = marks.count("=") > 1 or (len(line) == 3 and line[2].kind == NUMBER and ":" in marks)
    if not is_link and (match := DECLARATION.match(text)):
        if sizes := re.findall(r"\b\d{1,9}\b", match[0]):
            draft.said["number of scores"] = math.prod(map(int, sizes))
        draft.take_settings(match[0].strip("= "), line)
    elif (match := LABEL.match(text)) and len(marks) == match[0].count(":"):
        if len(lines) > 1 and re.fullmatch(rf"(?i)(?!{SCORES})[^:]*: *[-+\d.]+", text):
            raise line[-1].error("is this part of the title, or a score? Take out the colon.")
        draft.add_title(split_after(line, match.end())[0])
    else:
        return lines
    rest = split_after(line, match.end())[1]
    if "<" in match[0] and re.fullmatch(r"(\(\{[^(]*\}\)|\{\{[^{}]*\}\});?", text_of(rest)):
        rest = [token for token in rest if token.kind != ";"][1:-1]  # C++ doubles its brackets
    return lines[1:] if is_empty(rest) else [rest, *lines[1:]]


def without_arguments(line: Line, draft: Draft) -> Line:
    """The line with minimax(0, True, [3, 5]) as minimax([3, 5]), after noting who starts."""
    if match := CALL.search(text_of(line)[:80]):
        player = MAX if match[2].lower() == "true" else MIN
        if draft.said.setdefault("first player", player) == player:
            return split_after(line, match.start(1))[0] + split_after(line, match.end(1))[1]
    return line


def form_of(text: str) -> str | None:
    """The notation that a refused text seems to be in, if it is one that is not read."""
    if IS_TEST.search(text):
        return None
    start = re.sub(r'"(?:[^"\\\n]|\\.)*+"', "name", text[:2000])
    return next((form for form, sign in OTHER_FORMS.items() if re.search(sign, start)), None)
