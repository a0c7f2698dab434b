"""Who is playing, where their files are, and how they start a command."""

import os
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from yahtz.files.places import account_directory
from yahtz.language import _

COMMANDS_WITH_QUESTIONS = ("", "again", "host", "resume", "review")


class User(NamedTuple):
    """The person who runs this command: the account's owner by default, or else an SSH guest."""

    guest_name: str = ""
    # A guest's own folder, relative to the account's data directory.
    guest_folder: str = ""
    # For a guest who uses the menu, the key that starts each command.
    menu_keys: Mapping[str, str] = MappingProxyType({})
    # The options, such as --brief, that this user gave in order to read the game.
    reading_options: tuple[str, ...] = ()

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_name)

    @property
    def directory(self) -> str:
        """The user's data directory, which need not exist yet."""
        account = account_directory()
        return os.path.join(account, self.guest_folder) if self.is_guest else account

    def path(self, *parts: str) -> str:
        """Return the path of a file in the user's data directory."""
        return os.path.join(self.directory, *parts)

    def without_paths(self, message: str) -> str:
        """Return a message as this user may see it: a guest is told only the names of files."""
        if not self.is_guest:
            return message
        message = message.replace(account_directory() + os.sep, "/")
        return re.sub(r"(?<![\w/])/(?:[^\s/]+/)*(?=\w)", "", message)

    @property
    def program_name(self) -> str:
        """What this user types before a command."""
        # Without the word yahtz, ssh would take an option such as --help for its own.
        return "ssh -t ACCOUNT@HOST yahtz" if self.is_guest else "yahtz"

    def command_hint(self, command: str) -> str:
        """Return what this user must type or press to run a command, such as `resume --hints`."""
        if command in self.menu_keys:
            return _("{key} in the menu").format(key=self.menu_keys[command])
        name = command.partition(" ")[0]
        options = [
            option
            for option in self.reading_options
            if name != "manual" and (option != "--line" or name in COMMANDS_WITH_QUESTIONS)
        ]
        return " ".join(filter(None, [self.program_name, command, *options]))
