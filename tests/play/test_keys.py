"""At every question, `?` lists exactly the keys that work there."""

import re

import pytest

from tests.helpers.support import play

ANN = ("--player", "Ann", "--seed", "7")
STANDARD = ("--rules", "standard")
KEEP = "keep 55"
# An answer that stands for each label that `?` can show.
SAMPLES = {
    **{"0-5": "0", "1-2": "2", "1-5": "3", "66612": "12346", "A": "all", "a letter": "x"},
    **{"H": "h", "undo": "undo", "I": "i", "P": "p", "R": "14r", "S": "s", "ESC or Q": "q"},
    KEEP: "reroll all five",
}
REFUSALS = ("Please ", "Hints are off", "Give your dice first")
LOOKING = ["I", "P", "ESC or Q"]


@pytest.mark.parametrize(
    ("arguments", "lead", "expected"),
    [
        ((), "", ["1-2", "Ctrl-C"]),
        (ANN, "", ["0-5", KEEP, *LOOKING]),
        (ANN, "0\n", ["0-5", KEEP, "undo", *LOOKING]),
        ((*ANN, "--hints"), "2\n", ["1-5", KEEP, "H", *LOOKING]),
        (ANN, "5\n", ["1-5", "A", KEEP, *LOOKING]),
        ((*ANN, *STANDARD), "", ["0-5", KEEP, "a letter", *LOOKING]),
        ((*ANN, *STANDARD), "a\n0\n", ["a letter", "undo", KEEP, *LOOKING]),
        ((*ANN, *STANDARD), "1\n1\n1\n1\n", ["a letter", "undo", *LOOKING]),
        (
            ("--player", "Ann", "--real-dice", "--hints"),
            "",
            ["66612 0", "66612", "66612 keep 666", "O", "fix", *LOOKING],
        ),
        (("reveal", *ANN), "1\n", ["1-5", "R", KEEP, "a letter", "S", *LOOKING]),
        (("reveal", *ANN), "1\n1r\n1r\n", ["a letter", "S", "undo", *LOOKING]),
    ],
)
def test_the_listed_keys_work_and_the_others_do_not(arguments, lead, expected):
    def reply(answer):
        return play(f"{lead}{answer}\n", *arguments).out.rpartition(f"? {answer}\n")[2]

    assert re.findall(r"^  (\S+(?: \S+)*)  +\w", reply("?"), re.MULTILINE) == expected
    for label, answer in SAMPLES.items():
        if label in expected:
            assert not reply(answer).startswith(REFUSALS), label
        # A digit is shared by several labels, so only the other keys can be shown not to work.
        elif not answer.isdigit():
            assert reply(answer).startswith(REFUSALS), label
