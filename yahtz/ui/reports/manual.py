"""Shows MANUAL.txt."""

import os

import click

import yahtz
from yahtz.ui.terminal.screen import Screen
from yahtz.user import User


def show_manual(screen: Screen, user: User) -> None:
    """Show the manual, through a pager at a terminal."""
    package = os.path.dirname(yahtz.__file__)
    path = os.path.join(package, "MANUAL.txt")
    if not os.path.exists(path):
        # A wheel carries the manual in the package; a checkout has it one level up.
        path = os.path.join(os.path.dirname(package), "MANUAL.txt")
    with open(path, encoding="ascii") as file:
        text = file.read()
    # A pager can open files and shells.
    if screen.rich and not user.is_guest:
        click.echo_via_pager(text)
    else:
        screen.draw(text.splitlines())
