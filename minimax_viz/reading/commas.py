"""Telling decimal commas from the commas between scores."""

import re

from ..errors import InputError, brief
from .places import at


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
