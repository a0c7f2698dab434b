"""`yahtz manual TOPIC` prints one section."""

import re

import pytest

from tests.helpers.support import ROOT, command, plain
from yahtz.reports.manual import SECTION_OF, TOPICS

MANUAL = (ROOT / "MANUAL.txt").read_text("ascii")
HEADING = r"(?m)^(\d+)\. (.+)\n---"
HEADINGS = re.findall(HEADING, MANUAL)


def sections_shown(topic):
    shown = command("manual", *topic.split()).out
    return [int(number) for number, _title in re.findall(HEADING, shown)]


def test_the_sections_make_up_the_manual():
    sections = [command("manual", number).out for number, _title in HEADINGS]
    assert MANUAL.endswith("\n\n".join(sections))
    assert list(TOPICS) == [int(number) for number, _title in HEADINGS]


def test_every_heading_and_every_listed_topic_finds_its_section():
    for number, title in HEADINGS:
        assert sections_shown(title) == sections_shown(f"{number}. {title}") == [int(number)]
    for number, topics in TOPICS.items():
        for topic in topics.split():
            assert (sections_shown(topic), SECTION_OF[topic]) == ([number], number)


@pytest.mark.parametrize(
    ("topic", "number"),
    [
        *[("classic", 1), ("Real Dice", 3), ("host", 4), ("ELSEWHERE", 4), ("board game", 5)],
        *[("standard game", 5), ("top ten", 9), ("shared server", 14), ("ssh", 14)],
    ],
)
def test_the_words_that_people_try(topic, number):
    assert sections_shown(topic) == [number]


@pytest.mark.parametrize("topic", ["nonsense", "16", "0", "?", "\x1b[2J", "classic bots"])
def test_an_unknown_topic_lists_the_topics(topic):
    result = command("manual", topic)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "classic, keys, real-dice" in result.err
    assert "\x1b" not in result.err


def test_a_word_of_several_headings_offers_those():
    assert "Choose from: classic, standard, reveal." in command("manual", "game").err


@pytest.mark.parametrize(("rows", "is_paged"), [(10, True), (200, False)])
def test_a_section_is_paged_only_if_it_does_not_fit(terminal, rows, is_paged):
    shown = terminal("manual", "classic", size=(rows, 80), PAGER="sed s/^/paged:/")
    assert shown.finish() == 0
    assert ("paged:" in shown.everything) == is_paged


def test_a_guest_at_a_terminal_gets_the_contents_and_the_way_to_a_section(terminal):
    shown = terminal("guest", "Ann", SSH_ORIGINAL_COMMAND="manual")
    assert shown.finish() == 0
    text = plain(shown.everything)
    assert "The classic game" in text
    assert "THE CLASSIC GAME" not in text
    assert text.endswith("ssh -t ACCOUNT@HOST yahtz manual classic\n")


@pytest.mark.parametrize("asked", ["manual", "manual classic"])
def test_a_guests_pipe_gets_what_anyones_does(asked, monkeypatch):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", asked)
    assert command("guest", "Ann").out == command(*asked.split()).out != ""
