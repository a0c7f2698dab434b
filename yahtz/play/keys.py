"""Questions and their keys. One list both runs the key that is pressed and answers `?`."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from yahtz.language import _
from yahtz.play.loop import Outcome
from yahtz.terminal.console import WITHDRAWN, Console, Prompt, Wait, keep_waiting
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import left, width, wrap

# A function that is given an answer. It returns the question's result, or None to ask again.
Handler = Callable[[str], Any]
# A function that says whether an answer is one that a key takes.
Accepts = Callable[[str], object]


class BadAnswer(Exception):
    """Raised by a key's handler to refuse an answer. The message is the "Please ..." line."""


class Key:
    """A key, or a group of like keys such as 1-5, and what it does.

    `?` leaves out a key with no label, which only says why it does nothing now.
    """

    def __init__(self, label: str, meaning: str, accepts: Accepts, run: Handler) -> None:
        self.label = label
        self.meaning = meaning
        self.accepts = accepts
        self.run = run


class Question:
    """A prompt and its keys. `refusal` gives the "Please ..." line for any other answer."""

    def __init__(self, prompt: Prompt, keys: Iterable[Key], refusal: Callable[[str], str]) -> None:
        self.prompt = prompt
        self.keys = keys
        self.refusal = refusal
        # Shows what `?` says after its list of keys.
        self.more_help: Callable[[], None] = lambda: None


class Confirmation:
    """A yes-or-no question that a key asks first. After a yes, `then` gives the result."""

    def __init__(self, question: str, then: Callable[[], Any]) -> None:
        self.question = question
        self.then = then


def one_of(*answers: str) -> Accepts:
    """Return a test, for `Key.accepts`, that passes exactly these answers."""
    return lambda answer: answer in answers


def unlisted_key(accepts: Accepts, run: Handler) -> Key:
    """Return a key that `?` does not show, because it does not work at this question."""
    return Key("", "", accepts, run)


def escape_key(meaning: str, result: object) -> Key:
    return Key(_("ESC or Q"), meaning, one_of(ESC), lambda answer: result)


def halt_key() -> Key:
    halt = Confirmation(_("Halt the game (y/N)?"), lambda: Outcome.HALTED)
    return escape_key(_("halts the game"), halt)


def ask(console: Console, question: Question, wait: Wait = keep_waiting) -> Any:
    """Ask once, and return what the pressed key returns. None means that it must be asked again."""
    if (answer := console.ask(question.prompt, wait)) == WITHDRAWN:
        return Outcome.INTERRUPTED
    any_other = unlisted_key(lambda key: True, lambda key: console.refuse(question.refusal(answer)))
    result = run_key(console, chain(question.keys, [any_other]), answer, wait)
    if answer == "?":
        question.more_help()
    return result


def run_key(console: Console, keys: Iterable[Key], answer: str, wait: Wait) -> Any:
    """Run the first key that accepts the answer, if any does. For `?`, list the keys."""
    if answer == "?":
        _show_keys(console.screen, keys)
        return None
    try:
        result = next((key.run(answer) for key in keys if key.accepts(answer)), None)
    except BadAnswer as please:
        console.refuse(str(please))
        return None
    if not isinstance(result, Confirmation):
        return result
    if (agrees := console.confirm(result.question, wait)) is None:
        return Outcome.INTERRUPTED
    return result.then() if agrees else None


def _show_keys(screen: Screen, keys: Iterable[Key]) -> None:
    """List the keys that have a label. Of two with the same label, only the first works."""
    listed: dict[str, Key] = {}
    for key in keys:
        if key.label:
            listed.setdefault(key.label, key)
    indent = max(map(width, listed)) + 2
    for key in listed.values():
        if screen.brief:
            screen.say(f"{key.label}: {key.meaning}.")
            continue
        first, *rest = wrap(key.meaning, screen.columns - indent - 3)
        screen.say(f"  {screen.paint(left(key.label, indent), ACCENT)}{first}")
        screen.draw(" " * (indent + 2) + line for line in rest)
