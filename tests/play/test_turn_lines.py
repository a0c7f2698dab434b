"""With real dice, a line gives a turn by its faces or by its points, whole or not at all."""

import json
import random
import re
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from tests.helpers.stage import staged
from tests.helpers.support import SAMPLES, command, play
from tests.helpers.tables import code_of, home_of, records_in
from yahtz.game import Fill, Roll, Seat, advance, new_game
from yahtz.play.keys import BadAnswer
from yahtz.play.turn_lines import read_turn
from yahtz.rules import RULE_SETS

SHEET = ("--real-dice", "--rules", "standard", "--player", "Ann")
TWO = (*SHEET, "--player", "Bob")
ROLLS = sorted({tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5)})
SHORT = {"three-of-a-kind": "3k", "four-of-a-kind": "4 of a kind", "sixes": "6s", "ones": "1s"}
POINTS = ["1s 3", "2s 6", "3s 9", "4s 12", "5s 15", "6s 18", "3k 20", "4k 0", "fh", "ss", "ls 0"]
POINTS += ["yahtzee", "chance 30"]


def totals():
    return [player["score"] for player in command("games", "--json").json[0]["players"]]


def lines(*script):
    return "".join(f"{line}\n" for line in script)


def played(game, line):
    """Return the score that a line makes, or None if it only throws the dice."""
    for move in read_turn(game, line):
        game = (step := advance(game, move)).after
    return step.score


def random_position(rules, chance):
    game = new_game(rules, [Seat("O'Neil"), Seat("Bob")][: rules.most_seats])
    for _turn in range(chance.randrange(13) * len(game.seats)):
        dice = (chance.randint(1, 6),) * 5 if chance.random() < 0.3 else chance.choice(ROLLS)
        game = advance(game, Roll(dice)).after
        game = advance(game, Fill(chance.choice(game.choices()).box)).after
    return game


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("name", ["standard", "reveal"])
def test_every_legal_turn_gives_the_same_score_in_every_form(name, seed):
    rules, chance = RULE_SETS[name], random.Random(seed)
    game = random_position(rules, chance)
    for dice in [*chance.sample(ROLLS, 4), (chance.randint(1, 6),) * 5]:
        faces = chance.choice(["", " ", ","]).join(map(str, chance.sample(dice, 5)))
        for score in rules.choices(game.card, dice):
            box, points = score.box, score.points
            word = chance.choice([box, rules.label(box), rules.key(box), SHORT.get(box, box)])
            forms = [f"{faces} {word}", f"{word} {faces}", f"{faces} {word} {points}"]
            forms += [f"{word}: {faces} = {points}", f"O’Neil {faces} {word}"]
            others = (one for one in ROLLS if len(set(one)) > 1)
            is_only_way = all(rules.points(box, one) != points for one in others)
            if is_only_way or not rules.restricts_choice(game.card, dice):
                forms += [f"{word} {points}", f"o'neil, {word} for {points} points"]
            assert [played(game, form) for form in forms] == [score] * len(forms), forms


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("name", RULE_SETS)
def test_any_line_is_played_whole_or_refused_with_one_that_works(name, seed):
    chance, counts = random.Random(seed), Counter()
    game = random_position(RULE_SETS[name], chance)
    words = ["66612", "33333", "6", "6", "1", "2", "3", "0", "18", "25", "30", "777", "-", "?"]
    words += ["sixes", "three", "fh", "3k", "chance", "z", "x", "yatzee", "Bob", "O'Neil", "no"]
    for _line in range(60):
        line = " ".join(chance.choices(words, k=chance.randint(1, 4)))
        try:
            played(game, line)
            counts["played"] += 1
        except BadAnswer as refusal:
            request, example = str(refusal).split("\nFor example: ")
            assert request.startswith("Please ") and played(game, example), line
            counts["refused"] += 1
    assert counts["refused"]


@pytest.mark.parametrize(
    ("line", "scored"),
    [
        ("12346 small", "30 in SMALL STRAIGHT"),
        ("33345 3 of a kind", "18 in THREE OF A KIND"),
        ("3 3 3 4 3 k", "16 in FOUR OF A KIND"),
        ("66612sixes", "18 in SIXES"),
        ("full house", "25 in FULL HOUSE"),
        ("18 in sixes", "18 in SIXES"),
        ("Ann got a full house", "25 in FULL HOUSE"),
        ("a 3", "3 in ONES"),
        ("got a 3 of a kind 20", "20 in THREE OF A KIND"),
        *((line, "15 in FIVES") for line in ("put 15 in fives", "three fives", "3 5s")),
        ("four fours", "16 in FOURS"),
        ("2 aces", "2 in ONES"),
        *((line, "0 in YAHTZEE") for line in ("no yahtzee", "cross out yahtzee")),
        *((line, "0 in YAHTZEE") for line in ("yahtzee 0", "0 yahtzee", "yahtzee -", "scratch z")),
    ],
)
def test_what_a_family_says(line, scored):
    result = play(line + "\n", *TWO)
    assert result.starting("Please", "Ann scores") == [f"Ann scores {scored}."]
    assert bool(result.starting("Ann rolls")) == (len(re.findall(r"\d", line)) >= 5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sixes 19", "SIXES can give 0, 6, 12, 18, 24 or 30. For example: sixes 18"),
        ("chance 0", "CHANCE can give 5 to 30."),
        ("3k 31", "THREE OF A KIND can give 0 or 5 to 30."),
        ("fh 30", "FULL HOUSE can give 0 or 25."),
        ("sixes", "add the points or the faces"),
        ("66612 sixes 24", "66612 gives 18 in SIXES. For example: 66612 sixes"),
        ("Bob sixes 18", "it is Ann's turn"),
        ("4 fours", "which you mean: fours 4, or fours 16."),
        ("chnace 21", '"chnace": the nearest name of a box is CHANCE. For example: 66612 chance'),
        ("Ann 33322 house", '"house": the nearest name of a box is FULL HOUSE.'),
        ("yatzee 0", '"yatzee": the nearest name of a box is YAHTZEE.'),
        ("oops", '"oops": it names no box. To mend a slip, type undo'),
        ("66612 12345 sixes", "the faces and the box"),
        ("sixes 1 8", "the box and its points"),
    ],
)
def test_a_refusal_says_what_would_do(line, cause):
    result = play(line + "\n", *TWO)
    (please,) = result.starting("Please", "Ann scores", "Ann rolls")
    assert cause in please


@pytest.mark.parametrize(
    ("line", "faces"),
    [("yahtzee", "66666"), ("yahtzee bonus", "66666"), ("44444 yahtzee", "44444")],
)
def test_a_second_yahtzee_is_told_where_to_go(line, faces):
    (please,) = play(lines("yahtzee", line), *SHEET).starting("Please")
    assert f"YAHTZEE BONUS is added for you. For example: {faces} " in please


@pytest.mark.parametrize(
    ("script", "total"),
    [
        (["fix Ann fours 16"], 16 + 20 + 12 + 3),
        (["fix Ann 44442 fours"], 16 + 20 + 12 + 3),
        (["fix Ann 1 44442"], 16 + 20 + 12 + 3),
        (["fix Ann 3k 22"], 12 + 22 + 12 + 3),
        (["fix Ann 3 k 22"], 12 + 20 + 22 + 3),
        (["o", "1", "16"], 16 + 20 + 12 + 3),
    ],
)
def test_a_turn_may_be_corrected_by_its_box_or_by_its_points_alone(script, total):
    result = play(lines("fours 12", "3k 20", "sixes 12", "ones 3", *script), *SHEET)
    assert (result.starting("Please"), totals()) == ([], [total])


def test_points_are_five_alike_only_when_nothing_else_gives_them():
    result = play(lines("yahtzee", "chance 30", "sixes 30", "ls", "chance 30", "fours 16"), *SHEET)
    assert "F: a joker must go to its own upper box" in result.starting("Please")[0]
    assert totals() == [50 + (30 + 100) + 40 + (30 + 100) + 16]


def test_a_turn_of_points_is_stored_without_faces_and_every_report_takes_it():
    play(lines(*POINTS[:5]), *SHEET, "--computer", "good", "--record", "r")
    assert '{"score": "ones", "points": 3}' in Path("r").read_text().splitlines()
    assert play(lines("66612 f", *POINTS[6:]), "resume").starting("Final score: Ann 353")
    assert command("replay", "r").starting("Ann rolls") == ["Ann rolls: 6 6 6 1 2"]
    ann = command("review", "--json").json["players"][0]
    assert ann["par"] + ann["luck"] - ann["lost"] == pytest.approx(353, abs=0.001)
    assert ([move["turn"] for move in ann["moves"]], len(ann["turns_of_points"])) == ([6], 12)
    assert "counts as luck" in command("review", "--all").out
    assert [(one["best"], one["yahtzees"]) for one in command("stats", "--json").json] == [(353, 2)]


@pytest.mark.parametrize("goal", ["points", "percentage"])
def test_a_picture_game_of_points_is_all_luck(goal):
    boxes = [*POINTS[:6], "3k", "4k", "yaht 0", "fh", "straight", "chance 1 20", "chance 2 27"]
    assert play(lines(1, *boxes), "reveal", *SHEET[:1], *SHEET[3:]).starting("Final score: Ann 280")
    (ann,) = command("review", "--json", "--for", goal).json["players"]
    # The boxes earn 2.5 + 4 + 2.5 + 5 + 4, and each point 0.4.
    expected = 280 if goal == "points" else 18 + 0.4 * 280
    assert (ann["lost"], ann["par"] + ann["luck"]) == (0, pytest.approx(expected, abs=0.001))


def test_the_sample_of_a_sheet_of_points_opens_whole():
    replayed = command("replay", SAMPLES / "record-4-points.jsonl")
    assert replayed.starting("Final") == ["Final score: Ann 353"]


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({"dice": {"from": "system"}}, {"score": "sixes", "points": 18}),
        ({"rules": "classic"}, {"score": "sixes", "points": 18}),
        ({}, {"score": "sixes", "points": 19}),
        ({}, {"score": "sevens", "points": 0}),
    ],
)
def test_a_record_with_points_that_cannot_be_is_refused(changes, line):
    header = json.loads((SAMPLES / "record-4-points.jsonl").read_text().splitlines()[0])
    Path("r").write_text(lines(json.dumps(header | changes), json.dumps(line)))
    assert "r, line 2: " in command("replay", "r").err


@pytest.mark.parametrize(
    ("then", "total", "faces"),
    [
        (["55512 fives"], 15, "5 5 5 1 2"),
        (["Ann fives 15"], 15, None),
        (["fh 25"], 25, None),
        (["chance"], 21, "6 6 6 1 2"),
        (["chance 21"], 21, "6 6 6 1 2"),
        (["55512", "fives"], 15, "5 5 5 1 2"),
        (["2", "45", "66", "sixes", "undo", "44412 fours"], 12, "4 4 4 1 2"),
        (["55512 fives 16", "undo", "ls"], 40, None),
    ],
)
def test_after_undo_a_line_replaces_the_turn_or_keeps_its_faces(then, total, faces):
    result = play(lines("66612 sixes", "undo", *then), *TWO, "--record", "r")
    assert f"Ann, your dice? {then[0]}" in result.lines
    assert totals() == [total, 0]
    turn = play("o\n", "resume").starting(" 1. ")[0]
    assert turn.startswith(f" 1. {faces}, ") if faces else not turn[4].isdigit()


def test_after_undo_in_classic_a_new_line_replaces_the_turn():
    play(lines("66612 0", "undo", "12345 0"), "--real-dice", "--player", "Ann")
    assert totals() == [45]


def test_faces_that_were_just_typed_are_not_replaced_by_a_slip():
    result = play(lines("66612", "55512 fives", "sixes 24", "66612 sixes 18"), *TWO)
    assert (len(result.starting("Please")), totals()) == (2, [18, 0])


@pytest.mark.parametrize(
    ("first", "fix", "now"),
    [
        ("66612 sixes", "chance", "6 6 6 1 2, CHANCE 21"),
        ("66612 sixes", "3k 21", "6 6 6 1 2, THREE OF A KIND 21"),
        ("66612 sixes", "sixes 24", "SIXES 24"),
        ("sixes 18", "full house", "FULL HOUSE 25"),
        ("sixes 18", "fives 55512", "5 5 5 1 2, FIVES 15"),
    ],
)
def test_fix_and_o_take_the_same_forms(first, fix, now):
    for script in ([f"fix ann 1 {fix}"], ["o", "1", fix]):
        assert f"Turn 1 of Ann is now {now} (" in play(lines(first, *script), *TWO).out


@pytest.mark.parametrize("fix", ["Ann 1 chance", "Ann 1 66612 f 24", "Ann 1 three 9", "Cy 1 fh"])
def test_a_refused_fix_shows_one_that_works(fix):
    (please,) = play(lines("sixes 18", f"fix {fix}"), *TWO).starting("Please ")
    assert please.endswith("For example: fix Ann 1 sixes 18")


def test_a_turn_of_points_that_is_swapped_is_asked_for_its_new_points():
    script = lines("sixes 18", "chance 22", "o", 1, "chance 21", "y", 19, 12)
    assert "SIXES can give" in play(script, *SHEET).starting("Please ")[0]
    assert totals() == [21 + 12]


@pytest.mark.parametrize("colour", ["--color", "--no-color"])
@pytest.mark.parametrize("count", range(1, 7))
def test_every_column_is_shown_from_the_first_prompt_on(terminal, count, colour):
    names = ["Ann", "Bob", "Cy", "Dora", "Eve", "Fay"][:count]
    game = terminal(*SHEET[:3], *(f"--player={name}" for name in names), colour)
    for keys, last_words in (("", "sixes 18"), ("sixes 18\r", "scores 18")):
        rows = game.press(keys, "your dice? ").splitlines()
        rows += [] if keys == "" or len(rows) > 2 else game.see("your dice? ").splitlines()
        screen = "\n".join(rows[-24:])
        assert re.search(" +".join(names), screen) and last_words in screen
        assert "Rolls left" not in screen
        assert max(map(len, rows)) <= 80


def test_a_narrow_window_shows_the_columns_that_fit_and_the_other_totals(terminal):
    game = terminal(*TWO, "--player=Cy", "--player=Dora", "--player=Eve", size=(24, 40))
    screen = game.see("your dice? ")
    assert re.search("Ann +Bob +Cy", screen) and "Dora 0. Eve 0." in screen
    assert max(map(len, screen.splitlines())) <= 40


def test_a_curled_apostrophe_is_the_same_player_and_stats_lists_those_it_knows():
    for name in ("O'Neil", "O’Neil"):
        play(lines(*POINTS), *SHEET[:3], "--player", name)
    assert [one["games"] for one in command("stats", "O'Neil", "--json").json] == [2]
    assert "The players are: O’Neil." in command("stats", "Neil").lines


@pytest.mark.slow
def test_points_and_a_replaced_turn_reach_a_table(person):
    ann = person("Ann", "host", *SHEET)
    bob = person("Bob", "join", code_of(ann), "--player", "Bob")
    ann.see("Ann, your dice? ")
    ann.press("66612 6s\r", "Waiting for Bob.")
    ann.press("-", "Ann, your dice? ")
    ann.send("fives 15\r")
    bob.see("Ann scores 15 in FIVES.")
    bob.see("Bob, your dice? ")
    bob.send("fh\r")
    ann.see("Bob scores 25 in FULL HOUSE.")
    bob.see("Waiting for Ann.")
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))


def test_a_turn_with_rerolls_goes_back_to_its_own_question():
    result = play(lines("66612", "1", "5", "3", "sixes", "undo"), *SHEET)
    assert result.starting("Ann, ")[-1].startswith("Ann, how many dice to reroll")


def test_help_on_a_sheet_does_not_warn_of_the_top_ten():
    (undo,) = play(lines("sixes 18", "?"), *SHEET).starting("  undo")
    assert undo.endswith("takes back a move")


def test_a_zero_is_a_slip_only_for_a_person_with_rolls_left():
    script = lines("12346", "1", "1", "1", "1", "1", "1", "z")
    assert "A slip?" not in play(script, *SHEET).out
    assert "A slip?" in play(lines("12346", "z"), *SHEET).out


def test_a_misspelt_yahtzee_is_a_second_one_only_once_that_box_is_filled():
    first, second = play(lines("yatzee", "yahtzee", "yatzee"), *SHEET).starting("Please")
    assert ("nearest name of a box is YAHTZEE" in first, "second Yahtzee" in second) == (True, True)


def test_a_watcher_is_not_taught_to_type_turns():
    screen = staged("@ Ann hosts standard 1 real", "@ Bob joins", "$ join K7QM2XPD --watch")
    assert ("Waiting for Ann." in screen, "Roll your own dice" in screen) == (True, False)
