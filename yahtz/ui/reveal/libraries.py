"""Menu command 6: another library of pictures."""

import glob
import os

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.names import printable
from yahtz.reveal.library import BUILT_IN, Library
from yahtz.store.places import data_directory, data_path
from yahtz.ui.reveal.choices import goes_back, numbered_index, show_numbered
from yahtz.ui.reveal.sitting import Sitting


def library_name(path: str) -> str:
    return _("built-in") if path == BUILT_IN else printable(os.path.basename(path))


def load_library(sitting: Sitting) -> None:
    screen, console, campaign = sitting.screen, sitting.console, sitting.campaign
    paths = list(dict.fromkeys([BUILT_IN, sitting.library.path, *_found()]))
    show_numbered(screen, list(map(library_name, paths)))
    question = _("Which library (a number or a path; Q goes back)?")
    while not goes_back(answer := console.text(question, may_leave=True)):
        index = numbered_index(answer, len(paths))
        path = _typed_path(answer) if index is None else paths[index]
        try:
            sitting.library = Library(path).checked()
        except YahtzError as error:
            screen.notice(str(error))
            console.refuse(_("Please give a number from the list, a library's path, or Q."))
        else:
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
    return os.path.abspath(answer)
