"""`worksheet`: pages to fill in by hand, and their worked key."""

import hashlib
import math
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..drawing.blanks import blank_layout, boxes
from ..drawing.layout import Layout
from ..drawing.looks import BLANK, Field, Look
from ..drawing.scene import Group, Scene, Text, moved, paragraph, shortened, zoomed
from ..drawing.trees import draw_tree
from ..errors import InputError, TooLarge, one_of, whole_number
from ..games.protocol import CHANCE, Game
from ..games.scores import show
from ..games.tictactoe import TicTacToe
from ..games.tree import Tree
from ..narration.names import label
from ..narration.sentences import cutting
from ..progress import tracked
from ..reading.sources import Source
from ..reading.writing import write_tree
from ..run import Run, search
from ..searching.nodes import DONE, PRUNED, Node
from ..searching.steps import cuts_in
from .files import target, write_all
from .printing import pdf

PAPERS = {"A4": (1122.52, 793.7), "Letter": (1056, 816)}  # landscape, at 96 pixels an inch
MARGIN, HEADER, FOOTER = 44, 112, 118
MAX_PAGES = 500


def scoring(game: Game) -> str:
    if not isinstance(game, TicTacToe):
        return f"Game: {type(game).__name__}."
    win = "10 less the moves made" if game.prefer_fast_wins else "10"
    return f"A win scores {win}, a loss the negative of that, and a draw 0."


def instructions(run: Run) -> str:
    root, problem = run.root, run.problem
    rule = "Algorithm: minimax."
    if problem.prunes:
        ties = "cut when α ≥ β, ties included" if problem.cut_on_equal else "cut only when α > β"
        rule = f"Algorithm: alpha-beta, left to right. Tie rule: {ties}."
    if problem.limit != math.inf:
        rule += f" Depth limit: {problem.limit}, then the heuristic."
    rule += " Among equal moves, the first is best."
    if root.position is not None:
        task = "Write the value of each move, searched in full, and circle the best."
        return f"{rule} {root.position.to_move} moves and is MAX. {scoring(root.position)} {task}"
    cuts = ", with its α and β as it finishes. Cross out each edge that is cut" * problem.prunes
    return f"{rule} Write each node's value in its box{cuts}. Circle the best move."


def layout_for(run: Run, number: int, width: float, height: float) -> Layout:
    """The layout, at the largest zoom that shows all of it."""
    for zoom in (1.6, 1.4, 1.2, 1):
        layout = blank_layout(run.root, width / zoom, height / zoom)
        placed = layout.place(run.root, run.root)
        if layout.is_whole or (run.root.in_game and not any(p.stands_for for p in placed)):
            return layout
    raise TooLarge(f"Tree {number} does not fit on a page with room to write. Use up to 27 leaves.")


def look_of(run: Run, node: Node, is_key: bool) -> Look:
    end, solved, status = run.root.end, node, node.status(run.root.end)
    if node.in_game:  # each move's exact value, whatever the algorithm skipped
        solved = next((c.node for c in run.candidates if c.node.path == node.path), node)
        status = DONE

    def fill(field: Field) -> Field:
        if not (is_key and solved.call):
            return field
        alpha, beta = solved.window(end)
        answers = {"value": label(solved.result), "alpha": show(alpha), "beta": show(beta)}
        return field._replace(text=answers[field.key])

    chooses = run.root.player != CHANCE and node.path == (run.best_move,)
    return Look(
        PRUNED if is_key and status == PRUNED else BLANK,
        best=is_key and chooses,
        cut=is_key and not node.in_game and node.is_cut(end),
        fields=boxes(node, fill) if node.moves or node.in_game else (),
    )


def sheet(
    run: Run, layout: Layout, heading: str, version_label: str, paper: str, is_key: bool
) -> Scene:
    width, height = PAPERS[paper]
    inner = width - 2 * MARGIN
    name = "Answer key" if is_key else "Name: " + "_" * 32
    top = (
        Text(0, 8, shortened(heading, inner - 330, 20, "bold"), 20, font="bold"),
        Text(inner, 8, version_label, 15, anchor="end", font="bold"),
        Text(0, 38, name, 15),
    )
    groups = [Group(0, 0, top), Group(0, 52, paragraph(instructions(run), inner, 14))]
    tree = draw_tree(
        layout, layout.place(run.root, run.root), lambda node: look_of(run, node, is_key)
    )
    zoom = inner / layout.width
    groups += moved([zoomed(group, zoom) for group in tree], 0, HEADER)
    working = ["Value: ____________ Best move: ____________"]
    if is_key:
        cuts = [] if run.root.in_game else [cutting(node) for node in cuts_in(run.root)]
        working = [run.steps[-1].sentence, *cuts]
    size = 12 if is_key else 15
    lines = [line for text in working for line in paragraph(text, inner, size)]
    y = HEADER + layout.used_height * zoom + (20 if is_key else 40)
    room = int((height - 2 * MARGIN - y) / 17) + 1
    if len(lines) > room:
        lines[room - 1 :] = paragraph("The other cuts are marked above.", inner, size)
    groups += [
        Group(0, y + 17 * number, (line._replace(y=0),)) for number, line in enumerate(lines)
    ]
    return Scene(width, height, moved(groups, MARGIN, MARGIN))


def fingerprint(runs: list[Run]) -> str:
    """Four characters that match a sheet to its key, even among other quizzes."""
    sources = [run.problem.source for run in runs]
    text = [write_tree(s) if isinstance(s, Tree) else f"{s} {s.to_move}" for s in sources]
    return hashlib.sha256(ascii([text, runs[0].problem.method]).encode()).hexdigest()[:4].upper()


def worksheet(
    trees: Iterable[Source],
    path: str | os.PathLike[str],
    algorithm: str = "minimax",
    *,
    paper: str = "A4",
    title: str = "",
    per_version: int = 1,
    **options: Any,
) -> tuple[Path, Path]:
    """Write a PDF with a page for each tree or board, and its key as NAME-key.pdf.

    Each `per_version` pages make one labelled version. Other options are those of `search`.
    """
    file, paper = target(path), one_of("paper", paper, *PAPERS)
    per_version = whole_number("per_version", per_version, 1)
    if file.suffix.lower() != ".pdf":
        raise InputError(f"A worksheet is a PDF. End {file.name!r} in .pdf.")
    is_one = (
        isinstance(trees, str | dict)
        or hasattr(trees, "is_directed")
        or not isinstance(trees, Iterable)
    )
    sources = [trees] if is_one else list(islice(trees, MAX_PAGES + 1))
    if not 0 < len(sources) <= MAX_PAGES or len(sources) % per_version:
        raise InputError(
            f"Give 1 to {MAX_PAGES} trees, in a number that per_version={per_version} divides."
        )
    runs = [search(source, algorithm, **options) for source in sources]
    # One nested list would pass for a list of trees, each a single node.
    are_rows = all(isinstance(s, list) for s in sources) and all(
        len(r.visited) == len(r.leaves) + 1 for r in runs
    )
    if (are_rows and len(runs) > 1) or not all(
        run.root.call and run.root.call.children for run in runs
    ):
        raise InputError(
            "Each item must be a tree or an unfinished board. For one tree, write [tree]."
        )
    width, height = PAPERS[paper]
    area = width - 2 * MARGIN, height - 2 * MARGIN - HEADER - FOOTER
    layouts = [layout_for(run, number, *area) for number, run in enumerate(runs, 1)]

    def pages(is_key: bool) -> Iterator[Scene]:
        for number, run in enumerate(
            tracked(runs, f"Drawing the {'key' if is_key else 'sheets'}: {{:,}}")
        ):
            version, page = divmod(number, per_version)
            code = fingerprint(runs[number - page : number - page + per_version])
            version_label = f"Version {version + 1} · {code}" + f" · page {page + 1}" * (
                per_version > 1
            )
            own = run.problem.source.title if isinstance(run.problem.source, Tree) else ""
            yield sheet(
                run,
                layouts[number],
                str(title) or own or "Game-tree search",
                version_label,
                paper,
                is_key,
            )

    names = file.name, f"{file.stem}-key{file.suffix}"
    sheets, key = write_all(
        file.parent, zip(names, (pdf(pages(k)) for k in (False, True)), strict=True)
    )
    return sheets, key
