"""The lines `away` and `NAME back`, by which a computer plays for someone at one keyboard."""

import re

from yahtz.errors import BadAnswer
from yahtz.game import ComeBack, Game, SideAction
from yahtz.language import _
from yahtz.play.keys import Key
from yahtz.reader.meanings import Reader
from yahtz.record import Record


def away_keys(record: Record, game: Game) -> list[Key]:
    """Return the keys for `away` and `NAME back`."""
    away = record.seats_away
    is_last_person = len(record.header.people) - len(away) == 1

    def step_away(line: str) -> SideAction:
        if Reader(game).seats_in(line, "away") not in ({game.seat}, {None}):
            please = _("Please type just away, at the turn of whoever leaves: it is {name}'s turn.")
            raise BadAnswer(please.format(name=game.name))
        if is_last_person:
            raise BadAnswer(_("Please stay: you are the last person. ESC halts the game."))
        return SideAction.STAND_IN

    def come_back(line: str) -> ComeBack:
        named = Reader(game).seats_in(line, "back", "is back")
        seats = away if named == {None} else [seat for seat in away if {seat} == named]
        if len(seats) != 1:
            names = ", ".join(game.seats[one].name for one in away)
            please = _("Please type just NAME back. Away now: {names}.").format(names=names)
            raise BadAnswer(please if away else _("Please play on: nobody is away."))
        return ComeBack(seats[0])

    leaves = _("lets a computer play for you, and keeps you out of the top ten and the stats")
    returns = _("gives that player the seat back, from their next turn")
    return [
        Key("" if is_last_person else "away", leaves, re.compile(r"\baway\W*$").search, step_away),
        Key(_("NAME back") if away else "", returns, re.compile(r"\bback\W*$").search, come_back),
    ]
