"""`yahtz resume` for a seat at a shared table."""

from collections.abc import Sequence

from yahtz.dice import SystemDice
from yahtz.errors import YahtzError
from yahtz.files.places import absolute
from yahtz.language import _
from yahtz.remote.meeting import check_sockets
from yahtz.rules import RULE_SETS
from yahtz.store.records.live import Saver
from yahtz.store.scores.top_ten import TopTen
from yahtz.store.tickets import Claim, Stored
from yahtz.ui.options import Options
from yahtz.ui.table.fronts import front_for
from yahtz.ui.table.hosting import preside
from yahtz.ui.table.joining import attend
from yahtz.ui.terminal.console import Console


def return_to_table(console: Console, options: Options, seats: Sequence[Stored]) -> None:
    """Takes this account's tickets for one table. Friends who share an account have one each."""
    check_sockets()
    free = [seat for seat in seats if not seat.is_claimed]
    if len(free or seats) > 1:
        names = ", ".join(sorted(seat.ticket.names[0] for seat in free or seats))
        which = _("This account has several seats at that table: {names}. Add --player NAME.")
        raise YahtzError(which.format(names=names))
    (stored,), notify = free or seats, console.screen.notice
    claim = Claim(Saver(notify, console.at_terminal), stored.ticket, stored.path)
    if options.scores:
        claim.store(claim.ticket._replace(scores=absolute(options.scores)))
    front, ticket = front_for(console, options), claim.ticket
    dice = ticket.terms.dice if ticket.terms else SystemDice()
    front.show_title(_("The game goes on. Press ? for the keys."), dice, ticket.hints)
    front.say(_("This is the seat of {names}.").format(names=", ".join(ticket.names)))
    if ticket.terms:
        preside(front, claim, TopTen(RULE_SETS[ticket.terms.rules], ticket.scores, notify))
    else:
        attend(front, claim)
