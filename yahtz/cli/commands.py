"""The subcommands. Each imports what it needs when it runs."""

from contextlib import closing
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.names import clean_name
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.ui.options import Options
from yahtz.ui.streams import open_console, open_screen

commands = click.Group()


@commands.command()
@option.player
@option.play
def reveal(**given: Any) -> None:
    """Play the picture game of 1994."""
    from yahtz.ui.reveal.start import play_reveal

    play_reveal(option.checked(RULE_SETS["reveal"], Options(**given)))


@commands.command()
@option.game
@option.player
@option.hints
@option.scores
@option.answers
@option.look
@option.bot
def resume(game: str | None, **given: Any) -> None:
    """Go on with the latest unfinished game, or this one."""
    from yahtz.store.records.live import Saver
    from yahtz.store.unfinished import find_unfinished
    from yahtz.ui.play.resume import resume, scores_named_in
    from yahtz.ui.reveal.start import resume_reveal

    options = Options(**given)
    with open_console(options) as console:
        saver = Saver(console.screen.notice, console.at_terminal)
        if isinstance(found := find_unfinished(saver, game, options.players), list):
            from yahtz.ui.table.returning import return_to_table

            return_to_table(console, options, found)
            return
        header = found.record.header
        scores = options.scores or scores_named_in(header, console.screen.notice)
        go_on = resume_reveal if header.rules.has_levels and not options.as_json else resume
        with closing(found):
            go_on(console, options._replace(scores=scores), found)


@commands.command()
@option.rules
@option.player
@option.computer
@click.option(
    "--wait-for",
    metavar="N",
    type=click.IntRange(1, MOST_SEATS - 1),
    default=1,
    help="How many people will join. Default: 1.",
)
@option.play
@option.bot
def host(rules: str, wait_for: int, **given: Any) -> None:
    """Open a table for friends at other logins."""
    from yahtz.ui.table.hosting import host

    options = Options(**given)
    if options.as_json and not options.players:
        raise click.UsageError("A bot needs --player NAME with --json.")
    # A host who gave no name is asked for one.
    option.checked(RULE_SETS[rules], options, friends=wait_for + (not options.players))
    host(RULE_SETS[rules], options, wait_for)


@commands.command()
@click.argument("code", required=False)
@option.player
@click.option("--watch", is_flag=True, help="Follow the game without a seat.")
@option.scores
@option.record
@option.answers
@option.look
@option.bot
def join(code: str | None, watch: bool, **given: Any) -> None:
    """Take a seat at the table that has this code."""
    from yahtz.ui.table.joining import join

    options = Options(**given)
    if len(options.players) > 1:
        raise click.UsageError("Each join takes one seat. Give --player once.")
    if options.as_json and not (code and (watch or options.players)):
        raise click.UsageError("A bot needs the code and --player NAME with --json.")
    if watch and options.record:
        raise click.UsageError("A watcher keeps no record. Leave out --record.")
    join(code, options, watch)


@commands.command()
@click.argument("name")
@option.look
@click.pass_context
def guest(context: click.Context, /, name: str, **look: Any) -> None:
    """Serve a guest over SSH, as a forced command in authorized_keys."""
    from yahtz.cli.guest import receive_guest

    if not clean_name(name):
        raise click.UsageError("A guest's name cannot be blank.")
    context.exit(receive_guest(clean_name(name), Options(**look), dispatch=context.obj))


@commands.command("help")
@click.argument(
    "names",
    metavar="[COMMAND]",
    nargs=-1,
    shell_complete=lambda context, _, typed: [n for n in commands.commands if n.startswith(typed)],
)
@click.pass_context
def show_help(context: click.Context, /, names: tuple[str, ...]) -> None:
    """Show the options of yahtz, or of a command."""
    context.exit(context.obj([*names, "--help"]))


@commands.command()
@option.play
def again(**given: Any) -> None:
    """Play another game like the latest; the next seat begins."""
    from yahtz.ui.play.resume import rematch
    from yahtz.ui.play.start import play
    from yahtz.ui.reveal.start import play_reveal

    with open_screen(Options(**given)) as screen:
        rules, options, seats = rematch(Options(**given), screen.notice)
    if rules.has_levels:
        play_reveal(option.checked(rules, options), deal_at_once=True)
    else:
        play(rules, option.checked(rules, options), seats)


@commands.command()
@option.game
@option.look
def replay(game: str | None, **look: Any) -> None:
    """Show the latest finished game again, or this one."""
    from yahtz.store.records.history import find_record
    from yahtz.ui.reports.history import replay

    with open_screen(Options(**look)) as screen:
        replay(screen, find_record(game, screen.notice))


@commands.command()
@option.game
@option.goal
@option.as_json
@option.look
def review(game: str | None, goal: str, as_json: bool, **look: Any) -> None:
    """Grade the latest finished game, or this one: luck or skill?"""
    from yahtz.ui.reports.review import print_review

    with open_screen(Options(**look)) as screen:
        print_review(screen, game, goal == "percentage", as_json)


@commands.command()
@option.rules
@option.position
@click.option(
    "--need", metavar="N", type=click.IntRange(0, 10**6), help="Play for at least N more points."
)
@option.goal
@click.option(
    "--total", type=click.IntRange(0, 9999), help="The total so far, for a last turn's percentage."
)
@option.as_json
@option.look
def advise(
    rules: str,
    dice: tuple[int, ...],
    rolls_left: int,
    filled: list[str],
    upper: int,
    turns_left: int | None,
    yahtzee_zeroed: bool,
    yahtzee_taken: bool,
    need: int | None,
    goal: str,
    total: int | None,
    as_json: bool,
    **look: Any,
) -> None:
    """Give the best play in any position, such as: yahtz advise 33456"""
    from yahtz.cli.position import described_card
    from yahtz.ui.reports.advise import Question, print_advice

    for_percentage = goal == "percentage"
    if for_percentage and (need is not None or not RULE_SETS[rules].has_levels):
        raise click.UsageError("--for percentage needs --rules reveal, and no --need.")
    if total is not None and not for_percentage:
        raise click.UsageError("--total matters only with --for percentage.")

    card = described_card(
        RULE_SETS[rules], filled, upper, turns_left, yahtzee_zeroed, yahtzee_taken
    )
    with open_screen(Options(**look)) as screen:
        question = Question(RULE_SETS[rules], card, dice, rolls_left, need, for_percentage, total)
        print_advice(screen, question, as_json)


@commands.command()
@click.option("--all", "show_all", is_flag=True, help="List every game, not only the latest 20.")
@option.as_json
@option.look
def games(show_all: bool, as_json: bool, **look: Any) -> None:
    """List past and unfinished games."""
    from yahtz.ui.reports.history import print_games

    with open_screen(Options(**look)) as screen:
        print_games(screen, show_all, as_json)


@commands.command()
@click.argument("name", required=False)
@option.as_json
@option.look
def stats(name: str | None, as_json: bool, **look: Any) -> None:
    """Show each player's results, or this one's."""
    from yahtz.ui.reports.stats import print_stats

    with open_screen(Options(**look)) as screen:
        print_stats(screen, name, as_json)


@commands.command()
@option.rules
@option.scores
@option.as_json
@option.look
def scores(rules: str, scores: str | None, as_json: bool, **look: Any) -> None:
    """Show the top ten."""
    from yahtz.ui.reports.history import print_scores

    with open_screen(Options(**look)) as screen:
        print_scores(screen, RULE_SETS[rules], scores, as_json)


@commands.group(invoke_without_command=True)
@click.pass_context
def library(context: click.Context) -> None:
    """Make or preview a library of pictures for reveal."""
    if not context.invoked_subcommand:
        click.echo(context.get_help())


@library.command()
@click.argument("folder", type=click.Path(readable=False))
@click.option(
    "-o",
    "--output",
    cls=option.FileOption,
    metavar="FILE",
    required=True,
    help="The .syi to write.",
)
def build(folder: str, output: str) -> None:
    """Make a library from a folder of pictures.

    A library has a negative picture and ten levels, taken in order of name. From more than 11
    pictures it takes an even spread; with fewer, the built-in pictures fill it up.
    """
    from yahtz.ui.reveal.build_library import build_library

    with open_screen(Options()) as screen:
        build_library(screen, folder, output)


@library.command()
@click.argument("file", type=click.Path(readable=False), required=False)
@click.option("--level", type=click.IntRange(0, 10), default=1, help="0 is the negative picture.")
@click.option(
    "--percent", type=click.IntRange(-100, 100), default=100, help="How clear. Default: 100."
)
@option.look
def show(file: str | None, level: int, percent: int, **look: Any) -> None:
    """Preview a picture of this library, or of the built-in one."""
    from yahtz.reveal.library import BUILT_IN, Library
    from yahtz.ui.draw.picture import show_picture

    with open_screen(Options(**look)) as screen:
        show_picture(screen, Library(BUILT_IN if file is None else file), level, percent)


@commands.command()
def manual() -> None:
    """Show the manual: rules, keys and files."""
    from yahtz.ui.reports.manual import show_manual

    with open_screen(Options()) as screen:
        show_manual(screen)
