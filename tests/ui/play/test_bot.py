import json
import re
import shlex
import sys
import textwrap

import pytest

from tests.helpers.support import ROOT, YAHTZ, command, play, spawn
from tests.helpers.tables import home_of, records_in

BOT = ("--json", "--player", "Bot")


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
    manual = (ROOT / "MANUAL.txt").read_text()
    source = textwrap.dedent(re.search(r"^    import json.*\n(?:    .*\n)+", manual, re.M)[0])
    program = [sys.executable, "-c", source]
    result = spawn("", *YAHTZ, *shlex.split(flags), program=program)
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
