"""The subcommands. Each imports what it needs when it runs."""

from contextlib import closing
from typing import Any

import click

from yahtz.cli import options as option
from yahtz.rules import RULE_SETS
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
@option.hints
@option.scores
@option.answers
@option.look
def resume(game: str | None, **given: Any) -> None:
    """Go on with the latest unfinished game, or this one."""
    from yahtz.ui.play.resume import claim_game, resume, scores_named_in
    from yahtz.ui.reveal.start import resume_reveal

    options = Options(**given)
    with open_console(options) as console, closing(claim_game(console, game)) as live:
        header = live.record.header
        scores = options.scores or scores_named_in(header, console.screen.notice)
        go_on = resume_reveal if header.rules.has_levels else resume
        go_on(console, options._replace(scores=scores), live)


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
    from yahtz.ui.reports.replay import replay

    with open_screen(Options(**look)) as screen:
        replay(screen, find_record(game))


@commands.command()
@option.game
@option.as_json
@option.look
def review(game: str | None, as_json: bool, **look: Any) -> None:
    """Grade the latest finished game, or this one: luck or skill?"""
    from yahtz.ui.reports.review import print_review

    with open_screen(Options(**look)) as screen:
        print_review(screen, game, as_json)


@commands.command()
@option.rules
@option.position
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
    as_json: bool,
    **look: Any,
) -> None:
    """Give the best play in any position, such as: yahtz advise 33456"""
    from yahtz.cli.position import described_card
    from yahtz.ui.reports.advise import print_advice

    card = described_card(
        RULE_SETS[rules], filled, upper, turns_left, yahtzee_zeroed, yahtzee_taken
    )
    with open_screen(Options(**look)) as screen:
        print_advice(screen, RULE_SETS[rules], card, dice, rolls_left, as_json)


@commands.command()
@click.option("--all", "show_all", is_flag=True, help="List every game, not only the latest 20.")
@option.as_json
@option.look
def games(show_all: bool, as_json: bool, **look: Any) -> None:
    """List past and unfinished games."""
    from yahtz.ui.reports.games import print_games

    with open_screen(Options(**look)) as screen:
        print_games(screen, show_all, as_json)


@commands.command()
@option.as_json
@option.look
def stats(as_json: bool, **look: Any) -> None:
    """Show each player's results."""
    from yahtz.ui.reports.stats import print_stats

    with open_screen(Options(**look)) as screen:
        print_stats(screen, as_json)


@commands.command()
@option.rules
@option.scores
@option.as_json
@option.look
def scores(rules: str, scores: str | None, as_json: bool, **look: Any) -> None:
    """Show the top ten."""
    from yahtz.ui.reports.scores import print_scores

    with open_screen(Options(**look)) as screen:
        print_scores(screen, RULE_SETS[rules], scores, as_json)


@commands.group(invoke_without_command=True)
@click.pass_context
def library(context: click.Context) -> None:
    """Make or preview a library of pictures for reveal."""
    if not context.invoked_subcommand:
        click.echo(context.get_help())


@library.command()
@click.argument("folder")
@click.option("-o", "--output", metavar="FILE", required=True, help="The .syi file to write.")
def build(folder: str, output: str) -> None:
    """Make a library from a folder of 11 pictures.

    They may be JPEG, PNG, GIF or WebP. In order of name, the first is the negative picture and
    the rest are levels 1 to 10.
    """
    from yahtz.ui.reveal.build_library import build_library

    with open_screen(Options()) as screen:
        build_library(screen, folder, output)


@library.command()
@click.argument("file", required=False)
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
