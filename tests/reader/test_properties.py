"""Seeded properties of the one reader of typed lines."""

import random
import re
from collections import Counter
from functools import partial
from itertools import combinations_with_replacement
from unittest import mock

import pytest

from yahtz.dice import RealDice
from yahtz.errors import BadAnswer
from yahtz.game import Fill, Roll, advance
from yahtz.language import use_language
from yahtz.play.corrections import correction_keys
from yahtz.reader.meanings import BadReading, Reader
from yahtz.reader.turn_lines import actions_for
from yahtz.record import Record, make_seats, new_header
from yahtz.rules import RULE_SETS
from yahtz.rules.boxes import FACE_OF
from yahtz.rules.words import boxes_named

ROLLS = list(combinations_with_replacement(range(1, 7), 5))
SHORT = {"three-of-a-kind": "3k", "four-of-a-kind": "4 of a kind", "sixes": "6s", "ones": "1s"}
PAIRS = [
    *(("O’Neil", "Bob"), ("Sam", "Sam"), ("Zoe", "Zoé"), ("रानी", "रीना"), ("Team", "Team 2")),
    *(
        ("Ace", "Chance"),
        ("Mary", "Mary Ann"),
        ("Jean-Luc", "Jean"),
        ("🎲", "李雷"),
        ("Put", "Pts"),
    ),
]
WORDS = ["66612", "33333", "6", "6", "1", "2", "3", "0", "18", "25", "30", "140", "-", "?", ":"]
WORDS += [
    "sixes",
    "three",
    "fh",
    "3k",
    "chance",
    "z",
    "x",
    "yatzee",
    "Bob",
    "O'Neil",
    "no",
    "sxies",
]
MARKS = "-—,;:.!?=/()\"'*+_&…"
ADDED_WORDS = [
    "a",
    "got",
    "in",
    "for",
    "points",
    "no",
    "out",
    "zero",
    "not",
    "two",
    "Bob",
    "O'Neil",
]


def random_sheet(rules, chance, names=PAIRS[0]):
    """Return a record at the start of a turn of any seat."""
    seats = make_seats(names[: rules.most_seats], ())
    record = Record(new_header(rules, seats, RealDice(), False, None))
    for _turn in range(chance.randrange(12 * len(seats))):
        record.add(
            Roll((chance.randint(1, 6),) * 5 if chance.random() < 0.3 else chance.choice(ROLLS))
        )
        record.add(Fill(chance.choice(record.game.choices()).box))
    return record


def played(game, line):
    """Return the score that a line makes, or None if it only throws the dice."""
    for move in Reader(game).take(line, partial(actions_for, game)):
        game = (step := advance(game, move)).after
    return step.score


def fixed(record, line):
    """Return the score of the latest turn, once a `fix` line has corrected it."""
    correction = correction_keys(mock.Mock(), record)[1].run(line)
    return record.corrected_copy(correction).finished_turns()[-1].score


def forms_of(game, dice, score, chance):
    """Return the lines, without a name, that give these dice and this score."""
    rules, box, points = game.rules, score.box, score.points
    faces = chance.choice(["", " ", ",", "-"]).join(map(str, chance.sample(dice, 5)))
    word = chance.choice([box, rules.label(box), SHORT.get(box, box)])
    key = rules.key(box)
    forms = [f"{faces} {word}", f"{word} {faces}", f"{faces} {word} {points}"]
    forms += [f"{word}: {faces} = {points}", f"{faces}, {key}"]
    is_only_way = all(rules.points(box, one) != points for one in ROLLS if len(set(one)) > 1)
    if is_only_way or not rules.restricts_choice(game.card, dice):
        forms += [f"{word} {points}", f"{key} {points}", f"got {word} for {points} points"]
        forms += [f"put {points} in {word}"]
        forms += [] if points else [f"{word} -", f"{word} —", f"no {word}", f"cross out {word}"]
        if box in FACE_OF and points:
            count = ["one", "two", "three", "four", "five"][dice.count(FACE_OF[box]) - 1]
            forms += [f"{count} {word}", f"{count} {word} {points}"]
        if points and len(rules.dice_by_points(box)) == 2 and len(word) > 2:
            forms += [f"got a {word} {points}!"]
    return forms


@pytest.mark.parametrize("names", PAIRS, ids=ascii)
@pytest.mark.parametrize("name", ["standard", "reveal"])
def test_every_legal_turn_gives_the_same_score_in_every_form_and_under_fix(name, names):
    rules, chance = RULE_SETS[name], random.Random(f"{name} {names}")
    for dice in [*chance.sample(ROLLS, 3), (chance.randint(1, 6),) * 5]:
        record = random_sheet(rules, chance, names)
        game, number = record.game, record.game.card.turns_taken + 1
        score = chance.choice(rules.choices(game.card, dice))
        # The turn is first played wrongly, in the right box.
        wrong = next(
            d for d in ROLLS[1:] if score.box in [s.box for s in rules.choices(game.card, d)]
        )
        record.add(Roll(wrong))
        record.add(Fill(score.box))
        for form in forms_of(game, dice, score, chance):
            assert played(game, form) == played(game, f"{game.name}: {form}") == score, form
            for opening in (f"{game.name}: {number},", f"{game.name.upper()}: got"):
                assert fixed(record, f"fix {opening} {form}") == score, (opening, form)
            # Without those marks a line may mean two things, but never just the wrong one.
            for outcome in (
                partial(played, game, f"{game.name} {form}"),
                partial(fixed, record, f"fix {game.name} {number} {form}"),
            ):
                try:
                    assert outcome() == score, outcome.args[1]
                except BadAnswer as refusal:
                    assert "which you mean" in str(refusal), outcome.args[1]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", ["standard", "reveal"])
def test_adding_a_mark_or_a_word_never_raises_a_score(name, language):
    use_language(language)
    rules, chance, counts = RULE_SETS[name], random.Random(name + language), Counter()
    game = Record(new_header(rules, make_seats(PAIRS[0], ()), RealDice(), False, None)).game

    def points(line):
        try:
            moves = actions_for(game, Reader(game).meanings(line)[0])
        except BadReading:
            return None
        return getattr(moves[0], "points", None) if len(moves) == 1 else played(game, line).gain

    for _turn in range(12):
        dice = chance.choice(ROLLS)
        score = chance.choice(rules.choices(game.card, dice))
        for line in chance.sample(forms_of(game, dice, score, chance)[3:], 3):
            if (before := points(line)) is None:
                continue
            gaps = [found.start() for found in re.finditer("^| |$", line)]
            edits = [(at, f" {word} ") for at in gaps for word in ADDED_WORDS]
            edits += [(at, mark) for at in range(len(line) + 1) for mark in MARKS]
            for at, added in chance.sample(edits, 60):
                after = points(longer := line[:at] + added + line[at:])
                assert (after or 0) <= before, (line, longer)
                counts[after is None] += 1
    assert min(counts[True], counts[False]) > 100


def random_line(chance):
    return " ".join(chance.choices(WORDS, k=chance.randint(1, 4)))


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_line_is_read_the_same_on_every_card(name):
    chance, counts = random.Random(name), Counter()
    games = [random_sheet(RULE_SETS[name], chance).game._replace(seat=0) for _card in range(3)]

    def read(game, line):
        try:
            return Reader(game, is_fix=line.startswith("fix")).meanings(line)
        except BadReading as refusal:
            return refusal.request

    for _line in range(500):
        line = chance.choice(["", "fix O'Neil "]) + random_line(chance)
        first, *others = (read(game, line) for game in games)
        assert others == [first, first], line
        counts[type(first)] += 1
    assert counts[list] and counts[str]


@pytest.mark.parametrize("name", ["standard", "reveal"])
def test_every_example_plays_and_scores_in_the_box_that_was_named(name):
    rules, chance, examples = RULE_SETS[name], random.Random(name), 0
    for _card in range(30):
        game = random_sheet(rules, chance).game
        for line in (random_line(chance) for _line in range(60)):
            try:
                played(game, line)
            except BadAnswer as refusal:
                request, _words, example = str(refusal).partition("\nFor example: ")
                assert request.startswith("Please "), line
                assert all(quoted in line.lower() for quoted in re.findall('"(.*)"', request))
                if example:
                    spelt = line.replace("yatzee", "yahtzee").replace("sxies", "sixes")
                    named = {box for word in spelt.split() for box in boxes_named(rules, word)}
                    assert played(game, example).box in named, (line, example)
                    examples += 1
    assert examples > 5


@pytest.mark.parametrize("names", [*PAIRS[:-1], ("Back", "Away"), ("Fix", "Ann Back")], ids=ascii)
@pytest.mark.parametrize("word", ["away", "back"])
def test_away_and_back_find_the_player_named_whatever_is_added(names, word):
    chance = random.Random(f"{names} {word}")
    game = random_sheet(RULE_SETS["standard"], chance, names).game
    assert Reader(game).seat_in(word, word) == game.seat
    for seat, (name, *_rest) in enumerate(game.seats):
        for line in (f"{name} {word}", f"{name.upper()}, {word}!"):
            assert Reader(game).seat_in(line, word) == seat, line
            with pytest.raises(BadReading):
                Reader(game).meanings(line)
        for added in [*MARKS, "got", "no", "not", "sixes"]:
            assert Reader(game).seat_in(f"{name} {added} {word}", word) in (seat, None), added
        assert Reader(game).seat_in(f"{name} not {word}", word) is None
