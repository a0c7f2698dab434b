import statistics

import pytest

from scripts.simulation import played_by, simulated_game
from tests.helpers.support import ALWAYS_STOP, COUNT, card, command, dice, play, statements
from yahtz.coach.grader import review_game
from yahtz.game import COMPUTERS, Fill, Reroll, Seat, advance, new_game
from yahtz.rules import RULE_SETS
from yahtz.solver.computer import Computer
from yahtz.solver.keeps import DISTINCT_ROLLS

BOTH = [RULE_SETS["classic"], RULE_SETS["standard"]]
each_rules = pytest.mark.parametrize("rules", BOTH, ids=lambda rules: rules.name)
each_level = pytest.mark.parametrize("level", COMPUTERS)


def position(rules, level, on, roll, rolls_left, thrown=0):
    game = new_game(rules, [Seat("Bot", level)])
    return game._replace(cards=(on,), dice=roll, rolls_left=rolls_left, to_roll=(), thrown=thrown)


def last_box(rules, box):
    return card(*(other for other in rules.boxes if other != box), upper=63, turns_left=1)


@each_rules
@each_level
@pytest.mark.parametrize(("faces", "odd_one"), [("66661", 5), ("16111", 2)])
def test_with_only_yahtzee_open_it_rerolls_the_odd_die(rules, level, faces, odd_one):
    computer, on = Computer(), last_box(rules, "yahtzee")
    games = (position(rules, level, on, dice(faces), 1 + n % 2, n) for n in range(100))
    assert set(map(computer.choose, games)) == {Reroll((odd_one,))}


@each_rules
@each_level
@pytest.mark.parametrize(("faces", "box"), [("21453", "large-straight"), ("33333", "yahtzee")])
def test_it_never_breaks_up_a_made_hand(rules, level, faces, box):
    computer = Computer()
    games = (position(rules, level, card(), dice(faces), 2, n) for n in range(100))
    assert set(map(computer.choose, games)) == {Fill(box)}


@each_rules
@each_level
@pytest.mark.slow
def test_it_has_a_legal_move_for_any_last_box(rules, level):
    computer = Computer()
    for box in rules.boxes:
        for number, roll in enumerate(DISTINCT_ROLLS):
            game = position(rules, level, last_box(rules, box), roll, number % 3, number)
            assert advance(game, computer.choose(game)).after != game


@pytest.mark.slow
@each_rules
@pytest.mark.parametrize(("level", "share"), [("perfect", 1), ("good", 0.9), ("easy", 0.75)])
def test_its_strength(rules, level, share):
    """Points given away vary far less than scores do, so few games are enough."""
    reviews = [review_game(simulated_game(rules, level, n))[0] for n in range(1, 81)]
    kept = 1 - statistics.mean(one.lost for one in reviews) / reviews[0].par
    assert kept == pytest.approx(share, abs=0.03 if share < 1 else 1e-9)


def test_it_gets_the_dice_that_a_person_in_its_seat_would():
    seated = ("--seed", "9", "--player", "Ann")
    against = play(ALWAYS_STOP, *seated, "--computer", "good")
    answers = []
    for line in against.starting("Ann,", "Good rerolls", "Good keeps"):
        positions = "".join(filter(str.isdigit, line)) if "rerolls" in line else ""
        answers += [str(len(positions)), positions]
    two_people = play("\n".join(answers), *seated, "--player", "Good")
    assert len(against.starting("Good rerolls")) > 10
    assert statements(two_people.out) == statements(against.out)


def test_a_resumed_game_and_a_replay_go_the_same_way():
    seated = ("--seed", "9", "--player", "Ann", "--computer", "easy")
    whole = play(ALWAYS_STOP, *seated)
    play("0\n0\n0\n", *seated, "--record", "game")
    assert play(ALWAYS_STOP, "resume", "game").starting("Final") == whole.starting("Final")
    assert command("replay", "game").starting("Easy ") == whole.starting("Easy ")


def test_it_stays_out_of_the_top_ten_and_the_stats():
    result = play("1\nPerfect\n" + ALWAYS_STOP, "--computer", "perfect")
    assert [line.rsplit(" ", 1)[0] for line in result.starting("Final")] == [
        "Final score: Perfect",
        "Final score: Perfect (2)",
    ]
    for listing in ("scores", "stats"):
        assert [row["name"] for row in command(listing, "--json").json] == ["Perfect"]


@pytest.mark.parametrize(("script", "computers"), [("0\n", 2), ("", 6)])
def test_computers_can_play_alone(script, computers):
    result = play(script, "--rules", "standard", *["--computer", "good"] * computers)
    assert (result.status, len(result.starting("Final"))) == (0, computers)


def test_there_are_six_seats_in_all():
    five = ["--computer", "easy"] * 5
    assert "Please answer 0 to 1." in play("2\n", *five).out
    assert command(*five, "--player", "A", "--player", "B").status == 2
    assert "one player" in command("--rules", "reveal", "--computer", "easy").err


def test_its_whole_turn_stays_in_view(terminal):
    seated = ("--rules", "standard", "--player", "Ann", "--computer", "perfect")
    game = terminal(*seated, "--dice", "12346 66123 456 12 12346")
    game.see(COUNT)
    shown = game.press("m\r", COUNT)
    assert shown.count("Perfect rolls:") == 3
    assert len(shown[shown.index("Ann scores") :].split("\n")) <= 24


def test_the_master_does_not_follow_the_noise_in_its_estimate():
    seats = ("--rules", "standard", "--player", "Ann", "--computer", "master", "--brief")
    result = play("x\nb\n", *seats, "--dice", "5514636253133222125216514254231")
    assert result.starting("Master scores")[1] == "Master scores 1 in ONES."


@each_rules
def test_a_review_blames_the_master_for_nothing(rules):
    seats = [Seat("A", "master"), Seat("B", "master")]
    reviews = review_game(played_by(rules, seats, [Computer().choose] * 2, 2))
    assert sum(review.lost for review in reviews) > 0
    assert [review.given_away for review in reviews] == [pytest.approx(0, abs=1e-4)] * 2
