"""`compare`: the work that each variant of the search does on one source."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..drawing.mpl import DPI, NotebookFigure, png
from ..drawing.svg import paint
from ..errors import InputError
from ..games.protocol import Move
from ..games.scores import show
from ..games.tree import Tree
from ..reading.sources import Source
from ..run import search
from ..searching.options import make_problem

HEADS = ("variant", "value", "move", "nodes", "leaves")
Variants = Mapping[str, Mapping[str, Any]]


class Row(NamedTuple):
    variant: str
    value: float
    move: Move | None
    nodes: int
    leaves: int

    def cells(self) -> tuple[str, ...]:
        move = "none" if self.move is None else str(self.move)
        return self.variant, show(self.value), move, f"{self.nodes:,}", f"{self.leaves:,}"


@dataclass(repr=False)
class Comparison:
    rows: list[Row]

    @property
    def figure(self) -> Figure:
        figure = NotebookFigure((7.5, 0.42 * len(self.rows) + 0.8), DPI, layout="constrained")
        axes, places = figure.subplots(), range(len(self.rows))
        for shift, label, color, counts in (
            (-0.2, "nodes entered", "max", [row.nodes for row in self.rows]),
            (0.2, "leaves read", "max tint", [row.leaves for row in self.rows]),
        ):
            bars = axes.barh(
                [n + shift for n in places],
                counts,
                0.38,
                label=label,
                color=paint(color),
                edgecolor=paint("max"),
            )
            axes.bar_label(bars, [f"{count:,}" for count in counts], padding=3, size=9)
        axes.set_yticks(places, [row.variant for row in self.rows], parse_math=False)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.margins(x=0.15)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
        return figure

    def __repr__(self) -> str:
        table = [HEADS, *(row.cells() for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in table
        ]
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        def row(tag: str, cells: tuple[str, ...]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(row("td", r.cells()) for r in self.rows)
        table = f"<table><thead>{row('th', HEADS)}</thead><tbody>{body}</tbody></table>"
        data, width = b64encode(png(self.figure)).decode(), round(7.5 * DPI)
        chart = f'<img src="data:image/png;base64,{data}" width="{width}" alt="A bar chart">'
        return {"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{table}{chart}</div>'}


def usual_variants(repeats: bool, has_chance: bool) -> Variants:
    variants: dict[str, dict[str, Any]] = {"minimax": {}}
    if repeats:
        variants["minimax, table"] = {"table": True}
    if not has_chance:
        pruning: dict[str, dict[str, Any]] = {
            "": {},
            ", keep ties": {"cut_on_equal": False},
            ", worst order": {"order": "worst"},
            ", best order": {"order": "best"},
        }
        pruning |= {", table": {"table": True}} if repeats else {}
        variants |= {f"alpha-beta{k}": {"algorithm": "alphabeta", **v} for k, v in pruning.items()}
    return variants


def compare(source: Source, variants: Variants | None = None, **options: Any) -> Comparison:
    """A table and a chart of the nodes and leaves that each variant of the search needs.

    variants: {name: options of `search`}; by default the usual ones that suit the source.
    Other options, such as depth=, go to every variant.
    """
    problem = make_problem(source, **options)
    is_usual = variants is None
    if variants is None:
        variants = usual_variants(
            problem.repeats, isinstance(problem.source, Tree) and problem.source.has_chance
        )
    if not isinstance(variants, Mapping) or not all(
        isinstance(v, Mapping) for v in variants.values()
    ):
        raise InputError("variants maps names to options: {'pruned': {'algorithm': 'alphabeta'}}.")
    rows, has_chance = [], False
    for name, variant in variants.items():
        if is_usual and has_chance and "algorithm" in variant:
            continue  # a learner's game shows its chance nodes only when it is searched
        run = search(problem.source, **{**options, **variant})
        has_chance = run.root.record.has_chance
        rows.append(Row(str(name), run.value, run.best_move, len(run.visited), len(run.leaves)))
    return Comparison(rows)
