"""The second stage for notations that go by lines: rows, tables, links and outlines."""

import re
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from ...core.errors import InputError, brief, check_size
from ...core.games.building import is_power, nest
from .brackets import ATOMS, GAPS, Word, atom, grouped, parse
from .branches import Branch
from .tokens import (
    NUMBER,
    UNKNOWN,
    WORD,
    Line,
    as_word,
    is_empty,
    read_number,
    read_player,
    split_after,
    text_of,
    unclear,
    with_decimal_commas,
)
from .writing import SCORES

STRUCTURE = r"(?i)\W*(prob|parent|child|player|depth|level|branch|group|min\b|max\b|chance)"
TOTAL = r"(?i)\W*(total|sum|mean|average)"
REMARK = re.compile(r"(?i)(\w+ )?(wins?|won|los[est]s?|draw|tie|result|note|comment)s?\b")
MARKER = re.compile(r"(\d+)[.)][ \t]|[•·*▪◦][ \t]|\[(\d+)\] ")


def read_list(lines: list[Line]) -> object:
    """The value of rows of scores, of lines that each define a name, or of brackets."""
    last = lines[-1]
    if len(last) > 1 and last[-1].text in (";", ".") and last[-2].kind in ")]}":
        last.pop()
    rows = without_markers(lines)
    if all(token.kind in (*ATOMS, *GAPS) for line in rows for token in line):
        has_bullets = rows is not lines and lines[0][0].kind != "["  # R's [1] only wraps a list
        top = read_rows(with_decimal_commas(rows), has_bullets)
    else:
        rows = with_decimal_commas([[t for t in line if t.kind != "\t"] for line in rows])
        top = read_definitions(rows) or parse([token for line in rows for token in line])
    head = top[0] if isinstance(top, list) and top else None
    if isinstance(head, Word) and head.token is rows[0][0] and head not in UNKNOWN:
        raise head.token.not_a_number()  # only a list in brackets begins with a name
    return top


def cells_of(line: Line, marks: str = ",;|\t") -> list[Line]:
    """A line, cut at the marks. A Markdown table's outer bars start and end no cell."""
    if line[0].kind == "|":
        line = line[1:-1] if line[-1].kind == "|" else line[1:]
    cells: list[Line] = [[]]
    for token in line:
        if token.kind in marks:
            cells.append([])
        elif token.text:
            cells[-1].append(token)
    return cells


def heading_of(line: Line) -> tuple[list[str], str, int] | None:
    """The cells, their mark and the column of scores, if the line is a table's heading."""
    mark = next((mark for mark in "\t;|," if any(t.kind == mark for t in line)), "")
    heads = [text_of(cell).strip('" ') for cell in cells_of(line, mark)]
    columns = [n for n, head in enumerate(heads) if re.fullmatch(SCORES, head, re.IGNORECASE)]
    is_heading = any(heads[1:]) and len(heads) < 100 and all(t.kind != NUMBER for t in line)
    return (heads, mark, columns[0]) if is_heading and len(columns) == 1 else None


def read_table(rows: list[Line], heads: list[str], mark: str, column: int) -> object:
    """A table's scores as a flat list, unless its other columns say more than that."""
    table = [cells_of(row, mark) for row in rows]
    for row, cells in zip(rows, table, strict=True):
        cells += [[] for _ in heads[len(cells) :]]
        if any(cells[len(heads) :]) or not cells[column]:
            cause = "more cells than the heading" if cells[column] else "an empty score"
            raise row[0].error(f"this row has {cause}. Give each row one score, such as 1.5.")
    fix = "Delete it, or nest the scores: min[[3, 5], [2]]."
    groups: dict[int, str] = {}  # each size of group that a column makes, with its heading
    for n in sorted(set(range(len(heads))) - {column}):
        labels = [text_of(row[n]).strip('"') for row in table]
        if total := next((label for label in labels if re.match(TOTAL, label)), None):
            raise InputError(f"The row {brief(total)} is not a leaf. Delete it.")
        has_numbers = any(read_number(label.replace(",", ".")) is not None for label in labels)
        is_structure = any(re.match(STRUCTURE, text) for text in [heads[n], *labels])
        if is_structure or (has_numbers and not counts(labels)):
            raise InputError(f"The column {brief(heads[n])} would be left out. {fix}")
        if not (REMARK.match(heads[n]) or all(map(REMARK.match, labels))):
            groups |= dict.fromkeys(group_sizes(labels, is_first=n == 0), heads[n])
    scores = [row[column] for row in table]
    top: Any = read_list([[as_word(cell)] if len(cell) > 1 else cell for cell in scores])
    if not groups:
        return top
    width = min(groups)
    if [*sorted(groups), len(rows)] != [width**n for n in range(1, len(groups) + 2)]:
        raise InputError(f"The column {brief(groups[width])} groups rows into no even tree. {fix}")
    return nest(top, width)


def group_sizes(labels: list[str], is_first: bool) -> list[int]:
    """The length of each run of one label, if the column groups the rows, as moves do."""
    if is_first:  # a merged cell is saved with empty ones below it
        for n in range(1, len(labels)):
            labels[n] = labels[n] or labels[n - 1]
    runs, kinds = [len(list(run)) for _, run in groupby(labels)], len(set(labels))
    repeats = 1 < kinds < len(labels) and all(labels)
    return runs if repeats and (is_first or len(runs) == kinds or min(runs) > 1) else []


def counts(labels: list[str]) -> bool:
    """Do they count up, from 0 or from 1?"""
    return any(all(text == str(n) for n, text in enumerate(labels, first)) for first in (0, 1))


def without_markers(lines: list[Line]) -> list[Line]:
    """The lines without what starts each of them: a bullet, 1. 2. 3., or R's [1] [5] [9]."""
    rests, scores = [], 0
    for line in lines:
        marker = MARKER.match(text_of(line))
        if not marker or marker[2] not in (None, str(scores + 1)):
            return lines
        rests.append(split_after(line, marker.end())[1])
        scores += len(rests[-1])
        if is_empty(rests[-1]) or rests[-1][-1].text.endswith(".") or rests[-1][0].kind in "[{":
            return lines  # as NumPy prints: 3. 5.
        if marker[1] and (len(lines) == 1 or marker[1] != str(len(rests))):
            raise line[0].error(f"is {marker[0]!r} a label, or a score? Take out the labels.")
    return rests


def read_rows(lines: list[Line], has_bullets: bool) -> object:
    """Scores with no brackets: one flat list, unless marks or bullets group them."""
    grid = [cells_of(line) for line in lines]
    if len(grid) > 1 and len({len(row) for row in grid}) == 1:  # drop the empty columns
        kept = [n for n in range(len(grid[0])) if any(row[n] for row in grid)]
        grid = [[row[n] for n in kept] for row in grid]
    else:  # tabs at either end are an indent, and a line may end in a comma
        grid = [cells_of(without_end_tabs(line)) for line in lines]
        grid = [row if row[-1] else row[:-1] for row in grid]
    for line, row in zip(lines, grid, strict=True):
        if not all(row):
            raise line[0].error(f"cell {row.index([]) + 1} is empty. Fill it in, or take it out.")
    rows = [[token for cell in row for token in cell] for row in grid]
    check_spaces([cell for row in grid for cell in row], lines)
    if len(rows) > 1:
        check_counting([[token.text for token in row] for row in rows])
    scores = [atom(token) for row in rows for token in row]
    if word := next((w for w in scores if isinstance(w, Word) and w not in UNKNOWN), None):
        raise word.token.not_a_number()
    groups = grouped(scores, gaps_in(list(map(without_end_tabs, lines)), has_bullets), rows[0][0])
    if groups is scores:
        return scores if len(scores) > 1 else scores[0]
    if is_power(len(groups), len(groups[0])):  # 3 5 | 2 9 | 1 4 | 0 7 is still a binary tree
        return nest(groups, len(groups[0]))
    if is_power(len(scores), 2) or is_power(len(scores), 3):
        raise InputError(
            "Is each group a node, or are these one flat list? Bracket each node, as in "
            "[3 5 1] [2 9 4], or put the same mark between all the scores."
        )
    return groups


def gaps_in(lines: list[Line], has_bullets: bool) -> list[str]:
    """What stands between each score and the next. A line's end is as strong as any mark."""
    marks = {token.kind for line in lines for token in line if token.kind in GAPS}
    line_end = "|" if has_bullets else max(marks, key=GAPS.index, default=" ")
    gaps = []
    for line in lines:
        for token, after in zip(line, [*(t.kind for t in line[1:]), line_end], strict=True):
            if token.kind in ATOMS and token.text:
                gaps.append(after if after in GAPS else " ")
    return gaps[:-1]


def without_end_tabs(line: Line) -> Line:
    filled = [place for place, token in enumerate(line) if token.kind != "\t"]
    return line[filled[0] : filled[-1] + 1]


def check_spaces(cells: list[Line], lines: list[Line]) -> None:
    """Refuse a space that may mark thousands, as in 1 000; 2 000."""
    widths = {len(cell) for cell in cells}
    is_marked = any(token.kind in ";|" for line in lines for token in line[1:-1])
    group = r"\d{3}" if is_marked or (len(lines) > 2 and widths == {1, 2}) else r"0\d\d"
    for a, b in (pair for cell in cells for pair in pairwise(cell)):
        if len(b.text) == 3 and re.fullmatch(rf"\W?\d{{1,3}}[^\S\t]{group}", text_of([a, b])):
            raise unclear(as_word([a, b]), "may be one score or two")


def check_counting(rows: list[list[str]]) -> None:
    """Refuse a first row or column that may count the scores."""
    first, second = rows[:2]
    if len(rows) > 2 and len(first) == len(second) == 2 and counts([row[0] for row in rows]):
        doubt = "The first column counts the rows: row numbers, or scores?"
    elif len(rows) == 2 and len(first) == len(second) > 2 and counts(first):
        if counts(first + second):
            return
        doubt = "The first row counts the columns: column numbers, or scores?"
    elif len(first) == 1 < len(second) and read_number(first[0]) is not None:
        doubt = f"{first[0]} stands alone above the rows: a count, or a score?"
    else:
        return
    raise InputError(f"{doubt} Take out what is not a score, or put all the scores on one line.")


def read_definitions(lines: list[Line]) -> dict[object, object] | None:
    """Lines such as `a: [b, c]`, `B: 3 12 8` and `b=3`, as a dict. None for any other lines."""
    for line in lines:
        kinds = [token.kind for token in line]
        is_closed = sum(map(kinds.count, "([{")) == sum(map(kinds.count, ")]}"))
        if len(line) < 3 or kinds[0] not in ATOMS or kinds[1] not in ":=":
            return None
        if ":" in kinds[2:] or not is_closed:
            return None
    table: dict[object, object] = {}
    for name, _, *rest in lines:
        if name.text in table:
            raise name.error(f"two lines have the same name, {brief(name.text)}. Change one.")
        table[name.text] = parse(rest)
    lists = [item for item in table.values() if isinstance(item, list | tuple)]
    listed = {child for item in lists for child in item if isinstance(child, str)}
    is_settings = listed.isdisjoint(table) and any(line[1].kind == "=" for line in lines)
    return None if is_settings else table


def outline_node(line: Line) -> Branch | None:
    """The node of a line that has a name, a player, scores, or some of each. Or else None."""
    if [token.kind for token in line if token.kind in "()"] not in ([], ["(", ")"]):
        return None  # indented tuples or calls, whose shape is in their brackets
    tokens = [token for token in line if token.kind not in "\t:=,()"]
    if len(tokens) > 1 and tokens[0].text in ("-", "*", "•"):
        tokens.pop(0)
    end_of_name = next((token.start for token in line if token.kind in ":=("), 0)
    node, words = Branch([]), list[str]()
    for token in tokens:
        is_score = token.kind == NUMBER or (token.text in UNKNOWN and bool(words or node.items))
        if is_score and not (words and token.start < end_of_name):  # leaf 1: 3 has one score
            node.items.append(atom(token))
        elif node.items or not re.search(r"\w", token.text):
            return None
        elif not (node.player or token.is_quoted) and (player := read_player(token.text)):
            node.player = player
        else:
            words.append(token.text)
    node.name = " ".join(words)
    return None if node.name == "children" else node  # that is YAML


def indent_of(line: Line) -> int:
    return without_end_tabs(line)[0].column


def starts_outline(lines: list[Line]) -> bool:
    """Is the first line a node with children below it, rather than a title?"""
    if len(lines) < 2 or indent_of(lines[1]) <= indent_of(lines[0]):
        return False
    root, child = outline_node(lines[0]), outline_node(lines[1])
    if not root or not child or root.items or re.fullmatch(SCORES, root.name, re.IGNORECASE):
        return False
    if any(token.kind == WORD for line in lines[1:] for token in line):
        return True
    is_column = len(child.items) == 1 and len(set(map(indent_of, lines[1:]))) == 1
    if " " in root.name or not is_column:
        return False
    if len(lines) > 4 and not re.fullmatch(r"(?i)(.|root|top|node)?\d*", root.name):
        raise lines[0][0].error(
            f"is {brief(root.name)} a title, or a node with {len(lines) - 1} leaves? "
            "Take out the indents, or write the node as max[3, 5, 2, 9]."
        )
    return True


def read_outline(lines: list[Line]) -> object:
    """The root of an outline. Several lines at the top get a root above them."""
    lines, top = with_decimal_commas(lines), Branch([])
    indents = [*map(indent_of, lines), 0]
    levels = [(indents[0], top.items)]  # the indent and the siblings of each level above the line
    for line, (indent, next_indent) in zip(lines, pairwise(indents), strict=True):
        while len(levels) > 1 and levels[-1][0] > indent:
            levels.pop()
        node, (due, siblings) = outline_node(line), levels[-1]
        if not node or indent != due:
            raise line[0].error("in an outline, give a name or a score, in line with its siblings.")
        if next_indent > indent:
            if node.items:
                raise line[0].error("this line has a score, and children too. Take out the score.")
            check_size(0, len(levels))
            siblings.append(node)
            levels.append((next_indent, node.items))
        elif not node.items:  # a leaf that is only a word: the next stage says what is wrong
            siblings.append(atom(line[-1]))
        elif len(node.items) == 1:
            siblings.append(replace(node, items=[], value=node.items[0]))
        else:
            siblings += [node] if node.name or node.player else node.items
    return top.items[0] if len(top.items) == 1 else top
