"""The ways to a shared table, `host`, `join` and `resume`, and what is said on leaving it."""

import os
import shlex
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from yahtz.errors import YahtzError
from yahtz.files.places import absolute, full_command
from yahtz.language import _
from yahtz.play.app import App
from yahtz.play.loop import Outcome, computer_source
from yahtz.play.opening import ask_name, introduce_game, show_title
from yahtz.play.takeover import TakenOver, take_over
from yahtz.record import make_seats
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.store.history import new_listing
from yahtz.table.host import Host
from yahtz.table.joiner import Joiner, Refused, Watcher
from yahtz.table.protocol import Refusal
from yahtz.table.roles import HostPlay, JoinerPlay, WatcherPlay
from yahtz.table.seats import HostSettings, SavedSeat, new_seat_path, seats_of, seats_to_return_to
from yahtz.table.sockets import Listener, check_sockets, connect, new_code, parse_code
from yahtz.table.store import TableStore, new_key
from yahtz.table.wire import RETRY_SECONDS, HostConnections, HostLink, ask_for_seat
from yahtz.terminal.screen import ACCENT
from yahtz.terminal.waits import wait_until_ready


def host_table(app: App, rules: Rules, wait_for: int) -> None:
    """Open a new table, and play once `wait_for` people have joined."""
    options, dice = app.options, app.options.dice_source()
    with _at_a_table(app):
        # A top ten that cannot be used is refused before anyone is invited.
        app.open_top_ten(rules)
        show_title(app.screen, _(rules.subtitle))
        introduce_game(app, rules, dice.fixed, dice, options.hints)
        people = make_seats(options.players or [ask_name(app.console, 1)], computers=())
        seat = _new_seat(app, new_code(), tuple(one.name for one in people), rules.name)
        settings = HostSettings(options.computers, wait_for, dice)
        _run_seat(app, seat._replace(hints=options.hints, host=settings))


def join_table(app: App, typed_code: str | None, watch: bool) -> None:
    """Watch the table with this code, or take a seat: the user's own if they have one."""
    options = app.options
    with _at_a_table(app):
        typed_code = typed_code or app.console.text(_("What is the table's code?"), may_leave=True)
        if not (code := parse_code(typed_code)):
            return
        if watch:
            _run_watcher(app, Watcher(code))
            return
        seats = seats_to_return_to(app.saver)
        own = seats_of(options.players, [one for one in seats if one.code == code and not one.host])
        if free := [seat for seat in own if not app.saver.locks.is_held_elsewhere(seat.lock_name)]:
            _return_to_seat(app, free[0])
            return
        seated = _("You already have a seat at that table. To return to it: {command}")
        already_seated = YahtzError(seated.format(command=app.user.command_hint("resume")))
        if options.players in (seat.names for seat in own):
            raise already_seated
        try:
            offer = ask_for_seat(code)
        except Refused as refusal:
            raise already_seated if own and refusal.why is Refusal.FULL else refusal from None
        if offer.real_dice and app.is_bot:
            raise YahtzError("That table plays with real dice, which a bot cannot throw.")
        show_title(app.screen, _("A game at a shared table. Press ? for the keys."))
        names = options.players or (ask_name(app.console, offer.number + 1),)
        seat = _new_seat(app, code, names, offer.rules)
        _run_seat(app, seat._replace(key=new_key(), owner=offer.owner))


def return_to_table(app: App, seat: SavedSeat) -> None:
    """Go back to a saved seat, as its table's host or as a joiner."""
    with _at_a_table(app):
        _return_to_seat(app, seat)


def is_anyone_waiting(seat: SavedSeat) -> bool:
    """Return whether a friend is at this seat's table now: its host, or a joiner who calls."""
    if not seat.host:
        if found := connect(seat.code, seat.owner):
            found[0].close()
        return bool(found)
    # A joiner who waits calls again and again, so it is enough to listen for a moment.
    with suppress(YahtzError), closing(Listener(seat.code)) as listener:
        return bool(wait_until_ready([listener.socket.fileno()], timeout=1.5 * RETRY_SECONDS))
    return False


def _new_seat(app: App, code: str, names: tuple[str, ...], rules: str) -> SavedSeat:
    options = app.options
    record = absolute(options.record) if options.record else new_listing(app.user).own_path
    scores = options.scores and absolute(options.scores)
    path = new_seat_path(app.user)
    return SavedSeat(path, code, names, record, scores, rules, taken=int(time.time()))


def _return_to_seat(app: App, seat: SavedSeat) -> None:
    what = _("The game of {names} at a table").format(names=", ".join(seat.names))
    take_over(app, seat.lock_name, what, even_from_a_pipe=True)
    if not os.path.exists(seat.path):
        raise YahtzError(_("That game has just ended."))
    show_title(app.screen, _("The game goes on. Press ? for the keys."))
    if seat.host:
        dice = seat.host.dice
        introduce_game(app, RULE_SETS[seat.rules], dice.fixed, dice, seat.hints)
    app.screen.explain(_("This is the seat of {names}.").format(names=", ".join(seat.names)))
    _run_seat(app, seat)


def _run_seat(app: App, seat: SavedSeat) -> None:
    """Play from a new or saved seat. However that ends, say how to come back."""
    store, is_taken_over = TableStore(app.saver, seat, app.is_bot), False
    try:
        if store.has_seat and app.options.scores:
            store.save_seat(store.seat._replace(scores=absolute(app.options.scores)))
        settings = store.seat.host
        outcome = _run_host(app, store, settings) if settings else _run_joiner(app, store)
        if outcome is Outcome.HALTED and not store.seat.is_between_games:
            app.screen.explain(_("Game halted."))
    except TakenOver:
        is_taken_over = True
        raise
    finally:
        if not is_taken_over:
            _leave_seat(app, store)


def _leave_seat(app: App, store: TableStore) -> None:
    """Forget a seat whose game is finished and saved, or else say how to come back to it."""
    if store.settle_finished_game():
        store.forget_seat()
    elif not app.saver.flush():
        app.screen.explain(_("The game is not saved: the disk still refuses it."))
    elif store.has_seat:
        command = app.user.command_hint("resume" if store.saved else f"resume {store.handle}")
        app.screen.explain(_("It is saved. To go on with it: {command}").format(command=command))


def _run_host(app: App, store: TableStore, settings: HostSettings) -> Outcome:
    """Open the table, invite the others, and play."""
    with closing(Listener(store.seat.code)) as listener:
        host = Host(store, settings, computer_source())
        with closing(HostConnections(host, listener)) as wire:
            if not host.is_over:
                _invite(app, store.seat.code)
            return HostPlay(app, host, wire).run()


def _invite(app: App, code: str) -> None:
    console = app.console
    console.emit("table", code=code, invitation=f"yahtz join {code}")
    console.screen.gap()
    if console.at_terminal:
        # Every account can read a command line, so people give the code when they are asked.
        console.screen.explain(_("Friends type yahtz join, and then the code. From elsewhere:"))
        # The PATH of a remote command may have only the system's folders. Two shells read it.
        words = ["yahtz"] if app.user.is_guest else map(shlex.quote, full_command())
        console.screen.say(_("  ssh -t ACCOUNT@HOST {yahtz} join").format(yahtz=shlex.join(words)))
        console.screen.say(_("The code: {code}").format(code=code), ACCENT)
    else:
        console.screen.say(_("To join: yahtz join {code}").format(code=code), ACCENT)


def _run_joiner(app: App, store: TableStore) -> Outcome:
    """Connect to the host, and play."""
    joiner = Joiner(store)
    with closing(HostLink(joiner)) as wire:
        wire.open()
        return JoinerPlay(app, joiner, wire).run()


def _run_watcher(app: App, watcher: Watcher) -> None:
    with closing(HostLink(watcher)) as wire:
        if not wire.open():
            raise Refused(Refusal.CODE)
        app.screen.explain(_("You are watching. Q leaves."))
        WatcherPlay(app, watcher, wire).run()


@contextmanager
def _at_a_table(app: App) -> Iterator[None]:
    """Check that tables can work here. If that or the block fails, a bot gets an `error` event."""
    try:
        check_sockets()
        yield
    except (YahtzError, TakenOver) as error:
        app.console.emit("error", reason=str(error))
        raise
