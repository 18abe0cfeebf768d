"""Steps as slides: 16:9, with the largest type at which the tree is whole."""

from collections.abc import Iterator

from ...core.picture.frames import Frame
from ...core.picture.panels import code_size
from ...core.picture.picture import Picture
from ...core.picture.scene import Scene, paragraph
from ...core.progress import tracked
from .films import Film

SLIDE = 960, 540  # in points: 16:9, and 7.5 inches high
WIDTHS = 624, 704, 800  # of pictures whose smallest type is then 18, 16 and 14 points
WITH_CODE = 904, 1008  # and 12.5 and 11
MARGINS, CAPTION, LINE = 16, 38, 20  # what a sentence adds to the width, the height, and a line


def slides(film: Film, steps: list[int], code: bool) -> list[Frame]:
    longest = sorted(map(film.sentence, steps), key=len)[-5:]
    for width in WIDTHS + WITH_CODE:
        lines = max(len(paragraph(sentence, width)) for sentence in longest)
        height = (width + MARGINS) * 9 // 16 - CAPTION - LINE * lines
        picture, frame = film.at((width, height), code, fills=True)
        if shows_all(picture) or (width == WIDTHS[-1] and not picture.source):
            break
    return list(map(frame, steps))


def shows_all(picture: Picture) -> bool:
    """Is nothing folded, and are the code and the stack whole if there are any?"""
    width, height = code_size(picture.source)
    has_code = picture.code and picture.code.w >= width and picture.code.h >= height
    has_panels = has_code and not picture.is_cramped
    return picture.with_footer.is_whole and bool(has_panels or not picture.source)


def of_one_size(frames: list[Frame]) -> Iterator[Scene]:
    """Scenes of one size, with room for the longest sentence."""
    lines = max(len(paragraph(frame.say, frame.scene.width)) for frame in frames)
    return (frame.captioned(lines) for frame in tracked(frames, "Drawing: {:,} steps"))
