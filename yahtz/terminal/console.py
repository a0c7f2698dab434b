"""Asks questions and reads answers: the `Console` interface, and its line-by-line forms."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.names import from_full_width, printable
from yahtz.terminal.device import is_terminal
from yahtz.terminal.keys import BACKSPACE, ESC
from yahtz.terminal.lines import LineInput
from yahtz.terminal.screen import WARNING, Screen

# Give up after this many refused lines in a row, so that endless bad input cannot run for ever.
MOST_REFUSALS = 1000
# What the top row of a French or Belgian keyboard types without Shift, and the digits on it.
AZERTY_ROW = "&é\"'(-§è_!çà"
AZERTY_DIGITS = str.maketrans(AZERTY_ROW, "123456678890")
WORDS_FOR_KEYS = {"\x1b": ESC, "esc": ESC, "q": ESC, "quit": ESC, "exit": ESC, "help": "?"}
# What `Console.ask` returns for a question that no longer needs an answer.
WITHDRAWN = "<WITHDRAWN>"

# A function that does other work until input is ready. It returns False to withdraw the question.
Wait = Callable[[], bool]


class InputEnded(YahtzError):
    def __init__(self) -> None:
        super().__init__(_("The input ended before the game did."))


def yes_answers() -> set[str]:
    """Return the answers that mean yes: the current language's, and always the English ones."""
    return {"y", "yes", _("yes"), _("yes")[0]}


def no_preview(line: str) -> str:
    return ""


class Prompt(NamedTuple):
    """A question, and how its answer is to be read."""

    text: str
    # The part of the answer already given.
    typed: str = ""
    # The keys that do not end the answer, and so are not echoed. A key without a character does
    # nothing unless it is listed here.
    special: tuple[str, ...] = ()
    # Whether every answer waits for Enter, even where keys are read one by one.
    takes_line: bool = False
    # Whether a blank line, or Enter alone, is an answer too. It is returned as "".
    takes_blank: bool = False
    # Answers that stand for themselves, though in French they would otherwise be digits.
    literal: tuple[str, ...] = ()
    # Without `takes_line`, tells whether a key answers at once, or begins a line.
    is_instant: Callable[[str], bool] = lambda key: True
    # Returns what to show beside a line that is being typed.
    preview: Callable[[str], str] = no_preview


def keep_waiting() -> bool:
    """Leave the waiting to the console. This is the `Wait` of a game at one keyboard."""
    return True


class Console:
    """The interface for asking the player questions, answered by single keys or whole lines."""

    # Whether keys are read one by one, and not as whole lines.
    reads_keys = False

    def __init__(self, screen: Screen, at_terminal: bool) -> None:
        self.screen = screen
        self.at_terminal = at_terminal

    def ask(self, prompt: Prompt, wait: Wait = keep_waiting) -> str:
        """Ask a question and return one key or one line, in lower case. Q is returned as ESC."""
        while True:
            self._show(prompt)
            if not wait():
                self.discard_pending_input()
                self.screen.end_line()
                return WITHDRAWN
            if (answer := self._read_answer(prompt)) is not None:
                return answer

    def answer(self, question: str, takes_line: bool = False) -> str:
        return self.ask(Prompt(question, takes_line=takes_line))

    def confirm(
        self, question: str, wait: Wait = keep_waiting, takes_line: bool = False
    ) -> bool | None:
        """Ask a question to which anything but a yes is no. Return None if it is withdrawn."""
        prompt = Prompt(question, special=(BACKSPACE,), takes_line=takes_line, takes_blank=True)
        answer = self.ask(prompt, wait)
        self.screen.end_line()
        return None if answer == WITHDRAWN else answer in yes_answers()

    def emit(self, event: str, **fields: object) -> None:
        """Tell a program of an event. People are told on the screen instead."""

    def fileno(self) -> int:
        """Return the file descriptor that input is read from."""
        raise NotImplementedError

    def read_unprompted(self) -> str:
        """Read a key or line typed while no question was open, in the form that `ask` gives."""
        raise NotImplementedError

    def has_pending_input(self) -> bool:
        """Return whether input is waiting. It may be buffered, where `fileno` does not show it."""
        raise NotImplementedError

    def discard_pending_input(self) -> None:
        """Discard the keys that were typed ahead at a terminal."""

    def text(self, question: str, may_leave: bool = False, default: str = "") -> str:
        """Ask for a line of free text, such as a name, and return it.

        A blank line gives `default` if there is one. With `may_leave`, ESC gives "".
        """
        raise NotImplementedError

    def pause(self) -> None:
        """Wait for a key, to keep the screen in view. A console that reads lines never waits."""

    def refuse(self, please: str) -> None:
        """Say that the last answer was not accepted, with a line that says what to type."""
        # A script matches the line whole, so it is broken and wrapped only for a person.
        if not self.at_terminal:
            self.screen.say(please.replace("\n", " "), WARNING)
            return
        for part in please.split("\n"):
            self.screen.explain(part, WARNING)

    def plain(self, typed: str) -> str:
        """Convert full-width characters to ASCII and, in French, the top row to digits.

        That is done only if all of the answer is from that row, and so can mean nothing else.
        """
        typed = from_full_width(typed)
        is_top_row = self.screen.language == "fr" and not typed.strip(AZERTY_ROW + " ,rR")
        return typed.translate(AZERTY_DIGITS) if is_top_row else typed

    def _meant(self, prompt: Prompt, typed: str) -> str:
        """Return what was typed in its plain form, unless the prompt takes it just as it is."""
        return typed if typed in prompt.literal else self.plain(typed)

    def _show(self, prompt: Prompt) -> None:
        raise NotImplementedError

    def _read_answer(self, prompt: Prompt) -> str | None:
        """Read one piece of input, and return the answer if that completes it."""
        raise NotImplementedError


class LineConsole(Console):
    """A console that reads each answer as a whole line, from a file, a pipe or a terminal.

    With `strict`, the first refused line ends the run.
    """

    def __init__(self, screen: Screen, lines: LineInput, strict: bool) -> None:
        super().__init__(screen, is_terminal(lines.stream))
        self._lines = lines
        self._strict = strict
        self._terminal_echoes = self.at_terminal and screen.is_terminal
        self._answer_count = self._last_refused_answer = self._refusals_in_a_row = 0

    def fileno(self) -> int:
        assert self._lines.stream
        return self._lines.stream.fileno()

    def read_unprompted(self) -> str:
        return as_answer(self._next_line() or "")

    def has_pending_input(self) -> bool:
        return not self._lines.must_wait

    def text(self, question: str, may_leave: bool = False, default: str = "") -> str:
        line = None
        while line is None:
            self._show(Prompt(question))
            line = self._read_line(question, skipped=() if default else ("",))
        return "" if may_leave and line == "\x1b" else line or default

    def refuse(self, please: str) -> None:
        """Refuse a line. Raise YahtzError if strict, or after too many in a row."""
        super().refuse(please)
        follows_refusal = self._last_refused_answer == self._answer_count - 1
        self._refusals_in_a_row = self._refusals_in_a_row + 1 if follows_refusal else 1
        self._last_refused_answer = self._answer_count
        number = self._lines.number
        if self._strict:
            stop = _("Line {number} was refused, and --strict is on.")
            raise YahtzError(stop.format(number=number))
        if self._refusals_in_a_row >= MOST_REFUSALS:
            raise YahtzError(_("Line {number} made 1,000 refusals in a row.").format(number=number))

    def _show(self, prompt: Prompt) -> None:
        self.screen.prompt(prompt.text)
        self.screen.flush()

    def _read_answer(self, prompt: Prompt) -> str | None:
        line = self._read_line(prompt.text, skipped=("#",) if prompt.takes_blank else ("", "#"))
        return None if line is None else as_answer(self._meant(prompt, line))

    def _read_line(self, question: str, skipped: tuple[str, ...]) -> str | None:
        """Return the next line, echoed, or None for one that is in `skipped` or is a comment."""
        if (line := self._next_line()) is None:
            return None
        if self._terminal_echoes:
            self.screen.end_line(already_ended=True)
        if line in skipped or line.startswith("# "):
            return None
        if not self._terminal_echoes:
            self.screen.prompt(question, "ESC" if line == "\x1b" else printable(line))
            self.screen.end_line()
        self._answer_count += 1
        return line

    def _next_line(self) -> str | None:
        """Return a line without its outer spaces and, at a terminal, its escape sequences."""
        try:
            if (line := self._lines.read()) is None:
                return None
            line = line.strip()
            if self.at_terminal and "\x1b" in line[:-1]:
                from yahtz.terminal.key_reader import without_sequences

                return without_sequences(line)
            return line
        except EOFError:
            raise InputEnded from None


class JsonConsole(LineConsole):
    """A console for a program, which is sent events as JSON Lines and none of the prose."""

    def __init__(self, output: Screen, lines: LineInput, strict: bool) -> None:
        super().__init__(output.muted(), lines, strict)
        self.at_terminal = False
        self._output = output

    def emit(self, event: str, **fields: object) -> None:
        self._output.say(json.dumps({"event": event, **fields}))
        self._output.flush()

    def confirm(self, question: str, wait: Wait = keep_waiting, takes_line: bool = False) -> bool:
        """Answer no, since a program is asked for nothing but moves."""
        return False

    def refuse(self, please: str) -> None:
        self.emit("refused", reason=please)
        super().refuse(please)

    def _read_answer(self, prompt: Prompt) -> str | None:
        line = self._read_line(prompt.text, skipped=("",))
        return None if line and line.startswith("#") else line


def azerty_as_digits(line: str) -> str:
    """Return a line with digits for each of its words that is all from the AZERTY top row."""
    words = line.split(" ")
    return " ".join(w if w.strip(AZERTY_ROW + ",") else w.translate(AZERTY_DIGITS) for w in words)


def as_answer(line: str) -> str:
    """Return the line in lower case, or the key that it stands for.

    One word loses the mark that dictation puts after it.
    """
    answer = re.sub(r"^([a-z]+)(\.| ?!)$", r"\1", line.lower())
    return WORDS_FOR_KEYS.get(answer, answer)


def goes_back(line: str) -> bool:
    """Return whether a typed line asks to leave a question without answering it."""
    return as_answer(line) in ("", ESC)
