"""Writing files so that a failure leaves the earlier ones whole."""

import csv
import errno
import io
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from ...core.errors import InputError, brief


def target(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{brief(path)} is not the name of a file.")
    file = Path(path).expanduser()
    if not file.parent.is_dir():
        raise InputError(f"The folder {file.parent} does not exist. Make it, or save elsewhere.")
    return file


def write_all(contents: Iterable[tuple[Path, bytes]]) -> list[Path]:
    """Write every file aside, and only then move them into place: all of them, or none.

    A file that is there keeps its mode, and a link still leads to it.
    """
    written, moves, file = [], [], Path()
    try:
        with ExitStack() as cleanup:
            for file, data in contents:
                place = Path(os.path.realpath(file))
                if place.exists() and not place.is_file():
                    raise InputError(f"{file} is a folder or a device. Choose another name.")
                if place.exists() and not os.access(place, os.W_OK):
                    raise PermissionError(errno.EACCES, "It is read-only")
                aside = tempfile.TemporaryDirectory(dir=place.parent, prefix=".minimax-viz-")
                new = Path(cleanup.enter_context(aside), "new")
                new.write_bytes(data)
                if place.exists():
                    shutil.copymode(place, new)
                    shutil.copy2(place, new.with_name("old"))
                written.append(file)
                moves.append((new, place))
            with ExitStack() as undo:
                for file, (new, place) in zip(written, moves, strict=True):  # noqa: B007
                    new.replace(place)
                    undo.callback(put_back, new.with_name("old"), place)
                undo.pop_all()
    except OSError as error:
        is_in_use = getattr(error, "winerror", None) in (5, 32)  # Windows replaces no open file
        advice = ["If another program has it open, close it."] if is_in_use else []
        fault = f"Cannot write {file}: {error.strerror}. Nothing has changed."
        raise InputError(fault, *advice) from None
    return written


def put_back(old: Path, place: Path) -> None:
    if old.exists():
        old.replace(place)
    else:
        place.unlink()


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """A table whose text stays text in a spreadsheet."""
    return csv_bytes(map(as_text, row) for row in rows)


def as_text(value: object) -> object:
    """A cell, with an apostrophe before it if a spreadsheet would take it for a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


def csv_bytes(rows: Iterable[Iterable[object]], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    encoding = "ascii" if text.getvalue().isascii() else "utf-8-sig"  # Excel needs the mark for α
    return text.getvalue().encode(encoding, errors="replace")
