"""Questions out and answers in, alike for single keys and for whole lines."""

from collections.abc import Callable
from typing import NoReturn

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.names import from_full_width, printable
from yahtz.ui.terminal.device import is_terminal
from yahtz.ui.terminal.keys import ESC
from yahtz.ui.terminal.lines import LineInput
from yahtz.ui.terminal.screen import WARNING, Screen

MOST_REFUSALS = 1000


# The top row of French and Belgian keyboards, without Shift.
UNSHIFTED = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))


class InputEnded(YahtzError):
    def __init__(self) -> None:
        super().__init__(_("The input ended before the game did."))


def yes_answers() -> set[str]:
    """Y works in every language."""
    return {"y", "yes", _("yes"), _("yes")[0]}


class Console:
    single_keys: bool

    def __init__(self, screen: Screen, at_terminal: bool) -> None:
        self.screen = screen
        self.at_terminal = at_terminal
        # What to do while input is awaited. It is given `fileno`, and returns when that is ready.
        self.while_waiting: Callable[[int], None] | None = None

        # Whether - is a key in its own right at this question, and not an AZERTY keyboard's 6.
        self.dash_is_key = False
        # Until a digit comes with Shift, or from another keyboard.
        self.types_unshifted = True

    def fileno(self) -> int:
        raise NotImplementedError

    def read_unprompted(self) -> str:
        """Once `fileno` is ready: a key or line typed at no question, in the form of an answer."""
        raise NotImplementedError

    def has_typed(self) -> bool:
        """Whether a key is there, which `fileno` may not show."""
        return False

    def drop_typed(self) -> None:
        """Forgets what was typed ahead at a terminal."""

    def answer(self, question: str, typed: str = "", special: tuple[str, ...] = ()) -> str:
        """One key or one line, in lower case. Q comes back as ESC.

        `typed` is the part of the answer already given. `special` lists keys that do not end
        the answer, and so are not echoed. A key without a character does nothing unless listed.
        """
        raise NotImplementedError

    def text(self, question: str, may_leave: bool = False, default: str = "") -> str:
        """A line that is not blank, or else any `default`. With `may_leave`, ESC gives nothing."""
        raise NotImplementedError

    def pause(self) -> None:
        """Keeps the screen in view until the player goes on. Lines never wait for a key."""

    def refuse(self, please: str) -> None:
        self.screen.say(please, WARNING)

    def confirm(self, question: str) -> bool:
        """Anything but Y is no, and so is a blank line or Enter."""
        raise NotImplementedError

    def plain(self, typed: str) -> str:
        """The digits that other keyboards type in their own ways."""
        typed = from_full_width(typed)
        row = set(typed) - set(" ,rR")
        if self.screen.language != "fr" or not row or not row.issubset(UNSHIFTED):
            self.types_unshifted &= not typed[:1].isdigit()
            return typed
        if typed == "-" and self.dash_is_key:
            return typed
        self.types_unshifted = True
        return "".join(UNSHIFTED.get(char, char) for char in typed)

    def _wait(self) -> None:
        if self.while_waiting:
            self.while_waiting(self.fileno())


class LineConsole(Console):
    single_keys = False

    def __init__(self, screen: Screen, source: LineInput, strict: bool) -> None:
        super().__init__(screen, is_terminal(source.stream))
        source.before_waiting = self._wait
        self._stream = source.stream
        self._lines = source.lines
        self._strict = strict
        self._terminal_echoes = self.at_terminal and screen.is_terminal
        self._line_number = 0
        self._answers = self._last_refused = self._refusals = 0

    def answer(self, question: str, typed: str = "", special: tuple[str, ...] = ()) -> str:
        return _as_answer(self.plain(self._read(question, skipped=("", "#"))))

    def fileno(self) -> int:
        assert self._stream
        return self._stream.fileno()

    def read_unprompted(self) -> str:
        return _as_answer(self.read_without_prompt())

    def read_without_prompt(self) -> str:
        """The next line, with no question and no echo."""
        self.screen.flush()
        for number, line in self._lines:
            self._line_number = number
            self._answers += bool(line.strip())
            return line.strip()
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
        self._refusals = self._refusals + 1 if self._last_refused == self._answers - 1 else 1
        self._last_refused = self._answers
        if self._strict:
            self._give_up(_("Line {number} was refused, and --strict is on."))
        if self._refusals >= MOST_REFUSALS:
            self._give_up(_("Line {number} made 1,000 refusals in a row."))

    def _give_up(self, message: str) -> NoReturn:
        raise YahtzError(message.format(number=self._line_number))

    def _read(self, question: str, skipped: tuple[str, ...]) -> str:
        self._ask(question)
        for number, raw in self._lines:
            line = raw.strip()
            if self.at_terminal and "\x1b" in line[:-1]:
                from yahtz.ui.terminal.keys import without_sequences

                line = without_sequences(line)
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
                self._answers += 1
                return line
        raise InputEnded

    def _ask(self, question: str) -> None:
        self.screen.prompt(question)
        self.screen.flush()


def _as_answer(line: str) -> str:
    return ESC if line.lower() in ("\x1b", "esc", "q") else line.lower()
