"""Stored answers to typed lines, and reasons. `REFRESH=1 scripts/test -k transcript` rewrites them.

Other tests check that such answers are right. These show how they read.
"""

import random
import re

from tests.helpers.positions import describe, mistakes
from tests.helpers.support import ROOT, assert_matches_stored, play
from yahtz.rules import RULE_SETS
from yahtz.terminal.text import wrap

SWEEPS = ROOT / "tests/transcripts/sweeps"
# The lines to try on each sheet, which is named by its rules and the lines that were played.
SHEETS = {
    "standard": """66612 sixes; 66612; 6661; 66612 18; sixes; sixes 19; sixes -; sixes 18 -;
        66612 sixes 24; full house; full house:; 3 fours; 4 fours; two 6; straight; straight 40;
        Bob fh; sxies 18; four 5s and a 2; bonus 35; oops""",
    "standard; yahtzee; chance 20; threes 9; fh": """yahtzee; threes 6; 44444 x; 33333 a; 33333 x;
        ls 140; fix; fix Ann threes 12; fix Ann 2 33312; fix Ann 2 yahtzee 0; fix Ann 9 x;
        fix Bob chance 22; fix Bob 2 fh -; fix Bob sixes 18""",
    "standard; 66612": "sixes; sixes 24; 55512 fives; oops",
    "standard; 66612; 2; 45": "61; 61 sixes; 6; 12346; sixes 18",
    "classic; 66612 0; 12346 0": "12345 0; 12345 ls; sixes 18; fix Ann 1 66666; fix Ann 1 66666 z",
}


def assert_stored(name, lines):
    assert_matches_stored("".join(f"{line}\n" for line in lines), SWEEPS / f"{name}.out")


def answer_to(line, rules, before):
    """Return what a score sheet says to one line, up to its next question."""
    script = "".join(f"{one}\n" for one in (*before, line))
    players = ("--player", "Ann", "--player", "Bob")
    result = play(script, "--real-dice", "--brief", "--rules", rules, *players)
    said = re.split(r"(?m)^(?:Ann|Bob), .*\?.*\n", result.out)[-2].splitlines()
    said = (one for one in said if not re.match(r"You |Card |Open: |Ann \d", one))
    return f"{line} => " + " ".join(said)


def test_transcript_of_typed_turns(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    told = []
    for sheet, lines in SHEETS.items():
        rules, *played = sheet.split("; ")
        told.append(f"# Ann and Bob play {rules}. So far: {'; '.join(played) or 'nothing'}")
        told += [answer_to(line.strip(), rules, played) for line in lines.split(";")]
    assert_stored("turns", told)


def test_transcript_of_reasons():
    told = []
    for name, rules in RULE_SETS.items():
        for game, graded in mistakes(rules, random.Random(name), 7):
            told += [*describe(game), *wrap(graded.reason().text, 79), ""]
    assert_stored("reasons", told)
