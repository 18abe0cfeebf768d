"""The `minimax-viz` command."""

import glob
import io
import os
import random
import re
import shlex
import shutil
import sys
import sysconfig
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .core.errors import Advice, InputError
from .core.games.tictactoe import TicTacToe
from .core.search.options import checked_bounds
from .kits.notations.files import file_text, stream_text
from .kits.notations.tokens import read_bounds, read_order
from .kits.notations.trees import FILE, make_tree
from .sources import search

MOST_PRINTED = 5000
ALGORITHM = click.option(
    "-a",
    "--algorithm",
    metavar="minimax|alphabeta",
    help="By default minimax, unless cuts are asked about.",
)
TIES = click.option(
    "--cut-on-equal/--no-cut-on-equal", default=True, help="Cut when α = β (the default), or not."
)
WINDOWS = click.option(
    "--windows",
    metavar="first|last",
    default="last",
    help="α and β on entering a node, or leaving.",
)
BOUNDS = click.option(
    "--bounds", metavar="LOW,HIGH", type=read_bounds, help="The lowest and the highest score."
)
HAND_INS = click.argument("paths", nargs=-1, required=True)
MARKS_FILE = click.option("-o", "--output", metavar="FILE", help="Add the rows to a .csv file.")
TIME_LIMIT = click.option(
    "--time-limit",
    type=click.IntRange(1, 86_400),
    metavar="SECONDS",
    help="For each check: 60, or 600 for a game.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="minimax-viz")
def cli() -> None:
    """Learn and teach game-tree search."""


def lessons() -> list[Path]:
    """The lessons' files. The wheel carries them, and a checkout has them beside the package."""
    package = Path(__file__).parent
    return sorted([*package.glob("lessons/*.ipynb")] or package.parent.glob("notebooks/*.ipynb"))


@cli.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[FOLDER] [JUPYTER OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def lab(words: tuple[str, ...]) -> None:
    """Copy the lessons to FOLDER, keeping any file that is there, and open JupyterLab."""
    from jupyterlab import labapp

    flags = {name.lstrip("-") for name in labapp.LabApp.flags}
    folders: list[str] = []
    options: list[str] = []
    for before, word in zip(("", *words), words, strict=False):
        wants_value = before[:1] == "-" and "=" not in before and before.lstrip("-") not in flags
        (options if word.startswith("-") or wants_value else folders).append(word)
    if len(folders) > 1:
        raise InputError(f"Give one folder, not {' and '.join(folders)}.")
    folder = Path(folders[0] if folders else "minimax-lessons").expanduser().absolute()
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in lessons():
        if not os.path.lexists(folder / lesson.name):
            shutil.copyfile(lesson, folder / lesson.name)

    given = {option.partition("=")[0] for option in options}
    ours = {  # each of ours, and the spellings with which a user can set it instead
        "--ip=127.0.0.1": {"--ip", "--ServerApp.ip"},
        "--allow-root": {"--allow-root", "--ServerApp.allow_root"},
        f"--ServerApp.root_dir={folder}": {"--notebook-dir", "--ServerApp.root_dir"},
        f"--LabApp.default_url=/lab/tree/{lessons()[0].name}": {"--LabApp.default_url"},
    }
    # JupyterLab's terminals then find this command, even if no environment has been activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if os.name == "posix" and not sys.stdout.isatty():  # or a login shell would set PATH anew
        shell, setting = os.environ.get("SHELL", "sh"), "--ServerApp.terminado_settings"
        ours[f"{setting}=shell_command={shell}"] = {setting}
    # A terminal opens where the server runs, which is also where an option's file is looked for.
    if not any(os.path.exists(option.rpartition("=")[2]) for option in options):
        os.chdir(folder)
    sys.argv = ["jupyter-lab", *(option for option in ours if not ours[option] & given), *options]
    labapp.main()  # type: ignore[no-untyped-call]


def read_source(words: Sequence[str], **shape: Any) -> object:
    """The tree of scores on the command line, of a file, or for - of standard input."""
    text = " ".join(words)
    if text == "-":
        text = stream_text(sys.stdin.buffer, "Standard input")
    elif os.path.isfile(text) or FILE.fullmatch(text):
        text = file_text(text)
    return make_tree(text, **shape)


def read_steps(text: str | None) -> Any:
    """The steps of --steps, as `save` takes them: all, overview, one, or such as 0,4,10-20."""
    if text is None or text in ("all", "overview"):
        return text
    part = r"\s*(\d{1,16})(?:-(\d{1,16}))?\s*"
    if not re.fullmatch(f"{part}(,{part})*", text):
        raise InputError(f"--steps is {text!r}. Give all, overview, or steps such as 0,4,10-20.")
    ranges = [range(int(first), int(last or first) + 1) for first, last in re.findall(part, text)]
    return int(text) if text.isdigit() else (step for steps in ranges for step in steps)


class ScoresCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, with a space before each negative score so that it is no option."""
        options = [p for p in self.params if isinstance(p, click.Option) and not p.is_flag]
        wants_value = {name for option in options for name in option.opts}
        spaced = [
            f" {arg}" if re.match(r"(?i)-([\d.∞]|inf)", arg) and before not in wants_value else arg
            for before, arg in zip(("", *args), args, strict=False)
        ]
        return super().parse_args(ctx, spaced)


@cli.command(cls=ScoresCommand)
@click.argument("source", nargs=-1)
@click.option("--board", help="A tic-tac-toe board, such as XO./.X./..O, in place of SOURCE.")
@click.option("--to-move", metavar="X|O")
@click.option("--side", metavar="X|O", help="Who is MAX on the board: by default, who moves.")
@click.option("--prefer-fast-wins", is_flag=True)
@click.option("--first", metavar="max|min", default="max", help="Who moves at the root.")
@click.option("--branching", type=int, help="Children of each node, for a flat list.")
@click.option("--levels", help="A cycle of players, such as max,chance.")
@ALGORITHM
@TIES
@click.option("--depth", type=int, help="Stop after so many moves, and estimate.")
@click.option(
    "--order", metavar="TEXT", type=read_order, help="right-to-left, best, worst, or moves: 5,1,3."
)
@BOUNDS
@click.option("--table", is_flag=True, help="Use a transposition table.")
@click.option("--steps", help="all, overview, or steps such as 0,4,10-20.")
@click.option(
    "--show", "picture", metavar="step|question|answer", default="step", help="What to save."
)
@WINDOWS
@click.option("--code/--no-code", default=None, help="Save the code and the stack too, or not.")
@click.option("--standalone/--no-standalone", default=True, help="A whole .tex, or one to \\input.")
@click.option(
    "-o", "--output", metavar="FILE", help="Save as .html, .pdf, .gif, .png, .svg or .tex."
)
def show(
    source: tuple[str, ...],
    board: str | None,
    steps: str | None,
    output: str | None,
    picture: str,
    **options: Any,
) -> None:
    """Print or save the dry run of SOURCE: scores, a file, or - for standard input."""
    from .kits.export.films import film_of
    from .kits.export.saving import chosen_steps, save

    shape = {key: options.pop(key) for key in ("first", "branching", "levels")}
    how = {key: options.pop(key) for key in ("windows", "code", "standalone")}
    rules = {key: options.pop(key) for key in ("to_move", "prefer_fast_wins")}
    if bool(source) == (board is not None):
        raise InputError(
            "Give either scores, as in: show 3 5 2 9, or a board: show --board XO./.X./..O"
        )
    if board is None and any([*rules.values(), options["side"]]):
        raise InputError("--side, --to-move and --prefer-fast-wins are for a --board, not scores.")
    if board is not None and shape != {"first": "max", "branching": None, "levels": None}:
        raise InputError(
            "--first, --branching and --levels are for scores. A board takes --to-move."
        )
    if picture != "step" and not output:
        raise InputError("--show chooses the picture to save. Name a file with -o.")
    if board is None and options["depth"] is not None:
        raise InputError("--depth needs a heuristic, and only a --board has one.")
    options["algorithm"] = options["algorithm"] or (
        "minimax" if options["cut_on_equal"] and not options["bounds"] else "alphabeta"
    )
    game = read_source(source, **shape) if board is None else TicTacToe(board, **rules)
    run = search(game, **options)
    if output:
        saved = save(run, output, steps=read_steps(steps), show=picture, **how)
        for file in saved if isinstance(saved, list) else [saved]:
            click.echo(f"Wrote {file}")
        return
    film, last = film_of(run), len(run.steps) - 1
    if steps is None and last >= MOST_PRINTED:
        steps = "overview"
        click.echo(f"An overview of {last + 1:,} steps. Use --steps all for every one.")
    wanted = range(last) if steps == "all" else chosen_steps(film, read_steps(steps), 10**6, "Text")
    for step in (run.steps[n] for n in wanted if n != last):
        indent = "  " * min(step.node.depth, 20)
        click.echo(f"{step.index:>{len(str(last))}} {indent}{step.sentence}")
    click.echo(f"{last} " + run.steps[last].sentence.replace(". The optimal", ".\nThe optimal"))


@cli.command()
@click.option("-o", "--output", metavar="FILE", default="quiz.pdf", show_default=True)
@click.option("-n", "--count", default=1, show_default=True, help="How many different versions.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same quiz.")
@click.option("--branching", default=2, show_default=True)
@click.option("--depth", default=3, show_default=True)
@click.option("--min-cuts", type=int, help="By default 1 for alpha-beta.")
@click.option("--deep-cutoff", is_flag=True)
@ALGORITHM
@TIES
@click.option("--order", metavar="right-to-left", help="Search the last child first.")
@BOUNDS
@click.option("--key", metavar="FILE", help="Where the key goes: a .pdf, or a .csv to mark from.")
@WINDOWS
@click.option("--paper", metavar="A4|Letter", default="A4", show_default=True)
@click.option("--title", default="")
def quiz(
    output: str, count: int, algorithm: str | None, min_cuts: int | None, **options: Any
) -> None:
    """Write a worksheet of random trees, and its key."""
    from .kits.practice.exercises import exercises, within
    from .kits.practice.worksheets import worksheet

    kind = {key: options.pop(key) for key in ("seed", "branching", "depth", "deep_cutoff")}
    about_cuts = min_cuts or kind["deep_cutoff"] or not options["cut_on_equal"]
    algorithm = algorithm or ("alphabeta" if about_cuts else "minimax")
    if min_cuts is None:
        min_cuts = int(algorithm.lower().startswith("alpha") and kind["depth"] > 1)
    rng, trees = random.Random(kind["seed"]), []
    for graph in exercises(count, min_cuts=min_cuts, **kind):
        scores = make_tree(graph).root.scores
        if options["order"] == "right-to-left":  # the cuts asked for are then made from that side
            scores.reverse()
        if options["bounds"]:
            scores = within(scores, checked_bounds(options["bounds"]), rng)
        trees.append(make_tree(scores, kind["branching"]))
    with warnings.catch_warnings(record=True) as notes:
        files = worksheet(trees, output, algorithm, **options)
    for file in files:
        click.echo(f"Wrote {file}")
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)


@cli.command()
@click.argument("assignment", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@HAND_INS
@MARKS_FILE
@click.option("--feedback", metavar="FOLDER", help="Write a page for each hand-in.")
@TIME_LIMIT
def mark(assignment: Path, paths: tuple[str, ...], feedback: str | None, **options: Any) -> None:
    """Mark notebooks by the check cells of ASSIGNMENT. Their code runs with your rights."""
    from .kits.marking import commands

    pages = Path(feedback).expanduser() if feedback else None
    commands.mark(assignment, expanded(paths), feedback=pages, **options)


@cli.command()
@HAND_INS
@click.option("--function", metavar="NAME", required=True, help="The function to check in each.")
@click.option("--takes", metavar="tree|scores|board|grid", help="Its input: by default a tree.")
@click.option("--prunes", is_flag=True, default=None, help="It must skip what alpha-beta skips.")
@click.option("--decimals/--no-decimals", default=None, help="Try decimal scores too, or not.")
@click.option("--height", type=int, help="Only lists of scores of this height.")
@click.option("--marks", help="Its own X, O and empty, such as xo_ or X,O,None or 1,-1,0.")
@click.option("--starts", metavar="X|O|either", help="Who began the game.")
@click.option("--plays", metavar="X|O|either", help="Whose moves are asked.")
@click.option("--fast-wins", is_flag=True, default=None, help="It must take the quickest win.")
@MARKS_FILE
@TIME_LIMIT
def check(paths: tuple[str, ...], **options: Any) -> None:
    """Check one function in .py files and notebooks. Their code runs with your rights."""
    from .kits.marking import commands

    commands.check(expanded(paths), as_option, **options)


def expanded(words: Sequence[str]) -> list[Path]:
    """The paths that are named, or that match a pattern which the shell has left, as on Windows."""
    paths: list[Path] = []
    for word in map(os.path.expanduser, words):
        if not (names := [word] if os.path.lexists(word) else sorted(glob.glob(word))):
            raise InputError(f"There is no file or folder {word}.")
        paths += map(Path, names)
    return paths


def as_option(advice: Advice) -> str | None:
    """The option that an error advises, as it is typed here, if some command has it."""
    name, value = advice.name.replace("TicTacToe()", "board"), advice.value
    if not any(
        option.name == name for command in cli.commands.values() for option in command.params
    ):
        return None
    flag = ("--no-" if value is False else "--") + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return flag
    if isinstance(value, range):
        return f"{flag} {value[0]}-{value[-1]}"
    text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"{flag} {shlex.quote(text)}"


def refuse(text: str) -> int:
    click.echo(f"Error: {' '.join(text.split())}", err=True)
    return 2


def main(args: Sequence[str] | None = None) -> int:
    """Run a command. Bad input gives one line on stderr."""
    for stream in (sys.stdout, sys.stderr):  # α and ≥ must survive a pipe on Windows
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:  # on Windows, click would take the scores [3,5,2,9] for a pattern of file names
        cli.main(args, "minimax-viz", standalone_mode=False, windows_expand_args=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.Abort:
        return 130
    except click.ClickException as error:
        return refuse(error.format_message())
    except InputError as error:
        return refuse(error.worded(as_option))
    except (OSError, UnicodeError) as error:
        return refuse(str(error))
    return 0
