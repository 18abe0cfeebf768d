"""`worksheet`: pages to fill in by hand, and their worked key."""

import hashlib
import os
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import networkx as nx

from ...core.errors import Advice, InputError, one_of, whole_number
from ...core.games.protocol import CHANCE
from ...core.games.scores import count
from ...core.games.tree import Tree
from ...core.picture.scene import Scene
from ...core.progress import tracked
from ...core.run import Run
from ...core.run_picture import title_of
from ...core.words.names import edge_name, name_of
from ...core.words.positions import move_text
from ...sources import Source, search
from ..export.figures import HasPaper, need_matplotlib
from ..export.files import as_csv, target, write_all
from ..export.papers import WINDOWS
from ..notations.writing import write_tree
from .sheets import PAPERS, Sheet

MAX_PAGES = 500


def fingerprint(runs: list[Run]) -> str:
    """A hash that is the same only for the same trees, searched in the same way."""
    sources = [run.problem.source for run in runs]
    text = [write_tree(s) if isinstance(s, Tree) else f"{s} {s.to_move}" for s in sources]
    return hashlib.sha256(ascii([text, runs[0].problem.method]).encode()).hexdigest().upper()


def runs_of(trees: Any, paper: str, algorithm: str, options: dict[str, Any]) -> list[Run]:
    """A search for each page. Nested lists may be one tree or several, and that is not guessed."""
    is_one = isinstance(trees, str | dict | nx.Graph) or not isinstance(trees, Iterable)
    sources = [trees] if is_one else list(islice(trees, MAX_PAGES + 1))
    if not 0 < len(sources) <= MAX_PAGES:
        raise InputError(f"Give 1 to {MAX_PAGES} trees.")
    if any(isinstance(source, HasPaper) for source in sources):
        raise InputError("A worksheet has no unknown leaves. Use save(), with show='question'.")
    if could_be_one_tree(sources, paper):
        raise InputError(
            f"Is this one tree, or {len(sources)} trees? For one tree, write [tree].",
            Advice("For several, give each to {}.", "score_tree()"),
        )
    runs = [search(source, algorithm, **options) for source in sources]
    if not all(run.call.children for run in runs):
        raise InputError("Each item must be a tree or a game in play. For one tree, write [tree].")
    return runs


def could_be_one_tree(sources: list[Any], paper: str) -> bool:
    """Are these plain lists that also make one tree, of a kind that a page could hold?"""
    if len(sources) < 2 or any(isinstance(source, str | nx.Graph) for source in sources):
        return False
    try:
        run = search(sources)
        Sheet(run, 1, paper, "last")  # which refuses a tree that does not fit
    except InputError:
        return False
    return any(len(child.moves) < 8 for child in run.root.children())


def csv_key(runs: list[Run], per_version: int) -> bytes:
    """The key as a table, with a row for each tree. Moves have the names on the sheet."""
    rows: list[tuple[object, ...]] = [("version", "value", "best_move", "skipped")]
    for number, run in enumerate(runs):
        root, move = run.root, ""
        if root.player != CHANCE:
            best = root.best_child()
            move = edge_name(best) or name_of(best)
            if root.position is not None:
                move = move_text(root.position, best.path[-1])
        skipped = " ".join(map(str, skipped_leaves(run)))
        rows.append((number // per_version + 1, run.value, move, skipped))
    return as_csv(rows)


def skipped_leaves(run: Run) -> list[int]:
    """The leaves that are not read, counted from 1 on the left."""
    if run.root.in_game:  # a board's sheet asks for no cuts
        return []
    leaves = (node for node in run.root.walk() if not node.moves)
    return [number for number, leaf in enumerate(leaves, 1) if leaf.call is None]


def warn_of_few_patterns(runs: list[Run], per_version: int) -> None:
    versions = len(runs) // per_version
    if versions < 6 or not runs[0].problem.prunes or any(run.root.in_game for run in runs):
        return
    cuts = [tuple(skipped_leaves(run)) for run in runs]
    patterns = len({tuple(cuts[n : n + per_version]) for n in range(0, len(runs), per_version)})
    if patterns < min(versions / 2, 20):
        warnings.warn(
            f"These {versions} versions have only {count(patterns, 'pattern')} of cuts, so a "
            "neighbour's cuts will often be right. Deeper or wider trees have more.",
            Warning,
            stacklevel=3,
        )


def worksheet(
    trees: Iterable[Source],
    path: str | os.PathLike[str],
    algorithm: str = "minimax",
    *,
    key: str | os.PathLike[str] | None = None,
    paper: str = "A4",
    title: str = "",
    per_version: int = 1,
    windows: str = "last",
    **options: Any,
) -> tuple[Path, Path]:
    """Write a PDF with a page for each tree or board, and its key.

    key: where the key goes, as .pdf or .csv; by default NAME-key.pdf.
    windows="first": ask for α and β as each node is entered, not as it finishes.
    Each `per_version` pages make one labelled version. Other options are those of `search`.
    """
    file, paper = target(path), one_of("paper", paper, *PAPERS)
    key_file = file.with_name(f"{file.stem}-key{file.suffix}") if key is None else target(key)
    per_version = whole_number("per_version", per_version, 1)
    windows = one_of("windows", windows, *WINDOWS)
    if file.suffix.lower() != ".pdf":
        raise InputError(f"A worksheet is a PDF. End {file.name!r} in .pdf.")
    if key_file.suffix.lower() not in (".pdf", ".csv") or key_file.resolve() == file.resolve():
        raise InputError(f"The key needs a .pdf or .csv file of its own, not {key_file.name!r}.")
    need_matplotlib("A worksheet")
    from ..export import pdf

    runs = runs_of(trees, paper, algorithm, options)
    if len(runs) % per_version:
        raise InputError(f"{len(runs)} trees do not make whole versions of {per_version} pages.")
    sheets = [Sheet(run, number, paper, windows) for number, run in enumerate(runs, 1)]
    warn_of_few_patterns(runs, per_version)

    def pages(is_key: bool) -> Iterator[Scene]:
        progress = "Drawing the key: {:,}" if is_key else "Drawing the sheets: {:,}"
        for number, run in enumerate(tracked(runs, progress)):
            version, page = divmod(number, per_version)
            code = fingerprint(runs[number - page : number - page + per_version])
            version_label = f"Version {version + 1} · {code[:4]}"
            if per_version > 1:
                version_label += f" · page {page + 1}"
            heading = str(title) or title_of(run) or "Game-tree search"
            yield sheets[number].scene(heading, version_label, is_key)

    is_table = key_file.suffix.lower() == ".csv"
    answers = csv_key(runs, per_version) if is_table else pdf.document(pages(is_key=True))
    write_all([(file, pdf.document(pages(is_key=False))), (key_file, answers)])
    return file, key_file
