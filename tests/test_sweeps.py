"""Stored answers to many seeded questions. `REFRESH=1 scripts/test -k transcript` rewrites them.

Other tests check that such answers are right. These show what a change does to all of them.
"""

import random
import re
from itertools import chain

from tests.coach.test_reasons import mistakes
from tests.helpers.support import ROOT, play
from tests.test_transcripts import assert_matches_stored
from yahtz.coach.aims import RankedMoves
from yahtz.coach.reasons import explain_move
from yahtz.play.turn_lines import digits
from yahtz.rules import RULE_SETS
from yahtz.solver.goals import percentage_goal, target_goal
from yahtz.solver.turn import TurnSolver

SWEEPS = ROOT / "tests/transcripts/sweeps"
LINES = """\
66612 sixes; 66612; 6661; 666123; 66617; 66612 0; 66612 00; 12346 a; 6; 61; 6 f; 61 sixes; 0; 18;
19 chance; 5 chance; 6 sixes; sixes 1000; sixes 18 18; 18 sixes 18; 66612 sixes 66612; 66612 18;
sixes 6 6 6 1 2 18; 6 6 6 1 2 18 sixes; sixes -; sixes 18 -; 66612 sixes -; a; a 2; a c; a 3k 20;
a fh; 2 a; 3 fours; three 4s; 2 twos; 1 ones; 3 fh; 3 three; six sixes; three; straight; fo; Ann;
Ann 66612; Bob; Bob fh; Ann Bob fh; yahtzee; yahtzee 0; yatzee; yahtzee bonus; 44444 z; 44444 a;
44444 x; 33333 x; 33333 a; 66612 z; 44444 yatzee; threes 15; fours 20; ones 5; chance; chance 30;
3k; 3k 30; ls 30; sxies 18; 66612 sxies; pass; 666 pass; 66612 pass; undo that; 12345 sm 40;
threez 9; a 18; 12346 z -"""
FIXES = """\
; Ann; Ann 1; Eve 1 x; Ann 0 x; Ann 9 x; Ann 01 x; Ann 1 x; Ann 1 44444 x; Ann 1 threes 9;
Ann 1 yahtzee 0; Ann 2 ones; Ann 2 ones 3; Ann 2 threes 12; Ann 2 33312; Ann 2 33312 threes 10;
Ann 2 66666 0; Ann 2 ones 7; Ann 2 z; Ann 2 55555 ls; Ann 2 33333 ls 40; Ann 2 12346 ls 40;
Ann 2 three; Ann 2 oops; Ann threes 6; Ann 33312 threes; Ann fours 8; Ann threes; Bob 1 x; Bob x;
Ann 1 f; Ann 2 in; Ann x y"""
SHEETS = {
    "standard": ["66666 z", "12346 x", "threes 9", "sixes 0"],
    "classic": ["66666 0", "12346 0", "33312 0", "11246 0"],
}


def assert_stored(name, lines):
    assert_matches_stored("".join(f"{line}\n" for line in lines), SWEEPS / f"{name}.out")


def answer_to(line, rules, before):
    """Return what a score sheet says to one line, up to its next question."""
    script = "".join(f"{one}\n" for one in (*before, line))
    players = ("--player", "Ann", "--player", "Bob")
    result = play(script, "--real-dice", "--brief", "--rules", rules, *players)
    said = re.split(r"(?m)^(?:Ann|Bob), .*\?.*\n", result.out)[-2].splitlines()
    return f"{line} => " + " ".join(one for one in said if not one.startswith(("You ", "Card ")))


def test_transcript_of_typed_turns(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    told = []
    for rules, turns in SHEETS.items():
        for situation in ([], ["44444"], ["66612", "2", "45"], ["66612 sixes", "undo"]):
            if rules == "standard" or not situation:
                told.append(f"# {rules}, after {'; '.join(turns + situation)}")
                lines = (" ".join(line.split()) for line in LINES.split(";"))
                told += [answer_to(line, rules, turns + situation) for line in lines]
        fixes = (" ".join(["fix", *line.split()]) for line in FIXES.split(";"))
        told += [f"# {rules}", *(answer_to(line, rules, turns) for line in fixes)]
    assert_stored("turns", told)


def test_transcript_of_reasons():
    told = []
    for name, rules in RULE_SETS.items():
        for game, graded in mistakes(rules, random.Random(name), 80):
            card, dice, left = game.card, game.dice, game.rolls_left
            reason = graded.reason()
            told.append(f"{name} {digits(dice)} {left}: " + " | ".join(chain(*reason)))
            goal = target_goal(rules, card, round(graded.best.value) + 10)
            if rules.has_levels:
                goal = percentage_goal(rules, card, card.total)
            solver = TurnSolver(rules, card, goal)
            best, *others = solver.options(dice, left)
            moves = [best, *(one for one in others if one.move == graded.played.move)]
            reason = explain_move(RankedMoves(solver, dice, left, moves))
            told.append(f"  {goal.kind}: {reason.text}")
    assert_stored("reasons", told)
