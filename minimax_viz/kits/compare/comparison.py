"""`compare`: the work that each variant of the search does on one source."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.attributes import label
from ...core.errors import InputError
from ...core.games.protocol import Move
from ...core.picture.scene import Box, Group, Scene, Shape, Text, shortened, text_width
from ...core.run import Run
from ...core.search.options import Problem
from ...sources import Source, make_problem
from ..export.embedding import image
from ..export.figures import SvgFigure, as_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CHART = "The same counts as a bar chart"
SERIES = {"nodes entered": "max", "leaves read": "max tint"}  # and their colours
WIDTH = 720
Variants = Mapping[str, Mapping[str, Any]]
USUAL: Variants = {
    "minimax": {"algorithm": "minimax"},
    "minimax, table": {"algorithm": "minimax", "table": True},
    "alpha-beta": {"algorithm": "alphabeta"},
    "alpha-beta, keep ties": {"algorithm": "alphabeta", "cut_on_equal": False},
    "alpha-beta, worst order": {"algorithm": "alphabeta", "order": "worst"},
    "alpha-beta, best order": {"algorithm": "alphabeta", "order": "best"},
    "alpha-beta, table": {"algorithm": "alphabeta", "table": True},
}


class Effort(NamedTuple):
    variant: str
    value: float
    move: Move | None
    nodes: int
    leaves: int


@dataclass(repr=False)
class Comparison:
    rows: list[Effort]
    cells: list[tuple[str, ...]]  # the heads and the rows, as they are shown
    shared: str  # the options that every row has, in words

    @property
    def figure(self) -> "Figure | SvgFigure":
        return as_figure(self.paper("step"))

    def paper(self, show: str) -> Scene:
        """The picture that `save` gives."""
        if show != "step":
            raise InputError(f"A comparison has no {show}, only its chart. Leave that option out.")
        return chart_scene(self.rows)

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.cells, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in self.cells
        ]
        return "\n".join([*lines, self.shared]).strip()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        def row(tag: str, cells: tuple[str, ...]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        heads, *rows = self.cells
        body = "".join(row("td", cells) for cells in rows)
        html = f"<table><thead>{row('th', heads)}</thead><tbody>{body}</tbody></table>"
        html += f"<p>{escape(self.shared)}</p>{image(self.paper('step'), CHART)}"
        return {"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'}


def chart_scene(rows: list[Effort]) -> Scene:
    """A bar chart, with two bars for each variant."""
    left = min(max((text_width(row.variant, 13) for row in rows), default=0), 240) + 16
    most = max((row.nodes for row in rows), default=1)
    scale = (WIDTH - left - text_width(f"{most:,}") - 12) / most
    groups = [
        Group(left + 130 * number, 12, (Box(0, -6, 18, 12, "max", fill=color), Text(24, 0, label)))
        for number, (label, color) in enumerate(SERIES.items())
    ]
    for number, row in enumerate(rows):
        name, counts = shortened(row.variant, left - 15, 13), (row.nodes, row.leaves)
        shapes: list[Shape] = [Text(-8, 0, name, 13, anchor="end")]
        for top, count, color in zip((-15, 1), counts, SERIES.values(), strict=True):
            shapes.append(Box(0, top, max(count * scale, 1), 14, "max", fill=color))
            shapes.append(Text(count * scale + 5, top + 7, f"{count:,}"))
        groups.append(Group(left, 48 + 40 * number, tuple(shapes)))
    return Scene(WIDTH, 30 + 40 * len(rows), groups)


def usual_runs(problem: Problem, only_its_algorithm: bool) -> dict[str, Run]:
    """The usual variants that suit a source, and that the options given leave different."""
    runs: dict[str, Run] = {}
    for name, variant in USUAL.items():
        if only_its_algorithm and variant["algorithm"] != problem.algorithm:
            continue
        if variant.get("table") and not problem.repeats:
            continue
        varied = problem.on(problem.source, **variant)
        if all(varied.method != run.problem.method for run in runs.values()):
            runs[name] = Run(varied)
    return runs


def compare(source: Source, variants: Variants | None = None, **options: Any) -> Comparison:
    """A table and a chart of the nodes and leaves that each variant of the search needs.

    variants: {name: options of `search`}; by default the usual ones that suit the source.
    Other options, such as depth=, go to every variant that does not set them itself.
    """
    problem = make_problem(source, **options)
    if variants is None:
        runs = usual_runs(problem, only_its_algorithm="algorithm" in options)
    elif isinstance(variants, Mapping) and all(isinstance(v, Mapping) for v in variants.values()):
        shared_options = {"algorithm": problem.algorithm, **problem.options}
        runs = {
            name: Run(make_problem(problem.source, **{**shared_options, **variant}))
            for name, variant in variants.items()
        }
    else:
        raise InputError("variants maps names to options: {'pruned': {'algorithm': 'alphabeta'}}.")
    rows, cells = [], [tuple(Effort._fields)]
    for name, run in runs.items():
        row = Effort(str(name), run.value, run.best_move, len(run.visited), len(run.leaves))
        value, move = label(run.root.result), "none" if row.move is None else str(row.move)
        rows.append(row)
        cells.append((row.variant, value, move, f"{row.nodes:,}", f"{row.leaves:,}"))
    words = problem.settings if problem.cut_on_equal else ["cut only if α > β", *problem.settings]
    shared = f"Unless a row says otherwise: {', '.join(words)}." if words else ""
    return Comparison(rows, cells, shared)
