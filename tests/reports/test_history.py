from pathlib import Path

import pytest

from tests.helpers.support import ALWAYS_STOP, command, play, statements
from yahtz.dice import ListedDice, SystemDice

NOTHING = "12466"
WITH_BONUS = "66661 66661 66661 55551 55551 44441 33331".replace(" ", "")


@pytest.fixture
def real_game(monkeypatch):
    """Plays a game that counts, with dice of our choosing."""

    def run(faces, *names):
        monkeypatch.setattr(SystemDice, "faces", ListedDice(faces + NOTHING * 26).faces)
        return play(ALWAYS_STOP, *(word for name in names for word in ("--player", name)))

    return run


def test_replay_tells_the_game_as_it_was_played():
    played = play("2\n14\n1\n5\n0\n" * 30, "--player", "Ann", "--player", "Bob")
    play("0\n", "--player", "Unfinished")
    replayed = command("replay")
    assert statements(replayed.out) == statements(played.out)
    assert replayed.starting("Ann rerolls", "Bob keeps")[:3] == [
        "Ann rerolls dice 1 4.",
        "Ann rerolls die 5.",
        "Bob keeps all five dice.",
    ]


def test_games_lists_the_latest_first_with_handles_that_work(real_game):
    real_game("", "Ann")
    play("", "--player", "Bob")
    unfinished, finished = command("games").lines[:2]
    assert unfinished.split()[3:] == ["classic", "unfinished", "Bob", "0"]
    assert finished.split()[3:] == ["classic", "finished", "Ann", "19"]
    assert "Final score: Ann 19" in command("replay", finished.split()[0]).lines
    assert "unfinished" in command("replay", unfinished.split()[0]).lines[-1]
    assert play(ALWAYS_STOP, "resume", unfinished.split()[0]).starting("Final score: Bob")


def test_games_shows_twenty_unless_asked_for_all():
    for _game in range(21):
        play("", "--player", "Ann")
    assert command("games").out.count("Ann") == 20
    assert command("games", "--all").out.count("Ann") == len(command("games", "--json").json) == 21


def test_stats_add_up_per_player_in_any_case(real_game):
    real_game("11111" + NOTHING + "11111", "ann", "Bob")
    real_game("", "ANN", "bob")
    real_game(WITH_BONUS, "Ann")
    play(ALWAYS_STOP, "--seed", "7", "--player", "Ann", "--record", "practice")
    play("0\n", "--player", "Ann")
    with_bonus = 25 + 25 + 24 + 20 + 21 + 16 + 12 + 35
    ann, bob = command("stats", "--json").json
    assert ann.pop("habit")["kind"] == "stopping-early"
    trend = [ann.pop(key) for key in ("lost", "lost_last_ten", "lost_ten_before")]
    assert len(trend[0]) == 3
    assert {**ann, "histogram": None} == {
        "name": "Ann",
        "rules": "classic",
        "games": 3,
        "wins": 1,
        "mean": pytest.approx((169 + 19 + with_bonus) / 3),
        "best": with_bonus,
        "yahtzees": 2,
        "bonus_rate": pytest.approx(1 / 3),
        "histogram": None,
        "against": [{"name": "bob", "wins": 1, "losses": 0, "ties": 1}],
    }
    assert [band["from"] for band in ann["histogram"] if band["games"]] == [0, 150, 175]
    assert (bob["games"], bob["wins"], bob["best"]) == (2, 0, 19)
    assert command("stats", "Bob").lines[:3] == [
        "bob, classic",
        "Games 2, wins 0, mean 19.0, best 19, Yahtzees 0, bonus 0%",
        "Against Ann: wins 0, losses 1, ties 1.",
    ]
    assert "#" not in command("stats", "Bob").out


def test_one_damaged_record_does_not_hide_the_rest(real_game):
    real_game("", "Ann")
    real_game("", "Bob")
    Path(command("games", "--json").json[0]["file"]).write_text("junk")
    for verb in ("games", "stats"):
        result = command(verb)
        assert (result.status, "Ann" in result.out) == (0, True)
        assert "line 1: this is not JSON. It is left out." in result.err


def test_with_no_games_yet(home):
    assert command("games", "--json").json == command("stats", "--json").json == []
    assert "No games yet" in command("games").out
    assert "No finished games yet" in command("stats").out
    assert command("replay").status == command("resume").status == 1
    assert not home.exists()


def test_several_players_make_a_league_best_first(real_game):
    for _game in range(5):
        real_game(NOTHING + "11111" + "12345" + NOTHING * 13, "Ann", "Bob", "Cy")
    heading, *rows = (line.split() for line in command("stats").lines[:4])
    assert heading == ["classic", "Games", "Wins", "Mean", "Best", "Given", "away"]
    assert [row[:5] for row in rows] == [
        ["Bob", "5", "5", "69.0", "69"],
        ["Cy", "5", "0", "64.0", "64"],
        ["Ann", "5", "0", "19.0", "19"],
    ]
    (cy,) = command("stats", "cy", "--json").json
    assert rows[1][5] == f"{cy['lost_last_ten']:.1f}"
    assert [list(rival.values()) for rival in cy["against"]] == [["Ann", 5, 0, 0], ["Bob", 0, 5, 0]]
    assert "  50-74      5 #####" in command("stats", "Cy").lines
    assert command("stats", "--brief").lines[1].startswith("Bob: games 5, wins 5, mean 69.0")


def test_a_computer_is_a_rival_but_not_in_the_league():
    play(ALWAYS_STOP, "--player", "Ann", "--computer", "easy")
    (ann,) = command("stats", "--json").json
    assert [(one["name"], one["wins"] + one["losses"] + one["ties"]) for one in ann["against"]] == [
        ("Easy", 1)
    ]


def test_the_league_puts_wins_before_the_mean():
    # Ann wins twice by a little, and Bob once by a lot.
    for anns, bobs in (("12466", "12356"), ("12466", "12356"), ("12466", "66666")):
        sheet = f"{anns} 0\n{bobs} 0\n" + "12466 0\n" * 24
        play(sheet, "--real-dice", "--player", "Ann", "--player", "Bob")
    ann, bob = (line.split() for line in command("stats").lines[1:3])
    assert (ann[:3], bob[:3]) == (["Ann", "3", "2"], ["Bob", "3", "1"])
    assert float(ann[3]) < float(bob[3])


@pytest.mark.parametrize(("script", "is_told"), [(ALWAYS_STOP, True), ("0\n", False)])
def test_forgetting_a_finished_game_says_that_its_score_stays(script, is_told):
    play(script, "--player", "Ann")
    told = command("games", "--forget", command("games", "--json").json[0]["handle"]).out
    assert ("top ten stays" in told, bool(command("scores", "--json").json)) == (is_told, is_told)
