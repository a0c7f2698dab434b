"""Menu command 4: the pictures already earned."""

from yahtz.language import _
from yahtz.reveal.progress import TOP_LEVEL
from yahtz.ui.console import BACKSPACE, ENTER, ESC, Console
from yahtz.ui.reveal.sitting import Sitting


def see_previous_pictures(sitting: Sitting) -> None:
    progress = sitting.campaign.progress
    last = TOP_LEVEL if progress.won else progress.standing.level - 1
    offered = f"0-{last}" if last else "0"
    question = _("Which picture ({offered}, or Q to go back)?").format(offered=offered)
    while (answer := _ask_number(sitting.console, question, last)) != ESC:
        if answer in map(str, range(last + 1)):
            sitting.show(int(answer), 100)
            return
        please = _("Please choose a picture you have earned ({offered}), or Q.")
        sitting.console.refuse(please.format(offered=offered))


def _ask_number(console: Console, question: str, last: int) -> str:
    """One key answers, except that with ten on offer a 1 waits for a 0 or Enter."""
    if last < 10 or not console.single_keys:
        return console.answer(question)
    while (answer := console.answer(question, special=("1",))) == "1":
        second = console.answer(question, "1", special=(ENTER, BACKSPACE))
        if second != BACKSPACE:
            return {ENTER: "1", ESC: ESC}.get(second, "1" + second)
    return answer
