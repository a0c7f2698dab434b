"""Menu commands 4 and 6: the pictures already earned, and another library of them."""

import glob
import os

from yahtz.errors import YahtzError
from yahtz.files.places import absolute, data_directory, data_path
from yahtz.language import _
from yahtz.names import printable
from yahtz.reach import guest
from yahtz.reveal.library import BUILT_IN, Library
from yahtz.reveal.progress import TOP_LEVEL
from yahtz.store.settings import known_libraries
from yahtz.ui.reveal.choices import goes_back, numbered_index, show_numbered
from yahtz.ui.reveal.visit import Visit
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.keys import BACKSPACE, ENTER, ESC


def library_name(path: str) -> str:
    return _("built-in") if path == BUILT_IN else printable(os.path.basename(path))


def load_library(visit: Visit) -> None:
    screen, console, campaign = visit.screen, visit.console, visit.campaign
    if guest():
        screen.explain(_("Guests play for the built-in pictures."))
        return
    former = visit.library.path
    known = filter(os.path.isfile, known_libraries())
    paths = list(dict.fromkeys([BUILT_IN, former, *_found(), *known]))
    show_numbered(screen, list(map(library_name, paths)))
    question = _("Which library (a number or a path; Q goes back)?")
    while not goes_back(answer := console.text(question, may_leave=True)):
        index = numbered_index(console.plain(answer), len(paths))
        try:
            path = _typed_path(answer) if index is None else paths[index]
            visit.library = Library(path).checked()
        except YahtzError as error:
            screen.notice(str(error))
            console.refuse(_("Please give a number from the list, a library's path, or Q."))
        else:
            for loaded in (former, path):
                visit.remember_library(loaded)
            campaign.update(campaign.progress._replace(library=None if path == BUILT_IN else path))
            return


def _found() -> list[str]:
    folders = (data_path("libraries"), data_directory(), os.curdir)
    patterns = (os.path.join(glob.escape(folder), "*.[sS][yY][iI]") for folder in folders)
    return [os.path.abspath(path) for pattern in patterns for path in sorted(glob.glob(pattern))]


def _typed_path(answer: str) -> str:
    """A file dragged into a terminal arrives in quotes, or with its spaces escaped."""
    if not os.path.exists(answer):
        answer = os.path.expanduser(printable(answer).strip("'\"").replace("\\ ", " "))
    return absolute(answer)


def see_previous_pictures(visit: Visit) -> None:
    progress = visit.campaign.progress
    last = TOP_LEVEL if progress.won else progress.standing.level - 1
    offered = f"0-{last}" if last else "0"
    question = _("Which picture ({offered}, or Q to go back)?").format(offered=offered)
    while (answer := _ask_number(visit.console, question, last)) != ESC:
        if answer in map(str, range(last + 1)):
            visit.show(int(answer), 100)
            return
        please = _("Please choose a picture you have earned ({offered}), or Q.")
        visit.console.refuse(please.format(offered=offered))


def _ask_number(console: Console, question: str, last: int) -> str:
    """One key answers, except that with ten on offer a 1 waits for a 0 or Enter."""
    if last < 10 or not console.single_keys:
        return console.answer(question)
    while (answer := console.answer(question, special=("1",))) == "1":
        second = console.answer(question, "1", special=(ENTER, BACKSPACE))
        if second != BACKSPACE:
            return {ENTER: "1", ESC: ESC}.get(second, "1" + second)
    return answer
