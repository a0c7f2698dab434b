"""A long history must not slow the start, and reports must grow no faster than it does."""

import json
from functools import partial
from pathlib import Path

from scripts.benchmark.measure import YAHTZ, compare, first_prompt_seconds, seconds
from scripts.benchmark.play import WHOLE_GAME


def run(folder: Path) -> None:
    none, some, many = (_home_with(folder / str(n), n) for n in (0, 1000, 10_000))
    compare(
        "first prompt, 10,000 games against none",
        lambda: first_prompt_seconds(many),
        lambda: first_prompt_seconds(none),
        1.05,
    )
    for report in ("games", "stats"):
        compare(
            f"{report}, 10,000 games against 1,000",
            partial(seconds, [YAHTZ, report], many),
            partial(seconds, [YAHTZ, report], some),
            10,
            rounds=7,
        )


def _home_with(home: Path, games: int) -> Path:
    """Return a data directory that holds one game, and copies of it under other ids."""
    if games:
        seconds([YAHTZ], home, WHOLE_GAME)
        (played,) = (home / "games").iterdir()
        text = played.read_text()
        game_id = json.loads(text.splitlines()[0])["id"]
        for number in range(1, games):
            copy = played.with_name(f"copy-g{number:06x}.jsonl")
            copy.write_text(text.replace(game_id, f"{number:016x}"))
    return home
