"""`python -m scripts.tables` rewrites the shipped tables; with --check it only compares."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from scripts.tables.build import Builder
from scripts.tables.lower_halves import lower_halves
from scripts.tables.rolling import Values, sure_equivalents
from yahtz.reveal.progress import percentage_worth
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.solver.layout import layout_of
from yahtz.solver.values import PERCENTAGE, POINTS, SHAPE, SKEW_STEP, SPREAD_STEP, table_path

TOLERANCE = 0.001
# For risk, per point. Small enough that two more terms of a series describe its effect.
TASTE = 0.004
# The percentage is kept to a 4,096th, which makes the wheel smaller.
PERCENTAGE_STEP = 2.0**-12


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(RULE_SETS)))
@click.option("--check", is_flag=True, help="Compare with the shipped tables; write nothing.")
@click.option("--double", is_flag=True, help="Work in 64 bits, to show up any rounding drift.")
@click.option("--points", is_flag=True, help="Only the tables of mean points.")
def main(names: tuple[str, ...], check: bool, double: bool, points: bool) -> None:
    """Build the value tables of these rule sets, or of all."""
    deliver: Callable[[Rules, str, NDArray[Any]], None] = _compare if check else _write
    for rules in map(RULE_SETS.__getitem__, names or RULE_SETS):
        table = _build(rules, "points", np.float64 if double else np.float32)
        click.echo(f"{rules.name}: best play averages {_at_the_start(rules, table):.4f}")
        deliver(rules, POINTS, table.astype("<f4"))
        if not points:
            deliver(rules, SHAPE, _shape(rules))
        if rules.has_levels and not points:
            table = _build(rules, "percentage", np.float64, worth=percentage_worth)
            click.echo(f"{rules.name}: the percentage is worth {_at_the_start(rules, table):.4f}")
            deliver(
                rules,
                PERCENTAGE,
                ((table / PERCENTAGE_STEP).round() * PERCENTAGE_STEP).astype("<f4"),
            )


def _build(rules: Rules, what: str, precision: type[np.floating], **measure: Any) -> Values:
    layout, label = layout_of(rules), f"{rules.name}, {what}"
    with click.progressbar(list(lower_halves(layout)), label=label, file=sys.stderr) as cards:
        return Builder(layout, precision, **measure).build(cards)


def _at_the_start(rules: Rules, table: Values) -> float:
    layout, blank = layout_of(rules), rules.blank_card()
    return float(table[layout.row(blank), layout.column(blank)])


def _shape(rules: Rules) -> NDArray[np.uint8]:
    """From what each card is worth to a bold, a neutral and a timid player.

    To one with a taste t for risk it is worth: mean + t variance / 2 + t^2 third moment / 6.
    """
    bold, timid = (
        _build(rules, "risk", np.float64, turn=partial(sure_equivalents, taste))
        for taste in (TASTE, -TASTE)
    )
    spread = np.sqrt(np.maximum(bold - timid, 0) / TASTE)
    third = 3 * (bold + timid - 2 * _build(rules, "mean", np.float64)) / TASTE**2
    skew = third / np.maximum(spread, 1) ** 3
    spreads = (spread / SPREAD_STEP).round().clip(0, 255).astype(np.uint8)
    skews = (skew / SKEW_STEP).round().clip(-127, 127).astype(np.int8).view(np.uint8)
    return np.stack([spreads, skews], axis=-1)


def _write(rules: Rules, kind: str, table: NDArray[Any]) -> None:
    Path(table_path(rules, kind)).write_bytes(table.tobytes())


def _compare(rules: Rules, kind: str, table: NDArray[Any]) -> None:
    path = Path(table_path(rules, kind))
    shipped, gap = np.fromfile(path, table.dtype), np.inf
    if shipped.size == table.size:
        gaps = table.ravel() - shipped
        # Bytes wrap round, and one on the edge between two steps may fall either way.
        gap = np.abs(gaps.view(np.int8).astype(int) if kind == SHAPE else gaps).max()
    click.echo(f"{path.name}: the shipped table differs by at most {gap:.6f}")
    if not gap <= (1 if kind == SHAPE else TOLERANCE):
        raise click.ClickException(f"{path.name} is out of date. Run: python -m scripts.tables")


main()
