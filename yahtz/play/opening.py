"""The title and the opening questions."""

from yahtz.dice import DiceSource
from yahtz.game import Seat
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.play.app import App
from yahtz.play.keys import show_keys
from yahtz.record import make_seats
from yahtz.rules.base import Rules
from yahtz.terminal.console import Console
from yahtz.terminal.screen import WARNING, Screen

LOGO = (
    "##  ##   ####   ##  ##  ######  ######",
    "##  ##  ##  ##  ##  ##    ##       ## ",
    " ####   ######  ######    ##      ##  ",
    "  ##    ##  ##  ##  ##    ##     ##   ",
    "  ##    ##  ##  ##  ##    ##    ######",
)
LOGO_STYLES = ("91", "91", "31", "35", "35")


def show_title(screen: Screen, subtitle: str) -> None:
    if screen.brief:
        screen.say(f"YAHTZ. {subtitle}")
    else:
        for row, style in zip(LOGO, LOGO_STYLES, strict=True):
            screen.say((row.replace("#", "█") if screen.rich else row).rstrip(), style)
        screen.explain(subtitle)


def introduce_game(app: App, rules: Rules, practice: bool, dice: DiceSource, hints: bool) -> None:
    """Say what is special about a game."""
    screen = app.screen
    if practice:
        screen.explain(_("This is a practice game: the dice are fixed."), WARNING)
    if dice.typed:
        screen.explain(_("A game with real dice stays out of the top ten."))
    if app.options.tutor:
        screen.explain(
            _(
                "The tutor speaks up when your move gives away 2 points or more. You can then "
                "take it back with -. H gives a hint."
            )
        )
        if not dice.typed:
            screen.explain(_("A tutored game stays out of the top ten."))
    elif hints:
        screen.explain(_("H gives a hint. A game in which you take one stays out of the top ten."))


def ask_for_seats(app: App, rules: Rules, dice: DiceSource) -> list[Seat]:
    """Return the seats, asking who is playing unless the names are given or no seat is left."""
    console, names, computers = app.console, list(app.options.players), app.options.computers
    if not names and len(computers) < rules.most_seats:
        console.screen.gap()
        # The 1996 game takes one or two.
        takes_more = dice.typed or not rules.automatic
        free_seats = rules.most_seats - len(computers)
        most = free_seats if takes_more else min(2, free_seats)
        people = _ask_player_count(app, most, takes_line=dice.typed)
        names = [ask_name(console, number + 1) for number in range(people)]
    return make_seats(names, computers)


def ask_name(console: Console, number: int, last: str = "") -> str:
    """Ask for a player's name until one is given. Enter alone keeps any `last` name."""
    if last:
        console.screen.explain(_("Enter keeps the name {name}.").format(name=last))
    question = _("Player {number}, what is your name?").format(number=number)
    while not (name := clean_name(console.text(question, default=last))):
        console.refuse(_("Please type a name."))
    return name


def _ask_player_count(app: App, most: int, takes_line: bool) -> int:
    """Ask how many people play, up to `most`. With computers seated, 0 leaves the game to them."""
    console, computers = app.console, app.options.computers
    text, please = _("How many players (1 or 2)?"), _("Please answer 1 or 2. Ctrl-C leaves.")
    if most != 2:
        span = {"least": int(most > 1), "most": most}
        text = _("How many players ({least} to {most})?").format_map(span)
        please = _("Please answer {least} to {most}. Ctrl-C leaves.").format_map(span)
    counts = [str(count) for count in range(0 if computers else 1, most + 1)]
    if computers:
        console.screen.explain(_("Count only the people, not the computers."))
    while (answer := console.answer(text, takes_line=takes_line)) not in counts:
        if answer == "?":
            _explain_player_count(app, most)
        elif most == 2 and answer.isdecimal() and answer.strip("0"):
            console.refuse(f"{please} {_('To seat up to 6: --player NAME for each.')}")
        else:
            console.refuse(please)
    return int(answer)


def _explain_player_count(app: App, most: int) -> None:
    """List the keys for the number of players and, in the bare game, the other games."""
    meanings = {f"1-{most}" if most > 1 else "1": _("how many people play")}
    if app.options.computers:
        meanings["0"] = _("lets the computers play alone")
    show_keys(app.screen, {**meanings, "Ctrl-C": _("leaves the game")})
    if not (app.user.is_guest or app.options.computers or most > 2):
        others = _(
            "Also try: yahtz --computer good (an opponent), yahtz --rules standard (the "
            "board game), yahtz reveal (the picture game)."
        )
        app.screen.explain(others)
