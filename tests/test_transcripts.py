"""Whole games against their stored output. `REFRESH=1 scripts/test -k transcript` rewrites it.

A script's first line gives its purpose and its second the command. A tour is several runs, at a
terminal or a table too; `tests/helpers/stage.py` explains its lines. Transcripts guard the look;
the rules are tested against values worked out apart from the code.
"""

import shlex

import pytest

from tests.helpers.stage import Stage
from tests.helpers.support import ROOT, assert_matches_stored, nothing_left_open, play

SCRIPTS = sorted((ROOT / "tests/transcripts").glob("*.in"))
TOURS = sorted((ROOT / "tests/transcripts/tours").glob("*.in"))


def run(script):
    text = script.read_text("utf-8")
    return play(text, *shlex.split(text.splitlines()[1].removeprefix("# yahtz")))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_transcript(script):
    result = run(script)
    assert (result.status, result.err) == (0, "")
    assert_matches_stored(result.out, script.with_suffix(".out"))


@nothing_left_open
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.stem)
def test_transcript_of_a_tour(tour, monkeypatch):
    monkeypatch.setenv("YAHTZ_COMMAND", "/usr/local/bin/yahtz")
    assert_matches_stored(Stage(tour.read_text("utf-8")).play(), tour.with_suffix(".out"))


def test_the_game_that_fills_every_box_adds_up():
    result = run(ROOT / "tests/transcripts/every-box.in")
    total = 26 + 28 + 25 + 45 + 35 + 50 + 100 + 23 + (24 + 20 + 16 + 3) + 35 + 9
    assert result.starting("Final", "Ann earns", "No score") == [
        "Ann earns an extra turn.",
        "Ann earns the 35 point BONUS.",
        "No score for Ann.",
        f"Final score: Ann {total}",
    ]


def test_equal_totals_are_a_tie():
    result = play("0\n" * 26, "--dice", "12466" * 26, "--player", "A", "--player", "B")
    assert result.starting("Final", "The game") == [
        "Final score: A 19",
        "Final score: B 19",
        "The game is a tie.",
    ]
