"""Shared tables: the delay between logins, an idle player's cost, and many tables at once.

The delay is from a key to the friend's prompt, at a table of two pseudo-terminals.
"""

import json
import os
import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.benchmark.measure import YAHTZ, compare, environment, read_until, report, terminal
from scripts.benchmark.play import COUNT_PROMPT, key_seconds

TABLES = 50
IDLE_SECONDS = 10


def run(folder: Path) -> None:
    os.environ["YAHTZ_TABLES"] = str(folder / "tables")
    compare(
        "a key at the other terminal, against local",
        lambda: _remote_key_seconds(folder),
        lambda: key_seconds(folder),
        5,
        rounds=9,
    )
    _report_idle(folder)
    _report_crowd(folder / "crowd")


def _remote_key_seconds(folder: Path) -> float:
    """From a key that ends a turn to the other player's prompt, in the slower direction."""
    with terminal([YAHTZ, "host", "--player", "Ann"], folder / "ann") as ann:
        invitation = read_until(ann, b"halts the game.\r\n").decode()
        code = re.findall(r"The code: (\w+)", invitation)[0]
        with terminal([YAHTZ, "join", code, "--player", "Bob"], folder / "bob") as bob:
            read_until(ann, COUNT_PROMPT)
            times: dict[int, list[float]] = {ann: [], bob: []}
            for presser, watcher in [(ann, bob), (bob, ann)] * 12:
                time.sleep(0.005)
                start = time.perf_counter()
                os.write(presser, b"0")
                read_until(watcher, COUNT_PROMPT)
                times[presser].append(time.perf_counter() - start)
    return max(map(statistics.median, times.values()))


def _bot(home: Path, name: str, *arguments: str) -> "subprocess.Popen[str]":
    line = [YAHTZ, *arguments, "--json", "--player", name]
    pipe = subprocess.PIPE
    return subprocess.Popen(line, stdin=pipe, stdout=pipe, text=True, env=environment(home))


def _code_of(host: "subprocess.Popen[str]") -> str:
    assert host.stdout
    return str(json.loads(host.stdout.readline())["code"])


def _report_idle(folder: Path) -> None:
    with (
        _bot(folder / "idle-ann", "Ann", "host") as ann,
        _bot(folder / "idle-bob", "Bob", "join", _code_of(ann)) as bob,
    ):
        time.sleep(1)
        report("processor, waiting for a player", _busy_percent(bob.pid), 0.1, "%")
        ann.kill()
        report("processor, waiting for a host who left", _busy_percent(bob.pid), 0.5, "%")
        bob.kill()


def _busy_percent(process: int) -> float:
    def nanoseconds() -> int:
        return int(Path(f"/proc/{process}/schedstat").read_text().split()[0])

    before = nanoseconds()
    time.sleep(IDLE_SECONDS)
    return (nanoseconds() - before) / 1e9 / IDLE_SECONDS * 100


def _report_crowd(folder: Path) -> None:
    folder.mkdir()
    scores, start = ("--scores", str(folder / "top")), time.perf_counter()
    hosts = [_bot(folder / f"a{n}", f"A{n}", "host", *scores) for n in range(TABLES)]
    codes = list(map(_code_of, hosts))
    joiners = [_bot(folder / f"b{n}", f"B{n}", "join", codes[n], *scores) for n in range(TABLES)]
    with ThreadPoolExecutor(2 * TABLES) as pool:
        results = dict(pool.map(_play_out, hosts + joiners))
    took = f"{time.perf_counter() - start:.0f} s for all"

    def record(home: str) -> str:
        return next((folder / home / "games").iterdir()).read_text()

    unequal = sum(record(f"a{n}") != record(f"b{n}") for n in range(TABLES))
    report(f"of {TABLES} tables, those whose records differ", unequal, 0, "", took)
    rows = json.loads(subprocess.check_output([YAHTZ, "scores", *scores, "--json"]))
    best = sorted(results.values(), reverse=True)[:10]
    wrong = sum(
        row["score"] != score or results.pop(row["name"], None) != score
        for row, score in zip(rows, best, strict=True)
    )
    report("wrong rows in their top ten", wrong, 0, "")


def _play_out(bot: "subprocess.Popen[str]") -> tuple[str, int]:
    assert bot.stdout
    with bot:
        for event in map(json.loads, bot.stdout):
            if event["event"] == "ask":
                seat, score = event["seat"], {"score": event["choices"][0]["box"]}
                move = {"reroll": [4, 5]} if event["rolls_left"] else score
                print(json.dumps(move), file=bot.stdin, flush=True)
    if bot.returncode or event["event"] != "end":
        raise RuntimeError(f"a table ended with {event}")
    return event["players"][seat]["name"], event["players"][seat]["score"]
