"""`yahtz join`: a seat at another login's table, or a place to watch it from."""

import os
from contextlib import closing, suppress

from yahtz.dice import SystemDice
from yahtz.errors import YahtzError
from yahtz.files.places import absolute
from yahtz.language import _
from yahtz.remote.joiner import Joiner, Refused
from yahtz.remote.meeting import check_sockets, tidy_code
from yahtz.remote.wire import News, Refusal
from yahtz.store.records.file import SavedGame
from yahtz.store.records.history import new_listing
from yahtz.store.records.record import Record
from yahtz.store.scores.admission import GameScores
from yahtz.store.scores.top_ten import TopTen
from yahtz.store.tickets import Claim, Ticket, stored_tickets
from yahtz.ui.app import App, Options
from yahtz.ui.play.loop import Halted, Source, Sources, run_game
from yahtz.ui.play.opening import ask_name
from yahtz.ui.table.views import TableView, view_for
from yahtz.ui.table.waiting import Waiter, seated


def join(app: App, typed_code: str | None, watch: bool) -> None:
    check_sockets()
    options, console = app.options, app.console
    view, notify = view_for(app), console.screen.notice
    saver = app.saver
    typed_code = typed_code or console.text(_("What is the table's code?"), may_leave=True)
    if not (code := tidy_code(typed_code)):
        return
    if watch:
        _watch(view, code)
        return
    own = [
        one for one in stored_tickets(app.user, notify) if _is_own_seat(one.ticket, code, options)
    ]
    if left := next((one for one in own if not one.is_claimed), None):
        run_joiner(view, Claim(saver, left.ticket, left.path))
        return
    knocker = Joiner(code, None, view.announce)
    seat, real_dice = knocker.knock()
    if own and options.players:
        seated_twice = _("You already have a seat at that table. To return to it: {command}")
        raise YahtzError(seated_twice.format(command=app.user.command_hint("resume")))
    if real_dice and options.as_json:
        raise YahtzError("That table plays with real dice, which a bot cannot throw.")
    view.show_title(_("A game at a shared table. Press ? for the keys."), SystemDice(), False)
    ticket = Ticket(
        code,
        options.players or (ask_name(console, seat + 1),),
        absolute(options.record) if options.record else new_listing(app.user).own_path,
        options.scores and absolute(options.scores),
        key=os.urandom(16).hex(),
        owner=knocker.owner,
    )
    run_joiner(view, Claim(saver, ticket))


def run_joiner(view: TableView, claim: Claim) -> None:
    """Takes the seat of a ticket, new or stored."""
    with seated(view, claim), closing(Joining(view, claim)) as joining:
        joining.run()


class Joining:
    def __init__(self, view: TableView, claim: Claim) -> None:
        ticket = claim.ticket
        self._view = view
        self._claim = claim
        self._joiner = Joiner(ticket.code, ticket.owner, view.announce, ticket.names[0], ticket.key)
        self._waiter = Waiter(view, self._joiner)

    def run(self) -> None:
        try:
            live: SavedGame | None
            live = self._reopen() if self._claim.ticket.has_begun else self._await_game()
            while live:
                self._play(live)
                live.release()
                live = self._another()
        except Refused as refusal:
            # The table has gone on without this seat.
            if refusal.why in (Refusal.CLOSED, Refusal.FULL):
                self._claim.discard()
            raise

    def close(self) -> None:
        self._joiner.close()

    def _reopen(self) -> SavedGame:
        live = SavedGame.resume(
            self._claim.saver, self._claim.ticket.record_path, even_if_ended=True
        )
        self._joiner.follow(live.record)
        self._joiner.connect()
        return live

    def _await_game(self) -> SavedGame:
        is_new = not self._claim.stored
        if is_new:
            self._claim.store(self._claim.ticket)
        if not self._joiner.connect() and is_new:
            raise Refused(Refusal.CLOSED)
        self._view.say(_("The game begins when the table is full."))
        try:
            self._waiter.until(lambda: self._joiner.start)
        except (Halted, KeyboardInterrupt):
            # Unless the host is there and still gathering, the game may have begun with this seat.
            if self._joiner.link and not self._joiner.start:
                self._claim.discard()
            raise
        return self._deal()

    def _deal(self) -> SavedGame:
        start = self._joiner.start
        assert start
        assert start.seat
        self._claim.store(self._claim.ticket._replace(seat=start.seat, hints=start.hints))
        if start.hints:
            self._view.say(
                _("H gives a hint. A game in which you take one stays out of the top ten.")
            )
        live = self._claim.start_game(Record(start.header))
        self._joiner.follow(live.record)
        return live

    def _play(self, live: SavedGame) -> None:
        record, ticket, waiter = live.record, self._claim.ticket, self._waiter
        top_ten = TopTen(
            self._view.app.user, record.header.rules, ticket.scores, self._claim.saver.notify
        )
        scores = GameScores(live, top_ten, [ticket.seat])

        def save_and_tell() -> None:
            self._claim.saver.flush()
            self._joiner.tell(record.log[-1])

        game_view = self._view.game_view(record, [ticket.seat])
        sources: list[Source] = [waiter.for_choice] * len(record.header.seats)
        sources[ticket.seat] = waiter.waking(self._view.source(scores, ticket.hints))
        run_game(record, Sources(sources, waiter.for_throw), game_view, save_and_tell)
        if not record.ended:
            # The game's last move may be this seat's, which the host must not be left without.
            waiter.until(self._joiner.host_has_all)
            scores.enter()
            self._view.show_scores(scores)
        self._joiner.acknowledge_end(wants_another=False)
        try:
            # A table that no longer knows this seat has no more need of it.
            with suppress(Refused):
                waiter.until(lambda: self._joiner.is_released)
        finally:
            self._claim.settle(record)

    def _another(self) -> SavedGame | None:
        joiner = self._joiner
        if self._claim.stored or not (joiner.is_released and self._view.wants_another()):
            return None
        joiner.follow(None)
        self._claim.store(self._claim.ticket.for_next_game(self._view.app.user))
        joiner.acknowledge_end(wants_another=True)
        try:
            if joiner.link:
                self._view.announce(News.WAITING, joiner.host_name)
            self._waiter.until(lambda: joiner.start or not joiner.link)
        finally:
            if not joiner.start:
                self._claim.discard()
        if joiner.start:
            return self._deal()
        self._view.announce(News.LEFT, joiner.host_name)
        return None


def _is_own_seat(ticket: Ticket, code: str, options: Options) -> bool:
    """Someone who types the same `join` again wants the same seat again."""
    return ticket.code == code and not ticket.terms and options.players in ((), ticket.names)


def _watch(view: TableView, code: str) -> None:
    with seated(view, None), closing(Joiner(code, None, view.announce)) as joiner:
        if not joiner.connect():
            raise Refused(Refusal.CODE)
        waiter = Waiter(view, joiner)
        view.say(_("You are watching. Q leaves."))
        waiter.until(lambda: joiner.start)
        assert joiner.start
        record, past = Record(joiner.start.header), joiner.start.moves
        joiner.follow(record)
        while len(record.log) < past:
            record.add(waiter.for_throw(record.game))
        sources = Sources([waiter.for_choice] * len(record.header.seats), waiter.for_throw)
        run_game(record, sources, view.game_view(record, []))
