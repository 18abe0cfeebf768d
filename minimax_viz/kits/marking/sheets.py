"""The table of marks. Rows are added to it or updated, and all else in it is kept."""

import csv
import io
import os
from contextlib import suppress
from itertools import count

from ...core.errors import InputError
from ..export.files import as_text, csv_bytes, target, write_all


class MarkSheet:
    def __init__(self, name: str) -> None:
        self.file = target(name)
        if self.file.suffix.lower() != ".csv":
            raise InputError(f"The marks go to a .csv file, not to {name}.")
        spares = (self.file.with_stem(f"{self.file.stem} ({n})") for n in count(2))
        self.spare = next(file for file in spares if not file.exists())
        self.place, self.delimiter = self.file, ","
        self.known = b""  # what was last read or written
        self.table = [["file"]]
        self.rows: dict[int, dict[str, object]] = {}  # of this run, by their order in the class
        with suppress(PermissionError):
            self.read()

    def read(self) -> None:
        """Take in the file, if somebody else has written it."""
        data = self.file.read_bytes() if self.file.exists() else b""
        if data == self.known:
            return
        csv.field_size_limit(max(len(data), 2**17))
        for delimiter in ",;\t":
            with suppress(UnicodeError, csv.Error):
                text = io.StringIO(data.decode("utf-8-sig"), newline="")
                table = list(csv.reader(text, delimiter=delimiter, strict=True)) or [["file"]]
                if "file" in table[0]:
                    self.known, self.table, self.delimiter = data, table, delimiter
                    return
        raise InputError(
            f"{self.file} is not a table in UTF-8 with `file` in its first row, so it cannot be "
            "added to. Save it as CSV UTF-8 with that row first, or name another file."
        )

    def add(self, number: int, cells: dict[str, object]) -> None:
        """Save a row. While the file cannot be written, the whole table goes to a spare one."""
        self.rows[number] = cells
        try:
            self.read()
            write_all([(self.file, data := self.merged())])
            if self.place == self.spare:
                self.spare.unlink(missing_ok=True)
            self.place, self.known = self.file, data
        except (InputError, OSError):
            self.place = write_all([(self.spare, self.merged())])[0]

    def merged(self) -> bytes:
        """The table that was read, with this run's rows in their old places or else at its end."""
        width = max(map(len, self.table))
        head, *table = [row + [""] * (width - len(row)) for row in self.table]
        columns = {name: heading(name, head) for name in next(iter(self.rows.values()))}
        head += [column for column in columns.values() if column not in head]
        table = [row + [""] * (len(head) - width) for row in table]
        old = {which_file(row[head.index("file")]): row for row in table}
        for _, cells in sorted(self.rows.items()):
            if not (row := old.get(which_file(str(cells["file"])))):
                table.append(row := [""] * len(head))
            for name, value in cells.items():
                row[head.index(columns[name])] = str(as_text(value))
        return csv_bytes([head, *table], self.delimiter)


def heading(name: str, head: list[str]) -> str:
    """Our column's. In a table of 0.3.0, which had no `noticed`, two names may be the teacher's."""
    is_taken = name in ("student", "points") and name in head and "noticed" not in head
    return f"{name} (marked)" if is_taken or f"{name} (marked)" in head else name


def which_file(cell: str) -> str:
    """One name for a file, however its path is written."""
    return os.path.normcase(os.path.abspath(cell.removeprefix("'")))
