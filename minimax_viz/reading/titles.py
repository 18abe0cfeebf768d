"""Telling a title from a row of scores with a mistake in it."""

import re

from .number_text import read_number
from .places import blank

LABEL = re.compile(
    r"""(?ix)\A\s*(?: [^\W\d](?:[^\n:\[\](){}"',;\0]|\([^\d()\n]*\)){0,80}:(?=[^:]*\Z)
                   | "?(?:the\ )?(?:leaf\ )?(?:scores?|leaves|values?|utilities)(?:\ are)?"?[,;\t\ ]
                   | (?:q\d{1,2}[.)]|\(?[a-h]\))\ )"""
)
NOT_A_TITLE = re.compile(
    r"(?i)nan|n/?a|none|null|nil|true|false|#.*|inf.{0,3}|[olis]{1,2}\d*|.|[-+.]?\d[\d.]*\w?"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|minus|and"
    r"|about|around|approx\w*\.?|ca\.?|roughly|maybe"
)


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


def without_label(text: str, typed: str) -> tuple[str, str]:
    """Take off words that stand before the scores on their line, as in 'Leaves: 3 5'."""
    if label := LABEL.match(text):
        return blank(label) + text[label.end() :], typed[: label.end()].strip(' \n\t:,;"')
    return text, ""
