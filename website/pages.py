"""Our own pages, the front page and the try page, and what we add to JupyterLite's."""

import json
import re
import shutil
import tempfile
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

import minimax_viz as mv

from .lessons import Lesson

HERE = Path(__file__).parent
FEATURED = "build-the-stepper"  # the end of that lesson's name
STYLE = '<link rel="stylesheet" href="../extensions/course/course.css">'
EIGHT_SCORES = [1, 1, 2, -3, 5, 7, -2, -4]


def part(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def exported_run() -> tuple[str, str]:
    """The style and the body of an exported page, made into a part of a larger one."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "run.html")
        mv.save(mv.search(EIGHT_SCORES), file)
        page = file.read_text(encoding="utf-8")
    style = page.partition("<style>")[2].partition("</style>")[0]
    body = page.partition("<body>")[2].rpartition("</body>")[0]
    body = re.sub(r"(?s)<h1>.*?</noscript>", "", body, count=1)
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


def feature(lesson: Lesson) -> str:
    return (
        f'<p class="featured">{inline(lesson.question)} <a href="{link(lesson)}">'
        f"{inline(lesson.title)}</a> yourself, with NetworkX and ipywidgets.</p>"
    )


def front_page(lessons: list[Lesson]) -> str:
    style, run = exported_run()
    return Template(part("front/index.html")).substitute(
        css=style + part("front/front.css"),
        run=run,
        scores="+".join(map(str, EIGHT_SCORES)),
        featured="".join(feature(each) for each in lessons if each.file.stem.endswith(FEATURED)),
        form=Template(part("front/form.html")).substitute(action="try/"),
        first=link(lessons[0]),
        lessons="\n".join(map(card, lessons)),
        script=part("front/front.js"),
    )


def write_try_page(notebooks: Path, target: Path) -> None:
    """It loads the JupyterLite of a notebook's page, with fewer plugins, and shows none of it."""
    shutil.copytree(notebooks, target)
    settings = json.loads((notebooks / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"]["disabledExtensions"] = part("try/unused-plugins.txt").split()
    (target / "jupyter-lite.json").write_text(json.dumps(settings))
    theirs = (notebooks / "index.html").read_text(encoding="utf-8")
    (jupyter,) = re.findall(r'<link id="jupyter-lite-main".*?>', theirs)
    page = Template(part("try/index.html")).substitute(
        css=part("front/front.css") + part("try/try.css"),
        form=Template(part("front/form.html")).substitute(action="./"),
        jupyter=jupyter,
        start=part("jupyter/start.html"),
    )
    (target / "index.html").write_text(page, encoding="utf-8")


def add_to(page: Path, html: str) -> None:
    text = page.read_text(encoding="utf-8")
    page.write_text(text.replace("</body>", f"{html}</body>"), encoding="utf-8")


def write(site: Path, lessons: list[Lesson]) -> None:
    (site / "index.html").write_text(front_page(lessons), encoding="utf-8")
    write_try_page(site / "notebooks", site / "try")
    links = part("jupyter/links.html")
    add_to(site / "notebooks/index.html", STYLE + part("jupyter/start.html") + links)
    add_to(site / "tree/index.html", STYLE + links)
    add_to(site / "lab/index.html", STYLE)
