"""`python -m scripts.tables` rewrites the shipped tables; with --check it only compares."""

import sys
from pathlib import Path

import click
import numpy as np

from scripts.tables.build import Builder
from scripts.tables.lower_halves import lower_halves
from yahtz.rules import RULE_SETS
from yahtz.solver.layout import layout_of
from yahtz.solver.values import table_path

TOLERANCE = 0.001


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(RULE_SETS)))
@click.option("--check", is_flag=True, help="Compare with the shipped tables; write nothing.")
@click.option("--double", is_flag=True, help="Work in 64 bits, to show up any rounding drift.")
def main(names: tuple[str, ...], check: bool, double: bool) -> None:
    """Build the value tables of these rule sets, or of all."""
    for name in names or RULE_SETS:
        layout, path = layout_of(RULE_SETS[name]), Path(table_path(RULE_SETS[name]))
        builder = Builder(layout, np.float64 if double else np.float32)
        with click.progressbar(list(lower_halves(layout)), label=name, file=sys.stderr) as cards:
            table = builder.build(cards)
        blank = layout.rules.blank_card()
        par = table[layout.row(blank), layout.column(blank)]
        click.echo(f"{name}: best play averages {par:.4f}")
        if not check:
            path.write_bytes(table.astype("<f4").tobytes())
            continue
        shipped = np.fromfile(path, "<f4")
        gap = np.abs(table.ravel() - shipped).max() if shipped.size == table.size else np.inf
        click.echo(f"{name}: the shipped table differs by at most {gap:.6f}")
        if not gap <= TOLERANCE:
            raise click.ClickException(f"{path.name} is out of date. Run: python -m scripts.tables")


main()
