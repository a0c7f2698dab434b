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
        "reports",
        "table",
        "reveal",
        "play",
        "reader",
        "coach",
        "draw",
        "solver",
        "store",
    ),
    *("terminal", "user", "files", "record", "levels", "game", "rules", "dice"),
    *("signals", "names", "errors", "language", ""),
]
# What may be imported inside a function: a platform's modules, an optional package, or a
# subsystem that most runs never load. `yahtz.cli` waits for the garbage collector's tuning.
LAZY = (
    *("ctypes", "fcntl", "locale", "msvcrt", "termios"),
    *("yahtz.terminal.key_console", "yahtz.terminal.key_reader"),
    *("yahtz.terminal.posix", "yahtz.terminal.windows", "yahtz.reveal.build_library"),
    *("yahtz.cli", "yahtz.coach", "yahtz.solver", "yahtz.table", "yahtz.reveal.start"),
    *("yahtz.play.bot", "yahtz.play.corrections", "yahtz.store.history"),
    *("yahtz.play.line_person", "yahtz.play.away", "yahtz.reader"),
)
PURE = ("record", "levels", "game", "rules", "dice")
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in (ROOT / "yahtz").rglob("*.py")
}


def imported_by(module, tree=None):
    """Imports inside functions count too."""
    found = set()
    for node in ast.walk(tree or SOURCES[module]):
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


@pytest.mark.parametrize("place", ["yahtz.terminal", "yahtz.files"])
def test_these_know_nothing_of_dice(place):
    used = {other for one in SOURCES if one.startswith(place) for other in ours(one)}
    assert {one for one in used if not one.startswith(place)} <= {
        "yahtz",
        "yahtz.errors",
        "yahtz.language",
        "yahtz.names",
        "yahtz.signals",
    }


def test_the_lowest_five_places_never_print_read_or_open():
    pure = [one for one in SOURCES if one.startswith(tuple(f"yahtz.{name}" for name in PURE))]
    names = {getattr(node, "id", "") for one in pure for node in ast.walk(SOURCES[one])}
    assert len(pure) > 5
    assert names.isdisjoint({"print", "input", "open", "sys"})


def test_no_folder_is_nested():
    assert [module for module in SOURCES if module.count(".") > 2] == []


def test_imports_are_at_the_top_unless_they_are_meant_to_be_lazy():
    inner = {
        (module, name)
        for module, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        for name in imported_by(module, node)
    }
    assert inner
    assert [(module, name) for module, name in inner if not name.startswith(LAZY)] == []
