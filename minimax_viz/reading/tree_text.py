"""Reading a whole text: its title and declaration, and then the notation that the rest is in."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from ..errors import MAX_TEXT, InputError, TooLarge, brief, check_size
from ..games.protocol import MAX
from . import lines as by_lines
from .brackets import MOST_BRACKETS, Word, parse
from .cs188 import IS_TEST, read_test
from .lines import cells_of, indent_of, outline_node
from .nesting import STARTS, leaf_score
from .tokens import NUMBER, SCORES, WORD, Line, is_empty, text_of, tokenize, with_decimal_commas

DECLARATION = re.compile(
    r"""(?x) [A-Za-z_](?:[\w\ \t<>.*&:,]|\[[\w\ ,;|\[]{0,40}\]+){0,200}+(?:=|(?<=<)-)
           | (?:std::)?(?:vector|array)<[\w\ <>:,]{1,80}>\ *\w+\ *(?=\(?\{)"""
)
LABEL = re.compile(
    rf"""(?ix) [^\W\d](?:[^:\[\](){{}}"',;]|\([^\d()]*\)){{0,80}}:
             | "?(?:the\ )?{SCORES}(?:\ are)?"?[,;\t\ ] | (?:q\d{{1,2}}[.)]|\(?[a-h]\))\ """
)
NUMBERING = re.compile(  # how a title may end in a number, above a column of scores
    r"(?i)(?:\b|(?=\d))(quiz|exercise|example|problem|question|part|figure|tree|task|assignment|week|lab"
    r"|homework|test|exam|game|chapter|lecture|sheet|version|page|of|no\.|\d:)\W*\d[\d.]*$"
    r"|\b(19|20)\d\d$"
)
SLIP = re.compile(  # more likely a mistyped score than a title
    r"(?i)nan|n/?a|none|null|nil|true|false|#.*|inf.{0,3}|[olis]{1,2}\d*|.|[-+.]?\d[\d.]*\w?"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|minus|about|around|approx\w*\.?"
)
SETTINGS = {  # what a title can say; the group that matches is the value
    "first player": re.compile(
        rf"{STARTS.pattern}|\b(max|min)\w*(?:'s| is)? (?:to play|turn|(?:at )?the root)\b"
        r"|\b(?:root|first|to move|player)(?: node| player)?(?: is a?|:) *(max|min)(?:imi\w+)?\b"
    ),
    "branching": re.compile(r"(?i)\b(?:branching(?: factor)?\W*(\d{1,6})\b|(binary|ternary))"),
    "depth": re.compile(r"(?i)\b(?:(?:depth|height)\W*(\d{1,6})|(\d{1,6})[- ]pl(?:y|ies))\b"),
    "kind of tree": re.compile(r"(?i)\b(chance|expecti)\w*"),
}
VALUES = {"binary": 2, "ternary": 3, "chance": "expectimax", "expecti": "expectimax"}
UNUSED = re.compile(
    r"(?i)\b(?:(?<!min\W)max|min(?!\W?max)|(?:max|min)imi[sz]\w+|branching|height"
    r"|depth(?!.(?:first|limit))|(?:move|goe|play)s first|to move|to play|right.to.left"
    r"|\w+\W(?:levels|children|ary)|(?:levels|children)\W*\d+)\b"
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
class Reading:
    """A source as plain lists and dicts, and what its text says about them."""

    top: object = None
    title: str = ""
    levels: tuple[str, ...] | None = None
    said: dict[str, Any] = field(default_factory=dict)  # settings, such as {"depth": 3}


def read_text(text: str) -> Reading:
    if len(text) > MAX_TEXT:
        raise TooLarge("This text is over 5 MB, the limit. Give a part of it.")
    if "\0" in text:
        raise InputError("This is not plain text. Save it as 'CSV UTF-8' or UTF-8 text.")
    text = re.sub(r"\r\n?|[\u2028\u2029\x0b\x0c\x85]", "\n", text.removeprefix("\ufeff"))
    if IS_TEST.search(text):
        top, agents = read_test(text)
        return Reading(top, levels=agents, said={"first player": MAX})
    if len(text) > 100_000:
        check_count(text)
    lines = tokenize(text, 0, len(text))
    reading = Reading()
    lines = without_titles(lines, reading)
    lines = without_declaration(lines, reading) if lines else lines
    if len(lines) == 1 and len(lines[0]) == 1 and lines[0][0].is_quoted:  # "3 5 2 9"
        lines = tokenize(text, lines[0][0].start + 1, lines[0][0].end - 1)
    if not lines:
        raise InputError("Found no scores. Type some, such as 3 5 2 9.")
    reading.top = read_body(lines)
    return reading


def check_count(text: str) -> None:
    """Refuse a tree that is far too large, without the time that it takes to read it."""
    words = re.match(r"(?s).*[^\W\d]", text)
    tail = text[words.end() :] if words else text
    marks = ",;|()[]{}" if tail.count(",") > sum(map(tail.count, ";\t\n")) else ";|()[]{}"
    scores = len(tail.translate(dict.fromkeys(map(ord, marks), " ")).split()) - tail.count(":")
    opened, closed = (sum(map(tail.count, marks)) for marks in ("([{", ")]}"))
    is_binary = not words and opened < 2 and scores.bit_count() == 1
    check_size(2 * scores - 1 if is_binary else scores + opened)
    if opened - closed > MOST_BRACKETS:
        check_size(0, opened - closed)


def read_body(lines: list[Line]) -> object:
    if starts_outline(lines):
        return by_lines.read_outline(with_decimal_commas(lines))
    if lines[-1][-1].text in (";", ".") and len(lines[-1]) > 1 and lines[-1][-2].kind in ")]}":
        lines[-1].pop()
    lines = by_lines.without_markers(lines)
    if all(token.kind in (NUMBER, WORD, *",;|\t") for line in lines for token in line):
        top = by_lines.read_rows(with_decimal_commas(lines))
    else:
        lines = with_decimal_commas([[t for t in line if t.kind != "\t"] for line in lines])
        top = by_lines.read_definitions(lines) or parse([t for line in lines for t in line])
    if isinstance(top, list) and top and isinstance(top[0], Word) and top[0].token is lines[0][0]:
        leaf_score(top[0], "", unknown=True)  # only a list in brackets begins with a name
    return top


def starts_outline(lines: list[Line]) -> bool:
    """Is the first line a node with children below it, rather than a title?"""
    if len(lines) < 2 or indent_of(lines[1]) <= indent_of(lines[0]):
        return False
    root, child = outline_node(lines[0]), outline_node(lines[1])
    if not root or not child or root.items or re.fullmatch(SCORES, root.name, re.IGNORECASE):
        return False
    if any(token.kind == WORD for line in lines[1:] for token in line):
        return True
    if " " in root.name or len(child.items) > 1 or len(set(map(indent_of, lines[1:]))) > 1:
        return False
    if len(lines) > 4 and not re.fullmatch(r"(?i)(.|root|top|node)?\d*", root.name):
        raise lines[0][0].error(
            f"is {brief(root.name)} a title, or a node with {len(lines) - 1} leaves? "
            "Take out the indents, or write the node as max[3, 5, 2, 9]."
        )
    return True


def without_titles(lines: list[Line], reading: Reading) -> list[Line]:
    """The lines below any titles, and below the heading of a table."""
    names = {line[0].text for line in lines[1:] if len(line) > 1 and line[1].kind in ":="}
    for n, line in enumerate(lines[:-1][:20]):
        rest = lines[n + 1 :]
        if scores := by_lines.score_column(line, rest):
            return scores
        if starts_outline(lines[n:]) or line[-1].text in names or not is_title(line):
            return lines[n:]
        if line[0].source.count("\n", line[-1].end, rest[0][0].start) == 1:
            check_apart(line, rest)
        add_title(reading, line)
    return lines[min(len(lines) - 1, 20) :]


def is_title(line: Line) -> bool:
    """Is the line words, rather than code, or scores with a typing mistake?"""
    text, items = text_of(line), [token for token in line if token.kind in (NUMBER, WORD)]
    if re.search(r"[=\[{]|->|<-|^\(|\w\(|\(\s*[-+.\d]+[ ,]", text) or len(text) > 1000:
        return False
    numbers = sum(token.kind == NUMBER for token in items)
    words = [t for t in items if t.kind == WORD and re.search(r"[^\W\d]", t.text)]
    if all(SLIP.fullmatch(word.text) for word in words):  # a heading, a b c d
        return len(words) == len(items) > 1
    if re.search(r':[-+\d\s.,;"]*\d[\s,;"]*$', text) and not re.search(r"\d:\d\d", text):
        return any(setting.search(text) for setting in SETTINGS.values()) and numbers == 1
    if numbers and len(items) == len([cell for cell in cells_of(line) if cell]):
        return False  # abc, 5
    return numbers < len(items) - numbers + (items[0].kind == WORD)


def check_apart(title: Line, rest: list[Line]) -> None:
    """Refuse words right above the scores that may belong with them."""
    fix = "If it is a title, leave an empty line below it."
    if title[-1].kind == NUMBER and [token.kind for token in rest[0]] == [NUMBER]:
        text = text_of(title)
        if not any(pattern.search(text) for pattern in (NUMBERING, *SETTINGS.values())):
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


def add_title(reading: Reading, line: Line) -> None:
    title = text_of(line).strip(' \t,;:|"')
    reading.title = f"{reading.title} · {title}" if reading.title else title
    take_settings(reading, title, line)


def take_settings(reading: Reading, words: str, line: Line) -> None:
    """Use what the words say about the players and the shape, or refuse them."""
    for name, setting in SETTINGS.items():
        if name not in reading.said and (match := setting.search(words)):
            value = next(filter(None, match.groups())).lower()
            reading.said[name] = int(value) if value.isdecimal() else VALUES.get(value, value)
            words = words.replace(match[0], " ", 1)
    if unused := UNUSED.search(words):
        raise line[0].error(
            f"{brief(unused[0])} may be about the players or the shape. Say it as 'MIN first', "
            "or in brackets: min[[3, 5], [2, 9]]. If it is only a note, put # before it."
        )


def without_declaration(lines: list[Line], reading: Reading) -> list[Line]:
    """The lines after `int scores[4] =`, or after a label such as `Leaves:`."""
    line, text = lines[0], text_of(lines[0])
    marks = [token.kind for row in lines for token in row if token.kind in ":="]
    is_link = marks.count("=") > 1 or (len(line) == 3 and line[2].kind == NUMBER and ":" in marks)
    if not is_link and (match := DECLARATION.match(text)):
        if sizes := re.findall(r"\b\d{1,9}\b", match[0]):
            reading.said["number of scores"] = math.prod(map(int, sizes))
        take_settings(reading, match[0].strip("= "), line)
    elif (match := LABEL.match(text)) and len(marks) == match[0].count(":"):
        if len(lines) > 1 and re.fullmatch(rf"(?i)(?!{SCORES})[^:]*: *[-+\d.]+", text):
            raise line[-1].error("is this part of the title, or a score? Take out the colon.")
        add_title(reading, [token for token in line if token.start < line[0].start + match.end()])
    else:
        return lines
    rest = [token for token in line if token.start >= line[0].start + match.end()]
    if "<" in match[0] and re.fullmatch(r"(\(\{[^(]*\}\)|\{\{[^{}]*\}\});?", text_of(rest)):
        rest = [token for token in rest if token.kind != ";"][1:-1]  # C++ doubles its brackets
    return lines[1:] if is_empty(rest) else [rest, *lines[1:]]


def form_of(text: str) -> str | None:
    """What a text that could not be read looks like."""
    if IS_TEST.search(text):
        return None
    start = re.sub(r'"(?:[^"\\\n]|\\.)*+"', "name", text[:2000])
    return next((form for form, sign in OTHER_FORMS.items() if re.search(sign, start)), None)
