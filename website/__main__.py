"""`python -m website [NOTEBOOKS [SITE]]`, with the tools that `make site` installs."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from . import lessons, pages, runtime

HERE = Path(__file__).parent
APPS = ["notebooks", "tree", "edit", "consoles", "lab"]


def build_jupyter(folder: Path, site: Path) -> None:
    """JupyterLite, with the `files` in the folder, and the widgets' JavaScript."""
    shutil.copytree(HERE / "settings", folder, dirs_exist_ok=True)
    widgets = runtime.PACKAGES / runtime.EXTENSIONS
    command = [
        *(sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps"),
        *(f"--apps={app}" for app in APPS),
        f"--FederatedExtensionAddon.extra_labextensions_path={widgets}",
        "--ignore-contents=^$",  # its own list would drop, say, data/lib/ with no word
        f"--output-dir={site}",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    shutil.copytree(HERE / "extension", site / "extensions/course")


def build(notebooks: Path = Path("notebooks"), target: Path = Path("site")) -> None:
    runtime.check_versions()
    sys.path.append(str(runtime.PACKAGES))  # the front page's picture needs their NetworkX
    if any(target.glob("*")) and not (target / "python/start.js").exists():
        raise SystemExit(f"{target} holds files that this build did not make. Move them first.")
    files = lessons.notebooks_in(notebooks)
    course = [lessons.lesson_of(file) for file in files if lessons.is_for_students(file)]
    if not course:
        raise SystemExit(f"There are no notebooks for students in {notebooks}.")
    with tempfile.TemporaryDirectory() as name:
        scratch, site = Path(name), Path(name, "site")
        runtime.build(scratch / "python", scratch / "sources")
        lessons.copy(course, notebooks / "data", scratch / "files")
        build_jupyter(scratch, site)
        shutil.move(scratch / "python", site)
        pages.write(site, course)
        if target.exists():
            shutil.rmtree(target)
        # Without their dates: JupyterLite's say 1985, so a browser would never ask for them again.
        shutil.copytree(site, target, copy_function=shutil.copyfile)
    for file in files:
        print("published" if lessons.is_for_students(file) else "left out ", file)
    print(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {target}")


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
