"""Shows MANUAL.txt, whole or one section at a time."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from contextlib import suppress

import click

import yahtz
from yahtz.terminal.device import is_terminal
from yahtz.terminal.screen import Screen
from yahtz.user import User

# Matches just before a section's heading.
SECTION_START = re.compile(r"^(?=\d+\. .+\n-{3,}$)", re.MULTILINE)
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


def show_manual(screen: Screen, user: User, topic: str = "") -> None:
    """Show the manual, or its section on a topic. At a terminal, a long text is paged."""
    text = _read_manual()
    if topic.strip():
        text = _find_section(text, topic)
    elif user.is_guest and screen.is_terminal:
        _show_contents(screen, user, text)
        return
    lines = text.splitlines()
    # A pager can open files and shells.
    is_for_a_person = screen.rich and is_terminal(sys.stdin)
    if not is_for_a_person or user.is_guest or len(lines) < screen.size[1]:
        screen.draw(lines)
    elif sys.platform == "win32":
        click.echo_via_pager(text)
    else:
        _become_pager(text)
        screen.draw(lines)


def _become_pager(text: str) -> None:
    """Replace this process with a pager that shows the text. Return only if there is no pager.

    As its parent, yahtz would stop first at Ctrl-Z, and the shell would take the pager's terminal.
    """
    pager = shlex.split(os.environ.get("PAGER", "")) or ["less" if shutil.which("less") else "more"]
    with tempfile.TemporaryFile("w+") as file, suppress(OSError):
        print(text.rstrip(), file=file)
        file.seek(0)
        if os.path.basename(pager[0]) == "more":
            # The `more` of util-linux is deaf to Ctrl-Z while its standard input is no terminal.
            os.set_inheritable(file.fileno(), True)
            pager.append(f"/dev/fd/{file.fileno()}")
        else:
            os.dup2(file.fileno(), sys.stdin.fileno())
        os.execvp(pager[0], pager)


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
    screen.draw(SECTION_START.split(manual)[0].rstrip().splitlines())
    screen.gap()
    screen.explain("To read a section, give its number or a word of its title:")
    screen.say(f"    {user.command_hint('manual classic')}")


def _find_section(manual: str, topic: str) -> str:
    """Return the one section that the topic means, or raise UsageError with topics to try."""
    sections, words = SECTION_START.split(manual), _words(topic)

    def fits(number: int) -> bool:
        heading = sections[number].partition("\n")[0]
        return bool(words) and set(words) <= set(_words(f"{heading} {TOPICS[number]}"))

    # A listed topic outranks the headings: "games" means saved games, and no other title.
    listed = SECTION_OF.get("-".join(words))
    found = [listed] if listed else list(filter(fits, TOPICS))
    if len(found) == 1:
        return sections[found[0]].rstrip()
    names = ", ".join(TOPICS[number].split()[0] for number in found or TOPICS)
    if found:
        raise click.UsageError(f"Several sections fit {topic!r}. Choose from: {names}.")
    choices = f"Give a number from 1 to {len(TOPICS)}, or one of: {names}."
    raise click.UsageError(f"The manual has no topic {topic!r}. {choices}")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())
