"""A clean copy of the project, for tests that install it."""

import functools
import shutil
import subprocess
import sys
import tempfile

from tests.helpers.support import ROOT, needs

TOP_LEVEL = ("pyproject.toml", "README.md", "MANUAL.txt", ".gitignore", "yahtz", "scripts")


def run(*line, **settings):
    done = subprocess.run(list(map(str, line)), capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@functools.cache
def index_answers():
    with tempfile.TemporaryDirectory() as folder:
        line = [sys.executable, "-m", "pip", "download", "--retries=1", "-d", folder, "click"]
        return subprocess.run(line, capture_output=True).returncode == 0


def copy_source(folder, *parts):
    """Copies the project, or these parts of it, without the files that git ignores."""
    needs(shutil.which("git"), "git is not installed")
    # An empty repository serves as well as the project's own, which a source archive lacks.
    with tempfile.TemporaryDirectory() as empty:
        run("git", "init", "--bare", empty)
        git = ["git", "--git-dir", empty, "--work-tree", ROOT]
        names = run(*git, "ls-files", "-z", "--others", "--exclude-standard", *parts, cwd=ROOT)
    for name in filter(None, names.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)


def checkout(folder):
    """Copies the files of the fixed top level, and none that a player has put beside them."""
    needs(index_answers(), "pip cannot reach a package index")
    copy_source(folder, *TOP_LEVEL)
    return folder
