"""`yahtz library`, which makes and previews libraries of pictures."""

from importlib.util import find_spec
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.screen import open_screen
from yahtz.errors import YahtzError
from yahtz.reveal.library import BUILT_IN, Library
from yahtz.reveal.picture import show_picture
from yahtz.user import User

NEEDS_PILLOW = (
    "Building a library needs Pillow. In yahtz's source folder run: pip install '.[pictures]' "
    "(with pipx: pipx inject yahtz pillow pillow-heif)."
)


@click.group(invoke_without_command=True)
@click.pass_context
def library(context: click.Context) -> None:
    """Make or preview a library of pictures for reveal."""
    if not context.invoked_subcommand:
        click.echo(context.get_help())


@library.command()
@click.argument("folder", type=click.Path(readable=False))
@option.file(
    "-o", "--output", required=True, help="Save the library in this file, such as mine.syi."
)
@click.pass_obj
def build(user: User, /, folder: str, output: str) -> None:
    """Make a library from a folder of pictures.

    A library holds 11 pictures in order of name: one for a negative percentage, then ten levels.
    A photo named "negative" always comes first. If FOLDER has more than 11, they are picked at
    even steps. If it has fewer, its subfolders are searched too, and
    built-in pictures fill any levels left. Damaged photos are skipped.
    """
    if not find_spec("PIL"):
        raise YahtzError(NEEDS_PILLOW)
    from yahtz.reveal.build_library import build_library

    with open_screen(user) as screen:
        build_library(screen, folder, output)


@library.command()
@click.argument("file", type=click.Path(readable=False), required=False)
@option.number(
    "--level",
    (0, 10),
    default=1,
    help="Show the picture of this level: 1 (default) to 10, or 0 for the gloomy one.",
)
@option.number(
    "--percent",
    (-100, 100),
    default=100,
    help="Preview the picture at this percentage, from -100 to 100. Default: 100.",
)
@option.look
@click.pass_obj
def show(user: User, /, file: str | None, level: int, percent: int, **look: Any) -> None:
    """Preview a picture of this library, or of the built-in one."""
    with open_screen(user, **look) as screen:
        show_picture(screen, Library(BUILT_IN if file is None else file), level, percent)
