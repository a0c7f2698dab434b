"""Players who make the best move but for one planted habit, which `stats` must name."""

import json
from types import SimpleNamespace

import pytest

from scripts.simulation import played_by
from tests.helpers.support import command
from yahtz.coach.habits import kind_of_mistake
from yahtz.coach.stats import PlayerStats
from yahtz.dice import SystemDice
from yahtz.game import Seat, new_game
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF
from yahtz.rules.standard import STANDARD
from yahtz.solver.turn import MoveRanker, Option
from yahtz.store.record_format import record_text


def stops_at_once(game, options):
    return next(option for option in options if option.score)


def uses_every_roll(game, options):
    return next((option for option in options if option.reroll), options[0])


def keeps_the_lowest_die(game, options):
    low = game.dice.index(min(game.dice))
    others = tuple(position for position in range(1, 6) if position != low + 1)
    return options[0]._replace(reroll=others) if options[0].reroll else options[0]


def boxes(options):
    """The boxes on offer, best first, if the best move is to fill one."""
    return [option for option in options if option.score] if options[0].score else []


def shuns_the_upper_boxes(game, options):
    best = options[0].score
    has_three = best and best.box in FACE_OF and best.points >= 3 * FACE_OF[best.box]
    lower = (one for one in boxes(options) if has_three and one.score.box not in FACE_OF)
    return next(lower, options[0])


def grabs_chance(game, options):
    is_lower = options[0].score and options[0].score.box not in FACE_OF
    return next(
        (one for one in boxes(options) if is_lower and one.score.box == "chance"), options[0]
    )


def zeroes_the_worst_box(game, options):
    is_poor = options[0].score and options[0].score.points < 3
    zeros = [one for one in boxes(options) if is_poor and not one.score.points]
    return zeros[-1] if zeros else options[0]


def store_games(home, habit, numbers):
    ranker = MoveRanker()
    (home / "games").mkdir(parents=True, exist_ok=True)
    for number in numbers:
        sources = [lambda game: habit(game, ranker.options(game)).move]
        record = played_by(STANDARD, [Seat("Ann")], sources, number)
        record.header = record.header._replace(dice=SystemDice(), practice=False)
        record.ended = True
        (home / f"games/1-g{number:06}.jsonl").write_text(record_text(record))


@pytest.mark.parametrize(
    ("habit", "kind"),
    [
        (stops_at_once, "stopping-early"),
        (uses_every_roll, "rolling-too-long"),
        (keeps_the_lowest_die, "keeping-wrong-dice"),
        (shuns_the_upper_boxes, "neglecting-bonus"),
        (grabs_chance, "spending-chance"),
        (zeroes_the_worst_box, "giving-up-wrong-box"),
    ],
)
def test_the_planted_habit_is_named_with_its_cost_and_an_example(home, habit, kind):
    store_games(home, habit, range(1, 4))
    (ann,) = command("stats", "--json").json
    named, example = ann["habit"], ann["habit"]["example"]
    assert named["kind"] == kind
    assert 0.8 * ann["lost_last_ten"] < named["cost"] <= ann["lost_last_ten"] + 1e-9
    moves = command("review", example.pop("handle"), "--json").json["players"][0]["moves"]
    assert example in [{key: move[key] for key in example} for move in moves]


def test_a_habit_is_seen_to_shrink_and_best_play_has_none(home):
    store_games(home, lambda game, options: options[0], [1])
    assert command("stats", "--json").json[0]["habit"] is None
    assert "habit" not in command("stats").out
    store_games(home, stops_at_once, range(1, 4))
    store_games(home, lambda game, options: options[0], range(4, 13))
    habit = command("stats", "--json").json[0]["habit"]
    assert 0 < habit["cost"] < habit["cost_before"] / 5
    sentence = f"stopping while a reroll is better, at {habit['cost']:.1f} points a game (earlier"
    assert sentence in " ".join(command("stats").out.split())


@pytest.mark.parametrize(
    "junk", [7, {"dozing": 900.0}, *({"stopping-early": cost} for cost in ("x", True, -1.0, 1e9))]
)
def test_a_damaged_cache_is_passed_over(home, junk):
    store_games(home, stops_at_once, [1])
    before, path = command("stats", "--json").json, home / "grades.json"
    cache = json.loads(path.read_text())
    path.write_text(json.dumps({**cache, "habits": dict.fromkeys(cache["habits"], junk)}))
    assert command("stats", "--json").json == before


@pytest.mark.parametrize(("bonus", "kind"), [(0, "neglecting-bonus"), (35, "choosing-wrong-box")])
def test_the_bonus_is_neglected_only_while_it_is_unpaid(bonus, kind):
    game = new_game(STANDARD, [Seat("Ann")])
    game = game._replace(cards=(game.card._replace(bonus=bonus),), dice=(6, 6, 6, 1, 2))
    played, best = (
        Option(0, score=Score(*one)) for one in (("three-of-a-kind", 21), ("sixes", 18))
    )
    assert kind_of_mistake(SimpleNamespace(game=game, played=played, best=best)) == kind


@pytest.mark.parametrize(
    ("points", "kind"),
    [(0, "giving-up-wrong-box"), (4, "giving-up-wrong-box"), (6, "choosing-wrong-box")],
)
def test_an_upper_box_is_given_up_with_fewer_than_three_dice(points, kind):
    played, best = (Option(0, score=Score(*one)) for one in (("twos", points), ("full-house", 25)))
    game = new_game(STANDARD, [Seat("Ann")])
    assert kind_of_mistake(SimpleNamespace(game=game, played=played, best=best)) == kind


@pytest.mark.parametrize(("high", "bands"), [(299, 8), (300, 5)])
def test_a_histogram_has_at_most_eight_bands(high, bands):
    assert len(PlayerStats.histogram(SimpleNamespace(scores=[100, high]))) == bands
