"""Write the README's animation: a few steps of a dry run, moving as they do in the browser."""

from collections.abc import Iterator
from pathlib import Path

import minimax_viz as mv
from minimax_viz.core.picture.scene import Group, Scene, Text, moved, paragraph
from minimax_viz.core.run_picture import RunPicture
from minimax_viz.core.words.sentences import sentence
from minimax_viz.kits.export.gif import gif

GIF = Path(__file__).parent.parent / "docs/dry-run.gif"
STEPS = range(9, 20)
MOVES = 8  # images in a motion
TICK, PAUSE = 40, 1700  # ms


def caption(run: mv.Run, index: int, width: float) -> Iterator[Text]:
    """The sentence in rows, with each name in its colour."""
    said = sentence(run.steps[index])
    colors = [color or "ink" for text, color in said.runs for _ in text]
    for row in paragraph(said, width):
        start, runs = 0, []
        for word in row.text.split(" "):
            color = colors[start]
            name = word if color == "ink" else word[0]  # here every name is one letter
            runs += [(name, color), (f"{word.removeprefix(name)} ", "ink")]
            start += len(word) + 1
        del colors[:start]
        yield row._replace(runs=tuple(runs))


def under_way(group: Group, left: float) -> Group:
    """A group with this share of its way still to go."""
    x, y = group.comes_from or (0, 0)
    return group._replace(x=group.x + left * x, y=group.y + left * y)


def scenes() -> Iterator[tuple[Scene, int]]:
    """Each image's scene, and how long it stays."""
    run = mv.search(mv.EXAMPLES["eight scores"], "alphabeta")
    picture, last = RunPicture(run, (848, 410)), len(run.steps) - 1
    for index in (*STEPS, last):
        width, height, groups = picture.scene(index)
        groups.append(Group(3, height + 6, tuple(caption(run, index, width))))
        moves = MOVES if any(group.comes_from for group in groups) else 0
        for to_go in range(moves, -1, -1):
            placed = [under_way(group, (to_go / MOVES) ** 2) for group in groups]
            pause = TICK if to_go else 2 * PAUSE if index == last else PAUSE
            yield Scene(width + 16, height + 62, moved(placed, 8, 8)), pause


if __name__ == "__main__":
    stills, pauses = zip(*scenes(), strict=True)
    GIF.write_bytes(gif(stills, list(pauses)))
