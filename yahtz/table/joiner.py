"""The other end of the protocol: watchers and joiners, who check and copy the host's record."""

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, Malformed, field, items, number
from yahtz.game import Action, IllegalMove, SideAction
from yahtz.language import N_, _
from yahtz.names import clean_name, is_same_person
from yahtz.record import Header, Record
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.store.record_format import header_fields, move_fields, read_header, read_move
from yahtz.table.protocol import MOST_MOVES, PROTOCOL, Lobby, News, Refusal, Table
from yahtz.table.store import TableStore

REFUSALS = {
    Refusal.VERSION: N_("The host has another version of yahtz. You both need the same one."),
    Refusal.CODE: N_(
        "No table here has that code. Check it, and that its host is on this machine now."
    ),
    Refusal.FULL: N_("That table is full. Add --watch to follow it."),
    Refusal.REPLACED: N_("You have taken this seat over at another login."),
    Refusal.CLOSED: N_("The host has closed the table."),
}
DISAGREES = N_("The host's game does not agree with the rules or with your moves, so you leave.")


class Refused(YahtzError):
    """The host turned this login away, or sent something that no yahtz would."""

    def __init__(self, why: Refusal) -> None:
        super().__init__(_(REFUSALS.get(why, DISAGREES)))
        self.why = why


class Watcher(Table):
    """A table as someone who follows it holds it. `outbox` has the messages for the host."""

    def __init__(self, code: str, owner: int | None = None) -> None:
        super().__init__()
        self.code = code
        # The user id of the host's account, once it is known. No other account is trusted.
        self.owner = owner
        self.outbox: list[Fields] = []
        self.is_connected = self.host_is_gone = False
        # False while the host is away, or has not yet sent all of its record.
        self.is_up_to_date = False
        # True once it is known that the host has nothing more for this login.
        self.is_closed = False
        # The host's record while it is still arriving, and how many moves it will have.
        self._incoming: Record | None = None
        self._incoming_length = 0

    @property
    def current_record(self) -> Record | None:
        return super().current_record if self.is_up_to_date else None

    @property
    def is_catching_up(self) -> bool:
        return self.is_connected and not self.is_up_to_date

    def finish_without_host(self) -> bool:
        """Finish the game from what is on disk, and return whether that could be done."""
        return False

    def find_no_host(self, is_table_open: bool) -> None:
        """Note that no connection could be opened. Raise Refused if the host will not return.

        `is_table_open` says whether the table's sign is up. Nobody waits at a finished game.
        """
        self.disconnect()
        if not is_table_open or (self.current_record and self.is_over):
            self.is_closed = True
            raise Refused(Refusal.CLOSED)

    def connect(self) -> None:
        """Note that a connection to the host has opened, and queue the first message."""
        self.is_connected, self.outbox = True, [hello(self.code, "watch")]

    def disconnect(self) -> None:
        """Note that the connection has ended."""
        # A game that the host has confirmed as finished needs nothing more from it.
        self.is_connected, self.is_up_to_date = False, self.is_up_to_date and self.is_over
        self._incoming, self.outbox = None, []
        if self.host_name and not (self.host_is_gone or self.is_over):
            self.news.append((News.LEFT, self.host_name))
        self.host_is_gone = True

    def receive(self, message: Fields) -> None:
        """Act on one message from the host. Raise Refused if it is a refusal or a lie."""
        try:
            raise_if_refused(message)
            self._act_on(field(message, "event", str), message)
        except Refused:
            self.is_connected, self.is_closed = False, True
            raise
        except (Malformed, IllegalMove):
            raise Refused(Refusal.MALFORMED) from None

    def _act_on(self, event: str, message: Fields) -> None:
        if event == "move":
            record, action = self._incoming or self.record, read_move(field(message, "move", dict))
            is_expected = record and (self._incoming or self.is_playing)
            if not (is_expected and record and field(message, "at", int) == len(record.log)):
                raise Malformed
            self._add_move(record, action)
        elif event == "start":
            self.hints = field(message, "hints", bool)
            self._incoming = Record(_checked(read_header(field(message, "header", dict))))
            self._incoming_length = number(message, "moves", 0, MOST_MOVES)
        elif event == "welcome":
            self.host_name = _name(message, "host")
            if self.host_is_gone:
                self.news.append((News.BACK, self.host_name))
            self.host_is_gone = False
        elif event == "lobby":
            counts = (number(message, key, 1, MOST_SEATS) for key in ("seated", "seats"))
            self.lobby, self.is_up_to_date = Lobby(read_rules_name(message), *counts), True
        elif event == "presence":
            self.away = set(items(message, "away", int))
            self.bots = set(items(message, "bots", int))
        elif event == News.LOST.value:
            self._note_lost_moves(number(message, "count", 1, MOST_MOVES))
        elif event in (News.JOINS.value, News.LEFT.value, News.BACK.value):
            self.news.append((News(event), _name(message, "name")))
        else:
            raise Malformed
        if self._incoming and len(self._incoming.log) == self._incoming_length:
            record, self._incoming = self._incoming, None
            self._copy_from_host(record)

    def _add_move(self, record: Record, action: Action) -> None:
        """Add a move that the host has made to the record. Raise Malformed if it is not allowed."""
        is_unfair_hint = action is SideAction.HINT and not self.allows_hint(record)
        if is_unfair_hint or len(record.log) >= MOST_MOVES:
            raise Malformed
        record.add(action)

    def _copy_from_host(self, theirs: Record) -> int:
        """Catch up with the host's whole record, or fall back to it. Return the moves lost."""
        ours, lost = self.record, 0
        if ours and not (ours.game.over and ours.header.id != theirs.header.id):
            lost = len(ours.log) - _moves_in_common(ours, theirs)
        if ours and not lost and header_fields(ours.header) == header_fields(theirs.header):
            # The same object is kept, so that the screen can go on from where it was.
            for step in theirs.log[len(ours.log) :]:
                ours.add(step.move)
        else:
            self.record = theirs
        self.moves_at_start, self.lobby, self.is_up_to_date = len(theirs.log), None, True
        self._note_lost_moves(lost)
        return lost


class Joiner(Watcher):
    """A table as a player at another login holds it: a watcher who has a seat and a record."""

    def __init__(self, store: TableStore) -> None:
        super().__init__(store.seat.code, store.seat.owner)
        self.store = store
        self.own_seats, self.hints = [store.seat.seat], store.seat.hints
        self._proposed_at = 0
        # True if the last call found no host, no sign that the table goes on, and no ending.
        self.is_table_missing = False
        if store.saved:
            self.record = record = store.saved.record
            self.host_name = record.header.seats[0].name
            self.is_up_to_date = store.seat.is_between_games
            self.moves_at_start = len(record.log)
        if not store.has_seat:
            store.take_seat(store.seat)

    @property
    def has_stand_in(self) -> bool:
        """True while a computer plays for this seat."""
        seats = self.record.game.seats if self.record and self.is_playing else ()
        return bool(seats and seats[self.own_seats[0]].computer)

    def connect(self) -> None:
        seat, self.is_connected, self.is_table_missing = self.store.seat, True, False
        self.outbox = [hello(seat.code, "sit", name=seat.names[0], key=seat.key)]
        self.outbox[0] |= {"bot": self.store.is_bot, "finished": self.is_over}

    def find_no_host(self, is_table_open: bool) -> None:
        """Give up a seat whose game never began, if the table is over. Raise Refused if so."""
        self.is_table_missing = not (self.is_over or is_table_open or self.finish_without_host())
        if self.is_table_missing and not self.record:
            self.store.forget_seat()
            raise Refused(Refusal.CLOSED)
        self.disconnect()
        self.is_closed = self.is_over and self.is_up_to_date

    def disconnect(self) -> None:
        super().disconnect()
        if self.is_over:
            # The offer of another game stands only if the host makes it again.
            self.lobby = None

    def finish_without_host(self) -> bool:
        """Finish the game from the host's ending or our own record; return whether it could be."""
        ours, ending = self.record, self.store.find_ending()
        if ending and not ending.record:
            self.store.forget_seat()
            raise Refused(Refusal.CLOSED)
        if ending and ending.record and not (ours and ours.ended):
            try:
                self._take_seat(_checked(ending.record.header), ending.seat)
            except Malformed:
                raise Refused(Refusal.MALFORMED) from None
            self._copy_from_host(ending.record)
        elif ours and ours.game.over:
            self._save()
        else:
            return False
        self.is_up_to_date = True
        return True

    def propose(self, action: Action) -> None:
        """Offer an action. If the host is away, it is sent once the host is back."""
        self.proposal, self._proposed_at = action, len(self.record.log) if self.record else 0
        if self.is_playing:
            self._send("move", at=self._proposed_at, move=move_fields(action))

    def ask_for_seat_back(self) -> None:
        """Ask the host to end the computer's play for this seat, from its next turn."""
        self._send("seat-back")

    def join_rematch(self) -> None:
        """Take a seat in the lobby that the host has opened after a game."""
        self.record, self._most_moves_lost = None, 0
        self.store.prepare_rematch()
        self.store.take_seat(self.store.seat._replace(is_between_games=False))
        self._send("rematch", key=self.store.seat.key)

    def leave_lobby(self) -> None:
        """Ask to give up the seat. The host agrees, by closing, only if no game has begun."""
        self._send("leave")

    def receive(self, message: Fields) -> None:
        try:
            super().receive(message)
        except Refused as refusal:
            # The table has no seat for this key. It may have just finished that seat's game.
            if refusal.why not in (Refusal.CLOSED, Refusal.FULL):
                raise
            if not self.finish_without_host():
                self.store.forget_seat()
                raise

    def _act_on(self, event: str, message: Fields) -> None:
        if event == "declined":
            if field(message, "at", int) == self._proposed_at:
                self.proposal = None
            return
        if event == "start" and self.record and self.record.ended:
            # A finished record is never rewritten.
            raise Refused(Refusal.CLOSED)
        if event == "start":
            self._take_seat(read_header(field(message, "header", dict)), message.get("seat"))
        elif event == "welcome" and (name := _name(message, "name")) != self.store.seat.names[0]:
            if not is_same_person(name, self.store.seat.names[0]):
                raise Malformed
            self.store.save_seat(self.store.seat._replace(names=(name,)))
        super()._act_on(event, message)

    def _take_seat(self, header: Header, seat: object) -> None:
        """Accept the seat number that the host gives. Raise Malformed if it is someone else's."""
        index = number({"seat": seat}, "seat", 1, len(header.seats) - 1)
        own = header.seats[index]
        if own.computer or not is_same_person(own.name, self.store.seat.names[0]):
            raise Malformed
        self.own_seats = [index]

    def _add_move(self, record: Record, action: Action) -> None:
        if record is not self.record:
            super()._add_move(record, action)
            return
        # The host may not choose for this seat, nor take its choices back.
        undone = record.last_choice() if action is SideAction.TAKE_BACK else None
        is_own = (
            undone.before.seat in self.own_seats if undone else self.allows(self.own_seats, action)
        )
        if is_own and not (self.proposal and move_fields(self.proposal) == move_fields(action)):
            raise Malformed
        super()._add_move(record, action)
        self.proposal = None
        self._save()

    def _copy_from_host(self, theirs: Record) -> int:
        ours, seat = self.record, self.store.seat
        lost = super()._copy_from_host(theirs)
        if self.record is theirs:
            self.store.save_record(theirs, seat._replace(seat=self.own_seats[0], hints=self.hints))
        if lost:
            self._send("report-loss", count=lost)
        # A move that was on its way when the link broke still stands if nothing has changed.
        proposal, self.proposal = self.proposal, None
        if proposal and self.record is ours and len(theirs.log) == self._proposed_at:
            self.propose(proposal)
        self._save()
        return lost

    def _save(self) -> None:
        """Save the record. At the end, also enter the score and tell the host."""
        self.store.save_moves()
        if self.is_over and self.store.end_game(self.own_seats):
            self._send("confirm-ending")

    def _send(self, wish: str, **fields: object) -> None:
        self.outbox.append({"wish": wish, **fields})


def hello(code: str, wish: str, **fields: object) -> Fields:
    """Return a connection's first message. `wish` is "ask", "watch" or "sit"."""
    return {"yahtz": PROTOCOL, "code": code, "wish": wish, **fields}


def raise_if_refused(message: Fields) -> None:
    if message.get("event") == "refused":
        known = (why for why in Refusal if why.value == message.get("reason"))
        raise Refused(next(known, Refusal.MALFORMED))


def read_rules_name(message: Fields) -> str:
    if (name := field(message, "rules", str)) not in RULE_SETS:
        raise Malformed
    return name


def _checked(header: Header) -> Header:
    """Return a header from the host. Raise Malformed if it is not a table's, or names a file."""
    is_table_game = header.shared and not (header.rules.has_levels or header.tutor or header.hints)
    if not is_table_game or header.scores is not None or header.dice.fixed:
        raise Malformed
    return header


def _moves_in_common(ours: Record, theirs: Record) -> int:
    """Return for how many moves two records agree. Those of different games agree for none."""
    if ours.header.id != theirs.header.id:
        return 0
    pairs = list(zip(ours.log, theirs.log, strict=False))
    differing = (
        at for at, (a, b) in enumerate(pairs) if move_fields(a.move) != move_fields(b.move)
    )
    return next(differing, len(pairs))


def _name(message: Fields, key: str) -> str:
    """Return a name from the host, made safe to show."""
    if not (name := clean_name(field(message, key, str))):
        raise Malformed
    return name
