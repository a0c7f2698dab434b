import json
import re

import pytest

from tests.helpers.support import ALWAYS_STOP, SAMPLES, command, play
from yahtz.coach.grader import Grader
from yahtz.dice import RealDice
from yahtz.game import Fill, Roll
from yahtz.record import Record, make_seats, new_header
from yahtz.rules.standard import STANDARD

EVERY_LETTER = "".join(f"2\n14\n{letter}\n" for letter in "abcdeftkumlxz") * 3
GAMES = {
    "classic": ("2\n14\n1\n3\n0\n" * 20, "--player", "Bob", "--computer", "good"),
    "standard": (EVERY_LETTER, "--computer", "easy"),
    "reveal": ("1\n" + "".join(f"14r\n{letter}\n" for letter in "abcdeftkzulxw"),),
}


def recorded(rules, seed="1"):
    script, *seats = GAMES[rules]
    seated = ("--rules", rules, "--player", "Ann", *seats)
    return play(script, *seated, "--seed", seed, "--record", "game")


@pytest.mark.parametrize("seed", "123")
@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.slow
def test_the_score_is_par_plus_luck_less_what_was_lost(rules, seed):
    finals = recorded(rules, seed).starting("Final score")
    players = command("review", "game", "--json").json["players"]
    assert [f"Final score: {one['name']} {one['score']}" for one in players] == finals
    for one in players:
        assert one.keys() == {
            *("name", "score", "par", "luck", "lost", "spent", "moves"),
            *("rerolls_entered", "turns_of_points", "stand_in_turns"),
        }
        assert one["score"] == pytest.approx(one["par"] + one["luck"] - one["lost"], abs=1e-6)
        for figure in ("luck", "lost"):
            assert one[figure] == pytest.approx(sum(move[figure] for move in one["moves"]))
    verdicts = re.findall(
        r"scored (\d+): par (\S+), luck (\S+), given away ([\d.]*\d)(?:, spent \D+([\d.]*\d))?",
        " ".join(command("review", "game").out.split()),
    )
    assert len(verdicts) == len(players)
    for verdict in verdicts:
        score, par, luck, lost, spent = (float(figure or 0) for figure in verdict)
        assert score == pytest.approx(par + luck - lost - spent)


def test_a_thrown_away_yahtzee_is_the_costliest_move():
    faces = "66666 1" + "12346" * 12
    play("1\n3\n" + ALWAYS_STOP, "--player", "Ann", "--dice", faces, "--record", "game")
    first = command("review", "game", "--json").json["players"][0]["moves"][0]
    advice = command("advise", "66666", "--json").json
    same_faces = next(option for option in advice["options"] if len(option["reroll"]) == 1)
    assert first["luck"] == pytest.approx(advice["expected"] - 242.5362, abs=1e-3)
    assert first["lost"] == pytest.approx(advice["expected"] - same_faces["expected"])
    assert (first["played"]["reroll"], first["best"]["box"]) == ([3], "yahtzee")
    lines = command("review", "game").lines
    assert lines[lines.index("Costliest moves for Ann:") + 3].strip() == (
        "Played: keep 6 6 6 6. Better: take 50 points in YAHTZEE. On average,"
    )


def test_extra_turns_have_rows_of_their_own():
    play(ALWAYS_STOP, "--player", "Ann", "--dice", "22222" * 3 + "12346" * 12, "--record", "game")
    assert len(command("review", "game", "--all", "--brief").starting("Turn ")) == 15


def test_a_finished_game_mentions_it_and_is_the_default():
    ended = play(ALWAYS_STOP, "--player", "Ann")
    assert ended.out.count("yahtz review") == 1
    play("0\n", "--player", "Bob")
    assert command("review", "--json").json["players"][0]["name"] == "Ann"


def test_there_must_be_a_finished_game():
    assert "no finished game" in command("review").err
    play("0\n", "--player", "Ann", "--record", "game")
    result = command("review", "game", "--json")
    assert (result.status, result.out) == (1, "")
    assert "unfinished. To go on with it: yahtz resume game" in result.err


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("width", [40, 76, 80])
@pytest.mark.slow
def test_nothing_wraps(terminal, width, language):
    recorded("standard")
    for arguments in (["review", "game", "--all"], ["advise", "12356", "--rules", "standard"]):
        shown = terminal(*arguments, "--no-color", "--lang", language, size=(24, width))
        assert shown.finish() == 0
        assert max(map(len, shown.everything.splitlines())) <= width


def test_the_sample_record_with_a_computer_and_a_hint_still_opens():
    sample = SAMPLES / "record-1-standard.jsonl"
    end = json.loads(sample.read_text().splitlines()[-1])["end"]
    players = command("review", sample, "--json").json["players"]
    assert [(one["name"], one["score"]) for one in players] == [
        ("Ann", end[0]["score"]),
        ("Easy", end[1]["score"]),
    ]


@pytest.mark.parametrize("seed", "123")
@pytest.mark.parametrize("rules", GAMES)
def test_a_review_fits_one_screen_and_leaves_the_computer_alone(rules, seed):
    recorded(rules, seed)
    lines = command("review", "game").lines
    assert len(lines) <= 23
    assert "Costliest moves for Ann:" in lines
    assert not re.search("moves for (Good|Easy)", "\n".join(lines))
    assert lines[-1].endswith("yahtz review game --drill")


@pytest.mark.parametrize(("rules", "boxes"), [("classic", "0" * 13), ("standard", "abcdeftkumlzx")])
def test_a_score_sheet_is_not_blamed_for_rerolls_that_were_never_entered(rules, boxes):
    script = "".join(f"12466\n{box}\n" for box in boxes)
    ended = play(script, "--rules", rules, "--real-dice", "--player", "Ann")
    assert (ended.status, "review" in ended.out) == (0, False)
    told = command("review").out
    assert "the rerolls cannot be graded" in told
    assert not re.search("luck|Better: keep", told)
    assert not command("review", "--json").json["players"][0]["rerolls_entered"]


def test_a_computers_stop_beside_real_dice_is_graded_with_its_rolls_left():
    header = new_header(STANDARD, make_seats(["Ann"], ["easy"]), RealDice(), False, None)
    record, grader, costs = Record(header), Grader(), []
    for _seat in header.seats:
        record.add(Roll((1, 1, 1, 2, 4)))
        graded = grader.grade_step(header, record.add(Fill("ones")))
        costs.append((graded.game.rolls_left, graded.lost > 1))
    assert costs == [(0, False), (2, True)]
