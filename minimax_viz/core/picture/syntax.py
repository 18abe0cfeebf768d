"""The colours of Python source."""

from typing import ClassVar

from pygments.lexer import default
from pygments.lexers.python import PythonLexer
from pygments.token import Name

COLORS = {"Keyword": "keyword", "Word": "keyword", "Literal": "literal", "Comment": "muted"}


class Lexer(PythonLexer):
    """Pygments' lexer, but with all names alike, so that it is much quicker to start."""

    tokens: ClassVar = {
        "name": [(r"\w+", Name)],
        **{state: [] for state in ("builtins", "magicfuncs", "magicvars")},
        **{state: [default("#pop")] for state in ("funcname", "classname", "import", "fromimport")},
    }


def colored_lines(source: str) -> list[tuple[str, list[str]]]:
    """Each line, with the colour of each of its characters."""
    colors = []
    for _, kinds, text in Lexer().get_tokens_unprocessed(source + "\n"):
        color = next((COLORS[kind] for kind in kinds if kind in COLORS), "ink")
        colors += [text if text in ("max", "min") else color] * len(text)
    lines = []
    for line in source.split("\n"):
        lines.append((line, colors[: len(line)]))
        del colors[: len(line) + 1]
    return lines
