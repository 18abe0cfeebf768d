"""Places in typed text. What is dropped becomes spaces, so that an error can still point."""

import re


def at(text: str, position: int) -> str:
    """A place in the text, for a message."""
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return f"Line {line}, column {column}" if "\n" in text.rstrip() else f"Column {column}"


def blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])
