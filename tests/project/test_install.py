import shutil
import sys
import tarfile
import zipfile

import pytest

from tests.helpers.installs import checkout, run
from tests.helpers.support import ALWAYS_STOP, ROOT, spawn

pytestmark = pytest.mark.slow
ANN = ("--player", "Ann")


@pytest.fixture(autouse=True)
def default_places(home, monkeypatch):
    """The table goes beside the throwaway install, and the rest to the throwaway HOME."""
    monkeypatch.delenv("YAHTZ_HOME")
    monkeypatch.delenv("PYTHONPATH")


def wheel_of(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", source.parent / "dist", source)
    (wheel,) = (source.parent / "dist").glob("*.whl")
    assert wheel.stat().st_size < 5_000_000
    return wheel


def git_url_of(source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel_of, git_url_of])
def test_installed_outside_the_checkout(tmp_path, package):
    source, programs = checkout(tmp_path / "source"), tmp_path / "venv/bin"
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(programs / "pip", "install", package(source))
    shutil.rmtree(source)
    installed = run(programs / "pip", "list", "--format=freeze").split()
    assert {line.split("=")[0] for line in installed} - {"pip", "setuptools"} == {"click", "yahtz"}

    script, module = [programs / "yahtz"], [programs / "python", "-m", "yahtz"]
    assert spawn(ALWAYS_STOP, *ANN, program=script).status == 0
    assert (programs / "TOPSCORE.DAT").read_bytes().startswith(b"Ann\0")
    assert spawn("", "scores", "--json", program=module).json[0]["name"] == "Ann"
    assert "Image 1 : " in spawn("", "library", "show", "--lang", "fr", program=script).out
    assert round(spawn("", "advise", "--json", program=script).json["expected"]) == 243
    assert spawn("", "manual", program=script).out == (ROOT / "MANUAL.txt").read_text()


def test_scripts_play_sets_up_once_and_plays(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHON", sys.executable)
    source = checkout(tmp_path / "a folder")
    (tmp_path / "near").symlink_to("a folder/scripts/play")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/dice").symlink_to(tmp_path / "near")
    ways_in = (source / "scripts/play", tmp_path / "bin/dice")
    first = spawn(ALWAYS_STOP, *ANN, program=ways_in[:1])
    # Python skips these on some Macs.
    (path_file,) = source.glob(".venv/lib/*/site-packages/*yahtz*.pth")
    path_file.unlink()
    second = spawn(ALWAYS_STOP, *ANN, program=ways_in[1:])
    assert (first.status, second.status, second.err) == (0, 0, "")
    assert (source / "scripts/TOPSCORE.DAT").read_bytes().count(b"Ann\0") == 2
    assert not list(source.glob(".venv/bin/TOPSCORE*"))


@pytest.mark.parametrize("name", ["python3.15", "python3.42"])
def test_the_setup_finds_a_python_of_any_version_number(tmp_path, name):
    (folder := tmp_path / "a folder").mkdir()
    (folder / name).symlink_to(sys.executable)
    line = f"root=.; . '{ROOT}/scripts/setup.sh'; PATH='/nowhere:{folder}'; find_python"
    assert run("sh", "-euc", line) == f"{folder / name}\n"


# The builder sets .gitignore aside for a project that lies in a folder with an ignored name.
@pytest.mark.parametrize("place", ["source", "dist/source"])
def test_no_package_holds_a_players_files(tmp_path, place):
    source, built = checkout(tmp_path / place), tmp_path / "built"
    for name in ("scripts/TOPSCORE.DAT", "yahtz/TOPSCORE.STD.bad", "my-game.jsonl"):
        (source / name).write_text("mine")
    (source / "tests/samples").mkdir(parents=True)
    (source / "tests/samples/TOPSCORE.DAT").write_text("a sample")
    run(sys.executable, "-m", "hatchling", "build", "-d", built, cwd=source)
    with tarfile.open(*built.glob("*.gz")) as sdist, zipfile.ZipFile(*built.glob("*.whl")) as wheel:
        names = [name.partition("/")[2] for name in sdist.getnames() + wheel.namelist()]
    assert [name for name in names if "TOPSCORE" in name or "my-game" in name] == [
        "tests/samples/TOPSCORE.DAT"
    ]
