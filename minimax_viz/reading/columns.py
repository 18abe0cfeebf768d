"""Picking the scores out of a spreadsheet that has other columns too."""

import csv
import re

from ..errors import InputError

HEAD = r"(?:leaf )?(?:scores?|values?|utility|utilities|payoffs?)"


def score_column(text: str) -> str:
    """Only the column headed Score or the like, if there is one. Lines keep their numbers."""
    header = re.search(rf'(?im)^(?:[^\d\n]*[,;\t])? *"?{HEAD}"? *(?:[,;\t][^\d\n]*)?$', text[:2000])
    delimiter = header and next((mark for mark in "\t;," if mark in header[0]), None)
    if not header or not delimiter or re.search(r"[\[{]", header[0]):
        return text
    try:
        heads, *rows = csv.reader(text[header.start() :].split("\n"), delimiter=delimiter)
    except csv.Error:
        return text
    columns = [n for n, head in enumerate(heads) if re.fullmatch(HEAD, head.strip(), re.IGNORECASE)]
    if len(columns) != 1 or sum(bool(head.strip()) for head in heads) < 2:
        return text
    if other := next((head for head in heads if re.match(r"(?i) *(prob|parent)", head)), None):
        raise InputError(f"The column {other!r} cannot be read. Nest the scores: [[3, 5], [2]].")
    above, (column,) = text[: header.start()], columns
    cells = [heads[column]]
    for line, row in enumerate(rows, above.count("\n") + 2):
        cell = row[column].strip() if column < len(row) else ""
        if "".join(row).strip() and (not cell or len(row) > len(heads)):
            cause = "has more cells than the heading" if cell else "has an empty score"
            raise InputError(f"Line {line} {cause}. Give each row one score, with a decimal point.")
        cells.append(f'"{cell}"' if cell else "")
    return above + "\n".join(cells)
