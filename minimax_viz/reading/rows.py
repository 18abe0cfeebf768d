"""Scores with no brackets: rows from a spreadsheet, a list in a document, a program's input."""

import re

from ..errors import InputError
from .places import at, blank

SAMPLE = 20_000  # characters, enough to see how rows are laid out


def read_rows(text: str) -> str:
    """The text with only scores left, or an error if some number may not be a score."""
    text = without_padding(without_markers(text))
    if (debit := re.search(r"(?<!\w)\(([\d.]+)\)", text)) and debit[0] != text.strip():
        raise InputError(
            f"{at(text, debit.start())}: {debit[0]} may be a negative score or a node with one "
            f"child. Write -{debit[1]} or [{debit[1]}]."
        )
    if re.match(r"\s*+\d++\. ++[-+\d][^.]*+\Z", text):
        raise InputError(
            "The first number has a point: a label, or a score? Take out one or the other."
        )
    if re.fullmatch(r"\s*+(?:[^\s;|]++(?: ++[^\s;|]++){3,}+ *+(?:[;|] *+|\Z)){2,}+", text[:SAMPLE]):
        raise InputError(
            "Is each group a node, or are these one flat list? Bracket them: [3 5] [2 9]."
        )
    rows = [re.findall(r'[^\s,;|"]+', row) for row in text[:SAMPLE].split("\n") if row.strip()]
    check_thousands(text, rows)
    if len(rows) > 1:
        check_counting(rows, is_whole=len(text) <= SAMPLE)
    return re.sub(r"(?m)^([^:\n]++:)([^:\n]++)$", bracketed, text) if ":" in text else text


def bracketed(row: re.Match[str]) -> str:
    """B: 3 12 8 is a node with three leaves."""
    return f"{row[1]}[{row[2]}]" if re.search(r"[ ,;\t]", row[2].strip(" ,;\t")) else row[0]


def without_markers(text: str) -> str:
    """Drop the bullets or the 1. 2. 3. of a list."""
    numbers = re.findall(r"(?m)^ *+(\d+)[.)][ \t]+\S", text[:SAMPLE])
    if len(numbers) > 1 and counts(numbers):
        return re.sub(r"(?m)^ *+\d+[.)](?=[ \t])", blank, text)
    return re.sub(r"(?m)^ *+[•·*▪◦](?=[ \t])", blank, text) if re.search("[•·*▪◦]", text) else text


def counts(cells: list[str]) -> bool:
    return any(cells == [str(n + first) for n in range(len(cells))] for first in (0, 1))


def check_thousands(text: str, rows: list[list[str]]) -> None:
    is_column = len(rows) > 2 and {len(row) for row in rows} == {1, 2}
    group = r"\d{3}" if is_column or ";" in text else r"0\d\d"
    if spaced := re.search(rf"(?<![\d.])\d{{1,3}} {group}(?!\d)", text):
        raise InputError(
            f"{at(text, spaced.start())}: {spaced[0]!r} may be one score or two. "
            "Write thousands with no space (1000), and commas between scores."
        )


def check_counting(rows: list[list[str]], is_whole: bool) -> None:
    first, rest = rows[0], [cell for row in rows[1:] for cell in row]
    column = [row[0] for row in rows[:-1] if len(row) == 2]
    if len(rows) > 2 and len(column) == len(rows) - 1 and counts(column):
        doubt = f"The first column counts {', '.join(column[:3])}…: row numbers, or scores?"
    elif (
        len(rows) == 2
        and len(first) == len(rest) > 2
        and counts(first)
        and not counts(first + rest)
    ):
        doubt = f"The first row counts {', '.join(first[:3])}…: column numbers, or scores?"
    elif is_whole and first == [str(len(rest))] and len(rows[1]) > 1:
        doubt = f"The first line is {first[0]}, and {first[0]} scores follow: a count, or a score?"
    else:
        return
    raise InputError(f"{doubt} Take out what is not a score, or put all the scores on one line.")


def without_padding(text: str) -> str:
    """Drop a spreadsheet's empty rows and columns. An empty cell among scores stays an error."""
    several = "\n" in text
    text = re.sub(r'(?m)^(?:[ \t,;|]|"")++$', blank, text) if several else text
    if re.search(r"(?m)^ *\|", text):  # a Markdown table
        text = re.sub(r"(?m)^ *\||\| *$", blank, text)
    if gap := re.search(r"(?<=\S) *+\t *+\t(?=[\t ]*+\S)", text):
        raise InputError(f"{at(text, gap.end() - 1)}: a cell is empty. Fill it in, or drop a tab.")
    rows = re.findall(r"(?m)^.*\S.*$", text[:SAMPLE])
    if len(rows) > 1 and all(re.match(r" *[,;]", row) for row in rows):
        text = re.sub(r"(?m)^[ ,;]++", blank, text)
    is_grid = len({len(re.findall("[,;]", row)) for row in rows[:-1]}) == 1
    if is_grid and all(row.rstrip().endswith((",", ";")) for row in rows[:-1]):
        text = re.sub(r"(?m)(?<![ ,;])[ ,;]++$", blank, text)
    return text
