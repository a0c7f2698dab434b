"""Whole cards for the picture game, and its stored progress."""

import json

LETTERS = "abcdeftkzulxw"
CARD = "".join(f"{letter}\n" for letter in LETTERS)
PERFECT = "11111 22222 33333 44444 55555 66666 66666 66666 66666 66666 12345 66666 66666 "
AWFUL = "22334 11334 11224 11223 11223 11223 11223 11223 11223 11223 11223 11111 11111 "
ANN = ("reveal", "--player", "Ann", "--brief")


def store_progress(home, **changes):
    home.mkdir(exist_ok=True)
    start = {"format": "yahtz-progress", "version": 1, "level": 1, "percent": 0, "won": False}
    (home / "reveal.json").write_text(json.dumps({**start, **changes}))


def progress(home):
    return json.loads((home / "reveal.json").read_text())
