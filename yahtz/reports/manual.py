"""Shows MANUAL.txt, whole or one section at a time."""

import os
import re
from typing import NamedTuple

import click

import yahtz
from yahtz.terminal.screen import Screen
from yahtz.user import User

HEADING = re.compile(r"^(\d+)\. (.+)\n-{3,}$", re.MULTILINE)
# The words that lead to each section, besides those of its heading. The first is its usual name.
TOPICS = {
    1: "classic rules scoring 1996",
    2: "keys undo",
    3: "real-dice keyboard fix corrections sheet again players",
    4: "friends table host join watch online multiplayer",
    5: "standard board joker jokers",
    6: "reveal picture levels 1994",
    7: "photos pictures library",
    8: "coach hint hints tutor advise review drill computer computers",
    9: "stats league scores top-ten games saves resume replay practice",
    10: "options commands help completion brief language colour color seed",
    11: "scripts pipes json",
    12: "bots bot",
    13: "files records formats",
    14: "guests guest ssh server install",
    15: "upgrading upgrade changes changelog",
}
SECTION_OF = {topic: number for number, topics in TOPICS.items() for topic in topics.split()}


class Section(NamedTuple):
    """One numbered section of the manual. Its text includes its heading."""

    number: int
    title: str
    text: str

    @property
    def name(self) -> str:
        """The topic by which messages call this section."""
        return TOPICS.get(self.number, str(self.number)).split()[0]

    @property
    def words(self) -> set[str]:
        """Every word that a reader might use in asking for this section."""
        return set(_words(f"{self.number} {self.title} {TOPICS.get(self.number, '')}"))


def show_manual(screen: Screen, user: User, topic: str = "") -> None:
    """Show the manual, or its section on a topic. At a terminal, a long text is paged."""
    text = _read_manual()
    if topic.strip():
        text = _find_section(_sections(text), topic).text
    elif user.is_guest and screen.is_terminal:
        _show_contents(screen, user, text)
        return
    lines = text.splitlines()
    # A pager can open files and shells.
    if screen.rich and not user.is_guest and len(lines) >= screen.size[1]:
        click.echo_via_pager(text)
    else:
        screen.draw(lines)


def _read_manual() -> str:
    package = os.path.dirname(yahtz.__file__)
    path = os.path.join(package, "MANUAL.txt")
    if not os.path.exists(path):
        # A wheel carries the manual in the package; a checkout has it one level up.
        path = os.path.join(os.path.dirname(package), "MANUAL.txt")
    with open(path, encoding="ascii") as file:
        return file.read()


def _show_contents(screen: Screen, user: User, manual: str) -> None:
    """Show all that precedes the first section, and say how to ask for a section."""
    screen.draw(HEADING.split(manual)[0].rstrip().splitlines())
    screen.gap()
    screen.explain("To read a section, give its number or a word of its title:")
    screen.say(f"    {user.command_hint('manual classic')}")


def _sections(manual: str) -> list[Section]:
    headings = list(HEADING.finditer(manual))
    ends = [*(heading.start() for heading in headings[1:]), len(manual)]
    return [
        Section(int(heading[1]), heading[2], manual[heading.start() : end].rstrip())
        for heading, end in zip(headings, ends, strict=True)
    ]


def _find_section(sections: list[Section], topic: str) -> Section:
    """Return the one section that the topic means, or raise UsageError with topics to try."""
    words = _words(topic)
    # A listed topic outranks the headings: "games" means saved games, and no other title.
    listed = [one for one in sections if one.number == SECTION_OF.get("-".join(words))]
    found = listed or [one for one in sections if words and one.words.issuperset(words)]
    if len(found) == 1:
        return found[0]
    names = ", ".join(one.name for one in found or sections)
    if found:
        raise click.UsageError(f"Several sections fit {topic!r}. Choose from: {names}.")
    raise click.UsageError(
        f"The manual has no topic {topic!r}. "
        f"Give a number from 1 to {len(sections)}, or one of: {names}."
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())
