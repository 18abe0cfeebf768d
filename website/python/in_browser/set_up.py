"""What the browser's Python does before any cell."""

import gc
import sys

from . import flood

# Through @cache, some 740 calls fill Chromium's stack, which kills Python with no message.
sys.setrecursionlimit(600)


def set_up() -> None:
    import pyodide_kernel as kernel  # type: ignore[import-not-found]

    # Now, because later each import also asks the page for the student's files.
    import minimax_viz.dry_runs
    import minimax_viz.kits.cards.drawing
    import minimax_viz.kits.editing.editors
    import minimax_viz.kits.editing.records  # noqa: F401

    kernel.ipython_shell.Completer.use_jedi = False  # Tab completes without its 2 MB
    flood.limit(kernel.ipython_shell, kernel.stdout_stream, kernel.stderr_stream)


gc.disable()  # importing makes no garbage
set_up()
gc.freeze()
gc.enable()
