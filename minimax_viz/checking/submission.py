"""The process in which one learner's file is loaded and checked. `marking.py` starts it."""

import os
import pickle
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InputError
from .answers import fate
from .check import check
from .guard import Guard, Stopped
from .marking import Verdict
from .silence import AskedForInput

SECONDS_TO_LOAD = 8  # more than for a call, since a file may import large libraries


def verdict_on(file: Path, name: str, options: dict[str, Any]) -> Verdict:
    try:
        code = compile(file.read_bytes(), file, "exec")
    except SyntaxError as error:
        place = f" at line {error.lineno}" if error.lineno else ""
        return Verdict(False, [f"It does not compile: {type(error).__name__}{place}: {error.msg}."])
    except (OSError, ValueError) as error:
        return Verdict(False, [f"It cannot be read: {error}."])
    # As an import would load it, so that what is under `if __name__ == "__main__"` does not run.
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__, sys.argv = str(file), [str(file)]
    os.chdir(file.parent)
    sys.path.append(str(file.parent))  # last, so that a classmate's random.py hides nothing
    with Guard() as guard:
        outcome = guard.attempt(exec, code, vars(module), extra=SECONDS_TO_LOAD)
    if outcome.error:
        sentences = [f"While loading, it {fate(outcome)}"]
        if isinstance(outcome.error, Stopped | AskedForInput | SystemExit):
            sentences.append('Code that plays a game belongs under if __name__ == "__main__".')
        return Verdict(False, sentences)
    function = vars(module).get(name)
    if not callable(function):
        return Verdict(False, [f"It has no function named {name}."])
    try:
        report = check(function, **options)
    except InputError as error:
        return Verdict(False, error.args)
    counterexample = "" if report.counterexample is None else str(report.counterexample)
    if report.to_move is not None:
        counterexample += f" with {report.to_move} to move"
    return Verdict(report.passed, report.details.sentences, counterexample, report.mistake)


def main() -> None:
    file, name, options, answer = pickle.load(sys.stdin.buffer)
    answer.write_bytes(pickle.dumps(verdict_on(file, name, options)))
    os._exit(0)  # with no wait for anything that their code left behind


if __name__ == "__main__":
    main()
