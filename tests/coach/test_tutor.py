"""`--tutor` comments at once on a move that gives away 2 points or more."""

import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.helpers.stage import staged
from tests.helpers.support import ALWAYS_STOP, COUNT, SAMPLES, card, command, dice, plain, play
from yahtz.cli.screen import open_screen
from yahtz.coach.tutor import Tutor
from yahtz.dice import SystemDice
from yahtz.game import Fill, Game, Reroll, Roll, Seat, SideAction, advance
from yahtz.record import new_header
from yahtz.rules.reveal import REVEAL
from yahtz.rules.standard import STANDARD
from yahtz.store.record_format import read_record_file
from yahtz.user import User

ANN = ("--player", "Ann")
# Each of these throws away one die of five sixes.
BLUNDERS = {"classic": "1\n1\n", "standard": "1\n1\n", "reveal": "1\n1r\n"}
FACES = ("--dice", "66666 1" + "12346" * 20)


def comment(result):
    return " ".join(line.removeprefix("Tutor: ") for line in result.starting("Tutor:"))


@pytest.mark.parametrize("flags", [(), ("--brief",)])
@pytest.mark.parametrize("rules", BLUNDERS)
def test_it_gives_the_cost_the_better_move_and_the_reason(rules, flags):
    result = play(BLUNDERS[rules], "--rules", rules, *ANN, *FACES, "--tutor", *flags)
    best, *others = command("advise", "66666", "--rules", rules, "--json").json["options"]
    cost = best["expected"] - next(one for one in others if len(one["reroll"]) == 1)["expected"]
    assert comment(result).startswith(
        f"With 6 6 6 6 6 you gave away {cost:.1f} points. Better: take"
    )
    assert re.search(
        r"[Kk]eeping 6 6 6 6 instead gains .*, but loses .* this turn", comment(result)
    )
    assert len(result.starting("Tutor:")) <= 3


def test_only_a_move_that_costs_two_points_gets_a_comment():
    script = "2\n14\n1\n3\n0\n" * 20
    seats = (*ANN, "--computer", "good", "--seed", "3")
    tutored = play(script, *seats, "--tutor", "--record", "game")
    moves = command("review", "game", "--json").json["players"][0]["moves"]
    costs = [move["lost"] - move["spent"] for move in moves]
    assert any(0.5 < cost < 2 for cost in costs)
    told = re.findall(r"gave away (\S+) points", comment(tutored))
    assert told == [f"{cost:.1f}" for cost in costs if cost >= 2]
    assert tutored.starting("Ann,") == play(script, *seats).starting("Ann,")


def test_the_move_can_be_taken_back_without_a_question(terminal):
    game = terminal(*ANN, *FACES, "--tutor")
    game.see(COUNT)
    assert "Tutor: " in game.press("11", COUNT)
    assert "Tutor: " not in game.press("-", COUNT) + game.press("0", COUNT)
    assert "Ann scores 50 in YAHTZEE." in game.everything
    assert "Hint:" in game.press("h", COUNT)


def test_it_bars_the_top_ten_even_if_the_game_goes_on_without_it():
    play("", *ANN)
    assert "yahtz resume --tutor" in play("0\n", "resume", "--tutor").out
    play(ALWAYS_STOP, "resume")
    assert command("scores", "--json").json == []
    assert command("stats", "--json").json[0]["games"] == 1


def test_a_copy_of_a_tutored_game_stays_out_of_the_top_ten():
    play("", *ANN, "--record", "game")
    shutil.copy("game", "copy")
    play("0\n", "resume", "game", "--tutor")
    assert "had a hint" in play(ALWAYS_STOP, "resume", "copy").out
    assert command("scores", "--json").json == []


@pytest.mark.parametrize("flags", [("--seed", "7"), ("--real-dice",)])
def test_its_help_is_recorded_once_for_the_person_and_is_not_replayed(flags):
    turns = "12346 0\n" * 2 if "--real-dice" in flags else "0\n" * 2
    play(turns, *ANN, "--computer", "good", "--tutor", "--record", "game", *flags)
    log = read_record_file("game").record().log
    assert [step.before.name for step in log if step.move is SideAction.HINT] == ["Ann"]
    assert "hint" not in command("replay", "game").out


def test_a_game_that_is_left_before_any_move_has_had_no_help():
    play("", *ANN)
    play("q\ny\n", "resume", "--tutor")
    play(ALWAYS_STOP, "resume")
    assert len(command("scores", "--json").json) == 1


def test_the_tutors_hint_may_stand_where_version_2_0_put_it():
    shutil.copy(SAMPLES / "record-3-tutor.jsonl", "game")
    assert '{"hint": true}\n{"end"' in Path("game").read_text()
    assert command("replay", "game").starting("Final score: Ann")
    assert command("review", "game").status == 0


def test_it_says_nothing_of_points_spent_on_winning():
    # Bob leads by 45 as Ann's last turn brings a full house. Only a Yahtzee can win.
    seats = (Seat("Ann"), Seat("Bob"))
    header = new_header(STANDARD, seats, SystemDice(), practice=False, scores=None)
    filled = [box for box in STANDARD.boxes if box != "yahtzee"]
    ann = card(*(box for box in filled if box != "full-house"), turns_left=1)
    game = Game(STANDARD, seats, (ann, card(*filled, upper=45, turns_left=0)))
    game = advance(game, Roll(dice("33322"))).after
    tutor = Tutor(open_screen(User()), header)
    assert tutor.comment(advance(game, Reroll((4, 5)))) == []
    assert tutor.comment(advance(game, Fill("yahtzee")))


@pytest.mark.parametrize(("begun", "resumed"), [((), ("--tutor",)), (("--tutor",), ())])
def test_resume_takes_it_or_remembers_it(begun, resumed):
    play("", *ANN, *FACES, "--record", "game", *begun)
    assert comment(play("1\n1\n", "resume", "game", *resumed))


def test_again_keeps_it_and_says_so():
    first = play(ALWAYS_STOP, *ANN, "--tutor")
    again = play(ALWAYS_STOP, "again")
    (notice,) = first.starting("The tutor")
    assert (notice in again.lines, bool(comment(again))) == (True, True)
    play(ALWAYS_STOP, *ANN)
    assert not comment(play(ALWAYS_STOP, "again"))


def test_a_tutored_game_is_not_warned_of_the_top_ten_and_ends_on_no_empty_one():
    result = play("0\n?\n" + ALWAYS_STOP, *ANN, "--tutor")
    listed = [" ".join(line.split()) for line in result.starting("  H ", "  undo ")]
    assert listed == [
        "H gives a hint; a second H shows how the turn may end",
        "undo takes back a move",
    ]
    assert "TOP TEN" not in result.lines
    assert "A tutored game stays out of the top ten." in result.lines


def test_with_real_dice_a_reroll_that_was_not_entered_costs_nothing():
    sheet = ("--rules", "standard", "--real-dice", *ANN, "--tutor")
    assert not comment(play("11246 ones\n", *sheet))
    assert "Better: take 50 points in YAHTZEE." in comment(play("66666 ones\n", *sheet))


def test_a_bot_that_resumes_a_tutored_game_is_charged_no_hint():
    play("", *ANN, "--tutor", "--record", "game")
    before = Path("game").read_text()
    assert '"ask"' in command("resume", "--json").out
    assert Path("game").read_text() == before


def test_the_way_back_names_the_tutor_only_if_the_game_does_not_keep_it():
    assert play("", *ANN, "--tutor").lines[-1].endswith("yahtz resume")
    play("", *ANN)
    assert command("resume", "--tutor").lines[-1].endswith("yahtz resume --tutor")


def test_a_bot_and_a_table_have_no_tutor():
    assert command(*ANN, "--tutor", "--json").status == command("host", "--tutor").status == 2


@pytest.mark.slow
@pytest.mark.parametrize("colour", ["--color", "--no-color"])
@pytest.mark.parametrize(
    ("flags", "start", "keys"),
    [
        (("--computer", "perfect"), "", "1111"),
        (("--rules", "standard", "--computer", "perfect"), "", "a\r"),
        (("--rules", "standard", "--player", "Bob"), "", "a\r"),
        (("--rules", "reveal"), "y1", "a"),
    ],
)
def test_the_last_result_the_comment_and_the_prompt_fit(terminal, colour, flags, start, keys):
    game = terminal(*ANN, *flags, colour, "--tutor", "--dice", "66666 6 1" + "12346" * 20)
    prompt = "your move? " if start else COUNT
    game.press(start, prompt)
    game.press(keys, " scores ")
    game.see("Tutor:")
    game.see(prompt)
    lines = plain(game.everything).split("\n")
    result = max(number for number, line in enumerate(lines) if " scores " in line)
    assert len(lines) - result <= 24
    assert any(line.startswith("Tutor:") for line in lines[result:])
    assert max(map(len, lines[result:])) <= 80


def test_with_real_dice_a_stop_after_a_reroll_is_graded_against_the_last_roll():
    sheet = ("--rules", "standard", "--real-dice", *ANN, "--tutor")
    assert "Better: keep 6 6 6 6" in comment(play("66612\n2\n45\n61\nones\n", *sheet))


@pytest.mark.parametrize(
    ("flags", "turn"),
    [("--brief --dice 66666" + "12346" * 9, r"a\r"), ("--real-dice", r"66666 a\r")],
)
def test_where_no_board_can_scroll_it_away_the_comment_comes_before_a_computers_turn(flags, turn):
    seats = "--player Ann --computer easy --rules standard --tutor"
    screen = staged(f"$ {seats} {flags}", turn)
    assert screen.index("Tutor:") < screen.index("Easy rolls")


@pytest.mark.parametrize(
    ("is_terminal", "color", "brief", "most"),
    [
        (True, False, False, 2),
        (True, True, False, 3),
        (False, False, False, 3),
        (True, False, True, 3),
    ],
)
def test_only_the_framed_picture_game_takes_a_line_from_it(is_terminal, color, brief, most):
    header = new_header(REVEAL, [Seat("Ann")], SystemDice(), practice=False, scores=None)
    step = advance(Game(REVEAL, header.seats, (card(),), 0, dice("42423"), 2, ()), Fill("ones"))
    screen = SimpleNamespace(is_terminal=is_terminal, color=color, brief=brief)
    assert len(Tutor(screen, header).comment(step)) == most
