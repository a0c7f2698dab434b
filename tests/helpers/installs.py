"""A clean copy of the project, for tests that install it."""

import functools
import shutil
import subprocess
import sys
import tempfile

from tests.helpers.support import ROOT, needs

TOP_LEVEL = ("pyproject.toml", "README.md", "MANUAL.txt", "yahtz", "scripts")


def run(*line, **settings):
    done = subprocess.run(list(map(str, line)), capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@functools.cache
def index_answers():
    with tempfile.TemporaryDirectory() as folder:
        line = [sys.executable, "-m", "pip", "download", "--retries=1", "-d", folder, "click"]
        return subprocess.run(line, capture_output=True).returncode == 0


def checkout(folder):
    needs(index_answers(), "pip cannot reach a package index")
    folder.mkdir()
    for name in TOP_LEVEL:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder
