"""Clearing away what surrounds pasted scores: comments, titles, declarations, empty cells.

Whatever is dropped becomes spaces, so that an error can still give its line and column.
"""

import re

from .columns import score_column
from .limits import InputError, brief
from .number_text import DASHES, read_number

QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
NAME = re.compile(rf"(?<![\w\\])((?:{QUOTED})(?=\s{{0,20}}:))")
LOOKALIKES = DASHES | str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00a0\u202f\u2009`$\x1a", " ")
    | dict(zip("“”„‘’，、；（）［］：", '"""\'\',,;()[]:', strict=True))
)
COMMENT = re.compile(
    r"(?m)^ *```.*|(?:#(?![A-Z]+[/!?])|//|(?<!\S)%(?= *[^\W\d])).*|/\*(?s:.*?)(?:\*/|\Z)"
    r"|\A\s*sep=.$|^ *(?:>>>|\.\.\.(?= +\S)|(?:In|Out) ?\[\d+\]:)|^[-=+|:]{3}[-=+|: ]*$"
)
DECLARATION = re.compile(
    r"""\A\s*(?: [A-Za-z_](?:[\w\ \t<>.*&:,]|\[[\w\ ,;|\[]{0,40}\]+){0,200}+(?:=|(?<=<)-|:=)
               | [A-Za-z_][\w.]*\ *<-
               | (?:std::)?(?:vector|array)<[\w\ <>:,]{1,80}>\ *\w+\ *(?:\((?=\{)|(?=\{)) )""",
    re.VERBOSE,
)
NOISE = re.compile(
    r"\bnew [\w.]+(?:<[\w<> ]*>)?(?:\[\d*\])*(?=\s*\{)|\bnew (?=[\w.]+[(<])"
    r"|,\s{0,80}dtype ?= ?[\w.'\"]+|\[\](?:\[\])*(?:int|float)\d*"
    r"|\\left|\\right|\\(?=[{}])"
)
CAST = re.compile(
    r"(-?)\b(?:(?:np|numpy)\.)?(?:float|int)\d*\(\s*['\"]?([-+]?)([\w.+-]{1,40})['\"]?\s*\)"
)
LABEL = re.compile(
    r"""(?ix)\A\s*(?: ([^\W\d][^\n:\[\](){}"',;]{0,80}):(?=[^:]*\Z)
                   | "?((?:leaf\ )?(?:scores?|leaves|values?|utilities))"?[\ \t]*[,;\t\ ] )"""
)
NOT_A_TITLE = re.compile(
    r"(?i)nan|n/?a|none|null|nil|true|false|#.*|inf.{0,3}|[olis]{1,2}\d*|.|[-+.]?\d[\d.]*\w?"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|minus|and"
    r"|about|around|approx\w*\.?|ca\.?|roughly|maybe"
)


def at(text: str, position: int) -> str:
    """A place in the text, for a message."""
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return f"Line {line}, column {column}" if "\n" in text.rstrip() else f"Column {column}"


def blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def tidy(text: str) -> tuple[str, str]:
    """The text with only the tree left in it, and the title."""
    text = re.sub(r"\r\n?|[\u2028\u2029\x0b\x0c\x85]", "\n", text)
    text = score_column(text)
    # Names are the user's own text: set them aside, so that nothing below can touch them.
    parts = NAME.split(text) if ":" in text and "\0" not in text else [text]
    names, text = parts[1::2], "\0".join(parts[0::2])
    if "\0" in parts[0]:
        raise InputError("This is not plain text. Save it as 'CSV UTF-8' or UTF-8 text.")
    typed = COMMENT.sub(blank, text)
    text, title = without_title(typed.translate(LOOKALIKES), typed)
    text = without_code(text)
    if not title and (label := LABEL.match(text)) and "\0" not in label[0]:
        title, text = typed[: label.end()].strip(' \n\t:,;"'), blank(label) + text[label.end() :]
    elif label := LABEL.match(text):
        text = blank(label) + text[label.end() :] if "\0" not in label[0] else text
    if re.fullmatch(r"""\s*("[^"\n]*[ ,;][^"\n]*"|'[^'\n]*[ ,;][^'\n]*')\s*""", text):
        text = re.sub("[\"']", " ", text)  # the whole list is in quotes
    text = with_decimal_points(text)
    if not re.search(r"[\[{]|\((?![\d.]++\))", text):
        if (debit := re.search(r"(?<!\w)\(([\d.]+)\)", text)) and debit[0] != text.strip():
            raise InputError(
                f"{at(text, debit.start())}: {debit[0]} may be a negative score or a node with one "
                f"child. Write -{debit[1]} or [{debit[1]}]."
            )
        text = without_padding(text)
    if sign := re.search(r"(?<![\w.])[-+] +(?=[\d∞])", text):
        raise InputError(f"{at(text, sign.start())}: a sign stands alone. Write -3, with no space.")
    pieces = text.split("\0")
    return "".join(
        a + b for a, b in zip(pieces, [*names, *[""] * len(pieces)], strict=False)
    ), title


def is_title(line: str) -> bool:
    """Is the line words, rather than scores with a typing mistake?"""
    if len(line) > 1000 or re.search(r"[=\0\[{]|\(\s*[-+.\d]+[ ,]|\($|<-", line.strip()):
        return False
    tokens = re.findall(r"""[^\s,;|:"'()]+""", line)
    numbers = sum(read_number(token) is not None for token in tokens)
    words = [
        token
        for token in tokens
        if read_number(token) is None and re.search(r"[^\W\d]", token)
        if not NOT_A_TITLE.fullmatch(token)
    ]
    if not words:  # a row of column heads, a b c d
        return len(tokens) > 1 and all(re.fullmatch(r"[A-Za-z]\d?", token) for token in tokens)
    if re.search(r":[-+\d\s.,;]*\d[\s,;]*$", line) and not re.search(r"\d:\d\d", line):
        return False  # Scores: 3 5
    if len(cells := re.findall(r"[^,;\t]+", line.strip())) > 1 and all(
        " " not in cell.strip() for cell in cells
    ):
        return not numbers  # abc, 5
    return numbers < len(tokens) - numbers + bool(tokens[0] == words[0])


def without_title(text: str, typed: str) -> tuple[str, str]:
    titles, end = [], 0
    for line in re.finditer(r"(?m)^.*[^\s,;|\"].*$", text[:5000]):
        if not is_title(line[0]) or not re.search(r"(?i)[\d∞]|inf", text[line.end() :]):
            break
        title = typed[line.start() : line.end()].strip(' \t,;:|"\ufeff')
        titles.append(title)
        end = line.end()
    return re.sub(r"[^\n]", " ", text[:end]) + text[end:], " · ".join(titles)


def without_code(text: str) -> str:
    if declared := DECLARATION.match(text):
        rest = text[declared.end() :]
        text = blank(declared) + (rest.replace(")", " ", 1) if declared[0].endswith("(") else rest)
    if re.search(r"[A-Za-z\\]", text):
        text = re.sub(r"(?<=\w)<[\w<> ]{0,60}>(?=[({])", "", NOISE.sub(blank, text))  # List<T>(
        text = CAST.sub(lambda m: ("-" if (m[1] + m[2]).count("-") == 1 else "") + m[3], text)
        text = re.sub(r"(?<=\d)(,?) and (?=[-+\d])", ",    ", text)
    text = text.rstrip(" \n")
    return (
        text[:-1]
        if re.fullmatch(r"[)\]}]\s?[;.]|\w;|\d\.", text[-3:].lstrip("0123456789, "))
        else text
    )


def with_decimal_points(text: str) -> str:
    """Turn decimal commas into points, where nothing else can be meant."""
    if not re.search(r"\d,\d", text):
        return text
    if padded := re.search(r"(?:[1-9]|\d0),0\d\d(?![\d.])", text):
        raise unclear(text, padded, "may mark thousands, decimals or the next score")
    if quoted := re.search(r'"[-+]?[1-9]\d{0,2},\d{3}"', text):
        raise unclear(text, quoted, "may mark thousands or decimals")
    text = re.sub(r'("[-+]?\d+),(\d+")', r"\1.\2", text)
    pair = re.search(r"\d,\d", text)
    if not pair or re.search(r"\d,\d++,[-+\d.]|\d,[-+]", text):
        return text
    if re.search(r",(?!\d)|(?<!\d),", text.rstrip(", \n")):  # commas separate scores here
        if re.fullmatch(r"[\s\[]*+(?:[-+]?\d++,\d++, ++)++[-+]?\d+,\d+[\s\]]*", text):
            raise unclear(text, pair, "may be a decimal comma or separate two scores")
        return text
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    column = all(" " not in line for line in lines) and not all("," in line for line in lines)
    if re.search(r"[;|]|\S\t+\S", text) or (column and not re.search(r"[(\[{]", text)):
        if grouped := re.search(r"(?<![\d,])[1-9]\d{0,2},\d{3}(?!\d)", text):
            raise unclear(text, grouped, "may mark thousands or decimals")
        matrix = re.fullmatch(r"\s*\[(?:\s*[-+]?\d+,\d+\s*[;\]])+\s*", text)
        if matrix or re.search(r"\d\.\d", text):
            raise unclear(text, pair, "may be a decimal comma or separate two scores")
        return text.replace(",", ".")
    if re.search(r"\d\s++[-+]?\d", text) and not re.search(r"\d\.\d", text):
        raise unclear(text, pair, "may be a decimal comma or separate two scores")
    return text


def unclear(text: str, match: re.Match[str], cause: str) -> InputError:
    start = match.start()
    while start and text[start - 1].isdigit():
        start -= 1
    number = re.match(r'"?[-+]?\d+,\d+', text[start : start + 40])
    return InputError(
        f"{at(text, start)}: the comma in {brief(number[0] if number else match[0])} {cause}. "
        "Write decimals with a point (1.5 2.5), thousands with no comma (1000), "
        "and a space after a comma between scores (1, 5, 2, 5)."
    )


def without_padding(text: str) -> str:
    """Drop a spreadsheet's empty rows and columns. An empty cell among scores stays an error."""
    several = "\n" in text
    text = re.sub(r'(?m)^(?:[ \t,;|]|"")++$', blank, text) if several else text
    if re.search(r"(?m)^ *\|", text):  # a Markdown table
        text = re.sub(r"(?m)^ *\||\| *$", blank, text)
    if gap := re.search(r"(?<=\S) *+\t *+\t(?=[\t ]*+\S)", text):
        raise InputError(f"{at(text, gap.end() - 1)}: a cell is empty. Fill it in, or drop a tab.")
    rows = re.findall(r"(?m)^.*\S.*$", text[:20_000])
    if len(rows) > 1 and all(re.match(r" *[,;]", row) for row in rows):
        text = re.sub(r"(?m)^[ ,;]++", blank, text)
    is_grid = len({len(re.findall("[,;]", row)) for row in rows[:-1]}) == 1
    if is_grid and all(row.rstrip().endswith((",", ";")) for row in rows[:-1]):
        text = re.sub(r"(?m)(?<![ ,;])[ ,;]++$", blank, text)
    cells = [re.findall(r'[^\s,;|"]+', row) for row in rows[:-1] or rows]
    if len(rows) > 2 and all(len(row) == 2 for row in cells):
        firsts = [row[0] for row in cells]
        if any(firsts == [str(n + start) for n in range(len(firsts))] for start in (0, 1)):
            raise InputError(
                f"The first column counts {', '.join(firsts[:3])}…: row numbers, or scores? "
                "Keep only the column of scores, or put all the scores on one line."
            )
    return text
