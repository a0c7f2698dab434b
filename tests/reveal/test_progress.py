import json
import random
import re
import shutil
import signal

import pytest

from tests.helpers.faults import killed_at
from tests.helpers.ordinary_user import play_as_user
from tests.helpers.reveal_games import ANN, CARD, PERFECT, progress, store_progress
from tests.helpers.support import SAMPLES, command, play, spawn
from yahtz.store.record_format import read_record_file
from yahtz.store.settings import known_libraries
from yahtz.table.seats import saved_seats
from yahtz.user import User

LAST, BEST = "Before the last load", "Best before a load"


def status_bar(result):
    return [line for line in result.starting("Level ") if "library" in line][-1]


def test_level_percentage_and_game_persist(home):
    store_progress(home, level=3, percent=40)
    first = play("1\na\n12r\n", *ANN)
    for again in (play("2\n", *ANN), play("", "resume", "--brief")):
        assert again.starting("Ann rolls") == first.starting("Ann rolls")[-1:]
        assert "Rolls left 1." in again.out
    assert first.starting("Progress") == [f"Progress: level 3, {progress(home)['percent']}%"]


@pytest.mark.slow
def test_a_kill_at_any_point_of_the_last_box_counts_it_once(home, tmp_path):
    store_progress(home, level=5)
    play("1\n" + CARD[:-2], *ANN)
    shutil.copytree(home, tmp_path / "before")
    play("2\nw\n", *ANN)
    expected = progress(home), command("scores", "--rules", "reveal", "--json").json
    for calls in range(1, 100):
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "before", home)
        status = spawn("2\nw\n", *ANN, program=killed_at(calls)).status
        play("2\nw\n", *ANN)
        assert (progress(home), command("scores", "--rules", "reveal", "--json").json) == expected
        if status != -signal.SIGKILL:
            break
    assert calls > 10


def test_a_second_copy_is_refused_but_may_practise(home, terminal):
    terminal(*ANN).see("Y to go on? ")
    second = play("1\n" + CARD, *ANN)
    assert (second.status, second.out) == (1, "")
    assert "The picture game is still running" in second.err
    assert play("1\n" + CARD, *ANN, "--seed", "7").status == 0


def test_practice_starts_at_level_1_and_stores_nothing(home):
    store_progress(home, level=7, percent=50)
    before = progress(home)
    assert status_bar(play("1\n" + CARD, *ANN, "--dice", PERFECT)).startswith("Level 2, +35%")
    assert progress(home) == before
    assert sorted(path.name for path in home.iterdir()) == ["TOPSCORE.REV", "reveal.json"]


def test_resuming_a_dropped_game_does_not_undo_progress(home):
    play("1\na\nq\n1\ny\n" + CARD, *ANN)
    before = progress(home)
    result = play(CARD[2:], "resume")
    assert result.starting("Final score")
    assert "left as they are" in result.out
    assert progress(home) == before


@pytest.mark.parametrize("name", ["../../up", "/etc/x", "a/b", "李" * 40, "2", "<ESC>", "."])
def test_a_save_keeps_the_card_under_any_name(home, name):
    store_progress(home, level=2, percent=30)
    saved = play(f"1\na\n1r\nq\n7\ns\n{name}\n", *ANN)
    play("2\n" + CARD[2:], *ANN)
    loaded = play(f"7\nl\n{name.upper()}\n2\n", *ANN)
    assert status_bar(loaded) == status_bar(saved)
    assert loaded.starting("Ann rolls") == saved.starting("Ann rolls")[-1:]
    assert [path.name for path in home.parent.iterdir()] == ["yahtz"]
    assert len([path for path in (home / "saves").iterdir() if "replaced" not in path.stem]) == 1


def test_a_game_enters_the_top_scores_once_however_often_it_is_loaded():
    result = play("1\nq\n7\ns\none\n" + f"2\n{CARD}7\nl\n1\n" * 3, *ANN)
    assert len(result.starting("Final score")) == 3
    assert len(command("scores", "--rules", "reveal", "--json").json) == 1


def test_loading_and_replacing_ask_first(home):
    play("7\ns\none\n1\n", *ANN)
    game = progress(home)["game"]
    kept = next((home / "saves").iterdir()).read_text()
    result = play("7\nl\none\nn\n7\ns\nONE\nn\n", *ANN)
    assert result.starting("Drop", "Replace") == [
        "Drop the game in progress (y/N)? n",
        "Replace the save ONE (y/N)? n",
    ]
    assert (progress(home)["game"], next((home / "saves").iterdir()).read_text()) == (game, kept)


def test_loading_a_lower_level_keeps_the_higher_one_and_the_win(home):
    play("7\ns\nstart\n", *ANN)
    store_progress(home, level=9, percent=12, won=True)
    play("7\nl\nstart\n", *ANN)
    assert (progress(home)["level"], progress(home)["won"]) == (1, True)
    assert status_bar(play("7\nl\nbefore the last load\n", *ANN)).startswith("Level 9, +12%")


def listed_levels():
    listed = play("7\nl\n", *ANN).out
    return {name: int(level) for name, level in re.findall(r"\d\. (.+): level (\d+)", listed)}


@pytest.mark.parametrize("seed", range(12))
def test_the_two_slots_hold_the_last_and_the_best_that_a_load_replaced(home, seed):
    chance, expected, level = random.Random(seed), {}, 1
    for _step in range(16):
        if chance.random() < 0.3:
            store_progress(home, level=(level := chance.randint(1, 10)))
        elif not expected or chance.random() < 0.5:
            name = chance.choice(["low", "mine"])
            play(f"7\ns\n{name}\n" + "y\n" * (name in expected), *ANN)
            expected[name] = level
        else:
            name = chance.choice(sorted(expected))
            play(f"7\nl\n{name}\n", *ANN)
            replaced, level = level, expected[name]
            expected |= {LAST: replaced, BEST: max(replaced, expected.get(BEST, 0))}
        assert listed_levels() == expected
        assert status_bar(play("", *ANN)).startswith(f"Level {level},")


def test_the_best_standing_outlives_a_save_whose_name_is_used_again(home):
    play("7\ns\nlow\n7\nl\nlow\n", *ANN)
    store_progress(home, level=7)
    play("7\ns\nmine\n7\nl\nlow\n7\ns\nmine\ny\n7\nl\nlow\n", *ANN)
    assert listed_levels() == {"low": 1, "mine": 1, LAST: 1, BEST: 7}


def test_the_best_standing_is_kept_where_version_2_2_left_it_in_the_last_slot_alone(home):
    play("7\ns\nlow\n", *ANN)
    store_progress(home, level=7)
    play("7\nl\nlow\n", *ANN)
    (home / "saves/replaced-best.json").unlink()
    play("7\nl\nlow\n", *ANN)
    assert listed_levels() == {"low": 1, LAST: 1, BEST: 7}


@pytest.mark.parametrize("slot", ["replaced.json", "replaced-best.json"])
def test_a_spoilt_slot_is_set_aside_before_it_is_written(home, slot):
    play("7\ns\nstart\n", *ANN)
    (home / "saves" / slot).write_text('{"level": 7')
    assert "Loaded start." in play("7\nl\nstart\n", *ANN).lines
    assert (home / "saves" / f"{slot}.bad").read_text() == '{"level": 7'


@pytest.mark.parametrize("slot", ["replaced.json", "replaced-best.json"])
def test_a_load_changes_nothing_unless_the_copies_are_kept(home, slot):
    play("7\ns\nstart\n", *ANN)
    store_progress(home, percent=7)
    (home / "saves" / slot).mkdir()
    assert "Nothing was changed." in play("7\nl\nstart\n", *ANN).lines
    assert progress(home)["percent"] == 7


def test_the_lists_numbers_and_q_come_before_a_saves_name():
    play("7\ns\n2\n7\ns\nq\n", *ANN)
    assert play("7\nl\nq\n7\nl\n2\n7\nl\n1\n", *ANN).starting("Loaded") == [
        "Loaded q.",
        "Loaded 2.",
    ]


def test_a_practice_save_never_becomes_real_progress(home):
    play("1\n" + CARD + "7\ns\ncheat\n", *ANN, "--dice", PERFECT)
    store_progress(home, percent=-7)
    assert status_bar(play("7\nl\ncheat\n", *ANN)).startswith("Level 2, +35%")
    play("7\nl\ncheat\n1\n" + CARD, *ANN)
    assert (progress(home)["level"], progress(home)["percent"]) == (1, -7)
    assert command("scores", "--rules", "reveal", "--json").json == []


def test_a_damaged_game_or_missing_library_keeps_the_progress(home):
    store_progress(home, level=4, percent=-9, library="/gone.syi")
    play("1\n", *ANN)
    (home / "games" / progress(home)["game"]).write_text("junk")
    result = play("3\n", *ANN)
    assert (result.status, status_bar(result)) == (0, "Level 4, -9%, library: built-in.")
    assert "Cannot read /gone.syi" in result.err
    assert "line 1: this is not JSON" in result.err
    assert progress(home)["library"] == "/gone.syi"


def test_damaged_progress_is_set_aside_and_a_newer_one_is_refused(home):
    store_progress(home, level=11)
    assert "kept as" in play("", *ANN).err
    assert '"level": 11' in (home / "reveal.json.bad").read_text()
    store_progress(home, version=2)
    assert "needs a newer yahtz" in play("1\n", *ANN).err
    assert progress(home)["version"] == 2


def test_a_read_only_home_is_mentioned_once(host):
    (host / "home").chmod(0o555)
    result = play_as_user("1\n" + CARD, host / "bin/yahtz", host / "home", *ANN)
    assert (result.status, result.err.count("\n"), len(result.starting("Final"))) == (0, 1, 1)


def test_the_samples_of_version_1_open_whole(home):
    shutil.copytree(SAMPLES / "home-1", home)
    result = play("2\nq\n9\ny\n7\nl\n1\ny\n2\n", *ANN)
    assert result.starting("Level 3") == ["Level 3, +40%, library: built-in."] * 4
    assert len(set(result.starting("Zoé rolls"))) == 1
    assert "[S]ound, [M]ute (active)." in result.lines
    assert (len(result.starting("Zoé rolls")), result.starting("Please")) == (2, [])


def test_the_samples_of_a_table_a_library_list_and_grades_open_whole(home):
    shutil.copytree(SAMPLES / "home-2", home)
    host, joiner = sorted(saved_seats(User(), pytest.fail), key=lambda one: one.seat)
    assert (host.names, joiner.names, host.host.keys) == (("Ann",), ("Bob",), (joiner.key,))
    assert read_record_file(joiner.record).record().header.shared
    assert known_libraries(User()) == ["/pictures/mine.syi"]
    # Grades that another release cached are worked out again.
    cache = json.loads((home / "grades.json").read_text())
    (home / "grades.json").write_text(
        json.dumps({**cache, "lost": dict.fromkeys(cache["lost"], 1.0)})
    )
    assert command("stats", "--json").json[0]["lost"] == pytest.approx(list(cache["lost"].values()))
