"""The options that several commands share, and the checks on them."""

from collections.abc import Callable
from typing import Any

import click
from click import Context, Parameter
from click.core import ParameterSource

from yahtz.dice import CSV_MARKS, parse_faces
from yahtz.errors import YahtzError, trying_to
from yahtz.files.places import absolute
from yahtz.game import COMPUTERS
from yahtz.language import LANGUAGES
from yahtz.names import clean_name
from yahtz.rules import RULE_SETS
from yahtz.terminal.device import hidden_encoding
from yahtz.terminal.lines import decode_lines

Decorator = Callable[[Any], Any]
LARGEST_DICE_FILE = 1 << 20


class FileOption(click.Option):
    """An option that names a file, and so completes as a path in the shell."""

    def shell_complete(self, ctx: Context, incomplete: str) -> list[Any]:
        return click.Path().shell_complete(ctx, self, incomplete)


class NumberOption(click.Option):
    """An option that takes a number. Its help leaves out click's note of the form [0<=x<=2]."""

    def get_help_record(self, ctx: Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        return record and (record[0], self.help or "")


def utf8_text(argument: str) -> str:
    """Return an argument as text, taking any bytes that the locale could not decode as UTF-8."""
    try:
        return argument.encode("utf-8", "surrogateescape").decode(hidden_encoding() or "utf-8")
    except UnicodeError:
        raise click.BadParameter("it is not UTF-8 text.") from None


def pass_to_subcommand(context: Context) -> None:
    """Pass options given before a command on to it, and refuse any that it does not have."""
    name = context.invoked_subcommand or ""
    assert isinstance(context.command, click.Group)
    subcommand = context.command.get_command(context, name)
    assert subcommand
    accepted = {one.name for one in subcommand.params if isinstance(one, click.Option)}
    given = {}
    for parameter in context.command.params:
        key = parameter.name or ""
        if context.get_parameter_source(key) == ParameterSource.COMMANDLINE:
            if key not in accepted:
                raise click.UsageError(f"{parameter.opts[0]} does not go before '{name}'.")
            given[key] = context.params[key]
    context.default_map = {name: given}


def _parse_names(context: Context, option: Parameter, given: tuple[str, ...]) -> Any:
    names = tuple(clean_name(utf8_text(name)) for name in given)
    if not all(names):
        raise click.BadParameter("a name cannot be blank.")
    return names


def _parse_fixed_dice(context: Context, option: Parameter, given: str | None) -> str | None:
    """Return the faces that --dice gives, as digits or in a file named after @."""
    if given is None or context.resilient_parsing:
        return None
    if given.startswith("@"):
        if context.obj.is_guest:
            raise click.BadParameter("a guest cannot name a file.")
        return _read_dice_file(given[1:])
    try:
        return parse_faces(given)
    except ValueError as error:
        raise click.BadParameter(f"{error}.") from None


def _check_path(context: Context, option: Parameter, given: str | None) -> str | None:
    """Return a file name, refusing one that is empty or that cannot be resolved."""
    if given == "":
        raise click.BadParameter("the file name is empty.")
    if given:
        absolute(given)
    return given


def _read_dice_file(path: str) -> str:
    """Return the faces in a file, skipping blank lines and comments."""
    with trying_to(f"read {path}"), open(path, "rb") as opened:
        data = opened.read(LARGEST_DICE_FILE + 1)
    if len(data) > LARGEST_DICE_FILE:
        raise YahtzError(f"{path} is larger than 1 MiB, the limit for dice.")
    faces = []
    for line_number, line in enumerate(decode_lines(data, path), start=1):
        if before_comment := line.partition("#")[0].translate(CSV_MARKS).strip():
            try:
                faces.append(parse_faces(before_comment))
            except ValueError as error:
                raise YahtzError(f"{path}, line {line_number}: {error}.") from None
    if not faces:
        raise YahtzError(f"{path} holds no dice.")
    return "".join(faces)


def _complete_game(context: Context, option: Parameter, typed: str) -> list[Any]:
    """Return the shell's completions for a game: handles, or else file names."""
    from yahtz.store.history import recent

    handles = [one.handle for one in recent(context.obj) if one.handle.startswith(typed)]
    return handles or click.Path().shell_complete(context, option, typed)


def _keep_for_suggestions(context: Context, option: Parameter, given: str | bool | None) -> Any:
    """Note an option that is needed to read the game, so that a suggested command has it too."""
    typed = option.opts[0] if given else next(iter(option.secondary_opts), "")
    if given is not None and typed and not context.resilient_parsing:
        typed += f" {given}" if isinstance(given, str) else ""
        options = dict.fromkeys([*context.obj.reading_options, typed])
        context.obj = context.obj._replace(reading_options=tuple(options))
    return given


def _reading_option(name: str, **settings: Any) -> Decorator:
    return click.option(name, callback=_keep_for_suggestions, **settings)


def _combine(*options: Decorator) -> Decorator:
    """Return one decorator that adds all these options, in order."""

    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def number(name: str, limits: tuple[int, int], **settings: Any) -> Decorator:
    """Return an option that takes a whole number, from the first limit to the second."""
    kind = click.IntRange(*limits)
    return click.option(name, cls=NumberOption, type=kind, metavar="N", **settings)


def file(*names: str, **settings: Any) -> Decorator:
    """Return an option that names a file."""
    return click.option(*names, cls=FileOption, metavar="FILE", callback=_check_path, **settings)


def player_option(help_text: str) -> Decorator:
    """Return the --player option, with help that says what it does for one command."""
    return click.option(
        "--player", "players", metavar="NAME", multiple=True, callback=_parse_names, help=help_text
    )


def rules_option(help_text: str) -> Decorator:
    """Return the --rules option, with help that names the games that one command takes."""
    games = click.Choice(list(RULE_SETS))
    return click.option("--rules", type=games, metavar="GAME", default="classic", help=help_text)


rules = rules_option("Choose classic (default), standard or reveal.")
player = player_option("Name a player. Repeat it for each person.")
one_player = player_option("Give your name now, so that you are not asked.")
computer = click.option(
    "--computer",
    "computers",
    type=click.Choice(COMPUTERS),
    metavar="LEVEL",
    multiple=True,
    help=f"Add a computer opponent: {', '.join(COMPUTERS[:-1])} or {COMPUTERS[-1]}. "
    "Repeat it to add more.",
)
hints = click.option("--hints", is_flag=True, help="Turn on the H key, which shows the best moves.")
tutor = click.option(
    "--tutor", is_flag=True, help="Be told at once when a move gives away 2 points or more."
)
fixed_dice = _combine(
    click.option(
        "--seed",
        type=utf8_text,
        metavar="TEXT",
        help="Play a practice game. The same TEXT always gives the same dice.",
    ),
    click.option(
        "--dice",
        metavar="DIGITS|@FILE",
        callback=_parse_fixed_dice,
        help="Play a practice game in which the dice show these faces, in order.",
    ),
)
real_dice = click.option(
    "--real-dice", is_flag=True, help="Roll your own dice, and let yahtz keep the score."
)
scores = file("--scores", help="Use the top ten in this file, not the usual one.")
record = file("--record", help="Save the game's moves in this new file.")
game = click.argument(
    "game", metavar="[FILE|HANDLE]", required=False, shell_complete=_complete_game
)
answers = _combine(
    _reading_option("--line", is_flag=True, help="Wait for Enter after each answer."),
    click.option(
        "--strict", is_flag=True, help="For scripts: exit with status 1 if a line is refused."
    ),
)
look = _combine(
    _reading_option(
        "--brief", is_flag=True, help="Use words, not drawings, as for a screen reader."
    ),
    _reading_option("--lang", type=click.Choice(LANGUAGES), help="Use English or French."),
    _reading_option("--color/--no-color", default=None, help="Turn colour on or off."),
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program to read.")
bot = click.option(
    "--json", "as_json", is_flag=True, help="Let a bot play. The manual's topic 'bots' says how."
)
goal = click.option(
    "--for",
    "goal",
    type=click.Choice(["points", "percentage"]),
    metavar="GOAL",
    default="points",
    help="Judge moves by points (default) or, in reveal, by percentage.",
)
play = _combine(real_dice, hints, look, fixed_dice, scores, record, answers)
