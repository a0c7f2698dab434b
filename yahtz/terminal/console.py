"""Asks questions and reads answers: the `Console` interface, and its line-by-line form."""

from collections.abc import Callable
from typing import NoReturn

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.names import from_full_width, printable
from yahtz.terminal.device import is_terminal
from yahtz.terminal.keys import ESC, without_sequences
from yahtz.terminal.lines import LineInput
from yahtz.terminal.screen import WARNING, Screen

# Give up after this many refused lines in a row, so that endless bad input cannot run for ever.
MOST_REFUSALS = 1000
# The digit for each character that the top row of a French or Belgian keyboard types without Shift.
AZERTY_DIGITS = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))


class InputEnded(YahtzError):
    def __init__(self) -> None:
        super().__init__(_("The input ended before the game did."))


def yes_answers() -> set[str]:
    """Return the answers that mean yes: the current language's, and always the English ones."""
    return {"y", "yes", _("yes"), _("yes")[0]}


class Console:
    """The interface for asking the player questions, answered by single keys or whole lines."""

    single_keys: bool

    def __init__(self, screen: Screen, at_terminal: bool) -> None:
        self.screen = screen
        self.at_terminal = at_terminal
        # An optional hook that does other work while we wait for input. It is given `fileno()`,
        # and must return once that descriptor is ready to read.
        self.while_waiting: Callable[[int], None] | None = None

        # Whether - is a key in its own right at this question, and not an AZERTY keyboard's 6.
        self.dash_is_key = False
        # True while we assume an AZERTY keyboard without Shift, where `-` means 6. A real digit,
        # typed with Shift or on another keyboard, turns it off.
        self.assumes_azerty = True

    def fileno(self) -> int:
        """Return the file descriptor that input is read from."""
        raise NotImplementedError

    def read_unprompted(self) -> str:
        """Read a key or line typed while no question was open, in the form that `answer` gives.

        Call this only once `fileno` is ready to read.
        """
        raise NotImplementedError

    def has_pending_input(self) -> bool:
        """Return whether a key is waiting. It may be buffered, where `fileno` does not show it."""
        return False

    def discard_pending_input(self) -> None:
        """Discard the keys that were typed ahead at a terminal."""

    def answer(self, question: str, typed: str = "", special: tuple[str, ...] = ()) -> str:
        """Ask a question and return one key or one line, in lower case. Q is returned as ESC.

        `typed` is the part of the answer already given. `special` lists keys that do not end the
        answer, and so are not echoed. A key without a character does nothing unless listed.
        """
        raise NotImplementedError

    def text(self, question: str, may_leave: bool = False, default: str = "") -> str:
        """Ask for a line of free text, such as a name, and return it.

        A blank line gives `default` if there is one. With `may_leave`, ESC gives "".
        """
        raise NotImplementedError

    def pause(self) -> None:
        """Wait for a key, to keep the screen in view. A console that reads lines never waits."""

    def refuse(self, please: str) -> None:
        """Say that the last answer was not accepted, with a line that says what to type."""
        # A script matches the line whole, so it is wrapped only for a person.
        (self.screen.explain if self.at_terminal else self.screen.say)(please, WARNING)

    def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question. Anything but a yes is no, even a blank line or Enter."""
        raise NotImplementedError

    def plain(self, typed: str) -> str:
        """Convert full-width characters to ASCII and, in French, unshifted AZERTY keys to digits.

        Also update `assumes_azerty` by what was typed.
        """
        typed = from_full_width(typed)
        characters = set(typed) - set(" ,rR")
        if self.screen.language != "fr" or not characters or not characters.issubset(AZERTY_DIGITS):
            self.assumes_azerty &= not typed[:1].isdigit()
            return typed
        if typed == "-" and self.dash_is_key:
            return typed
        self.assumes_azerty = True
        return "".join(AZERTY_DIGITS.get(char, char) for char in typed)

    def _run_while_waiting(self) -> None:
        if self.while_waiting:
            self.while_waiting(self.fileno())


class LineConsole(Console):
    """A console that reads each answer as a whole line, from a file, a pipe or a terminal.

    With `strict`, the first refused line ends the run.
    """

    single_keys = False

    def __init__(self, screen: Screen, source: LineInput, strict: bool) -> None:
        super().__init__(screen, is_terminal(source.stream))
        source.before_waiting = self._run_while_waiting
        self._stream = source.stream
        self._lines = source
        self._strict = strict
        self._terminal_echoes = self.at_terminal and screen.is_terminal
        self._line_number = 0
        self._answer_count = self._last_refused_answer = self._refusals_in_a_row = 0

    def answer(self, question: str, typed: str = "", special: tuple[str, ...] = ()) -> str:
        return _as_answer(self.plain(self._read(question, skipped=("", "#"))))

    def fileno(self) -> int:
        assert self._stream
        return self._stream.fileno()

    def read_unprompted(self) -> str:
        return _as_answer(self.read_without_prompt())

    def read_without_prompt(self) -> str:
        """Read the next line, with no question and no echo."""
        self.screen.flush()
        for number, line in self._lines:
            self._line_number = number
            self._answer_count += bool(line.strip())
            return self._as_meant(line)
        raise InputEnded

    def text(self, question: str, may_leave: bool = False, default: str = "") -> str:
        line = self._read(question, skipped=() if default else ("",)) or default
        return "" if may_leave and line == "\x1b" else line

    def confirm(self, question: str) -> bool:
        return from_full_width(self._read(question, skipped=("#",))).lower() in yes_answers()

    def refuse(self, please: str) -> None:
        super().refuse(please)
        self.count_refusal()

    def count_refusal(self) -> None:
        """Count a refused line. Raise YahtzError if strict, or after too many in a row."""
        follows_refusal = self._last_refused_answer == self._answer_count - 1
        self._refusals_in_a_row = self._refusals_in_a_row + 1 if follows_refusal else 1
        self._last_refused_answer = self._answer_count
        if self._strict:
            self._give_up(_("Line {number} was refused, and --strict is on."))
        if self._refusals_in_a_row >= MOST_REFUSALS:
            self._give_up(_("Line {number} made 1,000 refusals in a row."))

    def _give_up(self, message: str) -> NoReturn:
        raise YahtzError(message.format(number=self._line_number))

    def _read(self, question: str, skipped: tuple[str, ...]) -> str:
        """Ask a question and return the next line that is not in `skipped` or a `# ` comment.

        Echo the line unless the terminal has done so.
        """
        self._ask(question)
        for number, raw in self._lines:
            line = self._as_meant(raw)
            wanted = line not in skipped and not raw.lstrip().startswith("# ")
            if self._terminal_echoes:
                self.screen.end_line(already_ended=True)
                if not wanted:
                    self._ask(question)
            if wanted:
                if not self._terminal_echoes:
                    self.screen.prompt(question, "ESC" if line == "\x1b" else printable(line))
                    self.screen.end_line()
                self._line_number = number
                self._answer_count += 1
                return line
        raise InputEnded

    def _as_meant(self, raw: str) -> str:
        """Return a line without its outer spaces and, at a terminal, its escape sequences."""
        line = raw.strip()
        try:
            return without_sequences(line) if self.at_terminal and "\x1b" in line[:-1] else line
        except EOFError:
            raise InputEnded from None

    def _ask(self, question: str) -> None:
        self.screen.prompt(question)
        self.screen.flush()


def _as_answer(line: str) -> str:
    """Return the line in lower case, or ESC if it is one of the ways to type that key."""
    return ESC if line.lower() in ("\x1b", "esc", "q") else line.lower()
