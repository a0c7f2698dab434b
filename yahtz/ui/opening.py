"""The title and the opening questions."""

from collections.abc import Sequence

from yahtz.game import Seat
from yahtz.language import _
from yahtz.names import clean_name, distinct_name
from yahtz.ui.console import Console
from yahtz.ui.key_list import list_keys
from yahtz.ui.screen import WARNING, Screen

LOGO = (
    "##  ##   ####   ##  ##  ######  ######",
    "##  ##  ##  ##  ##  ##    ##       ## ",
    " ####   ######  ######    ##      ##  ",
    "  ##    ##  ##  ##  ##    ##     ##   ",
    "  ##    ##  ##  ##  ##    ##    ######",
)
LOGO_STYLES = ("93", "93", "33", "91", "31")


def show_title(screen: Screen, subtitle: str, practice: bool) -> None:
    if screen.brief:
        screen.say(f"YAHTZ. {subtitle}")
    else:
        for row, style in zip(LOGO, LOGO_STYLES, strict=True):
            screen.say((row.replace("#", "█") if screen.rich else row).rstrip(), style)
        screen.explain(subtitle)
    if practice:
        screen.explain(_("This is a practice game: the dice are fixed."), WARNING)


def seat_players(console: Console, names: Sequence[str]) -> list[Seat]:
    """Asks who is playing, unless the names are given."""
    if not names:
        names = [ask_name(console, number + 1) for number in range(_ask_player_count(console))]
    seats: list[Seat] = []
    for name in names:
        seats.append(Seat(distinct_name(name, (seat.name for seat in seats))))
    return seats


def ask_name(console: Console, number: int) -> str:
    question = _("Player {number}, what is your name?").format(number=number)
    while not (name := clean_name(console.text(question))):
        console.refuse(_("Please type a name."))
    return name


def _ask_player_count(console: Console) -> int:
    while (answer := console.answer(_("How many players (1 or 2)?"))) not in ("1", "2"):
        if answer == "?":
            list_keys(console)
        else:
            console.refuse(_("Please answer 1 or 2. Ctrl-C leaves."))
    return int(answer)
