"""Imports point one way, and the rules touch nothing outside themselves."""

import ast
from graphlib import TopologicalSorter

import pytest

from tests.helpers.support import ROOT

# A module may import from its own place and from those after it.
PLACES = [
    *(
        "__main__",
        "cli",
        "ui.reports",
        "ui.reveal",
        "ui.guest_menu",
        "ui.table",
        "ui.play",
        "ui.streams",
        "ui.options",
    ),
    *("ui.draw", "ui.terminal", "remote", "store", "solver", "reveal", "files", "game"),
    *("rules", "dice", "names", "reach", "errors", "language", ""),
]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in (ROOT / "yahtz").rglob("*.py")
}


def imported_by(module):
    """Imports inside functions count too."""
    found = set()
    for node in ast.walk(SOURCES[module]):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inner = {f"{node.module}.{alias.name}" for alias in node.names}
            found |= inner & SOURCES.keys() or {node.module}
    return found


def rank(module):
    name = module.removeprefix("yahtz").lstrip(".") + "."
    return next(n for n, place in enumerate(PLACES) if name.startswith(place + ".") or not place)


def ours(module):
    return imported_by(module) & SOURCES.keys()


def test_imports_point_down_the_list():
    upward = [(one, other) for one in SOURCES for other in ours(one) if rank(other) < rank(one)]
    assert upward == []


def test_no_modules_import_each_other():
    order = TopologicalSorter({module: ours(module) for module in SOURCES}).static_order()
    assert set(order) == SOURCES.keys()


@pytest.mark.parametrize("place", ["yahtz.ui.terminal", "yahtz.files"])
def test_these_know_nothing_of_dice(place):
    used = {other for one in SOURCES if one.startswith(place) for other in ours(one)}
    assert {one for one in used if not one.startswith(place)} <= {
        "yahtz.errors",
        "yahtz.language",
        "yahtz.names",
        "yahtz.reach",
    }


def test_the_game_the_rules_and_the_dice_never_print_read_or_open():
    pure = [one for one in SOURCES if one.startswith(("yahtz.game", "yahtz.rules", "yahtz.dice"))]
    names = {getattr(node, "id", "") for one in pure for node in ast.walk(SOURCES[one])}
    assert len(pure) > 5
    assert names.isdisjoint({"print", "input", "open", "sys"})
