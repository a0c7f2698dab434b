import re
import string

import pytest

from scripts import catalogue
from tests.helpers.reveal_games import CARD, PERFECT
from tests.helpers.support import play
from yahtz import language
from yahtz.coach.moves import points_words
from yahtz.reveal.menu import marked_letter

FRENCH = catalogue.translations()
GAMES = {
    "classic": ("2\nAnn\nBob\n?\nx\np\nq\nn\n" + "2\n14\n0\n" * 30, "--seed", "7"),
    "standard": (
        "1\nAnn\n?\nh\nw\n0\nh\n1\n" + "\n".join("abcdeftkumlxz" * 2),
        *("--rules", "standard", "--seed", "7", "--hints", "--computer", "good"),
    ),
    "reveal": ("2\n3\n4\n0\n5\n8\n1\nAnn\n?\n1\nm\n" + CARD, "reveal", "--dice", PERFECT),
}


def placeholders(text):
    return sorted((name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name)


def test_no_message_is_missing_or_left_over():
    assert set(catalogue.marked_messages()) == {message for message in FRENCH if message}
    for message in catalogue.marked_messages():
        assert FRENCH[message]
        assert placeholders(FRENCH[message]) == placeholders(message)


def test_the_compiled_catalogue_is_current():
    assert catalogue.COMPILED.read_bytes() == catalogue.compiled(FRENCH)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("look", [[], ["--brief"]])
def test_no_english_shows_through(game, look):
    out = play(*GAMES[game], "--lang", "fr", *look).out
    assert "Score final : Ann" in out
    assert not re.findall(r"\b(?:the|your?|and|is|of|left|box|dice|rolls|Please)\b", out, re.I)


@pytest.mark.parametrize("game", GAMES)
def test_the_boards_still_line_up(game):
    out = play(*GAMES[game], "--lang", "fr").out
    boards = re.findall(r"^\+-.*\n(?:\|.*\n)+\+-.*", out, re.M)
    assert len(boards) > 13
    for board in boards:
        edges = {
            tuple(m.start() for m in re.finditer(r"\|", row))[:3] for row in board.split("\n")[1:-1]
        }
        assert edges == {tuple(m.start() for m in re.finditer(r"\+", board.split("\n")[-1]))[:3]}
    assert "Lancers restants" in boards[0].split("\n")[0]
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("yes", ["y", "o", "OUI"])
def test_y_works_in_french_too(yes):
    assert "Partie arrêtée." in play(f"q\n{yes}\n", "--player", "Ann", "--lang", "fr").lines


@pytest.mark.parametrize(
    "group", [["[E]nglish", "[F]rench", "[S]ound", "[M]ute"], ["[L]oad", "[S]ave"]]
)
def test_marked_letters_differ_from_each_other_and_from_the_ways_out(group):
    assert len({marked_letter(FRENCH[option]) for option in group} - set("qyo")) == len(group)


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:fr"}, "fr"),
        ({"LANG": "C", "LANGUAGE": "fr"}, "en"),
        ({"LANG": "fry_NL"}, "en"),
    ],
)
def test_the_locales_language(monkeypatch, environment, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert language.locale_language() == expected


def test_a_french_locale_counts_only_at_a_terminal(terminal, monkeypatch):
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    terminal().see("Combien de joueurs (1 ou 2) ? ")
    assert "How many players" in play("").out


def test_french_takes_the_singular_below_two_and_english_for_one_alone():
    amounts = [0, 1, 2, 0.5, 1.0, 1.94, 1.96]
    assert [points_words(n).endswith("s") for n in amounts] == [1, 0, 1, 1, 1, 1, 1]
    language.use_language("fr")
    assert [points_words(n).endswith("s") for n in amounts] == [0, 0, 1, 0, 0, 0, 1]


def test_the_bonus_has_one_french_word():
    assert [text for text in FRENCH.values() if re.search("(?<!{)bonus", text, re.I)] == []
