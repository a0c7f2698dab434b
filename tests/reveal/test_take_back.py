"""The percentage that is shown, when moves are taken back."""

import pytest

from tests.helpers.reveal_games import ANN, PERFECT
from tests.helpers.support import play


def shown(script):
    result = play("1\n" + script, *ANN, "--dice", PERFECT)
    return [line.removeprefix("Progress: level ") for line in result.starting("Progress")]


@pytest.mark.parametrize(
    ("moves", "percents"),
    [
        # Five of a face earn 10, and none of it costs 10.
        ("a undo b", [10, 0, -10]),
        ("a b undo undo a", [10, 20, 10, 0, 10]),
        ("a 1r undo b", [10, 20]),
    ],
)
def test_the_percentage_goes_back_with_its_box(moves, percents):
    assert shown(moves.replace(" ", "\n") + "\n") == [f"1, {percent}%" for percent in percents]
