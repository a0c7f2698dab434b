"""`yahtz replay`: a recorded game, told again."""

from yahtz.language import _
from yahtz.store.records.record import Record
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.reveal.narrator import RevealNarrator
from yahtz.ui.terminal.screen import ACCENT, WARNING, Screen


def replay(screen: Screen, record: Record) -> None:
    header = record.header
    heading = _("A game of {rules}, begun on {date}.")
    screen.explain(heading.format(rules=header.rules.name, date=header.started.date()), ACCENT)
    narrator = (
        RevealNarrator(screen, Record(header)) if header.rules.has_levels else Narrator(screen)
    )
    for step in record.log:
        if step.before.has_choice and not step.before.computer:
            narrator.tell_choice(step)
        narrator.tell(step)
    if record.game.over:
        narrator.show_result(record.game)
        if isinstance(narrator, RevealNarrator):
            narrator.tell_total(record.game)
    else:
        screen.explain(_("The record ends here, with the game unfinished."), WARNING)
