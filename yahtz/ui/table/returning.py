"""`yahtz resume` for a seat at a shared table."""

from collections.abc import Sequence

from yahtz.dice import SystemDice
from yahtz.errors import YahtzError
from yahtz.files.places import absolute
from yahtz.language import _
from yahtz.remote.meeting import check_sockets
from yahtz.rules import RULE_SETS
from yahtz.store.scores.top_ten import TopTen
from yahtz.store.tickets import Claim, Stored
from yahtz.ui.app import App
from yahtz.ui.table.hosting import run_host
from yahtz.ui.table.joining import run_joiner
from yahtz.ui.table.views import view_for


def return_to_table(app: App, seats: Sequence[Stored]) -> None:
    """Takes this account's tickets for one table. Friends who share an account have one each."""
    check_sockets()
    options, console = app.options, app.console
    free = [seat for seat in seats if not seat.is_claimed]
    if len(free or seats) > 1:
        names = ", ".join(sorted(seat.ticket.names[0] for seat in free or seats))
        which = _("This account has several seats at that table: {names}. Add --player NAME.")
        raise YahtzError(which.format(names=names))
    (stored,), notify = free or seats, console.screen.notice
    claim = Claim(app.saver, stored.ticket, stored.path)
    if options.scores:
        claim.store(claim.ticket._replace(scores=absolute(options.scores)))
    view, ticket = view_for(app), claim.ticket
    dice = ticket.terms.dice if ticket.terms else SystemDice()
    view.show_title(_("The game goes on. Press ? for the keys."), dice, ticket.hints)
    view.say(_("This is the seat of {names}.").format(names=", ".join(ticket.names)))
    if ticket.terms:
        run_host(
            view, claim, TopTen(app.user, RULE_SETS[ticket.terms.rules], ticket.scores, notify)
        )
    else:
        run_joiner(view, claim)
