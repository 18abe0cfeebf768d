"""The first stage: from text to lines of tokens, which are numbers, words and marks."""

import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ...core.errors import Advice, InputError, brief
from ...core.games.protocol import CHANCE
from ...core.progress import tracked

NUMBER, WORD = "number", "word"
WIDE_MARKS = dict(zip("，、；（）［］：", ",,;()[]:", strict=True))
BLANKS = r" \r\xa0\u2000-\u200f\u202f\u2060\u3000\ufeff\x1a`$"
TOKEN = re.compile(
    rf"""(?mx)
      (?: ```[a-z]* | [{BLANKS}]+ | [│├└─]+              # blanks, and the lines of an outline
        | (?!\#[A-Z]+[/!?]|^\#[,;\t])\#.*                # a comment, but not #N/A or a heading #
        | //.* | /\*(?s:.*?)(?:\*/|\Z)
        | ^>>> | ^In\ ?\[[\d\ ]*\]: | (?<=\ )\.\.\.:     # Python's prompts
        | ^sep=.$ | ^[-=+|:][-=+|:\ ]{{2,}}+$            # Excel's hint, a ruled line
        | new\ (?:[\w.]+(?:\[\])+|(?=[\w.]+[(<]))        # a list's type, in Java and in NumPy
        | (?:\[\]){{1,9}}(?:int|float)\d*                # and in Go
        | \\(?=[{{}}]) | (?<=[\d,]\ )and(?=\ [-+\d])     # LaTeX's \{{3, 5\}}, and "3, 5 and 2"
        | ,\s{{0,80}}dtype\ ?=\ ?[\w.'"]+ )
    | (?P<mark> [\n,;|\t:=()\[\]{{}}，、；（）［］：] | -> )
    | (?<![\w\\])(?P<quoted> "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+'
                           | “[^“”\n]*+” | ‘[^‘’\n]*+’ )
    | (?P<word> -?(?:np\.|numpy\.)?(?:float|int)\d*\([^()\s]{{1,40}}\)
              | (?: [^\s{BLANKS},;|:=()\[\]{{}}，、；（）［］："'\#/\\-]++ | -(?!>)
                  | //(?=\ *\d) | /(?![/*]) | \\(?![{{}}]) | (?<=\w)'(?=\w) | \#(?=[A-Z]+[/!?])
                )++(?:\ %)?
              | \S[\\"']*+ )"""
)
DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | {"＋": "+", "．": "."})
CAST = re.compile(r"""(?:np\.|numpy\.)?(?:float\d*|int\d*(?=\W+\d+\W*$))\(['"]?(.+?)['"]?\)""")
DECIMAL = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?(?=[fdl]?$)")
INFINITY = re.compile(r"(\w+\.)?(inf|infinity|∞|\\infty|positive_infinity|max_?value)|int_max")
MINUS_INFINITY = re.compile(r"\w+\.negative_infinity|(integer|int|long)\.min_?value|int_min")
UNKNOWN = ("x", "X")
DECIMAL_COMMA = r"\W?(\d+|\d{1,3}(\.\d{3})+),\d+(%|[eE][-+]?\d+)?"
DOUBTS = {  # among decimal commas
    r"\W?[1-9]\d{0,2}[.,]\d{3}\b": "may have a mark for thousands, or for decimals",
    r"\W?\d*\.": "has a point, but other scores have a decimal comma",
}


@dataclass(slots=True)
class Token:
    kind: str  # NUMBER, WORD, or the mark itself
    text: str  # without its quotes
    number: float | None
    start: int
    end: int
    source: str

    @property
    def is_quoted(self) -> bool:
        return self.end - self.start > len(self.text)

    @property
    def column(self) -> int:
        return self.start - self.source.rfind("\n", 0, self.start)

    def error(self, cause: str, *advice: Advice) -> InputError:
        if "\n" not in self.source.rstrip():
            return InputError(f"Column {self.column}: {cause}", *advice)
        line = self.source.count("\n", 0, self.start) + 1
        return InputError(f"Line {line}, column {self.column}: {cause}", *advice)

    def not_a_number(self, *advice: Advice) -> InputError:
        fix = "A sign goes right before its number" if self.text in ("-", "+") else "Write one"
        return self.error(f"{brief(self.text)} is not a number. {fix}: 3, -1.5 or inf.", *advice)


Line = list[Token]


def tokenize(text: str, start: int, end: int) -> list[Line]:
    """The lines of a part of the text, without comments and blanks."""
    lines: list[Line] = [[]]
    for match in tracked(TOKEN.finditer(text, start, end), "Reading the text: {:,} items", 20_000):
        group, typed = match.lastgroup, match[0]
        if typed == "\n":
            lines.append([])
        elif group == "mark":
            lines[-1].append(Token(WIDE_MARKS.get(typed, typed), typed, None, *match.span(), text))
        elif group:
            typed = re.sub(r"\\(.)", r"\1", typed[1:-1]) if group == "quoted" else typed
            number = read_number(typed.strip())
            kind = WORD if number is None else NUMBER
            lines[-1].append(Token(kind, typed, number, *match.span(), text))
    return [line for line in lines if not is_empty(line)]


def is_empty(line: Line) -> bool:
    """Has it only separators, as an empty row of a spreadsheet has?"""
    return not any(token.text and token.kind not in ",;|\t" for token in line)


def text_of(line: Line) -> str:
    return line[0].source[line[0].start : line[-1].end] if line else ""


def split_after(line: Line, length: int) -> tuple[Line, Line]:
    """The tokens that start in the line's first `length` characters, and the rest."""
    before = [token for token in line if token.start < line[0].start + length]
    return before, line[len(before) :]


def as_word(tokens: Line) -> Token:
    return replace(tokens[0], kind=WORD, text=text_of(tokens), end=tokens[-1].end)


def read_number(text: str) -> float | None:
    """The number that the text spells, as people and programming languages do, or None."""
    if len(text) > 310:  # more digits than any float
        return None
    if text.isdecimal():
        return int(text)
    text = text.translate(DASHES).lower()
    sign = -1 if text.startswith("-") else 1
    text = text[1:] if text.startswith(("+", "-")) else text
    if match := DECIMAL.match(text):
        number = int(match[0]) if match[0].isdecimal() else float(match[0])
        return None if number == math.inf else sign * number
    if match := re.fullmatch(r"(\d+)/(\d*[1-9]\d*)", text):
        return sign * int(match[1]) / int(match[2])
    if match := re.fullmatch(r"(\d+\.?\d*) ?%", text):
        return sign * float(f"{match[1]}e-2")  # 33.3 / 100 is not the float nearest to 0.333
    if (match := CAST.fullmatch(text)) and (inner := read_number(match[1])) is not None:
        return sign * inner
    if INFINITY.fullmatch(text):
        return sign * math.inf
    return -sign * math.inf if MINUS_INFINITY.fullmatch(text) else None


def read_player(word: str) -> str | None:
    """The player that a word such as MAX, minimizer or chance names, or None."""
    match = re.fullmatch(rf"(max|min|{CHANCE})(imi[sz]\w+)?", word.lower())
    return match[1] if match else None


def read_score(text: str, where: str) -> float:
    """One score, as typed into one box or cell."""
    plain = re.sub(r"^([^,]*\d),(\d{1,2}|\d{4,})$", r"\1.\2", text.strip())
    if (number := read_number(plain)) is None:
        what = brief(text) if plain else "empty"
        raise InputError(f"{where} is {what}, not a number. Give a score such as 3, -1.5 or inf.")
    return number


def read_bounds(text: str) -> tuple[float, ...]:
    return tuple(read_score(part, "A bound") for part in text.split(","))


def read_order(text: str) -> str | list[int]:
    """The moves of a text such as 5,1,3. Any other text is the name of an order."""
    is_moves = re.fullmatch(r"([0-9]{1,9}\b|[,\s])+", text)
    return list(map(int, re.findall("[0-9]+", text))) if is_moves else text


def with_decimal_commas(lines: list[Line]) -> list[Line]:
    """The lines with 1,5 as one number, where nothing else can be meant."""
    tokens = [token for line in lines for token in line]
    pairs = [
        [a, comma, b]
        for a, comma, b in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if comma.kind == "," and a.end + 1 == b.start and a.kind == b.kind == NUMBER
        if not (a.is_quoted or b.is_quoted)
    ]
    if pairs and are_decimals(pairs, [token.kind for token in tokens], len(lines)):
        words = {pair[0].start: as_word(pair) for pair in pairs}
        used = {token.start for pair in pairs for token in pair[1:]}
        lines = [[words.get(t.start, t) for t in line if t.start not in used] for line in lines]
        tokens = [token for line in lines for token in line]
    names = {a.start for a, b in pairwise(tokens) if b.kind in (":", "->")}
    scores = [token for token in tokens if token.start not in names]
    decimals = [t for t in scores if t.kind == WORD and re.fullmatch(DECIMAL_COMMA, t.text)]
    for pattern, cause in DOUBTS.items():
        if decimals and (token := next((t for t in scores if re.match(pattern, t.text)), None)):
            raise unclear(token, cause)
    for token in decimals:
        token.number = read_number(token.text.replace(",", "."))
        token.kind = WORD if token.number is None else NUMBER
    return lines


def are_decimals(pairs: list[Line], kinds: list[str], rows: int) -> bool:
    """Are these pairs of digits around a comma one number each, rather than two?"""
    for a, _, b in pairs:
        if re.fullmatch(r"0\d\d", b.text) and a.number:
            raise unclear(as_word([a, b]), "may have a comma for thousands, or for decimals")
    is_chain = any(one[-1] is other[0] for one, other in pairwise(pairs))
    if is_chain or not all(re.fullmatch(DECIMAL_COMMA, text_of(pair)) for pair in pairs):
        return False  # 3,5,2 or 3,-5
    brackets, unpaired = sum(map(kinds.count, "([{")), kinds.count(NUMBER) - 2 * len(pairs)
    all_paired = len(pairs) > 1 and not unpaired
    if kinds.count(",") > len(pairs):
        is_unclear = all_paired and brackets < 2 and rows == 1  # 1,5, 2,5
    elif {";", "|", "\t"} & set(kinds):
        if not (brackets and all_paired):
            return True  # 1,5; 2,5
        is_unclear = True  # [3,5;2,9]
    elif unpaired and rows == unpaired + len(pairs) and set(kinds) <= {NUMBER, ","}:
        return True  # a column in which some line has no comma
    else:
        is_unclear = (NUMBER, NUMBER) in pairwise(kinds)  # 1,5 2,5
    if is_unclear:
        raise unclear(as_word(pairs[0]), "may be one score or two")
    return False


def unclear(token: Token, cause: str) -> InputError:
    return token.error(
        f"{brief(token.text)} {cause}. Write decimals with a point (1.5), thousands with no mark "
        "(1000), and a comma and a space between scores (1, 5)."
    )
