"""A game at one keyboard: who chooses for each seat, who listens, and how it ends."""

from collections.abc import Sequence
from contextlib import closing

from yahtz.game import Seat
from yahtz.language import _
from yahtz.reach import guest, spelled
from yahtz.rules.base import Rules
from yahtz.store.records.live import SavedGame, Saver
from yahtz.store.records.record import Record, new_header
from yahtz.store.scores.admission import enter_game
from yahtz.store.scores.entries import Entry
from yahtz.store.scores.top_ten import TopTen
from yahtz.ui.draw.top_ten import show_top_ten
from yahtz.ui.options import Options
from yahtz.ui.play.aids import Aids
from yahtz.ui.play.loop import Halted, Loop, seat_sources
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.play.person import Person
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.screen import WARNING, Screen


def deal(
    console: Console,
    rules: Rules,
    seats: Sequence[Seat],
    options: Options,
    top_ten: TopTen,
) -> None:
    header = new_header(rules, seats, options.dice_source(), options.practice, options.scores)
    saver = Saver(console.screen.notice, console.at_terminal)
    with closing(saver.start(Record(header), options.record)) as live:
        sit_down(console, live, top_ten, options)


def sit_down(console: Console, live: SavedGame, top_ten: TopTen, options: Options) -> None:
    if options.as_json:
        from yahtz.ui.play.bot import sit_down_as_bot

        sit_down_as_bot(console, live, top_ten)
        return
    screen, record = console.screen, live.record
    narrator = Narrator(screen)
    loop = Loop(record, [live.save, narrator.tell])
    person = Person(console, narrator, Aids(console, loop, top_ten, options.hints))
    loop.listeners.append(person.aids.notice_slip)
    narrator.take_up(record)
    try:
        loop.play_out(seat_sources(record.header.seats, person.choose), record.forced_move)
    except Halted:
        screen.say(_("Game halted."))
    else:
        narrator.show_result(record.game)
        enter_top_ten(screen, live, top_ten)
        if live.listing:
            screen.explain(_("Another game? {command}").format(command=spelled("again")))
    finally:
        if (
            not say_if_lost(screen, live)
            and live.listing
            and not (record.ended or record.out_of_dice)
        ):
            say_how_to_resume(screen)


def say_if_lost(screen: Screen, live: SavedGame) -> bool:
    if is_lost := live.is_lost:
        screen.explain(_("The game is not saved: the disk still refuses it."), WARNING)
    return is_lost


def say_how_to_resume(screen: Screen) -> None:
    screen.explain(_("It is saved. To go on with it: {command}").format(command=spelled("resume")))


def enter_top_ten(screen: Screen, live: SavedGame, top_ten: TopTen) -> None:
    entries, reasons = enter_game(live, top_ten)
    show_entries(screen, live, top_ten.ranking, entries, reasons)


def show_entries(
    screen: Screen, live: SavedGame, ranking: list[Entry], entries: list[Entry], reasons: list[str]
) -> None:
    screen.gap()
    show_top_ten(screen, ranking, entries)
    for reason in reasons:
        screen.explain(reason)
    if live.listing or live.record.header.shared:
        screen.explain(_("Luck or skill? To find out: {command}").format(command=spelled("review")))
    elif not guest():
        screen.explain(_("Luck or skill? yahtz review FILE grades a game kept with --record FILE."))
