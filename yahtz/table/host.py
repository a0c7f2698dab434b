"""The host's end of the protocol: it seats those who have the code, checks moves and tells all."""

import re
from collections.abc import Callable, Hashable
from hmac import compare_digest

from yahtz.dice import DiceRanOut, HostDice
from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, Malformed, field, number
from yahtz.game import Action, Game, SideAction
from yahtz.language import _
from yahtz.names import clean_name, distinct_name
from yahtz.record import Record, make_seats, new_header
from yahtz.rules import RULE_SETS
from yahtz.signals import Interrupted
from yahtz.store.record_format import header_fields, move_fields, read_move
from yahtz.table.protocol import MOST_MOVES, PROTOCOL, Lobby, News, Refusal, Table
from yahtz.table.seats import HostSettings
from yahtz.table.store import TableStore

MOST_WATCHERS = 32
# Any object that stands for one connection.
Client = Hashable


class Player:
    """Someone at another login. `key` is empty until they have agreed to a rematch."""

    def __init__(self, name: str, key: str, client: Client | None = None) -> None:
        self.name = name
        self.key = key
        self.client = client
        self.is_bot = self.has_ending = False
        # False from when a computer takes the seat until its player asks for it back.
        self.wants_seat = True


class Host(Table):
    """The table as its host holds it. `outbox` has the messages to send; None means hang up."""

    def __init__(
        self, store: TableStore, settings: HostSettings, computer: Callable[[Game], Action]
    ) -> None:
        super().__init__()
        self.store, self.settings = store, settings
        self.host_name, self.hints = store.seat.names[0], store.seat.hints
        self.own_seats = range(len(store.seat.names))
        self.players: list[Player] = []
        self.outbox: list[tuple[Client, Fields | None]] = []
        self._computer = computer
        self._watchers: list[Client] = []
        # In the lobby of a rematch, how many places are kept for players whose link has just ended,
        # since they may be taking their seat over at another terminal.
        self.places_kept = 0
        # How many of the record's moves everyone has been sent.
        self._sent = 0
        # True while the game's last moves wait for room on the disk.
        self.holds_moves_back = False
        # After a crash at the very end, the host's own ending is more complete than its record.
        ending = store.find_ending()
        if ending and ending.record and not (store.saved and store.saved.record.game.over):
            store.save_record(ending.record, store.seat)
        if store.saved:
            store.save_seat(store.seat)
            self._reopen(store.saved.record)
        elif store.seat.is_between_games:
            self.places_kept = settings.wait_for
            self._update_lobby()
        elif settings.keys and not store.is_table_open():
            # A kill came just as a rematch was to begin, and its joiners have seen no sign of it.
            self.close_table()
            raise YahtzError(_("That table closed before its game began."))
        else:
            (store.save_seat if store.has_seat else store.take_seat)(store.seat)
            self._update_lobby()

    @property
    def current_record(self) -> Record | None:
        return None if self.holds_moves_back else super().current_record

    @property
    def has_real_dice(self) -> bool:
        return self.settings.dice.typed

    def propose(self, action: Action) -> None:
        if self.record and self.allows(self.own_seats, action):
            self._play(self.record, action)

    def start_game(self) -> None:
        """Begin the game with the players who are seated, and send any others away."""
        self.lobby, self.places_kept = None, 0
        for player in [player for player in self.players if not player.key]:
            self.players.remove(player)
            self.disconnect(player.client, Refusal.CLOSED)
        keys, seat = tuple(player.key for player in self.players), self.store.seat
        # A game whose record the disk refused begins afresh, perhaps without some who were in it.
        self.store.leave_endings([key for key in self.settings.keys if key not in keys], None)
        self.settings = self.settings._replace(keys=keys, wait_for=len(keys))
        try:
            self.store.take_seat(seat._replace(host=self.settings, is_between_games=False))
        except YahtzError:
            self.close_table()
            raise
        names = [*seat.names, *(player.name for player in self.players)]
        seats, dice = make_seats(names, self.settings.computers), self.settings.dice
        # Every player gets the header, so it must give away none of the dice to come.
        hidden = dice if dice.typed else HostDice(dice)
        header = new_header(RULE_SETS[seat.rules], seats, hidden, dice.fixed, scores=None)
        self.record = record = Record(header._replace(shared=True))
        self.moves_at_start = self._sent = 0
        self.store.save_record(record, self.store.seat)
        for client in self._clients():
            self._send_game(client, record)
        self._send_presence()
        self._play(record)

    def seat_computer(self) -> None:
        """Let a computer play for the joiner whose turn it is, until they ask for the seat back."""
        if self.record and (player := self._player_to_move()):
            player.wants_seat = False
            self._play(self.record, SideAction.STAND_IN)

    def offer_rematch(self, finished: Record) -> None:
        """Open a lobby for the players who are still connected, each of whom must sit again.

        The table has no sign until the game begins, so a kill before then leaves nobody waiting.
        """
        self.players = [Player(one.name, "", one.client) for one in self.players if one.client]
        dice = self.settings.dice.for_next_game(len(finished.faces))
        wait_for = max(1, len(self.players))
        self.settings = self.settings._replace(dice=dice, keys=(), wait_for=wait_for)
        self.record, self._most_moves_lost = None, 0
        self.store.prepare_rematch(self.settings)
        self.store.save_seat(self.store.seat)
        self._update_lobby()

    def free_kept_places(self) -> None:
        """Stop expecting the players who have dropped out of a rematch's lobby."""
        if self.places_kept:
            self.places_kept = 0
            self._update_lobby()

    def close_table(self) -> None:
        """Tell everyone that the table will not open again, and forget it."""
        self.lobby = None
        self.store.give_up_seat()
        for client in self._clients():
            self._send(client, event="refused", reason=Refusal.CLOSED.value)

    def save_and_send(self) -> None:
        """Save the new moves, and then send them.

        Play goes on past a full disk, since lost moves can be played again. But the last ones are
        held back until they are saved, since the joiners then let go of their seats.
        """
        if not (record := self.record):
            return
        self.holds_moves_back = not self.store.save_moves() and record.game.over
        if not self.holds_moves_back:
            if record.game.over:
                self.store.end_game(self.own_seats)
            self._send_moves(self._clients(), record, self._sent)
            self._sent = len(record.log)

    def knows(self, client: Client) -> bool:
        """Return whether this connection has been let in, as a player or a watcher."""
        return client in self._clients()

    def receive(self, client: Client, message: Fields) -> None:
        """Act on one message. A malformed one ends its connection, and changes nothing else."""
        try:
            if player := self._player_at(client):
                self._receive_from_player(player, message)
            elif client in self._watchers:
                self.disconnect(client, Refusal.MALFORMED)
            else:
                self._greet(client, message)
        except Malformed:
            self.disconnect(client, Refusal.MALFORMED)

    def disconnect(self, client: Client, why: Refusal | None = None) -> None:
        """Hang up on a client, with a reason if `why` is given, and tell the others that it left.

        A player loses their seat only if the game has not begun.
        """
        if why:
            self._send(client, event="refused", reason=why.value)
        self.outbox.append((client, None))
        if client in self._watchers:
            self._watchers.remove(client)
        if player := self._player_at(client):
            player.client = None
            if why is not Refusal.REPLACED and not self.is_over:
                self._announce(News.LEFT, player.name)
            if self.lobby and why is not Refusal.REPLACED:
                self.players.remove(player)
                if self.store.seat.is_between_games and not why:
                    self.places_kept += 1
                self._update_lobby()
            elif self.record:
                self._send_presence()

    def _reopen(self, record: Record) -> None:
        """Go on with a stored game, whose joiners are all away so far."""
        header = record.header
        if not header.dice.typed:
            record.header = header._replace(dice=HostDice(self.settings.dice))
        joiners = zip(header.seats[len(self.own_seats) :], self.settings.keys, strict=False)
        self.players = [Player(seat.name, key) for seat, key in joiners]
        self.record = record
        self.moves_at_start = self._sent = len(record.log)
        self._send_presence()
        self._play(record)

    def _update_lobby(self) -> None:
        """Tell everyone how full the table is, and start the game once it is."""
        wait_for = self.settings.wait_for
        if self.store.seat.is_between_games:
            wait_for = max(1, len(self.players) + self.places_kept)
        self.settings = self.settings._replace(wait_for=wait_for)
        own = len(self.own_seats) + len(self.settings.computers)
        joined = sum(bool(player.key) for player in self.players)
        self.lobby = Lobby(self.store.seat.rules, own + joined, own + wait_for)
        if joined == wait_for:
            self.start_game()
        else:
            self._send_all(event="lobby", **self.lobby._asdict())

    def _play(self, record: Record, action: Action | None = None) -> None:
        """Make an action and every automatic move after it. Save them, and only then send them."""
        try:
            while action := action or self._automatic_move(record):
                record.add(action)
                action = None
        except DiceRanOut:
            self.store.save_moves()
            self._send_moves(self._clients(), record, self._sent)
            self.close_table()
            raise
        except Interrupted:
            # A computer was thinking. The moves before its own are whole.
            self.save_and_send()
            raise
        self.save_and_send()

    def _automatic_move(self, record: Record) -> Action | None:
        """Return the next action if no person or bot has to choose it."""
        game, player = record.game, self._player_to_move()
        if game.over:
            return None
        if game.computer and player and player.client and player.wants_seat:
            return SideAction.RETURN
        if not record.needs_choice(game):
            return record.forced_move(game)
        return self._computer(game) if game.computer else None

    def _greet(self, client: Client, hello: Fields) -> None:
        """Answer a connection's first message, which asks about the table, to watch or to sit."""
        is_full = not self.lobby or len(self.players) >= self.settings.wait_for
        if field(hello, "yahtz", int) != PROTOCOL:
            self.disconnect(client, Refusal.VERSION)
        elif not _is_same_secret(field(hello, "code", str), self.store.seat.code):
            self.disconnect(client, Refusal.CODE)
        elif self.holds_moves_back:
            # The caller tries again, and is not shown moves that are still held back.
            self.disconnect(client)
        elif (wish := field(hello, "wish", str)) == "sit":
            self._seat(client, hello, is_full)
        elif wish == "watch" and len(self._watchers) < MOST_WATCHERS:
            self._watchers.append(client)
            self._welcome(client)
        elif wish == "watch" or is_full:
            self.disconnect(client, Refusal.FULL)
        else:
            seat, rules = len(self.own_seats) + len(self.players), self.store.seat.rules
            real_dice = self.settings.dice.typed
            self._send(client, event="free", seat=seat, rules=rules, real_dice=real_dice)
            self.disconnect(client)

    def _seat(self, client: Client, hello: Fields, is_full: bool) -> None:
        """Give a caller the seat that their key owns, or else a free one."""
        name, key, is_bot = clean_name(field(hello, "name", str)), _key(hello), hello.get("bot")
        # A caller who has the finished game has yet to agree to another.
        has_finished = hello.get("finished") is True
        if not name:
            raise Malformed
        if player := next((one for one in self.players if _is_same_secret(one.key, key)), None):
            if player.client:
                self.disconnect(player.client, Refusal.REPLACED)
            self._announce(News.BACK, player.name)
        elif is_full:
            self.disconnect(client, Refusal.FULL)
            return
        else:
            own = make_seats(self.store.seat.names, self.settings.computers)
            taken = [*(seat.name for seat in own), *(one.name for one in self.players)]
            player = Player(distinct_name(name, taken), "" if has_finished else key)
            self.players.append(player)
            self.places_kept = max(0, self.places_kept - 1)
            self._announce(News.JOINS, player.name)
        player.client, player.is_bot, player.wants_seat = client, is_bot is True, True
        player.has_ending = has_finished and self.is_over
        self._welcome(client)

    def _welcome(self, client: Client) -> None:
        """Send a newcomer the host's name, who else is there, and the lobby or the game."""
        player = self._player_at(client)
        self._send(client, event="welcome", host=self.host_name, name=player and player.name)
        for other in self.players:
            if self.lobby or not other.client:
                news = News.JOINS if self.lobby else News.LEFT
                self._send(client, event=news.value, name=other.name)
        if self.lobby:
            self._update_lobby()
        elif self.record and not (player and player.has_ending):
            self._send_presence()
            self._send_game(client, self.record)

    def _receive_from_player(self, player: Player, message: Fields) -> None:
        wish = field(message, "wish", str)
        if wish == "move" and self.record:
            at, action = field(message, "at", int), read_move(field(message, "move", dict))
            if at == len(self.record.log) and self.allows([self._seat_of(player)], action):
                self._play(self.record, action)
            else:
                self._send(player.client, event="declined", at=at)
        elif wish == "rematch" and self.lobby and not player.key:
            player.key = _key(message)
            self._update_lobby()
        elif wish == "leave" and self.lobby:
            self.disconnect(player.client, Refusal.CLOSED)
        elif wish == "seat-back":
            player.wants_seat = True
        elif wish == "report-loss":
            if self._note_lost_moves(count := number(message, "count", 1, MOST_MOVES)):
                self._send_all(event=News.LOST.value, count=count)
        elif wish == "confirm-ending" and self.is_over:
            player.has_ending = True
            self.store.remove_ending(player.key)

    def _player_at(self, client: Client) -> Player | None:
        return next((player for player in self.players if player.client is client), None)

    def _player_to_move(self) -> Player | None:
        """Return the joiner whose turn it is, or None if it is the host's or a computer's."""
        seat = self.record.game.seat if self.record and not self.is_over else None
        return next((player for player in self.players if self._seat_of(player) == seat), None)

    def _seat_of(self, player: Player) -> int:
        return len(self.own_seats) + self.players.index(player)

    def _clients(self) -> list[Client]:
        return [*(player.client for player in self.players if player.client), *self._watchers]

    def _send_game(self, client: Client, record: Record) -> None:
        """Send the header and every move so far."""
        player, header = self._player_at(client), header_fields(record.header)
        seat, moves = player and self._seat_of(player), len(record.log)
        self._send(client, event="start", header=header, seat=seat, hints=self.hints, moves=moves)
        self._send_moves([client], record, 0)

    def _send_moves(self, clients: list[Client], record: Record, first: int) -> None:
        for at, step in enumerate(record.log[first:], start=first):
            for client in clients:
                self._send(client, event="move", at=at, move=move_fields(step.move))

    def _send_presence(self) -> None:
        """Work out which seats are away and which are bots, and tell everyone."""
        self.away = {self._seat_of(one) for one in self.players if not one.client}
        self.bots = {self._seat_of(one) for one in self.players if one.client and one.is_bot}
        self.bots.update(self.own_seats if self.store.is_bot else ())
        self._send_all(event="presence", away=sorted(self.away), bots=sorted(self.bots))

    def _announce(self, news: News, name: str) -> None:
        self.news.append((news, name))
        self._send_all(event=news.value, name=name)

    def _send_all(self, **message: object) -> None:
        self.outbox += [(client, message) for client in self._clients()]

    def _send(self, client: Client, **message: object) -> None:
        self.outbox.append((client, message))


def _key(message: Fields) -> str:
    """Return the seat's key in a message. Raise Malformed if it is not in the form of one."""
    if not re.fullmatch("[0-9a-f]{32}", key := field(message, "key", str)):
        raise Malformed
    return key


def _is_same_secret(secret: str, other: str) -> bool:
    """Compare two secrets in a time that gives away nothing about them."""
    return compare_digest(secret.encode(errors="replace"), other.encode(errors="replace"))
