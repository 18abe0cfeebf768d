"""The front page: an exported run of the eight scores, and under it the lessons."""

import re
import tempfile
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

import minimax_viz as mv

from .lessons import Lesson

FILES = Path(__file__).parent / "front"
EIGHT_SCORES = [1, 1, 2, -3, 5, 7, -2, -4]


def exported_run() -> tuple[str, str]:
    """The style and the body of an exported page, made into a part of a larger one."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "run.html")
        mv.save(mv.search(EIGHT_SCORES), file)
        page = file.read_text(encoding="utf-8")
    style = page.partition("<style>")[2].partition("</style>")[0]
    body = page.partition("<body>")[2].rpartition("</body>")[0]
    body = re.sub(r"<h1>.*?</h1>", "", body, count=1)
    return style, body.replace("<main ", "<div ", 1).replace("</main>", "</div>", 1)


def inline(markdown: str) -> str:
    """Text stays text, but for `code` and *emphasis*."""

    def tagged(found: re.Match[str]) -> str:
        return f"<code>{found[1]}</code>" if found[1] else f"<em>{found[2]}</em>"

    return re.sub(r"`([^`]+)`|\B\*\b([^*]+)\b\*\B", tagged, escape(markdown))


def link(lesson: Lesson) -> str:
    return f"notebooks/index.html?path={quote(lesson.file.name)}"


def card(lesson: Lesson) -> str:
    return (
        f'<li><a href="{link(lesson)}"><span class="number">{lesson.number}</span> '
        f"<h3>{inline(lesson.title)}</h3> <p>{inline(lesson.question)}</p></a></li>"
    )


def html(lessons: list[Lesson]) -> str:
    style, run = exported_run()
    return Template((FILES / "index.html").read_text(encoding="utf-8")).substitute(
        css=style + (FILES / "front.css").read_text(encoding="utf-8"),
        run=run,
        first=link(lessons[0]),
        lessons="\n".join(map(card, lessons)),
        script=(FILES / "front.js").read_text(encoding="utf-8"),
    )
