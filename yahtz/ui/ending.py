"""A finished game meets the top ten."""

import datetime

from yahtz.language import _
from yahtz.store.live_game import LiveGame
from yahtz.store.score_table import new_entry
from yahtz.store.top_scores import TopScores
from yahtz.ui.screen import Screen
from yahtz.ui.top_ten import show_top_ten


def enter_scores(screen: Screen, live: LiveGame, scores: TopScores) -> None:
    """The record ends only once the table has the scores, so that `resume` can try again."""
    header, today = live.record.header, datetime.date.today()
    why_not = ""
    if header.practice and not scores.named:
        why_not = _("A practice game stays out of the top ten.")
    if live.record.hinted:
        why_not = _("A game with a hint stays out of the top ten.")
    entries = [
        new_entry(seat.name, card.total, today)
        for seat, card in zip(header.seats, live.record.game.cards, strict=True)
        if not (why_not or seat.computer)
    ]
    if scores.enter(entries, header.id) or not entries:
        live.end()
    if scores.entered_before and not why_not:
        why_not = _("This game was finished before, or had a hint, so it cannot enter.")
    screen.gap()
    show_top_ten(screen, scores.table, entries)
    if why_not:
        screen.explain(why_not)
    if live.listing:
        screen.explain(_("Luck or skill? To find out: yahtz review"))
    else:
        screen.explain(_("Luck or skill? yahtz review FILE grades a game kept with --record FILE."))
