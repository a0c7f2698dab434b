"""`python -m scripts.values` rewrites the shipped grids; with --check it only compares."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from scripts.values.build import GridBuilder
from scripts.values.lower_halves import lower_halves
from scripts.values.turns import Values, certainty_equivalents
from yahtz.levels import percentage_worth
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.solver.values import (
    DEVIATION_STEP,
    PERCENTAGE,
    POINTS,
    SHAPE,
    SKEWNESS_STEP,
    grid_path,
    layout_of,
)

# With --check, a shipped value may differ from the rebuilt one by this much.
TOLERANCE = 0.001
# How strongly the players in `_build_shape_grid` seek or shun risk, per point. It is small enough
# that the variance and the third moment describe its whole effect.
RISK_APPETITE = 0.004
# The percentage is rounded to a 4,096th, so that its grid compresses better in the wheel.
PERCENTAGE_STEP = 2.0**-12


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(RULE_SETS)))
@click.option("--check", is_flag=True, help="Compare with the shipped grids; write nothing.")
@click.option("--double", is_flag=True, help="Work in 64 bits, to show up any rounding drift.")
@click.option("--points", is_flag=True, help="Only the grids of mean points.")
def main(names: tuple[str, ...], check: bool, double: bool, points: bool) -> None:
    """Build the value grids of these rule sets, or of all."""
    write_or_compare: Callable[[Rules, str, NDArray[Any]], None] = _compare if check else _write
    for rules in map(RULE_SETS.__getitem__, names or RULE_SETS):
        grid = _build(rules, "points", np.float64 if double else np.float32)
        click.echo(f"{rules.name}: best play averages {_blank_card_value(rules, grid):.4f}")
        write_or_compare(rules, POINTS, grid.astype("<f4"))
        if not points:
            write_or_compare(rules, SHAPE, _build_shape_grid(rules))
        if rules.has_levels and not points:
            grid = _build(rules, "percentage", np.float64, score_value=percentage_worth)
            click.echo(
                f"{rules.name}: the percentage is worth {_blank_card_value(rules, grid):.4f}"
            )
            write_or_compare(
                rules,
                PERCENTAGE,
                ((grid / PERCENTAGE_STEP).round() * PERCENTAGE_STEP).astype("<f4"),
            )


def _build(rules: Rules, what: str, precision: type[np.floating], **builder_options: Any) -> Values:
    """Build one grid, showing a progress bar with `what` in its label."""
    layout, label = layout_of(rules), f"{rules.name}, {what}"
    with click.progressbar(list(lower_halves(layout)), label=label, file=sys.stderr) as cards:
        return GridBuilder(layout, precision, **builder_options).build(cards)


def _blank_card_value(rules: Rules, grid: Values) -> float:
    layout, blank = layout_of(rules), rules.blank_card()
    return float(grid[layout.row(blank), layout.column(blank)])


def _build_shape_grid(rules: Rules) -> NDArray[np.uint8]:
    """Return the standard deviation and skewness of the points to come, as two bytes a cell.

    They follow from what each card is worth to a player who seeks risk, one who shuns it and one
    who is neutral. With an appetite t for risk, a card is worth mean + t * variance / 2 + t^2 *
    third moment / 6.
    """
    risk_seeking, risk_averse = (
        _build(rules, "risk", np.float64, solve_turn=partial(certainty_equivalents, appetite))
        for appetite in (RISK_APPETITE, -RISK_APPETITE)
    )
    deviation = np.sqrt(np.maximum(risk_seeking - risk_averse, 0) / RISK_APPETITE)
    third_moment = (
        3 * (risk_seeking + risk_averse - 2 * _build(rules, "mean", np.float64)) / RISK_APPETITE**2
    )
    skewness = third_moment / np.maximum(deviation, 1) ** 3
    deviation_bytes = (deviation / DEVIATION_STEP).round().clip(0, 255).astype(np.uint8)
    skewness_bytes = (
        (skewness / SKEWNESS_STEP).round().clip(-127, 127).astype(np.int8).view(np.uint8)
    )
    return np.stack([deviation_bytes, skewness_bytes], axis=-1)


def _write(rules: Rules, kind: str, grid: NDArray[Any]) -> None:
    Path(grid_path(rules, kind)).write_bytes(grid.tobytes())


def _compare(rules: Rules, kind: str, grid: NDArray[Any]) -> None:
    """Print how far the shipped grid is from this one, and fail if it is out of date."""
    path = Path(grid_path(rules, kind))
    shipped, gap = np.fromfile(path, grid.dtype), np.inf
    if shipped.size == grid.size:
        gaps = grid.ravel() - shipped
        # Bytes wrap round, and one on the edge between two steps may fall either way.
        gap = np.abs(gaps.view(np.int8).astype(int) if kind == SHAPE else gaps).max()
    click.echo(f"{path.name}: the shipped grid differs by at most {gap:.6f}")
    if not gap <= (1 if kind == SHAPE else TOLERANCE):
        raise click.ClickException(f"{path.name} is out of date. Run: python -m scripts.values")


main()
