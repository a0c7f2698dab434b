"""Games at one keyboard: a new one, a resumed one or a rematch, and what is said at the end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from yahtz.dice import DiceSource
from yahtz.draw.top_ten import show_top_ten
from yahtz.errors import YahtzError
from yahtz.game import Fill, Game, Reroll, Seat, SideAction
from yahtz.language import _
from yahtz.play.app import App, Options
from yahtz.play.game_keys import GameKeys
from yahtz.play.loop import Choice, Outcome, Source, View, WholeTurn, computer_source, run_game
from yahtz.play.narrator import Commentator, Narrator, no_comment, slip_advice
from yahtz.play.opening import ask_for_seats, introduce_game, show_title
from yahtz.play.person import Person
from yahtz.record import Header, Record, new_header
from yahtz.rules.base import Rules
from yahtz.store import history
from yahtz.store.admission import GameScores
from yahtz.store.saved_game import SavedGame
from yahtz.store.top_ten import TopTen, is_top_ten
from yahtz.terminal.screen import WARNING


def play_new_game(app: App, rules: Rules, dice: DiceSource, seats: Sequence[Seat] = ()) -> None:
    """Show the title, ask who is playing unless that is known, and play a game."""
    options, top_ten = app.options, app.open_top_ten(rules)
    show_title(app.screen, _(rules.subtitle))
    introduce_game(app, rules, dice.fixed, dice, options.hints)
    if app.console.at_terminal:
        _mention_unfinished_game(app)
    seats = seats or ask_for_seats(app, rules, dice)
    header = new_header(rules, seats, dice, dice.fixed, options.scores)
    record = Record(header._replace(tutor=options.tutor, hints=options.hints))
    _play(app, SavedGame.start(app.saver, record, options.record), top_ten)


def resume_game(app: App, saved: SavedGame) -> None:
    """Show the title, and play a stored game on from where it stands."""
    header = saved.record.header
    top_ten = app.open_top_ten(header.rules)
    show_title(app.screen, _("The game goes on. Press ? for the keys."))
    hints = app.options.hints or header.hints
    introduce_game(app, header.rules, header.practice, header.dice, hints)
    _play(app, saved, top_ten)


def correct_finished_game(app: App, saved: SavedGame) -> None:
    """Show a finished game with real dice, and take corrections until the player leaves.

    In `classic`, a correction can earn an extra turn, which is then played.
    """
    scores = GameScores(saved, app.open_top_ten(saved.record.header.rules))
    with _saying_how_to_go_on(app, saved):
        _run_with_players(app, scores)


def run_local_game(
    app: App, scores: GameScores, view: View, people: Source, save: Callable[[], object]
) -> Outcome:
    """Play a game with `people`, any computers and the dice, and enter its scores at the end.

    A finished score sheet stays open for corrections, unless a script has just filled it in.
    """
    record, computer = scores.saved.record, computer_source()
    stays_open = record.header.allows_corrections and (record.ended or app.console.at_terminal)

    def next_choice(game: Game) -> Choice:
        if game.over:
            scores.enter()
            if not stays_open:
                return Outcome.FINISHED
            from yahtz.play.corrections import ask_for_last_correction

            return ask_for_last_correction(app.console, record)
        if not record.needs_choice(game):
            return record.forced_move(game)
        if game.computer:
            return computer(game)
        choice = people(game)
        is_tutored = app.has_tutor(record.header) and isinstance(choice, Reroll | Fill | WholeTurn)
        # Even the tutor's silence is advice, so it counts as one hint from the first move.
        if is_tutored and not record.seats_that_took_hints:
            record.add(SideAction.HINT)
            scores.exclude_copies()
        return choice

    return run_game(record, next_choice, view, save)


def tutor_for(app: App, header: Header) -> Commentator:
    """Return what comments on the moves of a game: the tutor, if it has one."""
    if not app.has_tutor(header):
        return no_comment
    from yahtz.coach.tutor import Tutor

    return Tutor(app.screen, header).comment


def header_to_repeat(app: App) -> Header:
    """Return the header of the latest game, for `again`."""
    latest = next(history.summaries(history.last_played_first(app.user), app.screen.notice), None)
    if not latest:
        nothing = _("There is no game to repeat yet. To play one: {command}")
        raise YahtzError(nothing.format(command=app.user.command_hint("")))
    if (header := latest[1].header).shared:
        shared = _("The latest game was at a shared table. To open another: {command}")
        raise YahtzError(shared.format(command=app.user.command_hint("host")))
    return header


def options_to_go_on(app: App, header: Header) -> Options:
    """Return the options, with --scores defaulting to the file that a stored game named."""
    if header.scores and not app.options.scores:
        if is_top_ten(header.scores):
            return app.options._replace(scores=header.scores)
        message = _("This game's top ten is no longer at {path}. --scores can name one.")
        app.screen.notice(message.format(path=header.scores))
    return app.options


def show_scores(app: App, scores: GameScores) -> None:
    """Show the top ten after a game, say why anyone stays out of it, and suggest a review."""
    screen, saved = app.screen, scores.saved
    screen.gap()
    if scores.could_have_entered:
        if scores.top_ten.ranking:
            show_top_ten(screen, scores.top_ten.ranking, scores.entries)
        for exclusion in scores.exclusions:
            screen.explain(exclusion)
    if saved.record.header.allows_corrections and saved.listing:
        command = app.user.command_hint(f"resume {saved.listing.handle}")
        screen.explain(_("To correct a turn: {command}").format(command=command))
    people = saved.record.header.people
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
    if not (is_saved := saved.save()):
        app.screen.explain(_("The game is not saved: the disk still refuses it."), WARNING)
    return is_saved


def _play(app: App, saved: SavedGame, top_ten: TopTen) -> None:
    """Play a game until it is finished or halted, and enter the scores of a finished one."""
    scores = GameScores(saved, top_ten, is_bot=app.is_bot)
    with _saying_how_to_go_on(app, saved):
        if _run_with_players(app, scores) is Outcome.HALTED:
            app.screen.say(_("Game halted."))
            return
        show_scores(app, scores)
        if saved.listing:
            again = app.user.command_hint("again")
            app.screen.explain(_("Another game? {command}").format(command=again))


def _run_with_players(app: App, scores: GameScores) -> Outcome:
    """Run a game with what shows it and what makes its players' moves, for a bot or for people."""
    record, save = scores.saved.record, scores.saved.save
    header = record.header
    if app.is_bot:
        from yahtz.play.bot import Bot

        bot = Bot(app.console, header.people)
        return run_local_game(app, scores, bot, bot.choose, save)
    narrator = Narrator(app.screen, slip_advice(app.console), tutor_for(app, header))
    keys = GameKeys(app, narrator, scores)
    if header.rules.automatic and not header.dice.typed:
        return run_local_game(app, scores, narrator, Person(app, keys.keys).choose, save)
    from yahtz.play.line_person import LinePerson

    person = LinePerson(app, narrator, keys.keys, record)
    return run_local_game(app, scores, narrator, person.choose, save)


@contextmanager
def _saying_how_to_go_on(app: App, saved: SavedGame) -> Iterator[None]:
    """However play ends, save, and say how to return to a game that is unfinished."""
    try:
        yield
    finally:
        record = saved.record
        if save_or_warn(app, saved) and saved.listing and not (record.ended or record.out_of_dice):
            how = _("It is saved. To go on with it: {command}")
            command = "resume"
            if app.options.hints and not record.header.hints:
                command = "resume --hints"
            if app.options.tutor and not record.header.tutor:
                command = "resume --tutor"
            app.screen.explain(how.format(command=app.user.command_hint(command)))


def _mention_unfinished_game(app: App) -> None:
    if last := history.last_game_if_unfinished(app.user):
        reminder = _("Your last game is unfinished. To go on with it: {command}")
        app.screen.explain(reminder.format(command=app.user.command_hint(f"resume {last.handle}")))
