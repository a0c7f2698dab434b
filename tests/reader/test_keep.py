"""What the coach prints can be typed back: `keep 55`, and its other moves."""

import json
import random
import re
from pathlib import Path

import pytest

from tests.helpers.stage import staged
from tests.helpers.support import COUNT, command, lines, play

GAMES = {"classic": [], "standard": [], "reveal": ["1"]}


def played(rules, faces, script, *options):
    """Return a game's refusals, and its moves other than throws and hints."""
    Path("r").unlink(missing_ok=True)
    arguments = ("--rules", rules, "--player", "Ann", "--record", "r", *options)
    dice = ["--dice", faces + "123456" * 5] if faces else ["--real-dice"]
    result = play(lines(*GAMES[rules], *script), *arguments, *dice)
    moves = map(json.loads, Path("r").read_text().splitlines()[1:])
    return result.starting("Please", "Veuillez"), [
        m for m in moves if not {"roll", "hint"} & m.keys()
    ]


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("line", ["keep 55", "keep 5 5", "Keep 5,5.", "Ann: keep 55"])
def test_it_rerolls_the_other_dice_and_the_last_of_like_ones(rules, line):
    assert played(rules, "51525", [line]) == ([], [{"reroll": [2, 4, 5]}])


@pytest.mark.parametrize("line", ["garder 55", "garde 55", "Gardez 5 5", "garder (("])
def test_in_french(line):
    assert played("standard", "51525", [line], "--lang=fr") == ([], [{"reroll": [2, 4, 5]}])


@pytest.mark.parametrize("before", [["2"], ["2", "1"], ["0"]])
def test_it_replaces_a_half_typed_move(before):
    assert played("standard", "51525", [*before, "keep 555"]) == ([], [{"reroll": [2, 4]}])


@pytest.mark.parametrize("rules", GAMES)
def test_with_real_dice_the_faces_may_come_first(rules):
    script = ["66612 keep 666", "63 keep 6666"]
    assert played(rules, "", script) == ([], [{"reroll": [4, 5]}, {"reroll": [5]}])


@pytest.mark.parametrize("rules", ["classic", "standard"])
def test_keeping_all_five_is_the_same_as_0(rules):
    def screen(line):
        options = ("--rules", rules, "--player", "Ann", "--seed", "7")
        return play(lines(line), *options).out.replace(f"{COUNT}{line}", COUNT)

    assert screen("keep 55666") == screen("0")


@pytest.mark.parametrize(
    ("rules", "script", "cause"),
    [
        ("classic", ["keep 45"], "5 1 5 2 5 has no 4."),
        ("reveal", ["keep 5555"], "5 1 5 2 5 has no 5 5 5 5."),
        ("standard", ["keep 7"], "just the faces to keep"),
        ("standard", ["keep"], "just the faces to keep"),
        ("standard", ["keep 555", "keep 555", "keep 555"], "no rolls are left"),
        ("standard", ["score 25 in FULL HOUSE"], "51525 gives 0 in FULL HOUSE"),
        ("classic", ["score 15 in FIVES"], "51525 gives 18 in THREE OF A KIND"),
        ("classic", ["stop with no score"], "51525 gives 18 in THREE OF A KIND"),
        ("classic", ["fives"], "one number from 0 to 5"),
        ("standard", ["2", "fives"], "name 2 different dice"),
    ],
)
def test_a_refusal_names_its_cause(rules, script, cause):
    (please,), moves = played(rules, "51525", script)
    assert cause in please
    assert len(moves) == script[:-1].count("keep 555")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("rules", GAMES)
def test_every_move_that_the_coach_prints_plays_as_it_says(rules, language):
    chance, kinds = random.Random(rules + language), set()
    # The first turn uses up FREE TURN, so that classic can end a turn with no score.
    first, filled = {"classic": ("0", "x")}.get(rules, ("a", "a"))
    for _position in range(8):
        faces = "".join(chance.choices("123456", k=5))
        asked = [
            "advise",
            faces,
            "--rules",
            rules,
            "--filled",
            filled,
            "--upper",
            int(first == "a"),
        ]
        options = command(*asked, "--json").json["options"]
        options = [one for one in options if one["box"] != "ones"]
        rows = command(*asked, "--brief", "--lang", language).out
        for words in re.findall(r"(?m)^\d+\. (.*?)(?:, | \()", rows):
            please, moves = played(rules, "12466" + faces, [first, words], "--lang", language)
            assert (please, len(moves)) == ([], 2), words
            (kind, value), *_nothing = moves[1].items()
            assert any(one["reroll" if kind == "reroll" else "box"] == value for one in options)
            if kind == "reroll":
                kept = sorted(face for at, face in enumerate(faces, 1) if at not in value)
                assert kept == re.findall(r"\d", words), words
            kinds.add(kind)
    assert "reroll" in kinds


@pytest.mark.parametrize(
    ("rules", "faces", "line", "move"),
    [
        ("classic", "33322", "score 25 in FULL HOUSE", {"score": "full-house"}),
        ("classic", "33322", "reroll all five", {"reroll": [1, 2, 3, 4, 5]}),
        ("reveal", "33322", "score 13 in CHANCE 2", {"score": "chance-2"}),
        ("standard", "33322", "score 0 in YAHTZEE", {"score": "yahtzee"}),
    ],
)
def test_the_coachs_other_moves(rules, faces, line, move):
    assert played(rules, faces, [line]) == ([], [move])


@pytest.mark.parametrize("line", ["stop with no score", "s'arrêter sans marquer"])
def test_no_score_in_classic(line):
    _please, moves = played("classic", "12466" * 2, ["0", line], "--lang=fr")
    assert moves == [{"score": "free-turn"}, {"score": None}]


def test_at_a_terminal_the_preview_shows_the_positions(terminal):
    game = terminal("--rules", "standard", "--player", "Ann", "--dice", "51525" + "666")
    game.see(COUNT)
    game.press("keep 55", "Enter: reroll dice 2 4 5")
    game.press("\r", "Ann rolls: 5 6 5 6 6")


def test_the_single_keys_of_the_1996_game_do_not_change(terminal):
    game = terminal("--player", "Ann")
    game.see(COUNT)
    assert "keep" not in game.press("?", "halts the game")
    game.press("k", "Please answer with one number")


def test_it_reaches_a_table():
    tour = ("$ host --rules standard --real-dice --player Ann", "@ Bob joins")
    screen = staged(*tour, "66612 keep 666\\r", "65 sixes\\r")
    assert "Ann scores 24 in SIXES." in screen
