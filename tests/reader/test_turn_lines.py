"""With real dice, a line gives a turn by its faces or by its points, whole or not at all."""

import json
import re
from pathlib import Path

import pytest

from tests.helpers.stage import staged
from tests.helpers.support import SAMPLES, command, lines, play, totals
from tests.helpers.tables import code_of, home_of, records_in

SHEET = ("--real-dice", "--rules", "standard", "--player", "Ann")
TWO = (*SHEET, "--player", "Bob")
POINTS = ["1s 3", "2s 6", "3s 9", "4s 12", "5s 15", "6s 18", "3k 20", "4k 0", "fh", "ss", "ls 0"]
POINTS += ["yahtzee", "chance 30"]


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
        ("three fives 15", "15 in FIVES"),
        ("chance 5+5+4+3+1", "18 in CHANCE"),
        ("straight 40", "40 in LARGE STRAIGHT"),
        ("Ann - sixes - 18", "18 in SIXES"),
        ('"sixes";18;', "18 in SIXES"),
        *((line, "50 in YAHTZEE") for line in ("yahtzee!", "Yahtzee.", "Ann: yahtzee", "5k")),
        *((f"yahtzee {dash}", "0 in YAHTZEE") for dash in "\u2010\u2013\u2014\u2212\uff0d"),
        *(
            (line, "0 in YAHTZEE")
            for line in ("yahtzee out", "nothing in yahtzee", "cross yahtzee out")
        ),
        ("Ann full house --", "0 in FULL HOUSE"),
        ("Ann - full house", "25 in FULL HOUSE"),
        ("three fives 55512", "15 in FIVES"),
        ("big straight", "40 in LARGE STRAIGHT"),
        ("little straight", "30 in SMALL STRAIGHT"),
        ("score 25 in FULL HOUSE", "25 in FULL HOUSE"),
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
        ("sixes 19", "SIXES can give 0, 6, 12, 18, 24 or 30."),
        ("chance 0", "CHANCE can give 5 to 30."),
        ("3k 31", "THREE OF A KIND can give 0 or 5 to 30."),
        ("fh 30", "FULL HOUSE can give 0 or 25."),
        ("sixes", "add the points or the faces"),
        ("66612 sixes 24", "66612 gives 18 in SIXES."),
        ("Bob sixes 18", "it is Ann's turn"),
        ("4 fours", "which you mean: fours 4, or fours 16."),
        ("chnace 21", '"chnace": the nearest name of a box is CHANCE. For example: chance 21'),
        ("Ann 33322 house", '"house": the nearest name of a box is FULL HOUSE.'),
        ("yatzee 0", '"yatzee": the nearest name of a box is YAHTZEE.'),
        (
            "oops",
            '"oops". Give just the faces and box',
        ),
        ("66612 12345 sixes", "the faces and box"),
        ("6 6 6 1 sixes", "faces of the 5 dice"),
        ("four 5s and a 2", 'check "four 5s and a 2". Give'),
        ("3 of a kind 6s", 'check "3 of a kind 6s". Give'),
        ("three fives 16", 'check "three fives 16". Give'),
        ("none", 'check "none". Give'),
        ("oops, that was 23", "O corrects an earlier turn."),
        *((line, "P shows the scores, undo takes") for line in ("score", "whose turn", "oops")),
        ("two 6", "which you mean: twos 6, or sixes 12."),
        ("one 3", "which you mean: ONES or THREES."),
        ("4-fours", "which you mean: fours 4, or fours 16."),
        *((line, "add the points") for line in ("Ann - full house,", '"Ann - full house"', "5 k,")),
        *(
            (line, "Please check")
            for line in ("yahtzee!-", "- full house", "no, full house", "no! full house")
        ),
        *((line, "Please check") for line in ("yahtzee :-)", "yahtzee: -", "sixes -18", "+6 f")),
        ("sixes " * 30, "too long"),
        ("\x1b[32mfh", 'check "[32mfh"'),
        *((line, "add the points or the faces") for line in ("Yahtzee;;", "Full house:", "fh .")),
        *((line, "add the points or the faces") for line in (",fh", "Ann;;fh", "fh...", "fh for")),
        *((line, "Please check") for line in ("yahtzee?", "x yahtzee", "sixes 18 -", "a z", "3 f")),
        ("sixes 1 8", "the box and its points"),
    ],
)
def test_a_refusal_says_what_would_do(line, cause):
    result = play(line + "\n", *TWO)
    (please,) = result.starting("Please", "Ann scores", "Ann rolls")
    assert cause in please


@pytest.mark.parametrize(
    "line", ["yahtzee", "44444 yahtzee", "yahtzee bonus", "bonus 100", "bonus 35", "ls 140"]
)
def test_a_bonus_or_second_yahtzee_is_told_how_to_give_a_joker(line):
    (please,) = play(lines("yahtzee", line), *SHEET).starting("Please")
    assert "type its five faces and an open box" in please
    assert please.endswith("For an earlier turn, type fix NAME TURN FACES BOX.")


def test_a_game_without_jokers_does_not_speak_of_their_bonus():
    (please,) = play(lines("1", "Ann", "yaht 160"), "reveal", "--real-dice").starting("Please")
    assert please == "Please check that: YAHT can give 0 or 60."


@pytest.mark.parametrize(
    ("line", "example", "gain"),
    [
        ("lorge straight", "large straight", 40),
        ("no ful house", "full house 0", 0),
        ("3 fivs", "fives 15", 15),
        ("large straight 140", "44444 large straight 40", 140),
        ("fix Ann 8 fours", "fix Ann: fours 8", -4),
        *((line, "", 0) for line in ("not chance", "chance nil", "yatzee", "ss 40", "Eve fh")),
    ],
)
def test_an_example_does_what_was_meant_or_there_is_none(line, example, gain):
    (please,) = play(lines("yahtzee", "fours 12", line), *SHEET).starting("Please")
    assert please.partition("For example: ")[2] == example
    play(lines(example), "resume")
    assert totals() == [62 + gain]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("six -", "Veuillez préciser : six : 0, ou six : 6."),
        (
            "chance -",
            "Veuillez vérifier : cela peut signifier chance : 0, ou chance : 6. "
            "Par exemple : chance : 6",
        ),
        ("deux 6", "Veuillez préciser : deux : 6, ou six : 12."),
        *((line, "Ann marque 0 en FULL.") for line in ("full -", "zéro full", "full rayé")),
        ("barré carré", "Ann marque 0 en CARRÉ."),
        ("un full", "Ann marque 25 en FULL."),
        ("trois cinq", "Ann marque 15 en CINQ."),
        ("deux : 6", "Ann marque 6 en DEUX."),
        ('as "', "Ann marque 3 en AS."),
        *((line, "Ann marque 18 en SIX.") for line in ("six &_", "--- &é six", "---&é\nsix")),
    ],
)
def test_french_words_and_the_azerty_row(line, told):
    assert play(lines(line), *SHEET, "--lang", "fr").starting("Veuillez", "Ann marque") == [told]


@pytest.mark.parametrize(
    ("names", "typed", "totals_after"),
    [
        (["Sam", "Sam"], "Sam (2)", [2, 6]),
        (["Sam", "Sam"], "sam", [6, 4]),
        (["Zoe", "Zoé"], "Zoé", [2, 6]),
        (["Zoé", "Zoe"], "Zoe", [2, 6]),
        (["Ann", "Zoé"], "zoe", [2, 6]),
        (["Zoë", "Zoé"], "zoe", [2, 4]),
        (["रानी", "रीना"], "रीना", [2, 6]),
        (["रानी", "Bob"], "रीना", [2, 4]),
        (["Team", "Team 2"], "Team 2", [2, 4]),
        (["Team", "Team 2"], "Team 2:", [2, 6]),
        (["Ann", "Bob Lee"], "bob", [2, 6]),
        (["Ann", "Bob Lee"], "bob-lee", [2, 6]),
        (["Bob Ray", "Bob Lee"], "bob", [2, 4]),
        (["Bob Lee", "Bob"], "bob", [2, 6]),
    ],
)
def test_a_name_finds_its_own_player_or_nobody(names, typed, totals_after):
    players = (*SHEET[:3], *(f"--player={name}" for name in names))
    result = play(lines("twos 2", "twos 4", f"fix {typed} twos 6"), *players)
    assert (totals(), bool(result.starting("Please"))) == (totals_after, totals_after == [2, 4])
    if not typed.startswith("Team"):
        play(lines("twos 2", "twos 4", "o", typed, 1, 6), *players)
        assert totals() == totals_after


def test_a_name_that_is_also_a_box_is_not_taken_for_the_box():
    result = play(lines("Ace 22221", "Ace 22221 twos"), *SHEET[:3], "--player", "Ace")
    assert result.starting("Please") == ["Please say which you mean: 22221 ones, or 22221."]
    assert totals() == [8]


@pytest.mark.parametrize(("box", "total"), [("ls 0", 62), ("ls 40", 202), ("3 fh", 187)])
def test_a_joker_is_corrected_by_its_box(box, total):
    result = play(lines("yahtzee", "fours 12", "44444 ls", f"fix Ann {box}"), *SHEET)
    assert (result.starting("Please"), totals()) == ([], [total])


def test_fix_by_a_box_alone_gives_its_fixed_points():
    play(lines("66612 fh", "fix Ann full house"), *SHEET)
    assert totals() == [25]


@pytest.mark.parametrize(
    ("word", "same"), [("help", "?"), ("quit", "q"), ("Exit!", "q"), ("Undo.", "undo")]
)
@pytest.mark.parametrize("opening", [[], ["o"]])
def test_a_command_may_be_a_word_and_may_end_in_a_mark(word, same, opening):
    def screen(answer):
        said = play(lines("fh", *opening, answer), *SHEET).lines
        return [line for line in said if not line.endswith(f"? {answer}")]

    assert screen(word) == screen(same)


def test_a_player_may_be_called_quit():
    play(lines(2, "Help", "Quit", "fh", "ss", "o", "quit", 1, "ls"), *SHEET[:3])
    assert totals() == [25, 40]


@pytest.mark.parametrize(
    ("script", "total"),
    [
        (["fix Ann fours 16"], 16 + 20 + 12 + 3),
        (["fix Ann 44442 fours"], 16 + 20 + 12 + 3),
        (["fix Ann 1 44442"], 16 + 20 + 12 + 3),
        (["fix Ann 3k 22"], 12 + 22 + 12 + 3),
        (["fix Ann 3, k 22"], 12 + 20 + 22 + 3),
        *(([f"fix Ann {box} 22"], 12 + 22 + 12 + 3) for box in ("3k,", "3 of a kind")),
        (["fix Ann sixes -"], 12 + 20 + 0 + 3),
        (["fix Ann 20 in fours"], 20 + 20 + 12 + 3),
        (["fix Ann 8 in fours"], 8 + 20 + 12 + 3),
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


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (["66612 sixes", "undo"], "full house", "which you mean: full house 25, or full house 0."),
        (["66612 sixes"], "fix Ann 1 full house", "1 full house 25, or fix Ann: 1 full house 0."),
        (["66612 sixes", "o", "1"], "full house", "full house 25, or full house 0."),
        (["sixes 18", "o", "1"], "no", "ESC or Q leaves the turn as it is."),
        *(
            (["66612", "2", "45"], line, "faces of the 2 dice")
            for line in ("25 in full house", "24 points sixes", "25 full house")
        ),
        *(
            (["fours 12"], f"fix Ann fours {points}", "Please type just fix")
            for points in ("+4", "-4", "- 4", "+ 4", "\u22124")
        ),
        (["fours 12", "fours 4", "o"], "Ann" + " -" * 30_000, "too long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_line_is_refused_rather_than_scored_by_a_guess(before, line, cause):
    play(lines(*before), *TWO)
    expected = totals()
    (please,) = play(lines(*before, line), *TWO).starting("Please")
    assert (cause in please, totals()) == (True, expected)


@pytest.mark.parametrize(
    ("script", "total"),
    [
        (["66612", "2", "45", "12 sixes"], 18),
        (["66612", "2", "45", "2 5 full house"], 0),
        (["66612 sixes", "undo", "u"], 0),
        (["66612", "full house"], 0),
        (["66612 sixes", "o", "1", "", "full house"], 0),
        (["sixes 18", "o", "1", "-"], 18),
    ],
)
def test_these_keep_their_meaning(script, total):
    assert (play(lines(*script), *TWO).starting("Please"), totals()) == ([], [total, 0])


@pytest.mark.parametrize("name", ["K", "Li", "Ace", "Chance", "Fix", "Six"])
def test_a_colon_closes_a_name(name):
    result = play(lines(f"{name}: 66661", f"{name}: sixes"), *SHEET[:3], "--player", name)
    assert result.starting("Please", f"{name} scores") == [f"{name} scores 24 in SIXES."]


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


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (["fix Ann 1 chance"], "add the points or the faces"),
        (["fix Ann 1 66612 f 24"], "66612 gives 18 in SIXES"),
        (["fix Ann 1 55555 ls 40"], "55555 gives 0 in LARGE STRAIGHT"),
        (["fix Ann 1 three 9"], "THREES or THREE OF A KIND"),
        (["fix Ann 3 k 22"], "fix Ann: three of a kind 22, or fix Ann: 3 four of a kind 22."),
        (["fix Ann fh"], "Ann has no turn in FULL HOUSE"),
        (["fix Ann 66612"], "fix NAME TURN FACES BOX"),
        (["fix Cy 1 fh"], "The players are: Ann, Bob."),
        (["o", "1", "Bob fh"], "keep to the turn of Ann"),
    ],
)
def test_a_refused_fix_names_its_cause(script, cause):
    (please,) = play(lines("sixes 18", *script), *TWO).starting("Please ")
    assert (cause in please, totals()) == (True, [18, 0])


def test_a_turn_of_points_that_is_swapped_is_asked_for_its_new_points():
    script = lines("sixes 18", "chance 22", "o", 1, "chance 21", "y", 19, "fives 15", 12)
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


def test_a_watcher_is_not_taught_to_type_turns():
    screen = staged("@ Ann hosts standard 1 real", "@ Bob joins", "$ join K7QM2XPD --watch")
    assert ("Waiting for Ann." in screen, "Roll your own dice" in screen) == (True, False)


@pytest.mark.parametrize("last", ["chance 30", "66665 chance"])
def test_what_was_not_graded_is_not_praised(last):
    play(lines(*POINTS[:-1], last), *SHEET)
    review, stats = (" ".join(command(name).out.split()) for name in ("review", "stats"))
    assert "no real mistake" not in review and "cannot be graded" in review
    assert ("given away" in review) == ("Only part of the game of Ann" in review) == ("6" in last)
    assert "given away" not in stats and "are not graded" in stats
    assert command("stats", "--json").json[0]["lost"] == []
