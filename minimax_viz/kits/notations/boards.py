"""Reading a tic-tac-toe board as people type it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from ...core.errors import Advice, InputError, TooLarge, brief

MAX_BOARD_TEXT = 10_000
EXAMPLE = "Write three rows of X, O and '.', such as XO./.X./..O"
MARKS = (
    dict.fromkeys("x×✕✖✗✘❌х", "X")
    | dict.fromkeys("o○◯⭕оο", "O")
    | dict.fromkeys([*"._-+~#*?·•□⬜–—−be", "", "none", "null", "nil", "empty", "blank"], ".")
)
QUOTED = re.compile(r"""["'“‘]([^"'”’]*)["'”’]""")
RULE = re.compile(r"[-+=_|:─━═┼┬┴├┤┌┐└┘╋╬—– ]*")
BOX = re.compile(r"\[([^\[\],]?|\s*[^\[\],\s]?\s*)\]")
BAR = re.compile(r"[|│┃║]")


def read_board(board: Any) -> str:
    """Nine characters of X, O and '.', from text or from flat or nested lists."""
    cells = cells_of_board(board)
    if len(cells) != 9:
        strange = [c for c in cells if c.lower() not in MARKS and not c.lstrip("-").isdigit()]
        cause = f", among them {brief(strange[0])}" if strange else ""
        raise InputError(f"Got {len(cells)} cells{cause}, but a board has 9. {EXAMPLE}")
    cells = without_digits(cells)
    for number, cell in enumerate(cells, 1):
        if cell.lower() not in MARKS:
            raise InputError(f"Cell {number} is {brief(cell)}, which is not a mark. {EXAMPLE}")
    return "".join(MARKS[cell.lower()] for cell in cells)


def cells_of_board(board: Any) -> list[str]:
    if hasattr(board, "tolist"):
        board = board.tolist()
    if isinstance(board, str):
        return cells_of_text(board)
    if not isinstance(board, Sequence):
        raise InputError(f"A board is text or a list, not {brief(board)}. {EXAMPLE}")
    if len(board) > 9:
        raise InputError(f"Got {len(board)} cells, but a board has 9. {EXAMPLE}")
    if len(board) != 3:
        return [cell_text(cell) for cell in board]
    return join_rows([cells_of_item(row) for row in board])


def cells_of_item(row: Any) -> list[str]:
    if hasattr(row, "tolist"):
        row = row.tolist()
    if isinstance(row, str):
        return cells_of_row(row[:MAX_BOARD_TEXT])
    return [cell_text(cell) for cell in (row[:10] if isinstance(row, Sequence) else [row])]


def cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return cell.strip() if isinstance(cell, str) else brief(cell).removeprefix("np.").strip()


def join_rows(rows: list[list[str]]) -> list[str]:
    """The cells of three rows. Rows of 4, 2 and 3 make nine cells too, but not a board."""
    cells = [cell for row in rows for cell in row]
    for number, row in enumerate(rows, 1):
        if len(row) != 3:
            raise InputError(
                f"Got {len(cells)} cells: row {number} has {len(row)}, not 3. {EXAMPLE}"
            )
    return cells


def cells_of_text(text: str) -> list[str]:
    if len(text) > MAX_BOARD_TEXT:
        raise TooLarge(f"This text is far too long for a board. {EXAMPLE}")
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("\ufe0f", "")
    if turn := re.search(r"(?i)\b([XO])(?:'s)? (?:to (?:move|play)|turn|moves|plays)\b", text):
        raise InputError(
            f"Take {turn[0]!r} out of the board.", Advice("Pass {}.", "to_move", turn[1].upper())
        )
    text = re.sub(r"(?m)(#\s|//\s).*$|^```\w*$", "", text)
    text = re.sub(r"^\s*+[^=\n]*[\w\]]\s*=\s*(?=[^=\s])", "", text)  # board = ...
    text = re.sub(r"(?s)^\s*[\w.]{4,}\((.*)\)\s*;?\s*$", r"\1", text)  # np.array(...)
    if re.search(r"""\d['"]?\s*:""", text):
        raise InputError(f"A board is its cells in order, not a dict of them. {EXAMPLE}")
    if QUOTED.search(text):
        return cells_of_literals(text)
    if len(boxes := BOX.findall(text)) > 3:
        if stray := re.search(r"\w+", BOX.sub("", text)):
            raise InputError(f"{brief(stray[0])} is outside the cells. {EXAMPLE}")
        return [box.strip() for box in boxes]  # [X][O][ ]
    rows = re.split(r"\r\n?|\n|/|[\])}]\s*[,;]?\s*[\[({]", text)
    rows = [re.sub(r"[\[\](){}]+;?", "", row) for row in rows]
    rows = without_rules(rows)
    if len(rows) == 1 and len(parts := re.split(r"[;|,]", rows[0].strip(";"))) == 3:
        rows = parts  # XO.|.X.|..O
    if len(rows) == 3:
        return join_rows([cells_of_row(row) for row in rows])
    return [cell for row in rows for cell in cells_of_row(row, 9 if len(rows) == 1 else 3)]


def cells_of_literals(text: str) -> list[str]:
    """The cells in source code, where quotes hold a cell, a row or the whole board."""
    items = re.findall(QUOTED.pattern + r"|(-?\w+)", text.replace("new char", ""))
    cells = [quoted or bare for quoted, bare in items]
    if len(cells) == 1:
        return cells_of_text(cells[0].replace("\\n", "\n"))
    if len(cells) == 3:
        return cells_of_board(cells)
    rows = [row for row in re.findall(r"[\[({]([^\[\](){}]+)[\])}]", text) if "," in row]
    if len(rows) == 3:
        join_rows([row.strip(", \n").split(",") for row in rows])  # to refuse uneven rows
    return [cell.strip() for cell in cells]


def without_rules(rows: list[str]) -> list[str]:
    """The rows without blank lines and ruled lines. A row of three empty cells stays."""
    if len(rows) == 3 and all(rows):
        return rows
    rows = [row for row in rows if row.strip() or len(row) in (3, 9) or "\t" in row] or [""]
    if len(rows) <= 3:
        return rows
    if len(rows) == 5 and all(map(RULE.fullmatch, rows[1::2])):  # ruled between the rows
        return rows[::2]
    if len(rows) == 7 and all(map(RULE.fullmatch, rows[::2])):  # and above and below them
        return rows[1::2]
    drawn = re.compile(r"[-=_─━═—]{2}|\+")
    return [row for row in rows if row.strip() and not (RULE.fullmatch(row) and drawn.search(row))]


def cells_of_row(row: str, width: int = 3) -> list[str]:
    if re.fullmatch(r"(\s*\|[^|]+\|){3}\s*", row):
        return [cell.strip() for cell in row.split("|")[1::2]]  # each cell has its own two bars
    if BAR.search(row):
        cells = BAR.split(row)
        framed = len(cells) == width + 2 and not (cells[0] + cells[-1]).strip()
        return [cell.strip(" _") for cell in (cells[1:-1] if framed else cells)]
    if re.search(r"[,;\t]", row):
        cells = [cell.strip() for cell in re.split(r"[,;\t]", row)]
        return cells[:-1] if len(cells) == width + 1 and not cells[-1] else cells
    if len(words := row.split()) == width:
        return words
    if len(row) == width:
        return [cell.strip() for cell in row]
    if width == 9 and len(words) == 3:
        return join_rows([list(word) for word in words])
    return list("".join(words))


def without_digits(cells: list[str]) -> list[str]:
    """The cells with marks for digits, which may number empty cells, be a code, or mean an O."""
    digits = {n: cell for n, cell in enumerate(cells) if re.fullmatch(r"-?\d", cell)}
    marks = [MARKS.get(cell.lower()) for cell in cells]
    used = set(digits.values())
    if not {"X", "O"} & set(marks):
        for code in ({"1": "X", "-1": "O", "0": "."}, {"1": "X", "2": "O", "0": "."}):
            if used <= code.keys() and ("." not in marks or "0" not in used):
                return [code.get(cell, cell) for cell in cells]
    if used == {"0"}:
        if "O" in marks and "." in marks:
            raise InputError(f"Cell {min(digits) + 1} is 0: an O, or an empty cell? {EXAMPLE}")
        is_o = "O" not in marks and ("." in marks or abs(marks.count("X") - len(digits)) < 2)
        return [("O" if is_o else ".") if cell == "0" else cell for cell in cells]
    first = 0 if all(int(cell) == n for n, cell in digits.items()) else 1
    return ["." if cell == str(n) else cell for n, cell in enumerate(cells, first)]
