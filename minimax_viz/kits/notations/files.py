"""The text of a file, or of a pipe."""

import os
from pathlib import Path
from typing import BinaryIO

from ...core.errors import MAX_TEXT, InputError, TooLarge, brief


def file_text(path: str | os.PathLike[str]) -> str:
    """The text of a saved file."""
    try:
        file = Path(path).expanduser().open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (TypeError, ValueError):
        raise InputError(f"{brief(path)} is not the name of a file.") from None
    with file:
        return stream_text(file, str(path))


def stream_text(stream: BinaryIO, name: str) -> str:
    """The text of an open file or a pipe, whatever the system's own encoding."""
    data = stream.read(MAX_TEXT + 1)
    if len(data) > MAX_TEXT:
        raise TooLarge(f"{name} is over 5 MB, the limit. Give a part of it.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            f"{name} is not UTF-8 text. Save it as 'CSV UTF-8' or UTF-8 text."
        ) from None
