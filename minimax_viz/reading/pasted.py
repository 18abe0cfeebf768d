"""Clearing away what surrounds pasted scores: comments, titles and declarations."""

import re

from ..errors import InputError
from .columns import score_column
from .commas import with_decimal_points
from .number_text import DASHES
from .places import at, blank
from .rows import read_rows
from .titles import without_label, without_title

QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
NAME = re.compile(rf"(?<![\w\\])((?:{QUOTED})(?=\s{{0,20}}:))")
LOOKALIKES = DASHES | str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00a0\u202f\u2009`$\x1a", " ")
    | dict(zip("“”„‘’，、；（）［］：", '"""\'\',,;()[]:', strict=True))
)
COMMENT = re.compile(
    r"(?m)^ *```.*|(?:#(?![A-Z]+[/!?])|(?<!\d)//|//(?! *\d)"
    r"|(?<!\S)%(?= *[^\W\d])).*|/\*(?s:.*?)(?:\*/|\Z)"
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
# Beside a declared list: an import, or a statement such as `int n = 8;` that names no player.
STATEMENT = re.compile(
    r"(?im)^ *+(?:(?:import|from|using) .*"
    r"|(?!.*(?:false|min))[a-z_][\w \t]{0,40}+= *+(?!new |[\[{(]|\w+[\[(!]\W*\d|$)"
    r"(?:[^,\n]*+|[\w.(]*len\(\w+\).*)$)"
)


def tidy(text: str) -> tuple[str, str]:
    """The text with only the tree left in it, and the title."""
    if "\0" in text:
        raise InputError("This is not plain text. Save it as 'CSV UTF-8' or UTF-8 text.")
    text = score_column(re.sub(r"\r\n?|[\u2028\u2029\x0b\x0c\x85]", "\n", text))
    # Names are the user's own text: set them aside, so that nothing below can touch them.
    parts = NAME.split(text) if ":" in text else [text]
    names, typed = parts[1::2], COMMENT.sub(blank, "\0".join(parts[0::2]))
    text = typed.translate(LOOKALIKES)
    if re.search(r"= *+[\[{]", text):
        text = STATEMENT.sub(blank, text)
    text, title = without_title(text, typed)
    text, label = without_label(without_code(text), typed)
    if re.fullmatch(r"""\s*("[^"\n]*[ ,;][^"\n]*"|'[^'\n]*[ ,;][^'\n]*')\s*""", text):
        text = re.sub("[\"']", " ", text)  # the whole list is in quotes
    text = with_decimal_points(text)
    if not re.search(r"[\[{]|\((?![\d.]++\))", text):
        text = read_rows(text)
    if sign := re.search(r"(?<![\w.])[-+] +(?=[\d∞])", text):
        raise InputError(
            f"{at(text, sign.start())}: a sign stands alone. If it is a bullet, take it out; "
            "if it is a minus, write -3 with no space."
        )
    pieces = text.split("\0")
    text = "".join(a + b for a, b in zip(pieces, [*names, *[""] * len(pieces)], strict=False))
    return text, title or label


def without_code(text: str) -> str:
    if declared := DECLARATION.match(text):
        rest = text[declared.end() :]
        if declared[0].endswith("("):  # vector<int> v({3, 5});
            rest = rest.replace(")", " ", 1)
        if "array<" in declared[0]:  # std::array doubles its braces
            rest = re.sub(r"\A(\s*)\{(\s*\{[^{}]*\}\s*)\}", r"\1 \2 ", rest)
        text = blank(declared) + rest
    if re.fullmatch(r"(?:\s*+\[\d+\] ++[-\d][-\d. ]*+)++\s*+", text) and "[1] " in text:
        text = re.sub(r"\[\d+\]", blank, text)  # as R prints a vector
    if re.search(r"[A-Za-z\\]", text):
        text = re.sub(r"(?<=\w)<[\w<> ]{0,60}>(?=[({])", "", NOISE.sub(blank, text))  # List<T>(
        text = CAST.sub(lambda m: ("-" if (m[1] + m[2]).count("-") == 1 else "") + m[3], text)
        text = re.sub(r"(?<=\d)(,?) and (?=[-+\d])", ",    ", text)
    text = text.rstrip(" \n")
    return text[:-1] if re.search(r"[)\]}]\s?[;.]\Z", text[-3:]) else text
