import re
import sys

import click
import pytest

import yahtz
from tests.helpers.support import ROOT, command, spawn
from yahtz.cli import main
from yahtz.user import User


def test_version():
    assert spawn("", "--version").out == f"yahtz {yahtz.__version__}\n"


@pytest.mark.parametrize("name", ["", *main.COMMAND_MODULES])
def test_help(name):
    result = spawn("", *name.split(), "--help")
    assert result.status == 0
    assert result.out.startswith(f"Usage: yahtz {name}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--seed", "1", "--dice", "1"], "give only one"),
        (["--dice", "1237"], "'7' is not a face"),
        (["--dice", ""], "no faces"),
        (["--player", " "], "cannot be blank"),
        (["--player", "A"] * 7, "at most 6 seats"),
        (["--scores", ""], "empty"),
        (["--nonsense"], "No such option"),
        (["nonsense"], "No such command"),
        (["--seed", "1", "scores"], "--seed does not go before 'scores'"),
    ],
)
def test_bad_arguments_get_one_line_and_status_2(arguments, message, home):
    result = command(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
    assert not home.exists()


def test_an_option_may_stand_before_its_command():
    table = ROOT / "tests/samples/TOPSCORE.DAT"
    assert len(command("--scores", table, "scores", "--json").json) == 3


def test_the_manual_is_plain_ascii_in_78_columns():
    manual = command("manual").out
    assert manual == (ROOT / "MANUAL.txt").read_text("ascii")
    assert all(len(line) <= 78 and line.isprintable() for line in manual.splitlines())


def test_the_manual_names_every_command_and_option():
    manual = command("manual").out
    context = click.Context(main.yahtz, obj=User())
    commands = [main.yahtz, *(main.yahtz.get_command(context, n) for n in main.COMMAND_MODULES)]
    for one in commands:
        if one.name == "library":
            commands.extend(one.commands.values())
        assert re.search(rf"yahtz (\w+ )?{one.name}" if one is not main.yahtz else "yahtz", manual)
        for flag in (flag for parameter in one.params for flag in parameter.opts):
            assert flag in manual or not flag.startswith("-")


def test_bare_yahtz_loads_only_what_it_needs():
    report = "from yahtz import cli; import sys; cli.run([]); print(*sys.modules, file=sys.stderr)"
    loaded = spawn("1\nAnn\n0\n", program=[sys.executable, "-c", report]).err.split()
    assert {"click", "yahtz.game"} <= set(loaded)
    heavy = (
        "numpy",
        "PIL",
        "hashlib",
        "socket",
        "difflib",
        "yahtz.cli.play",
        "yahtz.reader",
    )
    heavy += ("yahtz.table", "yahtz.reveal", "yahtz.coach", "yahtz.solver", "yahtz.reports")
    assert not [name for name in loaded if name.startswith(heavy)]


def test_library_alone_lists_its_commands():
    assert spawn("", "library").out == spawn("", "library", "--help").out


def test_advise_loads_nothing_of_play():
    report = "from yahtz import cli; import sys; cli.run(['advise']); print(*sys.modules)"
    loaded = spawn("", program=[sys.executable, "-c", report]).out.split()
    assert "yahtz.reports.advise" in loaded
    unwanted = ("yahtz.play", "yahtz.table", "yahtz.reveal", "yahtz.record", "yahtz.reports.drill")
    assert not [name for name in loaded if name.startswith(unwanted)]
