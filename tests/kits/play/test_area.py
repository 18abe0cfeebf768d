"""The board that is played on."""

import minimax_viz as mv

from ...core.test_pictures import assert_legible, labels


def test_a_column_keeps_its_number_under_its_value():
    widget = mv.play(mv.ConnectFour("112233"), depth=1)
    widget.hints.value = True
    scene = widget.view.frame_on_show.scene
    assert_legible(scene)
    found = sorted((y, (left + right) / 2, text.text) for text, left, right, y in labels(scene))
    values, numbers = found[:7], found[7:]
    assert [text for *_, text in numbers] == list("1234567")
    assert values[3][1:] == (numbers[3][1], "993")  # it wins, with the seventh disc
    widget.close()
