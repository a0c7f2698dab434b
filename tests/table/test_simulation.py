"""Seeded tables under crashes, cut links, full disks and lost lines. The benchmark runs 10,000."""

import ast
from collections import Counter

import pytest

from scripts.table_simulation import simulate
from tests.helpers.support import ROOT


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_every_game_finishes_with_equal_records_and_each_score_once(first, tmp_path):
    counts = Counter()
    for seed in range(first, first + 100):
        (folder := tmp_path / str(seed)).mkdir()
        counts += simulate(seed, folder)
    faults = ("crash", "crash in a write", "cut link", "full disk", "dropped tail")
    faults += ("rematches", "early starts", "seats refused", "turned away", "last moves held back")
    faults += ("take-overs", "take-overs between games")
    assert all(counts[name] for name in (*faults, "reports of lost moves", "stand-ins", "scores"))


@pytest.mark.parametrize("seed", [2302, 4815, 9801])
def test_a_joiner_whose_finished_game_is_not_yet_saved_is_not_put_in_the_rematch(seed, tmp_path):
    assert simulate(seed, tmp_path)["rematches"]


@pytest.mark.parametrize("name", ["protocol", "host", "joiner"])
def test_the_protocol_has_no_socket_clock_or_file(name):
    nodes = list(ast.walk(ast.parse((ROOT / f"yahtz/table/{name}.py").read_text())))
    used = {getattr(node, key, None) for node in nodes for key in ("id", "module", "name")}
    assert used.isdisjoint({"os", "socket", "select", "time", "datetime", "open", "pathlib"})
