"""The lessons, the docs, the structure, and installing outside the checkout."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from minimax_viz.cli import main

ROOT = Path(__file__).parent.parent
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def test_the_wheel_carries_every_lesson():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included == {f"notebooks/{f.name}": f"minimax_viz/lessons/{f.name}" for f in LESSONS}


@pytest.mark.slow
def test_nbval_fails_a_changed_number(tmp_path):
    text = LESSONS[0].read_text(encoding="utf-8")
    changed = tmp_path / "changed.ipynb"
    shutil.copy(ROOT / "conftest.py", tmp_path)
    changed.write_text(
        text.replace("The optimal value is 1", "The optimal value is 2"), encoding="utf-8"
    )
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", changed.name]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, encoding="utf-8")
    assert "1 failed" in done.stdout
    assert "The optimal value is 2" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("page", DOCS, ids=lambda path: path.name)
def test_the_examples_and_links_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, space = page.read_text(encoding="utf-8"), {"__name__": "__main__"}
    exec("import minimax_viz as mv", space)
    for source in blocks(text, "python"):
        exec(source, space)
    session = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(text, "pycon")), space, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0
    for line in re.findall(r"(?m)^minimax-viz ((?:show|quiz) .*)", text):
        assert main(shlex.split(line, comments=True)) == 0
    for link in re.findall(r"\]\(((?!http)[^)#]+)", text):
        assert (page.parent / link).exists()


@pytest.mark.slow
@pytest.mark.skipif(not os.environ.get("CI"), reason="installs from scratch; set CI=true to run it")
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installing_outside_the_checkout(origin, tmp_path):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    venv.create(tmp_path / "env", with_pip=True)
    tools = tmp_path / "env/bin"
    run(tools / "pip", "install", "--quiet", "--no-compile", package)
    assert run(tools / "minimax-viz", "show", "-1", "2", "3").endswith("The optimal value is 3.\n")
    run(tools / "minimax-viz", "show", "1", "2", "-o", "run.html")
    run(tools / "minimax-viz", "lab", "class", "--version")
    assert [file.name for file in sorted((tmp_path / "class").iterdir())] == [
        f.name for f in LESSONS
    ]
    run(tools / "jupyter-execute", f"class/{LESSONS[0].name}")
