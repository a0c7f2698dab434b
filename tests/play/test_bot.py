import json
import re
import shlex
import sys
import textwrap

import pytest

from tests.helpers.support import ROOT, YAHTZ, command, play, spawn
from tests.helpers.tables import code_of, home_of, records_in
from yahtz.dice import SystemDice
from yahtz.rules.standard import STANDARD

BOT = ("--json", "--player", "Bot")
MANUAL = (ROOT / "MANUAL.txt").read_text()


def manuals_bot():
    source = textwrap.dedent(re.search(r"^    import json.*\n(?:    .*\n)+", MANUAL, re.M)[0])
    return [sys.executable, "-c", source]


def events(result):
    return [json.loads(line) for line in result.lines]


def test_the_first_question():
    result = play("", *BOT, "--dice", "33322")
    assert [event["event"] for event in events(result)] == ["start", "roll", "ask"]
    ask = events(result)[-1]
    assert (ask["seat"], ask["dice"], ask["rolls_left"]) == (0, [3, 3, 3, 2, 2], 2)
    assert ask["choices"] == [{"box": "full-house", "points": 25}]
    assert (ask["cards"][0]["turns_left"], result.status) == (13, 1)


@pytest.mark.parametrize(
    "line",
    [
        "0",
        "[]",
        '{"reroll": [0]}',
        '{"reroll": []}',
        '{"score": "ones"}',
        '{"undo": true}',
        '{"roll": [6]}',
    ],
)
def test_a_bad_answer_is_refused_and_asked_again(line):
    *_, ask, refused, again = events(play(line + "\n", *BOT, "--dice", "33322"))
    assert (refused["event"], again) == ("refused", ask)
    assert refused["reason"]
    assert "--strict" in play(line + "\n", *BOT, "--strict").err


def test_a_bot_resumes():
    before = events(play('{"reroll": [2, 5]}\n', *BOT))[-1]
    assert events(play("", "resume", *BOT))[-1] == before


@pytest.mark.parametrize("flags", [["--json"], [*BOT, "--real-dice"], ["join", "X", "--json"]])
def test_a_bot_needs_a_name_and_cannot_throw(flags):
    assert command(*flags).status == 2


@pytest.mark.parametrize("flags", ["", "--rules standard --computer easy", "--rules reveal"])
def test_the_manuals_bot(flags, tmp_path):
    result = spawn("", *YAHTZ, *shlex.split(flags), program=manuals_bot())
    assert (result.status, result.err) == (0, "")
    assert int(result.out.split()[1]) == command("games", "--json").json[0]["players"][0]["score"]


def test_two_bots_at_a_table(bot):
    ann = bot("Ann", "host", "--rules", "standard")
    table = ann.until("table")
    assert table["invitation"] == f"yahtz join {table['code']}"
    bob = bot("Bob", "join", table["code"])
    for _turn in range(13):
        ann.take_turn()
        bob.take_turn()
    assert ann.until("end") == bob.until("end")
    for one in (ann, bob):
        assert (one.stdout.read(), one.stderr.read(), one.wait()) == ("", "", 0)
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))


def play_as_bot(*arguments, turns=13):
    """Fills the boxes of standard in the card's order, which only a joker could upset."""
    boxes = "".join(json.dumps({"score": box}) + "\n" for box in STANDARD.boxes[:turns])
    return play(boxes, *BOT, "--rules", "standard", *arguments)


@pytest.fixture
def no_jokers(monkeypatch):
    monkeypatch.setattr(SystemDice, "faces", lambda self, positions, *_: positions)


def test_a_bot_enters_only_the_top_ten_that_scores_names(no_jokers):
    scores = ("scores", "--rules", "standard", "--json")
    assert events(play_as_bot())[-1]["event"] == "end"
    assert command(*scores).json == []
    play_as_bot("--scores", "top")
    assert [row["name"] for row in command(*scores, "--scores", "top").json] == ["Bot"]


def test_a_person_cannot_enter_a_bots_game_by_making_its_last_move(no_jokers):
    play_as_bot(turns=12)
    assert "or a bot, so it cannot enter" in play("x\n", "resume").out
    assert command("scores", "--rules", "standard", "--json").json == []


@pytest.mark.parametrize(
    ("rules", "boxes", "cause"),
    [
        ("standard", ["Full House"], 'there is no box called "Full House"; choose from ["ones", '),
        ("standard", ["ones", "ones"], "ones is already filled"),
        ("standard", [None], "a box must be filled"),
        ("standard", ["yahtzee", "chance"], 'these dice are a joker; choose from ["twos"]'),
        ("classic", ["ones"], 'in classic the game picks the box; choose from ["yahtzee"]'),
    ],
)
def test_a_refused_box_is_told_the_real_cause(rules, boxes, cause):
    script = "".join(json.dumps({"score": box}) + "\n" for box in boxes)
    refused = events(play(script, *BOT, "--rules", rules, "--dice", "11111 22222"))[-2]
    assert refused["reason"].startswith(cause)


def test_the_manuals_sample_ask_is_a_real_one():
    sample = re.search(r'^    {"event": "ask".*\n(?:    .*\n)+', MANUAL, re.MULTILINE)[0]
    assert json.loads(sample) == events(play("", *BOT, "--dice", "33322"))[-1]


@pytest.mark.slow
def test_the_manuals_bot_hosts_and_prints_the_invitation(terminal):
    host = terminal(*YAHTZ, "host", program=manuals_bot())
    joiner = spawn("", *YAHTZ, "join", code_of(host), program=manuals_bot())
    assert (joiner.status, host.finish()) == (0, 0)
    assert joiner.lines[1].startswith("Bot (2) ")
