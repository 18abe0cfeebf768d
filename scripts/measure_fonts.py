"""Write the width of each character of DejaVu Sans, as matplotlib ships it, for the layout."""

import json
import math
from pathlib import Path

from matplotlib import font_manager
from matplotlib.ft2font import LoadFlags

TABLE = Path(__file__).parent.parent / "minimax_viz/core/picture/widths.json"


def widths(weight: str) -> dict[int, str]:
    """The printable characters of each width, in thousandths of an em."""
    wanted = font_manager.FontProperties(family="DejaVu Sans", weight=weight)
    font = font_manager.get_font(font_manager.findfont(wanted))
    font.set_size(1000, 72)
    table: dict[int, str] = {}
    for code in sorted(font.get_charmap()):
        if code < 0x2800 and chr(code).isprintable():
            advance = font.load_char(code, LoadFlags.NO_HINTING).linearHoriAdvance / 65536
            width = math.ceil(advance)
            table[width] = table.get(width, "") + chr(code)
    return dict(sorted(table.items()))


if __name__ == "__main__":
    fonts = {"plain": widths("normal"), "bold": widths("bold")}
    TABLE.write_text(json.dumps(fonts, ensure_ascii=False) + "\n", encoding="utf-8")
