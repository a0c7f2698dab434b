"""Shows a library's picture with its caption."""

from yahtz.language import _, current_language
from yahtz.reveal.library import Library, Words
from yahtz.ui.reveal.picture_art import picture_lines
from yahtz.ui.screen import ACCENT, Screen
from yahtz.ui.text import shorten


def show_picture(screen: Screen, library: Library, level: int, percent: int) -> None:
    """Below 0% the negative picture, that of level 0, stands in for the level's own."""
    number, clarity = 0 if percent < 0 else level, abs(percent)
    picture = library.picture(number)
    which = _("Picture {number}").format(number=number) if number else _("The negative picture")
    if clarity < 100:
        which = _("{picture}, {percent}% clear").format(picture=which, percent=clarity)
    # A photo called 6.jpg has no title worth the name.
    title = _in_our_language(picture.title)
    titled = (
        which if title.isdigit() else _("{picture}: {title}").format(picture=which, title=title)
    )
    if screen.brief:
        description = _in_our_language(picture.description) or _("It is one of your own pictures.")
        screen.say(f"{titled}. {description}")
    else:
        screen.draw(picture_lines(screen, picture, clarity))
        # The title is part of the reward.
        screen.say(shorten(titled if clarity == 100 else which, screen.columns), ACCENT)


def _in_our_language(words: Words) -> str:
    return words.get(current_language()) or words.get("en", "")
