"""Reading one number, in the spellings of people and of programming languages."""

import math
import re

DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | {"＋": "+", "．": "."})
DECIMAL = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?(?=[fdl]?$)")
INFINITY = re.compile(r"(\w+\.)?(inf|infinity|∞|\\infty|positive_infinity|max_?value)|int_max")
MINUS_INFINITY = re.compile(r"\w+\.negative_infinity|(integer|int|long)\.min_?value|int_min")


def read_number(text: str) -> float | None:
    """The number that the text spells, or None."""
    if len(text) > 300:
        return None
    if text.isdecimal():
        return int(text)
    text = text.translate(DASHES).lower()
    sign = -1 if text.startswith("-") else 1
    text = text[1:] if text.startswith(("+", "-")) else text
    if match := DECIMAL.match(text):
        number = int(match[0]) if match[0].isdecimal() else float(match[0])
        return None if math.isinf(number) else sign * number
    if match := re.fullmatch(r"(\d+)/(\d*[1-9]\d*)", text):
        return sign * int(match[1]) / int(match[2])
    if match := re.fullmatch(r"(\d+\.?\d*) ?%", text):
        return sign * float(match[1]) / 100
    if INFINITY.fullmatch(text):
        return sign * math.inf
    return -sign * math.inf if MINUS_INFINITY.fullmatch(text) else None
