"""Games at one keyboard: a new one, a resumed one or a rematch, and what is said at the end."""

from collections.abc import Sequence
from contextlib import suppress

from yahtz.draw.top_ten import show_top_ten
from yahtz.errors import YahtzError
from yahtz.game import Seat
from yahtz.language import _
from yahtz.play.app import App, Options
from yahtz.play.bot import Bot
from yahtz.play.loop import Corrected, Halted, local_sources, run_game
from yahtz.play.narrator import Narrator, slip_advice
from yahtz.play.opening import ask_for_seats, show_title
from yahtz.play.person import Person
from yahtz.record import Header, Record, make_seats, new_header
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.store import history
from yahtz.store.admission import GameScores
from yahtz.store.saved_game import SavedGame
from yahtz.store.top_ten import TopTen, is_top_ten
from yahtz.terminal.screen import WARNING


def play_new_game(app: App, rules: Rules, seats: Sequence[Seat] = ()) -> None:
    """Show the title, ask who is playing unless that is known, and play a game."""
    options, top_ten = app.options, app.open_top_ten(rules)
    if options.as_json:
        seats = seats or make_seats(options.players, options.computers)
    else:
        dice = options.dice_source()
        show_title(app.screen, _(rules.subtitle), options.practice, dice, options.hints)
        if app.console.at_terminal:
            _mention_unfinished_game(app)
        seats = seats or ask_for_seats(app.console, rules, dice, options.players, options.computers)
    header = new_header(rules, seats, options.dice_source(), options.practice, options.scores)
    _play(app, SavedGame.start(app.saver, Record(header), options.record), top_ten)


def resume_game(app: App, saved: SavedGame) -> None:
    """Show the title, and play a stored game on from where it stands."""
    header = saved.record.header
    top_ten = app.open_top_ten(header.rules)
    if not app.options.as_json:
        subtitle = _("The game goes on. Press ? for the keys.")
        show_title(app.screen, subtitle, header.practice, header.dice, app.options.hints)
    _play(app, saved, top_ten)


def correct_finished_game(app: App, saved: SavedGame) -> None:
    """Show a finished game with real dice, and take corrections until the player leaves."""
    from yahtz.play.corrections import offer_corrections

    def save_history_copy() -> None:
        with suppress(OSError):
            history.update_copy(app.user, saved.path, saved.record)

    while saved.record.game.over:
        Narrator(app.screen).show_result(saved.record.game)
        try:
            offer_corrections(app.console, saved)
        except Corrected:
            save_history_copy()
        else:
            save_or_warn(app, saved)
            return
    # In `classic`, a correction can earn an extra turn that has yet to be played.
    try:
        resume_game(app, saved)
    finally:
        save_history_copy()


def plan_rematch(app: App) -> tuple[Rules, Options, list[Seat]]:
    """Return the rules, options and seats for a game like the latest, with the next seat first."""
    latest = next(history.summaries(history.recent(app.user), app.screen.notice), None)
    if not latest:
        nothing = _("There is no game to repeat yet. To play one: {command}")
        raise YahtzError(nothing.format(command=app.user.command_hint("")))
    header = latest[1].header
    if header.shared:
        shared = _("The latest game was at a shared table. To open another: {command}")
        raise YahtzError(shared.format(command=app.user.command_hint("host")))
    first, *others = header.seats
    dice = header.dice.for_next_game(0)
    options = with_stored_scores(app, header)._replace(same_dice=dice, players=(first.name,))
    return RULE_SETS[header.rules.name], options, [*others, first]


def with_stored_scores(app: App, header: Header) -> Options:
    """Return the options, with --scores defaulting to the file that a stored game named."""
    if app.options.scores or header.scores is None:
        return app.options
    if is_top_ten(header.scores):
        return app.options._replace(scores=header.scores)
    message = _("This game's top-score table is no longer at {path}. --scores can name one.")
    app.screen.notice(message.format(path=header.scores))
    return app.options


def show_scores(app: App, scores: GameScores) -> None:
    """Show the top ten after a game, say why anyone stays out of it, and suggest a review."""
    screen, saved = app.screen, scores.saved
    screen.gap()
    if scores.could_have_entered:
        show_top_ten(screen, scores.top_ten.ranking, scores.entries)
        for exclusion in scores.exclusions:
            screen.explain(exclusion)
    if saved.record.header.allows_corrections and saved.listing:
        command = app.user.command_hint(f"resume {saved.listing.handle}")
        screen.explain(_("To correct a turn: {command}").format(command=command))
    people = [number for number, seat in enumerate(saved.record.header.seats) if not seat.computer]
    if people and all(map(saved.record.has_no_rerolls, people)):
        return
    if saved.listing or saved.record.header.shared:
        invitation = _("Luck or skill? To find out: {command}")
        screen.explain(invitation.format(command=app.user.command_hint("review")))
    elif not app.user.is_guest:
        screen.explain(_("Luck or skill? yahtz review FILE grades a game kept with --record FILE."))


def save_or_warn(app: App, saved: SavedGame) -> bool:
    """Try once more to save, and return whether the game is saved. If it is not, say so."""
    app.saver.flush()
    if saved.has_unsaved_data:
        app.screen.explain(_("The game is not saved: the disk still refuses it."), WARNING)
    return not saved.has_unsaved_data


def _play(app: App, saved: SavedGame, top_ten: TopTen) -> None:
    """Play a game with the people at this keyboard, or with a bot, and enter its scores."""
    record, scores = saved.record, GameScores(saved, top_ten, is_bot=app.options.as_json)
    if app.options.as_json:
        seats = record.header.seats
        bot = Bot(app.console, [number for number, seat in enumerate(seats) if not seat.computer])
        run_game(record, local_sources(record, bot.choose), bot, app.saver.flush)
        scores.enter()
        return
    narrator = Narrator(app.screen, slip_advice(app.console))
    person = Person(app, narrator, scores, app.options.hints)
    try:
        while True:
            with suppress(Corrected):
                record = saved.record
                run_game(record, local_sources(record, person.choose), narrator, app.saver.flush)
                break
    except Halted:
        app.screen.say(_("Game halted."))
    else:
        scores.enter()
        show_scores(app, scores)
        if saved.listing:
            again = app.user.command_hint("again")
            app.screen.explain(_("Another game? {command}").format(command=again))
    finally:
        if save_or_warn(app, saved) and saved.listing and not (record.ended or record.out_of_dice):
            how = _("It is saved. To go on with it: {command}")
            app.screen.explain(how.format(command=app.user.command_hint("resume")))


def _mention_unfinished_game(app: App) -> None:
    if last := history.last_game_if_unfinished(app.user):
        reminder = _("Your last game is unfinished. To go on with it: {command}")
        app.screen.explain(reminder.format(command=app.user.command_hint(f"resume {last.handle}")))
