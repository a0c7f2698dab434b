"""The title and the opening questions."""

from collections.abc import Sequence

from yahtz.dice import DiceSource
from yahtz.game import Seat
from yahtz.language import _
from yahtz.names import clean_name, distinct_name
from yahtz.rules.base import Rules
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.screen import WARNING, Screen

LOGO = (
    "##  ##   ####   ##  ##  ######  ######",
    "##  ##  ##  ##  ##  ##    ##       ## ",
    " ####   ######  ######    ##      ##  ",
    "  ##    ##  ##  ##  ##    ##     ##   ",
    "  ##    ##  ##  ##  ##    ##    ######",
)
LOGO_STYLES = ("91", "91", "31", "35", "35")


def show_title(
    screen: Screen, subtitle: str, practice: bool, dice: DiceSource, hints: bool
) -> None:
    if screen.brief:
        screen.say(f"YAHTZ. {subtitle}")
    else:
        for row, style in zip(LOGO, LOGO_STYLES, strict=True):
            screen.say((row.replace("#", "█") if screen.rich else row).rstrip(), style)
        screen.explain(subtitle)
    if practice:
        screen.explain(_("This is a practice game: the dice are fixed."), WARNING)
    if dice.typed:
        screen.explain(
            _("Roll your own dice, and type the faces. This game stays out of the top ten.")
        )
    if hints:
        screen.explain(_("H gives a hint. A game in which you take one stays out of the top ten."))


def seat_players(
    console: Console, rules: Rules, names: Sequence[str], computers: Sequence[str]
) -> list[Seat]:
    """Asks who is playing, unless the names are given or no seat is left."""
    if not names and len(computers) < rules.most_seats:
        console.screen.gap()
        people = _ask_player_count(console, rules, len(computers))
        names = [ask_name(console, number + 1) for number in range(people)]
    return make_seats(names, computers)


def make_seats(names: Sequence[str], computers: Sequence[str]) -> list[Seat]:
    seats: list[Seat] = []
    for new in (*map(Seat, names), *(Seat(level.title(), level) for level in computers)):
        seats.append(new._replace(name=distinct_name(new.name, (seat.name for seat in seats))))
    return seats


def ask_name(console: Console, number: int, last: str = "") -> str:
    if last:
        console.screen.explain(_("Enter keeps the name {name}.").format(name=last))
    question = _("Player {number}, what is your name?").format(number=number)
    while not (name := clean_name(console.text(question, default=last))):
        console.refuse(_("Please type a name."))
    return name


def _ask_player_count(console: Console, rules: Rules, computers: int) -> int:
    """With computers seated, 0 leaves the game to them."""
    fewest, most = 0 if computers else 1, min(2, rules.most_seats - computers)
    counts = [str(count) for count in range(fewest, most + 1)]
    while (answer := console.answer(_("How many players (1 or 2)?"))) not in counts:
        if answer == "?":
            from yahtz.ui.draw.key_list import list_keys

            list_keys(console, rules)
        elif answer == "2":
            console.refuse(_("Please answer 1: the computers have the other five seats."))
        elif answer.isdecimal() and answer.strip("0"):
            please = _(
                "Please answer 1 or 2. Ctrl-C leaves. To seat up to 6: --player NAME for each."
            )
            console.refuse(please)
        else:
            console.refuse(_("Please answer 1 or 2. Ctrl-C leaves."))
    return int(answer)
