"""`yahtz host`: from the invitation, through each game, to the offer of another."""

from contextlib import closing

from yahtz.dice import DiceRanOut, HostDice
from yahtz.files.places import absolute
from yahtz.game import Seat
from yahtz.language import _
from yahtz.remote.host import Host, Plan, Player
from yahtz.remote.meeting import check_sockets, new_code
from yahtz.remote.wire import News
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.store.records.file import SavedGame
from yahtz.store.records.history import new_listing
from yahtz.store.records.record import Record, new_header
from yahtz.store.scores.admission import GameScores
from yahtz.store.scores.top_ten import TopTen
from yahtz.store.tickets import Claim, Terms, Ticket
from yahtz.ui.app import App
from yahtz.ui.play.loop import Halted, local_sources, run_game
from yahtz.ui.play.opening import ask_name, make_seats
from yahtz.ui.table.views import TableView, view_for
from yahtz.ui.table.waiting import Waiter, seated

# Seconds for the joiners to enter their scores, so that the host's top ten shows them too.
ENTRY_PATIENCE = 1.0


def host(app: App, rules: Rules, wait_for: int) -> None:
    check_sockets()
    options, console = app.options, app.console
    view, dice = view_for(app), options.dice_source()
    top_ten = TopTen(app.user, rules, options.scores, console.screen.notice)
    view.show_title(_(rules.subtitle), dice, options.hints)
    ticket = Ticket(
        new_code(),
        options.players or (ask_name(console, 1),),
        absolute(options.record) if options.record else new_listing(app.user).own_path,
        options.scores and absolute(options.scores),
        options.hints,
        Terms(rules.name, options.computers, wait_for, dice),
    )
    run_host(view, Claim(app.saver, ticket), top_ten)


def run_host(view: TableView, claim: Claim, top_ten: TopTen) -> None:
    """Opens the table of a ticket, new or stored."""
    with seated(view, claim), closing(Hosting(view, claim, top_ten)) as hosting:
        hosting.run()


class Hosting:
    def __init__(self, view: TableView, claim: Claim, top_ten: TopTen) -> None:
        assert claim.ticket.terms
        self._view = view
        self._claim = claim
        self._top_ten = top_ten
        self._terms = claim.ticket.terms
        seats = make_seats(claim.ticket.names, self._terms.computers)
        self._people = [seat for seat in seats if not seat.computer]
        self._computers = [seat for seat in seats if seat.computer]
        people, computers = ([seat.name for seat in own] for own in (self._people, self._computers))
        plan = Plan(
            claim.ticket.code, people, computers, self._terms.wait_for, self._terms.dice.typed
        )
        self._host = Host(plan, view.announce, self._store_keys)
        self._waiter = Waiter(view, self._host)

    def run(self) -> None:
        live = self._reopen() if self._claim.ticket.has_begun else self._gather()
        while True:
            self._play(live)
            live.release()
            if not self._agree_on_another():
                return
            dice = self._terms.dice.for_next_game(len(live.record.faces))
            self._terms = self._terms._replace(dice=dice, wait_for=len(self._host.players))
            self._claim.ticket = self._claim.ticket.for_next_game(self._view.app.user)
            live = self._deal()

    def close(self) -> None:
        self._host.close()

    def _gather(self) -> SavedGame:
        self._claim.store(self._claim.ticket)
        self._view.invite(self._claim.ticket.code)
        self._view.say(_("The game begins when the table is full."))
        try:
            self._waiter.until(lambda: len(self._host.players) == self._terms.wait_for)
        except (Halted, KeyboardInterrupt):
            if not self._host.players:
                self._host.dismiss()
                self._claim.discard()
            raise
        return self._deal()

    def _deal(self) -> SavedGame:
        joiners = [Seat(player.name) for player in self._host.players]
        dice = self._terms.dice
        header = new_header(
            RULE_SETS[self._terms.rules],
            [*self._people, *joiners, *self._computers],
            dice if dice.typed else HostDice(dice),
            practice=dice.fixed,
            scores=None,
        )
        self._store_keys()
        record = Record(header._replace(shared=True))
        return self._claim.start_game(record)

    def _reopen(self) -> SavedGame:
        live = SavedGame.resume(
            self._claim.saver, self._claim.ticket.record_path, even_if_ended=True
        )
        header = live.record.header
        if not header.dice.typed:
            live.record.header = header._replace(dice=HostDice(self._terms.dice))
        joiners = zip(header.seats[len(self._people) :], self._terms.keys, strict=False)
        self._host.players = [Player(seat.name, key) for seat, key in joiners]
        self._view.invite(self._claim.ticket.code)
        return live

    def _store_keys(self) -> None:
        keys = tuple("" if player.has_end else player.key for player in self._host.players)
        self._claim.store(self._claim.ticket._replace(terms=self._terms._replace(keys=keys)))

    def _play(self, live: SavedGame) -> None:
        record, hints, own = live.record, self._claim.ticket.hints, range(len(self._people))
        scores = GameScores(live, self._top_ten, own)

        def save_and_tell() -> None:
            self._claim.saver.flush()
            self._host.tell(record.log[-1])

        self._host.begin(record, hints)
        game_view = self._view.game_view(record, own)
        sources = local_sources(record, self._waiter.for_choice)
        chooser = self._waiter.waking(self._view.source(scores, hints))
        sources = sources._replace(seats=[*[chooser] * len(own), *sources.seats[len(own) :]])
        try:
            run_game(record, sources, game_view, save_and_tell)
        except DiceRanOut:
            self._host.dismiss()
            self._claim.discard()
            raise
        if not record.ended:
            scores.enter()
        self._host.flush()
        self._view.console.screen.flush()
        self._waiter.briefly_until(lambda: not self._owed_the_end(), ENTRY_PATIENCE)
        self._view.show_scores(scores)
        self._see_everyone_off()
        self._claim.settle(record)

    def _owed_the_end(self) -> list[Player]:
        return [player for player in self._host.players if not player.has_end]

    def _see_everyone_off(self) -> None:
        """A player who was away at the end can get the last moves from the host alone."""
        while owed := self._owed_the_end():
            self._view.announce(News.WAITING, owed[0].name)
            self._waiter.until(lambda: len(self._owed_the_end()) < len(owed))

    def _agree_on_another(self) -> bool:
        if self._claim.stored or not self._view.wants_another():
            return False
        for player in self._host.players:
            self._await_answer(player)
        self._host.players = [player for player in self._host.players if player.link]
        for player in self._host.players:
            player.has_end = player.wants_another = False
        if not self._host.players:
            self._view.say(_("Nobody else stays for another game."))
        return bool(self._host.players)

    def _await_answer(self, player: Player) -> None:
        if player.link and not player.wants_another:
            self._view.announce(News.WAITING, player.name)
            self._waiter.until(lambda: player.wants_another or not player.link)
        if not player.link:
            self._view.announce(News.LEFT, player.name)
