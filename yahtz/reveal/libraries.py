"""Menu commands 4 and 6: the pictures already earned, and another library of them."""

import glob
import os

from yahtz.errors import YahtzError
from yahtz.files.places import absolute
from yahtz.language import _
from yahtz.levels import TOP_LEVEL
from yahtz.names import printable
from yahtz.reveal.library import BUILT_IN, Library
from yahtz.reveal.menu import numbered_index, show_numbered
from yahtz.reveal.state import RevealState, library_name
from yahtz.store.settings import known_libraries, remember_libraries
from yahtz.terminal.console import goes_back
from yahtz.terminal.keys import BACKSPACE, ENTER, ESC
from yahtz.user import User


def load_library(state: RevealState) -> None:
    """List the libraries found, and load the one that the player picks or names."""
    screen, console, user = state.screen, state.console, state.app.user
    if user.is_guest:
        screen.explain(_("Guests play for the built-in pictures."))
        return
    former = state.library.path
    known = filter(os.path.isfile, known_libraries(user))
    paths = list(dict.fromkeys([BUILT_IN, former, *_libraries_found(user), *known]))
    show_numbered(screen, list(map(library_name, paths)))
    question = _("Which library (a number or a path; Q goes back)?")
    while not goes_back(answer := console.text(question, may_leave=True)):
        index = numbered_index(console.plain(answer), len(paths))
        try:
            path = _typed_path(answer) if index is None else paths[index]
            state.library = _open_library(path)
        except YahtzError as error:
            screen.notice(str(error))
            console.refuse(_("Please give a number from the list, a library's path, or Q."))
        else:
            if state.progress_store.is_open or console.at_terminal:
                state.loaded_libraries += [one for one in (former, path) if one != BUILT_IN]
                remember_libraries(state.app.saver, state.loaded_libraries)
            chosen = None if path == BUILT_IN else path
            state.progress_store.update(state.progress._replace(library=chosen))
            return


def _open_library(path: str) -> Library:
    """Open and check a library. For a folder, raise YahtzError that says how to build one."""
    if os.path.isdir(path):
        advice = _("{path} is a folder. To make a library of its photos, run: {command}")
        command = f'yahtz library build "{path}" -o mine.syi'
        raise YahtzError(advice.format(path=path, command=command))
    return Library(path).checked()


def _libraries_found(user: User) -> list[str]:
    """Return the libraries in the data directory, its libraries folder and the working one."""
    folders = (user.path("libraries"), user.directory, os.curdir)
    patterns = (os.path.join(glob.escape(folder), "*.[sS][yY][iI]") for folder in folders)
    return [os.path.abspath(path) for pattern in patterns for path in sorted(glob.glob(pattern))]


def _typed_path(answer: str) -> str:
    """Return the path in an answer, without the quotes or escapes that dragging a file adds."""
    if not os.path.exists(answer):
        answer = os.path.expanduser(printable(answer).strip("'\"").replace("\\ ", " "))
    return absolute(answer)


def see_previous_pictures(state: RevealState) -> None:
    """Ask which of the pictures already earned to show, and show it clear."""
    progress = state.progress
    last = TOP_LEVEL if progress.won else progress.standing.level - 1
    offered = f"0-{last}" if last else "0"
    question = _("Which picture ({offered}, or Q to go back)?").format(offered=offered)
    while (answer := _ask_picture_number(state, question, last)) != ESC:
        if answer in map(str, range(last + 1)):
            state.show_picture(int(answer), 100)
            return
        please = _("Please choose a picture you have earned ({offered}), or Q.")
        state.console.refuse(please.format(offered=offered))


def _ask_picture_number(state: RevealState, question: str, last: int) -> str:
    """Read a number up to `last`. One key answers, but a 1 waits for a 0 if 10 is offered."""
    if last < 10 or state.dice.typed or not state.console.reads_keys:
        return state.answer(question)
    while (answer := state.answer(question, special=("1",))) == "1":
        second = state.answer(question, "1", special=(ENTER, BACKSPACE))
        if second != BACKSPACE:
            return {ENTER: "1", ESC: ESC}.get(second, "1" + second)
    return answer
