"""Reading a dry run's record. Its source is written as Python, which is read and never run."""

import ast
from dataclasses import replace
from typing import Any

from ...core.errors import InputError
from ...core.games.tictactoe import TicTacToe
from ...core.run import Run
from ...core.search.nodes import follow
from ...core.widget.dry_run import DryRun
from ...core.widget.history import Record
from ..more_games.connect_four import ConnectFour
from ..more_games.nim import Nim
from ..notations.trees import make_tree
from .python_line import FIELD_NODES, kept_source

GAMES = {f"mv.{game.__name__}": game for game in (TicTacToe, ConnectFour, Nim)}


def revive(dry_run: DryRun, record: Record) -> None:
    """Show the record's search at its step. If it cannot be read, nothing has changed."""
    run = read_run(dry_run, record, "source")
    at = follow(run.root, record["selected"]).path if record.get("selected") else None
    dry_run.before = read_run(dry_run, record, "before") if record.get("before") else None
    dry_run.run = run
    dry_run.redraw(min(record.get("step", 0), run.root.end), at, same=False)
    dry_run.editor.load()


def read_run(dry_run: DryRun, record: Record, name: str) -> Run:
    """The search of one of the record's sources. Its other options are the cell's."""
    source = dry_run.original.source
    if record.get(name) and record[name] != kept_source(source, FIELD_NODES):
        source = read_source(record[name])
    method = {option: record[option] for option in record.keys() & {"algorithm", "cut_on_equal"}}
    return Run(dry_run.original.on(source, **method))


def read_source(kept: Record) -> Any:
    """The tree or the game that `kept_source` wrote, or that is in a whole line of `dry_run`."""
    try:
        code = ast.parse(kept["python"], mode="eval").body
        if isinstance(code, ast.Call) and ast.unparse(code.func) == "mv.dry_run":
            code = code.args[0]
        if isinstance(code, ast.Call):
            options = {str(word.arg): ast.literal_eval(word.value) for word in code.keywords}
            return GAMES[ast.unparse(code.func)](*map(ast.literal_eval, code.args), **options)
        tree = make_tree(ast.literal_eval(code))
    except (SyntaxError, ValueError, LookupError, TypeError) as error:
        raise InputError("The saved edit cannot be read, so nothing has changed.") from error
    letters, estimates = iter(kept.get("letters", "").split()), kept.get("estimates", {})
    for node in (node for node in tree.nodes() if node.children):
        node.name = node.name if node.named else next(letters, node.name)
        node.value = float(estimates[node.name]) if node.name in estimates else None
    return replace(tree, title=kept.get("title", ""), levels=tuple(kept.get("levels", tree.levels)))
