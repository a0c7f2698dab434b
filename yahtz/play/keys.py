"""Questions and their keys. One list both runs the key that is pressed and answers `?`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from yahtz.language import _
from yahtz.terminal.console import Console
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import left, width, wrap

# A function that is given an answer. It returns the question's result, or None to ask again.
Handler = Callable[[str], Any]


class Key(NamedTuple):
    """A key, or a group of like keys such as 1-5, and what it does."""

    # What `?` shows. It leaves out a key with no label, which only says why it does nothing now.
    label: str
    meaning: str
    accepts: Callable[[str], object]
    run: Handler


class Question(NamedTuple):
    """A prompt, with every key that can be pressed at it."""

    text: str
    keys: Iterable[Key]
    # Returns the "Please ..." line for an answer that no key accepts.
    refusal: Callable[[str], str]
    # The part of the answer already given, and the keys that are not echoed; see `Console.answer`.
    typed: str = ""
    special: tuple[str, ...] = ()
    # Shows what `?` says after its list of keys.
    more_help: Callable[[], None] | None = None


def one_of(*answers: str) -> Callable[[str], bool]:
    """Return a test, for `Key.accepts`, that passes exactly these answers."""
    return lambda answer: answer in answers


def unlisted_key(accepts: Callable[[str], object], run: Handler) -> Key:
    """Return a key that `?` does not show, because it does not work at this question."""
    return Key("", "", accepts, run)


def escape_key(meaning: str, leave: Callable[[], None]) -> Key:
    return Key(_("ESC or Q"), meaning, one_of(ESC), lambda answer: leave())


def ask(console: Console, question: Question) -> Any:
    """Ask once, and return what the pressed key returns. None means that it must be asked again."""
    answer = console.answer(question.text, question.typed, question.special)
    result = run_key(
        console.screen, question.keys, answer, lambda other: console.refuse(question.refusal(other))
    )
    if answer == "?" and question.more_help:
        question.more_help()
    return result


def run_key(screen: Screen, keys: Iterable[Key], answer: str, otherwise: Handler) -> Any:
    """Run the first key that accepts the answer, or else `otherwise`. For `?`, list the keys."""
    if answer == "?":
        _show_keys(screen, [key for key in keys if key.label])
        return None
    return next((key.run for key in keys if key.accepts(answer)), otherwise)(answer)


def _show_keys(screen: Screen, keys: Sequence[Key]) -> None:
    indent = max(width(key.label) for key in keys) + 2
    for key in keys:
        if screen.brief:
            screen.say(f"{key.label}: {key.meaning}.")
            continue
        first, *rest = wrap(key.meaning, screen.columns - indent - 3)
        screen.say(f"  {screen.paint(left(key.label, indent), ACCENT)}{first}")
        screen.draw(" " * (indent + 2) + line for line in rest)
